/** CodePilot stores a message as a JSON array of blocks that are nearly those of the Messages API. */
import { toBlocks } from '../../model/content-blocks.js';
import { asFields, asList, parseJson, type Fields } from '../../text/narrow.js';
import { isResultBlock, resultOf } from '../anthropic/blocks.js';
import { proseOf } from '../anthropic/prose.js';
import { isStoredMessage } from './marks.js';

export function toApiBlocks(block: Fields): Fields[] {
  if (block.type === 'thinking') {
    return proseOf(block)
      .split(/\n+---\n+/)
      .map((thinking) => ({ type: 'thinking', thinking }));
  }
  const media = isResultBlock(block) ? toBlocks(block.media) : [];
  return [media.length ? { ...block, content: [...toBlocks(resultOf(block).content), ...media] } : block];
}

export function toApiMessage(message: Fields): Fields {
  if (!isStoredMessage(message)) return message;
  return {
    ...message,
    content: asList(parseJson(String(message.content)))
      .map(asFields)
      .flatMap(toApiBlocks),
  };
}
