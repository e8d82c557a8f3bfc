/** A list of messages is the whole truth, so a retry or an edit takes the old answer out. This keeps a copy, as a rewound turn. */
import type { Item, Owner } from './items.js';
import type { Model } from './model.js';
import { isPrompt, isWork } from './nesting.js';
import { migratedRecords } from './saving.js';
import { isRewound, isUnfinished, type Store } from './store.js';
import { walk } from './walk.js';

const PREFIX = 'kept:';

const textOf = (item: Item): string => ('text' in item ? item.text : '');

/** Nothing more will arrive for a copy. */
function settled(item: Item): object {
  if (!isUnfinished(item)) return {};
  if (item.kind !== 'call') return { streaming: false };
  const { approval } = item;
  return { status: 'interrupted', approval: approval && { ...approval, decision: approval.decision ?? 'cancelled' } };
}

/** Waits for a list to replace one turn and those after it. */
export class KeptAnswer {
  readonly #model: Model;
  readonly #before: Item | undefined;
  readonly #items: readonly Item[];
  readonly #texts: ReadonlyMap<Item, string>;
  readonly #stated: ReadonlySet<string>;
  #kept?: Owner & { kind: 'activity' };
  #isCancelled = false;

  /** `index` is that of the turn's first item. */
  constructor(model: Model, index: number) {
    const { store, ledger } = (this.#model = model);
    this.#before = store.items[index - 1];
    this.#items = store.items.slice(index);
    this.#texts = new Map(this.#items.map((item) => [item, textOf(item)]));
    this.#stated = new Set(ledger.stated);
    store.afterList = this.#afterList;
  }

  /** A copy that was already made goes only if the list has the old turn again, so that nothing is lost. */
  cancel(): void {
    const { store } = this.#model;
    this.#isCancelled = true;
    if (store.afterList === this.#afterList) this.#afterList();
  }

  readonly #afterList = (): void => {
    const { store } = this.#model;
    if (this.#kept) return this.#isCancelled ? this.#takeBack(this.#kept) : undefined;
    const isOtherRun = this.#before !== undefined && !store.holds(this.#before);
    const [first] = this.#items;
    if (this.#isCancelled || isOtherRun || !first || store.ownerOf(first)) return void (store.afterList = undefined);
    if (this.#items.some((item) => isWork(item) && this.#isReplaced(item))) return this.#keep(first);
    // The conversation has gone on, and replaced nothing.
    const last = store.items.findLast(isPrompt);
    if (last && !this.#texts.has(last)) store.afterList = undefined;
  };

  #isReplaced(item: Item): boolean {
    return !this.#model.store.holds(item) || !textOf(item).startsWith(this.#texts.get(item) ?? '');
  }

  #keep(first: Item): void {
    const { store, turns } = this.#model;
    let number = 1;
    while (store.blocks.has(`${PREFIX}${number}`)) number++;
    const id = `${PREFIX}${number}`;
    const items = this.#items.flatMap((item) => {
      if (!isRewound(item)) return item === first || this.#isReplaced(item) ? this.#copyOf(item, id) : [];
      if (store.holds(item)) store.remove(item);
      return item;
    });
    this.#kept = { kind: 'activity', id, rewound: true, items };
    store.insert(this.#kept, this.#before ? store.items.indexOf(this.#before) + 1 : 0);
    // It was paid for, and counts.
    const records = migratedRecords(items, turns.records);
    if (records.length) turns.reset([...turns.records, ...records]);
  }

  /** It has an id of its own, since the source may use the old one again. */
  #copyOf(item: Item, keptId: string): Item {
    const id = `${keptId}:${item.id}`;
    const text = this.#texts.get(item);
    const copy = { ...item, ...settled(item), id } as Item;
    if (text && (isPrompt(item) || !textOf(item).startsWith(text))) Object.assign(copy, { text });
    if ('items' in item) Object.assign(copy, { items: item.items.map((each) => this.#copyOf(each, keptId)) });
    if (copy.kind === 'call') Reflect.deleteProperty(copy, 'sourceId');
    if (this.#stated.has(item.id)) this.#model.ledger.stated.add(id);
    return copy;
  }

  #takeBack(kept: Owner & { kind: 'activity' }): void {
    const { store, turns, ledger } = this.#model;
    const isBack = (item: Item): boolean => {
      const again = store.namesakeOf(item);
      return again !== undefined && textOf(again).startsWith(this.#texts.get(item) ?? '');
    };
    if (!store.holds(kept) || !this.#items.every((item) => item.kind !== 'message' || isBack(item))) return;
    if (!this.#items.some((item) => isWork(item) && isBack(item))) return;
    store.afterList = undefined;
    for (const item of walk(kept.items.filter((each) => !isRewound(each)))) {
      if (item.kind === 'call') ledger.forget(item.id);
      else turns.forget(item);
    }
    store.remove(kept);
    for (const [at, item] of this.#items.entries()) {
      if (!isRewound(item)) continue;
      const next = this.#items.slice(at).find((each) => !isRewound(each) && store.namesakeOf(each));
      const index = next ? store.items.findIndex(({ id }) => id === next.id) : -1;
      store.insert(item, index < 0 ? store.items.length : index);
    }
  }
}

/** The kept answers of turns that a list has just taken out, with nobody asking to keep them. `shown` is what it found. */
export function orphansIn(shown: readonly Item[], store: Store): Item[] {
  return shown.filter((item, at) => {
    if (!isRewound(item) || !item.id.startsWith(PREFIX) || !store.holds(item) || store.ownerOf(item)) return false;
    const turn = shown.slice(at).find(isPrompt) ?? shown.slice(0, at).findLast(isPrompt);
    const isKeptToo = (each: Item): boolean => isRewound(each) && !shown.includes(each);
    return turn !== undefined && !store.holds(turn) && !store.items.some(isKeptToo);
  });
}
