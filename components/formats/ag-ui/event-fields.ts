/** What every event may carry. Its `rawEvent` is the provider's own form of the same thing, and is bookkeeping. */
import type { Circumstances } from '../../model/items.js';
import { asFields, asNumber, asText, isFields, type Fields } from '../../text/narrow.js';

export const agentOf = (event: Fields): string | undefined => asText(event.subagentRunId);

export const timeOf = (event: Fields): number | undefined => asNumber(event.timestamp);

/** An event's metadata adds to that of the item that it builds, key by key. */
export function metadataOf({ metadata }: Fields, item: object | undefined): Circumstances['metadata'] {
  return isFields(metadata) ? { ...asFields(asFields(item).metadata), ...metadata } : undefined;
}
