import { html, nothing, type TemplateResult } from 'lit';
import FileMinus from 'lucide/dist/esm/icons/file-minus.mjs';
import FilePlus from 'lucide/dist/esm/icons/file-plus.mjs';
import Pencil from 'lucide/dist/esm/icons/pencil.mjs';
import { EDIT_RECEIPT } from '../../actions/edit.js';
import type { Figure } from '../../controllers/row.js';
import type { Words } from '../../language/words.js';
import type { EditAction, FileDiff, FileEdit } from '../../model/action.js';
import { countLines, sumLines, type LineCounts } from '../../queries/changed-files.js';
import { relativePath } from '../../text/paths.js';
import { hasFailed, wasStopped } from '../outcome.js';
import { MAX_LINES, renderNote, renderOthers } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer, RenderContext } from '../renderer.js';

const CHANGE_WORDS = { added: 'newFile', moved: 'movedFile', deleted: 'deletedFile' } as const;

export function lineFigures({ added, removed }: LineCounts, words: Words): Figure[] {
  const figures: Figure[] = [];
  if (added) figures.push({ text: `+${words.number(added)}`, tone: 'added' });
  if (removed) figures.push({ text: `−${words.number(removed)}`, tone: 'removed' });
  return figures;
}

/** "new", "deleted" or "moved from …". An ordinary change needs no word. */
export const changeWord = (
  { change, from = '' }: Pick<FileEdit, 'change' | 'from'>,
  { words, cwd }: RenderContext,
): string | undefined =>
  change === 'changed' ? undefined : words.say(CHANGE_WORDS[change], { path: relativePath(from, cwd) });

export function renderDiff(diff: FileDiff, path: string): TemplateResult {
  return 'hunks' in diff
    ? html`<tool-diff exportparts="payload" path=${path} .hunks=${diff.hunks}></tool-diff>`
    : html`<tool-diff exportparts="payload" path=${path} .oldText=${diff.before} .newText=${diff.after}></tool-diff>`;
}

/** A file that is given whole shows as code, and any other change as diffs. */
export function renderFileEdit({ path, change, diffs, overwrites }: FileEdit, streaming: boolean): unknown {
  const [only] = diffs;
  const isWhole = (overwrites || change === 'added') && diffs.length === 1 && only && 'after' in only && !only.before;
  if (!isWhole) return diffs.map((diff) => renderDiff(diff, path));
  return html`<tool-code
    exportparts="payload"
    path=${path}
    start-line="1"
    max-lines=${MAX_LINES}
    ?streaming=${streaming}
    .content=${only.after}
  ></tool-code>`;
}

export function renderFileName(file: FileEdit, context: RenderContext): TemplateResult {
  return html`<p class="note">
    <bdi dir="ltr">${relativePath(file.path, context.cwd)}</bdi> ${changeWord(file, context)}
  </p>`;
}

function iconOf({ files }: EditAction): typeof Pencil {
  if (files.length && files.every(({ change }) => change === 'deleted')) return FileMinus;
  return files.length && files.every(({ change, overwrites }) => overwrites || change === 'added') ? FilePlus : Pencil;
}

export const edit: ActionRenderer<EditAction> = {
  row(action, call, { words, cwd }) {
    const { files } = action;
    // Counts would claim a change that was not made, and while the input streams they would mean a diff for each token.
    const isCounted = call.status !== 'streaming' && !hasFailed(call) && !wasStopped(call);
    return {
      icon: iconOf(action),
      summary:
        files.length > 1 ? words.say('countFiles', { count: files.length }) : relativePath(files[0]?.path ?? '', cwd),
      summaryKind: files.length > 1 ? 'text' : 'path',
      figures: isCounted ? lineFigures(sumLines(files.map(countLines)), words) : [],
    };
  },

  body({ files }, open) {
    const streaming = open.call.status === 'streaming';
    if (files.length === 0 && !streaming) return undefined;
    // The row names a single file, and its diff shows an ordinary change.
    const needsName = (file: FileEdit): boolean =>
      files.length > 1 || file.change === 'moved' || file.change === 'deleted';
    return html`${files.map((file) => [needsName(file) ? renderFileName(file, open) : nothing, renderFileEdit(file, streaming)])}
    ${renderOthers(open.others)}
    ${renderOutcome(open, (text) => (EDIT_RECEIPT.test(text) ? nothing : renderNote(text)))}`;
  },
};
