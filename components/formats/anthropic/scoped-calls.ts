import type { Call } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, type Fields } from '../../text/narrow.js';

interface Use {
  readonly id: string;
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
  const counts = new Map<unknown, number>();
  return blocks.map(({ id }) => {
    const count = counts.get(id) ?? 0;
    counts.set(id, count + 1);
    return count;
  });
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
  readonly #uses = new Map<string, Use[]>();
  readonly #byMessage = new Map<string | undefined, Map<string, Use>>();
  readonly #byAuthor = new Map<string, Use>();
  readonly #withdrawn = new Set<string>();
  readonly #byRecord = new Map<string, string>();

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  /** The id for the call in `block`. Without a message id, it is the author's latest if that can still be the same. */
  open(block: Fields & { id: string }, messageId: string | undefined, author: Author, earlier = 0): string {
    const key = `${block.id} ${earlier}`;
    const who = authorKey(author);
    const ofMessage = this.#byMessage.get(messageId) ?? new Map<string, Use>();
    const use = ofMessage.get(key) ?? this.#choose(block, earlier ? `${messageId}:${earlier}` : messageId, who);
    if (messageId !== undefined) {
      this.#byMessage.set(messageId, ofMessage.set(key, use));
      use.author = who;
    }
    this.#byAuthor.set(`${block.id} ${who}`, use);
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
    const use = this.#byAuthor.get(`${sourceId} ${authorKey(author)}`);
    if (use) use.isClosed = true;
  }

  /** The call that an id means at this point. A record that comes again means what it did at first. */
  find(sourceId: string, author: Author = {}, recordId?: string): string {
    const key = `${sourceId} ${recordId}`;
    const use = this.#byAuthor.get(`${sourceId} ${authorKey(author)}`) ?? this.#uses.get(sourceId)?.at(-1);
    const id = this.#byRecord.get(key) ?? use?.id ?? sourceId;
    if (recordId !== undefined) this.#byRecord.set(key, id);
    return id;
  }

  /** For a record that does not say whose call it means: the latest with this id that fits. */
  findWhere(sourceId: string, fits: (call: Call) => boolean): string {
    const uses = this.#uses.get(sourceId) ?? [];
    const use = uses.findLast(({ id }) => {
      const call = this.#writer.calls.get(id);
      return call && fits(call);
    });
    return use?.id ?? this.find(sourceId);
  }

  findWithInput(sourceId: string, input: unknown): string {
    return this.findWhere(sourceId, (call) => isSameInput(call, input));
  }

  #choose(block: Fields & { id: string }, messageId: string | undefined, author: string): Use {
    const uses = this.#uses.get(block.id) ?? [];
    this.#uses.set(block.id, uses);
    const latest = this.#byAuthor.get(`${block.id} ${author}`) ?? uses.at(-1);
    if (latest && this.#isSame(latest, block, messageId, author)) return latest;
    // A restored transcript holds calls that this reader never saw.
    const first = this.#writer.calls.get(block.id);
    const scoped = `${block.id}#${messageId ?? uses.length + 1}`;
    const isTaken = first && (latest || this.#writer.calls.has(scoped) || this.#differs(first, block));
    const use = { id: isTaken || this.#withdrawn.has(block.id) ? scoped : block.id };
    uses.push(use);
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
