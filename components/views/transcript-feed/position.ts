/** The reader's position in a feed: holding it still, and reporting it. */
import type { Place } from '../../context/place.js';
import { ReachStartEvent } from '../../dom/events.js';
import { clearViewportOf, roomBelow, scaleOf, scrollerAround, shift, viewportOf } from '../../dom/scrolling.js';
import type { Item } from '../../model/items.js';
import { upFrom, type Row } from '../../queries/row.js';
import type { Transcript } from '../../transcript/transcript.js';
import type { RowElements } from './row-elements.js';

/** Where the reader was when the feed went on to another transcript. */
export interface ReadingPosition {
  readonly wasFollowing: boolean;
  /** The key of a row in view. None, if the reader had not scrolled. */
  readonly key: string | undefined;
  readonly offset: number;
  readonly scroller: Element;
}

/** Keeps one row still on the screen while the heights around it change. Not every browser does that by itself. */
export class Anchor {
  row?: Row;
  /** From the top of the viewport. */
  offset = 0;
  readonly #feed: Element;
  readonly #elements: RowElements;
  /** From the top of the feed, which scrolling does not change. A row that is only aimed at has none yet. */
  #top: number | undefined;
  /** The row's height, and the feed's width at the time. */
  #height = 0;
  #width = 0;
  #scrollTop = 0;
  #scroller?: Element;
  /** The fraction of a pixel that scrolling could not make up, which would otherwise add up to a drift. */
  #remainder = 0;

  constructor(feed: Element, elements: RowElements) {
    this.#feed = feed;
    this.#elements = elements;
  }

  /** Takes the first row in view that holds no other. */
  choose(scroller: Element): void {
    if (!this.#feed.checkVisibility()) return;
    const { top, bottom } = viewportOf(scroller);
    for (const [row, box] of this.#elements.boxes({ top, bottom })) {
      if (box.height === 0 || box.bottom <= top) continue;
      if (box.top >= bottom) break;
      if (box.top >= top || !row.children) return this.hold(row, scroller);
    }
    this.row = undefined;
  }

  /** Takes a row in view that is still there after a rearrangement. The first may lose its header, so the second is better. */
  chooseSurviving(scroller: Element, lasts: (row: Row) => boolean): void {
    const { top, bottom } = viewportOf(scroller);
    const [first, second = first] = [...this.#elements.boxes({ top, bottom })].filter(
      ([row, box]) => box.height > 0 && box.bottom > top && box.top < bottom && lasts(row),
    );
    if (second) this.hold(second[0], scroller);
  }

  /** Has the next `restore` put a row, drawn or not, at this distance from the top of the viewport. */
  aim(row: Row, offset: number, scroller: Element): void {
    this.row = row;
    this.offset = offset;
    this.#scroller = scroller;
    this.#top = undefined;
    this.#height = 0;
  }

  hold(row: Row, scroller: Element): void {
    const { top, height = 0 } = this.#elements.elementOf(row)?.getBoundingClientRect() ?? {};
    const feed = this.#feed.getBoundingClientRect();
    this.row = top === undefined ? undefined : row;
    this.offset = (top ?? 0) - viewportOf(scroller).top;
    this.#scroller = scroller;
    this.#scrollTop = scroller.scrollTop;
    this.#top = (top ?? 0) - feed.top;
    this.#height = height;
    this.#width = feed.width;
  }

  /** Puts the row back where it was. With `mayHaveScrolled`, what the reader scrolled since then is kept. */
  restore(scroller: Element, mayHaveScrolled: boolean): void {
    const row = upFrom(this.row).find((each) => this.#elements.elementOf(each));
    const box = row && this.#elements.elementOf(row)?.getBoundingClientRect();
    // A hidden feed has no boxes to go by, and what scrolls around it then is the page.
    if (!row || !box || !this.#feed.checkVisibility()) return;
    // A root starts to scroll only once its content has outgrown it.
    if (this.#scroller && this.#scroller !== scroller)
      this.offset += viewportOf(this.#scroller).top - viewportOf(scroller).top;
    const feed = this.#feed.getBoundingClientRect();
    // At another width, the lines of a row that are above the screen wrap differently too.
    const isRewrapped = row === this.row && !row.children && this.#height > 0 && feed.width !== this.#width;
    const growth = isRewrapped ? Math.max(-this.offset, 0) * (box.height / this.#height - 1) : 0;
    const moved = box.top - feed.top - (this.#top ?? 0) + growth;
    // When content shrinks at the bottom, the browser has already scrolled up for part of it. Only a reader scrolls down.
    const wasPulledUp = moved < -0.5 && roomBelow(scroller) < 1 && scroller.scrollTop <= this.#scrollTop;
    const isRelative = mayHaveScrolled && !wasPulledUp && this.#top !== undefined;
    const offset = row === this.row ? Math.max(this.offset - growth, 1 - box.height) : Math.max(this.offset, 0);
    const distance = isRelative ? moved : box.top - viewportOf(scroller).top - offset;
    const scale = scaleOf(this.#feed);
    // Scrolling would stop a fling, and leave a jump short of where it was aimed.
    const shifted = mayHaveScrolled ? 0 : this.#elements.moveUp(this.#feed, distance / scale) * scale;
    this.#scroll(scroller, (distance - shifted) / scaleOf(scroller) + this.#remainder);
    this.hold(row, scroller);
  }

  #scroll(scroller: Element, distance: number): void {
    const before = scroller.scrollTop;
    if (Math.abs(distance) >= 0.5) shift(scroller, distance);
    const left = distance - (scroller.scrollTop - before);
    this.#remainder = Math.abs(left) < 1 ? left : 0;
  }
}

/** This close to the first row, in pixels, it is time to fetch what came before. */
const NEAR_START = 300;
/** A row that shows less than this has been scrolled past. */
const MIN_VISIBLE = 16;

const firstItemOf = (row: Row | undefined): Item | undefined =>
  row && (row.item ?? row.opener ?? firstItemOf(row.children?.[0]));

/** Reports the item at the top of the screen to the views, and `tb-reach-start` to the app. */
export class PositionReporter {
  readonly #transcript: Transcript;
  readonly #place: Place;
  readonly #elements: RowElements;
  /** The first item, while the reader stays near it and the app has been told so. */
  #reached?: Item;

  constructor(transcript: Transcript, place: Place, elements: RowElements) {
    this.#transcript = transcript;
    this.#place = place;
    this.#elements = elements;
  }

  report(): void {
    const { host: feed, scope } = this.#place;
    if (!feed.checkVisibility()) return;
    const { top, bottom } = clearViewportOf(scrollerAround(feed), scope.toolbar);
    scope.shown.setTopItem(this.#transcript, this.#itemAt(top));
    if (this.#transcript.catchingUp) return;
    const start = feed.getBoundingClientRect().top;
    const reached = start > top - NEAR_START && start < bottom ? this.#transcript.items[0] : undefined;
    const isNewlyReached = reached !== undefined && reached !== this.#reached;
    this.#reached = reached;
    if (isNewlyReached) feed.dispatchEvent(new ReachStartEvent());
  }

  /** The innermost item that reaches below this line, or the first one after it. */
  #itemAt(line: number): Item | undefined {
    let found: Item | undefined;
    for (const [row, box] of this.#elements.boxes({ top: line, bottom: line + MIN_VISIBLE })) {
      if (box.height === 0 || box.bottom < line + MIN_VISIBLE) continue;
      if (found && box.top > line + MIN_VISIBLE) break;
      found = firstItemOf(row) ?? found;
      if (found && box.top >= line) break;
    }
    return found;
  }
}
