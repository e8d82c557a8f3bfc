import { stripAnsi } from '../content/ansi.js';
import { mediaSource } from '../content/media-source.js';
import { asFileChanges } from '../rows/file-changes.js';
import { tagOf, tagsInside, type Tag } from '../rows/row-tags.js';
import { isEmpty, type Row } from '../rows/row.js';
import { textOf, toBlocks, unwrapResultText } from '../transcript/content-blocks.js';
import type { Call } from '../transcript/items.js';
import { asFields, asText } from '../transcript/narrow.js';
import { tellingArgument } from '../transcript/summary.js';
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
    inside = asFileChanges(properties.files)
      .map(({ path, added, removed }) => escaped(`${path} +${added} −${removed}`))
      .join('&#10;');
  } else if (text !== undefined) {
    const images = toBlocks(properties.attachments).filter(({ type }) => type === 'media');
    inside = escaped(text) + fallbackOf(images).replace(/(?<=^|>)[^<]+/g, '');
  }
  return `${openingTag(tag.name, { ...tag.attributes, ...properties, verbatim: text !== undefined })}${inside}</${tag.name}>`;
}

function callMarkup(tag: Tag, call: Call, activity: string): string {
  const attributes = { ...tag.attributes, 'data-summary': tellingArgument(call.input) };
  return tagMarkup(
    { ...tag, attributes },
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
