/** Plain forms as HTML. `themes/static.css` styles it. */
import { ICON_ATTRIBUTES, type IconShape } from '../content/icon.js';
import type { ElementSketch, Sketch } from '../content/sketch.js';
import { escaped } from '../export/escaping.js';
import type { Words } from '../language/words.js';
import type { PlainSetting } from '../plain/form.js';
import * as payloads from '../plain/payloads.js';
import { plainRow } from '../plain/rows.js';
import { shortName } from '../plain/tags.js';
import type { Row } from '../queries/row.js';
import { DEFAULT_VIEW, type View } from '../queries/view.js';
import { exactJson } from '../text/json-text.js';

const WITHOUT_END = new Set(['br', 'hr', 'img', 'input']);
/** A policy may forbid the first, and the others mean something only in a shadow root. */
const LEFT_OUT = new Set(['style', 'part', 'exportparts']);
/** Without the style sheet, an icon would fill the page in black. */
const UNSTYLED_ICON = { width: '16', fill: 'none', stroke: 'currentColor' };

/** An override of direction is written as a reference, so that it cannot reorder the markup for whoever reads that. */
const quoted = (value: unknown): string =>
  `"${escaped(typeof value === 'string' ? value : exactJson(value, 0)).replace(/[\u202d\u202e]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;

export function startTag(tag: string, attributes: Readonly<Record<string, unknown>> = {}): string {
  let written = `<${tag}`;
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && !LEFT_OUT.has(name)) written += value === '' ? ` ${name}` : ` ${name}=${quoted(value)}`;
  return `${written}>`;
}

const paths = new WeakMap<IconShape, string>();

function pathsOf(shape: IconShape): string {
  if (!paths.has(shape))
    paths.set(shape, shape.map(([tag, attributes]) => `${startTag(tag, attributes)}</${tag}>`).join(''));
  return paths.get(shape) ?? '';
}

function sketchHtml(drawn: Sketch, owner: string | undefined): string {
  if (typeof drawn === 'string') return escaped(drawn);
  const { tag, attributes, children = [], icon } = drawn;
  const ownTag = attributes?.['data-tag'];
  const mark = { 'data-in': ownTag ? undefined : owner && shortName(owner) };
  if (icon) return `${startTag(tag, { ...ICON_ATTRIBUTES, ...UNSTYLED_ICON, ...mark })}${pathsOf(icon)}</svg>`;
  const start = startTag(tag, { ...attributes, ...mark });
  return WITHOUT_END.has(tag) ? start : `${start}${writeHtml(children, ownTag ?? owner)}</${tag}>`;
}

/**
 * There is no shadow root to keep styles apart, so each element names the tag whose plain form it is in: at first `owner`.
 * The result has no line break, so it can stand in Markdown.
 */
export const writeHtml = (sketches: readonly Sketch[], owner?: string): string =>
  sketches.map((drawn) => sketchHtml(drawn, owner)).join('');

export const withAttributes = (drawn: ElementSketch, attributes: ElementSketch['attributes']): ElementSketch => ({
  ...drawn,
  attributes: { ...drawn.attributes, ...attributes },
});

export function writingSetting(words: Words, view: Partial<View>): PlainSetting {
  return { words, view: { ...DEFAULT_VIEW, ...view }, payloads: () => payloads };
}

/** Rows with all that they hold, and no tags of ours. `attributesOf` gives what names a row, and `fill` may add to what one holds. */
export function nestedHtml(
  rows: readonly Row[],
  setting: PlainSetting,
  attributesOf: (row: Row) => ElementSketch['attributes'],
  fill = (_: Row, inside: Sketch[]): Sketch[] => inside,
): string {
  const draw = (row: Row): Sketch[] =>
    plainRow(row, () => fill(row, row.children?.flatMap(draw) ?? []), setting).map((drawn) =>
      withAttributes(drawn, attributesOf(row)),
    );
  return rows.map((row) => writeHtml(draw(row))).join('');
}
