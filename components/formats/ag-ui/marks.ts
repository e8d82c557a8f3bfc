import { asText, type Fields } from '../../text/narrow.js';
import type { Marks } from '../format.js';

export const EVENT =
  /^(?:(?:RUN|STEP|TEXT_MESSAGE|TOOL_CALL|STATE|MESSAGES|ACTIVITY|REASONING|THINKING|SUBAGENT)_[A-Z_]+|RAW|CUSTOM)$/;

/** A plain message of the user or the assistant has the shape of the Messages API's, and is read as one. */
export const isOwnMessage = (event: Fields): boolean =>
  typeof event.id === 'string' &&
  ('toolCalls' in event ||
    'toolCallId' in event ||
    'subagentRunId' in event ||
    event.role === 'reasoning' ||
    event.role === 'activity');

export const isAgUi: Marks = (event) =>
  event.type === undefined ? isOwnMessage(event) : EVENT.test(asText(event.type) ?? '');
