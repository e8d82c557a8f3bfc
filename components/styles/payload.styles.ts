import { css } from 'lit';
import * as payload from './payload-tokens.js';
import * as tb from './tokens.js';

/** The box around code, diffs and output, and the text boxes inside it. */
export const payloadStyles = css`
  .payload {
    overflow: clip;
    /* The browser then reuses its paint while the text around it streams. */
    contain: content;
    border: ${tb.borderWidth} solid var(--box-edge, ${tb.border});
    border-radius: ${tb.radius};
    background: ${tb.payloadBackground};
    font-size: ${tb.fontSizeCode};
  }
  .header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-block-end: ${tb.spaces(-1.5)};
    padding-block-start: ${tb.space};
    padding-inline: ${tb.spaces(3)} ${tb.spaces(1.25)};
    color: ${tb.muted};
    -webkit-user-select: none;
    user-select: none;
  }
  .text-box {
    position: relative;
  }
  .text,
  .empty {
    padding-block: ${tb.spaces(2)};
    font-family: ${tb.fontMono};
    font-variant-ligatures: none;
  }
  .empty {
    padding-inline: ${tb.spaces(3)};
    color: ${tb.muted};
  }
  .text {
    position: relative;
    overflow: auto hidden;
    direction: ltr;
    text-align: start;
    tab-size: 4;
    scrollbar-width: thin;
  }
  .text:focus-visible,
  button:focus-visible {
    border-radius: ${tb.radiusSmall};
    outline-offset: -2px;
  }
  .scrolls,
  .tail {
    max-block-size: ${payload.payloadHeight};
    overflow-y: auto;
    overflow-anchor: none;
  }
  .scrolls {
    block-size: ${payload.payloadHeight};
    contain: strict;
  }
  /* A reversed column starts scrolled to its end. */
  .tail {
    display: flex;
    flex-direction: column-reverse;
  }
  .pieces {
    flex: none;
    inline-size: max-content;
    min-inline-size: 100%;
    white-space: pre;
  }
  .wraps .pieces {
    inline-size: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .piece {
    padding-inline: ${tb.spaces(3)};
  }
  .line {
    margin-inline: ${tb.spaces(-3)};
    padding-inline: calc(var(--gutter) + ${tb.spaces(6)}) ${tb.spaces(3)};
  }
  .gutter {
    position: absolute;
    inset-inline-start: ${tb.spaces(2.5)};
    inline-size: var(--gutter);
    color: ${tb.muted};
    text-align: end;
    white-space: pre;
    -webkit-user-select: none;
    user-select: none;
  }
  .corner {
    position: absolute;
    inset-block-start: ${tb.spaces(1.25)};
    /* The text runs left to right whatever the page does. */
    right: ${tb.spaces(1.25)};
    display: flex;
    border-radius: ${tb.radiusSmall};
    background: ${tb.payloadBackground};
    transition: opacity ${tb.duration};
  }
  .scrolls + .corner {
    right: ${tb.spaces(4)};
  }
  .corner button {
    display: grid;
    place-items: center;
    inline-size: ${tb.rowHeightSlim};
    color: ${tb.muted};
  }
  @media (hover: hover) {
    .text-box:not(:hover, :focus-within) .corner {
      opacity: 0;
    }
  }
  /* Where the buttons always show, they get a column of their own, so that no text scrolls under them. */
  @media (hover: none) {
    .text-box {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
    }
    .corner {
      position: static;
      flex-direction: column;
    }
    .corner:has(*) {
      padding: ${tb.spaces(1.25)} ${tb.spaces(0.5)} 0;
    }
    .corner button {
      block-size: ${tb.rowHeightSlim};
    }
    .more {
      grid-column: 1 / -1;
    }
  }
  .more {
    position: relative;
    margin-block-start: ${tb.spaces(-1)};
    display: block;
    inline-size: 100%;
    min-block-size: ${tb.rowHeightSlim};
    padding: ${tb.space} ${tb.spaces(3)};
    color: ${tb.muted};
  }
  button:hover {
    background: ${tb.hoverBackground};
    color: ${tb.text};
  }
  @media print {
    .corner {
      display: none;
    }
    .pieces {
      inline-size: auto;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
  }
`;

export const syntaxStyles = css`
  .keyword {
    color: ${payload.syntaxKeyword};
  }
  .string {
    color: ${payload.syntaxString};
  }
  .number {
    color: ${payload.syntaxNumber};
  }
  .name {
    color: ${payload.syntaxName};
  }
  .type {
    color: ${payload.syntaxType};
  }
  .comment {
    color: ${payload.syntaxComment};
  }
`;
