import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

/** The measure of prose. Diffs and charts take all the width that there is. */
const column = css`52rem`;

export const transcriptPageStyles = css`
  :host {
    background: ${tb.rootBackground};
  }
  .page {
    --gutter: ${tb.spaces(6)};
    display: grid;
    grid-template: 'top' auto 'problems' auto 'pane' minmax(0, 1fr) 'review' auto / minmax(0, 1fr);
    block-size: 100%;
  }
  .narrow {
    --gutter: ${tb.spaces(3)};
  }
  .top {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)} ${tb.spaces(4)};
    padding: ${tb.spaces(2.5)} var(--gutter);
    border-block-end: ${tb.borderWidth} solid ${tb.border};
  }
  .narrow .top {
    flex-wrap: wrap;
    column-gap: ${tb.spaces(2)};
    padding-block: ${tb.spaces(2)} ${tb.spaces(1.5)};
  }
  ::slotted(transcript-header) {
    flex: 1 1 auto;
  }
  .narrow ::slotted(transcript-header) {
    flex-basis: 0;
  }
  .action {
    display: flex;
    flex: none;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    min-block-size: ${tb.spaces(8)};
    padding-inline: ${tb.spaces(2)};
    border-radius: ${tb.radiusSmall};
    color: ${tb.muted};
  }
  .action:hover {
    background: ${tb.hoverBackground};
    color: ${tb.text};
  }
  .review {
    display: flex;
    flex-wrap: wrap;
    grid-area: review;
    align-items: center;
    padding: ${tb.space} var(--gutter);
    border-block-start: ${tb.borderWidth} solid ${tb.border};
    font-size: ${tb.fontSizeSmall};
  }
  .review > :first-child {
    margin-inline-end: auto;
    font-weight: ${tb.fontWeightStrong};
  }
  .unkept {
    color: ${tb.danger};
  }
  .problems {
    position: relative;
    grid-area: problems;
    inline-size: min(100% - 2 * ${tb.rootPadding}, ${column});
    margin: ${tb.spaces(3)} auto 0;
  }
  .problems:not(.shown) {
    display: none;
  }
  .problems button {
    position: absolute;
    inset-block-start: ${tb.spaces(1.5)};
    inset-inline-end: ${tb.spaces(1.5)};
    display: grid;
    place-items: center;
    inline-size: ${tb.rowHeightSlim};
    block-size: ${tb.rowHeightSlim};
    border-radius: ${tb.radiusSmall};
    color: ${tb.muted};
  }
  .problems button:hover {
    background: ${tb.hoverBackground};
  }
  [role='tablist'] {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: ${tb.spaces(0.5)};
  }
  [role='tab'] {
    min-block-size: ${tb.spaces(8)};
    padding-inline: ${tb.spaces(2.5)};
    border-radius: ${tb.radiusSmall};
    color: ${tb.muted};
    text-align: center;
    white-space: nowrap;
    outline-offset: -2px;
  }
  .narrow [role='tablist'] {
    /* With its margins it fills a line, or the header would stand beside it with no width. */
    flex-basis: calc(100% + ${tb.spaces(2)});
    order: 1;
    gap: 0;
    margin-inline: ${tb.spaces(-1)};
  }
  .narrow [role='tab'] {
    flex: 1 0 auto;
    max-inline-size: 7em;
    padding-inline: ${tb.spaces(0.75)};
    font-size: ${tb.fontSizeSmall};
  }
  [role='tab']:hover {
    color: ${tb.text};
  }
  [role='tab'][aria-selected='true'] {
    background: ${tb.tint(tb.text, 8)};
    color: ${tb.text};
  }
  .count {
    font-size: ${tb.fontSizeSmall};
    font-variant-numeric: tabular-nums;
  }
  .pane {
    grid-area: pane;
    min-inline-size: 0;
    padding: ${tb.spaces(4)} var(--gutter) ${tb.spaces(8)};
    overflow: auto;
    outline-offset: -2px;
  }
  #outline,
  #plan {
    padding-inline: max(var(--gutter), (100% - ${column}) / 2);
  }
  #run {
    padding: 0;
    overflow: visible;
  }
  /* It keeps its size, and so the reader's place in it. */
  .behind {
    visibility: hidden;
  }
  ::slotted(tool-transcript) {
    --tb-content-width: ${column};
    block-size: 100%;
  }
  @media (forced-colors: active) {
    [aria-selected='true'] {
      border: ${tb.borderWidth} solid Highlight;
    }
  }
  @media print {
    .page {
      display: block;
    }
    .problems.dismissed {
      display: block;
    }
    .problems button,
    .action,
    .review,
    [role='tablist'],
    .pane:not(#run) {
      display: none;
    }
    #run {
      visibility: visible;
    }
  }
`;
