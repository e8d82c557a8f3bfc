/** What the formats of chat models turn their messages into, before anything is written. */
import type { Verdict } from '../../model/call-ledger.js';
import type { Circumstances, Usage } from '../../model/items.js';
import { parseJson } from '../../text/narrow.js';
import { PartialJson } from '../../text/partial-json.js';
import type { CallEntry, Entry } from '../snapshot/entries.js';

/** An answer to the request of the nearest call before it that has this `sourceId`. */
export interface VerdictLine extends Verdict {
  readonly kind: 'verdict';
  readonly sourceId: string;
}

/** The model has finished one reply. */
export interface ReplyEnd extends Omit<Circumstances, 'metadata'> {
  readonly kind: 'reply-end';
  readonly replyId: string;
  readonly usage?: Usage;
  /** It waits for no tool. */
  readonly endsTurn: boolean;
}

export type Line = Entry | VerdictLine | ReplyEnd;

export const isEntry = (line: Line): line is Entry => line.kind !== 'verdict' && line.kind !== 'reply-end';

/** A call's input, which may be given as JSON text. If that text is cut off, so is the call. */
export function inputFrom(json: unknown): Pick<CallEntry, 'input' | 'json' | 'streaming' | 'overtaken'> {
  if (typeof json !== 'string') return { input: json };
  const input = json.trim() ? parseJson(json) : {};
  if (input !== undefined) return { input };
  const partial = new PartialJson();
  partial.push(json);
  return partial.isCutOff ? { json, streaming: true, overtaken: true } : { input: json };
}

const LIMIT = /^(?:length|max_\w+|\w+_exceeded)$/i;
const REFUSAL = /^(?:content_filter|refusal|safety)$/i;

/** The notice for a reply that the model did not end by its own choice. */
export function stopNotice(replyId: string, reason: unknown): Entry[] {
  if (typeof reason !== 'string' || !(LIMIT.test(reason) || REFUSAL.test(reason))) return [];
  return [{ kind: 'notice', key: `${replyId}:stop`, topic: LIMIT.test(reason) ? 'limit' : 'refusal', text: reason }];
}
