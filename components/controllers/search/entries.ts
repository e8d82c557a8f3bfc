import { placesIn, type Place } from '../../context/place.js';
import type { Entry, Searchable } from '../../context/searchable.js';
import { byReadingOrder } from './reading-order.js';

/** Those that answer for the blocks under the same root as `asker`, in reading order. */
function searchablesAround(asker: Place): Searchable[] {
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

/** Calls `onChange` when the entries may have changed, and `onReplace` when the feed shows another run. */
export function watchEntries(
  asker: Place,
  { onChange, onReplace }: { onChange(): void; onReplace(): void },
  signal: AbortSignal,
): void {
  const subscribe = (): ((() => void) | undefined)[] =>
    searchablesAround(asker).map((searchable) => searchable.subscribe?.(onChange));
  let stops = subscribe();
  const stopShown = asker.scope.shown.subscribe((change) => {
    if (change !== 'transcript') return;
    for (const stop of stops) stop?.();
    stops = subscribe();
    onReplace();
  });
  // A feed's own children change with every scroll.
  const observer = new MutationObserver((records) => {
    if (records.some(({ target }) => !(target instanceof Element && target.closest('transcript-feed')))) onChange();
  });
  observer.observe(asker.ancestors.at(-1)?.host ?? asker.host.parentElement ?? asker.host, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['hide', 'show', 'input', 'status', 'error'],
  });
  signal.addEventListener('abort', () => {
    observer.disconnect();
    for (const stop of [...stops, stopShown]) stop?.();
  });
}
