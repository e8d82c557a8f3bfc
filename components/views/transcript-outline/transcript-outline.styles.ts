import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const outlineStyles = css`
  .entry {
    padding-block: ${tb.spaces(1.5)};
    padding-inline: ${tb.spaces(3)} ${tb.spaces(2)};
    color: ${tb.muted};
  }
  .entry::before {
    content: '';
    position: absolute;
    inset-block: ${tb.spaces(2)};
    inset-inline-start: 0;
    border-inline-start: calc(${tb.borderWidth} * 2) solid ${tb.border};
  }
  .entry[aria-current='true'] {
    color: ${tb.text};
  }
  .entry[aria-current='true']::before {
    border-color: ${tb.accent};
  }
  .asked {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    column-gap: ${tb.spaces(2.5)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .facts > * {
    font-size: inherit;
    white-space: nowrap;
  }
  .waiting {
    color: ${tb.warning};
  }
  @media (forced-colors: active) {
    .entry[aria-current='true']::before {
      border-color: Highlight;
    }
  }
`;
