import { PATH_KEYS } from '../../actions/arguments.js';
import type { FileDiff, FileEdit } from '../../model/action.js';
import { toFileEdit } from '../../model/to-action.js';
import { countLines, mergeByPath, type ChangedFile } from '../../queries/changed-files.js';
import { asFields, asList, asNumber, textUnder } from '../../text/narrow.js';

/** A change to a file, as an author writes it. What `changedFiles` gives fits as it is. */
export interface FileChange {
  readonly path: string;
  /** Counted from `diffs` when left out. */
  readonly added?: number;
  readonly removed?: number;
  /** The file did not exist before. */
  readonly created?: boolean;
  readonly change?: FileEdit['change'];
  /** Where a moved file was. */
  readonly from?: string;
  readonly diffs?: readonly FileDiff[];
}

export function toChangedFiles(files: unknown): ChangedFile[] {
  return mergeByPath(
    asList(files).map((file) => {
      const fields = asFields(file);
      const edit = toFileEdit(file);
      const [added, removed] = [fields.added, fields.removed].map(asNumber);
      return {
        ...edit,
        path: edit.path || (textUnder(file, PATH_KEYS) ?? ''),
        change: fields.created === true ? 'added' : edit.change,
        ...((added ?? removed) === undefined ? countLines(edit) : { added: added ?? 0, removed: removed ?? 0 }),
      };
    }),
  );
}
