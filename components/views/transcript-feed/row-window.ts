import { placeOf, type Place } from '../../context/place.js';
import { plainFormsIn, takeOverChoices } from '../../context/plain-choices.js';
import { SPACER_ATTRIBUTE } from '../../dom/focus.js';
import { frameStart, inStep } from '../../dom/frames.js';
import {
  roomBelow,
  scaleOf,
  scrolledToEdgeBy,
  scrollerAround,
  ScrollWatch,
  shift,
  viewportOf,
} from '../../dom/scrolling.js';
import type { RowTree } from '../../queries/row-tree.js';
import { upFrom, type Row } from '../../queries/row.js';
import { setState } from '../../styles/dynamic-styles.js';
import { Heights, RowView } from './heights.js';
import { KeptRows, type Kept } from './kept-rows.js';
import { Anchor, type ReadingPosition } from './position.js';
import { ReaderHold } from './reader-hold.js';
import { RowElements, type Extent, type Filler } from './row-elements.js';
import type { StandIns } from './stand-ins.js';

/** A run of up to this weight is built whole. It is hardly more than a screen and its margins. */
const BUILT_UP_TO = 60;
/** In a run of up to so many rows, those that are not built have stand-ins. */
const STAND_INS_UP_TO = 300;
/** The weight of the rows that are added in one frame, unless the screen itself needs more. */
const SLICE = 24;
const PRINTED_UP_TO = 5000;
/** How far beyond the screen rows are built, in pixels. */
const OVERSCAN = 600;
const MOST_PASSES = 4;

const sizeOf = (element: HTMLElement): string => `${element.offsetWidth} ${element.offsetHeight}`;

interface WindowListener {
  requestPaint(): void;
  /** Other rows may be on the screen now. */
  onMove(): void;
  /** The rows take the place of the plain form that a server wrote. */
  onTakeOver(): void;
}

/** Builds the rows that are near the screen, and keeps the screen still while guesses give way to measurements. */
export class RowWindow {
  readonly view: RowView;
  readonly heights: Heights;
  readonly elements: RowElements;
  readonly #tree: RowTree;
  readonly #feed: HTMLElement;
  readonly #place: Place;
  readonly #listener: WindowListener;
  readonly #anchor: Anchor;
  readonly #kept: KeptRows;
  readonly #watch: ScrollWatch;
  readonly #observer: ResizeObserver;
  /** The next paint is centred on this row. */
  #target?: Row;
  #heldRow?: Row;
  /** The first paint goes back to it. */
  #returnTo?: ReadingPosition | undefined;
  #isPainting = false;
  #isStopped = false;
  /** Until the reader leaves the first rows, nothing else can come into sight. */
  #hasScrolled = false;
  /** Not all the rows are built. */
  #isWindowed = false;
  /** The feed's size after the last paint. Any other has come from inside a row, or from the page. */
  #paintedSize = '';

  constructor(tree: RowTree, place: Place, fillers: readonly Filler[], standIns: StandIns, listener: WindowListener) {
    this.#tree = tree;
    this.#place = place;
    this.#feed = place.host;
    this.#listener = listener;
    this.view = new RowView(place);
    this.heights = new Heights(this.view);
    this.elements = new RowElements(this.view, this.heights, fillers, standIns);
    this.#anchor = new Anchor(this.#feed, this.elements);
    this.#kept = new KeptRows(this.#feed, tree, this.elements, () => listener.requestPaint());
    this.#watch = new ScrollWatch(this.#feed, () => this.#noteMove());
    this.#observer = new ResizeObserver(() => {
      if (this.#isWindowed && !this.#isPainting && !place.scope.following?.isActive())
        this.#anchor.restore(scrollerAround(this.#feed), true);
      // What listens to a move may change sizes, which an observer of sizes must not do.
      if (sizeOf(this.#feed) !== this.#paintedSize) listener.requestPaint();
    });
  }

  /** A paint is under way, and another must wait for it. */
  get isPainting(): boolean {
    return this.#isPainting;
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
    this.#kept.start();
    this.#observer.observe(this.#feed);
    window.addEventListener('keydown', this.#onKey);
  }

  stop(): void {
    this.#isStopped = true;
    this.#watch.stop();
    this.#kept.stop();
    this.#observer.disconnect();
    window.removeEventListener('keydown', this.#onKey);
    this.elements.clear(this.#feed);
    setState(this.#feed, 'filling', false);
    // Laying out the empty feed takes back its scrolling, which the next transcript must not inherit.
    this.#feed.getBoundingClientRect();
  }

  /** A row has been opened or closed. If it is on the screen, it must stay where it is. */
  noteChoice(key: unknown): void {
    const [row, element] = [...this.elements].find(([each]) => each.key === key) ?? [];
    this.#heldRow = undefined;
    if (!row || !element) return;
    placeOf(element)?.host.requestUpdate();
    if (!this.elements.isBuilt(row)) return this.elements.markStale(row);
    if (!this.#isWindowed || this.#target) return;
    const scroller = scrollerAround(this.#feed);
    const { top, bottom } = viewportOf(scroller);
    const box = element.getBoundingClientRect();
    if (box.bottom <= top || box.top >= bottom) return;
    this.#heldRow = row;
    this.#anchor.hold(row, scroller);
  }

  /** The row is built in the next paint, and stays so until another is revealed. */
  reveal(row: Row): void {
    this.#kept.revealed = row;
    if (!this.elements.isBuilt(row)) this.#target = row;
  }

  /** The fold level has changed, and the rows are about to hear of it. Those that it moves off the screen are spared the work. */
  noteFold(): void {
    if (!this.#isWindowed || this.#isPainting) return;
    const follows = this.#place.scope.following?.isActive() ?? false;
    this.#takePosition(follows ? undefined : scrollerAround(this.#feed));
    this.heights.forgetAll(this.#tree.root);
    const extent = this.#extent(follows, this.#kept.choose(new ReaderHold(this.#feed), this.#hasStandIns), 0);
    this.#draw({ ...extent, margin: 0, standIns: undefined });
  }

  /** Builds every row at once, unless there are too many. */
  drawForPrint(): void {
    if (this.#tree.size <= PRINTED_UP_TO) this.elements.draw(this.#tree.root, this.#feed, undefined);
  }

  /**
   * `refresh` brings the rows up to date, once the present position is known, and says whether it moved any. Reading the
   * layout and changing it take turns, in step with the page's other feeds.
   */
  async paint(refresh: () => boolean): Promise<void> {
    try {
      await this.#paint(refresh);
    } finally {
      // After an error, the next paint would otherwise wait for ever.
      this.#isPainting = false;
    }
  }

  async #paint(refresh: () => boolean): Promise<void> {
    const { following } = this.#place.scope;
    const target = this.#target;
    const hold = new ReaderHold(this.#feed);
    const { follows, toEnd, hasMoved } = this.#prepare(refresh);
    const kept = this.#kept.choose(hold, this.#hasStandIns);
    const sticks = toEnd && !target;
    const isFirst = this.elements.size === 0;
    this.#isPainting = true;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const extent = this.#isWindowed
        ? this.#extent(sticks && pass === 0, kept, pass === 0 && !isFirst ? SLICE : 0)
        : undefined;
      // The first screen costs the most, because no code is compiled yet. It is built in one task and laid out in the next frame.
      const isApart = extent && isFirst && pass === 0;
      if (isApart) setState(this.#feed, 'filling', true);
      await (isApart ? new Promise((done) => setTimeout(done)) : inStep());
      if (this.#isStopped) return;
      this.#draw(extent);
      await (isApart ? frameStart() : inStep(this.#feed));
      if (this.#isStopped) return;
      following?.noteSize();
      this.#paintedSize = sizeOf(this.#feed);
      if (!this.#feed.checkVisibility()) break;
      const scroller = this.#measure();
      if (sticks && follows) following?.stick();
      else if (sticks) shift(scroller, roomBelow(scroller));
      // The browser's own anchoring does nothing at the very top, which is where older history is asked for.
      else if (this.#isWindowed || hasMoved) this.#anchor.restore(scroller, false);
      if (!this.#isWindowed) break;
      if (sticks || !this.#anchor.row) this.#anchor.choose(scroller);
      if (!this.#lacksRowsWithin(0, scroller)) break;
    }
    this.#isPainting = false;
    if (this.#target === target) this.#target = undefined;
    hold.restore();
    this.#kept.giveFocusBack();
    const isFilling = this.#isWindowed && (this.elements.isBehind || this.#kept.lacksRequests);
    setState(this.#feed, 'filling', isFilling);
    if (isFilling) this.#listener.requestPaint();
    this.#listener.onMove();
  }

  /** Browsers animate Home and End, and Firefox and WebKit stop short when the anchor corrects the position on the way. */
  readonly #onKey = (event: KeyboardEvent): void => {
    const scroller = this.#isWindowed && scrolledToEdgeBy(event);
    if (!scroller || !this.#feed.checkVisibility() || scroller !== scrollerAround(this.#feed)) return;
    event.preventDefault();
    shift(scroller, event.key === 'End' ? scroller.scrollHeight : -scroller.scrollHeight);
  };

  get #hasStandIns(): boolean {
    return this.#tree.size <= STAND_INS_UP_TO;
  }

  /** Takes the reader's position, refreshes the rows, and settles which row is to stay still. */
  #prepare(refresh: () => boolean): { follows: boolean; toEnd: boolean; hasMoved: boolean } {
    const { following, choices } = this.#place.scope;
    const returnTo = this.#returnTo;
    this.#returnTo = undefined;
    if (returnTo?.wasFollowing) following?.resume();
    else if (returnTo) following?.pause();
    const follows = following?.isActive() ?? false;
    const isFirst = this.elements.size === 0;
    const scroller = follows || isFirst ? undefined : scrollerAround(this.#feed);
    const toEnd = this.#takePosition(scroller) || follows;
    if (isFirst) takeOverChoices(this.#feed, choices);
    const isRearranged = refresh();
    if (isRearranged && scroller && !toEnd)
      this.#anchor.chooseSurviving(scroller, (row) => this.#tree.has(row) && this.view.childrenOf(row).length === 0);
    const [former] = returnTo?.key === undefined || follows ? [] : this.#tree.rowsWithKey(returnTo.key);
    if (returnTo && former) this.#anchor.aim(former, returnTo.offset, returnTo.scroller);
    this.#isWindowed = this.#tree.size > BUILT_UP_TO || this.#tree.weight > BUILT_UP_TO;
    this.heights.count = this.#tree.size;
    this.heights.width ||= this.#feed.clientWidth;
    if (isFirst) this.#measureServerRows();
    if (this.#target && this.#isWindowed) {
      const around = scrollerAround(this.#feed);
      this.#anchor.aim(this.#target, around.clientHeight / 3, around);
    }
    if (!this.#anchor.row || !this.#isWindowed) this.heights.slack = 0;
    return { follows, toEnd, hasMoved: isRearranged || former !== undefined };
  }

  /** With the heights that they have in a server's HTML, the rows take its place and nothing moves. */
  #measureServerRows(): void {
    const written = plainFormsIn(this.#feed).flatMap((form) => [...form.querySelectorAll<HTMLElement>('[data-row]')]);
    const scale = written.length > 0 ? scaleOf(this.#feed) : 1;
    for (const element of written.reverse()) {
      const [row] = this.#tree.rowsWithKey(element.dataset.row ?? '');
      if (row && element.checkVisibility()) this.heights.record(row, element.getBoundingClientRect().height / scale);
    }
  }

  #draw(extent: Extent | undefined): void {
    this.elements.draw(this.#tree.root, this.#feed, extent);
    this.#feed.style.overflowAnchor = this.#isWindowed ? 'none' : '';
    if (this.#tree.size > 0) this.#listener.onTakeOver();
  }

  /** Records the rows' heights, and gives what scrolls them. */
  #measure(): Element {
    const scroller = scrollerAround(this.#feed);
    const scale = scaleOf(this.#feed);
    for (const [row, box] of this.#isWindowed ? [...this.elements.boxes(viewportOf(scroller))].reverse() : []) {
      const height = box.height / scale;
      // A stand-in that the browser has skipped has only the height that it was told.
      if (this.elements.isBuilt(row) || Math.abs(height - this.heights.of(row)) > 0.5) this.heights.record(row, height);
    }
    this.#watch.include(scroller);
    return scroller;
  }

  /** Most scrolling needs no new rows, and a frame that changes nothing is cheap. */
  #noteMove(): void {
    if (this.#isWindowed) {
      const scroller = scrollerAround(this.#feed);
      const lacksRows =
        !this.#isPainting && this.#lacksRowsWithin((this.#overscan / 2) * scaleOf(this.#feed), scroller);
      this.#hasScrolled ||= lacksRows && !this.elements.isBehind;
      if (this.#isPainting || this.#heldRow || lacksRows) return this.#listener.requestPaint();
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
    const isAmongBuilt = this.#anchor.row && this.elements.isBuilt(this.#anchor.row);
    return this.#isWindowed && !isAmongBuilt && scroller.scrollTop > 0 && roomBelow(scroller) < 2;
  }

  /** A view that moves down by itself has less need of the rows above. */
  get #overscan(): number {
    return this.#place.scope.following?.isActive() ? OVERSCAN / 3 : OVERSCAN;
  }

  #extent(atEnd: boolean, { pinned, held }: Kept, allowance: number): Extent {
    const viewport = viewportOf(scrollerAround(this.#feed));
    const scale = scaleOf(this.#feed);
    const height = Math.min(viewport.bottom - viewport.top, Math.max(window.innerHeight, 1) * 2) / scale;
    const anchored = upFrom(this.#anchor.row).reverse();
    // The row itself, or else the closed block that now holds it.
    const row = anchored.find((each, index) => !anchored[index + 1] || this.view.childrenOf(each).length === 0);
    let top: number;
    if (atEnd) top = this.heights.totalOf(this.#tree.root) - height;
    else if (row?.parent?.children?.includes(row))
      top = this.heights.topOf(row) - Math.max(this.#anchor.offset / scale, -this.heights.of(row));
    else top = (viewport.top - this.#feed.getBoundingClientRect().top) / scale;
    top = Math.max(0, Math.min(top, this.heights.totalOf(this.#tree.root) - height));
    return {
      top,
      bottom: top + height,
      margin: this.#overscan,
      standIns: !this.#hasStandIns ? undefined : this.#hasScrolled || held.size > 0 ? 'shown' : 'parked',
      allowance,
      pinned: new Set([...pinned, ...(atEnd ? [] : anchored)]),
      held,
    };
  }

  /** Whether a spacer or a stand-in that is to be built lies on the screen, or within `reach` of it. */
  #lacksRowsWithin(reach: number, scroller: Element): boolean {
    const { top, bottom } = viewportOf(scroller);
    const isWithin = (box: DOMRect): boolean => box.height > 0 && box.bottom > top - reach && box.top < bottom + reach;
    for (const [row, box] of this.elements.boxes({ top, bottom }))
      if (isWithin(box) && !this.elements.isBuilt(row) && !this.#kept.isHeld(row)) return true;
    const spacers = this.#feed.querySelectorAll(`[${SPACER_ATTRIBUTE}]:not([data-stand-in] > *)`);
    return [...spacers].some((spacer) => isWithin(spacer.getBoundingClientRect()));
  }
}
