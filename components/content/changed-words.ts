import { diffArrays } from 'diff/lib/diff/array.js';
import { sliceRuns, textOf, type Run } from './text-box/runs.js';

/** Lines that are longer, or differ in more words, are not compared. */
const MAX_LINE = 1000;
const MAX_CHANGED_WORDS = 40;
/** Lines that share less than this have been replaced, not edited, and marks would only be noise. */
const MIN_SHARED = 0.35;

const wordsOf = (line: string): string[] => line.match(/[\p{sc=Han}]|[\p{L}\p{M}\p{N}_]+|\s+|./gu) ?? [];

/** The offsets of what differs in one line of a pair: the added one, or else the removed one. */
function changedSpans(removed: string, added: string, inAdded: boolean): [number, number][] {
  if (removed.length > MAX_LINE || added.length > MAX_LINE) return [];
  const spans: [number, number][] = [];
  const own = inAdded ? added : removed;
  let offset = 0;
  let shared = 0;
  for (const change of diffArrays(wordsOf(removed), wordsOf(added), { maxEditLength: MAX_CHANGED_WORDS }) ?? []) {
    if (inAdded ? change.removed : change.added) continue;
    const text = change.value.join('');
    const last = spans.at(-1);
    if (!change.added && !change.removed) shared += text.trim().length;
    else if (last && !own.slice(last[1], offset).trim()) last[1] = offset + text.length;
    else spans.push([offset, offset + text.length]);
    offset += text.length;
  }
  return shared >= MIN_SHARED * Math.min(removed.trim().length, added.trim().length) && shared > 0 ? spans : [];
}

/** Marks the words of a line that are not in the `other` line of its pair. */
export function markChangedWords(runs: readonly Run[], other: string, isAdded: boolean): Run[] {
  const own = textOf(runs).replace(/\r?\n$/, '');
  const marked: Run[] = [];
  let done = 0;
  for (const [start, end] of isAdded ? changedSpans(other, own, true) : changedSpans(own, other, false)) {
    marked.push(...sliceRuns(runs, done, start), { text: own.slice(start, end), className: 'changed' });
    done = end;
  }
  return [...marked, ...sliceRuns(runs, done)];
}
