/** Finds what scrolls around an element, scrolls it, and watches what is near the screen. */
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

/** The part of the screen that a scroller shows. */
export function viewportOf(scroller: Element): { top: number; bottom: number } {
  if (scroller === pageScroller()) return { top: 0, bottom: scroller.clientHeight };
  const top = scroller.getBoundingClientRect().top + scroller.clientTop;
  return { top, bottom: top + scroller.clientHeight };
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

/** Calls `listener` when the page, or anything that may hold `scroller`'s content, scrolls. */
export class ScrollWatch {
  readonly #listener: () => void;
  #scroller?: Element;

  constructor(listener: () => void) {
    this.#listener = listener;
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

/** How far beyond the screen, or a scroller's edge, an element counts as near. */
const MARGIN = '800px';

const listeners = new WeakMap<Element, (isNear: boolean) => void>();
let observer: IntersectionObserver | undefined;

function notifyListeners(entries: IntersectionObserverEntry[]): void {
  for (const { target, isIntersecting } of entries) listeners.get(target)?.(isIntersecting);
}

/** Tells `listener` whether an element is near the screen: soon, and then at each change. Returns the function that ends it. */
export function watchNearness(element: Element, listener: (isNear: boolean) => void): () => void {
  const options = { rootMargin: MARGIN, scrollMargin: MARGIN };
  observer ??= new IntersectionObserver(notifyListeners, options);
  listeners.set(element, listener);
  observer.observe(element);
  return () => {
    listeners.delete(element);
    observer?.unobserve(element);
  };
}
