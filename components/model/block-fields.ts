import { isFields, type Fields } from '../text/narrow.js';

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
export function unusedFields(block: Fields): Fields | undefined {
  const keys = KEYS.get(block.type);
  const unused = Object.entries(block).filter(([key, value]) => {
    if (value == null || BOOKKEEPING.has(key)) return false;
    return !(isFields(value) || Array.isArray(value) ? keys?.nested : keys?.plain)?.includes(key);
  });
  return unused.length ? Object.fromEntries(unused) : undefined;
}
