import type { Scope } from '../../context/scope.js';
import { clearViewportOf, scrollerAround, shift, viewportOf } from '../../controllers/scrolling.js';

const MARGIN = 4;

/** To the browser, what lies under a sticky toolbar is in view, so it does not scroll when that takes the focus. */
export function keepFocusClear(event: FocusEvent, { toolbar }: Scope): void {
  const path = event.composedPath();
  const [focused] = path;
  if (!toolbar || path.includes(toolbar) || !(focused instanceof Element)) return;
  const uncover = (): void => {
    if (!focused.matches(':focus-visible') || focused.closest('dialog, [popover]')) return;
    const scroller = scrollerAround(toolbar);
    const box = focused.getBoundingClientRect();
    const covered = clearViewportOf(scroller, toolbar).top - box.top;
    if (covered > 0 && box.bottom > viewportOf(scroller).top) shift(scroller, -covered - MARGIN);
  };
  uncover();
  // The browser's own scrolling comes after the event, and may end under the toolbar.
  requestAnimationFrame(uncover);
}
