/** The body of an open call: an app's own, or else the built-in one, or its raw view. */
import { html, nothing, render, type RootPart, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { isTemplateResult } from 'lit/directive-helpers.js';
import type { ContentBlock, Result } from '../model/items.js';
import { describeArguments, describeBlocks, type Body } from '../queries/body.js';
import { describeCall, describeLoneResult, describePlainCall, describeUnexpected } from '../queries/call-body.js';
import { exactJson } from '../text/json-text.js';
import { MAX_LINES, renderBody } from './parts.js';
import { attempt, rendererFor } from './registry.js';
import type { RenderContext, RenderedCall, ToolRenderer } from './renderer.js';

/** A template can throw while it is written to the DOM, after its renderer has returned, so it gets a root of its own. */
class Contained extends AsyncDirective {
  #box?: HTMLElement;
  #root?: RootPart;

  render(renderer: ToolRenderer, detail: unknown, fallback: () => unknown): unknown {
    const box = (this.#box ??= document.createElement('div'));
    this.#root = attempt(renderer, () => render(detail, box));
    if (this.#root) return box;
    this.#box = undefined;
    return fallback();
  }

  protected override disconnected(): void {
    this.#root?.setConnected(false);
  }

  protected override reconnected(): void {
    this.#root?.setConnected(true);
  }
}

const contained = directive(Contained);

const stacked = (parts: unknown): TemplateResult => html`<div class="detail">${parts}</div>`;

/** A hand-written tag may be given any value, even one that cannot be written as JSON. */
const renderDescribed = (describe: () => Body, context: RenderContext): unknown =>
  attempt(renderBody, () => renderBody(describe(), context));

const renderOpenCall = (open: Parameters<typeof describeCall>[0], context: RenderContext): unknown =>
  renderDescribed(() => describeCall(open), context) ?? renderDescribed(() => describePlainCall(open), context);

/** The body that a call has when no renderer draws it. */
export function renderBuiltInBody(
  call: RenderedCall,
  output: string | undefined,
  context: RenderContext,
): TemplateResult {
  const { words, cwd } = context;
  return stacked(renderOpenCall({ words, cwd, call, output, hasOwnSummary: false }, context));
}

/** The input and result of an open call. */
export function renderCallBody(call: RenderedCall, output: string | undefined, context: RenderContext): TemplateResult {
  const { words, cwd } = context;
  const custom = rendererFor(call);
  const hasOwnSummary = Boolean(custom && attempt(custom, () => custom.getSummary?.(call.input, context)));
  const open = { words, cwd, call, output, hasOwnSummary };
  const renderBuiltIn = (): unknown => renderOpenCall(open, context);
  const detail: unknown = custom && attempt(custom, () => custom.renderDetail?.(call, output, { words, cwd }));
  const hasDetail = isTemplateResult(detail) || detail instanceof Node || typeof detail === 'string';
  if (!custom || !hasDetail) return stacked(renderBuiltIn());
  const rest = custom.drawsWholeResult ? nothing : renderDescribed(() => describeUnexpected(open), context);
  return stacked(html`${contained(custom, detail, renderBuiltIn)}${rest}`);
}

function renderRawPart(title: string, value: unknown, copyLabel?: string): unknown {
  if (value === undefined) return nothing;
  const isText = typeof value === 'string';
  const text = isText ? value : exactJson(value);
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
export function renderRawCall({ name, input, result }: RenderedCall, context: RenderContext): TemplateResult {
  const { words } = context;
  return stacked([
    renderBody(describeArguments({ [words.say('rawTool')]: name || undefined }), context),
    renderRawPart(words.say('rawInput'), input ?? {}, words.say('copyInput')),
    renderRawPart(words.say('rawResult'), result?.content, words.say('copyResult')),
    renderRawPart(words.say('rawDetails'), result?.details),
  ]);
}

/** A result that has no call. */
export function renderLoneResult(result: Result, context: RenderContext): TemplateResult {
  return stacked(renderDescribed(() => describeLoneResult(result, context.words), context));
}

/** The attachments of a message. */
export function renderAttachments(blocks: readonly ContentBlock[], context: RenderContext): TemplateResult {
  return stacked(renderDescribed(() => describeBlocks(blocks), context));
}
