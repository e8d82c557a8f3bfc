import { asText, isFields } from '../../text/narrow.js';
import type { Marks } from '../format.js';

/** Bookkeeping is known by these fields, whatever its type. The last is that of a subagent's `.meta.json`. */
export const OWN_FIELDS = ['sessionId', 'session_id', 'leafUuid', 'isSnapshotUpdate', 'agentType'];

const OWN_TYPES =
  /^(?:stream_event|attachment|(?:tool_)?progress|control_(?:request|response|cancel_request)|call-started|cost-state)$/;

export const isClaudeCode: Marks = (event) => {
  const { type, message, subtype } = event;
  if (type === 'assistant' || type === 'user') return isFields(message);
  if (type === 'system') return (subtype ?? event.content) !== undefined;
  if (type === 'result') return (subtype ?? event.result ?? event.usage ?? event.is_error) !== undefined;
  return OWN_TYPES.test(asText(type) ?? '') || (!('role' in event) && OWN_FIELDS.some((field) => field in event));
};
