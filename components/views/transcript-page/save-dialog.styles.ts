import { css } from 'lit';
import { backdrop } from '../../styles/payload-tokens.js';
import * as tb from '../../styles/tokens.js';

export const saveDialogStyles = css`
  dialog {
    inline-size: min(36rem, 100% - 1.5rem);
    max-inline-size: none;
    padding: clamp(1rem, 3vw, 1.5rem);
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: calc(${tb.radius} * 1.5);
    background: ${tb.background};
    color: inherit;
  }
  dialog::backdrop {
    background: ${backdrop};
  }
  h2 {
    margin: 0 0 ${tb.spaces(2)};
    font-size: 1.25em;
    font-weight: ${tb.fontWeightStrong};
  }
  p {
    margin: 0;
  }
  label {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(2)};
    min-block-size: ${tb.rowHeight};
  }
  input {
    flex: none;
    inline-size: 1rem;
    block-size: 1rem;
    margin: 0;
    accent-color: ${tb.accent};
  }
  fieldset {
    min-inline-size: 0;
    margin: 0 0 ${tb.spaces(2)};
    padding: 0;
    border: 0;
  }
  .control {
    min-block-size: ${tb.spaces(8)};
    padding: ${tb.space} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
    background: none;
    color: inherit;
  }
  button:hover {
    background: ${tb.hoverBackground};
  }
  .quiet {
    border-color: transparent;
  }
  button.primary {
    border-color: transparent;
    background: ${tb.text};
    color: ${tb.background};
  }
  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
  textarea,
  code {
    font: ${tb.fontSizeCode} / ${tb.lineHeight} ${tb.fontMono};
  }
  textarea {
    inline-size: 100%;
    resize: vertical;
  }
  :is(.note, [for], .verdict:not(.failure), .found label),
  :disabled label {
    color: ${tb.muted};
  }
  .note {
    margin-block-start: ${tb.spaces(2)};
    font-size: ${tb.fontSizeSmall};
  }
  .failure {
    overflow-wrap: anywhere;
    color: ${tb.danger};
  }
  .controls {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: ${tb.spaces(2)};
    margin-block-start: ${tb.spaces(4)};
  }
  .found {
    max-block-size: 12rem;
    margin-block: ${tb.spaces(2)};
    padding: ${tb.spaces(1.5)} ${tb.spaces(3)};
    overflow: auto;
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    background: ${tb.surface};
    font-size: ${tb.fontSizeSmall};
  }
  .found label {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: start;
    padding-block: ${tb.space};
    overflow-wrap: anywhere;
  }
  .found input {
    margin-block-start: ${tb.spaces(0.5)};
    scroll-margin-block: 1.5rem;
  }
  mark {
    border-radius: calc(${tb.radius} / 2);
    background: none;
    color: ${tb.text};
  }
  :checked + code mark {
    background: ${tb.tint(tb.accent, 16)};
  }
  @media (width > 30rem) {
    fieldset,
    .verdict {
      padding-inline-start: calc(1rem + ${tb.spaces(2)});
    }
  }
  @media (width <= 30rem) {
    .found label {
      grid-template-columns: auto minmax(0, 1fr);
      row-gap: 0;
    }
    .found span {
      grid-column: 2;
    }
  }
`;
