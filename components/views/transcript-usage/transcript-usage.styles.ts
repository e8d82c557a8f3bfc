import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const usageStyles = css`
  .sections {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.spaces(5)};
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(6em, 1fr));
    gap: ${tb.spaces(2)} ${tb.spaces(3)};
    margin: ${tb.space} 0 0;
  }
  dt,
  th {
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    font-weight: normal;
  }
  dd {
    margin: 0;
    font-size: calc(${tb.fontSize} * 1.15);
    font-weight: ${tb.fontWeightStrong};
  }
  table {
    inline-size: 100%;
    border-collapse: collapse;
    color: inherit;
    font: inherit;
    font-size: ${tb.fontSizeSmall};
  }
  th,
  td {
    padding: ${tb.spaces(0.5)} 0;
    padding-inline-start: ${tb.spaces(3)};
    text-align: end;
    vertical-align: baseline;
    white-space: nowrap;
  }
  thead th {
    border-block-end: ${tb.borderWidth} solid ${tb.border};
  }
  tr > :first-child {
    inline-size: 100%;
    padding-inline-start: 0;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  tbody th {
    color: inherit;
  }
  th .entry {
    padding: 0;
  }
  .chart {
    display: flex;
    gap: ${tb.borderWidth};
    block-size: ${tb.spaces(16)};
    border-block-end: ${tb.borderWidth} solid ${tb.border};
  }
  .column {
    display: flex;
    flex: 1;
    align-items: end;
    min-inline-size: 0;
    max-inline-size: ${tb.spaces(8)};
  }
  .column:hover {
    background: ${tb.hoverBackground};
  }
  .column > span {
    flex: 1;
    min-block-size: ${tb.borderWidth};
    border-radius: calc(${tb.radiusSmall} / 3) calc(${tb.radiusSmall} / 3) 0 0;
    background: ${tb.accent};
    forced-color-adjust: none;
    print-color-adjust: exact;
  }
`;
