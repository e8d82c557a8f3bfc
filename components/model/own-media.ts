import type { MediaBlock } from './items.js';

/** Known by identity, so that neither a transcript nor a saved file can claim it. */
const own = new WeakSet<object>();

/** The app attached this itself, so its address may be loaded. */
export const isOwnMedia = (block: unknown): block is MediaBlock => own.has(block as object);

export function markAsOwn(block: MediaBlock): MediaBlock {
  own.add(block);
  return block;
}
