import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const transcriptToolbarStyles = css`
  :host {
    position: sticky;
    inset-block-start: ${tb.toolbarOffset};
    z-index: 3;
    /* One line of controls, so that the rows stay put when those arrive. */
    min-block-size: calc(${tb.rowHeight} + ${tb.spaces(6)} + ${tb.borderWidth});
    margin-block-end: ${tb.spaces(1)};
    margin-inline: ${tb.spaces(-1)};
    padding-inline: ${tb.spaces(1)};
    background: ${tb.background};
  }
  @media (max-height: 24em) {
    :host {
      position: static;
    }
  }
  @media print {
    :host {
      display: none;
    }
  }
`;
