import type { ReactiveController, ReactiveElement } from 'lit';
import type { Following } from '../context/scope.js';
import { isInView, roomBelow, scrollerAround, scrollerFrom, ScrollWatch, shift, viewportOf } from '../dom/scrolling.js';
import { setState } from '../styles/dynamic-styles.js';

/** This close to the bottom counts as being there. */
const NEAR = 32;

function isInScroller(root: Element): boolean {
  const outer = scrollerAround(root);
  return outer.scrollHeight > outer.clientHeight;
}

/** Keeps the view at the bottom of a root, whether the root scrolls or something around it. */
export class Follow implements Following, ReactiveController {
  /** The reader is away from the bottom, and may want to jump there. */
  isBehind = false;
  readonly #host: ReactiveElement & { follow: boolean };
  readonly #waiting: ReadonlySet<Element>;
  readonly #watch: ScrollWatch;
  #observer?: ResizeObserver;
  #scroller?: Element;
  #lastTop = 0;
  #paused = false;
  /** The request that the reader is filling in, if that is why following is paused. */
  #answering?: Element;
  #trial?: { readonly height: number; readonly grows: boolean };

  constructor(host: ReactiveElement & { follow: boolean }, waiting: ReadonlySet<Element>) {
    this.#host = host;
    this.#waiting = waiting;
    host.addEventListener('input', (event) => this.#holdForAnswer(event));
    this.#watch = new ScrollWatch(host, () => this.#noteScroll());
    host.addController(this);
  }

  hostConnected(): void {
    this.#watch.start();
    this.#host.addEventListener('wheel', this.#onWheel, { passive: true });
    this.#host.requestUpdate();
  }

  hostUpdated(): void {
    const content = this.#host.renderRoot.querySelector('.content');
    if (this.#observer || !content || !this.#host.isConnected) return;
    this.#observer = new ResizeObserver(() => this.#onResize());
    for (const element of [this.#host, content]) this.#observer.observe(element);
  }

  hostDisconnected(): void {
    this.#watch.stop();
    this.#host.removeEventListener('wheel', this.#onWheel);
    this.#stopObserving();
    this.#scroller = undefined;
  }

  isActive(): boolean {
    this.#noteScroll();
    return this.#host.follow && !this.#paused;
  }

  stick(): void {
    const scroller = this.#findScroller();
    const gap = this.#gapIn(scroller);
    if (gap >= 1 && (scroller === this.#host || this.#growsWithContent())) shift(scroller, Math.ceil(gap));
    this.#lastTop = scroller.scrollTop;
  }

  pause(): void {
    this.#setPaused(true);
  }

  resume(): void {
    this.#setPaused(false);
    if (this.#host.follow) this.stick();
    this.#setBehind(false);
  }

  goToEnd(): void {
    const scroller = this.#findScroller();
    // The end of a root on a long page may lie above the screen.
    shift(scroller, Math.ceil(this.#gapIn(scroller)));
    this.#lastTop = scroller.scrollTop;
    this.resume();
  }

  /** A root that only grows must not be a scroll container, or its toolbar could not stick to what does scroll. */
  noteSize(): void {
    const host = this.#host;
    const overflows = host.scrollHeight > host.clientHeight + 1;
    setState(host, 'unbounded', !overflows && isInScroller(host));
  }

  /** Pauses on the wheel event, because new content could undo the scroll before its own event fires. */
  readonly #onWheel = ({ deltaY, ctrlKey }: WheelEvent): void => {
    // Not `pause`, which would outlast the request that is being filled in.
    if (deltaY < 0 && !ctrlKey && this.#host.follow && this.#findScroller().scrollTop > 0) this.#paused = true;
  };

  /** New rows must not carry off a request that the reader is filling in. An earlier pause is the reader's, and stays so. */
  #holdForAnswer(event: Event): void {
    const path = event.composedPath();
    const request = [...this.#waiting].find((each) => path.includes(each));
    if (!request || !(this.isActive() || this.#answering)) return;
    this.#paused = true;
    this.#answering = request;
  }

  #findScroller(): Element {
    const scroller = scrollerFrom(this.#host);
    if (scroller !== this.#scroller) this.#lastTop = scroller.scrollTop;
    this.#watch.include((this.#scroller = scroller));
    return scroller;
  }

  /** A root with a height shows its end until it is full, and has no reason to move the page. No style tells that, so it is tried. */
  #growsWithContent(): boolean {
    const host = this.#host;
    const frame = host.renderRoot.querySelector<HTMLElement>('.frame');
    if (!frame) return true;
    const height = host.offsetHeight;
    // Each trial lays the page out twice.
    if (this.#trial?.height === height) return this.#trial.grows;
    frame.style.minBlockSize = `${height + 2}px`;
    const grows = host.offsetHeight > height;
    frame.style.minBlockSize = '';
    this.#trial = { height, grows };
    return grows;
  }

  /** A composer or a footer just below the root is part of the bottom. A long page below it is not. */
  #gapIn(scroller: Element): number {
    const room = roomBelow(scroller);
    if (scroller === this.#host) return room;
    const toEnd = this.#host.getBoundingClientRect().bottom - viewportOf(scroller).bottom;
    return room - toEnd < scroller.clientHeight / 2 ? room : toEnd;
  }

  #noteScroll(): void {
    if (!this.#host.follow) return;
    const scroller = this.#findScroller();
    const top = scroller.scrollTop;
    const gap = this.#gapIn(scroller);
    const request = this.#answering;
    const isAnswered = request !== undefined && !this.#waiting.has(request);
    // Content that shrinks also moves the position up, but leaves it at the bottom, or the request in view.
    const hasLeft = request ? top !== this.#lastTop && !isInView(request) : top < this.#lastTop - 1 && gap > 1;
    if (isAnswered || (top > this.#lastTop && gap <= NEAR)) this.#setPaused(false);
    else if (hasLeft) this.#setPaused(true);
    this.#lastTop = top;
    this.#setBehind(this.#paused && gap > NEAR);
  }

  #onResize(): void {
    const width = this.#host.clientWidth;
    this.noteSize();
    // A scrollbar came or went. If that resized what is being observed, the browser would report a loop.
    if (this.#host.clientWidth !== width) {
      this.#stopObserving();
      requestAnimationFrame(() => this.hostUpdated());
    }
    if (this.#host.clientHeight > 0 && this.isActive()) this.stick();
  }

  #stopObserving(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  #setPaused(isPaused: boolean): void {
    this.#paused = isPaused;
    this.#answering = undefined;
  }

  #setBehind(isBehind: boolean): void {
    if (isBehind === this.isBehind) return;
    this.isBehind = isBehind;
    this.#host.requestUpdate();
  }
}
