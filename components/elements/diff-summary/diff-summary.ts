import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import Files from 'lucide/dist/esm/icons/files.mjs';
import { Place } from '../../context/place.js';
import { changeFigures } from '../../renderers/families/edit.js';
import { asFileChanges, type CountedChange, type FileChange } from '../../rows/file-changes.js';
import { DetailedElement } from '../detailed-element.js';
import { Disclosure } from '../disclosure.js';
import { dataFrom } from '../json-attribute.js';
import { renderRow } from '../row.js';
import { rowStyles } from '../row.styles.js';
import { textFrom } from '../values.js';
import type { FileList } from './file-list.js';

/**
 * "Modified N files": a row for each distinct path, which opens onto its diffs. With no files it draws nothing.
 *
 * @tagname diff-summary
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it, or one of its files.
 * @csspart row - Its own row, and that of each file.
 * @csspart files - The list of files.
 * @cssstate open - The files are listed.
 */
export class DiffSummary extends DetailedElement {
  static override styles = rowStyles;

  /** The changes, as `{ path, added, removed, created, diffs }`. Entries for one path are merged. JSON as an attribute. */
  @property() files?: readonly FileChange[] | string;
  /** The id that the reader's choices are remembered by. */
  @property({ attribute: 'block-id' }) blockId = '';

  readonly #place = new Place(this);
  readonly #disclosure = new Disclosure(this, this.#place, { id: () => this.#id });
  #list?: FileList;
  #changes: CountedChange[] = [];

  get #id(): string {
    return textFrom(this.blockId) || this.id;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('files')) this.#changes = asFileChanges(dataFrom(this.files));
  }

  protected override render(): unknown {
    const changes = this.#changes;
    if (changes.length === 0) return nothing;
    const { words } = this.nearestLanguage;
    const sum = (side: 'added' | 'removed'): number => changes.reduce((total, change) => total + change[side], 0);
    const label = words.say('modifiedFiles', { count: changes.length });
    const figures = changeFigures({ added: sum('added'), removed: sum('removed') }, words);
    const files = this.#disclosure.open
      ? this.withDetails(
          ({ FileList }) => (this.#list ??= new FileList(this, this.#place)).render(this.#id, changes),
          changes,
        )
      : nothing;
    return html`${renderRow({ icon: Files, label, figures, disclosure: this.#disclosure }, words)}${files}`;
  }
}
