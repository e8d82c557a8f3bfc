import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const transcriptToolbarStyles = css`
  :host {
    position: sticky;
    inset-block-start: ${tb.toolbarOffset};
    z-index: 3;
    background: ${tb.background};
  }
  /* Wide enough to cover the ground of a row under the pointer. */
  .room {
    container-type: inline-size;
    margin-inline: ${tb.spaces(-1)};
    padding-inline: ${tb.spaces(1)};
    background: inherit;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: ${tb.space};
    padding-block: ${tb.spaces(2)};
  }
  .control {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    min-block-size: max(${tb.rowHeight}, ${tb.spaces(8)});
    padding-inline: ${tb.spaces(2)};
    /* Forced colours draw it, in place of the ground. */
    border: ${tb.borderWidth} solid transparent;
    border-radius: ${tb.radius};
    color: ${tb.muted};
    white-space: nowrap;
  }
  button.control:hover,
  .view:has(:popover-open) > button,
  .step:enabled:hover,
  .menu label:hover {
    background: ${tb.hoverBackground};
    color: ${tb.text};
  }
  .search {
    flex: 1 1 4em;
    gap: 0;
    min-inline-size: 0;
    max-inline-size: 24em;
    margin-inline-end: auto;
    padding-inline-end: ${tb.spaces(0.5)};
    background: ${tb.surface};
  }
  .search label {
    display: flex;
    flex: 1;
    align-items: center;
    align-self: stretch;
    gap: ${tb.spaces(1.5)};
    cursor: text;
  }
  .search:has(input:focus-visible) {
    outline: ${tb.focusRing};
    outline-offset: -1px;
  }
  .search input {
    flex: 1;
    align-self: stretch;
    inline-size: 0;
    min-inline-size: 2em;
    text-overflow: ellipsis;
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    color: ${tb.text};
    font: inherit;
    appearance: none;
  }
  .search input::placeholder {
    color: ${tb.muted};
    opacity: 1;
  }
  .search input::-webkit-search-cancel-button {
    display: none;
  }
  .count,
  .tally {
    padding-inline: ${tb.space};
    font-size: ${tb.fontSizeSmall};
    font-variant-numeric: tabular-nums;
  }
  .step:disabled {
    opacity: 0.4;
    cursor: default;
  }
  .tally {
    color: ${tb.danger};
    font-weight: ${tb.fontWeightStrong};
  }
  .menu {
    position: fixed;
    inset: 0 auto auto 0;
    margin: 0;
    padding: ${tb.spaces(1.5)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: calc(${tb.radius} * 1.5);
    background: ${tb.background};
    box-shadow: ${tb.shadow};
    color: inherit;
  }
  .caption {
    padding: ${tb.space} ${tb.spaces(2)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .folds {
    display: flex;
    margin: 0 ${tb.spaces(1.5)} ${tb.spaces(2)};
    padding: ${tb.spaces(0.5)};
    border-radius: ${tb.radius};
    background: ${tb.surface};
  }
  .folds button {
    flex: auto;
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(2.5)};
    border: ${tb.borderWidth} solid transparent;
    border-radius: ${tb.radiusSmall};
    text-align: center;
  }
  .folds [aria-pressed='false']:not(:hover) {
    color: ${tb.muted};
  }
  .folds [aria-pressed='true'] {
    border-color: ${tb.border};
    background: ${tb.background};
  }
  .menu label {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(2)};
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(2)} ${tb.spaces(3)};
    border-radius: ${tb.radiusSmall};
    cursor: pointer;
  }
  .menu input {
    margin: 0;
    accent-color: ${tb.accent};
  }
  /* A query, its count and its buttons need the whole of a short bar. The rest is back once it is cleared. */
  @container (inline-size < 33em) {
    .search.filled {
      max-inline-size: none;
    }
    .search.filled ~ :is(.failure, .view) {
      display: none;
    }
  }
  @container (inline-size < 22em) {
    .control {
      padding-inline: ${tb.spaces(1.5)};
    }
    .search.filled label > .icon,
    .view:not(.hides) .icon {
      display: none;
    }
  }
  @media (forced-colors: active) {
    .folds button[aria-pressed='true'] {
      border-color: Highlight;
      text-decoration: underline;
    }
  }
  @media (max-height: 24em) {
    :host {
      position: static;
    }
  }
  @media print {
    :host {
      display: none;
    }
  }
`;
