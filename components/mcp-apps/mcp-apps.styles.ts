import { css } from 'lit';
import * as tb from '../styles/tokens.js';

export const frameStyles = css`
  :host {
    position: relative;
  }
  /* Over the rows, and under the toolbar and the button that jumps to the latest. */
  .app-layer {
    position: absolute;
    inset: 0;
    z-index: 1;
    /* A view that has yet to follow its seat must not bring a scrollbar. */
    overflow: clip;
    pointer-events: none;
    overflow-anchor: none;
  }
  .app-swatch {
    position: absolute;
    visibility: hidden;
    /* Never drawn. The first colour only tells which scheme is in force. */
    border-color: light-dark(white, black) ${tb.surface} ${tb.border} ${tb.muted};
    background-color: ${tb.background};
    color: ${tb.text};
    forced-color-adjust: none;
    transition: all 1ms !important;
  }
  /* A hidden view keeps its size, so that it need not lay itself out again, and adds nothing to what scrolls. */
  .app-box {
    position: fixed;
    display: flex;
    flex-direction: column;
    visibility: hidden;
    overflow: clip;
    pointer-events: auto;
  }
  .app-box.seated {
    position: absolute;
    visibility: inherit;
  }
  .app-box.bordered {
    border-radius: ${tb.radius};
    box-shadow: 0 0 0 ${tb.borderWidth} ${tb.border};
  }
  .app-box[popover] {
    position: fixed;
    inset: 0 !important;
    width: auto !important;
    height: auto !important;
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: 0;
    visibility: visible;
    background: linear-gradient(${tb.background}, ${tb.background}), Canvas;
    color: ${tb.text};
  }
  .app-frame {
    flex: 1;
    inline-size: 100%;
    min-block-size: 0;
    border: 0;
  }
  .app-guard {
    position: absolute;
  }
  .app-bar {
    display: none;
    gap: ${tb.spaces(3)};
    align-items: center;
    justify-content: space-between;
    padding: ${tb.spaces(1.5)} ${tb.spaces(3)};
    border-block-end: ${tb.borderWidth} solid ${tb.border};
  }
  [popover] > .app-bar {
    display: flex;
  }
  .app-title {
    overflow: hidden;
    color: ${tb.muted};
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .app-exit {
    flex: none;
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
  }
  @media print {
    .app-layer {
      display: none;
    }
  }
`;

export const seatStyles = css`
  tool-app-body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.spaces(2)};
  }
  .app-room {
    position: relative;
    display: grid;
    place-items: center;
    margin: ${tb.borderWidth};
    color: ${tb.muted};
  }
  .app-stop {
    position: absolute;
    inset: 0;
    border-radius: ${tb.radius};
  }
  .app-stop:focus-visible {
    outline: ${tb.focusRing};
    outline-offset: 1px;
  }
  .app-note {
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .app-note button {
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }
`;
