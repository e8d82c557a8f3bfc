import { placesIn, type Place } from '../../context/place.js';
import type { Entry, Searchable } from '../../context/searchable.js';
import { byReadingOrder } from './reading-order.js';

/** Those that answer for the blocks under the same root as `asker`, in reading order. */
export function searchablesAround(asker: Place): Searchable[] {
  // With no root, a toolbar serves what stands beside it.
  const within = asker.ancestors.length || asker.isRoot ? undefined : asker.host.parentElement;
  return placesIn(asker.scope)
    .filter(({ host, searchable }) => searchable?.entries && (within?.contains(host) ?? true))
    .filter(({ ancestors }) => !ancestors.some(({ searchable }) => searchable?.coversChildren))
    .sort((a, b) => byReadingOrder(a.host, b.host))
    .flatMap(({ searchable }) => searchable ?? []);
}

/** Every block, hidden or not, whether it is written by hand or held by a feed's transcript. */
export function* entriesAround(asker: Place): Generator<Entry> {
  for (const searchable of searchablesAround(asker)) yield* searchable.entries?.() ?? [];
}
