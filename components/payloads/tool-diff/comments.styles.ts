import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

/** Added to a diff's own styles once it takes comments. */
export const commentingStyles = css`
  .commentable .gutter {
    cursor: pointer;
    touch-action: pan-y;
  }
  .line[data-commented] {
    box-shadow: inset 3px 0 ${tb.accent};
  }
  .line[data-chosen] {
    background-image: linear-gradient(${tb.tint(tb.accent, 10)} 0 0);
  }
  .text:focus-visible .line[data-current] {
    outline: ${tb.focusRing};
    outline-offset: -2px;
  }
  .add-comment {
    position: absolute;
    display: grid;
    place-items: center;
    inline-size: 24px;
    block-size: 24px;
    /* It covers the sign, and leaves the number to be read. */
    translate: -9px 0;
    border-radius: ${tb.radiusSmall};
    touch-action: none;
  }
  .add-comment,
  .add-comment:hover {
    background: ${tb.accent};
    color: ${tb.background};
  }
  .comment-keys {
    display: none;
    margin: 0;
    padding: ${tb.space} ${tb.spaces(3)};
    color: ${tb.muted};
  }
  .payload:has(.text:focus-visible) .comment-keys {
    display: block;
  }
  .comment-card {
    grid-column: 1 / -1;
    padding: ${tb.spaces(1.5)} ${tb.spaces(3)};
  }
  .payload:not(.split) .piece > .comment-card {
    padding-inline: 0;
  }
  .split .piece > [data-on='new'] {
    padding-inline-start: calc(${tb.spaces(3)} + clamp(0px, 100% - 26rem, 50%));
  }
  @media (pointer: coarse) {
    .commentable :is(.line, .gutter) {
      min-block-size: 24px;
    }
  }
  @media (forced-colors: active) {
    .line:is([data-chosen], [data-commented]) .gutter {
      background: Highlight;
      color: HighlightText;
      forced-color-adjust: none;
    }
  }
  @media print {
    .add-comment {
      display: none;
    }
  }
`;

export const cardStyles = css`
  .card {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: ${tb.space} ${tb.spaces(2)};
    max-inline-size: 46rem;
    padding: ${tb.spaces(1.5)} ${tb.spaces(2.5)} ${tb.spaces(2)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radiusSmall};
    background: ${tb.background};
    font-family: var(--tb-font, var(--prose-font));
    white-space: normal;
    overflow-wrap: anywhere;
  }
  p,
  pre {
    margin: 0;
  }
  .name {
    flex: 1 1 auto;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .words,
  .field,
  pre {
    inline-size: 100%;
  }
  .words,
  pre {
    white-space: pre-wrap;
  }
  pre {
    padding-inline-start: ${tb.spaces(2)};
    border-inline-start: 2px solid ${tb.border};
    font: ${tb.fontSizeCode} ${tb.fontMono};
  }
  textarea {
    display: block;
    inline-size: 100%;
    min-block-size: 4.5em;
    max-block-size: 20em;
    margin-block-end: ${tb.spaces(1.5)};
    padding: ${tb.spaces(1.5)} ${tb.spaces(2)};
    border: ${tb.borderWidth} solid ${tb.muted};
    border-radius: ${tb.radiusSmall};
    background: none;
    color: inherit;
    font: inherit;
    field-sizing: content;
    resize: vertical;
  }
  .actions {
    display: flex;
    justify-content: end;
    gap: ${tb.space};
    margin-inline-start: auto;
  }
  button {
    min-block-size: ${tb.rowHeightSlim};
    padding-inline: ${tb.spaces(2)};
    border-radius: ${tb.radiusSmall};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  button:hover {
    background: ${tb.hoverBackground};
  }
  button.primary {
    background: ${tb.text};
    color: ${tb.background};
  }
  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
  @media print {
    .actions {
      display: none;
    }
  }
`;
