import { html, nothing, type LitElement, type TemplateResult } from 'lit';
import { detailStyles } from '../../renderers/details/detail.styles.js';
import { renderCallDetail, renderRawCall } from '../../renderers/details/draw-call.js';
import type { RenderContext, RenderedCall } from '../../renderers/renderer.js';
import { addStyles } from '../../styles/add-styles.js';
import { callBodyStyles } from './call-body.styles.js';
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
export function renderDetail(
  host: LitElement,
  { call, output, rich, copied, pending, raw }: OpenCall,
  context: RenderContext,
): unknown {
  addStyles(host.renderRoot, detailStyles, callBodyStyles);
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
