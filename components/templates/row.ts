import { html, nothing, type TemplateResult } from 'lit';
import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import type { IconShape } from '../content/icon.js';
import { openPath } from '../content/open-path.js';
import { iconSketch, sketch, sketched, type ElementSketch, type Sketch } from '../content/sketch.js';
import type { Disclosure } from '../controllers/disclosure.js';
import { moveBetweenRows } from '../dom/focus.js';
import type { Words } from '../language/words.js';
import type { Status } from '../model/items.js';
import type { Figure } from '../queries/figures.js';
import { withoutEscapes } from '../text/ansi.js';
import { markDirectionControls } from '../text/invisible.js';
import { asNumber } from '../text/narrow.js';
import type { PathTarget } from '../text/paths.js';
import { statusSketch } from './status.js';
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

const partSketch = (part: string, className: string | undefined, children: readonly Sketch[]): ElementSketch => ({
  tag: 'span',
  attributes: { part, class: className },
  children,
});

function leadSketch(shape: RowIcon | undefined): Sketch {
  const own = typeof shape === 'string' ? { children: [shape] } : { template: shape };
  const drawn = Array.isArray(shape) ? iconSketch(shape as IconShape) : { ...sketch('span', [], 'own'), ...own };
  return {
    tag: 'span',
    attributes: { part: 'icon', class: 'lead', 'aria-hidden': 'true' },
    children: shape ? [drawn] : [],
  };
}

/** A path whose file name stands out. */
function pathSketch(whole: string): Sketch {
  const path = markDirectionControls(withoutEscapes(whole).slice(-LONGEST_TEXT));
  const nameStart = Math.max(path.lastIndexOf('/', path.length - 2), path.lastIndexOf('\\', path.length - 2)) + 1;
  const children = [path.slice(0, nameStart), sketch('span', [path.slice(nameStart)], 'name')];
  return { tag: 'bdi', attributes: { dir: 'ltr' }, children };
}

/** A file name that needs more room than a row keeps for any summary. */
const hasLongName = (path: string): boolean => /^[^/\\]{20}$/.test(path.slice(-20));

function summarySketch({ summary = '', summaryKind: kind = 'text', link, isSummaryBeneath }: RowParts): Sketch {
  if (isSummaryBeneath) return sketch('span', [clip(summary)], 'spoken');
  const text = kind === 'path' ? pathSketch(summary) : clip(summary);
  const button = link && {
    tag: 'button',
    attributes: { type: 'button', part: 'path', class: 'path-link' },
    properties: { onclick: openPath(link) },
    children: [text],
  };
  const classes = kind === 'path' && hasLongName(summary) ? 'path long' : kind;
  return {
    tag: 'span',
    attributes: { part: 'summary', class: `summary ${classes}`, dir: 'auto' },
    children: [button ?? text],
  };
}

/** A moment as its time of day, with the date for a pointer that rests on it. */
export function timeSketch(epochMs: number, words: Words, isRepeat = false): Sketch {
  const text = words.time(epochMs);
  if (!text) return '';
  const title = words.time(epochMs, { dateStyle: 'medium', timeStyle: 'medium' });
  const datetime = new Date(epochMs).toISOString();
  return {
    tag: 'time',
    attributes: { part: 'time', class: isRepeat ? 'repeat' : '', datetime, title },
    children: [text],
  };
}

export const renderTime = (epochMs: number, words: Words, isRepeat = false): unknown =>
  sketched(timeSketch(epochMs, words, isRepeat));

function figuresSketch(figures: readonly Figure[]): Sketch {
  const drawn = figures.flatMap(({ text, tone }, index) => {
    const next = figures[index + 1];
    // They leave a narrow row together: "+17" alone would say that nothing was removed.
    if (tone === 'added' && next?.tone === 'removed')
      return [sketch('bdi', [`${clip(text)} `, sketch('bdi', [clip(next.text)], 'removed')], 'added'), ' '];
    if (tone === 'removed' && figures[index - 1]?.tone === 'added') return [];
    return [sketch('bdi', [clip(text)], tone ?? 'plain'), ' '];
  });
  return partSketch('figures', figures[0]?.tone === 'failed' ? 'figures kept' : 'figures', drawn);
}

/** A status is said once: by its icon where that is plain, and in a slim row, which has no icon, by its word. */
function needsWord(status: Status, slim: boolean, { isStatusQuiet }: RowParts): boolean {
  if (status === 'done' || isStatusQuiet) return false;
  return slim || (status !== 'error' && status !== 'running' && status !== 'streaming');
}

function labelSketch({ label, badge }: RowParts): Sketch {
  const text = clip(label);
  if (!badge) return partSketch('label', 'label', text ? [text] : []);
  const [before = '', after = ''] = (text.includes(badge) ? text : `${text} ${badge}`).split(badge);
  return partSketch('label', 'label', [before, partSketch('badge', undefined, [badge]), after]);
}

/** A part that is absent keeps its place, so that a spinner after it goes on turning when it arrives. */
function contentSketches(parts: RowParts, slim: boolean, words: Words): Sketch[] {
  const { status, summary, activity, figures = [] } = parts;
  return [
    leadSketch(slim ? undefined : parts.icon),
    labelSketch(parts),
    ' ',
    summary ? summarySketch(parts) : '',
    ' ',
    activity ? { tag: 'span', attributes: { class: 'activity shimmer', dir: 'auto' }, children: [clip(activity)] } : '',
    activity ? ' ' : '',
    figures.length ? figuresSketch(figures) : '',
    status ? statusSketch(status, words, needsWord(status, slim, parts), parts.statusWord) : '',
    parts.disclosure ? iconSketch(chevron) : '',
  ];
}

const buttonSketch = (
  disclosure: NonNullable<RowParts['disclosure']>,
  classes: string,
  children: readonly Sketch[],
): ElementSketch => ({
  tag: 'button',
  attributes: { type: 'button', part: 'row', class: classes, 'aria-expanded': String(disclosure.open) },
  properties: {
    onclick: () => disclosure.toggle(),
    onkeydown: moveBetweenRows,
    onfocus: scheduleTooltip,
    onpointerenter: scheduleTooltip,
  },
  children,
});

/** The one line that stands for a block. In a `<summary>`, which opens the block itself, it is no button. */
export function rowSketch(parts: RowParts, words: Words, isInSummary = false): ElementSketch {
  const { disclosure, status, slim = disclosure?.slim ?? false } = parts;
  const classes = `row${slim ? ` slim ${status ?? ''}` : ''}${parts.isStatusQuiet ? ' untick' : ''}`;
  const children = contentSketches(parts, slim, words);
  if (isInSummary) return sketch('span', children, classes);
  if (!disclosure) {
    const attributes = { part: 'row', class: `${classes} fixed` };
    return { tag: 'div', attributes, properties: { onpointerenter: scheduleTooltip }, children };
  }
  if (!parts.link) return buttonSketch(disclosure, classes, children);
  // One button cannot hold another, so the row's own lies behind its content.
  const name = [clip(parts.label), clip(parts.summary ?? ''), status && (parts.statusWord ?? statusWord(status, words))]
    .filter(Boolean)
    .join(' ');
  const behind = buttonSketch(disclosure, 'row behind', [sketch('span', [name], 'spoken')]);
  return sketch('div', [behind, ' ', ...children], `${classes} linked`);
}

export const renderRow = (parts: RowParts, words: Words): unknown => sketched(rowSketch(parts, words));

/** A row, with its own controls and its time at the far edge. */
export const renderHead = (row: unknown, time: ShownTime | false | undefined, words: Words): TemplateResult =>
  html`<div class="head">${row}${time ? renderTime(time.at, words, time.isRepeat) : nothing}</div>`;
