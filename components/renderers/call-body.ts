import { html, nothing, type TemplateResult } from 'lit';
import { isTemplateResult } from 'lit/directive-helpers.js';
import { fromInput } from '../actions/derive.js';
import type { ContentBlock, Result } from '../model/items.js';
import { jsonOf } from '../text/json-text.js';
import { other, plainBody } from './actions/other.js';
import { builtInFor } from './built-ins.js';
import { contained } from './contained.js';
import { attachmentsOf, hasSucceeded, resultTextOf } from '../queries/outcome.js';
import { MAX_LINES, renderArguments, renderEach, renderText } from './parts.js';
import { attempt, rendererFor } from './registry.js';
import { renderContent, renderFailure, renderOutcome } from './render-outcome.js';
import type { OpenCall, RenderContext, RenderedCall, ToolRenderer } from './renderer.js';

/** What a renderer that knows only its tool's usual answer would lose. Data that is the whole answer is its to draw. */
function renderUnexpected(open: OpenCall): unknown {
  const { call } = open;
  if (!hasSucceeded(call)) return renderOutcome({ ...open, output: undefined });
  const blocks = attachmentsOf(call);
  return renderEach(resultTextOf(call) ? blocks : blocks.filter((block) => block.type !== 'data'));
}

const stacked = (parts: unknown): TemplateResult => html`<div class="detail">${parts}</div>`;

function renderCustom(renderer: ToolRenderer, open: OpenCall, renderBuiltIn: () => unknown): unknown {
  const { call, output, words, cwd } = open;
  const detail: unknown = attempt(renderer, () => renderer.renderDetail?.(call, output, { words, cwd }));
  if (!(isTemplateResult(detail) || detail instanceof Node || typeof detail === 'string')) return undefined;
  const rest = renderer.drawsWholeResult ? nothing : attempt(other, () => renderUnexpected(open));
  return [contained(renderer, detail, renderBuiltIn), rest];
}

/** The input and result of an open call. */
export function renderCallBody(call: RenderedCall, output: string | undefined, context: RenderContext): TemplateResult {
  const custom = rendererFor(call);
  const others = attempt(other, () => fromInput(call)?.others);
  const hasOwnSummary = Boolean(custom && attempt(custom, () => custom.getSummary?.(call.input, context)));
  const open = { ...context, call, output, others, hasOwnSummary };
  const builtIn = builtInFor(call.action);
  const renderBuiltIn = (): unknown =>
    attempt(builtIn, () => builtIn.body(call.action, open)) ?? attempt(other, () => plainBody(open));
  return stacked((custom && renderCustom(custom, open, renderBuiltIn)) ?? renderBuiltIn());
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
export function renderRawCall({ name, input, result }: RenderedCall, { words }: RenderContext): TemplateResult {
  return stacked([
    renderArguments({ [words.say('rawTool')]: name || undefined }),
    renderRawPart(words.say('rawInput'), input ?? {}, words.say('copyInput')),
    renderRawPart(words.say('rawResult'), result?.content, words.say('copyResult')),
    renderRawPart(words.say('rawDetails'), result?.details),
  ]);
}

/** A result that has no call. */
export function renderLoneResult(result: Result, context: RenderContext): TemplateResult {
  return stacked(attempt(other, () => renderContent(result, context, result.error ? renderFailure : renderText)));
}

/** The attachments of a message. */
export function renderAttachments(blocks: readonly ContentBlock[]): TemplateResult {
  return stacked(attempt(other, () => renderEach(blocks)));
}
