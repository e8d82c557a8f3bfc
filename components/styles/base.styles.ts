import { css } from 'lit';
import * as tb from './tokens.js';

/** Typed custom properties, which let the styles work out what a plain `var()` cannot. Only script can declare them for shadow roots. */
const PROPERTIES: readonly PropertyDefinition[] = [
  // A length is inherited in pixels, so a font size in `em` applies once and not again at each level of nesting.
  { name: '--tool-blocks-font-size', syntax: '<length>', inherits: true, initialValue: '0px' },
  // It is given the colour scheme, or else `transparent`. A scheme is no valid value, and so gives the scheme's own ground.
  { name: '--tool-blocks-ground', syntax: 'transparent | canvas', inherits: false, initialValue: 'canvas' },
];

for (const property of typeof CSS === 'undefined' ? [] : PROPERTIES) {
  try {
    CSS.registerProperty(property);
  } catch {
    // Another copy of the library has registered it.
  }
}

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
  .icon-button {
    display: grid;
    flex: none;
    place-items: center;
    inline-size: ${tb.rowHeightSlim};
    block-size: ${tb.rowHeightSlim};
    border-radius: ${tb.radiusSmall};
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

/** Added only where a match is marked, since a highlight rule makes every element's style slower to work out. */
export const markStyles = css`
  ::highlight(tb-match) {
    background-color: ${tb.matchBackground};
    color: ${tb.matchText};
  }
`;
