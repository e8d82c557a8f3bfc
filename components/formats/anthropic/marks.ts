import { asFields, asList, asText } from '../../text/narrow.js';
import { isCallBlock, isResultBlock } from './blocks.js';
import type { Marks } from '../format.js';

export const isAnthropic: Marks = ({ type, content, stop_reason: stopReason }) =>
  /^(?:message_(?:start|delta|stop)|content_block_(?:start|delta|stop))$/.test(asText(type) ?? '') ||
  (type === 'message' && stopReason !== undefined) ||
  asList(content)
    .map(asFields)
    .some((block) => isCallBlock(block) || isResultBlock(block));
