import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const toolCallStyles = css`
  .summary:not(.path) {
    color: ${tb.text};
  }
  ::slotted([slot='actions']) {
    flex: none;
    margin-inline-start: ${tb.spaces(2)};
  }
  .under:not(.rule) {
    padding-inline-start: ${tb.indent};
  }
  .error-line {
    margin-block-start: ${tb.spaces(-0.5)};
    padding-block-end: ${tb.spaces(1)};
    overflow: hidden;
    color: ${tb.muted};
    font-family: ${tb.fontMono};
    font-size: ${tb.fontSizeCode};
    font-variant-ligatures: none;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .tail {
    margin-block: ${tb.spaces(0.5)} ${tb.spaces(1.5)};
  }
  .prompt-line {
    display: flex;
    margin-block-start: ${tb.spaces(-0.5)};
    padding-block-end: ${tb.spaces(1)};
    padding-inline-start: ${tb.indent};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .prompt-line span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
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
    min-block-size: ${tb.rowHeightSlim};
    padding-block: ${tb.spaces(0.5)} ${tb.spaces(2)};
  }
  .raw-switch {
    flex: none;
    margin-inline-start: ${tb.space};
    padding-inline: ${tb.spaces(1.5)};
  }
  .raw-switch:is(:hover, [aria-pressed='true']) {
    background: ${tb.surface};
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
