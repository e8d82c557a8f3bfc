import FilePlus from 'lucide/dist/esm/icons/file-plus.mjs';
import Pencil from 'lucide/dist/esm/icons/pencil.mjs';
import type { Words } from '../../language/words.js';
import { changeOf, isFileEdit } from '../../rows/file-changes.js';
import { familyOf } from '../../transcript/tool-names.js';
import { hasFailed, wasStopped } from '../outcome.js';
import { pathSummary } from '../paths.js';
import type { Figure, RenderedCall, ToolRenderer } from '../renderer.js';

export type Edit = Pick<RenderedCall, 'name' | 'input' | 'status' | 'result'>;

export const isWrite = ({ name }: Edit): boolean => familyOf(name) === 'write';

export function changeFigures({ added, removed }: { added: number; removed: number }, words: Words): Figure[] {
  const figures: Figure[] = [];
  if (added) figures.push({ text: `+${words.number(added)}`, tone: 'added' });
  if (removed) figures.push({ text: `−${words.number(removed)}`, tone: 'removed' });
  return figures;
}

export const edit: ToolRenderer = {
  match: isFileEdit,
  icon: (call) => (isWrite(call) ? FilePlus : Pencil),
  summaryKind: 'path',
  getSummary: pathSummary,
  // Counts would claim a change that was not made, and while the input streams they would mean a diff for each token.
  getFigures: (call, { words }) =>
    call.status === 'streaming' || hasFailed(call) || wasStopped(call) ? [] : changeFigures(changeOf(call), words),
};
