import type { Item } from './items.js';

/** Every item in a list and below it, in reading order. */
export function* walk(items: readonly Item[]): Generator<Item> {
  for (const item of items) {
    yield item;
    if ('items' in item && item.items.length) yield* walk(item.items);
  }
}
