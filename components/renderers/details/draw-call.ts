import { html, nothing, type LitElement, type TemplateResult } from 'lit';
import { isTemplateResult } from 'lit/directive-helpers.js';
import { addStyles } from '../../styles/add-styles.js';
import type { ContentBlock, Result } from '../../transcript/items.js';
import { plain } from '../families/plain.js';
import { jsonOf } from '../json-text.js';
import { attachmentsOf, hasSucceeded, resultTextOf } from '../outcome.js';
import { attempt, rendererFor } from '../registry.js';
import type { RenderContext, RenderedCall } from '../renderer.js';
import { MAX_LINES, renderEach, renderText } from './blocks.js';
import { builtInDetailOf } from './built-in-details.js';
import { contained } from './contained.js';
import { detailStyles } from './detail.styles.js';
import { renderContent, renderFailure, renderOutcome } from './draw-outcome.js';
import { plainDetail } from './plain.js';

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
  const renderPlain = (): unknown => attempt(plain, () => plainDetail(call, output, context));
  const renderer = rendererFor(call.name);
  const builtIn = renderer && builtInDetailOf(renderer);
  const detail: unknown =
    renderer &&
    attempt(renderer, () =>
      builtIn ? builtIn(call, output, context) : renderer.renderDetail?.(call, output, context),
    );
  if (!renderer || !(isTemplateResult(detail) || detail instanceof Node || typeof detail === 'string')) {
    return stacked(renderPlain());
  }
  if (builtIn) return stacked(detail);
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
export function renderLoneResult(host: LitElement, result: Result, context: RenderContext): TemplateResult {
  addStyles(host.renderRoot, detailStyles);
  return stacked(attempt(plain, () => renderContent(result, context, result.error ? renderFailure : renderText)));
}

/** The attachments of a message. */
export function renderAttachments(host: LitElement, blocks: readonly ContentBlock[]): TemplateResult {
  addStyles(host.renderRoot, detailStyles);
  return stacked(attempt(plain, () => renderEach(blocks)));
}
