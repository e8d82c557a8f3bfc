import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

/** The least width of a bar. */
const least = tb.spaces(1.25);
const pale = tb.tint(css`currentColor`, 20);

export const timelineStyles = css`
  .timeline {
    --names: calc(${tb.fontSizeSmall} * 7.5);
    container-type: inline-size;
  }
  #summary {
    flex: 1 1 8em;
    color: ${tb.text};
  }
  .zoom {
    display: flex;
  }
  .zoom button {
    display: grid;
    place-items: center;
    inline-size: ${tb.rowHeight};
    block-size: ${tb.rowHeight};
    border-radius: ${tb.radiusSmall};
  }
  .zoom button:hover {
    background: ${tb.hoverBackground};
  }
  .zoom [aria-disabled='true'] {
    opacity: 0.4;
    cursor: default;
  }
  .plot {
    position: relative;
    overflow: clip;
    border-radius: ${tb.radiusSmall};
    outline-offset: ${tb.borderWidth};
    touch-action: pan-y;
    -webkit-user-select: none;
    user-select: none;
  }
  .plot:not(.whole) {
    cursor: grab;
  }
  .scale {
    display: grid;
    /* Each label is centred on its line, but for those at the ends. */
    grid-template-columns: 1fr 2fr 2fr 2fr 1fr;
    margin-inline: var(--names) ${least};
    padding-block: ${tb.space};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    white-space: nowrap;
  }
  .scale > * {
    display: flex;
    justify-content: center;
    min-inline-size: 0;
  }
  .scale > :first-child {
    justify-content: start;
  }
  .scale > :last-child {
    justify-content: end;
  }
  /* What lies behind the bars: a line for each label of the axis, and the gaps. */
  .field {
    position: absolute;
    inset: calc(${tb.fontSizeSmall} * ${tb.lineHeight} + ${tb.spaces(2)}) ${least} 0 var(--names);
    border-inline-end: 1px solid ${tb.tint(tb.border, 60)};
    background: linear-gradient(to right, ${tb.tint(tb.border, 60)} 1px, transparent 0) 0 0 / 25%;
  }
  .lane {
    position: relative;
    padding-block: ${tb.spaces(2)};
    border-block-start: ${tb.borderWidth} solid ${tb.border};
    font-size: ${tb.fontSizeSmall};
    /* So that a gap behind it can still be pointed at. */
    pointer-events: none;
  }
  .lane-name,
  .work-name,
  .caption > * {
    overflow: clip;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .lane-name {
    padding-block-end: ${tb.space};
    font-weight: calc(${tb.fontWeightStrong} + 100);
  }
  .work {
    display: grid;
    grid-template-columns: var(--names) minmax(0, 1fr);
  }
  .work-name,
  .caption {
    color: ${tb.muted};
    line-height: ${tb.rowHeight};
  }
  .track {
    position: relative;
    block-size: ${tb.rowHeight};
    /* Room for the least width of a bar at the very end. */
    margin-inline-end: ${least};
  }
  .bar {
    position: absolute;
    inset-block: 0;
    min-inline-size: ${least};
    outline-offset: -1px;
    color: var(--work, ${tb.muted});
    pointer-events: auto;
  }
  /* Solid where it starts, and then pale enough to write on. */
  .bar::before {
    content: '';
    position: absolute;
    inset: ${tb.spaces(1.5)} ${tb.borderWidth} ${tb.spaces(1.5)} 0;
    border-inline-start: ${tb.space} solid;
    border-radius: calc(${tb.radiusSmall} / 3);
    background: ${pale};
    forced-color-adjust: none;
    print-color-adjust: exact;
  }
  .bar:hover::before {
    outline: ${tb.borderWidth} solid;
  }
  .bar:is(.running, .streaming, .background)::before {
    background: linear-gradient(to right, ${pale} 60%, transparent);
  }
  .bar:is(.denied, .skipped, .interrupted, .unanswered)::before {
    border: ${tb.borderWidth} solid;
    background: none;
  }
  .bar.asked {
    color: ${tb.warning};
  }
  .bar.asked::before {
    border: ${tb.borderWidth} solid;
    background: repeating-linear-gradient(135deg, ${tb.tint(tb.warning, 35)} 0 2px, transparent 2px 4px);
  }
  /* Taller, so that it is not told by its colour alone. */
  .bar.error {
    z-index: 1;
    color: ${tb.danger};
  }
  .bar.error::before {
    inset-block: ${tb.spaces(0.25)};
  }
  .caption {
    position: absolute;
    z-index: 1;
    max-inline-size: 24em;
    container-type: inline-size;
    color: ${tb.text};
  }
  .caption > * {
    display: block;
    padding-inline: ${tb.spaces(2)} ${tb.space};
    text-align: left;
  }
  .gap {
    position: absolute;
    inset-block: 0;
    min-inline-size: ${tb.borderWidth};
    border-inline: ${tb.borderWidth} dashed ${tb.border};
    background: ${tb.hoverBackground};
  }
  .legend .gap {
    border-color: ${tb.muted};
  }
  .legend .bar,
  .legend .gap {
    position: relative;
    inset: auto;
    inline-size: ${tb.spaces(3)};
    block-size: ${tb.spaces(6)};
  }
  .legend .gap {
    block-size: ${tb.spaces(4)};
  }
  /* A few letters would say nothing. */
  @container (inline-size < 4.5em) {
    .caption > * {
      display: none;
    }
  }
  @container (inline-size < 44em) {
    .plot {
      --names: calc(${tb.fontSizeSmall} * 6.2);
    }
    .legend {
      order: 1;
      inline-size: 100%;
    }
    .scale > :nth-child(even) {
      visibility: hidden;
    }
  }
  @container (inline-size < 28em) {
    .scale > :nth-child(3) {
      visibility: hidden;
    }
  }
`;
