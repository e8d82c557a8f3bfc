/** Marks the match that a block has drawn, and brings it into view. */
import { rangesIn } from '../../content/text-ranges.js';
import { addStyles } from '../../styles/add-styles.js';
import { bringIntoView } from './bring-into-view.js';
import { patternFor, type Hits } from './hits.js';
import { markStyles } from './mark.styles.js';

const HIGHLIGHT = 'tb-match';

export function clearMark(): void {
  CSS.highlights?.delete(HIGHLIGHT);
}

/** Code is drawn again when its grammar arrives, and a range does not outlive its text nodes. */
function mark(range: Range | undefined, findAgain: () => Promise<Range | undefined>, signal: AbortSignal): void {
  clearMark();
  if (!range) return;
  CSS.highlights?.set(HIGHLIGHT, new Highlight(range));
  const text = range.toString();
  const root = range.startContainer.getRootNode();
  addStyles(root, markStyles);
  const host = root instanceof ShadowRoot ? root.host : undefined;
  const observer = new MutationObserver(() => {
    if (range.toString() === text) return;
    observer.disconnect();
    // Text that left because the reader scrolled its box away, or closed it, must not be brought back.
    if (!host?.isConnected || !rangesIn(root, patternFor(text)).length) return;
    void findAgain().then((found) => signal.aborted || mark(found, findAgain, signal));
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  // The reader is in charge of the block as soon as they touch it.
  for (const type of ['pointerdown', 'wheel', 'keydown'])
    root.addEventListener(type, () => observer.disconnect(), { signal, passive: true });
  signal.addEventListener('abort', () => observer.disconnect());
}

export async function showHit(hits: Hits, index: number, pattern: RegExp, signal: AbortSignal): Promise<void> {
  const block = await hits.entry.reveal();
  if (!block) return;
  const position = { early: hits.early, late: hits.late, index };
  const range = await block.showMatch(pattern, position);
  if (signal.aborted) return;
  const parent = range?.startContainer.parentElement;
  for (let details = parent?.closest('details'); details; details = details.parentElement?.closest('details'))
    details.open = true;
  mark(range, () => block.showMatch(pattern, position), signal);
  bringIntoView(parent ?? block.element, () => (range ?? block.element).getBoundingClientRect());
}
