import { css, html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import arrow from 'lucide/dist/esm/icons/arrow-up-right.mjs';
import fileChanged from 'lucide/dist/esm/icons/file-diff.mjs';
import fileDeleted from 'lucide/dist/esm/icons/file-minus.mjs';
import fileAdded from 'lucide/dist/esm/icons/file-plus.mjs';
import fileMoved from 'lucide/dist/esm/icons/file-symlink.mjs';
import folder from 'lucide/dist/esm/icons/folder.mjs';
import '../../language/en/views.js';
import '../../language/en/review.js';
import { icon } from '../../content/icon.js';
import type { Comments } from '../../context/comments.js';
import { placeOf } from '../../context/place.js';
import { moveFocus } from '../../dom/focus.js';
import { ChangesDigest, sumLines, type FileHistory } from '../../queries/changed-files.js';
import type { Run } from '../../queries/digest.js';
import { lineFigures } from '../../queries/figures.js';
import { fileTree, type TreeLine } from '../../queries/file-tree.js';
import { netChangeOf, type NetChange } from '../../queries/net-change.js';
import { changeWord } from '../../queries/call-body.js';
import { linkTo, renderDiffs } from '../../renderers/parts.js';
import { cssProperties } from '../../styles/dynamic-styles.js';
import * as tb from '../../styles/tokens.js';
import { longList } from '../../templates/long-list.js';
import { renderRow, type RowParts } from '../../templates/row.js';
import { asFields, asText } from '../../text/narrow.js';
import { fileKey } from '../../text/paths.js';
import { RunView } from '../run-view.js';

const changesStyles = css`
  /* Only the line is set in, so that a diff has the whole width however deep its file lies. */
  li > .row {
    padding-inline-start: min(var(--depth) * ${tb.spaces(3)}, 40%);
  }
  .label:empty {
    display: none;
  }
  .edit {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: ${tb.space};
    padding-block-end: ${tb.spaces(3)};
  }
  .calls {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 ${tb.spaces(3)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .edit .entry {
    display: flex;
    align-items: center;
    gap: ${tb.space};
    inline-size: fit-content;
    padding: 0;
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
  }
  .lede {
    justify-content: start;
  }
`;

/** Of more edits than this, drawing every diff at once would be slow, and would bury the list of files. */
const MOST_EDITS_OPEN = 40;

const ICONS = { added: fileAdded, changed: fileChanged, moved: fileMoved, deleted: fileDeleted };

/**
 * Every file that a run changed, its subagents included, as a tree. A file opens onto its net change, or onto its edits
 * in order if they cannot be composed. Each edit leads to its call.
 *
 * @tagname transcript-changes
 * @fires {OpenPathEvent} tb-open-path - The reader pressed a path, under a root with `path-links`.
 * @csspart total - The number of files, and of added and removed lines.
 * @csspart row - The line of a folder or a file.
 * @csspart call - The button that leads from a diff to its call.
 * @csspart payload - A diff.
 * @csspart empty - What is said while no file has changed.
 */
export class TranscriptChanges extends RunView<ChangesDigest> {
  static override styles = [...RunView.styles, changesStyles];

  /** Files start open, unless the run has more than 40 edits. */
  @property({ type: Boolean }) open = false;

  /** Whether each folder or file is open, if the reader has chosen. */
  readonly #choices = new Map<string, boolean>();
  #tree?: {
    readonly files: readonly FileHistory[];
    readonly cwd?: string;
    readonly lines: TreeLine[];
    readonly hasFewEdits: boolean;
  };
  /** The file that `showFiles` last led to. */
  #target?: { readonly key: string };

  get #histories(): readonly FileHistory[] {
    const { digest, markup } = this;
    return digest ? (markup?.withListedFiles(digest.histories) ?? digest.histories) : [];
  }

  get #comments(): Comments | undefined {
    return this.root && placeOf(this.root as Element)?.scope.comments;
  }

  /** Opens these files and their folders, and moves focus to the first. Without any that changed, to the top of the tree. */
  async showFiles(paths: readonly string[]): Promise<void> {
    await this.updateComplete;
    const { cwd } = this.context;
    const wanted = new Set(paths.map((path) => fileKey(path, cwd)));
    const isWanted = ({ path }: { readonly path: string }): boolean => wanted.has(fileKey(path, cwd));
    const all = fileTree(this.#histories.map(netChangeOf), cwd, () => true);
    const lines = all.filter(({ file }) => file && (isWanted(file) || file.edits.some(({ edit }) => isWanted(edit))));
    for (const { key } of lines) {
      this.#choices.set(key, true);
      for (const { index } of key.matchAll(/\//g)) this.#choices.delete(key.slice(0, index + 1));
    }
    this.#target = lines[0] ?? all[0];
    this.#redrawTree();
    await this.updateComplete;
    const row = this.renderRoot.querySelector<HTMLElement>('.target button');
    row?.scrollIntoView({ block: 'start', behavior: 'instant' });
    row?.focus({ preventScroll: true });
  }

  protected override createDigest(run: Run): ChangesDigest {
    return new ChangesDigest(run);
  }

  protected override forgetRun(): void {
    this.#choices.clear();
    this.#target = undefined;
  }

  protected override render(): unknown {
    const { words, cwd } = this.context;
    if (!this.digest) return this.renderEmpty(words.say('viewNoRun'));
    const files = this.#histories;
    if (files.length === 0) return this.renderEmpty(words.say('changesEmpty'));
    if (this.#tree?.files !== files || this.#tree.cwd !== cwd) {
      const lines = fileTree(files.map(netChangeOf), cwd, (key) => this.#choices.get(key) ?? true);
      const editCount = files.reduce((sum, { edits }) => sum + edits.length, 0);
      this.#tree = { files, cwd, lines, hasFewEdits: editCount <= MOST_EDITS_OPEN };
    }
    const { lines } = this.#tree;
    // A new long list always draws its start. So one starts at the target, which can then take focus wherever it is.
    const cut = Math.max(
      0,
      lines.findIndex(({ key }) => key === this.#target?.key),
    );
    const figures = lineFigures(sumLines(files.map(netChangeOf)), words).map(
      ({ text, tone }) => html`<bdi class=${tone ?? ''}>${text}</bdi> `,
    );
    return html`<div
      role="group"
      aria-label=${words.say('changes')}
      @keydown=${{ handleEvent: this.#onKey, capture: true }}
    >
      <p part="total" class="lede">${words.say('modifiedFiles', { count: files.length })} <span>${figures}</span></p>
      ${this.#renderLines(lines.slice(0, cut))} ${keyed(this.#target, this.#renderLines(lines.slice(cut)))}
    </div>`;
  }

  #renderLines(lines: readonly TreeLine[]): unknown {
    const renderList = (some: readonly TreeLine[]): TemplateResult =>
      html`<ul>
        ${some.map((line) => this.#renderLine(line))}
      </ul>`;
    return lines.length ? longList(lines, renderList, 30) : nothing;
  }

  /** A row would otherwise take Up and Down to the rows of the feed. Left and Right stay its own. */
  #onKey(event: KeyboardEvent): void {
    if (!['ArrowUp', 'ArrowDown', 'Home', 'End'].includes(event.key) || !(event.target as Element).matches('button'))
      return;
    event.stopPropagation();
    moveFocus(event, 'button.row, .entry');
  }

  #renderLine(line: TreeLine): TemplateResult {
    const { context } = this;
    const { key, name, depth, file } = line;
    const open = this.#choices.get(key) ?? (!file || (this.open && Boolean(this.#tree?.hasFewEdits)));
    const isUndone = file?.isComposed && file.diffs.length === 0 && file.change !== 'moved';
    const word = isUndone ? context.words.say('netNothing') : file && changeWord(file, context);
    const row: RowParts = {
      icon: file ? ICONS[file.change] : folder,
      label: '',
      summary: name,
      summaryKind: file ? 'path' : 'text',
      link: file && context.pathLinks ? linkTo(file) : undefined,
      figures: [...(file || !open ? lineFigures(line, context.words) : []), ...(word ? [{ text: word }] : [])],
      disclosure: { open, slim: false, toggle: () => this.#choose(key, !open) },
    };
    return html`<li class=${key === this.#target?.key ? 'target' : ''} ${cssProperties({ '--depth': String(depth) })}>
      ${renderRow(row, context.words)} ${file && open ? this.#renderEdits(file) : nothing}
    </li>`;
  }

  /** A run that is read from tags numbers its calls, whatever their own ids are. */
  #publicId(id: string): string | undefined {
    return this.markup ? asText(asFields(this.markup.placeOf(id)?.host).key) || undefined : id;
  }

  #renderNetChange({ edits, diffs, path }: NetChange): TemplateResult {
    const { words } = this.context;
    const count = edits.length;
    const renderLink = ({ callId }: NetChange['edits'][number], index: number): TemplateResult =>
      html`<button
        type="button"
        part="call"
        class="entry"
        title=${words.say('goToEditNumber', { number: index + 1, count })}
        @click=${() => this.reveal(callId)}
      >
        ${words.say('netEdit', { number: index + 1 })} ${icon(arrow)}
      </button>`;
    const origin = {
      comments: this.#comments,
      edits: edits.map(({ callId, edit }) => ({ callId: this.#publicId(callId), edit })),
    };
    return html`<div class="edit">
      <div class="calls"><span>${words.say('netEdits', { count })}</span>${edits.map(renderLink)}</div>
      ${renderDiffs(diffs, path, [origin])}
    </div>`;
  }

  #renderEdits(file: NetChange): unknown {
    if (file.isComposed) return this.#renderNetChange(file);
    const { edits } = file;
    const { words } = this.context;
    const comments = this.#comments;
    const renderEdit = ({ callId, edit }: FileHistory['edits'][number], index: number): TemplateResult =>
      html`<div class="edit">
        <button type="button" part="call" class="entry" @click=${() => this.reveal(callId)}>
          ${words.say(edits.length > 1 ? 'goToEditNumber' : 'goToEdit', { number: index + 1, count: edits.length })}
          ${icon(arrow)}
        </button>
        ${renderDiffs(
          edit.diffs,
          edit.path,
          edit.diffs.map(() => ({ comments, callId: this.#publicId(callId), hasSiblings: edit.diffs.length > 1 })),
        )}
      </div>`;
    return longList(edits, (some, start) => some.map((edit, index) => renderEdit(edit, start + index)), 160);
  }

  #choose(key: string, isOpen: boolean): void {
    this.#choices.set(key, isOpen);
    this.#redrawTree();
  }

  #redrawTree(): void {
    this.#tree = undefined;
    this.requestUpdate();
  }
}
