import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

const rule = css`
  ${tb.borderWidth} solid ${tb.border}
`;

export const transcriptPageStyles = css`
  :host {
    background: ${tb.rootBackground};
  }
  .page {
    display: grid;
    block-size: 100%;
  }
  .narrow {
    grid-template: 'tabs' auto 'run' minmax(0, 1fr) / minmax(0, 1fr);
  }
  .medium {
    grid-template: 'run tabs' auto 'run view' minmax(0, 1fr) / minmax(0, 1fr) 21rem;
  }
  .wide {
    grid-template: 'outline run view' minmax(0, 1fr) / clamp(14rem, 18%, 20rem) minmax(0, 1fr) clamp(21rem, 28%, 34rem);
  }
  .pane {
    grid-area: view;
    min-inline-size: 0;
    padding: ${tb.spaces(2)} ${tb.spaces(3)} ${tb.spaces(3)};
    overflow: auto;
    outline-offset: -2px;
  }
  .narrow .pane,
  #run {
    grid-area: run;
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
    --tb-content-width: 54rem;
    block-size: 100%;
  }
  .panel {
    display: contents;
  }
  .medium #run,
  .wide #run {
    border-inline-end: ${rule};
  }
  .wide #outline {
    grid-area: outline;
    border-inline-end: ${rule};
  }
  .wide .panel {
    display: block;
    grid-area: view;
    overflow: auto;
  }
  .wide .panel .pane + .pane {
    border-block-start: ${rule};
  }
  /* A long list must not push the views after it out of reach. */
  .wide :is(#plan, #changes, #timeline) {
    max-block-size: 60dvh;
  }
  h2 {
    margin: 0;
    padding-block: ${tb.spaces(1.5)};
    font-size: inherit;
    font-weight: ${tb.fontWeightStrong};
  }
  [role='tablist'] {
    display: flex;
    grid-area: tabs;
    padding-inline: ${tb.space};
    overflow-x: auto;
    border-block-end: ${rule};
  }
  [role='tab'] {
    flex: 1 0 auto;
    min-block-size: ${tb.spaces(11)};
    padding-inline: ${tb.space};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    text-align: center;
    outline-offset: -2px;
  }
  [aria-selected='true'] {
    border-block: 2px solid;
    border-block-start-color: transparent;
    color: ${tb.text};
  }
  @media print {
    .page {
      display: block;
    }
    .page > :not(#run) {
      display: none !important;
    }
    #run {
      border: 0 !important;
      visibility: visible;
    }
  }
`;
