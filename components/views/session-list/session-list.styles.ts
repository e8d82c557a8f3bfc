import { css } from 'lit';
import * as tb from '../../styles/tokens.js';

export const sessionListStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    /* Without a bound, every session would be in view, and so be drawn. */
    max-block-size: 100dvh;
    background: ${tb.rootBackground};
    font-variant-numeric: tabular-nums;
  }
  ul,
  p {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .filters {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    padding: ${tb.space} ${tb.spaces(2)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .filters > *,
  input {
    min-inline-size: 0;
    min-block-size: ${tb.rowHeightSlim};
    border: 0;
    border-radius: ${tb.radiusSmall};
    background: none;
    color: inherit;
    font: inherit;
    outline-offset: -2px;
  }
  .text {
    display: flex;
    flex: 1 0 100%;
  }
  input {
    flex: 1;
    inline-size: 0;
    padding-inline: ${tb.spaces(2)};
    color: ${tb.text};
    appearance: none;
  }
  input::placeholder {
    color: ${tb.muted};
    opacity: 1;
  }
  select {
    max-inline-size: 50%;
    padding-inline: ${tb.space};
    text-overflow: ellipsis;
    cursor: pointer;
  }
  option {
    background: ${tb.background};
    color: ${tb.text};
  }
  .compare {
    padding-inline: ${tb.spaces(2)};
    border-radius: ${tb.radiusSmall};
  }
  .filters .chosen,
  .compare[aria-pressed='true'] {
    background: ${tb.hoverBackground};
    color: ${tb.text};
  }
  .note:not(:empty),
  .empty {
    display: block;
    padding: ${tb.spaces(2)} ${tb.spaces(4)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .box {
    flex: 0 1 auto;
    min-block-size: 0;
    padding-inline: ${tb.spaces(2)};
    overflow: hidden auto;
    overflow-anchor: none;
    outline: none;
  }
  ul {
    position: relative;
  }
  li {
    position: absolute;
    inset-inline: 0;
  }
  li > button {
    position: relative;
    display: block;
    inline-size: 100%;
    padding: ${tb.spaces(1.5)} ${tb.spaces(2)};
    border-radius: ${tb.radiusSmall};
    outline-offset: -2px;
  }
  @media (hover: hover) {
    li > button:hover,
    .compare:hover,
    select:hover {
      background: ${tb.hoverBackground};
    }
  }
  li > button[aria-current='true'] {
    background: ${tb.tint(tb.text, 7)};
  }
  li > button[aria-pressed='true'] {
    box-shadow: inset 0 0 0 ${tb.borderWidth} ${tb.accent};
  }
  .day p,
  .facts,
  .snippet {
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .day {
    padding: ${tb.spaces(3)} ${tb.spaces(2)} ${tb.space};
    font-weight: ${tb.fontWeightStrong};
  }
  /* A fixed height, because a fallback font would make its line taller than the rest. */
  .day p,
  .title,
  .facts {
    display: block;
    block-size: 1lh;
    overflow: clip;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .dot {
    display: inline-block;
    margin-inline-end: 0.45em;
    border: 0.27em solid ${tb.accent};
    border-radius: 50%;
    vertical-align: 0.07em;
  }
  .match > button {
    padding-block: ${tb.space};
  }
  .snippet {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    block-size: 2lh;
    padding-inline-start: ${tb.spaces(2)};
    border-inline-start: ${tb.borderWidth} solid ${tb.border};
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  mark {
    background: ${tb.matchBackground};
    color: ${tb.matchText};
  }
  @media (forced-colors: active) {
    li > button:is([aria-current='true'], [aria-pressed='true']):not(:focus-visible) {
      outline: 1px solid Highlight;
    }
  }
`;
