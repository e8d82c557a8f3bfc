import { html, nothing, type TemplateResult } from 'lit';
import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import { icon, type IconShape } from '../content/icon.js';
import type { Words } from '../language/words.js';
import type { Status } from '../model/items.js';
import { withoutEscapes } from '../text/ansi.js';
import type { Disclosure } from './disclosure.js';
import { moveBetweenRows } from './row-keys.js';
import { renderStatus } from './status-mark.js';
import { offerTooltip } from './tooltip.js';

/** A small fact at the end of a row, such as "exit 1" or "+4". */
export interface Figure {
  readonly text: string;
  readonly tone?: 'added' | 'removed' | 'failed' | undefined;
}

/** An icon of the `lucide` package, a Lit template, or text such as an emoji. */
export type RowIcon = IconShape | TemplateResult | string;

export interface RowParts {
  readonly icon?: RowIcon;
  readonly label: string;
  /** A count after the label. */
  readonly badge?: string;
  readonly summary?: string;
  /** `code` is set in the code font; a `path` loses its start rather than its file name. */
  readonly summaryKind?: 'text' | 'code' | 'path';
  /** What is happening right now, in a shimmer. */
  readonly activity?: string;
  readonly figures?: readonly Figure[];
  readonly status?: Status;
  /** Without it the row opens nothing, and is not a button. */
  readonly disclosure?: Pick<Disclosure, 'open' | 'slim' | 'toggle'>;
  /** Defaults to that of the disclosure. */
  readonly slim?: boolean;
}

/** More than any row or tooltip has room for; laying out the rest would only cost time. */
const LONGEST_TEXT = 600;

function clip(text: string): string {
  const shown = withoutEscapes(text);
  return shown.length > LONGEST_TEXT ? `${shown.slice(0, LONGEST_TEXT)}…` : shown;
}

const renderIcon = (shape: RowIcon): unknown =>
  Array.isArray(shape) ? icon(shape as IconShape) : html`<span class="own">${shape}</span>`;

function renderSummary(summary: string, kind: RowParts['summaryKind'] = 'text'): TemplateResult {
  if (kind !== 'path') return html`<span part="summary" class="summary ${kind}" dir="auto">${clip(summary)}</span>`;
  const path = withoutEscapes(summary).slice(-LONGEST_TEXT);
  const nameStart = Math.max(path.lastIndexOf('/', path.length - 2), path.lastIndexOf('\\', path.length - 2)) + 1;
  const name = html`${path.slice(0, nameStart)}<span class="name">${path.slice(nameStart)}</span>`;
  return html`<span part="summary" class="summary path"><bdi dir="ltr">${name}</bdi></span>`;
}

function renderFigures(figures: readonly Figure[]): TemplateResult {
  const drawn = figures.map(({ text, tone }) => html`<bdi class=${tone ?? 'plain'}>${text}</bdi> `);
  return html`<span part="figures" class="figures">${drawn}</span>`;
}

/** The icon alone tells the usual statuses apart, and a figure that counts the failures already says "failed". */
function needsWord(status: Status, slim: boolean, figures: readonly Figure[]): boolean {
  if (slim) return status !== 'done';
  if (status === 'error') return !figures.some(({ tone }) => tone === 'failed');
  return status !== 'done' && status !== 'running' && status !== 'streaming';
}

/** The one line that stands for a block. */
export function renderRow(parts: RowParts, words: Words): TemplateResult {
  const { disclosure, status, summary, badge, activity, figures = [], slim = disclosure?.slim ?? false } = parts;
  const classes = slim ? `row slim ${status ?? ''}` : 'row';
  const content = html`<span part="icon" class="lead" aria-hidden="true"
      >${parts.icon && !slim ? renderIcon(parts.icon) : nothing}</span
    >
    <span part="label" class="label">${clip(parts.label)}</span>
    ${badge ? html`<span part="badge" class="badge">${badge}</span>` : nothing}
    ${summary ? renderSummary(summary, parts.summaryKind) : nothing}
    ${activity ? html`<span class="summary shimmer" dir="auto">${clip(activity)}</span>` : nothing}
    ${figures.length ? renderFigures(figures) : nothing}
    ${status ? renderStatus(status, words, needsWord(status, slim, figures)) : nothing}`;
  if (!disclosure) return html`<div part="row" class="${classes} fixed" @pointerenter=${offerTooltip}>${content}</div>`;
  return html`<button
    type="button"
    part="row"
    class=${classes}
    aria-expanded=${disclosure.open}
    @click=${() => disclosure.toggle()}
    @keydown=${moveBetweenRows}
    @focus=${offerTooltip}
    @pointerenter=${offerTooltip}
  >
    ${content} ${slim ? nothing : icon(chevron)}
  </button>`;
}
