import { css, unsafeCSS } from 'lit';
import { SPLIT_WIDTH } from '../content/diff-rows.js';
import * as payload from '../styles/payload-tokens.js';
import * as tb from '../styles/tokens.js';

/** A Content-Security-Policy forbids the style attribute, so these lengths come as classes. */
const numbered = (name: string, unit: string, count: number): string =>
  Array.from({ length: count }, (_, index) => `.${name}-${index} { --${name}: ${index}${unit}; }`).join('');

/** What a plain form needs besides the styles of its element. */
export const plainStyles = css`
  summary {
    display: block;
    border-radius: ${tb.radiusSmall};
    outline-offset: -2px;
    list-style: none;
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  .when-open:not([open] > * > *),
  details[open] > summary > .closed.closed {
    display: none;
  }
  [open] > summary .row.slim {
    min-block-size: ${tb.rowHeight};
  }
  /* A whole text takes the place of its start, above the button. */
  .clamped > .text-box:has(+ [open]) {
    display: none;
  }
  .clamped > [open] {
    display: flex;
    flex-direction: column-reverse;
  }
  .narration,
  .left-out {
    color: ${tb.muted};
  }
  /* These keep the room of buttons, which need script. */
  .message:has(> .foot.copies) {
    padding-block-end: 0;
  }
  .copies {
    display: flex;
    align-items: center;
    min-block-size: ${tb.rowHeightSlim};
  }
  .corner > .copies {
    min-inline-size: ${tb.rowHeightSlim};
  }
  @media (hover: hover) {
    .corner {
      display: none;
    }
  }
  .header.copies {
    box-sizing: content-box;
  }
  .footer {
    display: flex;
    align-items: center;
    min-block-size: calc(${tb.rowHeightSlim} + ${tb.spaces(3)});
  }
  .working-room {
    block-size: ${tb.rowHeight};
  }
  .vacant {
    visibility: hidden;
  }
  :is(.prompt, .files) :is(.quiet, .more) {
    display: inline-flex;
    align-items: center;
  }
  .picture {
    inline-size: fit-content;
    cursor: auto;
  }
  .small img {
    inline-size: ${payload.thumbnailSize};
    block-size: ${payload.thumbnailSize};
    object-fit: cover;
  }
  .either {
    container-type: inline-size;
  }
  .either > .split {
    display: none;
  }
  @container (inline-size >= ${SPLIT_WIDTH}px) {
    .either > .payload {
      display: none;
    }
    .either > .split {
      display: block;
    }
  }
  :is(.unfolded, [open] > .entry) > .icon {
    rotate: 90deg;
  }
  th.heading {
    block-size: calc(${tb.rowHeight} + ${tb.borderWidth});
    padding-inline: ${tb.spaces(3)};
    text-align: start;
    white-space: nowrap;
  }
  th.numeric {
    text-align: end;
  }
  ${unsafeCSS(numbered('gutter', 'ch', 12) + numbered('level', '', 17))}
`;
