import type { Call } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, type Fields } from '../../text/narrow.js';

interface Use {
  readonly id: string;
  readonly sourceId: string;
  /** The use of the same id before this one. */
  readonly former?: Use;
  /** Counted from 1. */
  readonly number: number;
  /** Absent while only a record that names no message has told of the call. */
  author?: string;
  /** The call's message has ended, so that another message cannot be more of it. */
  isClosed?: boolean;
}

/** Anthropic never gives one of its own ids to two calls. */
const UNIQUE_ID = /^(?:srv|mcp)?toolu_\w{20}/;

export const authorKey = ({ parentId, agentId }: Author): string => parentId ?? agentId ?? '';

/** For each block, how many before it had its id. A stored message may hold all the steps of a turn. */
export function earlierUses(blocks: readonly Fields[]): number[] {
  if (blocks.length < 2) return [0];
  const counts = new Map<unknown, number>();
  return blocks.map(({ id }) => {
    const count = counts.get(id) ?? 0;
    counts.set(id, count + 1);
    return count;
  });
}

function mapIn<Value>(maps: Map<string, Map<string, Value>>, key: string): Map<string, Value> {
  let map = maps.get(key);
  if (!map) maps.set(key, (map = new Map<string, Value>()));
  return map;
}

const hasInput = (input: unknown): boolean => Object.keys(asFields(input)).length > 0;

const isSameInput = (call: Call | undefined, input: unknown): boolean =>
  JSON.stringify(call?.input) === JSON.stringify(input);

/**
 * Other providers behind this API number their calls `call_0` anew in each message, and so does each subagent. The same
 * call also comes more than once: in a snapshot, a permission request and a resumed log. This tells the two apart.
 */
export class ScopedCalls {
  readonly #writer: TranscriptWriter;
  readonly #latest = new Map<string, Use>();
  readonly #byMessage = new Map<string, Map<string, Use>>();
  readonly #byAuthor = new Map<string, Map<string, Use>>();
  readonly #withdrawn = new Set<string>();
  readonly #byRecord = new Map<string, Pick<Use, 'id' | 'sourceId'>>();

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  /** The id for the call in `block`. Without a message id, it is the author's latest if that can still be the same. */
  open(block: Fields & { id: string }, messageId: string | undefined, author: Author, earlier = 0): string {
    const key = earlier ? `${block.id} ${earlier}` : block.id;
    const who = authorKey(author);
    const ofMessage = messageId === undefined ? undefined : mapIn(this.#byMessage, messageId);
    const use = ofMessage?.get(key) ?? this.#choose(block, earlier ? `${messageId}:${earlier}` : messageId, who);
    if (ofMessage) {
      ofMessage.set(key, use);
      use.author = who;
    }
    mapIn(this.#byAuthor, who).set(block.id, use);
    return use.id;
  }

  /** The message was removed, so its ids are free again. */
  forget(messageId: string): void {
    this.#byMessage.delete(messageId);
  }

  /** Takes back an item of a failed attempt. The retry may use the same id for its call. */
  withdraw(id: string): void {
    if (this.#writer.calls.has(id)) this.#withdrawn.add(id);
    this.#writer.withdraw(id);
  }

  /** The author's message has ended with this call in it. */
  close(sourceId: string, author: Author): void {
    const use = this.#byAuthor.get(authorKey(author))?.get(sourceId);
    if (use) use.isClosed = true;
  }

  /** The call that an id means at this point. A record that comes again means what it did at first. */
  find(sourceId: string, author: Author = {}, recordId?: string): string {
    const use = this.#latestOf(sourceId, authorKey(author)) ?? { id: sourceId, sourceId };
    if (recordId === undefined) return use.id;
    // Few records name a second call.
    const isFirst = (this.#byRecord.get(recordId) ?? use).sourceId === sourceId;
    const key = isFirst ? recordId : `${recordId} ${sourceId}`;
    const meant = this.#byRecord.get(key) ?? use;
    this.#byRecord.set(key, meant);
    return meant.id;
  }

  /** For a record that does not say whose call it means: the latest with this id that fits. */
  findWhere(sourceId: string, fits: (call: Call) => boolean): string {
    for (let use = this.#latest.get(sourceId); use; use = use.former) {
      const call = this.#writer.calls.get(use.id);
      if (call && fits(call)) return use.id;
    }
    return this.find(sourceId);
  }

  findWithInput(sourceId: string, input: unknown): string {
    return this.findWhere(sourceId, (call) => isSameInput(call, input));
  }

  #latestOf(sourceId: string, author: string): Use | undefined {
    return this.#byAuthor.get(author)?.get(sourceId) ?? this.#latest.get(sourceId);
  }

  #choose(block: Fields & { id: string }, messageId: string | undefined, author: string): Use {
    const { id: sourceId } = block;
    const former = this.#latest.get(sourceId);
    const latest = former && this.#latestOf(sourceId, author);
    if (latest && this.#isSame(latest, block, messageId, author)) return latest;
    const number = (former?.number ?? 0) + 1;
    // A restored transcript holds calls that this reader never saw.
    const first = this.#writer.calls.get(sourceId);
    const scoped = `${sourceId}#${messageId ?? number}`;
    const isTaken = first && (latest || this.#writer.calls.has(scoped) || this.#differs(first, block));
    const id = isTaken || this.#withdrawn.has(sourceId) ? scoped : sourceId;
    const use = { id, sourceId, former, number, author: undefined };
    this.#latest.set(sourceId, use);
    return use;
  }

  #isSame(use: Use, block: Fields & { id: string }, messageId: string | undefined, author: string): boolean {
    const call = this.#writer.calls.get(use.id);
    if (!call || this.#differs(call, block)) return false;
    if (UNIQUE_ID.test(block.id) || (messageId === undefined && isSameInput(call, block.input))) return true;
    if (use.author === undefined) return !call.result || isSameInput(call, block.input);
    const isOver = call.result || use.isClosed || call.status === 'interrupted' || call.status === 'unanswered';
    return use.author === author && !isOver;
  }

  #differs(call: Call, { name, input }: Fields): boolean {
    return call.result !== undefined && (call.name !== name || (hasInput(input) && !isSameInput(call, input)));
  }
}
