/** Turns the content of a result, in whatever shape it was given, into text or neutral blocks. */
import { exactJson } from '../text/json-text.js';
import { asFields, asList, asText, asWords, isFields, withoutGaps, type Fields } from '../text/narrow.js';
import type { ContentBlock, MediaBlock } from './items.js';
import { isOwnMedia } from './media-source.js';

/** Meant for the model or the provider, on a block of any type. */
const BOOKKEEPING = new Set(
  'type cache_control citations annotations _meta providerOptions providerMetadata encrypted_content'.split(' '),
);

const MEDIA = 'kind data blob url uri localPath media_type mediaType mimeType name title filename file_id detail';

/** For each type of block, the fields that it holds as text, and those that it holds as objects or lists. */
const FIELDS: Readonly<Record<string, readonly [plain: string, nested?: string]>> = {
  text: ['text'],
  data: ['value', 'value'],
  media: [MEDIA],
  image: [MEDIA, 'source'],
  audio: [MEDIA, 'source'],
  video: [MEDIA, 'source'],
  document: [MEDIA, 'source'],
  resource: ['', 'resource'],
  resource_link: ['uri name title description mimeType size', 'icons'],
  source: ['url title text', 'citedAt'],
  web_search_result: ['url title text page_age'],
  search_result: ['source title', 'content'],
  tool_reference: ['tool_name'],
};

const KEYS = new Map<unknown, { plain: string[]; nested: string[] }>(
  Object.entries(FIELDS).map(([type, [plain, nested = '']]) => [
    type,
    { plain: plain.split(' '), nested: nested.split(' ') },
  ]),
);

/** What would be lost if the value were taken for the block that its `type` names. */
function unusedFields(block: Fields): Fields | undefined {
  const keys = KEYS.get(block.type);
  const unused = Object.entries(block).filter(([key, value]) => {
    if (value == null || BOOKKEEPING.has(key)) return false;
    return !(isFields(value) || Array.isArray(value) ? keys?.nested : keys?.plain)?.includes(key);
  });
  return unused.length ? Object.fromEntries(unused) : undefined;
}

const WRAPPERS = ['tool_use_error', 'persisted-output'];
const REMINDER_OPEN = '<system-reminder>';
const REMINDER_CLOSE = '</system-reminder>';
const MEDIA_KINDS = ['image', 'audio', 'video', 'document'] as const;

/** Source code quotes the same tags, so a reminder counts only where it starts a line and closes the text. */
function withoutTrailingReminders(text: string): string {
  for (;;) {
    const trimmed = text.trimEnd();
    if (!trimmed.endsWith(REMINDER_CLOSE)) return text;
    const start = trimmed.lastIndexOf(REMINDER_OPEN);
    // A result that is nothing but a reminder, such as "the file is empty", has no other words to show.
    if (start === 0) return trimmed.slice(REMINDER_OPEN.length, -REMINDER_CLOSE.length).trim();
    if (trimmed[start - 1] !== '\n') return text;
    text = trimmed.slice(0, start).trimEnd();
  }
}

/** Takes off the wrappers that are meant for the model. */
export function unwrapResultText(text: string): string {
  const bare = withoutTrailingReminders(text);
  const trimmed = bare.trim();
  if (!trimmed.startsWith('<')) return bare;
  const tag = WRAPPERS.find((name) => trimmed.startsWith(`<${name}>`) && trimmed.endsWith(`</${name}>`));
  return tag ? trimmed.slice(tag.length + 2, -tag.length - 3).trim() : bare;
}

/** A media block for a file that is given by its address, which may be a `data:` URL. */
export function mediaAt(url: string | undefined, mediaType?: string, name?: string): MediaBlock {
  const inline = /^data:([^;,]*)[^,]{0,200};base64,/.exec(url ?? '');
  mediaType ??= inline?.[1];
  const place = inline ? { data: url?.slice(inline[0].length) } : { url };
  return withoutGaps({ type: 'media', kind: kindOf(undefined, mediaType), mediaType, ...place, name });
}

function kindOf(type: unknown, mediaType: string | undefined): MediaBlock['kind'] {
  return (
    MEDIA_KINDS.find((kind) => kind === type) ?? MEDIA_KINDS.find((kind) => mediaType?.startsWith(kind)) ?? 'document'
  );
}

function toMedia(block: Fields): ContentBlock | undefined {
  const source = isFields(block.source) ? block.source : block;
  const mediaType = asText(source.media_type ?? source.mediaType ?? source.mimeType);
  const data = asText(source.data ?? source.blob ?? (source.type === 'data' ? source.value : undefined));
  if (source.type === 'text' && data !== undefined) return { type: 'text', text: data };
  if (source.type === 'content') return { type: 'text', text: textOf(toContent(source.content)) };
  const url = asText(source.url ?? (source.type === 'url' ? source.value : undefined));
  const name = asText(block.name ?? block.title ?? block.filename ?? source.file_id ?? source.uri ?? source.localPath);
  if ((data ?? url ?? name ?? mediaType) === undefined && block.type !== 'media') return undefined;
  const media = data === undefined ? mediaAt(url, mediaType, name) : { mediaType, data, url: undefined };
  const kind = kindOf(block.kind ?? block.type, media.mediaType);
  return withoutGaps({ type: 'media', kind, mediaType: media.mediaType, data: media.data, url: media.url, name });
}

function toSource(url: unknown, title: unknown, text: unknown, citedAt?: unknown): ContentBlock {
  const offsets = asList(citedAt).filter((offset) => typeof offset === 'number');
  return withoutGaps({
    type: 'source',
    url: asText(url),
    title: asText(title),
    text: asWords(text) || undefined,
    citedAt: offsets.length ? offsets : undefined,
  });
}

function toText(value: unknown): ContentBlock | undefined {
  const text = asWords(value);
  return text === undefined ? undefined : { type: 'text', text };
}

function toKnownBlock(block: Fields): ContentBlock | undefined {
  switch (block.type) {
    case 'text':
      return toText(block.text);
    case 'data':
      return 'value' in block ? { type: 'data', value: block.value } : undefined;
    case 'media':
    case 'image':
    case 'audio':
    case 'video':
    case 'document':
      return toMedia(block);
    case 'resource': {
      const resource = asFields(block.resource);
      return toText(resource.text) ?? toMedia(resource);
    }
    case 'resource_link':
      return toSource(block.uri, block.title ?? block.name, block.description);
    case 'source':
    case 'web_search_result':
      return (block.url ?? block.title ?? block.text)
        ? toSource(block.url, block.title, block.text, block.citedAt)
        : undefined;
    case 'search_result': {
      const passages = asList(block.content).map((passage) => asWords(asFields(passage).text) ?? '');
      return toSource(block.source, block.title, passages.join('\n'));
    }
    case 'tool_reference':
      return toText(block.tool_name);
  }
  return undefined;
}

/** Nothing for a value that only looks like a block: a tool's own record with a `type`, which holds more than a block can. */
function blocksIn(part: unknown): readonly ContentBlock[] | undefined {
  if (isOwnMedia(part)) return [part];
  const fields = asFields(part);
  const block = toKnownBlock(fields);
  if (!block) return undefined;
  const unused = unusedFields(fields);
  if (unused) return block.type === 'media' && block.data ? [block, { type: 'data', value: unused }] : undefined;
  const { uri } = asFields(fields.resource);
  return block.type === 'text' && uri ? [toSource(uri, undefined, undefined), block] : [block];
}

/** Accepts text, Anthropic or MCP blocks, neutral blocks and any other value. Text is kept exactly. */
export function toContent(value: unknown): string | readonly ContentBlock[] {
  if (value == null) return '';
  if (typeof value !== 'object') return asWords(value) ?? '';
  const parts: readonly unknown[] = Array.isArray(value) ? value : [value];
  if (parts.length === 0) return '';
  const known = parts.map(blocksIn);
  // A list with no block in it is one piece of data, such as the rows of a query.
  if (known.every((blocks) => !blocks)) return [{ type: 'data', value }];
  const blocks = parts.flatMap((part, index) => known[index] ?? toText(part) ?? { type: 'data' as const, value: part });
  return blocks.every((block) => block.type === 'text') ? textOf(blocks) : blocks;
}

function textOfBlock(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'media':
      return block.name ?? '';
    case 'source':
      return [block.title, block.url, block.text].filter(Boolean).join('\n');
    case 'data':
      return exactJson(block.value);
  }
}

/** The words in some content, for copying, searching and summaries. */
export function textOf(content: string | readonly ContentBlock[]): string {
  return typeof content === 'string' ? content : content.map(textOfBlock).filter(Boolean).join('\n');
}

export const toBlocks = (value: unknown): readonly ContentBlock[] => {
  const content = toContent(value);
  return typeof content !== 'string' ? content : content ? [{ type: 'text', text: content }] : [];
};
