import { html } from 'lit';
import { textUnder } from '../../rows/file-changes.js';
import { findingsIn } from '../families/web.js';
import { hasSucceeded } from '../outcome.js';
import type { DrawDetail } from '../renderer.js';
import { expectShape, otherArguments } from './arguments.js';
import { renderArguments, renderEach, renderMarkdown, renderSources, renderText } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';
import { formatJson } from './format-json.js';

const renderPage = (text: string): unknown => (formatJson(text) ? renderText(text) : renderMarkdown(text));

export const webSearchDetail: DrawDetail = (call, output, context) => {
  expectShape(call, textUnder(call.input, ['query']) !== undefined);
  return html`${renderArguments(otherArguments(call.input, hasSucceeded(call) ? ['query'] : []))}
  ${renderOutcome(call, output, context, (text) => renderEach(findingsIn(text), renderPage))}`;
};

export const webFetchDetail: DrawDetail = (call, output, context) => {
  const url = textUnder(call.input, ['url']);
  expectShape(call, url !== undefined);
  return html`${renderSources(url ? [{ type: 'source', url }] : [])}
  ${renderArguments(otherArguments(call.input, ['url']))} ${renderOutcome(call, output, context, renderPage)}`;
};
