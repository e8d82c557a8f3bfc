/** Which blocks are open and which are hidden. The elements ask for themselves, and the feed for the rows that it has not drawn. */
import type { Item } from '../model/items.js';
import { NO_COUNTS, type Counts, type Enclosure } from './tally.js';
import type { Fold, Kind } from './view.js';

export interface Foldable {
  readonly type: Enclosure['type'];
  readonly kind?: Item['kind'];
  /** The calls inside. */
  readonly counts?: Counts;
  /** It shows its text as that arrives, or it is the work of a turn that goes on. */
  readonly streaming?: boolean;
  /** It holds a turn that the user took back, and no subagent's work. */
  readonly rewound?: boolean;
}

export const isUnfinished = (counts: Counts): boolean =>
  counts.streaming + counts.running + counts.awaiting + counts.queued > 0;

/** A pending approval holds the groups and activities around it open, and in sight. */
export const isHeldOpen = ({ type, counts = NO_COUNTS }: Foldable): boolean => type !== 'item' && counts.pending > 0;

/** By the reader's choice, or else by the fold level. */
export function isOpen(block: Foldable, fold: Fold, choice: boolean | undefined): boolean {
  const { type, counts = NO_COUNTS, streaming = false } = block;
  const isHeading = type === 'group' || type === 'work';
  const byFold =
    fold === 'full' || streaming || type === 'changes' || (isHeading && (fold !== 'line' || isUnfinished(counts)));
  return isHeldOpen(block) || (choice ?? byFold);
}

/** Whether `hide` takes out the block itself, wherever it stands. */
export function isHidden(block: Foldable, hidden: readonly Kind[]): boolean {
  if (block.type === 'activity') return hidden.includes('subagent-activity') && !block.rewound && !isHeldOpen(block);
  return (
    (block.kind === 'thinking' && hidden.includes('thinking')) ||
    (block.kind === 'notice' && hidden.includes('notices'))
  );
}
