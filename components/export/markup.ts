import { stripAnsi } from '../text/ansi.js';
import { mediaSource } from '../model/media-source.js';
import { actionOf } from '../actions/derive.js';
import type { ChangedFile } from '../queries/changed-files.js';
import { tagOf, tagsInside, type Tag } from '../queries/row-tags.js';
import { isEmpty, type Row } from '../queries/row.js';
import { textOf, toBlocks, unwrapResultText } from '../model/content-blocks.js';
import type { Call } from '../model/items.js';
import { asFields, asText } from '../text/narrow.js';
import { subjectOf } from '../queries/summary.js';
import { escaped } from './escape.js';

export function openingTag(name: string, attributes: Readonly<Record<string, unknown>>): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined || value === false || value === '') return '';
    return value === true
      ? ` ${key}`
      : ` ${key}="${escaped(typeof value === 'string' ? value : JSON.stringify(value))}"`;
  });
  return `<${name}${written.join('')}>`;
}

/** What a reader without JavaScript sees of some blocks. Only an image that is in the file itself is shown. */
function fallbackOf(content: unknown): string {
  const parts = toBlocks(content).map((block) => {
    const source = block.type === 'media' ? mediaSource(block) : undefined;
    if (source?.kind === 'image' && source.url && !source.host)
      return `<img src="${escaped(source.url)}" alt="${escaped(source.name ?? '')}">`;
    return escaped(stripAnsi(textOf([block])));
  });
  return parts.join('&#10;');
}

function resultMarkup({ name, attributes, properties: { content, details } }: Tag): string {
  const isPlain =
    typeof content === 'string' && !/[^\P{Cc}\t\n\r]/u.test(content) && unwrapResultText(content) === content;
  const fallback = fallbackOf([...toBlocks(content), ...toBlocks(asFields(details).stderr)]);
  // Children are the content only where they can say all of it exactly.
  const exact = isPlain && fallback === escaped(content) ? { verbatim: true } : { blocks: toBlocks(content) };
  return `${openingTag(name, { ...attributes, details, ...exact })}${fallback}</${name}>`;
}

function tagMarkup(tag: Tag, inside = ''): string {
  if (tag.name === 'tool-result') return resultMarkup(tag);
  const { content, ...properties } = tag.properties;
  const text = asText(content);
  if (tag.name === 'diff-summary') {
    inside = (properties.files as ChangedFile[])
      .map(({ path, added, removed }) => escaped(`${path} +${added} −${removed}`))
      .join('&#10;');
  } else if (text !== undefined) {
    const images = toBlocks(properties.attachments).filter(({ type }) => type === 'media');
    inside = escaped(text) + fallbackOf(images).replace(/(?<=^|>)[^<]+/g, '');
  }
  return `${openingTag(tag.name, { ...tag.attributes, ...properties, verbatim: text !== undefined })}${inside}</${tag.name}>`;
}

function callMarkup(tag: Tag, call: Call, activity: string): string {
  const attributes = { ...tag.attributes, 'data-summary': subjectOf(call) };
  // The tag derives an action as the transcript did, so only one that the source stated has to be written.
  const isDerived = JSON.stringify(actionOf(call)) === JSON.stringify(call.action);
  const properties = { ...tag.properties, action: isDerived ? undefined : call.action };
  return tagMarkup(
    { ...tag, attributes, properties },
    activity + [...tagsInside(call).values()].map((each) => tagMarkup(each)).join(''),
  );
}

export function markupOf(rows: readonly Row[] = []): string {
  const lines = rows
    .filter((row) => !isEmpty(row))
    .map((row) => {
      const inside = markupOf(row.children);
      return `${row.item?.kind === 'call' ? callMarkup(tagOf(row), row.item, inside) : tagMarkup(tagOf(row), inside)}\n`;
    });
  return lines.length ? `\n${lines.join('')}` : '';
}
