import { css, unsafeCSS } from 'lit';
import * as payload from '../../styles/payload-tokens.js';
import * as prose from '../../styles/payload-tokens.js';
import * as tb from '../../styles/tokens.js';

const palette = [
  ...[payload.ansiBlack, payload.ansiRed, payload.ansiGreen, payload.ansiYellow],
  ...[payload.ansiBlue, payload.ansiMagenta, payload.ansiCyan, payload.ansiWhite],
  ...[payload.ansiBrightBlack, payload.ansiBrightRed, payload.ansiBrightGreen, payload.ansiBrightYellow],
  ...[payload.ansiBrightBlue, payload.ansiBrightMagenta, payload.ansiBrightCyan, payload.ansiBrightWhite],
].map((color, index) => `.ansi-${index} { --ink: ${color.cssText}; }`);

export const styles = css`
  .payload > * + * {
    border-block-start: ${tb.borderWidth} solid ${tb.border};
  }
  .gutter {
    position: static;
    inline-size: auto;
    padding: ${tb.spaces(2)} ${tb.spaces(3)} 0;
    text-align: start;
  }
  .command {
    position: relative;
  }
  .command > .gutter {
    position: absolute;
    left: 0;
    direction: ltr;
    font-family: ${tb.fontMono};
  }
  .command .piece {
    padding-inline-start: calc(${tb.spaces(3)} + 2ch);
  }
  .stderr > .gutter {
    margin-block-end: ${tb.spaces(-1.5)};
    color: ${tb.danger};
  }
  .file-link {
    text-decoration: underline ${tb.tint(tb.muted, 60)};
    text-underline-offset: 0.2em;
    cursor: pointer;
  }
  .file-link:hover {
    text-decoration-color: currentColor;
  }
  .dim {
    color: ${tb.muted};
  }
  .bold {
    font-weight: ${prose.fontWeightBold};
  }
  .italic {
    font-style: italic;
  }
  .underline {
    text-decoration: underline;
  }
  .struck {
    text-decoration: line-through;
  }
  ${unsafeCSS(palette.join(''))}
  /* Keeps the hue, and moves the lightness as far as the ground needs. */
  .ansi-exact {
    --ink: light-dark(oklch(from var(--exact) min(l, 0.48) c h), oklch(from var(--exact) max(l, 0.74) c h));
  }
  .inked {
    color: var(--ink);
  }
  .tinted {
    background: ${tb.tint(css`var(--ink)`, 24)};
    color: inherit;
  }
`;
