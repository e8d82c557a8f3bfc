import { groupOpensAt, isHeldOpen } from '../../context/openness.js';
import type { Place } from '../../context/place.js';
import { isEmpty, isFlat, isHiddenItem, type Row } from '../../rows/row.js';
import { NO_COUNTS } from '../../rows/tally.js';
import type { Item } from '../../transcript/items.js';

const NO_ROWS: readonly Row[] = [];

/** What each row would show under the feed's settings and the reader's choices, whether it is drawn or not. */
export class RowView {
  /** Text that the feed's buffer still holds back. */
  held?: Item;
  readonly #place: Place;

  constructor(place: Place) {
    this.#place = place;
  }

  get isSlim(): boolean {
    return this.#place.view.fold === 'line';
  }

  /** It gets no element. */
  isLeftOut(row: Row): boolean {
    return isEmpty(row) || (this.held !== undefined && row.item === this.held);
  }

  isHidden({ type, item, tally }: Row): boolean {
    const { hidden } = this.#place.view;
    if (hidden.length === 0) return false;
    if (type === 'activity') return hidden.includes('subagent-activity') && !isHeldOpen(tally?.counts ?? NO_COUNTS);
    return isHiddenItem(item, hidden);
  }

  isOpen(row: Row): boolean {
    if (row.type === 'root' || isFlat(row)) return true;
    const { view, scope } = this.#place;
    const counts = (row.type !== 'item' && row.tally?.counts) || NO_COUNTS;
    const byFold = row.type === 'group' ? groupOpensAt(view.fold, counts) : view.fold === 'full';
    return isHeldOpen(counts) || (scope.choices.get(row.key, view) ?? byFold);
  }

  /** A call shows its activity's row at every level. */
  childrenOf(row: Row): readonly Row[] {
    return row.children && (row.type === 'item' || (this.isOpen(row) && !this.isHidden(row))) ? row.children : NO_ROWS;
  }
}
