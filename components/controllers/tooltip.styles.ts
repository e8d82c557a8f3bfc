import { css } from 'lit';
import * as tb from '../styles/tokens.js';

export const tooltipStyles = css`
  .tooltip {
    position: fixed;
    inset: 0 auto auto 0;
    max-inline-size: min(40em, 100vw - ${tb.spaces(4)});
    margin: 0;
    padding: ${tb.spaces(1.5)} ${tb.spaces(2.5)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
    background: ${tb.background};
    box-shadow: ${tb.shadow};
    color: ${tb.text};
    font-size: ${tb.fontSizeSmall};
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
`;
