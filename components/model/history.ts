import { isSameValue } from '../text/same-value.js';
import type { CallFields, CallLedger } from './call-ledger.js';
import type { Call, Item } from './items.js';
import { isPrompt, type Nesting } from './nesting.js';
import { isRewound, isUnfinished, type Store } from './store.js';
import type { Turns } from './turns.js';
import { largestOf, statementId } from './usage.js';
import { walk } from './walk.js';

/** What one of a transcript's first events did. */
export interface Step {
  readonly added: readonly Item[];
  /** The items that it added or changed, each with a copy of how it left them. */
  readonly changed: ReadonlyMap<Item, Item>;
  /** How many records of usage there were after it. */
  readonly recordCount: number;
}

export const startAlike = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

function isSameItem(older: Item, known: Item | undefined): boolean {
  if (known?.kind !== older.kind) return false;
  if (older.kind === 'call' && known.kind === 'call')
    return older.name === known.name && (older.status === 'streaming' || isSameValue(older.input, known.input));
  return !('text' in older && 'text' in known) || startAlike(older.text, known.text);
}

/** These say which item it is and where, and not what it holds. */
const PLACE_FIELDS = ['id', 'sourceId', 'parentId', 'items'];

const fieldOf = (item: Item, key: string): unknown => Reflect.get(item, key);

const differences = (a: Item, b: Item): string[] =>
  Object.keys({ ...a, ...b }).filter(
    (key) => !PLACE_FIELDS.includes(key) && !isSameValue(fieldOf(a, key), fieldOf(b, key)),
  );

/**
 * Where an older page meets a transcript. Its first events are read once more, `joined` to the page. What they then make
 * of an item replaces what they made of it at first, except where a later event or the app has changed that since.
 */
class Seam {
  /** For an item of the joined reading, the one that is shown for it; `undefined` if that is gone. */
  readonly shown = new Map<Item, Item | undefined>();
  /** For a shown item, what the first events made of it. */
  readonly firstReading: ReadonlyMap<Item, Item>;
  /** The shown items whose place, if they still have one, is for the joined reading to say. */
  readonly #loose = new Set<Item>();

  constructor(store: Store, first: readonly Step[], joined: Store, again: readonly Step[]) {
    this.firstReading = new Map(first.flatMap(({ changed }) => [...changed]));
    const free = new Set(walk(joined.items));
    const paired = new Set<Item>();
    const pair = (item: Item, better: Item | undefined): void => {
      if (better?.kind !== item.kind || paired.has(item) || !free.delete(better)) return;
      paired.add(item);
      this.shown.set(better, store.holds(item) ? item : undefined);
    };
    // An id may depend on what was read before, so it proves little. What counts is that one event wrote both.
    for (const itemsOf of [(step: Step) => step.added, (step: Step) => [...step.changed.keys()].reverse()])
      for (const needsId of [true, false])
        first.forEach((step, at) => {
          const others = again[at] ? itemsOf(again[at]) : [];
          for (const item of itemsOf(step).filter((each) => needsId || store.holds(each)))
            for (const better of others) if (!needsId || item.id === better.id) pair(item, better);
        });
    for (const [item, asRead] of this.firstReading) {
      if (!store.holds(item)) continue;
      // An event that only repeats the page wrote nothing after it.
      const namesake = joined.namesakeOf(item);
      if (namesake && isSameItem(namesake, asRead)) pair(item, namesake);
      const owner = store.ownerOf(item);
      const isInPlace = !owner || this.firstReading.has(owner);
      if (isInPlace && (paired.has(item) || differences(item, asRead).length === 0)) this.#loose.add(item);
    }
  }

  /** The fields that a shown item takes from the joined reading. The reader's own answer to a request stays. */
  corrections(item: Item, better: Item): Partial<Item> {
    const first = this.firstReading.get(item) ?? better;
    const isDecided = item.kind === 'call' && item.approval?.decision;
    const keys = differences(first, better).filter(
      (key) => isSameValue(fieldOf(item, key), fieldOf(first, key)) && !(key === 'approval' && isDecided),
    );
    return Object.fromEntries(keys.map((key) => [key, fieldOf(better, key)]));
  }

  /** One list of the joined reading, with the shown items for their counterparts. Others keep their place among these. */
  merge(joined: readonly Item[], shown: readonly Item[]): Item[] {
    const placed = joined.flatMap((better) => {
      const item = this.shown.has(better) ? this.shown.get(better) : better;
      if (item && 'items' in item && 'items' in better)
        this.#fill(item, better.items, item === better ? [] : item.items);
      return item && (item === better || this.#loose.has(item)) ? item : [];
    });
    const [here, kept] = [new Set(placed), new Set(this.shown.values())];
    const before = new Map<Item, Item[]>();
    let others: Item[] = [];
    for (const item of shown) {
      if (here.has(item)) {
        before.set(item, others);
        others = [];
      } else if (!this.#loose.has(item)) others.push(item);
      else if (!kept.has(item) && 'items' in item && this.#fill(item, [], item.items)) others.push(item);
    }
    return [...placed.flatMap((item) => [...(before.get(item) ?? []), item]), ...others];
  }

  /** True if the owner then holds anything. */
  #fill(owner: Item, joined: readonly Item[], shown: readonly Item[]): boolean {
    if (joined.length + shown.length === 0) return false;
    return Object.assign(owner, { items: this.merge(joined, shown) }).items.length > 0;
  }
}

interface Parts {
  readonly store: Store;
  readonly nesting: Nesting;
  readonly ledger: CallLedger;
  readonly turns: Turns;
}

/** Such as `call_0`, which a provider may give again in any step. */
const COUNTED_ID = /(?:^|[_:#.-])\d{1,4}$/;

const waitsForCall = (item: Item): boolean => item.kind === 'result' || (item.kind === 'activity' && !item.rewound);

const sourceIdOf = ({ id, sourceId = id }: Call): string => sourceId;

const hasInput = ({ input }: Call): boolean => !isSameValue(input, {});

/** Some sources tell of a call again when it ends, so a page may start with a call that the one before it left open. */
const continues = (later: Call, open: Call): boolean =>
  !hasInput(later) || !hasInput(open) || isSameValue(later.input, open.input) || later.action.kind === open.action.kind;

/**
 * Puts pages of older history before what a transcript holds. A page has a reader of its own, so that no live one is
 * disturbed. Its ids may therefore be in use already, or come into use later; then it is the older item that takes another.
 */
export class History {
  readonly #store: Store;
  readonly #nesting: Nesting;
  readonly #ledger: CallLedger;
  readonly #turns: Turns;
  readonly #prepended = new WeakSet<Item>();
  #pageCount = 0;
  /** For text that began on an older page: that start, which the live reader never saw, and what it saw first. */
  readonly #starts = new WeakMap<Item, readonly [unseen: string, seen: string]>();
  constructor({ store, nesting, ledger, turns }: Parts) {
    this.#turns = turns;
    this.#store = store;
    this.#nesting = nesting;
    this.#ledger = ledger;
  }

  /**
   * `older` has read the page and then the transcript's first events. What those did is in `first`, and what they did
   * there in `again`. Returns the item that is now shown for each of `older`.
   */
  prepend(older: Parts, first: readonly Step[], again: readonly Step[]): (item: Item) => Item {
    const [store, turns] = [this.#store, this.#turns];
    this.#pageCount++;
    store.cwd ??= older.store.cwd;
    store.about = { ...older.store.about, ...store.about };
    store.keepingEnd(() => [turns, older.turns].forEach((each) => each.tentative === 'stopped' && each.reopen()));
    const seam = new Seam(store, first, older.store, again);
    const shownFor = (item: Item): Item => seam.shown.get(item) ?? item;
    const later = store.items.filter((item) => !seam.firstReading.has(item));
    const boundary = later.findIndex((item) => item.kind === 'turn-end' || isPrompt(item));
    const next = later[boundary];
    if (next && isPrompt(next) && first.length === 0) older.turns.close();
    const [known, { tentative }] = [turns.records, later.length ? turns : older.turns];
    // An end that was only tentative may have been taken back by later work. Its turn then goes on.
    const pause = older.turns.tentative && older.turns.lastEnd;
    const takenBack = pause && !store.holds(shownFor(pause)) && seam.shown.has(pause) ? pause : undefined;
    const records = older.turns.records.map((record) => {
      const end = older.store.blocks.get(record.turnId ?? '');
      return { record, end: end === takenBack ? undefined : end };
    });
    const links = [...older.nesting.links()].map(([agentId, id]) => ({ agentId, id, call: older.store.calls.get(id) }));
    store.keepingEnd(() => {
      for (const [better, item] of seam.shown) if (item) this.#correct(item, better, seam, older);
      this.#joinLater(older, seam, boundary < 0 ? later : later.slice(0, boundary));
      const fresh = [...walk(older.store.items)].filter((item) => !seam.shown.has(item));
      this.#admit(fresh, older);
      store.reset(seam.merge(older.store.items, store.items));
      for (const { agentId, id, call } of links) this.#nesting.link(agentId, call ? shownFor(call).id : id);
      this.#nesting.placeLinkedWork();
      for (const item of fresh.toReversed()) if (item.kind === 'call') this.#adoptLaterParts(item);
      const isOver = store.ended || boundary >= 0;
      for (const item of fresh) if (isUnfinished(item) && (isOver || item.kind !== 'call')) this.#settle(item);
      // A turn that the page leaves open ends with the first end after it.
      const nextEnd = later.find(({ kind }) => kind === 'turn-end');
      const told = new Map(known.map((record) => [record.id, record]));
      const ofPage = records.flatMap(({ record, end }) => {
        const id = record.covers === 'turn' && end ? statementId(shownFor(end).id) : record.id;
        const turnId = (end ? shownFor(end) : nextEnd)?.id ?? record.turnId;
        const isGone = end && !store.blocks.has(shownFor(end).id);
        return isGone ? [] : { ...record, ...largestOf(record, told.get(id) ?? {}), id, turnId };
      });
      const readAgain = first.at(-1)?.recordCount ?? 0;
      turns.reset([...ofPage, ...known.filter(({ covers }, index) => index >= readAgain || covers === 'turn')]);
      if (store.items.at(-1)?.kind === 'turn-end') turns.tentative = tentative;
      if (store.ended) turns.close('stopped');
    });
    return shownFor;
  }

  /**
   * Text is about to be written under this id. If an older item says something else there, it steps aside.
   * Gives the text with the start that it had on an older page.
   */
  makeRoomForText(id: string, text: string): string {
    const item = this.#pageCount ? this.#store.blocks.get(id) : undefined;
    if (!item) return text;
    if (this.#prepended.has(item) && 'text' in item && !startAlike(item.text, text)) this.#stepAside(item);
    const [unseen = '', seen = ''] = this.#starts.get(item) ?? [];
    return text.startsWith(unseen + seen) || !startAlike(text, seen) ? text : unseen + text;
  }

  makeRoomForCall({ id, input, streaming }: CallFields): void {
    const call = this.#pageCount ? this.#store.calls.get(id) : undefined;
    if (!call || !this.#prepended.has(call) || isUnfinished(call)) return;
    if (streaming ? COUNTED_ID.test(id) : input != null && !isSameValue(input, call.input)) this.#stepAside(call);
  }

  #correct(item: Item, better: Item, seam: Seam, { ledger }: Parts): void {
    const first = seam.firstReading.get(item);
    this.#store.update(item, seam.corrections(item, better));
    if (item.kind === 'call') {
      if (ledger.stated.has(better.id)) this.#ledger.stated.add(item.id);
      if (!isUnfinished(item)) this.#store.update(item, this.#ledger.approvals.closedBy(item, item.status));
    } else if ('streaming' in item && 'text' in better && first && 'text' in first) {
      if (!better.text.endsWith(first.text) || better.text === first.text) return;
      const start = better.text.slice(0, better.text.length - first.text.length);
      const [unseen = '', seen = first.text] = this.#starts.get(item) ?? [];
      this.#starts.set(item, [start + unseen, seen]);
      if (!item.text.startsWith(better.text) && item.text.startsWith(first.text))
        this.#store.update(item, { text: start + item.text });
    }
  }

  /** Finds the page's items that are shown already, though the first events did not tell of them. */
  #joinLater({ store }: Parts, seam: Seam, firstTurn: readonly Item[]): void {
    // A rewind is named after its first item, so a name that the first events gave may now be another's.
    const isRenamed = (known: Item | undefined): boolean => isRewound(known) && seam.firstReading.has(known);
    const items = store.items.filter((item) => !seam.shown.has(item) && !isRenamed(this.#store.namesakeOf(item)));
    const overlap = this.#overlapIn(items);
    for (const item of walk(items.slice(overlap))) seam.shown.set(item, undefined);
    const calls = firstTurn.filter((item) => item.kind === 'call');
    for (const item of items.slice(0, overlap)) {
      const known = this.#store.namesakeOf(item);
      if (item.kind === 'activity' && known?.kind === 'activity') seam.shown.set(item, known);
      if (item.kind !== 'call' || item.result || this.#ledger.hasResultFor(sourceIdOf(item))) continue;
      const later = calls.find((call) => sourceIdOf(call) === sourceIdOf(item));
      if (!later || !continues(later, item)) continue;
      this.#ledger.write({ id: later.id, name: item.name, input: hasInput(later) ? undefined : item.input });
      seam.shown.set(item, later);
    }
  }

  /** A page may end with the items that the transcript starts with. Gives the index of the first. */
  #overlapIn(items: readonly Item[]): number {
    const first = this.#store.items.find((item) => !waitsForCall(item));
    const start =
      items.findLastIndex((item) => !isSameItem(item, this.#store.namesakeOf(item)) && item.kind !== 'turn-end') + 1;
    const index = items.findIndex((item, at) => at >= start && this.#store.namesakeOf(item) === first);
    if (index >= 0 && first) return index;
    return start === 0 && items.some(({ kind }) => kind !== 'turn-end') ? 0 : items.length;
  }

  #admit(items: readonly Item[], { ledger }: Parts): void {
    const ownIds = new Set(items.map(({ id }) => id));
    for (const item of items) {
      const { id } = item;
      if (this.#isTaken(id)) rename(item, this.#freeId(id, ownIds));
      this.#prepended.add(item);
      if (item.kind === 'call') this.#ledger.takeOver(ledger, id, item.id);
      const early = item.kind === 'result' && item.id === id ? ledger.earlyResults.get(item.callId) : undefined;
      if (early && item.kind === 'result') this.#ledger.earlyResults.set(item.callId, early);
    }
  }

  #adoptLaterParts(call: Call): void {
    for (const id of new Set([call.id, sourceIdOf(call)])) {
      this.#nesting.adoptWork(call.id, id);
      this.#ledger.adoptResult(call.id, id);
    }
    if (!call.result) this.#ledger.adoptDisplacedResult(call.id, sourceIdOf(call));
    if (call.result && call.status !== 'background')
      for (const item of walk(call.items)) if (isUnfinished(item)) this.#settle(item);
  }

  /** The conversation went on without it. Background work may still report. */
  #settle(item: Item): void {
    if (item.kind === 'message' || item.kind === 'thinking') this.#store.update(item, { streaming: false });
    else if (item.kind !== 'call' || (item.status === 'background' && !this.#store.ended)) return;
    else if (item.status === 'streaming') this.#ledger.interrupt(item);
    else this.#store.update(item, { status: 'unanswered' });
  }

  #stepAside(item: Item): void {
    const { id } = item;
    this.#store.reindex(item, () => rename(item, this.#freeId(id)));
    if (item.kind !== 'call') return;
    this.#ledger.takeOver(this.#ledger, id, item.id);
    this.#ledger.forget(id);
  }

  #isTaken(id: string): boolean {
    return this.#store.calls.has(id) || this.#store.blocks.has(id);
  }

  #freeId(id: string, alsoTaken?: ReadonlySet<string>): string {
    for (let count = this.#pageCount; ; count++) {
      const free = `${id}~${count}`;
      if (!this.#isTaken(free) && !alsoTaken?.has(free)) return free;
    }
  }
}

function rename(item: Item, id: string): void {
  if (item.kind === 'call') {
    Object.assign(item, { sourceId: item.sourceId ?? item.id });
    for (const child of item.items) if (child.kind === 'call') Object.assign(child, { parentId: id });
  }
  Object.assign(item, { id });
}
