import { css } from 'lit';
import * as payload from '../styles/payload-tokens.js';
import * as tb from '../styles/tokens.js';

/** For the shadow root that a renderer's detail is drawn in. */
export const bodyStyles = css`
  .detail,
  .detail > .list-piece,
  .detail > .list-piece > .list-piece {
    display: grid;
    align-content: start;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.spaces(1.5)};
    overflow-wrap: anywhere;
  }
  .detail :where(.note, .arguments, .arguments dd, .sources, .checklist, .answers, .answers dd) {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .note,
  .host,
  .raw-title,
  .arguments {
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .raw-title {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-block-end: ${tb.spaces(-1)};
  }
  .failure {
    --tb-color-border: ${tb.tint(tb.danger, 55)};
  }
  .arguments {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: ${tb.spaces(0.5)} ${tb.spaces(3)};
    align-items: baseline;
  }
  .arguments .inline {
    color: ${tb.text};
    font-family: ${tb.fontMono};
    font-size: ${tb.fontSizeCode};
    white-space: pre-wrap;
    unicode-bidi: plaintext;
  }
  .arguments .boxed {
    grid-column: 1 / -1;
  }
  .hits {
    max-block-size: ${payload.payloadHeight};
    padding: ${tb.space} ${tb.spaces(3)};
    overflow: auto;
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    background: ${tb.payloadBackground};
    font-family: ${tb.fontMono};
    font-size: ${tb.fontSizeCode};
  }
  .hits .file {
    font-weight: ${tb.fontWeightStrong};
  }
  .hit {
    display: flex;
    gap: 1ch;
    align-items: baseline;
  }
  .hit > span {
    min-inline-size: 0;
    white-space: pre-wrap;
  }
  .hit .path-link {
    flex: none;
    min-inline-size: 4ch;
    color: ${tb.muted};
    text-align: end;
  }
  .detail .sources.numbered {
    padding-inline-start: 3ch;
    list-style: decimal;
  }
  .sources li::marker {
    color: ${tb.muted};
  }
  .sources a {
    display: inline-block;
    min-block-size: ${tb.rowHeightSlim};
    margin-inline-end: ${tb.space};
    color: ${tb.accent};
    text-decoration-color: ${tb.tint(tb.accent, 35)};
    text-underline-offset: 0.2em;
  }
  .checklist li {
    position: relative;
    display: flex;
    gap: ${tb.spaces(2)};
    padding-block: ${tb.spaces(0.25)};
  }
  .checklist .icon {
    block-size: 1lh;
    color: ${tb.muted};
  }
  .checklist .active {
    font-weight: ${tb.fontWeightStrong};
  }
  .checklist .active .icon {
    color: ${tb.accent};
  }
  .checklist .completed .icon {
    color: ${tb.success};
  }
  .checklist :is(.completed, .dropped) {
    color: ${tb.muted};
  }
  .checklist .dropped {
    text-decoration: line-through;
  }
`;
