/** Finds the items that a list of messages holds under other ids than they came with. */
import type { Item } from '../../model/items.js';
import { jsonOf } from '../../text/json-text.js';
import { sortOf, type Entry } from './entries.js';

type Likeness = (value: Entry | Item) => string | undefined;

const sameCallId: Likeness = (value) =>
  value.kind === 'call' ? `${sortOf(value)} ${value.sourceId ?? ('id' in value ? value.id : '')}` : undefined;

const sameContent: Likeness = (value) => {
  if ('text' in value) return `${sortOf(value)} ${value.text.trim()}`;
  return value.kind === 'call' ? `${sameCallId(value)} ${jsonOf(value.input ?? {})}` : undefined;
};

/** Text that still streams may be a little ahead of a list, or behind it. */
const isSameStream = (entry: Entry, item: Item): boolean =>
  'text' in entry &&
  'text' in item &&
  sortOf(entry) === sortOf(item) &&
  entry.text !== '' &&
  (entry.text.startsWith(item.text) || item.text.startsWith(entry.text));

function grouped<Value extends Entry | Item>(values: Iterable<Value>, likenessOf: Likeness): Map<string, Value[]> {
  const groups = new Map<string, Value[]>();
  for (const value of values) {
    const likeness = likenessOf(value);
    if (likeness !== undefined && !groups.get(likeness)?.push(value)) groups.set(likeness, [value]);
  }
  return groups;
}

/**
 * Pairs new entries with the shown items that they repeat. Of several that are alike, spare entries are taken for older
 * history, and spare items for a tail that was cut.
 */
export function findRenamed(entries: readonly Entry[], items: readonly Item[]): Map<Entry, Item> {
  const pairs = new Map<Entry, Item>();
  const free = new Set(items);
  const unpaired = (): Entry[] => (free.size ? entries.filter((entry) => !pairs.has(entry)) : []);
  const pair = (entry: Entry | undefined, item: Item | undefined): void => {
    if (entry && item && free.delete(item)) pairs.set(entry, item);
  };
  for (const likenessOf of [sameContent, sameCallId]) {
    const shown = grouped(free, likenessOf);
    for (const [likeness, listed] of grouped(unpaired(), likenessOf))
      shown
        .get(likeness)
        ?.slice(0, listed.length)
        .forEach((item, index, { length }) => pair(listed.at(index - length), item));
  }
  for (const item of free) {
    if (!('streaming' in item && item.streaming)) continue;
    pair(
      unpaired().findLast((entry) => isSameStream(entry, item)),
      item,
    );
  }
  return pairs;
}
