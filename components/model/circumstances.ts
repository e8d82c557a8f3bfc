import { asNumber, asText, withoutGaps } from '../text/narrow.js';
import { isSameValue } from '../text/same-value.js';
import type { Circumstances, Item } from './items.js';
import type { Store } from './store.js';

/** Those of the fields that are given, and of the right type. */
export const circumstancesIn = ({ startedAt, endedAt, model, metadata }: Circumstances, store: Store): Circumstances =>
  withoutGaps({
    startedAt: asNumber(startedAt),
    endedAt: asNumber(endedAt),
    model: asText(model),
    metadata: store.bounded(metadata) ?? undefined,
  });

/** Adds to what an item knows. Its start stays the earliest and its end the latest, so that a replay changes nothing. */
export function addCircumstances(item: Item & Circumstances, fields: Circumstances, store: Store): void {
  const { startedAt, endedAt, model, metadata } = circumstancesIn(fields, store);
  const fresh = {
    startedAt: startedAt && Math.min(startedAt, item.startedAt ?? Infinity),
    endedAt: endedAt && Math.max(endedAt, item.endedAt ?? 0),
    model,
    metadata: metadata === undefined || isSameValue(metadata, item.metadata) ? undefined : metadata,
  };
  store.update(item, withoutGaps(fresh));
}
