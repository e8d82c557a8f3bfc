import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const approvalStyles = css`
  .request {
    position: relative;
    overflow: clip;
    gap: ${tb.spaces(2)};
    margin-block: ${tb.spaces(0.5)} ${tb.spaces(1.5)};
    padding: ${tb.spaces(2.5)} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.warning};
    border-radius: ${tb.radius};
  }
  legend {
    font-weight: ${tb.fontWeightStrong};
  }
  .title {
    margin: 0;
  }
  code {
    color: ${tb.text};
    font-family: ${tb.fontMono};
    font-size: ${tb.fontSizeCode};
    white-space: pre-wrap;
    direction: ltr;
    unicode-bidi: isolate;
  }
  .caution {
    color: ${tb.warning};
    white-space: pre-line;
  }
  .failed {
    color: ${tb.danger};
  }
  .sending {
    align-self: center;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .sending:not(:empty) ~ * button {
    opacity: 0.45;
    cursor: progress;
  }
  .sending:empty {
    position: absolute;
  }
  .actions,
  .offers {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: ${tb.spaces(2)};
  }
  /* The buttons leave the field's line together, and fill their own lines if they need several. */
  .offers > button {
    flex: auto;
    padding-block: ${tb.spaces(0.5)};
    overflow-wrap: anywhere;
    text-align: center;
  }
  button,
  [type='text'] {
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(2.5)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
    outline-offset: ${tb.borderWidth};
  }
  [type='text'] {
    flex: 1 1 16em;
    min-inline-size: 0;
    background: none;
    color: inherit;
    font: inherit;
  }
  ::placeholder {
    color: ${tb.muted};
    opacity: 1;
  }
  button:hover {
    background: ${tb.hoverBackground};
  }
  button.primary {
    border-color: ${tb.accent};
    background: ${tb.accent};
    color: ${tb.background};
  }
  button:disabled {
    opacity: 0.45;
    cursor: not-allowed;
  }
  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.space};
    min-inline-size: 0;
    margin: 0 0 ${tb.spaces(1.5)};
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 ${tb.space};
  }
  .topic {
    display: block;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    font-weight: normal;
  }
  label,
  .verdict {
    display: flex;
    gap: ${tb.spaces(2)};
    min-block-size: ${tb.rowHeightSlim};
  }
  label {
    cursor: pointer;
  }
  label .note {
    display: block;
  }
  label input {
    flex: none;
    inline-size: ${tb.iconSize};
    block-size: 1lh;
    margin: 0;
    font: inherit;
    accent-color: ${tb.accent};
  }
  .verdict {
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    overflow-wrap: anywhere;
  }
  .verdict.spoken {
    min-block-size: 0;
  }
  .verdict .icon {
    block-size: 1lh;
  }
  .said {
    margin-inline-start: ${tb.space};
    color: ${tb.text};
  }
  .verdict .spoken:first-child + .said {
    margin-inline-start: 0;
  }
  @media print {
    .actions {
      display: none;
    }
  }
`;
