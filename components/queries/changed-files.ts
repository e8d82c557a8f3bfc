import { PATH_KEYS } from '../actions/arguments.js';
import { toFileEdit, type EditAction, type FileDiff, type FileEdit } from '../model/action.js';
import type { Call, Item } from '../model/items.js';
import { diffLines } from '../text/hunks.js';
import { asFields, asList, asNumber, textUnder } from '../text/narrow.js';
import { fileKey } from '../text/paths.js';
import type { Digest } from './digest.js';
import { FileTexts, placedDiffs, wholeDiffOf } from './file-texts.js';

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

/** What two changes to a file come to, one after the other. */
function combined(earlier: FileEdit['change'], later: FileEdit['change']): FileEdit['change'] {
  if (later === 'deleted') return later;
  if (earlier === 'deleted') return 'changed';
  return earlier === 'changed' && later === 'moved' ? later : earlier;
}

/** A changed file, with each edit of it and the call that made that edit. */
export interface FileHistory extends ChangedFile {
  readonly edits: readonly { readonly callId: string; readonly edit: FileEdit }[];
}

/** The edit gives a whole text, and not the one that it replaces. */
const startsOver = (edit: FileEdit): boolean => edit.change === 'added' || wholeDiffOf(edit)?.before === '';

const callsByDiff = new WeakMap<object, string>();

/** The call that made one of a changed file's `diffs`. */
export const callOfDiff = (diff: unknown): string | undefined => callsByDiff.get(diff as object);

/** Merges edits into one entry for each file, in the order in which the files first changed. */
export class FileLedger {
  readonly #cwd: string | undefined;
  readonly #files = new Map<string, FileHistory & { diffs: FileDiff[]; edits: FileHistory['edits'][number][] }>();

  constructor(cwd: string | undefined) {
    this.#cwd = cwd;
  }

  get histories(): FileHistory[] {
    return [...this.#files.values()];
  }

  get files(): ChangedFile[] {
    return this.histories.map(({ edits: _, ...file }) => file);
  }

  /** `stated` are its author's own counts. */
  add(given: FileEdit, callId = '', stated?: LineCounts): void {
    if (!given.path) return;
    const edit = { ...given, diffs: placedDiffs(given) };
    const [source, target] = [fileKey(edit.from ?? edit.path, this.#cwd), fileKey(edit.path, this.#cwd)];
    const earlier = this.#files.get(source);
    if (source !== target) this.#files.delete(source);
    const { diffs = [], edits = [] } = earlier ?? {};
    for (const diff of edit.diffs) diffs.push(diff);
    if (callId) for (const diff of edit.diffs) callsByDiff.set(diff, callId);
    edits.push({ callId, edit });
    const isNew = edits[0]?.edit.change === 'added';
    const merged = earlier ? combined(earlier.change, edit.change) : edit.change;
    const change = isNew && merged !== 'deleted' ? 'added' : merged;
    const from = change === 'moved' ? (earlier?.from ?? edit.from) : undefined;
    // The lines that were added before are gone, or among those that are written now.
    const isReplaced = earlier && earlier.change !== 'deleted' && !stated && startsOver(given);
    const kept = isReplaced ? { added: 0, removed: isNew ? 0 : earlier.removed } : earlier;
    this.#files.set(target, {
      path: earlier && !edit.from ? earlier.path : edit.path,
      ...sumLines([stated ?? countLines(edit), ...(kept ? [kept] : [])]),
      created: change === 'added',
      change,
      ...(from && { from }),
      diffs,
      edits,
    });
  }
}

/** The files of a list that an author wrote. */
export function toChangedFiles(files: unknown, cwd: string | undefined): ChangedFile[] {
  const ledger = new FileLedger(cwd);
  for (const file of asList(files)) {
    const fields = asFields(file);
    const edit = toFileEdit(file);
    const path = edit.path || (textUnder(file, PATH_KEYS) ?? '');
    const [added, removed] = [fields.added, fields.removed].map(asNumber);
    const lines = (added ?? removed) === undefined ? undefined : { added: added ?? 0, removed: removed ?? 0 };
    ledger.add({ ...edit, path, change: fields.created === true ? 'added' : edit.change }, '', lines);
  }
  return ledger.files;
}

/** What a call has changed. One that failed, never ran or has no known end changed nothing. */
export const editOf = ({ status, action }: Call): EditAction | undefined =>
  status === 'done' && action.kind === 'edit' ? action : undefined;

/** What follows from the edits so far. Each part is worked out when it is first asked for. */
interface Merge {
  readonly cwd: string | undefined;
  readonly texts: FileTexts;
  readonly edits: Map<Call, readonly FileEdit[]>;
  ledger?: FileLedger;
  histories?: FileHistory[];
}

export class ChangesDigest implements Digest {
  readonly #run: { readonly cwd?: string | undefined };
  /** The action by which each call was counted. */
  readonly #counted = new Map<Call, EditAction>();
  #merge?: Merge;

  constructor(run: { readonly cwd?: string | undefined }) {
    this.#run = run;
  }

  /** The same list until a file changes. */
  get histories(): readonly FileHistory[] {
    return (this.#merged.histories ??= this.ledger.histories);
  }

  get ledger(): FileLedger {
    return (this.#merged.ledger ??= this.ledgerOf(this.#counted.keys()));
  }

  get #merged(): Merge {
    const { cwd } = this.#run;
    if (this.#merge && this.#merge.cwd === cwd) return this.#merge;
    this.#merge = { cwd, texts: new FileTexts(cwd), edits: new Map() };
    for (const [call, action] of this.#counted) this.#add(this.#merge, call, action);
    return this.#merge;
  }

  /** The changes of some of the calls. A write among them is still compared with what the others left. */
  ledgerOf(calls: Iterable<Call>): FileLedger {
    const { cwd, edits } = this.#merged;
    const ledger = new FileLedger(cwd);
    for (const call of calls) for (const edit of edits.get(call) ?? []) ledger.add(edit, call.id);
    return ledger;
  }

  take(item: Item): void {
    if (item.kind !== 'call') return;
    const earlier = this.#counted.get(item);
    const action = editOf(item);
    if (action === earlier) return;
    // An edit cannot be taken out of a merge, so a corrected one has the merge done again.
    if (earlier) this.#merge = undefined;
    if (action) this.#counted.set(item, action);
    else this.#counted.delete(item);
    if (action && this.#merge) this.#add(this.#merge, item, action);
  }

  #add(merge: Merge, call: Call, { files }: EditAction): void {
    const edits = files.map((file) => merge.texts.take(file));
    merge.edits.set(call, edits);
    merge.histories = undefined;
    for (const edit of edits) merge.ledger?.add(edit, call.id);
  }
}

/** The files that a run changed, its subagents included. An edit that failed, or has not ended, changed nothing. */
export function changedFiles(run: {
  readonly calls: ReadonlyMap<string, Call>;
  readonly cwd?: string | undefined;
}): ChangedFile[] {
  const digest = new ChangesDigest(run);
  for (const call of run.calls.values()) digest.take(call);
  return digest.ledger.files;
}

const LISTED = 5;

/** So many of a turn's files are listed until the reader asks for the rest. One more takes no more room than the button. */
export const countListed = (files: readonly ChangedFile[]): number =>
  files.length > LISTED + 1 ? LISTED : files.length;
