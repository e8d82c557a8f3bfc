import { PATH_KEYS } from '../../actions/arguments.js';
import type { FileDiff, FileEdit } from '../../model/action.js';
import { toFileEdit } from '../../model/to-action.js';
import { FileLedger, type ChangedFile } from '../../queries/changed-files.js';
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
  const ledger = new FileLedger();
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
