/** The parts of a message or of a tool's output, as neutral blocks. */
import { mediaAt } from '../../model/content-blocks.js';
import type { ContentBlock } from '../../model/items.js';
import { asList, asText, withoutGaps } from '../../text/narrow.js';
import { respelled, word, wordsIn } from './spelling.js';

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
