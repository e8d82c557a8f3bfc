/** Marks the match that a block has drawn, and brings it into view. */
import { rangesIn } from '../content/text-ranges.js';
import { stopOf } from '../dom/focus.js';
import { bringIntoView } from '../dom/scrolling.js';
import { markStyles } from '../styles/base.styles.js';
import { addStyles } from '../styles/dynamic-styles.js';
import { patternFor, type Hits } from './hits.js';

const HIGHLIGHT = 'tb-match';
/** How much of the text on each side tells a match from the others. */
const CONTEXT = 60;
/** Among more matches than this in the same words, the first stands for any. */
const MOST_ALIKE = 200;

export function clearMark(): void {
  CSS.highlights?.delete(HIGHLIGHT);
}

/** A pattern for this match with the text that stands around it in its line. */
function patternAround(range: Range): RegExp {
  const line = range.startContainer.parentElement?.closest('.line, .piece, p') ?? range.commonAncestorContainer;
  const [before, after] = [range.cloneRange(), range.cloneRange()];
  before.setStart(line, 0);
  before.setEnd(range.startContainer, range.startOffset);
  after.selectNodeContents(line);
  after.setStart(range.endContainer, range.endOffset);
  const textOf = (side: Range): string => {
    const copy = side.cloneContents();
    copy.querySelector('.gutter')?.remove();
    return copy.textContent;
  };
  const start = textOf(before).slice(-CONTEXT).split('\n').at(-1) ?? '';
  const end = textOf(after).slice(0, CONTEXT).split('\n')[0] ?? '';
  const [left, match, right] = [start, range.toString(), end].map((text) => (text ? patternFor(text).source : ''));
  return new RegExp(`(?<=${left})${match}(?=${right})`, 'g');
}

/**
 * A range does not outlive its text nodes, and those are replaced when code gets its colours or when a long box is
 * scrolled away and back. The mark then returns to the same words, with no scrolling.
 */
function mark(first: Range, signal: AbortSignal): void {
  let range = first;
  const text = range.toString();
  const root = range.startContainer.getRootNode();
  const pattern = patternAround(range);
  const isFirst = (each: Range): boolean => each.compareBoundaryPoints(Range.START_TO_START, first) === 0;
  const ordinal = Math.max(0, rangesIn(root, pattern, MOST_ALIKE).findIndex(isFirst));
  addStyles(root, markStyles);
  CSS.highlights?.set(HIGHLIGHT, new Highlight(range));
  const observer = new MutationObserver(() => {
    if (range.toString() === text) return;
    const alike = rangesIn(root, pattern, ordinal + 1);
    const found = alike.at(-1);
    if (found) CSS.highlights?.set(HIGHLIGHT, new Highlight((range = found)));
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  signal.addEventListener('abort', () => observer.disconnect());
}

/** What may stand for a match when the keyboard goes on from it: a control, a box of text, or a piece of prose. */
const STOPS = 'button, a[href], summary, [role=group], p, li, td, th';

/** Gives what to focus for the match, in order of preference, since text may be drawn anew. */
export async function showHit(hits: Hits, index: number, pattern: RegExp, signal: AbortSignal): Promise<HTMLElement[]> {
  const block = await hits.entry.reveal();
  if (!block || signal.aborted) return [];
  const range = await block.showMatch?.(pattern, { ...hits, index });
  if (signal.aborted) return [];
  const parent = range?.startContainer.parentElement;
  for (let details = parent?.closest('details'); details; details = details.parentElement?.closest('details'))
    details.open = true;
  clearMark();
  if (range) mark(range, signal);
  bringIntoView(parent ?? block.element, () => (range ?? block.element).getBoundingClientRect());
  return [parent?.closest<HTMLElement>(STOPS) ?? [], stopOf(block.element), block.element].flat();
}
