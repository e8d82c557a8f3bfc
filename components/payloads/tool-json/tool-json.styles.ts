import { css } from 'lit';
import * as payload from '../../styles/payload-tokens.js';
import * as tb from '../../styles/tokens.js';

export const toolJsonStyles = css`
  .payload ~ * {
    margin-block-start: ${tb.spaces(1.5)};
  }
  .box {
    max-block-size: ${payload.payloadHeight};
    overflow: auto;
    overflow-anchor: none;
    outline: none;
    scrollbar-width: thin;
  }
  .text-box + .box {
    border-block-start: ${tb.borderWidth} solid ${tb.border};
  }
  .windowed .before {
    block-size: var(--before);
  }
  .windowed .after {
    block-size: var(--after);
  }
  [data-line] {
    outline-offset: -2px;
  }
  @media (hover: hover) {
    :is(.opens, .entry[aria-expanded]):hover {
      background: ${tb.hoverBackground};
      cursor: pointer;
    }
  }
  .windowed + .corner {
    right: ${tb.spaces(4)};
  }

  .tree {
    padding-block: ${tb.spaces(1.25)};
    direction: ltr;
    font-family: ${tb.fontMono};
    font-variant-ligatures: none;
  }
  .entry {
    --inset: calc(${tb.spaces(1.5)} + min(var(--level), 16) * ${tb.spaces(3.5)});
    position: relative;
    min-block-size: ${tb.rowHeightSlim};
    padding-block: max(0px, (${tb.rowHeightSlim} - 1lh) / 2);
    padding-inline: calc(var(--inset) + ${tb.iconSize}) ${tb.spaces(3)};
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .windowed .tree {
    inline-size: max-content;
    min-inline-size: 100%;
  }
  .windowed .entry {
    block-size: max(1lh, ${tb.rowHeightSlim});
    white-space: pre;
  }
  .entry .icon {
    position: absolute;
    inset-inline-start: var(--inset);
    block-size: 1lh;
    color: ${tb.muted};
    scale: 0.8;
  }
  [aria-expanded='true'] > .icon {
    rotate: 90deg;
  }
  .index,
  .preview,
  .literal,
  .quiet {
    color: ${tb.muted};
  }
  :is(.key, .index)::after {
    content: ':' / '';
    color: ${tb.muted};
  }
  .value.string::before,
  .value.string::after {
    content: '"';
  }

  table {
    min-inline-size: 100%;
    border-spacing: 0;
    color: inherit;
    font: inherit;
    font-variant-numeric: tabular-nums;
  }
  th {
    position: sticky;
    inset-block-start: 0;
    padding: 0;
    border-block-end: ${tb.borderWidth} solid ${tb.border};
    background: ${tb.payloadBackground};
    color: ${tb.muted};
    font-weight: ${tb.fontWeightStrong};
  }
  th button {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(0.5)};
    inline-size: 100%;
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(3)} 0;
    white-space: nowrap;
  }
  th bdi {
    max-inline-size: 24em;
    overflow: clip;
    text-overflow: ellipsis;
  }
  th.numeric button {
    flex-direction: row-reverse;
    padding-inline: 0 ${tb.spaces(3)};
  }
  th .icon {
    opacity: 0;
    scale: 0.75;
  }
  th[aria-sort] {
    color: ${tb.text};
  }
  th:is([aria-sort], :hover, :focus-within) .icon {
    opacity: 1;
  }
  [aria-sort='descending'] .icon {
    rotate: 180deg;
  }
  tr[data-line] {
    /* Clear of the headings. */
    scroll-margin-block-start: ${tb.rowHeight};
  }
  td {
    padding: 0;
  }
  [data-line] > td {
    padding: max(${tb.space}, (${tb.rowHeightSlim} - 1lh) / 2) ${tb.spaces(3)};
    vertical-align: top;
    white-space: pre;
  }
  .windowed td > bdi {
    display: block;
    block-size: 1lh;
    text-align: match-parent;
  }
  td.numeric {
    text-align: end;
  }
  .box:not(.windowed) td.long:not(.numeric) {
    min-inline-size: 16em;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .chosen {
    background: ${tb.tint(tb.accent, 10)};
  }
  .foot {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    padding: ${tb.spaces(0.5)} ${tb.spaces(1.25)};
    padding-inline-start: ${tb.spaces(3)};
    border-block-start: ${tb.borderWidth} solid ${tb.border};
    color: ${tb.muted};
  }
  .foot > span {
    flex: 1;
    overflow-wrap: anywhere;
  }
  @media print {
    .box:not(.windowed) {
      max-block-size: none;
    }
  }
`;
