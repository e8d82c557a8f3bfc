import { css } from 'lit';
import './computed-properties.js';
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
    --tool-blocks-font-size: 1em;
    --tool-blocks-ground: var(--tb-color-scheme, transparent);
  }
  :host > :where(div, span, p, ul, ol, a, button, slot, section, nav, details) {
    --tb-font-size: var(--tool-blocks-font-size);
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
    -webkit-user-select: none;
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
