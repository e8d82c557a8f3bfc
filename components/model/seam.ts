import { isSameValue } from '../text/same-value.js';
import { counterparts, type Trace } from './counterparts.js';
import type { Item } from './items.js';
import type { Store } from './store.js';
import { walk } from './walk.js';

/** These say which item it is and where, and not what it holds. */
const PLACE_FIELDS = ['id', 'sourceId', 'parentId', 'items'];

const fieldOf = (item: Item, key: string): unknown => Reflect.get(item, key);

const differences = (a: Item, b: Item): string[] =>
  Object.keys({ ...a, ...b }).filter(
    (key) => !PLACE_FIELDS.includes(key) && !isSameValue(fieldOf(a, key), fieldOf(b, key)),
  );

/**
 * Where an older page meets a transcript. The transcript's first events are read twice: `alone`, as they were at first,
 * and `joined` to the page. What differs between the two is what the page changes. That is carried over to the items that
 * are shown, except where a later event or the app has changed them since.
 */
export class Seam {
  /** For an item of the joined reading, the one that is shown for it; `undefined` if that is gone. */
  readonly shown = new Map<Item, Item | undefined>();
  /** For a shown item, what the first events alone made of it. */
  readonly firstReading = new Map<Item, Item>();
  /** The shown items whose place, if they still have one, is for the joined reading to say. */
  readonly #loose = new Set<Item>();

  constructor(store: Store, alone: Trace, joined: Trace, shownFor: (item: Item) => Item | undefined) {
    const pairs = counterparts(alone, joined);
    const added = new Set(joined.steps.flatMap((step) => step.added));
    for (const first of walk(alone.store.items)) {
      const [item, better, owner] = [shownFor(first), pairs.get(first), alone.store.ownerOf(first)];
      if (better && (item || added.has(better))) this.shown.set(better, item);
      if (!item) continue;
      this.firstReading.set(item, first);
      const isInPlace = store.ownerOf(item) === (owner && shownFor(owner));
      if (isInPlace && (better || differences(item, first).length === 0)) this.#loose.add(item);
    }
  }

  /** The fields that a shown item takes from the joined reading. */
  corrections(item: Item, better: Item): Partial<Item> {
    const first = this.firstReading.get(item) ?? better;
    const keys = differences(first, better).filter((key) => isSameValue(fieldOf(item, key), fieldOf(first, key)));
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
