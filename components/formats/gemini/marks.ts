import type { Marks } from '../format.js';

const OWN_FIELDS = ['projectHash', '$set', '$patch', '$rewindTo'];

/** Other formats use the same types, but without these fields. */
const FIELD_OF_TYPE = new Map<unknown, string>([
  ['init', 'session_id'],
  ['tool_use', 'tool_id'],
  ['tool_result', 'tool_id'],
  ['error', 'severity'],
  ['result', 'status'],
  ['gemini', 'id'],
]);

export const isGemini: Marks = (event) => {
  const { type, timestamp, content } = event;
  if (type === 'message') return typeof timestamp === 'string' && typeof content === 'string' && !('id' in event);
  if (type === 'user' || type === 'info' || type === 'warning')
    return 'id' in event && 'timestamp' in event && 'content' in event && !('message' in event);
  const field = FIELD_OF_TYPE.get(type);
  if (field) return field in event && !('subtype' in event);
  return OWN_FIELDS.some((own) => own in event) || ('response' in event && 'stats' in event);
};
