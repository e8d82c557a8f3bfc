import { html, nothing, type TemplateResult } from 'lit';
import { isTemplateResult } from 'lit/directive-helpers.js';
import { withoutEscapes } from '../content/ansi.js';
import { textUnder } from '../rows/file-changes.js';
import type { ContentBlock, Result } from '../transcript/items.js';
import { familyOf } from '../transcript/tool-names.js';
import { MAX_LINES, renderEach, renderText } from './blocks.js';
import { BUILT_INS } from './built-ins.js';
import { contained } from './contained.js';
import { plain } from './families/plain.js';
import { jsonOf } from './json-text.js';
import { attachmentsOf, hasSucceeded, renderContent, renderFailure, renderOutcome, resultTextOf } from './outcome.js';
import { attempt, registerToolRenderer, rendererFor } from './registry.js';
import type { CallDescription, RenderContext, RenderedCall, ToolRenderer } from './renderer.js';

for (const renderer of BUILT_INS) registerToolRenderer(renderer, { fallback: true });

/** Far more than a row can show, and little enough to lay out at no cost. */
const MAX_SUMMARY_LENGTH = 500;

function oneLine(text: unknown): string {
  if (typeof text !== 'string' && typeof text !== 'number') return '';
  const whole = withoutEscapes(String(text)).trim();
  const line = whole.slice(0, MAX_SUMMARY_LENGTH).replace(/[\t\r\n]\s*/g, ' ');
  return whole.length > MAX_SUMMARY_LENGTH ? `${line}…` : line;
}

function describeWith(renderer: ToolRenderer, call: RenderedCall, context: RenderContext): CallDescription {
  const icon = (typeof renderer.icon === 'function' ? renderer.icon(call) : renderer.icon) ?? plain.icon(call);
  const label = typeof renderer.label === 'function' ? renderer.label(call, context) : renderer.label;
  const summary = oneLine(renderer.getSummary?.(call.input, context));
  return {
    icon,
    label: oneLine(label) || oneLine(plain.label(call, context)),
    summary: summary || oneLine(attempt(plain, () => plain.getSummary(call.input, context))),
    summaryKind: (summary && renderer.summaryKind) || 'text',
    figures: (renderer.getFigures?.(call, context) ?? []).map(({ text, tone }) => ({ text: oneLine(text), tone })),
  };
}

/** What a call's row shows. */
export function describeCall(call: RenderedCall, context: RenderContext): CallDescription {
  const renderer = rendererFor(call.name);
  const described = renderer && attempt(renderer, () => describeWith(renderer, call, context));
  return described ?? describeWith({ match: plain.match }, call, context);
}

/** What a subagent was asked to do. */
export function promptOf(call: RenderedCall): string | undefined {
  return familyOf(call.name) === 'agent' ? textUnder(call.input, ['prompt']) : undefined;
}

/** What a renderer that knows only its tool's usual answer would lose. Data that is the whole answer is its to draw. */
function renderUnexpected(call: RenderedCall, context: RenderContext): unknown {
  if (!hasSucceeded(call)) return renderOutcome(call, undefined, context);
  const blocks = attachmentsOf(call);
  return renderEach(resultTextOf(call) ? blocks : blocks.filter((block) => block.type !== 'data'));
}

const stacked = (parts: unknown): TemplateResult => html`<div class="detail">${parts}</div>`;

/** The input and result of an open call. */
export function renderCallDetail(
  call: RenderedCall,
  output: string | undefined,
  context: RenderContext,
): TemplateResult {
  const renderPlain = (): unknown => attempt(plain, () => plain.renderDetail(call, output, context));
  const renderer = rendererFor(call.name);
  const detail: unknown = renderer && attempt(renderer, () => renderer.renderDetail?.(call, output, context));
  if (!renderer || !(isTemplateResult(detail) || detail instanceof Node || typeof detail === 'string')) {
    return stacked(renderPlain());
  }
  if (BUILT_INS.includes(renderer)) return stacked(detail);
  const rest = renderer.drawsWholeResult ? nothing : attempt(plain, () => renderUnexpected(call, context));
  return stacked([contained(renderer, detail, renderPlain), rest]);
}

function renderRawPart(title: string, value: unknown, copyLabel?: string): unknown {
  if (value === undefined) return nothing;
  const isText = typeof value === 'string';
  const text = isText ? value : jsonOf(value);
  return html`<div class="raw-title">
      ${title} ${copyLabel ? html`<tool-copy label=${copyLabel} .text=${text}></tool-copy>` : nothing}
    </div>
    <tool-code
      exportparts="payload"
      language=${isText ? 'text' : 'json'}
      max-lines=${MAX_LINES}
      wrap
      .content=${text}
    ></tool-code>`;
}

/** The input and result as the call holds them, with nothing interpreted. */
export function renderRawCall({ input, result }: RenderedCall, { words }: RenderContext): TemplateResult {
  return stacked([
    renderRawPart(words.say('rawInput'), input ?? {}, words.say('copyInput')),
    renderRawPart(words.say('rawResult'), result?.content, words.say('copyResult')),
    renderRawPart(words.say('rawDetails'), result?.details),
  ]);
}

/** A result that has no call. */
export function renderResult(result: Result, context: RenderContext): TemplateResult {
  return stacked(attempt(plain, () => renderContent(result, context, result.error ? renderFailure : renderText)));
}

/** The attachments of a message. */
export function renderBlocks(blocks: readonly ContentBlock[]): TemplateResult {
  return stacked(attempt(plain, () => renderEach(blocks)));
}
