import type { Place } from '../../context/place.js';
import { renderedResult } from '../../elements/tool-call/call-state.js';
import type { Item } from '../../model/items.js';
import { screenshotsOf } from '../../queries/computer-use.js';
import { isHeldOpen, isHidden, isOpen } from '../../queries/openness.js';
import { foldableOf, isEmpty, isFlat, type Row } from '../../queries/row.js';
import { opensByDefault } from '../../renderers/call-row.js';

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

  /** Whether the row gets no element at all. */
  isLeftOut(row: Row): boolean {
    return isEmpty(row) || (this.held !== undefined && row.item === this.held);
  }

  isHidden(row: Row): boolean {
    const block = foldableOf(row);
    // A closed subagent's activity is out of sight, unless a request in it waits.
    const isFoldedAway = row.type === 'activity' && row.parent?.type === 'item' && !this.#isCallOpen(row.parent);
    return (isFoldedAway && !isHeldOpen(block)) || isHidden(block, this.#place.view.hidden);
  }

  isOpen(row: Row): boolean {
    const { view, scope } = this.#place;
    return (
      row.type === 'root' ||
      row.type === 'footer' ||
      isFlat(row) ||
      isOpen(foldableOf(row), view.fold, scope.choices.get(row.key, view))
    );
  }

  showsPrompt({ item }: Row): boolean {
    const isAsked = item?.kind === 'call' && item.action.kind === 'delegate' && Boolean(item.action.prompt);
    return isAsked && !this.#place.view.hidden.includes('subagent-prompt');
  }

  /** A call always holds its activity's row, which decides for itself whether it shows. */
  childrenOf(row: Row): readonly Row[] {
    return row.children && (row.type === 'item' || (this.isOpen(row) && !this.isHidden(row))) ? row.children : NO_ROWS;
  }

  /** Unlike `isOpen`, it asks the call's renderer too, which costs too much to do for every row of a long run. */
  #isCallOpen(row: Row): boolean {
    const { view, scope } = this.#place;
    const { item, tally } = row;
    if (item?.kind !== 'call' || view.fold !== 'header' || scope.choices.get(row.key, view) !== undefined)
      return this.isOpen(row);
    const result = item.result && renderedResult(item.result);
    return opensByDefault({ ...item, result, callCount: tally?.counts.calls ?? 0 });
  }
}

/** Guesses in pixels, for rows that have not been drawn yet. */
const GUESS = {
  row: 30,
  slim: 24,
  body: 200,
  card: 110,
  strip: 400,
  line: 22,
  margin: 16,
  gap: 10,
  character: 7,
  width: 500,
};
/** Browsers cannot scroll much further than twice this. */
const MOST_GUESSED = 8_000_000;

interface Measurement {
  /** Without the rows inside it. */
  readonly own: number;
  readonly state: number;
}

/** How tall each row is, as measured or else as guessed. */
export class Heights {
  /** How many rows there are. */
  count = 1;
  /** How wide they are. */
  width = 0;
  /** More or less space before the first row, which makes up for wrong guesses above the screen. */
  slack = 0;
  readonly #view: RowView;
  readonly #measured = new WeakMap<Row, Measurement>();

  constructor(view: RowView) {
    this.#view = view;
  }

  /** The height of the whole feed. */
  totalOf(root: Row): number {
    return this.slack + this.of(root);
  }

  of(row: Row): number {
    return (row.height ??=
      this.#view.isLeftOut(row) || this.#view.isHidden(row) ? 0 : this.ownOf(row) + this.insideOf(row));
  }

  insideOf(row: Row): number {
    let total = 0;
    for (const child of this.#view.childrenOf(row)) total += child.height ?? this.of(child);
    return total;
  }

  ownOf(row: Row): number {
    const measured = this.#measured.get(row);
    if (measured && measured.state === this.#stateOf(row)) return measured.own;
    return row.type === 'root' || isFlat(row) ? 0 : Math.min(this.#guess(row), MOST_GUESSED / this.count);
  }

  /** The distance from the top of the feed. */
  topOf(row: Row): number {
    if (!row.parent) return this.slack;
    let top = this.topOf(row.parent) + this.ownOf(row.parent);
    for (const sibling of row.parent.children ?? []) {
      if (sibling === row) break;
      top += sibling.height ?? this.of(sibling);
    }
    return top;
  }

  /** Takes the rows inside a row before the row itself. */
  record(row: Row, height: number): void {
    if (Math.abs(height - this.of(row)) < 0.01 && this.#measured.get(row)?.state === this.#stateOf(row)) return;
    this.#measured.set(row, { own: height - this.insideOf(row), state: this.#stateOf(row) });
    this.forget(row);
  }

  forget(from: Row | undefined): void {
    for (let row = from; row; row = row.parent) row.height = undefined;
  }

  /** A row has been opened or closed. Of the rows inside, only a call's activity goes by that. */
  forgetChosen(row: Row): void {
    this.forget(row);
    if (row.type === 'item') for (const child of row.children ?? []) this.forget(child);
  }

  /** Call it with the root. */
  forgetAll(row: Row): void {
    row.height = undefined;
    for (const child of row.children ?? []) this.forgetAll(child);
  }

  /** A measurement holds only for the state in which it was taken. */
  #stateOf(row: Row): number {
    if (row.item?.kind === 'message') return 0;
    return (
      Number(this.#view.isOpen(row)) +
      2 * Number(this.#view.isSlim) +
      4 * Number(isFlat(row)) +
      8 * Number(this.#view.isHidden(row)) +
      16 * Number(this.#view.showsPrompt(row))
    );
  }

  #guessProse(text: string): number {
    const perLine = (this.width || GUESS.width) / GUESS.character;
    let height = GUESS.margin;
    for (let start = 0, end; start < text.length; start = end + 1) {
      end = text.indexOf('\n', start) + 1 || text.length + 1;
      height += --end > start ? GUESS.line * Math.ceil((end - start) / perLine) : GUESS.gap;
    }
    return height;
  }

  #guess(row: Row): number {
    const { item } = row;
    if (item?.kind === 'message') return this.#guessProse(item.text);
    if (row.type === 'footer') return row.children ? 0 : GUESS.row;
    if (row.type === 'changes') return GUESS.card;
    if (row.type === 'computer' && !this.#view.isSlim && screenshotsOf(row.tally?.counts.steps ?? []).length)
      return GUESS.strip;
    if (item?.kind !== 'turn-end' && this.#view.isOpen(row)) return GUESS.row + (row.type === 'item' ? GUESS.body : 0);
    return (this.#view.isSlim ? GUESS.slim : GUESS.row) + (this.#view.showsPrompt(row) ? GUESS.line : 0);
  }
}
