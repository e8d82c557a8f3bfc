import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const composerStyles = css`
  :host {
    position: relative;
    flex: none;
  }
  :host(:state(docked)) {
    position: sticky;
    inset-block-end: 0;
    z-index: 3;
    margin-block-start: auto;
    padding-block: ${tb.spaces(2)} ${tb.rootPadding};
    background: ${tb.background};
  }
  ol,
  ul,
  p {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .box {
    position: relative;
    border: ${tb.borderWidth} solid ${tb.tint(tb.muted, 40)};
    border-radius: calc(${tb.radius} * 2);
    background: ${tb.background};
  }
  .box:has(#input:focus-visible),
  .dragged-over {
    outline: ${tb.focusRing};
    outline-offset: -2px;
  }
  .box.dragged-over {
    outline-style: dashed;
  }
  /* An unseen copy of the text gives the box its height. */
  .growing {
    position: relative;
  }
  .growing::after,
  textarea {
    box-sizing: border-box;
    padding: ${tb.spaces(3)} ${tb.spaces(3.5)} ${tb.space};
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .growing::after {
    content: var(--text) ' ';
    display: block;
    max-block-size: min(16em, 35dvh);
    overflow: hidden;
    visibility: hidden;
  }
  textarea {
    position: absolute;
    inset: 0;
    inline-size: 100%;
    block-size: 100%;
    margin: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    resize: none;
  }
  #input {
    outline: none;
  }
  ::placeholder {
    overflow: hidden;
    color: ${tb.muted};
    white-space: nowrap;
    opacity: 1;
  }
  /* Safari on a phone zooms in on smaller text. */
  @media (pointer: coarse) {
    .growing {
      font-size: max(1em, 16px);
    }
  }
  .controls {
    display: flex;
    align-items: end;
    gap: ${tb.spaces(2)};
    padding: ${tb.space} ${tb.spaces(2)} ${tb.spaces(2)};
  }
  slot {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    align-self: center;
    justify-content: end;
    gap: ${tb.space} ${tb.spaces(3)};
    min-inline-size: 0;
  }
  .icon-button {
    border-radius: 50%;
  }
  .round {
    inline-size: ${tb.rowHeight};
    block-size: ${tb.rowHeight};
    border: ${tb.borderWidth} solid transparent;
    outline-offset: 2px;
  }
  .outlined {
    border-color: ${tb.muted};
  }
  .filled {
    background: ${tb.text};
    color: ${tb.background};
  }
  .square {
    border: 0.36em solid;
    border-radius: 2px;
  }
  button:disabled {
    opacity: 0.35;
    cursor: default;
  }
  @media (hover: hover) {
    button:not(.filled, :disabled):hover,
    [role='option']:hover {
      background: ${tb.hoverBackground};
    }
  }
  .name {
    min-inline-size: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .files,
  .starters {
    display: flex;
    flex-wrap: wrap;
    gap: ${tb.spaces(2)};
    font-size: ${tb.fontSizeSmall};
  }
  .files {
    max-block-size: 20dvh;
    padding: ${tb.spaces(2.5)} ${tb.spaces(2.5)} 0;
    overflow: auto;
  }
  .file {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    max-inline-size: min(100%, 18em);
    padding: ${tb.space} ${tb.space} ${tb.space} ${tb.spaces(1.5)};
    border-radius: ${tb.radius};
    background: ${tb.surface};
  }
  .file img {
    flex: none;
    inline-size: ${tb.spaces(9)};
    block-size: ${tb.spaces(9)};
    border-radius: ${tb.radiusSmall};
    object-fit: cover;
  }
  .starters {
    margin-block-end: ${tb.spaces(3)};
  }
  .starters button {
    min-block-size: ${tb.rowHeight};
    padding: ${tb.space} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: calc(${tb.radius} * 2);
    overflow-wrap: anywhere;
  }
  .faults {
    display: flex;
    align-items: start;
    justify-content: space-between;
    max-block-size: 20dvh;
    margin: 0 ${tb.spaces(3)} ${tb.spaces(1.5)};
    overflow: auto;
    color: ${tb.danger};
    font-size: ${tb.fontSizeSmall};
    overflow-wrap: anywhere;
  }
  .faults p {
    padding-block: ${tb.spaces(0.5)};
  }
  .queue {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin-inline: ${tb.spaces(3)};
    border-start-start-radius: ${tb.radius};
    border-start-end-radius: ${tb.radius};
    background: ${tb.surface};
    font-size: calc(${tb.fontSize} * 0.95);
  }
  /* Most messages are taken at once, and should not make the page jump. */
  .queue:has(li:only-child .sending) {
    animation: unseen 400ms;
  }
  @keyframes unseen {
    from,
    to {
      block-size: 0;
      overflow: hidden;
    }
  }
  .queue ol {
    max-block-size: 25dvh;
    overflow: auto;
  }
  .queue li {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    min-block-size: ${tb.rowHeight};
    padding: ${tb.space} ${tb.spaces(2)} ${tb.space} ${tb.spaces(2.5)};
  }
  .queue .name {
    flex: 1;
    padding-inline: ${tb.spaces(0.5)};
    border-radius: ${tb.radiusSmall};
    line-height: ${tb.rowHeightSlim};
  }
  .state {
    max-inline-size: 40%;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    text-align: end;
  }
  .failed {
    color: ${tb.danger};
  }
  .unconfirmed {
    color: ${tb.warning};
  }
  .worded {
    min-block-size: ${tb.rowHeightSlim};
    padding-inline: ${tb.spaces(2)};
    border-radius: ${tb.radiusSmall};
    color: ${tb.accent};
    font-size: ${tb.fontSizeSmall};
  }
  .queue > .worded {
    justify-self: end;
    margin: 0 ${tb.space} ${tb.space};
  }
  .editor {
    flex-wrap: wrap;
    justify-content: end;
  }
  .editor .growing {
    inline-size: 100%;
    margin-block-start: ${tb.space};
    background: ${tb.background};
  }
  .editor .growing::after,
  .editor textarea {
    padding: ${tb.space} ${tb.spaces(2)};
    border-radius: ${tb.radiusSmall};
  }
  #suggestions {
    position: absolute;
    inset-inline: 0;
    z-index: 3;
    max-block-size: min(16em, var(--room, 16em));
    padding: ${tb.space};
    overflow: auto;
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    background: ${tb.background};
    box-shadow: ${tb.shadow};
  }
  [role='option'] {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(3)};
    min-block-size: ${tb.rowHeight};
    padding-inline: ${tb.spaces(2.5)};
    border-radius: ${tb.radiusSmall};
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  [role='option'] .name {
    flex: 1;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  [aria-selected='true'] {
    background: ${tb.tint(tb.accent, 12)};
    /* Seen where colours are forced. */
    outline: 1px solid transparent;
  }
  @media print {
    :host {
      display: none;
    }
  }
`;
