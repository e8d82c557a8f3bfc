/** Codex's forms spell the same things three ways: `command_execution`, `commandExecution` and `CommandExecution`. */
import { mediaAt } from '../../model/content-blocks.js';
import type { ContentBlock } from '../../model/items.js';
import { memoized } from '../../text/memoized.js';
import { asFields, asList, asText, withoutGaps, wordsIn, type Fields } from '../../text/narrow.js';

const camel = memoized((name) => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()));
const lowerCamel = memoized((name) => camel(name).replace(/^./, (first) => first.toLowerCase()));

/** A type or a status as the app server spells it. */
export const word = (value: unknown): string => lowerCamel(asText(value) ?? '');

/** An object's own keys as the app server spells them. The values are left as they are. */
export const respelled = (value: unknown): Fields =>
  Object.fromEntries(Object.entries(asFields(value)).map(([key, field]) => [camel(key), field]));

/** Rollouts give some paths as `file:` URLs. */
export function pathIn(value: unknown): string {
  const text = asText(value) ?? '';
  if (!text.startsWith('file://')) return text;
  const path = text.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function blocksOfPart(value: unknown): ContentBlock[] {
  const part = respelled(value);
  const type = word(part.type);
  if (typeof value === 'string' || 'text' in part) return [{ type: 'text', text: wordsIn(part.text ?? value) }];
  // Only the model can read it.
  if (type === 'encryptedContent') return [];
  const kind = (['image', 'audio'] as const).find((each) => type.toLowerCase().endsWith(each));
  const name = asText(part.path ?? part.name ?? part.fileId);
  if (kind) return [{ ...mediaAt(asText(part.url ?? part.imageUrl ?? part.audioUrl), undefined, name), kind }];
  if (type === 'skill' || type === 'mention') return [withoutGaps({ type: 'media', kind: 'document', name })];
  return [{ type: 'data', value }];
}

export const blocksIn = (parts: unknown): ContentBlock[] =>
  typeof parts === 'string' || typeof parts === 'number'
    ? [{ type: 'text', text: String(parts) }]
    : asList(parts).flatMap(blocksOfPart);

export const textsOf = (blocks: readonly ContentBlock[]): string[] =>
  blocks.flatMap((block) => (block.type === 'text' ? block.text : []));

export const textsIn = (parts: unknown): string[] => textsOf(blocksIn(parts));
