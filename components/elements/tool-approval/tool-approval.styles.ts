import { css } from 'lit';
import * as payload from '../../styles/payload-tokens.js';
import * as tb from '../../styles/tokens.js';

export const approvalStyles = css`
  .request {
    position: relative;
    overflow: clip;
    gap: ${tb.spaces(2.5)};
    margin-block: ${tb.space} ${tb.spaces(2)};
    padding: ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: calc(${tb.radius} * 1.5);
    background: ${tb.background};
    box-shadow: 0 1px 3px ${tb.tint(tb.border, 60)};
  }
  h2,
  .caution,
  .failed {
    display: flex;
    gap: ${tb.spaces(2)};
  }
  :is(h2, .caution, .failed, .verdict) > .icon {
    block-size: 1lh;
  }
  h2 {
    margin: 0;
    font: inherit;
    font-weight: ${payload.fontWeightBold};
  }
  h2 .icon,
  .caution {
    color: ${tb.warning};
  }
  h2 span {
    min-inline-size: 0;
    overflow-wrap: anywhere;
  }
  .description {
    margin: 0;
  }
  .command {
    --box-edge: transparent;
  }
  /* What will be done stands on the same ground, whatever it is. */
  .request .address,
  .request .plan,
  .request .arguments {
    padding: ${tb.spaces(2)} ${tb.spaces(3)};
    border-radius: ${tb.radius};
    background: ${tb.payloadBackground};
  }
  /* No heading of the plan's outweighs the question. */
  .plan {
    --tb-heading-size: 1em;
  }
  code {
    color: ${tb.text};
    font-family: ${tb.fontMono};
    font-size: ${tb.fontSizeCode};
    white-space: pre-wrap;
    direction: ltr;
    unicode-bidi: isolate;
  }
  .caution span {
    white-space: pre-line;
  }
  .failed {
    color: ${tb.danger};
  }
  .actions,
  .offers {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: ${tb.spaces(2)};
  }
  .sending {
    align-self: center;
    margin-inline-end: auto;
    color: ${tb.muted};
  }
  .sending:empty {
    position: absolute;
  }
  .sending:not(:empty) ~ * button {
    opacity: 0.45;
    cursor: progress;
  }
  .explain:has(+ .sending:not(:empty)) {
    display: none;
  }
  .actions button,
  .entry,
  [type='text'] {
    min-block-size: max(${tb.rowHeight}, ${tb.spaces(8)});
    padding-inline: ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    outline-offset: ${tb.borderWidth};
  }
  /* The buttons leave the reason's line together, and fill their own lines if they need several. */
  .offers > button {
    flex: auto;
    padding-block: ${tb.spaces(0.5)};
    font-weight: ${tb.fontWeightStrong};
    overflow-wrap: anywhere;
    text-align: center;
  }
  /* Its words line up with the text above, and its ground reaches past them. */
  .actions button.explain {
    margin-inline: ${tb.spaces(-1.5)} auto;
    padding-inline: ${tb.spaces(1.5)};
    border: 0;
    color: ${tb.muted};
  }
  .entry,
  [type='text'] {
    flex: 1 1 16em;
    min-inline-size: 0;
    background: none;
    color: inherit;
    font: inherit;
    outline-offset: -1px;
  }
  ::placeholder {
    color: ${tb.muted};
    opacity: 1;
  }
  .actions button:hover,
  label:hover {
    background: ${tb.hoverBackground};
  }
  .actions button.primary {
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
    gap: ${tb.spaces(1.5)};
    min-inline-size: 0;
    margin: 0 0 ${tb.space};
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 ${tb.spaces(2)};
    font-weight: ${tb.fontWeightStrong};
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
    padding: ${tb.spaces(1.5)} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: ${tb.accent};
  }
  fieldset:disabled label {
    background: none;
    cursor: default;
  }
  fieldset:disabled [type='text']:not(.entry) {
    display: none;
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
  .form {
    display: contents;
  }
  .fields {
    gap: ${tb.spaces(3)};
    margin: 0;
  }
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.space};
    margin: 0;
    overflow-wrap: anywhere;
  }
  .field :is(legend, .title, .tick) {
    display: block;
    padding: 0;
    border: 0;
    background: none;
    font-weight: ${tb.fontWeightStrong};
  }
  .field .title {
    min-block-size: 0;
  }
  .field legend {
    padding-block-end: ${tb.space};
  }
  .field .tick {
    display: flex;
    align-items: center;
    min-block-size: 24px;
  }
  .mark {
    margin-inline-start: ${tb.space};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    font-weight: normal;
  }
  .entry {
    inline-size: 100%;
  }
  .entry:is([type='number'], [type^='date']) {
    max-inline-size: 16em;
  }
  .entry[aria-invalid='true'] {
    border-color: ${tb.danger};
  }
  option {
    background: Canvas;
    color: CanvasText;
  }
  .options {
    display: flex;
    flex-wrap: wrap;
    gap: ${tb.spaces(1.5)};
  }
  .notes {
    display: flex;
    flex-wrap: wrap;
    column-gap: ${tb.spaces(3)};
  }
  .notes:not(:has(p)) {
    display: none;
  }
  .notes .failed {
    flex-basis: 100%;
  }
  .address {
    display: grid;
    justify-items: start;
    gap: ${tb.space};
    overflow-wrap: anywhere;
  }
  .address code {
    color: ${tb.muted};
  }
  .address a {
    min-block-size: 24px;
    color: ${tb.accent};
  }
  .values {
    display: grid;
    grid-template-columns: fit-content(50%) auto;
    gap: ${tb.spaces(0.5)} ${tb.spaces(3)};
    margin: ${tb.spaces(0.5)} 0 ${tb.space};
  }
  .values dd {
    margin: 0;
    color: ${tb.text};
  }
  :not(.spoken) + .asker::before {
    content: '· ';
  }
  .verdict {
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    overflow-wrap: anywhere;
  }
  .verdict.spoken {
    min-block-size: 0;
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
