import type { FileDiff, FileEdit } from '../model/action.js';
import type { Call } from '../model/items.js';
import { diffLines } from '../text/line-diff.js';
import { comparablePath } from '../text/paths.js';

export interface LineCounts {
  readonly added: number;
  readonly removed: number;
}

/** All that happened to one file. */
export interface ChangedFile extends LineCounts, Omit<FileEdit, 'overwrites'> {
  /** The file did not exist before. */
  readonly created: boolean;
}

/** Diffing is the costly part of a row, and an action is replaced rather than altered. */
const countsByDiffs = new WeakMap<readonly FileDiff[], LineCounts>();

function count(diffs: readonly FileDiff[]): LineCounts {
  const signs = diffs.flatMap((diff) =>
    'hunks' in diff
      ? diff.hunks.flatMap(({ lines }) => lines.map((line) => line[0]))
      : diffLines(diff.before, diff.after).flatMap(({ sign, lines }) => lines.map(() => sign)),
  );
  return { added: signs.filter((sign) => sign === '+').length, removed: signs.filter((sign) => sign === '-').length };
}

export function countLines({ diffs }: Pick<FileEdit, 'diffs'>): LineCounts {
  let counts = countsByDiffs.get(diffs);
  if (!counts) countsByDiffs.set(diffs, (counts = count(diffs)));
  return counts;
}

export const sumLines = (all: readonly LineCounts[]): LineCounts => ({
  added: all.reduce((sum, { added }) => sum + added, 0),
  removed: all.reduce((sum, { removed }) => sum + removed, 0),
});

const keyOf = (path: string): string => comparablePath(path).replace(/(?<=^|\/)\.\//g, '');

/** What two changes to a file come to, one after the other. */
function combined(earlier: FileEdit['change'], later: FileEdit['change']): FileEdit['change'] {
  if (later === 'deleted') return later;
  if (earlier === 'deleted') return 'changed';
  return earlier === 'changed' && later === 'moved' ? later : earlier;
}

/** One entry for each file, in the order in which they first changed. */
export function mergeByPath(edits: Iterable<FileEdit & LineCounts>): ChangedFile[] {
  const files = new Map<string, ChangedFile & { diffs: FileDiff[] }>();
  for (const edit of edits) {
    if (!edit.path) continue;
    const earlier = files.get(keyOf(edit.from ?? edit.path));
    if (edit.from) files.delete(keyOf(edit.from));
    const change = earlier ? combined(earlier.change, edit.change) : edit.change;
    const from = change === 'moved' ? (earlier?.from ?? edit.from) : undefined;
    const diffs = earlier?.diffs ?? [];
    for (const diff of edit.diffs) diffs.push(diff);
    files.set(keyOf(edit.path), {
      path: earlier && !edit.from ? earlier.path : edit.path,
      ...sumLines(earlier ? [earlier, edit] : [edit]),
      created: change === 'added',
      change,
      ...(from && { from }),
      diffs,
    });
  }
  return [...files.values()];
}

/** The files that a run changed, its subagents included. An edit that failed, or has not ended, changed nothing. */
export function changedFiles({ calls }: { readonly calls: ReadonlyMap<string, Call> }): ChangedFile[] {
  const edits = [...calls.values()].flatMap(({ status, action }) =>
    status === 'done' && action.kind === 'edit' ? action.files : [],
  );
  return mergeByPath(edits.map((edit) => ({ ...edit, ...countLines(edit) })));
}
