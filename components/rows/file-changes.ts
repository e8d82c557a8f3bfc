import { diffLines } from '../content/diff.js';
import type { Call, Hunk } from '../transcript/items.js';
import { asFields, asList, asNumber, asText } from '../transcript/narrow.js';
import { toHunks } from '../transcript/result-details.js';
import { familyOf } from '../transcript/tool-names.js';

/** One change to a file: hunks with real line numbers, or a piece of text and what replaced it. */
export type FileDiff = { readonly hunks: readonly Hunk[] } | { readonly before: string; readonly after: string };

export interface FileChange {
  readonly path: string;
  /** Counted from `diffs` when left out. */
  readonly added?: number;
  readonly removed?: number;
  /** The file did not exist before. */
  readonly created?: boolean;
  readonly diffs?: readonly FileDiff[];
}

export type CountedChange = Required<FileChange>;

type Edit = Pick<Call, 'name' | 'input' | 'result'>;

export const PATH_KEYS = ['file_path', 'filePath', 'path', 'notebook_path', 'target_file', 'absolute_path', 'filename'];
export const BEFORE_KEYS = ['old_string', 'oldString', 'old_str', 'old_text', 'oldText'];
export const AFTER_KEYS = ['new_string', 'newString', 'new_str', 'new_text', 'newText', 'new_source'];
export const CONTENT_KEYS = ['content', 'contents', 'file_text', 'text'];

/** The text under the first of several spellings of one argument. */
export function textUnder(input: unknown, keys: readonly string[]): string | undefined {
  const fields = asFields(input);
  return asText(fields[keys.find((key) => typeof fields[key] === 'string') ?? '']);
}

export function isFileEdit(name: string): boolean {
  const family = familyOf(name);
  return family === 'edit' || family === 'write';
}

/** What a call changes: as its result reports it, or else as its input asks for it. */
export function diffsOf({ name, input, result }: Edit): FileDiff[] {
  const hunks = result?.details?.patch;
  if (hunks?.length) return [{ hunks }];
  const { edits } = asFields(input);
  const afterKeys = familyOf(name) === 'write' ? CONTENT_KEYS : AFTER_KEYS;
  return (Array.isArray(edits) ? asList(edits) : [input]).flatMap((edit) => {
    const before = textUnder(edit, BEFORE_KEYS);
    const after = textUnder(edit, afterKeys);
    return before === undefined && after === undefined ? [] : [{ before: before ?? '', after: after ?? '' }];
  });
}

function countDiffs(diffs: readonly FileDiff[]): { added: number; removed: number } {
  const counts = { added: 0, removed: 0 };
  const count = (sign: string | undefined, lines: number): void => {
    if (sign === '+') counts.added += lines;
    else if (sign === '-') counts.removed += lines;
  };
  for (const diff of diffs) {
    if ('hunks' in diff) for (const line of diff.hunks.flatMap(({ lines }) => lines)) count(line[0], 1);
    else for (const { sign, lines } of diffLines(diff.before, diff.after)) count(sign, lines.length);
  }
  return counts;
}

/** Diffing is the costly part of a row, and an input is replaced rather than altered. */
const changesByInput = new WeakMap<object, { patch: unknown; diffs: FileDiff[]; added: number; removed: number }>();

export function changeOf(call: Edit): CountedChange {
  const input = asFields(call.input);
  const details = call.result?.details;
  let known = changesByInput.get(input);
  if (!known || known.patch !== details?.patch) {
    const diffs = diffsOf(call);
    changesByInput.set(input, (known = { patch: details?.patch, diffs, ...countDiffs(diffs) }));
  }
  const { added, removed, diffs } = known;
  return { path: textUnder(input, PATH_KEYS) ?? '', added, removed, created: details?.created === true, diffs };
}

/** Windows takes either slash and any letter case for one file; other systems do not. */
export function comparablePath(path: string): string {
  return /^[a-z]:[\\/]|\\/i.test(path) ? path.replaceAll('\\', '/').toLowerCase() : path;
}

function mergeByPath(changes: readonly CountedChange[]): CountedChange[] {
  const files = new Map<
    string,
    { path: string; added: number; removed: number; created: boolean; diffs: FileDiff[] }
  >();
  for (const change of changes) {
    if (!change.path) continue;
    const key = comparablePath(change.path).replace(/(?<=^|\/)\.\//g, '');
    let file = files.get(key);
    if (!file) files.set(key, (file = { ...change, added: 0, removed: 0, diffs: [] }));
    file.added += change.added;
    file.removed += change.removed;
    for (const diff of change.diffs) file.diffs.push(diff);
  }
  return [...files.values()];
}

/** One entry for each file that these calls really changed, in the order in which they first did. */
export function fileChangesOf(calls: Iterable<Call>): CountedChange[] {
  return mergeByPath([...calls].filter((call) => call.status === 'done' && isFileEdit(call.name)).map(changeOf));
}

function asDiffs(value: unknown): FileDiff[] {
  const { hunks, before, after } = asFields(value);
  if (!Array.isArray(hunks)) {
    return (before ?? after) === undefined ? [] : [{ before: asText(before) ?? '', after: asText(after) ?? '' }];
  }
  return [{ hunks: toHunks(hunks) }];
}

/** Reads a list that an author wrote. An entry may be a bare path, and may hold its one diff itself. */
export function asFileChanges(files: unknown): CountedChange[] {
  return mergeByPath(
    asList(files).map((file) => {
      const fields = asFields(file);
      const diffs = [file, ...asList(fields.diffs)].flatMap(asDiffs);
      const added = asNumber(fields.added);
      const removed = asNumber(fields.removed);
      return {
        path: asText(file) ?? textUnder(file, PATH_KEYS) ?? '',
        ...((added ?? removed) === undefined ? countDiffs(diffs) : { added: added ?? 0, removed: removed ?? 0 }),
        created: fields.created === true,
        diffs,
      };
    }),
  );
}
