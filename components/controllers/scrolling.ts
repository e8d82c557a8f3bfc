/** The element that draws this one: its slot, its parent, or its shadow root's host. */
export const drawnParent = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;

export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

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
