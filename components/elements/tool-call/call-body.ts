import { html, nothing, type TemplateResult } from 'lit';
import { renderCallDetail, renderRawCall } from '../../renderers/draw-call.js';
import type { RenderContext, RenderedCall } from '../../renderers/renderer.js';
import { inertCopy } from './inert-copy.js';

interface OpenCall {
  readonly call: RenderedCall;
  readonly output: string | undefined;
  /** The result is the author's own markup, which no renderer draws. */
  readonly rich: boolean;
  /** That markup, when the result stands elsewhere. */
  readonly copied: readonly Node[] | undefined;
  /** A pending approval already shows what would happen. */
  readonly pending: boolean;
  readonly raw: boolean;
}

/** The input and the result of an open call. */
export function renderDetail({ call, output, rich, copied, pending, raw }: OpenCall, context: RenderContext): unknown {
  if (pending && !raw) return nothing;
  const drawn = raw
    ? renderRawCall(call, context)
    : renderCallDetail(rich ? { ...call, result: undefined } : call, output, context);
  return html`<div part="body" class="opened">
    ${drawn}${copied && !raw ? html`<div class="copied">${inertCopy(copied)}</div>` : nothing}
  </div>`;
}

export const renderRawSwitch = (raw: boolean, toggle: () => void, { words }: RenderContext): TemplateResult =>
  html`<div class="opened">
    <button type="button" class="quiet raw-switch" aria-pressed=${raw} @click=${toggle}>${words.say('showRaw')}</button>
  </div>`;

export const renderTail = (output: string): TemplateResult =>
  html`<tool-terminal class="tail" exportparts="payload" streaming .content=${output}></tool-terminal>`;
