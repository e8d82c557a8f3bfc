import { css } from 'lit';
import * as tb from './tokens.js';

/** What every element starts from. */
export const baseStyles = css`
  :host {
    display: block;
    min-inline-size: 0;
    color: ${tb.text};
    color-scheme: ${tb.colorScheme};
    font-family: ${tb.font};
    font-size: ${tb.fontSize};
    line-height: ${tb.lineHeight};
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  :host,
  * {
    box-sizing: border-box;
  }
  button {
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;
    cursor: pointer;
  }
  :focus-visible {
    outline: ${tb.focusRing};
  }
  .icon {
    flex: none;
    inline-size: ${tb.iconSize};
    block-size: ${tb.iconSize};
    fill: none;
    stroke: currentColor;
    stroke-width: 1.75;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  /* Read aloud, but not drawn. */
  .spoken {
    position: absolute;
    inline-size: 1px;
    block-size: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
    user-select: none;
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;
