import type { Call } from '../../model/items.js';
import type { Memory } from '../../model/memory.js';
import { authorKey, type Author } from '../../model/nesting.js';
import type { Store } from '../../model/store.js';
import { asFields } from '../../text/narrow.js';
import { isSameValue } from '../../text/same-value.js';

/** An id that is in use. */
interface Claim {
  readonly id: string;
  /** The first key that led here. */
  readonly key: string;
  /** For a call: who made it. */
  author?: string;
  /** Its item was taken out of the conversation, so the keys that led here no longer do. */
  isFreed?: boolean;
}

export interface CallOpening extends Author {
  /** Names this use of the id, such as by its message. A replay gives the same key. */
  readonly key: string;
  readonly sourceId: string;
  readonly name?: string;
  readonly input?: unknown;
}

/** A call that has its result does not become another. */
export const isOtherCall = (call: Call, { name = call.name, input }: Omit<CallOpening, 'key' | 'sourceId'>): boolean =>
  call.result !== undefined &&
  (call.name !== name || (Object.keys(asFields(input)).length > 0 && !isSameValue(call.input, input)));

/**
 * Which item each of a source's keys stands for. Some providers number their calls anew in every step, and so does each
 * subagent; some give a message another id in each list. An item takes its source's id unless another has that.
 */
export class Ids {
  readonly #store: Store;
  readonly #kept: {
    byKey: Map<string, Claim>;
    byId: Map<string, Claim>;
    /** By the source's id: its calls, the one that was last spoken of last. */
    calls: Map<string, Claim[]>;
  };
  /** By the source's id: the calls that were given another before this reader came, as in a transcript of an older release. */
  readonly #unclaimed = new Map<string, string[]>();

  constructor(store: Store, memory: Memory, name: string) {
    this.#store = store;
    this.#kept = memory.remember(name, { byKey: new Map(), byId: new Map(), calls: new Map() });
    for (const { id, sourceId } of store.calls.values())
      if (sourceId !== undefined && !this.has(id) && !this.#unclaimed.get(sourceId)?.push(id))
        this.#unclaimed.set(sourceId, [id]);
  }

  get all(): string[] {
    return [...this.#kept.byId.keys()];
  }

  has(id: string): boolean {
    return this.#kept.byId.has(id);
  }

  get(key: string): string | undefined {
    const claim = this.#kept.byKey.get(key);
    return claim?.isFreed ? undefined : claim?.id;
  }

  firstKeyOf(id: string): string {
    return this.#kept.byId.get(id)?.key ?? id;
  }

  /** `key` is another name for the item with this id. */
  set(key: string, id: string): string {
    this.#claim(key, id);
    return id;
  }

  /** The id of any item but a call. */
  take(key: string): string {
    let id = this.get(key);
    if (id !== undefined) return id;
    id = key;
    for (let use = 2; this.has(id); use++) id = `${key}#${use}`;
    return this.set(key, id);
  }

  /** The id of a call that the source makes. Under a new key it is a new call, unless `repeats` says so of the last one. */
  openCall(opening: CallOpening, repeats?: (earlier: Call, isOwn: boolean) => boolean): string {
    const { key, sourceId } = opening;
    const author = authorKey(opening);
    const uses = this.#kept.calls.get(sourceId) ?? [];
    const repeated = (): string | undefined => {
      const last = uses.findLast((use) => use.author === author) ?? uses.at(-1);
      const call = last && this.#store.calls.get(last.id);
      return call && !isOtherCall(call, opening) && repeats?.(call, last.author === author) ? call.id : undefined;
    };
    const claim = this.#claim(key, this.get(key) ?? repeated() ?? this.#freeCallId(opening, uses.length));
    // A record that names no author, such as a request for approval, does not take a subagent's call from it.
    if (claim.author !== undefined && uses.includes(claim, -1)) claim.author ||= author;
    else {
      if (claim.author !== undefined && uses.includes(claim)) uses.splice(uses.indexOf(claim), 1);
      claim.author ||= author;
      this.#kept.calls.set(sourceId, uses.length ? (uses.push(claim), uses) : [claim]);
    }
    return claim.id;
  }

  /** The author's own latest call with this id. It may not have been written yet. */
  ownCallId(sourceId: unknown, author: Author = {}): string | undefined {
    const key = authorKey(author);
    return typeof sourceId === 'string'
      ? this.#kept.calls.get(sourceId)?.findLast((use) => use.author === key)?.id
      : undefined;
  }

  ownCall(sourceId: unknown, author?: Author): Call | undefined {
    return this.#store.calls.get(this.ownCallId(sourceId, author) ?? '');
  }

  /** The call that an id means at this point, as in a result. Told again under its `key`, it means what it did at first. */
  callId(sourceId: string, author: Author = {}, key?: string): string {
    const known = key === undefined ? undefined : this.get(key);
    if (known !== undefined) return known;
    const id = this.ownCallId(sourceId, author) ?? this.#kept.calls.get(sourceId)?.at(-1)?.id ?? sourceId;
    return key === undefined ? id : this.set(key, id);
  }

  /** For a record that does not say whose call it means: the latest with this id that fits. */
  callIdWhere(sourceId: string, fits: (call: Call) => boolean): string {
    const use = this.#kept.calls.get(sourceId)?.findLast(({ id }) => {
      const call = this.#store.calls.get(id);
      return call !== undefined && fits(call);
    });
    return use?.id ?? this.callId(sourceId);
  }

  /** Keys that one list holds side by side stand for two items, whatever they stood for before. */
  keepApart(keys: readonly string[]): void {
    const claimed = new Set<string | undefined>();
    for (const key of keys) {
      if (claimed.has(this.get(key))) this.#kept.byKey.delete(key);
      else claimed.add(this.get(key));
    }
  }

  free(id: string): void {
    const { byId, calls } = this.#kept;
    const claim = byId.get(id);
    if (!claim) return;
    claim.isFreed = true;
    byId.delete(id);
    const uses = calls.get(this.#store.calls.get(id)?.sourceId ?? id) ?? [];
    if (uses.includes(claim)) uses.splice(uses.indexOf(claim), 1);
  }

  #claim(key: string, id: string): Claim {
    const { byKey, byId } = this.#kept;
    let claim = byId.get(id);
    if (!claim) byId.set(id, (claim = { id, key }));
    byKey.set(key, claim);
    return claim;
  }

  /** A call that is shown and that no key has claimed came from the app, a page or a save, and may be this one. */
  #freeCallId(opening: CallOpening, useCount: number): string {
    const { sourceId } = opening;
    const isFree = (id: string): boolean => {
      const call = this.#store.calls.get(id);
      const isClaimed = this.#kept.byId.get(id)?.author !== undefined || this.#store.blocks.has(id);
      return !isClaimed && !(call && isOtherCall(call, opening));
    };
    if (isFree(sourceId)) return sourceId;
    const unclaimed = this.#unclaimed.get(sourceId) ?? [];
    const index = unclaimed.findIndex(isFree);
    let id = index < 0 ? undefined : unclaimed.splice(index, 1)[0];
    for (let use = Math.max(useCount + 1, 2); id === undefined || !isFree(id); use++) id = `${sourceId}#${use}`;
    return id;
  }
}
