/** Finds what scrolls around an element, scrolls it, and watches what is near the screen. */
import { deepestFocus } from './focus.js';

/** The element that draws this one: its slot, its parent, or its shadow root's host. */
const drawnParent = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;

const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

export function scrolls(element: Element): boolean {
  if (element === document.documentElement || element.scrollHeight <= element.clientHeight + 1) return false;
  // The overflow of the body belongs to the page, unless the root element has one of its own.
  if (element === document.body && getComputedStyle(document.documentElement).overflowY === 'visible') return false;
  return /auto|scroll/.test(getComputedStyle(element).overflowY);
}

/** The nearest element, from this one up, that scrolls at present; or else the page. */
export function scrollerFrom(start: Element | undefined): Element {
  for (let element = start; element; element = drawnParent(element)) if (scrolls(element)) return element;
  return pageScroller();
}

export const scrollerAround = (element: Element): Element => scrollerFrom(drawnParent(element));

/** How much greater an element is drawn than it is laid out, under a `zoom` or a transform. Its boxes are as drawn. */
export function scaleOf(element: Element, { width } = element.getBoundingClientRect()): number {
  const { offsetWidth } = element as Partial<HTMLElement>;
  return offsetWidth && width && Math.abs(width - offsetWidth) > 1 ? width / offsetWidth : 1;
}

/** The part of the screen that a scroller shows. */
export function viewportOf(scroller: Element): { top: number; bottom: number } {
  if (scroller === pageScroller()) return { top: 0, bottom: scroller.clientHeight };
  const box = scroller.getBoundingClientRect();
  const scale = scaleOf(scroller, box);
  const top = box.top + scroller.clientTop * scale;
  return { top, bottom: top + scroller.clientHeight * scale };
}

/** The same, less what a toolbar covers while it sticks to the top. */
export function clearViewportOf(scroller: Element, toolbar: HTMLElement | undefined): { top: number; bottom: number } {
  const { top, bottom } = viewportOf(scroller);
  const style = toolbar && getComputedStyle(toolbar);
  if (!toolbar || style?.position !== 'sticky' || scrollerAround(toolbar) !== scroller) return { top, bottom };
  const padding = scroller === pageScroller() ? 0 : parseFloat(getComputedStyle(scroller).paddingTop);
  return { top: top + padding + (parseFloat(style.top) || 0) + toolbar.offsetHeight, bottom };
}

export function isInView(element: Element): boolean {
  const { top, bottom } = viewportOf(scrollerAround(element));
  const box = element.getBoundingClientRect();
  return box.height > 0 && box.bottom > top && box.top < bottom;
}

export const roomBelow = (scroller: Element): number =>
  scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;

/** At once, also where the page asks for smooth scrolling. */
export const shift = (scroller: Element, top: number): void => scroller.scrollBy({ top, behavior: 'instant' });

/** Home and End do something else in these. */
const KEEPS_EDGE_KEYS = 'input, select, audio, video, :read-write';

/** What an unhandled Home or End is about to scroll. While nothing has the focus, browsers go by the last click. */
export function scrolledToEdgeBy(event: KeyboardEvent): Element | undefined {
  if (event.key !== 'Home' && event.key !== 'End') return undefined;
  if (event.defaultPrevented || event.shiftKey || event.altKey || event.metaKey) return undefined;
  // Not the event's target, because a listener may have moved the focus since.
  const focused = deepestFocus(document);
  if (focused?.matches(KEEPS_EDGE_KEYS)) return undefined;
  const start = focused === document.body ? getSelection()?.focusNode : focused;
  return scrollerFrom(start instanceof Element ? start : (start?.parentElement ?? undefined));
}

/** Calls `listener` when an element, or anything around it, scrolls. */
export class ScrollWatch {
  readonly #listener: (event: Event) => void;
  #scroller?: Element;

  constructor(element: Element, listener: () => void) {
    this.#listener = ({ target }) => {
      let around: Element | undefined = element;
      while (around && around !== target) around = drawnParent(around);
      if (around || !(target instanceof Element)) listener();
    };
  }

  start(): void {
    window.addEventListener('scroll', this.#listener, { capture: true, passive: true });
    window.addEventListener('resize', this.#listener);
  }

  /** A scroller inside a shadow root tells the window nothing. */
  include(scroller: Element | undefined): void {
    if (scroller === this.#scroller) return;
    this.#scroller?.removeEventListener('scroll', this.#listener);
    (this.#scroller = scroller)?.addEventListener('scroll', this.#listener, { passive: true });
  }

  stop(): void {
    window.removeEventListener('scroll', this.#listener, { capture: true });
    window.removeEventListener('resize', this.#listener);
    this.include(undefined);
  }
}

/** Scrolls a box, which lies in `element`, to the middle of every scroller that does not yet show it well. */
export function bringIntoView(element: Element, boxOf: () => DOMRect): void {
  for (let around: Element | undefined = element; around; around = drawnParent(around)) {
    const isPage = around === pageScroller();
    if (!isPage && around.scrollWidth > around.clientWidth + 1) {
      const [box, frame] = [boxOf(), around.getBoundingClientRect()];
      const isShown = box.left >= frame.left && box.right <= frame.right;
      if (!isShown && /auto|scroll/.test(getComputedStyle(around).overflowX))
        around.scrollBy({ left: box.left - (frame.left + frame.right) / 2, behavior: 'instant' });
    }
    if (!isPage && !scrolls(around)) continue;
    const { top, bottom } = viewportOf(around);
    const margin = (bottom - top) / 5;
    const box = boxOf();
    if (box.top < top + margin || box.top > bottom - margin) shift(around, box.top - (top + bottom) / 2);
  }
}

const TOP_MARGIN = 8;

/** Scrolls a block to the top of its own scroller, where reading starts, and into view in those around that. */
export function bringToTop(block: Element, toolbar: HTMLElement | undefined): void {
  const scroller = scrollerAround(block);
  const topOfBlock = (): number => block.getBoundingClientRect().top;
  shift(scroller, topOfBlock() - clearViewportOf(scroller, toolbar).top - TOP_MARGIN);
  for (let inner = scroller; inner !== pageScroller();) {
    inner = scrollerAround(inner);
    const { top, bottom } = viewportOf(inner);
    if (topOfBlock() < top || topOfBlock() > bottom - (bottom - top) / 5)
      shift(inner, topOfBlock() - (top + bottom) / 2);
  }
}

/** Tells whether elements are within a distance of the screen, or of a scroller's edge. */
export class Nearness {
  readonly #margin: string;
  readonly #listeners = new WeakMap<Element, (isNear: boolean) => void>();
  #observer?: IntersectionObserver;

  constructor(pixels: number) {
    this.#margin = `${pixels}px`;
  }

  /** Tells `listener` soon, and then at each change. Returns the function that ends it. */
  watch(element: Element, listener: (isNear: boolean) => void): () => void {
    const options = { rootMargin: this.#margin, scrollMargin: this.#margin };
    const observer = (this.#observer ??= new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.#listeners.get(target)?.(isIntersecting);
    }, options));
    this.#listeners.set(element, listener);
    observer.observe(element);
    return () => {
      this.#listeners.delete(element);
      observer.unobserve(element);
    };
  }
}

/** What the reader may scroll to at any moment. */
export const nearScreen = new Nearness(800);
