import { placesIn, type Place } from '../context/place.js';
import type { Scope } from '../context/scope.js';
import type { Entry, Searchable } from '../context/searchable.js';
import { focusInPlace, stopOf } from '../dom/focus.js';
import { bringToTop } from '../dom/scrolling.js';

/** A node, after the hosts of the shadow roots that it lies in. */
function pathTo(node: Node): Node[] {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? [...pathTo(root.host), node] : [node];
}

/** Compares nodes for sorting. What is in an element's shadow root comes before its children. */
export function byReadingOrder(a: Node, b: Node): number {
  if (a === b) return 0;
  const [left, right] = [pathTo(a), pathTo(b)];
  const level = left.findIndex((node, index) => node !== right[index]);
  const [first, second] = [left[level], right[level]];
  if (!first || !second) return left.length - right.length;
  return first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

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

export function showBlock(block: HTMLElement, scope: Scope, takesFocus: boolean): void {
  bringToTop(block, scope.toolbar);
  if (takesFocus) focusInPlace(stopOf(block));
}

/** Opens a block and the path to it, and scrolls there. Gives its element. */
export async function goTo(entry: Entry, scope: Scope, takesFocus: boolean): Promise<HTMLElement | undefined> {
  scope.following?.pause();
  const block = await entry.reveal();
  if (block) showBlock(block.element, scope, takesFocus);
  return block?.element;
}
