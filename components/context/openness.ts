import type { Counts } from '../rows/tally.js';
import type { Fold } from './view.js';

/** The elements and the feed share these rules, so that the feed fills exactly the containers that are open. */

export const isUnfinished = (counts: Counts): boolean => counts.streaming + counts.running + counts.awaiting > 0;

export const groupOpensAt = (fold: Fold, counts: Counts): boolean => fold !== 'line' || isUnfinished(counts);

/** A pending approval holds its ancestors open. */
export const isHeldOpen = (counts: Counts): boolean => counts.pending > 0;
