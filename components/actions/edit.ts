import type { Action, EditAction, FileDiff } from '../model/action.js';
import { textOf } from '../model/content-blocks.js';
import type { Result } from '../model/items.js';
import { asList, asNumber, asText, withoutGaps } from '../text/narrow.js';
import { PATH_KEYS, type Arguments } from './arguments.js';
import { filesInPatch } from './patch.js';

const BEFORE_KEYS = ['old_string', 'oldString', 'old_str', 'old_text', 'oldText'];
const AFTER_KEYS = ['new_string', 'newString', 'new_str', 'new_text', 'newText', 'new_source', 'insert_text'];
const CONTENT_KEYS = ['content', 'contents', 'file_text', 'text'];

const CREATION_RECEIPT = 'File created successfully at: ';

/** These only repeat the diff to the model. */
export const EDIT_RECEIPT =
  /^(?:The file .{1,1000} has been updated|File created successfully at: |Applied \d+ edits? to |File .{1,1000} updated with changes\.$|Created file .{1,1000} with \d+ characters$)/;

export const tellsOfCreation = (result: Result | undefined): boolean =>
  result !== undefined && textOf(result.content).startsWith(CREATION_RECEIPT);

function replacementIn(args: Arguments, afterKeys: readonly string[]): FileDiff | undefined {
  // Half of a replacement would read as a deletion or an insertion that was never asked for.
  const isNoText = (key: string): boolean => typeof (args.fields[key] ?? '') !== 'string';
  if (BEFORE_KEYS.some(isNoText) || afterKeys.some(isNoText)) return undefined;
  const before = args.take(BEFORE_KEYS, asText);
  const after = args.take(afterKeys, asText);
  return (before ?? after) === undefined ? undefined : { before: before ?? '', after: after ?? '' };
}

/** What a call changes in one file: as its result reports it, or else as its input asks for it. */
function changeOfFile(args: Arguments, result: Result | undefined, overwrites: boolean): EditAction {
  const afterKeys = overwrites ? CONTENT_KEYS : AFTER_KEYS;
  const listed = args.list('edits', (edit) => replacementIn(edit, afterKeys));
  const single = listed ? undefined : replacementIn(args, afterKeys);
  // A call that deletes a notebook's cell must still give a `new_source`, which is not written.
  const asked = listed ?? (single && args.fields.edit_mode !== 'delete' ? [single] : []);
  const { patch: hunks } = result?.details ?? {};
  // A subagent's result comes with no details.
  const created = result?.details?.created ?? tellsOfCreation(result);
  const file = withoutGaps({
    path: args.text(...PATH_KEYS) ?? '',
    change: created ? 'added' : 'changed',
    diffs: hunks?.length ? [{ hunks }] : asked,
    overwrites: overwrites || undefined,
  });
  return { kind: 'edit', files: [file] };
}

export const editAction = (args: Arguments, result: Result | undefined): EditAction =>
  changeOfFile(args, result, false);

export const writeAction = (args: Arguments, result: Result | undefined): EditAction =>
  changeOfFile(args, result, true);

export function patchAction(args: Arguments): EditAction {
  const patch = args.takeAll() ?? args.text('input', 'patch', 'patchText');
  return { kind: 'edit', files: filesInPatch(patch ?? '') };
}

/** Anthropic's editor is one tool with several commands. */
export function textEditorAction(args: Arguments, result: Result | undefined): Action {
  const command = args.take(['command'], (value) =>
    ['view', 'create', 'str_replace', 'insert'].find((known) => known === value),
  );
  if (command === undefined) return { kind: 'other' };
  if (command !== 'view') return changeOfFile(args, result, command === 'create');
  const [first, last] = args.take(['view_range'], (range) => asList(range).map(asNumber)) ?? [];
  // A last line of -1 stands for the end of the file.
  const range = first ? withoutGaps({ first, last: last && last > 0 ? last : undefined }) : undefined;
  return { kind: 'read', path: args.text(...PATH_KEYS) ?? '', range };
}
