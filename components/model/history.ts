import { fingerprint } from '../text/fingerprint.js';
import { jsonOf } from '../text/json-text.js';
import { isSameValue } from '../text/same-value.js';
import type { CallFields, CallLedger } from './call-ledger.js';
import type { Call, Item, Owner } from './items.js';
import { isPrompt, type Nesting } from './nesting.js';
import { isUnfinished, type Store } from './store.js';
import { walk } from './walk.js';

interface Parts {
  readonly store: Store;
  readonly nesting: Nesting;
  readonly ledger: CallLedger;
}

/** Such as `call_0`, which a provider may give again in any step. */
const COUNTED_ID = /(?:^|[_:#.-])\d{1,4}$/;

const waitsForCall = (item: Item): boolean => item.kind === 'result' || (item.kind === 'activity' && !item.rewound);

const startAlike = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

function isSameItem(older: Item, known: Item | undefined): boolean {
  if (known?.kind !== older.kind) return false;
  if (older.kind === 'call' && known.kind === 'call')
    return older.name === known.name && (older.status === 'streaming' || isSameValue(older.input, known.input));
  return !('text' in older && 'text' in known) || startAlike(older.text, known.text);
}

const sourceIdOf = ({ id, sourceId = id }: Call): string => sourceId;

const hasInput = ({ input }: Call): boolean => !isSameValue(input, {});

/** Some sources tell of a call again when it ends, so a page may start with a call that the one before it left open. */
const continues = (later: Call, open: Call): boolean =>
  !hasInput(later) || !hasInput(open) || isSameValue(later.input, open.input) || later.action.kind === open.action.kind;

/**
 * Puts pages of older history before what a transcript holds. Each page is read on its own, so that no live reader is
 * disturbed. Its ids may therefore be in use already, or come into use later; then it is the older item that takes another.
 */
export class History {
  readonly #store: Store;
  readonly #nesting: Nesting;
  readonly #ledger: CallLedger;
  readonly #prepended = new WeakSet<Item>();
  /** The first item of each page, by the page's fingerprint. */
  readonly #pages = new Map<string, Item>();

  constructor({ store, nesting, ledger }: Parts) {
    this.#store = store;
    this.#nesting = nesting;
    this.#ledger = ledger;
  }

  prepend(older: Parts): void {
    const store = this.#store;
    for (const problem of older.store.problems) store.report(problem);
    store.cwd ??= older.store.cwd;
    const print = fingerprint(jsonOf(older.store.items));
    const earlier = this.#pages.get(print);
    if (earlier && this.#known(earlier) === earlier) return;
    const boundary = store.items.findIndex((item) => item.kind === 'turn-end' || isPrompt(item));
    const firstTurn = store.items.slice(0, boundary < 0 ? undefined : boundary);
    const firstCalls = new Map(
      firstTurn
        .filter((item) => item.kind === 'call')
        .map((call) => [sourceIdOf(call), call] as const)
        .reverse(),
    );
    const isOver = store.ended || boundary >= 0;
    store.keepingEnd(() => {
      const items = this.#withoutOverlap(older.store.items).filter(
        (item) => !this.#joinsKnown(item, older, firstCalls),
      );
      if (items[0]) this.#pages.set(print, items[0]);
      this.#insert(items, older);
      for (const [agentId, callId] of older.nesting.links()) this.#nesting.link(agentId, callId);
      this.#nesting.placeLinkedWork();
      const inserted = [...walk(items)];
      for (const item of inserted.toReversed()) if (item.kind === 'call') this.#adoptLaterParts(item);
      for (const item of inserted) if (isUnfinished(item) && (isOver || item.kind !== 'call')) this.#settle(item);
    });
  }

  /** Text is about to be written under this id. If an older item says something else there, it steps aside. */
  makeRoomForText(id: string, text: string): void {
    const item = this.#pages.size ? this.#store.blocks.get(id) : undefined;
    if (item && this.#prepended.has(item) && 'text' in item && !startAlike(item.text, text)) this.#stepAside(item);
  }

  makeRoomForCall({ id, input, streaming }: CallFields): void {
    const call = this.#pages.size ? this.#store.calls.get(id) : undefined;
    if (!call || !this.#prepended.has(call) || isUnfinished(call)) return;
    if (streaming ? COUNTED_ID.test(id) : input != null && !isSameValue(input, call.input)) this.#stepAside(call);
  }

  #known({ kind, id }: Item): Item | undefined {
    return (kind === 'call' ? this.#store.calls : this.#store.blocks).get(id);
  }

  /** A page may end with the items that the transcript starts with. */
  #withoutOverlap(items: readonly Item[]): readonly Item[] {
    const first = this.#store.items.find((item) => !waitsForCall(item));
    const start = items.findLastIndex((item) => !isSameItem(item, this.#known(item)) && item.kind !== 'turn-end') + 1;
    const index = items.findIndex((item, at) => at >= start && this.#known(item) === first);
    if (index >= 0 && first) return items.slice(0, index);
    return start === 0 && items.some(({ kind }) => kind !== 'turn-end') ? [] : items;
  }

  /** True if the boundary cut this item in two, and its later part is known. */
  #joinsKnown(item: Item, older: Parts, firstCalls: ReadonlyMap<string, Call>): boolean {
    const known = this.#known(item);
    if (item.kind === 'activity' && known?.kind === 'activity' && waitsForCall(item)) {
      this.#insert(item.items, older, known);
      return true;
    }
    if (item.kind !== 'call' || item.result || this.#ledger.hasResultFor(sourceIdOf(item))) return false;
    const later = firstCalls.get(sourceIdOf(item));
    if (!later || !continues(later, item)) return false;
    this.#ledger.write({ id: later.id, name: item.name, input: hasInput(later) ? undefined : item.input });
    this.#insert(item.items, older, later);
    return true;
  }

  #insert(items: readonly Item[], { ledger }: Parts, owner?: Owner): void {
    if (items.length === 0) return;
    const all = [...walk(items)];
    const ownIds = new Set(all.map(({ id }) => id));
    for (const item of all) {
      const { id } = item;
      if (this.#isTaken(id)) rename(item, this.#freeId(id, ownIds));
      this.#prepended.add(item);
      if (item.kind === 'call') this.#ledger.takeOver(ledger, id, item.id);
      const early = item.kind === 'result' && item.id === id ? ledger.earlyResults.get(item.callId) : undefined;
      if (early && item.kind === 'result') this.#ledger.earlyResults.set(item.callId, early);
    }
    this.#store.prepend(items, owner);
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
    for (let count = this.#pages.size; ; count++) {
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
