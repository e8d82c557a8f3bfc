import { SketchedElement, type Sketch } from '../sketch.js';

/** Browsers cannot lay out much more than this many pixels, so the space for undrawn pieces is scaled to fit it. */
const MAX_SPACE = 4_000_000;
const MAX_WINDOW = 24;

/**
 * Holds the drawn pieces of a text. In a scrolling box it draws only those near the view, between two spaces that
 * stand for the rest. Their heights are estimates, so each move is measured from a piece that stays where it is.
 */
export class PieceList {
  readonly element = document.createElement('div');
  readonly #sketchOf: (index: number) => readonly Sketch[];
  readonly #onDraw: () => void;
  readonly #drawn = new Map<number, SketchedElement>();
  #count = 0;
  #first = 0;
  #end = 0;
  #scroller?: HTMLElement;
  #followsEnd = false;
  #pieceHeight = 0;

  constructor(sketchOf: (index: number) => readonly Sketch[], onDraw: () => void) {
    this.#onDraw = onDraw;
    this.#sketchOf = sketchOf;
    this.element.className = 'pieces';
  }

  get drawnIndexes(): number[] {
    return [...this.#drawn.keys()];
  }

  pieceElement(index: number): Element | undefined {
    return this.#drawn.get(index)?.element;
  }

  /** Draws a range of pieces with no scrolling. Those from `ready` on are left as they are, if they are drawn at all. */
  drawRange(first: number, ready: number, end: number): void {
    if (this.#scroller) this.element.style.paddingBlock = '';
    this.#scroller = undefined;
    this.#draw(first, end, ready);
  }

  /** Draws what `scroller` has in view, of `count` pieces. While the text is `growing`, a view at its end stays there. */
  drawScrolled(scroller: HTMLElement, count: number, growing: boolean): void {
    const isNew = !this.#scroller;
    this.#scroller = scroller;
    this.#count = count;
    if (isNew) this.#followsEnd = growing;
    if (growing && this.#followsEnd) this.jumpToEnd();
    else if (isNew || this.#first >= count) this.jumpTo(0);
    else {
      this.#draw(this.#first, Math.min(this.#end, count));
      this.#keepAround(this.#pieceInView() ?? this.#first);
    }
  }

  onScroll(): void {
    const scroller = this.#scroller;
    if (!scroller) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const anchor = this.#pieceInView();
    this.#followsEnd = scrollTop + clientHeight >= scrollHeight - 2;
    if (anchor !== undefined) this.#keepAround(anchor);
    else if (this.#followsEnd) this.jumpToEnd();
    else {
      const top = this.#topOf(this.#first);
      const bottom = this.#bottomOf(this.#end - 1);
      const index =
        scrollTop < top
          ? (scrollTop / top) * this.#first
          : this.#end + ((scrollTop - bottom) / (scrollHeight - bottom)) * (this.#count - this.#end);
      this.#place(Math.min(Math.floor(index), this.#count - 1), scrollTop);
    }
  }

  jumpTo(index: number): void {
    const scroller = this.#scroller;
    if (!scroller) return;
    this.#followsEnd = false;
    this.#place(index, scroller.scrollTop, true);
    scroller.scrollTop = index === 0 ? 0 : this.#topOf(index);
  }

  jumpToEnd(): void {
    const scroller = this.#scroller;
    if (!scroller) return;
    this.#place(this.#count - 1, scroller.scrollTop, true);
    scroller.scrollTop = scroller.scrollHeight;
    this.#followsEnd = true;
  }

  #topOf(index: number): number {
    return this.#drawn.get(index)?.element.offsetTop ?? 0;
  }

  #bottomOf(index: number): number {
    return this.#topOf(index) + (this.#drawn.get(index)?.element.offsetHeight ?? 0);
  }

  #pieceInView(): number | undefined {
    const { scrollTop, clientHeight } = this.#scroller!;
    for (let index = this.#first; index < this.#end; index++) {
      if (this.#bottomOf(index) > scrollTop) return this.#topOf(index) < scrollTop + clientHeight ? index : undefined;
    }
    return undefined;
  }

  #keepAround(anchor: number): void {
    this.#place(anchor, this.#topOf(anchor));
  }

  /** Draws the pieces around `anchor`, so that it shows where a piece at `top` would. */
  #place(anchor: number, top: number, afresh = false): void {
    const scroller = this.#scroller!;
    const { scrollTop } = scroller;
    const { style } = this.element;
    this.#draw(Math.max(0, anchor - 1), Math.min(this.#count, anchor + 2));
    // Pieces of few lines may not fill the view.
    const isShort = (from: number, to: number): boolean =>
      this.#end - this.#first < MAX_WINDOW && this.#bottomOf(to) - this.#topOf(from) < scroller.clientHeight;
    if (scroller.clientHeight > 0) {
      while (this.#end < this.#count && isShort(anchor + 1, this.#end - 1)) this.#draw(this.#first, this.#end + 1);
      while (this.#first > 0 && isShort(this.#first, anchor - 1)) this.#draw(this.#first - 1, this.#end);
    }
    if (afresh || !this.#pieceHeight) this.#pieceHeight = this.#bottomOf(this.#first) - this.#topOf(this.#first);
    const unit = Math.min(this.#pieceHeight || 1000, MAX_SPACE / this.#count);
    const lead = this.#topOf(anchor) - this.#topOf(this.#first);
    const estimate = Math.round(this.#first * unit);
    // Setting the scroll position would stop a fling, so the space above takes up the error while it is small.
    const exact = top - lead - this.element.offsetTop;
    const above = !afresh && Math.abs(exact - estimate) <= estimate / 4 ? exact : estimate;
    style.paddingBlock = `${above}px ${Math.round((this.#count - this.#end) * unit)}px`;
    const wanted = scrollTop + above - exact;
    if (Math.abs(scroller.scrollTop - wanted) >= 1) scroller.scrollTop = wanted;
  }

  #draw(first: number, end: number, ready = end): void {
    for (const [index, { element }] of this.#drawn) {
      if (index >= first && index < end) continue;
      element.remove();
      this.#drawn.delete(index);
    }
    let previous: Element | undefined;
    for (let index = first; index < ready; index++) {
      let sketched = this.#drawn.get(index);
      if (!sketched) {
        this.#drawn.set(index, (sketched = new SketchedElement('piece')));
        if (previous) previous.after(sketched.element);
        else this.element.prepend(sketched.element);
      }
      sketched.draw(this.#sketchOf(index));
      previous = sketched.element;
    }
    this.#first = first;
    this.#end = end;
    this.#onDraw();
  }
}
