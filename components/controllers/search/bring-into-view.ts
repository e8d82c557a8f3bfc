import {
  clearViewportOf,
  drawnParent,
  pageScroller,
  scrollerAround,
  scrolls,
  shift,
  viewportOf,
} from '../scrolling.js';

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
