/** Finds a counted match in what a block has drawn, and marks it. */
import { seekables } from '../content/seek.js';
import { rangesIn } from '../content/text-ranges.js';
import { nextFrame } from '../elements/row-focus.js';
import { addStyles } from '../styles/add-styles.js';
import { bringIntoView } from './bring-into-view.js';
import { patternFor, type Hits } from './hits.js';
import { markStyles } from './mark.styles.js';

const HIGHLIGHT = 'tb-match';

interface DrawnMatches {
  readonly count: number;
  show(index: number): Promise<Range | undefined> | Range;
}

const plain = (range: Range): DrawnMatches => ({ count: 1, show: () => range });

/** In reading order, through shadow roots and into text that is clamped or drawn in pieces. */
function matchesIn(root: ParentNode & Node, pattern: RegExp): DrawnMatches[] {
  const groups = rangesIn(root, pattern).map((range) => ({ at: range, matches: [plain(range)] }));
  for (const element of root.querySelectorAll('*')) {
    if (!element.shadowRoot) continue;
    const at = new Range();
    at.selectNode(element);
    const text = seekables.get(element);
    const matches: DrawnMatches[] = text
      ? [{ count: text.countMatches(pattern), show: (index) => text.showMatch(pattern, index) }]
      : matchesIn(element.shadowRoot, pattern);
    groups.push({ at, matches });
  }
  return groups
    .sort((a, b) => a.at.compareBoundaryPoints(Range.START_TO_START, b.at))
    .flatMap(({ matches }) => matches);
}

function matchesOf(block: Element, pattern: RegExp): DrawnMatches[] {
  const body = block.shadowRoot ? matchesIn(block.shadowRoot, pattern) : [];
  const nested = [...block.querySelectorAll(':scope > tool-result, :scope > tool-approval')];
  return [
    ...body,
    ...nested.flatMap((child) =>
      child.firstElementChild
        ? matchesIn(child, pattern)
        : child.shadowRoot
          ? matchesIn(child.shadowRoot, pattern)
          : [],
    ),
  ];
}

const total = (matches: readonly DrawnMatches[]): number => matches.reduce((sum, { count }) => sum + count, 0);

async function rangeAt(matches: readonly DrawnMatches[], index: number): Promise<Range | undefined> {
  for (const each of matches) {
    if (index < each.count) return each.show(index);
    index -= each.count;
  }
  return undefined;
}

/** A renderer may draw less or more than the data holds, so input is counted from the start and results from the end. */
async function locate(
  block: Element,
  { early, late }: Hits,
  index: number,
  pattern: RegExp,
): Promise<Range | undefined> {
  const matches = matchesOf(block, pattern);
  const drawn = total(matches);
  if (index >= early) return drawn < late ? undefined : rangeAt(matches, drawn - (early + late - index));
  const inBody = Math.max(0, drawn - late);
  const summary = block.shadowRoot?.querySelector('button.row .summary');
  const inRow = summary && inBody < early ? rangesIn(summary, pattern) : [];
  if (index < inRow.length || inBody === 0) return inRow[Math.min(index, inRow.length - 1)];
  return rangeAt(matches, Math.min(index - inRow.length, inBody - 1));
}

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
  const call = block.localName === 'tool-call' ? (block as HTMLElementTagNameMap['tool-call']) : undefined;
  if (call && index < hits.early && block.shadowRoot?.querySelector('.prompt button')) call.wholePrompt.on = true;
  await nextFrame();
  let range = await locate(block, hits, index, pattern);
  if (!range && call && !call.raw.on && !signal.aborted) {
    call.raw.on = true;
    await nextFrame();
    range = await locate(block, hits, index, pattern);
  }
  if (signal.aborted) return;
  const parent = range?.startContainer.parentElement;
  for (let details = parent?.closest('details'); details; details = details.parentElement?.closest('details'))
    details.open = true;
  mark(range, () => locate(block, hits, index, pattern), signal);
  bringIntoView(parent ?? block, () => (range ?? block).getBoundingClientRect());
}
