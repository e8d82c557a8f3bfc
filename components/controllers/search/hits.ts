import { withoutEscapes } from '../../text/ansi.js';
import { textOf } from '../../model/content-blocks.js';
import { MAX_VALUE_DEPTH } from '../../text/value-depth.js';
import type { Contents, Entry } from '../../context/searchable.js';

/** How long counting may keep the page from answering the next key. */
const SLICE_MS = 8;

/** The matches in one block. */
export interface Hits {
  readonly entry: Entry;
  /** In its text or input. */
  readonly early: number;
  /** In what came back, which is drawn after the input. */
  readonly late: number;
}

export const patternFor = (query: string): RegExp => new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');

function countIn(value: unknown, pattern: RegExp, room = MAX_VALUE_DEPTH): number {
  if (typeof value === 'object' && value !== null) {
    return room ? Object.values(value).reduce<number>((sum, inner) => sum + countIn(inner, pattern, room - 1), 0) : 0;
  }
  const text = typeof value === 'number' ? String(value) : typeof value === 'string' ? value : '';
  const shown = withoutEscapes(text);
  let count = 0;
  for (pattern.lastIndex = 0; pattern.test(shown);) count++;
  return count;
}

const outcomeOf = ({ result, output }: Contents): unknown =>
  result ? [textOf(result.content), result.details?.stderr] : output;

/** Counts in the data and not in the page, a slice at a time. Gives `undefined` if it was aborted. */
export async function findHits(
  entries: Iterable<Entry>,
  pattern: RegExp,
  signal: AbortSignal,
): Promise<Hits[] | undefined> {
  const found: Hits[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const entry of entries) {
    if (entry.isHidden) continue;
    const { contents } = entry;
    const early = countIn(contents.text ?? contents.input, pattern);
    const late = countIn(outcomeOf(contents), pattern);
    if (early + late) found.push({ entry, early, late });
    if (performance.now() < sliceEnd) continue;
    await new Promise((done) => setTimeout(done));
    if (signal.aborted) return undefined;
    sliceEnd = performance.now() + SLICE_MS;
  }
  return found;
}
