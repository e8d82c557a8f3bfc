import type { NoticeTopic } from '../../model/items.js';
import { asFields, asText, type Fields } from '../../text/narrow.js';

/** The app is to send another request, with results or without. */
export const TURN_GOES_ON: readonly unknown[] = ['tool_use', 'pause_turn', 'compaction', undefined, null];

/** `end_turn`, `stop_sequence` and the reasons above need no word. */
const TOPICS = new Map<unknown, NoticeTopic>([
  ['refusal', 'refusal'],
  ['max_tokens', 'limit'],
  ['model_context_window_exceeded', 'limit'],
  ['server_timeout', 'error'],
  ['schema_enforcement_failed', 'error'],
]);

/** Why a message ended before its answer did. */
export function stopNotice({
  stop_reason: reason,
  stop_details: details,
}: Fields): { topic: NoticeTopic; text: string } | undefined {
  const topic = TOPICS.get(reason);
  if (!topic) return undefined;
  const { category, explanation } = asFields(details);
  const words = topic === 'refusal' ? [category, explanation] : [reason];
  return { topic, text: words.filter((word) => asText(word)).join(': ') };
}
