import type { Item } from '../../model/items.js';
import type { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import type { Filler } from './row-elements.js';

export interface MarkSettings {
  /** The first item that the reader has not seen, and the words for the line above it. */
  readonly newMark: { readonly item: Item; readonly label: string } | undefined;
}

/** Gives the row of that item `data-new`, for the page to draw. If the row is folded away, the fold gets it. */
export class NewMark implements Filler {
  readonly #settings: MarkSettings;
  readonly #tree: RowTree;
  #marked?: HTMLElement;

  constructor(settings: MarkSettings, tree: RowTree) {
    this.#settings = settings;
    this.#tree = tree;
  }

  fill(_: unknown, drawn: Iterable<[Row, HTMLElement]>): void {
    const { item, label } = this.#settings.newMark ?? {};
    const elements = new Map(item ? drawn : []);
    const row = upFrom(item && this.#tree.rowOf(item)).find((each) => elements.has(each));
    const element = row && elements.get(row);
    if (element !== this.#marked) this.#marked?.removeAttribute('data-new');
    this.#marked = element;
    if (element && element.dataset.new !== label) element.dataset.new = label;
  }
}
