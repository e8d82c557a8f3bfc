import { placeOf, type Place } from '../../context/place.js';
import type { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import { rowButtonOf, SPACER_ATTRIBUTE } from '../../dom/focus.js';
import { roomBelow, scrollerAround, ScrollWatch, shift, viewportOf } from '../../dom/scrolling.js';
import { settled } from '../../dom/frames.js';
import { setState } from '../../styles/dynamic-styles.js';
import { noteHold } from './reader-hold.js';
import { Anchor, type ReadingPosition } from './position.js';
import { Heights, RowView } from './heights.js';
import { RowElements, type Extent, type Filler } from './row-elements.js';

/** A run of up to so many rows is drawn whole, so that the browser's own find and printing see all of it. */
const WHOLE_UP_TO = 300;
/** When rows of more weight than this come to a short run at once, the screen is drawn first and the rest in slices. */
const MOST_AT_ONCE = 60;
/** The weight of the rows that are added in one frame, unless the screen itself needs more. */
const SLICE = 24;
const PRINTED_UP_TO = 5000;
/** How far beyond the screen the rows of a long run are drawn, in pixels. */
const OVERSCAN = 600;
const MOST_PASSES = 4;

interface WindowListener {
  requestPaint(): void;
  /** Other rows may be on the screen now. */
  onMove(): void;
}

/** Draws the rows that are near the screen, and keeps the screen still while guesses give way to measurements. */
export class RowWindow {
  readonly view: RowView;
  readonly heights: Heights;
  readonly elements: RowElements;
  readonly #tree: RowTree;
  readonly #feed: HTMLElement;
  readonly #place: Place;
  readonly #listener: WindowListener;
  readonly #anchor: Anchor;
  readonly #watch: ScrollWatch;
  readonly #observer: ResizeObserver;
  /** The next paint is centred on this row. */
  #target?: Row;
  #revealed?: Row;
  #heldRow?: Row;
  /** The first paint goes back to it. */
  #returnTo?: ReadingPosition | undefined;
  #isPainting = false;
  #isStopped = false;
  /** Spacers stand for some of the rows. */
  #isWindowed = false;
  /** The weight of the tree when all of it was last drawn. */
  #wholeWeight = 0;
  /** How many of the waiting requests are drawn wherever they are. All will be, but very many come in slices. */
  #pinnedRequests = 0;

  constructor(tree: RowTree, place: Place, fillers: readonly Filler[], listener: WindowListener) {
    this.#tree = tree;
    this.#place = place;
    this.#feed = place.host;
    this.#listener = listener;
    this.view = new RowView(place);
    this.heights = new Heights(this.view);
    this.elements = new RowElements(this.view, this.heights, fillers);
    this.#anchor = new Anchor(this.#feed, this.elements);
    this.#watch = new ScrollWatch(() => this.#noteMove());
    this.#observer = new ResizeObserver(() => {
      if (this.#isWindowed && !this.#isPainting && !place.scope.following?.isActive())
        this.#anchor.restore(scrollerAround(this.#feed), true);
      // What listens to a move may change sizes, which an observer of sizes must not do.
      listener.requestPaint();
    });
  }

  /** A paint is under way, and another must wait for it. */
  get isPainting(): boolean {
    return this.#isPainting;
  }

  get #isLong(): boolean {
    return this.#tree.size > WHOLE_UP_TO;
  }

  get position(): ReadingPosition | undefined {
    if (this.#returnTo || !this.#feed.checkVisibility()) return this.#returnTo;
    const scroller = scrollerAround(this.#feed);
    const wasFollowing = this.#place.scope.following?.isActive() ?? false;
    this.#anchor.choose(scroller);
    const { row, offset } = this.#anchor;
    return { wasFollowing, key: scroller.scrollTop > 0 ? row?.key : undefined, offset, scroller };
  }

  start(position: ReadingPosition | undefined): void {
    this.#returnTo = position;
    this.#watch.start();
    this.#observer.observe(this.#feed);
    window.addEventListener('beforeprint', this.#drawForPrint);
  }

  stop(): void {
    this.#isStopped = true;
    this.#watch.stop();
    this.#observer.disconnect();
    window.removeEventListener('beforeprint', this.#drawForPrint);
    this.elements.clear(this.#feed);
    setState(this.#feed, 'filling', false);
    // Laying out the empty feed takes back its scrolling, which the next transcript must not inherit.
    this.#feed.getBoundingClientRect();
  }

  /** A row has been opened or closed. It must stay where it is. */
  noteChoice(key: unknown): void {
    const [row, element] = [...this.elements].find(([each]) => each.key === key) ?? [];
    if (element) placeOf(element)?.host.requestUpdate();
    if (row && this.#isWindowed && !this.#target) this.#anchor.hold(row, scrollerAround(this.#feed));
    this.#heldRow = row;
  }

  /** The row is drawn in the next paint, and stays drawn until another is revealed. */
  reveal(row: Row): void {
    this.#revealed = row;
    if (!this.elements.elementOf(row)) this.#target = row;
  }

  /** `refresh` brings the rows up to date, once the present position is known, and says whether it moved any. */
  async paint(refresh: () => boolean): Promise<void> {
    const returnTo = this.#returnTo;
    this.#returnTo = undefined;
    if (returnTo?.wasFollowing) this.#place.scope.following?.resume();
    else if (returnTo) this.#place.scope.following?.pause();
    const follows = this.#place.scope.following?.isActive() ?? false;
    const scroller = follows || this.elements.size === 0 ? undefined : scrollerAround(this.#feed);
    const toEnd = this.#takePosition(scroller) || follows;
    const focused = this.#rowAround(this.#feed.getRootNode() as Document | ShadowRoot);
    const restoreHold = noteHold(this.#feed);
    const target = this.#target;
    const isRearranged = refresh();
    if (isRearranged && scroller && !toEnd)
      this.#anchor.chooseSurviving(scroller, (row) => this.#tree.has(row) && this.view.childrenOf(row).length === 0);
    const [former] = returnTo?.key === undefined || follows ? [] : this.#tree.rowsWithKey(returnTo.key);
    if (returnTo && former) this.#anchor.aim(former, returnTo.offset, returnTo.scroller);
    this.#isPainting = true;
    this.#isWindowed = this.#isLong || this.#tree.weight - this.#wholeWeight > MOST_AT_ONCE;
    if (this.#isWindowed && this.elements.size === 0) setState(this.#feed, 'filling', true);
    if (this.#isWindowed) await this.#paintWindow(toEnd, follows, focused);
    else await this.#paintWhole(follows, isRearranged || former !== undefined);
    this.#isPainting = false;
    if (this.#isStopped) return;
    if (this.#target === target) this.#target = undefined;
    this.#feed.style.overflowAnchor = this.#isWindowed ? 'none' : '';
    restoreHold();
    if (focused) this.#keepFocus(focused);
    this.#planNextSlice();
    this.#listener.onMove();
  }

  /** Most scrolling needs no new rows, and a frame that changes nothing is cheap. */
  #noteMove(): void {
    if (this.#isWindowed) {
      const scroller = scrollerAround(this.#feed);
      if (this.#isPainting || this.#heldRow || this.#hasGapWithin(OVERSCAN / 2, scroller))
        return this.#listener.requestPaint();
      this.#takePosition(this.#place.scope.following?.isActive() ? undefined : scroller);
    }
    this.#listener.onMove();
  }

  /** Notes which row is to stay still. True if the reader jumped to the end, which moves as its rows are measured. */
  #takePosition(scroller: Element | undefined): boolean {
    const isHeld = this.#heldRow !== undefined;
    this.#heldRow = undefined;
    if (!scroller) {
      this.#anchor.row = undefined;
      return false;
    }
    if (this.#isWindowed) this.#anchor.restore(scroller, true);
    if (!this.#isWindowed || !isHeld || !this.#anchor.row) this.#anchor.choose(scroller);
    return this.#isWindowed && !this.#anchor.row && scroller.scrollTop > 0 && roomBelow(scroller) < 2;
  }

  #planNextSlice(): void {
    const lacksRequests = this.#pinnedRequests < this.#tree.pending.size;
    const isFilling = this.#isWindowed && (!this.#isLong || this.elements.isBehind || lacksRequests);
    if (this.#isLong) this.#wholeWeight = 0;
    else if (!this.elements.isBehind) this.#wholeWeight = this.#tree.weight;
    setState(this.#feed, 'filling', isFilling);
    if (isFilling) this.#listener.requestPaint();
  }

  async #paintWhole(follows: boolean, isRearranged: boolean): Promise<void> {
    await this.#draw(undefined);
    const scroller = scrollerAround(this.#feed);
    this.#watch.include(scroller);
    if (follows) this.#place.scope.following?.stick();
    // The browser's own anchoring does nothing at the very top, which is where older history is asked for.
    else if (isRearranged) this.#anchor.restore(scroller, false);
  }

  async #paintWindow(toEnd: boolean, follows: boolean, focused: Row | undefined): Promise<void> {
    this.heights.count = this.#tree.size;
    const selection = getSelection();
    const selected =
      selection?.isCollapsed === false
        ? [selection.anchorNode, selection.focusNode].map((node) => this.#rowHolding(node))
        : [];
    const requests = [...this.#tree.pending].slice(0, this.#pinnedRequests + SLICE);
    this.#pinnedRequests = requests.length;
    const pinned = [...requests, focused, this.#revealed, ...selected].flatMap((row) => [...upFrom(row)]);
    let scroller = scrollerAround(this.#feed);
    if (this.#target) this.#anchor.aim(this.#target, scroller.clientHeight / 3, scroller);
    if (!this.#anchor.row) this.heights.slack = 0;
    const sticks = toEnd && !this.#target;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const allowance = pass === 0 && this.elements.size > 0 ? SLICE : 0;
      await this.#draw(this.#extentIn(scroller, sticks && pass === 0, pinned, allowance));
      if (this.#isStopped || !this.#feed.checkVisibility()) return;
      for (const [row, element] of [...this.elements].reverse())
        this.heights.record(row, element.getBoundingClientRect().height);
      this.#watch.include((scroller = scrollerAround(this.#feed)));
      if (sticks && follows) this.#place.scope.following?.stick();
      else if (sticks) shift(scroller, roomBelow(scroller));
      else this.#anchor.restore(scroller, false);
      if (sticks || !this.#anchor.row) this.#anchor.choose(scroller);
      if (!this.#hasGapWithin(0, scroller)) return;
    }
  }

  async #draw(extent: Extent | undefined): Promise<void> {
    // The first screen costs the most, because no code is compiled yet. It is built in one task and laid out in the next frame.
    const isFirstScreen = extent !== undefined && this.elements.size === 0;
    if (isFirstScreen) await new Promise((done) => setTimeout(done));
    if (this.#isStopped) return;
    this.elements.draw(this.#tree.root, this.#feed, extent);
    await (isFirstScreen ? new Promise(requestAnimationFrame) : settled(this.#feed));
    this.#place.scope.following?.noteSize();
  }

  #extentIn(scroller: Element, atEnd: boolean, pinned: readonly Row[], allowance: number): Extent {
    const viewport = viewportOf(scroller);
    const height = Math.min(viewport.bottom - viewport.top, Math.max(window.innerHeight, 1) * 2);
    const anchored = [...upFrom(this.#anchor.row)].reverse();
    // The row itself, or else the closed block that now holds it.
    const row = anchored.find((each, index) => !anchored[index + 1] || this.view.childrenOf(each).length === 0);
    let top: number;
    if (atEnd) top = this.heights.totalOf(this.#tree.root) - height;
    else if (row?.parent?.children?.includes(row))
      top = this.heights.topOf(row) - Math.max(this.#anchor.offset, -this.heights.of(row));
    else top = viewport.top - this.#feed.getBoundingClientRect().top;
    top = Math.max(0, Math.min(top, this.heights.totalOf(this.#tree.root) - height));
    // A view that moves down by itself has less need of the rows above.
    const overscan = this.#place.scope.following?.isActive() ? OVERSCAN / 3 : OVERSCAN;
    return {
      top,
      bottom: top + height,
      margin: this.#isLong ? overscan : Infinity,
      allowance,
      pinned: new Set([...pinned, ...(atEnd ? [] : anchored)]),
    };
  }

  /** Whether a spacer lies on the screen, or within `reach` of it. */
  #hasGapWithin(reach: number, scroller: Element): boolean {
    const { top, bottom } = viewportOf(scroller);
    return [...this.#feed.querySelectorAll(`[${SPACER_ATTRIBUTE}]`)].some((spacer) => {
      const box = spacer.getBoundingClientRect();
      return box.bottom > top - reach && box.top < bottom + reach;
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
    // Retry takes its own button away, and the new answer will come after the last row.
    const last = row.type === 'footer' && elements.length === 0 ? [...this.elements].at(-1)?.[1] : undefined;
    if (last) last.tabIndex = -1;
    (last ?? elements.map(rowButtonOf).find(Boolean))?.focus({ preventScroll: true });
  }

  readonly #drawForPrint = (): void => {
    if (this.#tree.size <= PRINTED_UP_TO) this.elements.draw(this.#tree.root, this.#feed, undefined);
  };
}
