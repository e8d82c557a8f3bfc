import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const toolCallStyles = css`
  .under:not(.rule) {
    padding-inline-start: ${tb.indent};
  }
  .error-line {
    margin-block-start: ${tb.spaces(-0.5)};
    padding-block-end: ${tb.spaces(1)};
    overflow: hidden;
    color: ${tb.danger};
    font-family: ${tb.fontMono};
    font-size: ${tb.fontSizeCode};
    font-variant-ligatures: none;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .tail {
    margin-block: ${tb.spaces(0.5)} ${tb.spaces(1.5)};
  }
  .prompt {
    padding-block-end: ${tb.spaces(1)};
    color: ${tb.muted};
    overflow-wrap: anywhere;
  }
  .prompt .start {
    white-space: pre-line;
  }
  .prompt tool-markdown {
    color: inherit;
  }
  .quiet {
    min-block-size: ${tb.rowHeightSlim};
    min-inline-size: ${tb.rowHeightSlim};
    border-radius: ${tb.radiusSmall};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .prompt .quiet {
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }
  .detail .error-line {
    margin: 0;
  }
  .opened {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding-block-start: ${tb.spaces(0.5)};
  }
  .raw-switch {
    justify-self: end;
    padding-inline: ${tb.spaces(1.5)};
  }
  .raw-switch[aria-pressed='true'] {
    background: ${tb.hoverBackground};
    text-decoration: underline;
  }
  .quiet:hover,
  .quiet[aria-pressed='true'] {
    color: ${tb.text};
  }
  @media print {
    .raw-switch {
      display: none;
    }
  }
`;
