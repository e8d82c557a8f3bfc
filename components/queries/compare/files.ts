/** The files that two runs changed, and whether they changed them in the same way. */
import type { FileDiff } from '../../model/action.js';
import { hunksOf, withoutReturn, type Hunk } from '../../text/hunks.js';
import type { FileHistory, LineCounts } from '../changed-files.js';
import { netChangeOf } from '../net-change.js';
import { runPath } from './run-path.js';

/** What one run did to a file. Its paths are relative to that run's folder. */
export interface FileChange extends LineCounts, Pick<FileHistory, 'path' | 'change' | 'from' | 'diffs'> {
  /** `diffs` is what all the edits come to. Otherwise it holds each edit's own, in order. */
  readonly isNet: boolean;
  /** Some edit does not say what it changed. */
  readonly hasGaps: boolean;
}

export interface ComparedFile {
  readonly path: string;
  readonly changes: readonly [FileChange | undefined, FileChange | undefined];
  /** `otherEdits` differ, but cannot be composed, so they may still come to the same. */
  readonly verdict: 'same' | 'different' | 'otherEdits' | 'alone' | 'unknown';
}

/** Lines that were replaced together. One with no `line` is from a piece of text, so it may hold only parts of lines. */
interface Replacement {
  readonly removed: string;
  readonly added: string;
  readonly line: number | undefined;
}

/** Matching in any order costs the square of this. Of more replacements, only those in the same order are matched. */
const MOST_REORDERED = 200;

const changesByHistory = new WeakMap<FileHistory, FileChange>();
const replacementsByDiff = new WeakMap<FileDiff, Replacement[]>();

function changeOf(history: FileHistory): FileChange {
  const { path, change, from, diffs, added, removed, edits, isComposed } = netChangeOf(history);
  const hasGaps = edits.some(({ edit }) => edit.diffs.length === 0 && edit.change !== 'moved' && !edit.overwrites);
  return { path, change, from, diffs, added, removed, isNet: isComposed || edits.length === 1, hasGaps };
}

export function changesOf(histories: readonly FileHistory[], cwd: string | undefined): FileChange[] {
  return histories.map((history) => {
    const change = changesByHistory.get(history) ?? changeOf(history);
    changesByHistory.set(history, change);
    return { ...change, path: runPath(change.path, cwd), from: change.from && runPath(change.from, cwd) };
  });
}

/** Sources differ in how many unchanged lines they give around a change, so those are left out. */
function replacementsIn({ oldStart, lines }: Hunk, isPlaced: boolean): Replacement[] {
  const found: { removed: string; added: string; line: number | undefined }[] = [];
  let open: (typeof found)[number] | undefined;
  // A hunk that has no old lines may be numbered from 0 or from 1.
  let line = Math.max(1, oldStart);
  for (const text of lines) {
    const sign = text[0];
    if (sign === '\\') continue;
    if (sign === '+' || sign === '-') {
      if (!open) found.push((open = { removed: '', added: '', line: isPlaced ? line : undefined }));
      open[sign === '+' ? 'added' : 'removed'] += `${withoutReturn(text.slice(1))}\n`;
    } else open = undefined;
    if (sign !== '+') line++;
  }
  return found;
}

function replacementsOf(diff: FileDiff): Replacement[] {
  let found = replacementsByDiff.get(diff);
  if (found) return found;
  const isPlaced = 'hunks' in diff;
  found = (isPlaced ? diff.hunks : hunksOf(diff.before, diff.after)).flatMap((hunk) => replacementsIn(hunk, isPlaced));
  replacementsByDiff.set(diff, found);
  return found;
}

/** Replacing the piece within the whole lines gives just what they became. */
function isPieceOf(piece: Replacement, whole: Replacement): boolean {
  if (piece.line !== undefined || !piece.removed) return false;
  const [before, after] = [piece.removed.slice(0, -1), piece.added.slice(0, -1)];
  return before !== '' && whole.removed.includes(before) && whole.removed.replace(before, () => after) === whole.added;
}

function haveSameLines(a: FileChange, b: FileChange): boolean {
  const [left, right] = [a.diffs.flatMap(replacementsOf), b.diffs.flatMap(replacementsOf)];
  if (left.length !== right.length) return false;
  const agree = (x: Replacement, y: Replacement | undefined): boolean => {
    if (!y || (a.isNet && b.isNet && x.line && y.line && x.line !== y.line)) return false;
    return (x.removed === y.removed && x.added === y.added) || isPieceOf(x, y) || isPieceOf(y, x);
  };
  if (left.length > MOST_REORDERED) return left.every((x, at) => agree(x, right[at]));
  return left.every((x) => {
    const at = right.findIndex((y) => agree(x, y));
    return at >= 0 && right.splice(at, 1);
  });
}

function verdictOn(a: FileChange | undefined, b: FileChange | undefined): ComparedFile['verdict'] {
  if (!a || !b) return 'alone';
  if (a.change === 'deleted' || b.change === 'deleted') return a.change === b.change ? 'same' : 'different';
  if (a.from !== b.from) return 'different';
  if (a.hasGaps || b.hasGaps) return 'unknown';
  if (haveSameLines(a, b)) return 'same';
  return a.isNet && b.isNet ? 'different' : 'otherEdits';
}

/** In the order of their paths. */
export function compareFiles(first: readonly FileChange[], second: readonly FileChange[]): ComparedFile[] {
  const byPath = (changes: readonly FileChange[]): Map<string, FileChange> =>
    new Map(changes.map((each) => [each.path, each]));
  const [a, b] = [byPath(first), byPath(second)];
  return [...new Set([...a.keys(), ...b.keys()])].sort().map((path) => {
    const changes = [a.get(path), b.get(path)] as const;
    return { path, changes, verdict: verdictOn(...changes) };
  });
}
