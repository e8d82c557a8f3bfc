import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const compareStyles = css`
  .sections {
    container-type: inline-size;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.spaces(5)};
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    column-gap: ${tb.spaces(5)};
  }
  .letter {
    flex: none;
    display: inline-block;
    min-inline-size: 1.5em;
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    font-weight: ${tb.fontWeightStrong};
    text-align: center;
  }
  .run,
  .side {
    display: flex;
    align-items: baseline;
    gap: ${tb.spaces(2)};
  }
  .run > :last-child,
  .side > :last-child {
    flex: 1;
    min-inline-size: 0;
  }
  .name {
    color: ${tb.text};
    font-size: ${tb.fontSize};
    font-weight: calc(${tb.fontWeightStrong} + 100);
  }
  .lede {
    justify-content: start;
  }
  .lede,
  .file,
  .pair,
  tr {
    border-block-end: ${tb.borderWidth} solid ${tb.border};
  }
  label {
    display: flex;
    align-items: center;
    gap: ${tb.space};
    min-block-size: ${tb.rowHeightSlim};
    margin-inline-start: auto;
    cursor: pointer;
  }
  input {
    accent-color: ${tb.accent};
  }
  table {
    inline-size: 100%;
    max-inline-size: 40em;
    border-collapse: collapse;
    /* On a page with no doctype, a table does not inherit these by itself. */
    color: inherit;
    font: inherit;
  }
  th,
  td {
    padding-block: ${tb.space};
    padding-inline: ${tb.spaces(2)} 0;
    font-weight: inherit;
    text-align: end;
  }
  tr > :first-child {
    padding-inline: 0;
    text-align: start;
  }
  th,
  .aside {
    color: ${tb.muted};
  }
  thead,
  .aside,
  .verdict,
  .counts {
    font-size: ${tb.fontSizeSmall};
  }
  .verdict {
    color: ${tb.muted};
  }
  .verdict.differs {
    color: ${tb.warning};
  }
  .file > .entry {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: ${tb.spaces(2)};
    padding-inline: 0;
  }
  .entry .icon {
    color: ${tb.muted};
  }
  .entry[aria-expanded='true'] .icon {
    rotate: 90deg;
  }
  .entry[aria-expanded='false'] .icon:dir(rtl) {
    rotate: 180deg;
  }
  .diffs {
    padding-block-end: ${tb.spaces(3)};
  }
  .diffs > * > * {
    margin-block-start: ${tb.space};
  }
  .pair > .verdict {
    grid-column: 1 / -1;
    padding-block-end: ${tb.space};
  }
  .pair > .second {
    grid-column: 2;
  }
  compared-step {
    display: block;
  }
  .nested compared-step {
    margin-inline-start: ${tb.spaces(2)};
    padding-inline-start: ${tb.spaces(2)};
    border-inline-start: ${tb.borderWidth} solid ${tb.border};
  }
  .side {
    position: relative;
    align-items: start;
  }
  .side > .letter {
    margin-block-start: ${tb.space};
  }
  /* The run's letter is on each step, so that a step far down the list, or alone on its line, says whose it is. */
  @container (inline-size < 40em) {
    .sides {
      grid-template-columns: minmax(0, 1fr);
    }
    .runs {
      row-gap: ${tb.spaces(2)};
    }
    .pair > .second {
      grid-column: 1;
    }
  }
`;
