import { asList, asText, isFields, parseJson, type Fields } from '../../text/narrow.js';
import { isCallBlock, isResultBlock } from '../anthropic/blocks.js';
import type { Marks } from '../format.js';

const FRAMES = [
  'text',
  'thinking',
  'tool_use',
  'tool_result',
  'tool_output',
  'status',
  'result',
  'error',
  'done',
  'keep_alive',
];

export const isStoredBlock = (block: unknown): boolean =>
  isFields(block) &&
  (isCallBlock(block) ||
    isResultBlock(block) ||
    ((block.type === 'text' || block.type === 'thinking') && typeof (block.text ?? block.thinking) === 'string'));

export const isStoredMessage = ({ role, content }: Fields): boolean =>
  role === 'assistant' &&
  typeof content === 'string' &&
  /^\s*\[/.test(content) &&
  asList(parseJson(content)).some(isStoredBlock);

export const isFrame = (event: Fields): event is Fields & { data: string } =>
  typeof event.data === 'string' && FRAMES.includes(asText(event.type) ?? '');

/** opencode's text parts look like stored blocks, but name their session and message. */
export const isCodePilot: Marks = (event) =>
  isFrame(event) || isStoredMessage(event) || (isStoredBlock(event) && !('sessionID' in event || 'messageID' in event));
