import { css, unsafeCSS } from 'lit';
import * as tb from '../styles/tokens.js';

/** A tag that is not defined yet, or waits for its props. The id only makes these rules win over the page's. */
const waiting = unsafeCSS(':is(:not(:defined), [defer-hydration]):not(#tb)');
const holder = unsafeCSS(`${waiting.cssText}:has(> .tb-plain[slot="static"])`);
const nested = unsafeCSS(
  'turn-work, tool-group, context-group, edit-group, computer-group, subagent-activity, tool-call',
);
const rows = unsafeCSS(`${nested.cssText}, transcript-message, thinking-row, diff-summary, turn-summary, turn-actions`);
const withText = unsafeCSS('transcript-message, thinking-row, tool-markdown, tool-code, tool-terminal');

/** Lays out the tags around plain forms as their elements will. The rows in a tag follow its plain form, as siblings. */
export const tagStyles = css`
  @property --tool-blocks-font-size {
    syntax: '<length>';
    inherits: true;
    initial-value: 0px;
  }
  @property --tool-blocks-ground {
    syntax: 'transparent | canvas';
    inherits: false;
    initial-value: canvas;
  }
  tool-transcript:not(:defined) {
    position: relative;
    box-sizing: border-box;
    min-inline-size: 0;
    overflow: auto;
    --tool-blocks-ground: var(--tb-color-scheme, transparent);
  }
  tool-transcript:not(:defined, #tb) {
    padding: 0 ${tb.rootPadding} ${tb.rootPadding};
    background: ${tb.rootBackground};
    --tool-blocks-font-size: 1em;
  }
  tool-transcript:not(:defined, #tb)
    > :is(.tb-plain, .problems, transcript-toolbar, transcript-feed, :has(> .tb-plain, [defer-hydration])) {
    max-inline-size: ${tb.contentWidth};
    margin-inline: auto !important;
    --tb-font-size: var(--tool-blocks-font-size);
  }
  transcript-toolbar:not(:defined) {
    display: block;
    block-size: calc(max(${tb.rowHeight}, ${tb.spaces(8)}) + ${tb.spaces(4)});
  }
  transcript-feed:not(:defined),
  :where([defer-hydration]:has(> .tb-plain):not([hidden])) {
    display: block;
  }
  :is(${rows})${holder} {
    display: block;
    inline-size: auto;
    max-block-size: none;
    margin: 0;
    padding: 0;
    overflow: visible;
    border: 0;
    border-radius: 0;
    background: none;
    white-space: normal;
  }
  :not(tool-transcript) > transcript-message${holder} {
    max-inline-size: none;
  }
  :is(${rows})${holder}::before, :is(${rows})${holder} > :is(tool-result, tool-approval),
  .tb-plain[slot='static'] + tool-result:not(:defined, #tb),
  :is(${nested})${waiting}:has(> .tb-plain:first-child > details:not([open])) > :not(:first-child, #tb) {
    display: none;
  }
  :is(context-group, edit-group, computer-group, tool-call, :not(tool-call) > subagent-activity)${holder}
    > :is(${rows}):not(#tb) {
    margin-inline-start: calc(${tb.iconSize} / 2);
    padding-inline-start: calc(${tb.indent} - ${tb.iconSize} / 2 - ${tb.borderWidth});
    border-inline-start: ${tb.borderWidth} solid ${tb.border};
  }
  /* The rest is for the components of React and Vue, which leave their children as the app wrote them. */
  tool-result[defer-hydration]:not(#tb),
  [defer-hydration]${holder} > [slot='actions'],
  :is(${withText})[defer-hydration]${holder} > :not([slot]) {
    display: none;
  }
  :where(tool-call:has(> .tb-plain:first-child > details[open])) > tool-result[defer-hydration]:has(> *):not(#tb #tb) {
    display: block;
    max-block-size: none;
    margin: 0;
    padding-block: 0;
    border: 0;
    background: none;
    font: inherit;
    white-space: normal;
  }
  tool-call${holder} > :is([slot='detail'], tool-result[defer-hydration]) {
    padding-inline-start: ${tb.indent};
  }
  turn-actions[defer-hydration]${holder} {
    display: flex;
    align-items: center;
  }
  transcript-message[defer-hydration]${holder}:has(> [slot='header']) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  transcript-message${holder} > [slot='header'] {
    order: -1;
  }
  /* No selector reaches the text that the plain form repeats. */
  :is(${withText})[defer-hydration]${holder} {
    visibility: hidden;
    line-height: 0;
    overflow-wrap: anywhere;
  }
  :is(${withText})[defer-hydration]${holder} > [slot]:not(.tb-plain) {
    line-height: ${tb.lineHeight};
  }
  :is(${withText})[defer-hydration]${holder} > [slot] {
    visibility: visible;
  }
  tool-transcript[follow]:not(:defined)::after {
    content: '';
    display: block;
    scroll-initial-target: nearest;
  }
`;
