import { rowButtonOf } from '../../dom/focus.js';
import type { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import type { ReaderHold } from './reader-hold.js';
import type { Extent, RowElements } from './row-elements.js';

/** So many more of the waiting requests are built in one frame. */
const REQUESTS_AT_ONCE = 24;
/** So many of the rows that the reader last used stay built, with what was opened or typed in them. */
const MOST_USED = 20;

export type Kept = Pick<Extent, 'pinned' | 'held'>;

/** The last row, if its text grows. A stand-in would have to be drawn afresh for each piece of that. */
function growingRowOf({ children }: Row): Row | undefined {
  const last = children?.at(-1);
  if (!last || last.children) return last && growingRowOf(last);
  return last.item && 'streaming' in last.item && last.item.streaming ? last : undefined;
}

/** Chooses the rows that stay as they are wherever the screen is: those that the reader uses, or has to answer. */
export class KeptRows {
  revealed?: Row;
  readonly #feed: HTMLElement;
  readonly #tree: RowTree;
  readonly #elements: RowElements;
  readonly #requestPaint: () => void;
  readonly #listening = new AbortController();
  #used: Row[] = [];
  #held = new Set<Row>();
  #focused?: Row;
  #requestCount = 0;

  constructor(feed: HTMLElement, tree: RowTree, elements: RowElements, requestPaint: () => void) {
    this.#feed = feed;
    this.#tree = tree;
    this.#elements = elements;
    this.#requestPaint = requestPaint;
  }

  get lacksRequests(): boolean {
    return this.#requestCount < this.#tree.pending.size;
  }

  start(): void {
    const options = { signal: this.#listening.signal, capture: true };
    const release = (): void => void (this.#held.size > 0 && this.#requestPaint());
    for (const type of ['click', 'input'])
      this.#feed.addEventListener(type, ({ target }) => this.#noteUse(target as Node), options);
    this.#feed.addEventListener('focusout', release, options);
    document.addEventListener('selectionchange', release, options);
  }

  stop(): void {
    this.#listening.abort();
  }

  isHeld(row: Row): boolean {
    return this.#held.has(row);
  }

  choose({ focused, ends }: ReaderHold, hasStandIns: boolean): Kept {
    const requests = [...this.#tree.pending].slice(0, this.#requestCount + REQUESTS_AT_ONCE);
    this.#requestCount = requests.length;
    this.#focused = this.#rowHolding(focused);
    const selected = ends.map((node) => this.#rowHolding(node));
    // The focus can pass from a stand-in's button to its row's, but not from a link in its text.
    const inUse = [...selected, focused?.matches('button.row') ? undefined : this.#focused];
    const isStandIn = (row: Row | undefined): row is Row =>
      row !== undefined && row !== this.revealed && !this.#elements.isBuilt(row);
    this.#held = new Set(inUse.filter(isStandIn));
    const others = hasStandIns ? [...this.#used, growingRowOf(this.#tree.root)] : [];
    const rows = [...requests, this.#focused, this.revealed, ...selected, ...others];
    return { pinned: new Set(rows.flatMap((row) => upFrom(row))), held: this.#held };
  }

  /** Building a row, moving it or folding it into a group would leave the keyboard nowhere. */
  giveFocusBack(): void {
    const row = this.#focused;
    if (!row || document.activeElement !== document.body) return;
    const elements = upFrom(row).flatMap((each) => this.#elements.elementOf(each) ?? []);
    // Retry takes its own button away, and the new answer will come after the last row.
    const last = row.type === 'footer' && elements.length === 0 ? [...this.#elements].at(-1)?.[1] : undefined;
    if (last) last.tabIndex = -1;
    (last ?? elements.map(rowButtonOf).find(Boolean))?.focus({ preventScroll: true });
  }

  #noteUse(target: Node): void {
    const row = this.#rowHolding(target);
    if (row) this.#used = [...this.#used.filter((other) => other !== row), row].slice(-MOST_USED);
  }

  #rowHolding(start: Node | null | undefined): Row | undefined {
    let node = start;
    while (node && !this.#feed.contains(node)) node = (node.getRootNode() as Partial<ShadowRoot>).host;
    const held = node;
    return held ? [...this.#elements].findLast(([, element]) => element.contains(held))?.[0] : undefined;
  }
}
