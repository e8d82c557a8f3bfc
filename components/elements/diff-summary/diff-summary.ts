import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { DiffOrigin } from '../../context/comments.js';
import { Place } from '../../context/place.js';
import { filesKeyOf } from '../../context/plain-choices.js';
import { Disclosure } from '../../controllers/disclosure.js';
import { Switch } from '../../controllers/switch.js';
import { dataFrom, textFrom } from '../../dom/converters.js';
import { BlockToggleEvent, ReviewEvent } from '../../dom/events.js';
import { rowButtonOf } from '../../dom/focus.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import type { FileDiff, FileEdit } from '../../model/action.js';
import { callOfDiff, countListed, toChangedFiles, type ChangedFile } from '../../queries/changed-files.js';
import { changesRow, fileRow } from '../../renderers/block-rows.js';
import { renderDiffs } from '../../renderers/parts.js';
import { longList } from '../../templates/long-list.js';
import { renderRow } from '../../templates/row.js';
import { rowStyles } from '../../templates/row.styles.js';
import { asFields, asList } from '../../text/narrow.js';
import { diffSummaryStyles } from './diff-summary.styles.js';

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

/**
 * "Modified N files" as a card, with a row for each distinct path, which opens onto its diffs. With no files it draws nothing.
 *
 * @tagname diff-summary
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it, or one of its files.
 * @fires {OpenPathEvent} tb-open-path - The reader pressed a path, under a root with `path-links`.
 * @fires {ReviewEvent} tb-review - The reader pressed Review, under a root with `reviewable`.
 * @csspart row - Its own row, and that of each file.
 * @csspart files - The list of files.
 * @csspart card - The box around it all.
 * @csspart review - The Review button.
 * @cssstate open - The files are listed.
 */
export class DiffSummary extends LitElement {
  static override styles = [rowStyles, diffSummaryStyles];

  /** The changes, as `changedFiles` gives them: `{ path, added, removed, created, diffs }`. Entries for one path are merged. JSON as an attribute. */
  @property() files?: readonly FileChange[] | string;
  /** The id that the reader's choices are remembered by. */
  @property({ attribute: 'block-id' }) blockId = '';

  readonly #place = new Place(this);
  readonly #disclosure = new Disclosure(this, this.#place, { id: () => this.#id, block: () => ({ type: 'changes' }) });
  readonly #showsAll = new Switch(this.#place, () => this.#id && filesKeyOf(this.#id));
  readonly #language = new NearestLanguage(this);
  /** What the choices are remembered by when the element has no id. */
  readonly #fileKeys = new Map<string, object>();
  #changes: ChangedFile[] = [];

  get #id(): string {
    return textFrom(this.blockId) || this.id;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('files')) this.#changes = toChangedFiles(dataFrom(this.files), this.#place.view.cwd);
  }

  protected override render(): unknown {
    const changes = this.#changes;
    if (changes.length === 0) return nothing;
    const { words } = this.#language;
    const row = { ...changesRow(changes, words), disclosure: this.#disclosure };
    const review = html`<button
      type="button"
      part="review"
      class="review"
      @click=${() => this.dispatchEvent(new ReviewEvent(changes.map(({ path }) => path)))}
    >
      ${words.say('review')}
    </button>`;
    return html`<div part="card" class="card">
      <div class="head">${renderRow(row, words)}${this.#place.view.reviewable ? review : nothing}</div>
      ${this.#disclosure.open ? this.#renderFiles() : nothing}
    </div>`;
  }

  #renderFiles(): TemplateResult {
    const isFull = this.#place.view.fold === 'full';
    const listed = countListed(this.#changes);
    const count = this.#changes.length - listed;
    const isCut = count > 0 && !isFull && !this.#showsAll.on;
    const draw = (some: readonly ChangedFile[]): TemplateResult =>
      html`<ul>
        ${some.map((change) => this.#renderFile(change))}
      </ul>`;
    const more = html`<button type="button" class="more" @click=${() => this.#showAll()}>
      ${this.#language.words.say('moreFiles', { count })}
    </button>`;
    return html`<div part="files" class="files">
      ${longList(isCut ? this.#changes.slice(0, listed) : this.#changes, draw, isFull ? 150 : 30)}${isCut ? more : nothing}
    </div>`;
  }

  /** The button goes, so the keyboard moves to the first of the files that it brought. */
  async #showAll(): Promise<void> {
    this.#showsAll.toggle();
    await this.updateComplete;
    const file = this.renderRoot.querySelectorAll('li')[countListed(this.#changes)];
    (file?.querySelector('button') ?? rowButtonOf(this))?.focus();
  }

  #renderFile(change: ChangedFile): TemplateResult {
    const { words } = this.#language;
    const { cwd, pathLinks } = this.#place.view;
    const { path, diffs } = change;
    const disclosure = diffs.length ? this.#disclosureOf(path) : undefined;
    return html`<li>
      ${renderRow({ ...fileRow(change, { words, cwd, pathLinks }), disclosure }, words)}
      ${disclosure?.open ? html`<div class="body">${renderDiffs(diffs, path, this.#originsOf(change))}</div>` : nothing}
    </li>`;
  }

  /** A feed's diffs are known to come from its calls. An author's are not. */
  #originsOf({ path, diffs }: ChangedFile): DiffOrigin[] {
    const given = asList(this.files)
      .map(asFields)
      .find((file) => file.path === path);
    const calls = asList(given?.diffs).map(callOfDiff);
    if (calls.length !== diffs.length) return [];
    return calls.map((callId, at) => ({
      callId,
      hasSiblings: !callId || calls[at - 1] === callId || calls[at + 1] === callId,
    }));
  }

  #disclosureOf(path: string): Pick<Disclosure, 'open' | 'slim' | 'toggle'> {
    const { scope, view } = this.#place;
    const id = this.#id && `${this.#id}:${path}`;
    const key = id || (this.#fileKeys.get(path) ?? {});
    if (typeof key === 'object') this.#fileKeys.set(path, key);
    const open = scope.choices.get(key, view) ?? view.fold === 'full';
    const toggle = (): void => {
      if (!open) scope.following?.pause();
      scope.choices.set(key, !open);
      this.requestUpdate();
      this.dispatchEvent(new BlockToggleEvent(id, !open));
    };
    return { open, slim: false, toggle };
  }
}
