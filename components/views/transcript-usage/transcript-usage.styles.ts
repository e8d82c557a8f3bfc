import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const usageStyles = css`
  .sections {
    display: grid;
    /* Two columns where there is room, and never more. */
    grid-template-columns: repeat(auto-fit, minmax(min(100%, max(28em, 40%)), 1fr));
    align-items: start;
    gap: ${tb.spaces(8)} ${tb.spaces(12)};
  }
  dl,
  .empty,
  .charts {
    grid-column: 1 / -1;
  }
  .charts {
    display: grid;
    grid-template-columns: inherit;
    gap: inherit;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: ${tb.spaces(3)} min(${tb.spaces(12)}, 7%);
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
    font-size: calc(${tb.fontSize} * 1.3);
    font-weight: ${tb.fontWeightStrong};
  }
  caption,
  .chart-title {
    color: ${tb.text};
    font-size: ${tb.fontSize};
    font-weight: calc(${tb.fontWeightStrong} + 100);
    text-align: start;
  }
  caption {
    padding-block-end: ${tb.space};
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
    padding: ${tb.spaces(0.75)} 0;
    padding-inline-start: min(${tb.spaces(6)}, 3vw);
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
    display: grid;
    grid-template-columns: min(13em, 65%) minmax(0, 1fr);
    align-items: center;
    padding: 0;
  }
  .share {
    min-inline-size: 2px;
    block-size: ${tb.spaces(2.5)};
    border-radius: calc(${tb.radiusSmall} / 3);
    background: var(--work);
  }
  .chart {
    display: grid;
    grid-template: ${tb.spaces(40)} auto / auto minmax(0, 1fr);
    column-gap: ${tb.spaces(2)};
    margin-block-start: ${tb.spaces(4)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    white-space: nowrap;
  }
  /* Each value is centred on its line. */
  .values {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    line-height: 0;
    text-align: end;
  }
  .columns,
  .turns {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
  }
  .columns {
    border-block-end: 1px solid ${tb.border};
    background: linear-gradient(${tb.tint(tb.border, 60)} 1px, transparent 0) 0 0 / 100% 50%;
  }
  .turns > * {
    display: flex;
    justify-content: center;
  }
  .turns,
  .turn-word {
    padding-block-start: ${tb.space};
    text-align: end;
  }
  .column {
    display: flex;
    flex-direction: column-reverse;
    align-items: center;
    outline-offset: -2px;
  }
  .compacted {
    border-inline-start: 2px dashed ${tb.warning};
  }
  .legend .compacted {
    block-size: ${tb.spaces(3)};
  }
  .column:hover {
    background: ${tb.hoverBackground};
  }
  .column > .part {
    inline-size: min(75%, ${tb.spaces(12)});
  }
  .legend .part {
    inline-size: ${tb.spaces(3)};
    block-size: ${tb.spaces(3)};
  }
  .part {
    background: ${tb.accent};
  }
  /* Hatched, solid and dark, so that the three differ without their hue. */
  .part.cachedTokens {
    background: repeating-linear-gradient(135deg, ${tb.tint(tb.accent, 70)} 0 1px, ${tb.tint(tb.accent, 14)} 1px 5px);
  }
  .part.outputTokens {
    border-block-end: 1px solid transparent;
    background: ${tb.text} padding-box;
  }
  .column > .outputTokens {
    min-block-size: 2px;
  }
  .part,
  .share {
    forced-color-adjust: none;
    print-color-adjust: exact;
  }
`;
