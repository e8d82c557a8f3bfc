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
    margin-block-end: ${tb.spaces(1)};
    margin-inline: ${tb.spaces(-1)};
    padding-inline: ${tb.spaces(1)};
    background: inherit;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    gap: ${tb.spaces(2)};
    padding-block: ${tb.spaces(3)};
    border-block-end: ${tb.borderWidth} solid ${tb.border};
  }
  .control,
  .folds button {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(2.5)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
    white-space: nowrap;
  }
  .icon {
    color: ${tb.muted};
  }
  button.control:hover,
  .step:enabled:hover,
  .menu label:hover {
    background: ${tb.hoverBackground};
  }
  .folds {
    display: flex;
    border-radius: ${tb.radiusSmall};
    background: ${tb.surface};
  }
  .folds button[aria-pressed='false'] {
    border-color: transparent;
    color: ${tb.muted};
  }
  .folds button[aria-pressed='true'] {
    background: ${tb.background};
  }
  .folds button:hover {
    color: ${tb.text};
  }
  .search {
    flex: 1 1 10em;
    min-inline-size: 0;
    padding-inline-end: ${tb.spaces(0.5)};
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
    color: inherit;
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
  .count {
    padding-inline-end: ${tb.spaces(1)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    font-variant-numeric: tabular-nums;
  }
  .step {
    display: grid;
    flex: none;
    place-items: center;
    inline-size: ${tb.rowHeightSlim};
    block-size: ${tb.rowHeightSlim};
    margin-inline-start: ${tb.spaces(-1.5)};
    border-radius: ${tb.radiusSmall};
  }
  .step:disabled {
    opacity: 0.4;
    cursor: default;
  }
  .failure {
    padding-inline: ${tb.spaces(1.75)};
  }
  .menu {
    position: fixed;
    inset: 0 auto auto 0;
    margin: 0;
    padding: ${tb.spaces(1)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    background: ${tb.background};
    box-shadow: ${tb.shadow};
    color: inherit;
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
  .menu .folds {
    display: none;
    margin-block-end: ${tb.spaces(1)};
  }
  @container (inline-size < 40em) {
    .bar {
      gap: ${tb.spaces(1.5)};
      padding-block: ${tb.spaces(2)};
    }
    .show {
      gap: 0;
      padding-inline: ${tb.spaces(1.75)};
    }
    .show .name {
      inline-size: 0;
      overflow: hidden;
    }
    .search:has(.step) > .icon {
      display: none;
    }
  }
  /* The fold levels move into the menu, which leaves the line to search. */
  @container (inline-size < 34em) {
    .bar > .folds {
      display: none;
    }
    .menu .folds {
      display: flex;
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
