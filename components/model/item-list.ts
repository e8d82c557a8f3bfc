import type { Item } from './items.js';

/** A sweep may look at this many items for each one that it takes out. */
const SWEEP_COST = 256;

/** The main agent's items. Those that leave a long list are swept out together, so that many removals stay linear. */
export class ItemList {
  readonly #items: Item[] = [];
  readonly #leaving = new Set<Item>();

  get all(): Item[] {
    if (this.#leaving.size) this.#sweep();
    return this.#items;
  }

  /** The last item that passes the test, among the last `reach`. */
  findLast(test: (item: Item) => boolean, reach: number): Item | undefined {
    for (let back = 1; back <= reach; back++) {
      const item = this.#items.at(-back);
      if (!item || (!this.#leaving.has(item) && test(item))) return item;
    }
    return undefined;
  }

  push(item: Item): void {
    this.#items.push(item);
  }

  remove(items: readonly Item[]): void {
    for (const item of items) this.#leaving.add(item);
    if (this.#leaving.size * SWEEP_COST >= this.#items.length) this.#sweep();
  }

  #sweep(): void {
    removeFrom(this.#items, this.#leaving);
    this.#leaving.clear();
  }
}

export function removeFrom(list: Item[], leaving: ReadonlySet<Item>): void {
  let kept = 0;
  for (const item of list) if (!leaving.has(item)) list[kept++] = item;
  list.length = kept;
}
