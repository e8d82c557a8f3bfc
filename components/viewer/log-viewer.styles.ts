import { css } from 'lit';
import { backdrop } from '../styles/payload-tokens.js';
import * as tb from '../styles/tokens.js';

/** For the document. Each rule needs a class of the viewer's, so that none reaches the rows of a run. */
export const logViewerStyles = css`
  log-viewer {
    display: block;
    min-block-size: 0;
    background: ${tb.background};
    color: ${tb.text};
  }
  log-viewer.dropping {
    outline: 2px dashed ${tb.accent};
    outline-offset: ${tb.spaces(-2)};
  }
  .viewer {
    display: flex;
    block-size: 100%;

    & > nav {
      box-sizing: border-box;
      flex: none;
      flex-direction: column;
      inline-size: clamp(16rem, 24vw, 19rem);
      padding: ${tb.spaces(3)} 0 0;
      border: 0;
      border-inline-end: ${tb.borderWidth} solid ${tb.border};
      background: ${tb.surface};
      color: inherit;
      font-size: ${tb.fontSize};
    }
    & > nav:is(:not([popover]), :popover-open) {
      display: flex;
    }
    & > nav[popover] {
      inline-size: min(20rem, 100% - 3rem);
      block-size: 100dvh;
      margin: 0;
      margin-inline-end: auto;
    }
    & > nav::backdrop {
      background: ${backdrop};
    }
    & session-list {
      flex: 1;
      min-block-size: 0;
      background: none;
      scrollbar-color: ${tb.tint(tb.muted, 60)} transparent;
    }
    & session-list::part(list) {
      flex: 1 1 auto;
    }
    & > main {
      position: relative;
      display: flex;
      flex: 1;
      flex-direction: column;
      min-inline-size: 0;
      outline: none;
    }
    &:not(.open) > main {
      overflow: auto;
    }
    &.narrow:not(.open) {
      display: block;
      overflow: auto;
    }
    &.narrow:not(.open) > nav {
      inline-size: auto;
      max-block-size: 85%;
      border: 0;
    }
    & transcript-page,
    & .comparison {
      flex: 1;
      min-block-size: 0;
    }
    & .comparison {
      padding: ${tb.spaces(4)} clamp(${tb.spaces(3)}, 2vw, ${tb.spaces(6)});
      overflow: auto;
      outline-offset: -2px;
    }
    & .top {
      display: flex;
      align-items: center;
      gap: ${tb.spaces(2)};
      padding: ${tb.spaces(3)} clamp(${tb.spaces(3)}, 2vw, ${tb.spaces(6)});
      border-block-end: ${tb.borderWidth} solid ${tb.border};
    }
    & .top h1 {
      margin: 0;
      font-size: calc(${tb.fontSize} * 1.1);
      font-weight: ${tb.fontWeightStrong};
    }
    & .blank {
      margin: auto;
      padding: ${tb.spaces(4)};
      color: ${tb.muted};
      font-size: ${tb.fontSize};
    }
    & #progress {
      position: absolute;
      z-index: 1;
      inset: 0 0 auto;
      inline-size: 100%;
      block-size: ${tb.spaces(1.5)};
      accent-color: ${tb.accent};
    }

    & .icon {
      flex: none;
      inline-size: ${tb.iconSize};
      block-size: ${tb.iconSize};
      fill: none;
      stroke: currentColor;
      stroke-width: 1.75;
      stroke-linecap: round;
      stroke-linejoin: round;
    }
    & .button {
      position: relative;
      display: inline-flex;
      align-items: center;
      justify-content: center;
      gap: ${tb.spaces(1.5)};
      min-block-size: ${tb.rowHeight};
      padding: 0 ${tb.spaces(2)};
      border: 0;
      border-radius: ${tb.radiusSmall};
      background: none;
      color: ${tb.muted};
      font: inherit;
      cursor: pointer;
    }
    & .button:hover {
      background: ${tb.hoverBackground};
    }
    & .button.link {
      color: ${tb.accent};
    }
    & .button input {
      position: absolute;
      inset: 0;
      inline-size: 100%;
      opacity: 0;
      font-size: 0;
      cursor: pointer;
    }
    & .button:focus-visible,
    & :is(.button, .search):has(:focus-visible) {
      outline: ${tb.focusRing};
      outline-offset: -2px;
    }

    & .search {
      display: flex;
      align-items: center;
      gap: ${tb.spaces(2)};
      margin-inline: ${tb.spaces(2)};
      padding-inline: ${tb.spaces(2)};
      border-radius: ${tb.radiusSmall};
      color: ${tb.muted};
    }
    & .search input {
      flex: 1;
      inline-size: 0;
      min-block-size: ${tb.spaces(8.5)};
      padding: 0;
      border: 0;
      outline: none;
      background: none;
      color: ${tb.text};
      font: inherit;
      appearance: none;
    }
    & .search input::placeholder {
      color: ${tb.muted};
      opacity: 1;
    }
    & :is(.found, #position) {
      margin: 0;
      padding-inline: ${tb.spaces(4)};
      color: ${tb.muted};
      font-size: ${tb.fontSizeSmall};
      overflow-wrap: anywhere;
    }
    & .log-pickers {
      display: flex;
      flex-wrap: wrap;
    }
    & .foot .log-pickers {
      padding: ${tb.space} ${tb.spaces(2)} ${tb.spaces(2)};
      font-size: ${tb.fontSizeSmall};
    }

    & .problems {
      flex: none;
      max-block-size: 30dvh;
      padding: ${tb.spaces(1.5)} ${tb.spaces(4)};
      overflow: auto;
      outline-offset: -2px;
      background: ${tb.tint(tb.warning, 9)};
      font-size: ${tb.fontSizeSmall};
      overflow-wrap: anywhere;
    }
    & :is(.problems, .welcome) :is(ul, p, h1, h2) {
      margin: 0;
      padding: 0;
      list-style: none;
    }
    & .problems :is(li, summary) {
      min-block-size: 1.125rem;
      padding-block: 0.1875rem;
    }
    & :is(.problems, .welcome) code {
      font: 0.92em ${tb.fontMono};
    }

    & .welcome {
      display: grid;
      gap: ${tb.spaces(7)};
      inline-size: min(42rem, 100% - ${tb.spaces(6)});
      margin-inline: auto;
      padding-block: clamp(1rem, 7vh, 5rem) ${tb.spaces(8)};
      font-size: ${tb.fontSize};
    }
    & .invitation {
      display: grid;
      justify-items: center;
      gap: ${tb.spaces(3)};
      padding: clamp(1.5rem, 6vh, 3.5rem) clamp(1rem, 6vw, 6rem);
      border: ${tb.borderWidth} dashed ${tb.tint(tb.muted, 55)};
      border-radius: calc(${tb.radius} * 2);
      text-align: center;
    }
    & .invitation h1 {
      font-size: 1.5rem;
      font-weight: 600;
      line-height: 1.25;
    }
    & .invitation .log-pickers {
      justify-content: center;
      gap: ${tb.spaces(2)};
    }
    & .invitation .button {
      padding: ${tb.spaces(0.75)} ${tb.spaces(3.5)};
      border: ${tb.borderWidth} solid ${tb.border};
      color: ${tb.text};
    }
    & .welcome h2 {
      font-size: 1em;
      font-weight: 600;
    }
    & .welcome section {
      display: grid;
      gap: ${tb.spaces(2)};
    }
    & .welcome li {
      display: grid;
      grid-template-columns: minmax(0, 8rem) minmax(0, 1fr) auto;
      align-items: center;
      column-gap: ${tb.spaces(2)};
      padding-block: ${tb.spaces(1.5)};
      border-block-end: ${tb.borderWidth} solid ${tb.border};
    }
    & .welcome :is(p, code, small) {
      color: ${tb.muted};
      overflow-wrap: anywhere;
    }
    & .welcome li p,
    &.narrow .welcome li code {
      grid-column: 1 / -1;
      order: 1;
    }
    &.narrow .welcome li {
      grid-template-columns: minmax(0, 1fr) auto;
    }

    & [data-new]::before {
      content: attr(data-new);
      display: block;
      inline-size: 100%;
      margin-block: ${tb.spaces(2)};
      border-block-end: ${tb.borderWidth} solid ${tb.tint(tb.accent, 45)};
      color: ${tb.accent};
      font-size: ${tb.fontSizeSmall};
    }
  }
  @media print {
    log-viewer .viewer,
    log-viewer .viewer > main {
      display: block;
      block-size: auto;
    }
    log-viewer .viewer > nav#sessions {
      display: none;
    }
  }
`;
