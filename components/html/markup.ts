/** Rows as declarative tags. Each also holds its plain form, in a slot that a built element does not have. */
import { actionOf } from '../actions/derive.js';
import { toBlocks, unwrapResultText } from '../model/content-blocks.js';
import type { Call } from '../model/items.js';
import { tagOf, tagsInside, type Tag } from '../queries/row-tags.js';
import { isEmpty, type Row } from '../queries/row.js';
import { asText } from '../text/narrow.js';
import { escaped } from '../export/escaping.js';
import type { PlainSetting } from '../plain/form.js';
import { plainRow } from '../plain/rows.js';
import { startTag, withAttributes, writeHtml } from './write-html.js';

/** As the feed writes attributes: `true` is a bare name, and `false` or an empty text leaves one out. */
export function openingTag(name: string, attributes: Readonly<Record<string, unknown>>): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== false && value !== '');
  return startTag(name, Object.fromEntries(given.map(([key, value]) => [key, value === true ? '' : value])));
}

function resultMarkup({ name, attributes, properties: { content, details } }: Tag): string {
  // Children are the content only where they can say all of it exactly.
  const isPlain =
    typeof content === 'string' && !/[^\P{Cc}\t\n\r]/u.test(content) && unwrapResultText(content) === content;
  const exact = isPlain ? { verbatim: true } : { blocks: toBlocks(content) };
  return `${openingTag(name, { ...attributes, details, ...exact })}${isPlain ? escaped(content) : ''}</${name}>`;
}

function tagMarkup(tag: Tag, inside = ''): string {
  if (tag.name === 'tool-result') return resultMarkup(tag);
  const { content, ...properties } = tag.properties;
  return `${openingTag(tag.name, { ...tag.attributes, ...properties, verbatim: content !== undefined })}${inside}</${tag.name}>`;
}

function callMarkup(tag: Tag, call: Call, inside: string): string {
  // The tag derives an action as the transcript did, so only one that the source stated has to be written.
  const isDerived = JSON.stringify(actionOf(call)) === JSON.stringify(tag.properties.action);
  const properties = { ...tag.properties, action: isDerived ? undefined : tag.properties.action };
  return tagMarkup(
    { ...tag, properties },
    inside + [...tagsInside(call).values()].map((each) => tagMarkup(each)).join(''),
  );
}

function rowMarkup(row: Row, setting: PlainSetting): string {
  const { item } = row;
  const tag = tagOf(row);
  const text = escaped(asText(tag.properties.content) ?? '');
  const [own = '', after = ''] = plainRow(row, undefined, setting).map((drawn) =>
    writeHtml([withAttributes(drawn, { slot: 'static' })]),
  );
  // An element in a result would be taken for its content.
  if (item?.kind === 'result') return own + tagMarkup(tag);
  const inside = own + (text && `<span hidden>${text}</span>`) + markupOf(row.children, setting) + after;
  return item?.kind === 'call' ? callMarkup(tag, item, inside) : tagMarkup(tag, inside);
}

export function markupOf(rows: readonly Row[] = [], setting: PlainSetting): string {
  const lines = rows.filter((row) => !isEmpty(row)).map((row) => `${rowMarkup(row, setting)}\n`);
  return lines.length ? `\n${lines.join('')}` : '';
}
