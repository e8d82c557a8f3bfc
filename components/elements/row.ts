import { html, nothing, type TemplateResult } from 'lit';
import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import { withoutEscapes } from '../content/ansi.js';
import { icon } from '../content/icon.js';
import type { Words } from '../language/words.js';
import type { CallDescription, Figure } from '../renderers/renderer.js';
import type { Status } from '../transcript/items.js';
import type { Disclosure } from './disclosure.js';
import { moveBetweenRows } from './row-keys.js';
import { renderStatus } from './tool-status/status-mark.js';
import { offerTooltip } from './tooltip.js';

export interface RowParts extends Partial<Omit<CallDescription, 'figures'>> {
  readonly label: string;
  /** A count after the label. */
  readonly badge?: string;
  /** What is happening right now, in a shimmer. */
  readonly activity?: string;
  readonly figures?: readonly (Figure | { readonly text: string; readonly tone: 'failed' })[];
  readonly status?: Status;
  /** Without it the row opens nothing, and is not a button. */
  readonly disclosure?: Pick<Disclosure, 'open' | 'slim' | 'toggle'>;
  /** Defaults to that of the disclosure. */
  readonly slim?: boolean;
}

/** More than any row or tooltip has room for; laying out the rest would only cost time. */
const LONGEST_TEXT = 600;

const clip = (text: string): string =>
  withoutEscapes(text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

function renderSummary(summary: string, kind: RowParts['summaryKind']): TemplateResult {
  if (kind !== 'path')
    return html`<span part="summary" class="summary ${kind ?? 'text'}" dir="auto">${clip(summary)}</span>`;
  const path = summary.slice(-LONGEST_TEXT);
  const nameStart = Math.max(path.lastIndexOf('/', path.length - 2), path.lastIndexOf('\\', path.length - 2)) + 1;
  return html`<span part="summary" class="summary path"
    ><bdi dir="ltr">${path.slice(0, nameStart)}<span class="name">${path.slice(nameStart)}</span></bdi></span
  >`;
}

const renderFigures = (figures: NonNullable<RowParts['figures']>): TemplateResult =>
  html`<span part="figures" class="figures"
    >${figures.map(({ text, tone }) => html`<bdi class=${tone ?? 'plain'}>${text}</bdi> `)}</span
  >`;

/** The icon alone tells these apart well enough, and they are what most rows are. */
const isRoutine = (status: Status): boolean => status === 'done' || status === 'running' || status === 'streaming';

/** The one line that stands for a block. */
export function renderRow(parts: RowParts, words: Words): TemplateResult {
  const { disclosure, status, summary, badge, activity, figures } = parts;
  const slim = parts.slim ?? disclosure?.slim ?? false;
  // A figure that counts the failures already says "failed".
  const worded =
    status &&
    (slim ? status !== 'done' : !isRoutine(status)) &&
    !(status === 'error' && !slim && figures?.some(({ tone }) => tone === 'failed'));
  const classes = `row${slim ? ` slim ${status ?? ''}` : ''}`;
  const content = html`<span part="icon" class="lead" aria-hidden="true">${slim ? nothing : parts.icon}</span>
    <span part="label" class="label">${clip(parts.label)}</span>
    ${badge ? html`<span part="badge" class="badge">${badge}</span>` : nothing}
    ${summary ? renderSummary(summary, parts.summaryKind) : nothing}
    ${activity ? html`<span class="summary shimmer" dir="auto">${clip(activity)}</span>` : nothing}
    ${figures?.length ? renderFigures(figures) : nothing}
    ${status ? renderStatus(status, words, Boolean(worded)) : nothing}`;
  if (!disclosure) return html`<div part="row" class="${classes} fixed" @pointerenter=${offerTooltip}>${content}</div>`;
  return html`<button
    type="button"
    part="row"
    class=${classes}
    aria-expanded=${disclosure.open}
    @click=${() => disclosure.toggle()}
    @keydown=${moveBetweenRows}
    @pointerenter=${offerTooltip}
    @focus=${offerTooltip}
  >
    ${content}${slim ? nothing : icon(chevron)}
  </button>`;
}
