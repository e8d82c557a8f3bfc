import { css, unsafeCSS } from 'lit';
import * as tb from '../styles/tokens.js';

/** A tag that is not defined yet, and holds its plain form. The id only makes these rules win over the page's. */
const holder = unsafeCSS(':not(:defined, #tb):has(> .tb-plain[slot="static"])');
const nested = unsafeCSS(
  'turn-work, tool-group, context-group, edit-group, computer-group, subagent-activity, tool-call',
);
const rows = unsafeCSS(`${nested.cssText}, transcript-message, thinking-row, diff-summary, turn-summary`);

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
    > :is(.tb-plain, .problems, transcript-toolbar, transcript-feed, :has(> .tb-plain)) {
    max-inline-size: ${tb.contentWidth};
    margin-inline: auto !important;
    --tb-font-size: var(--tool-blocks-font-size);
  }
  transcript-toolbar:not(:defined) {
    display: block;
    block-size: calc(max(${tb.rowHeight}, ${tb.spaces(8)}) + ${tb.spaces(4)});
  }
  transcript-feed:not(:defined) {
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
  :is(${nested}):not(:defined, #tb):has(> .tb-plain:first-child > details:not([open])) > :not(:first-child, #tb) {
    display: none;
  }
  :is(context-group, edit-group, computer-group, tool-call, :not(tool-call) > subagent-activity)${holder}
    > :is(${rows}):not(#tb) {
    margin-inline-start: calc(${tb.iconSize} / 2);
    padding-inline-start: calc(${tb.indent} - ${tb.iconSize} / 2 - ${tb.borderWidth});
    border-inline-start: ${tb.borderWidth} solid ${tb.border};
  }
`;
