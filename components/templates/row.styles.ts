import { css, unsafeCSS } from 'lit';
import { baseStyles } from '../styles/base.styles.js';
import * as tb from '../styles/tokens.js';
import { statusStyles } from './status.styles.js';

/** A row that opens something, and one that is open. Without script, a `<summary>` holds it. */
const opener = unsafeCSS(':is(button, summary *).row');
export const expanded = unsafeCSS(":is([aria-expanded='true'], [open] > summary *)");

/** For a host that draws a row: the base styles, the row, and `.body` for what it opens. */
export const rowStyles = css`
  ${baseStyles}
  ${statusStyles}
    :host(:state(concealed)) {
    display: none;
  }
  .row {
    position: relative;
    display: flex;
    align-items: center;
    gap: ${tb.spaces(2)};
    inline-size: 100%;
    min-block-size: ${tb.rowHeight};
    border-radius: ${tb.radiusSmall};
    color: ${tb.muted};
    font-size: calc(${tb.fontSize} * 0.95);
    white-space: nowrap;
    outline-offset: -2px;
    /* Clear of a sticky toolbar. */
    scroll-margin-block: calc(${tb.toolbarOffset} + ${tb.spaces(16)}) ${tb.spaces(4)};
  }
  .unbuilt {
    min-block-size: ${tb.rowHeight};
    content-visibility: auto;
  }
  .head {
    display: flex;
    align-items: center;
  }
  .head > .row {
    flex: 1 1 auto;
    inline-size: auto;
    min-inline-size: 0;
  }
  @media (hover: hover) {
    ${opener}:hover {
      background: ${tb.hoverBackground};
      box-shadow:
        ${tb.spaces(-1)} 0 ${tb.hoverBackground},
        ${tb.spaces(1)} 0 ${tb.hoverBackground};
    }
  }
  .lead {
    display: flex;
    flex: none;
    justify-content: center;
    inline-size: ${tb.iconSize};
  }
  .own {
    display: contents;
  }
  .label,
  .summary,
  .activity {
    min-inline-size: 0;
    overflow: clip;
    text-overflow: ellipsis;
  }
  .label {
    flex: 0 0 auto;
    /* It leaves room for the icon, the status and the chevron. */
    max-inline-size: min(70%, 100% - 7.5em);
  }
  .label:empty {
    display: none;
  }
  ${opener}:is(:hover, ${expanded}) .label,
  .behind:is(:hover, [aria-expanded='true']) ~ .label {
    color: ${tb.text};
  }
  /* What the row is about gives way last: this much of it comes before the figures and the status word. */
  .summary {
    flex: 1 1 22ch;
    max-inline-size: max-content;
  }
  /* In a row under 26rem wide all of it does, apart from folders. The product is a switch that needs no container. */
  .summary:not(.path),
  .summary.long {
    flex-basis: clamp(22ch, (26rem - 100%) * 1000, 100%);
  }
  .activity {
    flex: 1 1 0;
    max-inline-size: max-content;
  }
  .summary.code {
    font-family: ${tb.fontMono};
    font-size: ${tb.fontSizeCode};
    font-variant-ligatures: none;
  }
  /* Two fonts that are each centred do not share a baseline. The margin keeps the label in the middle. */
  .row:not(.slim) > .label:not(:empty):has(+ .code),
  .row:not(.slim) > .label:not(:empty) + .code {
    align-self: baseline;
  }
  .row:not(.slim) > .label:has(+ .code) {
    margin-block-start: max(0px, (${tb.rowHeight} - 1lh) / 2);
  }
  /* Puts the ellipsis at the start, so that the file name stays. */
  .summary.path {
    direction: rtl;
  }
  .name {
    color: ${tb.text};
  }
  /* A figure or word that does not fit wraps out of sight, whole. */
  .figures,
  .row > .status,
  .head > time {
    display: flex;
    flex-wrap: wrap;
    align-content: start;
    block-size: 1lh;
    overflow: clip;
  }
  .figures {
    flex: 0 100000 auto;
    column-gap: 0.3em;
    min-inline-size: 0;
    font-size: ${tb.fontSizeSmall};
    font-variant-numeric: tabular-nums;
  }
  /* Holds the first line, so that the first figure can leave it too. */
  .figures::before,
  .head > time::before {
    content: '';
    block-size: 1lh;
  }
  .figures::before {
    margin-inline-end: -0.3em;
  }
  /* A count of failures is the last thing to leave a narrow row. */
  .figures.kept {
    min-inline-size: min-content;
  }
  .figures.kept::before {
    display: none;
  }
  .head > time {
    flex: 0 100000000 auto;
    justify-content: end;
    min-inline-size: 0;
    white-space: nowrap;
  }
  .head > time::before {
    inline-size: ${tb.spaces(2)};
  }
  /* A minute is said once. It keeps its room, so that nothing moves when the pointer brings it out. */
  :host(:not(:state(open))) .head:not(:hover, :focus-within) > .repeat {
    opacity: 0;
  }
  .row > .status {
    flex: 0 100 auto;
    column-gap: 0;
    min-inline-size: ${tb.iconSize};
    block-size: max(1lh, ${tb.iconSize});
  }
  .row > .status .icon {
    order: -1;
    block-size: max(1lh, ${tb.iconSize});
  }
  .row > .status .word {
    margin-inline-start: ${tb.space};
  }
  /* Flex takes a fraction of a pixel from every item. This gives it up, so that the word does not have to. */
  .row > .status::after {
    content: '';
    inline-size: 1px;
  }
  .row.untick > .status,
  .slim.done > .status {
    position: absolute;
  }
  .untick .status .icon {
    display: none;
  }
  time {
    flex: none;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    font-variant-numeric: tabular-nums;
  }
  .behind {
    position: absolute;
    inset: 0;
  }
  .linked > :not(.behind) {
    pointer-events: none;
  }
  .path-link {
    position: relative;
    max-inline-size: 100%;
    min-block-size: ${tb.rowHeightSlim};
    overflow: clip;
    outline-offset: -2px;
    text-decoration: underline ${tb.tint(tb.muted, 40)};
    text-overflow: ellipsis;
    text-underline-offset: 0.2em;
    pointer-events: auto;
  }
  .path-link:hover {
    text-decoration-color: currentColor;
  }
  .figures :is(.plain, .failed) + *::before,
  .figures * + :is(.plain, .failed)::before {
    content: '· ' / '';
    color: ${tb.muted};
  }
  .figures .added {
    color: ${tb.success};
  }
  .figures :is(.removed, .failed) {
    color: ${tb.danger};
  }
  .row > .icon {
    margin-inline-start: ${tb.spaces(-1)};
    scale: 0.8;
    transition: rotate ${tb.duration};
  }
  .row:dir(rtl) > .icon {
    rotate: 180deg;
  }
  .row${expanded} > .icon,
  .behind[aria-expanded='true'] ~ .icon {
    rotate: 90deg;
  }
  .shimmer {
    position: relative;
  }
  /* A moving mask would have the page painted in every frame, for as long as a call runs. */
  .shimmer::after {
    content: '';
    position: absolute;
    inset: 0;
    background: linear-gradient(100deg, transparent 20%, ${tb.tint(tb.background, 55)}, transparent 80%);
    transform: translateX(-100%);
    animation: shimmer calc(${tb.duration} * 10) linear infinite;
    pointer-events: none;
  }
  @keyframes shimmer {
    to {
      transform: translateX(100%);
    }
  }

  .slim {
    gap: ${tb.spaces(1.5)};
    min-block-size: ${tb.rowHeightSlim};
    font-size: ${tb.fontSizeSmall};
  }
  .slim .lead {
    margin-inline-end: ${tb.spaces(0.5)};
  }
  .slim .lead::before {
    content: '';
    block-size: ${tb.iconSize};
    border-inline-start: calc(${tb.borderWidth} * 3) solid ${tb.border};
    border-radius: ${tb.borderWidth};
  }
  .slim .summary.code {
    font: inherit;
  }
  .slim .status .icon {
    display: none;
  }
  .slim > .status {
    min-inline-size: 0;
  }
  .slim > .status .word {
    margin: 0;
  }
  .slim > .status.error {
    flex: none;
  }
  .slim > .icon {
    margin-inline-start: ${tb.spaces(-0.5)};
  }
  .slim:is(.running, .streaming, .background) .lead::before {
    border-color: ${tb.accent};
  }
  .slim.awaiting .lead::before {
    border-color: ${tb.warning};
  }

  .body {
    padding-block: ${tb.spaces(0.5)} ${tb.spaces(1.5)};
    padding-inline-start: ${tb.indent};
  }
  /* A nested run hangs from one thin rule, under the middle of the icon. */
  .rule {
    margin-inline-start: calc(${tb.iconSize} / 2);
    padding-inline-start: calc(${tb.indent} - ${tb.iconSize} / 2 - ${tb.borderWidth});
    border-inline-start: ${tb.borderWidth} solid ${tb.border};
  }

  @media (prefers-reduced-motion: reduce), (forced-colors: active), print {
    .shimmer::after {
      content: none;
    }
  }
  @media print {
    .row {
      break-inside: avoid;
      break-after: avoid;
    }
  }
`;
