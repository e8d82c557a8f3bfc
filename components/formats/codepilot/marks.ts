import { asList, asText, isFields, parseJson } from '../../text/narrow.js';
import { isCallBlock, isResultBlock } from '../anthropic/blocks.js';
import type { Marks } from '../format.js';

export const FRAMES = [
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

export const isCodePilot: Marks = (event) => {
  const { type, data, role, content } = event;
  if (typeof data === 'string') return FRAMES.includes(asText(type) ?? '');
  const holdsJson = role === 'assistant' && typeof content === 'string' && /^\s*\[/.test(content);
  return holdsJson ? asList(parseJson(content)).some(isStoredBlock) : isStoredBlock(event);
};
