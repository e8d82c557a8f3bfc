import { isSameValue } from '../text/same-value.js';
import type { Item } from './items.js';
import type { Store } from './store.js';
import { walk } from './walk.js';

/** One reading of a transcript's first events. */
export interface Trace {
  readonly store: Store;
  /** For each of those events, the items that it added, and those that it added or changed. */
  readonly steps: readonly { readonly added: readonly Item[]; readonly changed: readonly Item[] }[];
}

export const startAlike = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

export const namesakeIn = (store: Store, { kind, id }: Item): Item | undefined =>
  (kind === 'call' ? store.calls : store.blocks).get(id);

export function isSameItem(older: Item, known: Item | undefined): boolean {
  if (known?.kind !== older.kind) return false;
  if (older.kind === 'call' && known.kind === 'call')
    return older.name === known.name && (older.status === 'streaming' || isSameValue(older.input, known.input));
  return !('text' in older && 'text' in known) || startAlike(older.text, known.text);
}

/**
 * For the items of one reading, the same items in another. An id may depend on what was read before, so it proves little.
 * What counts is that one event wrote both.
 */
export function counterparts(from: Trace, to: Trace): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  const free = new Set(walk(to.store.items));
  const pair = (item: Item, other: Item | undefined): void => {
    if (other?.kind === item.kind && !pairs.has(item) && namesakeIn(from.store, item) === item && free.delete(other))
      pairs.set(item, other);
  };
  for (const list of ['added', 'changed'] as const) {
    for (const needsId of [true, false]) {
      from.steps.forEach((step, at) => {
        for (const item of step[list])
          for (const other of to.steps[at]?.[list] ?? []) if (!needsId || item.id === other.id) pair(item, other);
      });
    }
  }
  // An event that only repeats what the other reading knew wrote nothing there.
  for (const item of walk(from.store.items)) {
    const other = namesakeIn(to.store, item);
    if (other && isSameItem(other, item)) pair(item, other);
  }
  return pairs;
}
