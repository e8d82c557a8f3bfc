import chevron from 'lucide/dist/esm/icons/chevron-right.mjs';
import { withoutEscapes } from '../content/ansi.js';
import { iconSketch, type IconShape } from '../content/icon.js';
import { copyOf, sketch, type Sketch } from '../content/sketch.js';
import type { Words } from '../language/words.js';
import type { CallDescription, Figure, RendererIcon } from '../renderers/renderer.js';
import type { Status } from '../transcript/items.js';
import type { Disclosure } from './disclosure.js';
import { statusSketch } from './tool-status/status-mark.js';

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

function clip(text: string): string {
  const shown = withoutEscapes(text);
  return shown.length > LONGEST_TEXT ? `${shown.slice(0, LONGEST_TEXT)}…` : shown;
}

/** Its class must settle its other attributes. */
const span = (attributes: Record<string, string> & { class: string }, ...children: Sketch[]): Sketch => ({
  tag: 'span',
  original: copyOf(attributes.class, () => ({ tag: 'span', attributes })).original,
  children,
});

function leadSketches(icon: RendererIcon | undefined): Sketch[] {
  if (!icon) return [];
  return [Array.isArray(icon) ? iconSketch(icon as IconShape) : { ...sketch('span', [], 'own'), template: icon }];
}

function summarySketch(summary: string, kind: RowParts['summaryKind'] = 'text'): Sketch {
  if (kind !== 'path') return span({ part: 'summary', class: `summary ${kind}`, dir: 'auto' }, clip(summary));
  const path = withoutEscapes(summary).slice(-LONGEST_TEXT);
  const nameStart = Math.max(path.lastIndexOf('/', path.length - 2), path.lastIndexOf('\\', path.length - 2)) + 1;
  const children = [path.slice(0, nameStart), span({ class: 'name' }, path.slice(nameStart))];
  return span({ part: 'summary', class: 'summary path' }, { tag: 'bdi', attributes: { dir: 'ltr' }, children });
}

const figuresSketch = (figures: NonNullable<RowParts['figures']>): Sketch =>
  span(
    { part: 'figures', class: 'figures' },
    ...figures.flatMap(({ text, tone }) => [sketch('bdi', [text], tone ?? 'plain'), ' ']),
  );

/** The icon alone tells these apart well enough, and they are what most rows are. */
const isRoutine = (status: Status): boolean => status === 'done' || status === 'running' || status === 'streaming';

export const isSlim = ({ slim, disclosure }: RowParts): boolean => slim ?? disclosure?.slim ?? false;

/** What a row holds. A part that is left out keeps its place as a space, so that the others keep their nodes. */
export function rowSketches(parts: RowParts, words: Words): Sketch[] {
  const { disclosure, status, summary, badge, activity, figures } = parts;
  const slim = isSlim(parts);
  // A figure that counts the failures already says "failed".
  const worded =
    status &&
    (slim ? status !== 'done' : !isRoutine(status)) &&
    !(status === 'error' && !slim && figures?.some(({ tone }) => tone === 'failed'));
  return [
    span({ part: 'icon', class: 'lead', 'aria-hidden': 'true' }, ...leadSketches(slim ? undefined : parts.icon)),
    span({ part: 'label', class: 'label' }, clip(parts.label)),
    badge ? span({ part: 'badge', class: 'badge' }, badge) : ' ',
    summary ? summarySketch(summary, parts.summaryKind) : ' ',
    activity ? span({ class: 'summary shimmer', dir: 'auto' }, clip(activity)) : ' ',
    figures?.length ? figuresSketch(figures) : ' ',
    status ? statusSketch(status, words, Boolean(worded)) : ' ',
    disclosure && !slim ? iconSketch(chevron) : ' ',
  ];
}
