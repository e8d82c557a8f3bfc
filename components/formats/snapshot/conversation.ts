import { startAlike } from '../../model/counterparts.js';
import type { Item } from '../../model/items.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { isSameValue } from '../../text/same-value.js';
import { isPrompt, sortOf, withOwnKeys, writeEntry, type Entry } from './entries.js';
import { ItemIds } from './item-ids.js';
import { findRenamed } from './renaming.js';
import { inLostTurns, orderWith } from './unlisted.js';

/** Whether an item stays though a list leaves it out. One that `isNested` is a subagent's. */
export type Spared = (item: Item, isNested: boolean) => boolean;

/**
 * The items of a source that both streams its messages and gives them as lists. A list is the whole truth: its order, its
 * edits and its removals. Items that came another way, from the app or from another format, are left alone.
 */
export class Conversation {
  readonly #writer: TranscriptWriter;
  readonly #renames: boolean;
  readonly #ids = new ItemIds();
  /** By item id: what a list last said of it, and of a call's result. */
  readonly #told = new Map<string, Entry>();
  readonly #results = new Map<string, Entry>();
  readonly #companions = new Set<string>();
  /** The items that a stream has made. */
  readonly #streamed = new Set<string>();
  /** The last list, with the item of each entry, while nothing else has been written. */
  #last: { entry: Entry; readonly id: string }[] = [];

  /** `renames`: the source may give a message another id in each list. Without it, only a streamed item's id may change. */
  constructor(writer: TranscriptWriter, { renames = false } = {}) {
    this.#writer = writer;
    this.#renames = renames;
  }

  /** The id under which to write a streamed item, for which later lists speak. A call gives its `sourceId`. */
  idFor(key: string, sourceId?: string): string {
    this.#last = [];
    return this.#ids.take(key, sourceId);
  }

  knows(key: string): boolean {
    return this.#ids.get(key) !== undefined;
  }

  /** `key` is another name for an item that is there. */
  alias(key: string, id: string): void {
    this.#ids.set(key, id);
  }

  /** The id of the call that the source means by `sourceId` at this point. */
  latestCall(sourceId: string): string {
    return this.#ids.latestCall(sourceId);
  }

  /** Whether a streamed entry's key is that of other words, which a saved transcript or a list has brought. */
  wouldOverwrite(entry: Entry): boolean {
    const item = this.#streamed.has(entry.key) ? undefined : this.#writer.item(entry.key);
    return item !== undefined && 'text' in item && 'text' in entry && !startAlike(item.text, entry.text);
  }

  /** Writes what a stream says of an item, and returns its id. */
  write(entry: Entry): string {
    const id = this.#idOf(entry);
    if (!this.#writer.item(id)) this.#streamed.add(id);
    writeEntry(this.#writer, id, entry);
    return id;
  }

  /** Names an item that no list will hold, such as a turn's end. It keeps its place in its turn, and goes when that goes. */
  accompany(id: string): string {
    this.#companions.add(id);
    return id;
  }

  remove(id: string): void {
    this.#writer.remove(id);
    this.#writer.remove(`result:${id}`);
    this.#ids.free(id);
    for (const known of [this.#told, this.#results, this.#companions, this.#streamed]) known.delete(id);
    this.#last = [];
  }

  /** Takes some of the messages: they are added or corrected, and nothing is removed. */
  add(entries: readonly Entry[]): void {
    const { items } = this.#writer;
    if (entries.some((entry) => this.#isNew(entry)))
      this.#rename(entries, items.slice(items.findLastIndex(({ id }) => this.#told.has(id)) + 1));
    this.#last = [];
    for (const entry of entries) {
      const id = (entry.kind === 'result' ? this.#ids.get(entry.key) : undefined) ?? this.#idOf(entry);
      const item = this.#writer.item(id);
      const order = item && !canBecome(item, this.#told.get(id), entry) ? items.map((each) => each.id) : undefined;
      this.#tell(id, entry);
      if (order) this.#writer.arrange(order);
    }
  }

  /** Takes all the messages. An item that they leave out is removed, unless it is `spared`. */
  replace(given: readonly Entry[], spared: Spared = () => false): void {
    if (this.#followed(given, spared)) return;
    const entries = withOwnKeys(given);
    this.#ids.keepApart(entries.flatMap(({ kind, key }) => (kind === 'result' ? [] : key)));
    const shown = [...this.#writer.items];
    const held = this.#ids.all.flatMap((id) => this.#writer.item(id) ?? []);
    for (const entry of entries) {
      const item = entry.kind === 'result' ? undefined : this.#itemOf(entry);
      if (item && sortOf(item) !== sortOf(entry)) this.remove(item.id);
    }
    const candidates = [...new Set([...shown, ...held])];
    this.#rename(entries, this.#renames ? candidates : candidates.filter(({ id }) => !this.#told.has(id)));
    this.#removeUnlisted(entries, shown, spared);
    const last = entries.map((entry) => ({ entry, id: this.#idOf(entry) }));
    const answered = new Set(last.flatMap(({ entry, id }) => (entry.kind === 'result' ? id : [])));
    for (const { id } of last) if (!answered.has(id) && this.#results.delete(id)) this.#erase(id);
    for (const { entry, id } of last) this.#tell(id, entry, spared);
    const listed = new Set(last.flatMap(({ id }) => this.#writer.item(id) ?? this.#writer.item(`result:${id}`) ?? []));
    const floats = ({ id }: Item): boolean => this.#ids.has(id) || this.#companions.has(id);
    this.#writer.arrange(orderWith([...listed], shown, floats));
    this.#last = last;
  }

  /** A list that comes with every token has the same entries as the last one. True if writing their changes was enough. */
  #followed(entries: readonly Entry[], spared: Spared): boolean {
    const last = this.#last;
    if (last.length === 0 || entries.length !== last.length) return false;
    return last.every((known, index) => {
      const entry = entries[index];
      if (entry === known.entry) return true;
      if (entry?.key !== known.entry.key || sortOf(entry) !== sortOf(known.entry)) return false;
      const item = this.#writer.item(known.id);
      this.#tell(known.id, (known.entry = entry), spared);
      return item === this.#writer.item(known.id);
    });
  }

  #idOf(entry: Entry): string {
    if (entry.kind !== 'result') return this.idFor(entry.key, entry.kind === 'call' ? entry.sourceId : undefined);
    const id = this.latestCall(entry.sourceId);
    this.#ids.set(entry.key, id);
    return id;
  }

  #itemOf({ key }: Entry): Item | undefined {
    const id = this.#ids.get(key);
    return id === undefined ? undefined : this.#writer.item(id);
  }

  #isNew(entry: Entry): boolean {
    return entry.kind !== 'result' && !this.knows(entry.key);
  }

  /** A prompt that the app drew at once is a candidate too. */
  #rename(entries: readonly Entry[], items: readonly Item[]): void {
    const named = new Set(entries.map(({ kind, key }) => kind !== 'result' && (this.#ids.get(key) ?? key)));
    const free = items.filter((item) => !named.has(item.id) && (this.#ids.has(item.id) || isPrompt(item)));
    const fresh = entries.filter((entry) => this.#isNew(entry) && !this.#writer.item(entry.key));
    for (const [{ key }, { id }] of findRenamed(fresh, free)) this.#ids.set(key, id);
  }

  #removeUnlisted(entries: readonly Entry[], shown: readonly Item[], spared: Spared): void {
    const called = new Set(entries.flatMap((entry) => (entry.kind === 'call' ? entry.sourceId : [])));
    // Some sources list a result without its call.
    const listed = new Set(
      entries.flatMap((entry) =>
        entry.kind !== 'result'
          ? (this.#ids.get(entry.key) ?? [])
          : called.has(entry.sourceId)
            ? []
            : this.#idOf(entry),
      ),
    );
    const topLevel = new Set(shown);
    const isSpared = (item: Item | undefined): boolean =>
      item !== undefined && entries.length > 0 && spared(item, !topLevel.has(item));
    const gone = new Set(this.#ids.all.filter((id) => !listed.has(id) && !isSpared(this.#writer.item(id))));
    const lost = entries.length === 0 ? shown : gone.size ? inLostTurns(shown, gone, listed) : [];
    for (const { id } of lost) if (!listed.has(id) && (this.#ids.has(id) || this.#companions.has(id))) gone.add(id);
    for (const id of [...gone].reverse()) this.remove(id);
  }

  /** Removes an item that is to be written anew under the same id. */
  #erase(id: string): void {
    this.#writer.remove(id);
    this.#told.delete(id);
  }

  #tell(id: string, entry: Entry, spared?: Spared): void {
    const known = entry.kind === 'result' ? this.#results : this.#told;
    const item = this.#writer.item(id);
    const earlier = known.get(id);
    if (item && isSameValue(earlier, entry)) return;
    if (item && !canBecome(item, earlier, entry)) this.#erase(id);
    else if (item && 'streaming' in item && 'text' in entry && !entry.text.startsWith(item.text)) {
      const isAheadOfList = item.streaming && item.text.startsWith(entry.text) && spared?.(item, false);
      if (!isAheadOfList) this.#writer.replaceText(id, entry.text);
    }
    if (entry.kind === 'call' && !this.#writer.item(id)) this.#results.delete(id);
    known.set(id, entry);
    writeEntry(this.#writer, id, entry);
  }
}

/** The writer never changes a notice's text, empties a message, or takes back an attachment, a whole input or a decision. */
function canBecome(item: Item, earlier: Entry | undefined, entry: Entry): boolean {
  if (item.kind === 'notice') return entry.kind === 'notice' && entry.text === item.text;
  if (entry.kind === 'call' && earlier?.kind === 'call')
    return (
      !(earlier.verdict && earlier.verdict.decision !== entry.verdict?.decision) &&
      !(entry.streaming && !earlier.streaming)
    );
  if (entry.kind !== 'message' || earlier?.kind !== 'message') return true;
  const keepsAll = (earlier.attachments ?? []).every((each, index) => isSameValue(each, entry.attachments?.[index]));
  return keepsAll && Boolean(entry.text.trim() || entry.attachments?.length);
}
