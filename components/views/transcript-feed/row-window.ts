import { placeOf, type Place } from '../../context/place.js';
import type { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import { rowButtonOf, SPACER_ATTRIBUTE } from '../../controllers/row-focus.js';
import { roomBelow, scrollerAround, ScrollWatch, shift, viewportOf } from '../../controllers/scrolling.js';
import { settled } from '../../controllers/settled.js';
import { Anchor } from './anchor.js';
import { Heights } from './heights.js';
import { RowElements, type Extent } from './row-elements.js';
import { RowView } from './row-view.js';

/** A run of up to so many rows is drawn whole, so that the browser's own find and printing see all of it. */
const WHOLE_UP_TO = 300;
const PRINTED_UP_TO = 5000;
/** How far beyond the screen rows are drawn, in pixels. */
const OVERSCAN = 600;
const MOST_PASSES = 4;

/** Draws the rows that are near the screen, and keeps the screen still while guesses give way to measurements. */
export class RowWindow {
  readonly view: RowView;
  readonly heights: Heights;
  readonly elements: RowElements;
  readonly #tree: RowTree;
  readonly #feed: HTMLElement;
  readonly #place: Place;
  readonly #anchor: Anchor;
  readonly #watch: ScrollWatch;
  readonly #observer: ResizeObserver;
  /** The next paint is centred on this row. */
  #target?: Row;
  #revealed?: Row;
  #heldRow?: Row;
  #isPainting = false;

  constructor(tree: RowTree, place: Place, requestPaint: () => void) {
    this.#tree = tree;
    this.#place = place;
    this.#feed = place.host;
    this.view = new RowView(place);
    this.heights = new Heights(this.view);
    this.elements = new RowElements(this.view, this.heights);
    this.#anchor = new Anchor(this.#feed, this.elements);
    this.#watch = new ScrollWatch(() => this.#isWindowed && requestPaint());
    this.#observer = new ResizeObserver(() => {
      if (this.#isWindowed && !this.#isPainting && !place.scope.following?.isActive())
        this.#anchor.restore(scrollerAround(this.#feed), true);
      if (this.#isWindowed) requestPaint();
    });
  }

  get #isWindowed(): boolean {
    return this.#tree.size > WHOLE_UP_TO;
  }

  start(): void {
    this.#watch.start();
    this.#observer.observe(this.#feed);
    window.addEventListener('beforeprint', this.#drawForPrint);
  }

  stop(): void {
    this.#watch.stop();
    this.#observer.disconnect();
    window.removeEventListener('beforeprint', this.#drawForPrint);
  }

  /** A row has been opened or closed. It must stay where it is. */
  noteChoice(key: unknown): void {
    const [row, element] = [...this.elements].find(([each]) => each.key === key) ?? [];
    if (element) placeOf(element)?.host.requestUpdate();
    if (row && this.#isWindowed && !this.#target) this.#anchor.hold(row, scrollerAround(this.#feed));
    this.#heldRow = row;
  }

  aimAt(row: Row): void {
    this.#target = this.#revealed = row;
  }

  /** `refresh` brings the rows up to date, once the present position is known. */
  async paint(refresh: () => void): Promise<void> {
    const { following } = this.#place.scope;
    const wasWindowed = this.#isWindowed && this.#feed.firstChild !== null;
    const follows = following?.isActive() ?? false;
    let toEnd = follows;
    if (!follows && this.#feed.firstChild) {
      const scroller = scrollerAround(this.#feed);
      if (wasWindowed) this.#anchor.restore(scroller, true);
      if (!wasWindowed || !this.#heldRow || !this.#anchor.row) this.#anchor.choose(scroller);
      // The reader jumped to the end, which moves as the rows there are measured.
      toEnd = wasWindowed && !this.#anchor.row && scroller.scrollTop > 0 && roomBelow(scroller) < 2;
    } else this.#anchor.row = undefined;
    this.#heldRow = undefined;
    const focused = this.#rowAround(this.#feed.getRootNode() as Document | ShadowRoot);
    refresh();
    this.#isPainting = true;
    if (this.#isWindowed) await this.#paintWindow(toEnd, follows, focused);
    else await this.#paintWhole(follows);
    this.#isPainting = false;
    this.#target = undefined;
    this.#feed.style.overflowAnchor = this.#isWindowed ? 'none' : '';
    if (focused) this.#keepFocus(focused);
  }

  async #paintWhole(follows: boolean): Promise<void> {
    this.elements.draw(this.#tree.root, this.#feed, undefined);
    await settled(this.#feed);
    if (follows) this.#place.scope.following?.stick();
  }

  async #paintWindow(toEnd: boolean, follows: boolean, focused: Row | undefined): Promise<void> {
    const { root, pending, size } = this.#tree;
    this.heights.count = size;
    const selection = getSelection();
    const selected =
      selection?.isCollapsed === false
        ? [selection.anchorNode, selection.focusNode].map((node) => this.#rowHolding(node))
        : [];
    const pinned = new Set([...pending, focused, this.#revealed, ...selected].flatMap((row) => [...upFrom(row)]));
    let scroller = scrollerAround(this.#feed);
    if (this.#target) Object.assign(this.#anchor, { row: this.#target, offset: scroller.clientHeight / 3 });
    const sticks = toEnd && !this.#target;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const extent = this.#extentIn(scroller, sticks && pass === 0, pinned);
      this.elements.draw(root, this.#feed, extent);
      await settled(this.#feed);
      if (!this.#feed.isConnected || !this.#feed.checkVisibility()) return;
      for (const [row, element] of [...this.elements].reverse())
        this.heights.record(row, element.getBoundingClientRect().height);
      this.#watch.include((scroller = scrollerAround(this.#feed)));
      if (sticks && follows) this.#place.scope.following?.stick();
      else if (sticks) shift(scroller, roomBelow(scroller));
      else this.#anchor.restore(scroller, false);
      if (sticks || !this.#anchor.row) this.#anchor.choose(scroller);
      if (!this.#showsGap(scroller)) return;
    }
  }

  #extentIn(scroller: Element, atEnd: boolean, pinned: ReadonlySet<Row>): Extent {
    const viewport = viewportOf(scroller);
    const height = Math.min(viewport.bottom - viewport.top, Math.max(window.innerHeight, 1) * 2);
    const anchored = [...upFrom(this.#anchor.row)].reverse();
    // The row itself, or else the closed block that now holds it.
    const row = anchored.find((each, index) => !anchored[index + 1] || this.view.childrenOf(each).length === 0);
    let top: number;
    if (atEnd) top = this.heights.of(this.#tree.root) - height;
    else if (row?.parent?.children?.includes(row))
      top = this.heights.topOf(row) - Math.max(this.#anchor.offset, -this.heights.of(row));
    else top = viewport.top - this.#feed.getBoundingClientRect().top;
    top = Math.max(0, Math.min(top, this.heights.of(this.#tree.root) - height));
    return {
      // A view that moves down by itself has less need of the rows above.
      top: top - (atEnd ? OVERSCAN / 3 : OVERSCAN),
      bottom: top + height + OVERSCAN,
      pinned: new Set([...pinned, ...(atEnd ? [] : anchored)]),
    };
  }

  #showsGap(scroller: Element): boolean {
    const { top, bottom } = viewportOf(scroller);
    return [...this.#feed.querySelectorAll(`[${SPACER_ATTRIBUTE}]`)].some((spacer) => {
      const box = spacer.getBoundingClientRect();
      return box.bottom > top && box.top < bottom;
    });
  }

  #rowAround({ activeElement }: Document | ShadowRoot): Row | undefined {
    return this.#feed.contains(activeElement) ? this.#rowHolding(activeElement) : undefined;
  }

  #rowHolding(start: Node | null): Row | undefined {
    let node = start;
    while (node && !this.#feed.contains(node)) node = (node.getRootNode() as Partial<ShadowRoot>).host ?? null;
    return node ? [...this.elements].findLast(([, element]) => element.contains(node))?.[0] : undefined;
  }

  /** Regrouping moves a row, or folds it into a group, and either would leave the keyboard nowhere. */
  #keepFocus(row: Row): void {
    if (document.activeElement !== document.body) return;
    const elements = [...upFrom(row)].flatMap((each) => this.elements.elementOf(each) ?? []);
    elements.map(rowButtonOf).find(Boolean)?.focus({ preventScroll: true });
  }

  readonly #drawForPrint = (): void => {
    if (this.#tree.size <= PRINTED_UP_TO) this.elements.draw(this.#tree.root, this.#feed, undefined);
  };
}
