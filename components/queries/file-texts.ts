/** What a run's own edits tell of the text of each file, so that a later write can be compared with it. */
import type { FileDiff, FileEdit } from '../model/action.js';
import { applyHunks, hunksOf } from '../text/hunks.js';
import { fileKey } from '../text/paths.js';

export type Texts = Exclude<FileDiff, { hunks: unknown }>;

/** The edit's one diff, if its texts are those of the whole file. */
export function wholeDiffOf({ change, overwrites, diffs: [only, second] }: FileEdit): Texts | undefined {
  if (!only || second || 'hunks' in only) return undefined;
  return overwrites || (change === 'added' && !only.before) || (change === 'deleted' && !only.after) ? only : undefined;
}

/** So that what is drawn from an edit is drawn once. */
const placed = new WeakMap<Texts, FileDiff[]>();

const wholeTexts = new WeakMap<FileDiff, Texts>();

/** The whole texts that `placedDiffs` made these hunks from, if it did. */
export const textsBehind = (diff: FileDiff): Texts | undefined => wholeTexts.get(diff);

/** The edit's diffs, as hunks wherever their place in the file is known. */
export function placedDiffs(edit: FileEdit): readonly FileDiff[] {
  const whole = wholeDiffOf(edit);
  if (!whole) return edit.diffs;
  let diffs = placed.get(whole);
  if (!diffs) placed.set(whole, (diffs = [{ hunks: hunksOf(whole.before, whole.after) }]));
  wholeTexts.set(diffs[0]!, whole);
  return diffs;
}

/** Nothing, if the diff fits the text nowhere or in several places. */
function applied(text: string | undefined, diff: FileDiff): string | undefined {
  if (text === undefined) return undefined;
  if ('hunks' in diff) return applyHunks(text, diff.hunks);
  const at = text.indexOf(diff.before);
  if (at < 0 || at !== text.lastIndexOf(diff.before)) return undefined;
  return text.slice(0, at) + diff.after + text.slice(at + diff.before.length);
}

function textAfter(edit: FileEdit, before: string | undefined): string | undefined {
  const { change, overwrites, diffs } = edit;
  if (change === 'deleted') return undefined;
  // Any other edit with no diffs does not say what it changed.
  if (diffs.length === 0) return change === 'moved' || overwrites ? before : undefined;
  return wholeDiffOf(edit)?.after ?? diffs.reduce(applied, change === 'added' ? '' : before);
}

export class FileTexts {
  readonly #cwd: string | undefined;
  readonly #texts = new Map<string, string | undefined>();

  constructor(cwd: string | undefined) {
    this.#cwd = cwd;
  }

  /** Takes the next edit. One that writes or deletes a file without saying what it held comes back with that, if it is known. */
  take(edit: FileEdit): FileEdit {
    const source = fileKey(edit.from ?? edit.path, this.#cwd);
    const before = this.#texts.get(source);
    const after = textAfter(edit, before);
    this.#texts.delete(source);
    this.#texts.set(fileKey(edit.path, this.#cwd), after);
    if (before === undefined) return edit;
    if (edit.change === 'deleted') return edit.diffs.length ? edit : { ...edit, diffs: [{ before, after: '' }] };
    if (after === undefined || (edit.change !== 'added' && wholeDiffOf(edit)?.before !== '')) return edit;
    const change = edit.change === 'added' ? 'changed' : edit.change;
    return { ...edit, change, overwrites: true, diffs: before === after ? [] : [{ before, after }] };
  }
}
