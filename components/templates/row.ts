import { html, nothing, type TemplateResult } from 'lit';
import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import { icon, type IconShape } from '../content/icon.js';
import type { Disclosure } from '../controllers/disclosure.js';
import { moveBetweenRows } from '../dom/focus.js';
import type { Words } from '../language/words.js';
import type { Status } from '../model/items.js';
import type { Figure } from '../queries/figures.js';
import { withoutEscapes } from '../text/ansi.js';
import { markDirectionControls } from '../text/invisible.js';
import { asNumber } from '../text/narrow.js';
import { renderPathLink, type PathTarget } from './path-link.js';
import { renderStatus } from './status.js';
import { scheduleTooltip } from './tooltip.js';
import { statusWord } from '../queries/status-line.js';

const MINUTE = 60_000;

export interface ShownTime {
  /** Epoch milliseconds. */
  readonly at: number;
  /** The block before it shows the same minute. */
  readonly isRepeat: boolean;
}

type Block = Element & { readonly time?: unknown };

/** An open group has no time of its own: what the reader saw last is its last row's. */
const lastRowOf = (block: Element | null): Element | null =>
  (block?.matches('tool-group[flat], :is(tool-group, turn-work):state(open)') && lastRowOf(block.lastElementChild)) ||
  block;

/** The time of the nearest block before this one in its list, or else before that list. */
function timeBefore(block: Element): number | undefined {
  for (let at: Block | null = block; at && at.localName !== 'tool-transcript';) {
    at = lastRowOf(at.previousElementSibling) ?? at.parentElement;
    const time = asNumber(at?.time);
    if (time && !at?.matches(':state(concealed)')) return time;
  }
  return undefined;
}

/** A block's time, under a root with `times`. */
export function shownTime(block: Block): ShownTime | undefined {
  const at = asNumber(block.time);
  return at ? { at, isRepeat: Math.floor(at / MINUTE) === Math.floor((timeBefore(block) ?? NaN) / MINUTE) } : undefined;
}

/** An icon of the `lucide` package, a Lit template, or text such as an emoji. */
export type RowIcon = IconShape | TemplateResult | string;

export interface RowParts {
  readonly icon?: RowIcon;
  readonly label: string;
  /** A count within the label, or else after it. */
  readonly badge?: string;
  readonly summary?: string;
  /** `code` is set in the code font; a `path` loses its start rather than its file name. */
  readonly summaryKind?: 'text' | 'code' | 'path';
  /** Makes the summary a button that asks the app to open this file. */
  readonly link?: PathTarget;
  /** What stands beneath the row shows the summary in full, so here it is only spoken. */
  readonly isSummaryBeneath?: boolean;
  /** What is happening right now, in a shimmer. */
  readonly activity?: string;
  readonly figures?: readonly Figure[];
  readonly status?: Status;
  /** In place of the status's usual word. */
  readonly statusWord?: string;
  /** The status is only spoken: a figure says it already, or a tick would claim more than is known. */
  readonly isStatusQuiet?: boolean;
  /** Without it the row opens nothing, and is not a button. */
  readonly disclosure?: Pick<Disclosure, 'open' | 'slim' | 'toggle'>;
  /** Defaults to that of the disclosure. */
  readonly slim?: boolean;
}

/** More than any row or tooltip has room for; laying out the rest would only cost time. */
const LONGEST_TEXT = 600;

function clip(text: string): string {
  const shown = withoutEscapes(text);
  return markDirectionControls(shown.length > LONGEST_TEXT ? `${shown.slice(0, LONGEST_TEXT)}…` : shown);
}

const renderIcon = (shape: RowIcon): unknown =>
  Array.isArray(shape) ? icon(shape as IconShape) : html`<span class="own">${shape}</span>`;

/** A path whose file name stands out. */
function renderPath(whole: string): TemplateResult {
  const path = markDirectionControls(withoutEscapes(whole).slice(-LONGEST_TEXT));
  const nameStart = Math.max(path.lastIndexOf('/', path.length - 2), path.lastIndexOf('\\', path.length - 2)) + 1;
  return html`<bdi dir="ltr">${path.slice(0, nameStart)}<span class="name">${path.slice(nameStart)}</span></bdi>`;
}

/** A file name that needs more room than a row keeps for any summary. */
const hasLongName = (path: string): boolean => /^[^/\\]{20}$/.test(path.slice(-20));

function renderSummary(parts: RowParts): TemplateResult {
  const { summary = '', summaryKind: kind = 'text', link, isSummaryBeneath } = parts;
  if (isSummaryBeneath) return html`<span class="spoken">${clip(summary)}</span>`;
  const text = kind === 'path' ? renderPath(summary) : clip(summary);
  const classes = kind === 'path' && hasLongName(summary) ? 'path long' : kind;
  // prettier-ignore
  return html`<span part="summary" class="summary ${classes}" dir="auto">${link ? renderPathLink(link, text) : text}</span>`;
}

/** A moment as its time of day, with the date for a pointer that rests on it. */
export function renderTime(epochMs: number, words: Words, isRepeat = false): unknown {
  const text = words.time(epochMs);
  if (!text) return nothing;
  const whole = words.time(epochMs, { dateStyle: 'medium', timeStyle: 'medium' });
  return html`<time
    part="time"
    class=${isRepeat ? 'repeat' : ''}
    datetime=${new Date(epochMs).toISOString()}
    title=${whole}
    >${text}</time
  >`;
}

function renderFigures(figures: readonly Figure[]): TemplateResult {
  const leadsWithFailures = figures[0]?.tone === 'failed';
  const drawn = figures.map(({ text, tone }, index) => {
    const next = figures[index + 1];
    // They leave a narrow row together: "+17" alone would say that nothing was removed.
    if (tone === 'added' && next?.tone === 'removed')
      return html`<bdi class="added">${clip(text)} <bdi class="removed">${clip(next.text)}</bdi></bdi> `;
    if (tone === 'removed' && figures[index - 1]?.tone === 'added') return nothing;
    return html`<bdi class=${tone ?? 'plain'}>${clip(text)}</bdi> `;
  });
  return html`<span part="figures" class=${leadsWithFailures ? 'figures kept' : 'figures'}>${drawn}</span>`;
}

/** A status is said once: by its icon where that is plain, and in a slim row, which has no icon, by its word. */
function needsWord(status: Status, slim: boolean, { isStatusQuiet }: RowParts): boolean {
  if (status === 'done' || isStatusQuiet) return false;
  return slim || (status !== 'error' && status !== 'running' && status !== 'streaming');
}

function renderLabel({ label, badge }: RowParts): TemplateResult {
  const text = clip(label);
  if (!badge) return html`<span part="label" class="label">${text}</span>`;
  const [before, after] = (text.includes(badge) ? text : `${text} ${badge}`).split(badge);
  return html`<span part="label" class="label">${before}<span part="badge">${badge}</span>${after}</span>`;
}

function renderContent(parts: RowParts, slim: boolean, words: Words): TemplateResult {
  const { status, summary, activity, figures = [] } = parts;
  return html`<span part="icon" class="lead" aria-hidden="true"
      >${parts.icon && !slim ? renderIcon(parts.icon) : nothing}</span
    >
    ${renderLabel(parts)} ${summary ? renderSummary(parts) : nothing}
    ${activity ? html`<span class="activity shimmer" dir="auto">${clip(activity)}</span>` : nothing}
    ${figures.length ? renderFigures(figures) : nothing}
    ${status ? renderStatus(status, words, needsWord(status, slim, parts), parts.statusWord) : nothing}
    ${parts.disclosure ? icon(chevron) : nothing}`;
}

const renderButton = (
  disclosure: NonNullable<RowParts['disclosure']>,
  classes: string,
  content: unknown,
): TemplateResult =>
  html`<button
    type="button"
    part="row"
    class=${classes}
    aria-expanded=${disclosure.open}
    @click=${() => disclosure.toggle()}
    @keydown=${moveBetweenRows}
    @focus=${scheduleTooltip}
    @pointerenter=${scheduleTooltip}
  >
    ${content}
  </button>`;

/** The one line that stands for a block. */
export function renderRow(parts: RowParts, words: Words): TemplateResult {
  const { disclosure, status, slim = disclosure?.slim ?? false } = parts;
  const classes = `row${slim ? ` slim ${status ?? ''}` : ''}${parts.isStatusQuiet ? ' untick' : ''}`;
  const content = renderContent(parts, slim, words);
  if (!disclosure)
    return html`<div part="row" class="${classes} fixed" @pointerenter=${scheduleTooltip}>${content}</div>`;
  if (!parts.link) return renderButton(disclosure, classes, content);
  // One button cannot hold another, so the row's own lies behind its content.
  const name = [clip(parts.label), clip(parts.summary ?? ''), status && (parts.statusWord ?? statusWord(status, words))]
    .filter(Boolean)
    .join(' ');
  return html`<div class="${classes} linked">
    ${renderButton(disclosure, 'row behind', html`<span class="spoken">${name}</span>`)} ${content}
  </div>`;
}

/** A row, with its own controls and its time at the far edge. */
export const renderHead = (row: unknown, time: ShownTime | false | undefined, words: Words): TemplateResult =>
  html`<div class="head">${row}${time ? renderTime(time.at, words, time.isRepeat) : nothing}</div>`;
