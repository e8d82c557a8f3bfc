/** Keeps the keyboard's place in a root: clear of what floats over the rows, and never on a button that has gone. */
import type { ReactiveController, ReactiveElement } from 'lit';
import { placeOf } from '../../context/place.js';
import type { Scope } from '../../context/scope.js';
import { deepestFocus, focusInPlace, isTab, rowButtonOf, stopOf } from '../../dom/focus.js';
import { nextFrame } from '../../dom/frames.js';
import { clearViewportOf, isInView, scrollerFrom, shift, viewportOf } from '../../dom/scrolling.js';

const MARGIN = 4;
/** A feed needs a frame to notice a jump, and another to draw the rows there. */
const FRAMES_TO_DRAW = 2;

/** What has the focus, however deep in shadow roots, if it is among the root's content and no part of its toolbar. */
function focusedIn(root: Element, toolbar: Element | undefined): Element | undefined {
  const focused = (root.getRootNode() as Document | ShadowRoot).activeElement;
  if (!focused || focused === root || !root.contains(focused) || toolbar?.contains(focused)) return undefined;
  return (focused.shadowRoot && deepestFocus(focused.shadowRoot)) ?? focused;
}

function isBlock(element: Element): boolean {
  const searchable = placeOf(element)?.searchable;
  return Boolean(rowButtonOf(element) ?? (searchable?.entries && !searchable.coversChildren));
}

export class RootFocus implements ReactiveController {
  readonly #root: ReactiveElement;
  readonly #scope: Scope;
  #focusedButton?: Element | null;
  /** The focus is being put on what is in view already. Scrolling for it could undo a pause in following. */
  #isPlacing = false;

  constructor(root: ReactiveElement, scope: Scope) {
    this.#root = root;
    this.#scope = scope;
    root.addController(this);
    root.addEventListener('focusin', () => {
      if (this.#isPlacing) return;
      this.#uncover();
      // The browser's own scrolling comes after the event, and may end under the toolbar or bring up the dock.
      requestAnimationFrame(this.#uncover);
    });
    // A move between two controls of one block sends no `focusin` out of that block's shadow root.
    root.addEventListener('keydown', (event) => isTab(event) && requestAnimationFrame(this.#uncover));
  }

  hostUpdate(): void {
    this.#focusedButton = this.#root.renderRoot.querySelector('.dock :focus');
  }

  /** A button of the dock goes when it is pressed, and also when the reader scrolls to where it leads. */
  hostUpdated(): void {
    if (this.#focusedButton?.isConnected === false) void this.focusLastInView();
  }

  /** The focus waits at the end of the content until the rows are drawn, and stays there if there are none. */
  async focusLastInView(): Promise<void> {
    const end = this.#root.renderRoot.querySelector<HTMLElement>('.end');
    end?.focus({ preventScroll: true });
    for (let frame = 0; frame < FRAMES_TO_DRAW; frame++) await nextFrame();
    if (!end || this.#root.shadowRoot?.activeElement !== end) return;
    const last = [...this.#root.querySelectorAll<HTMLElement>('*')].findLast((each) => isBlock(each) && isInView(each));
    if (!last) return;
    this.#isPlacing = true;
    focusInPlace(this.#isClear(stopOf(last)) ? stopOf(last) : last);
    this.#isPlacing = false;
  }

  /** The row of a tall block may lie above the screen, or under the toolbar. */
  #isClear(element: Element): boolean {
    return isInView(element) && this.#coveredOf(element) === 0;
  }

  /** To the browser, what lies under the toolbar or the dock is in view, so it does not scroll when that takes the focus. */
  readonly #uncover = (): void => {
    const focused = focusedIn(this.#root, this.#scope.toolbar);
    if (!focused?.matches(':focus-visible') || focused.closest('dialog, [popover]')) return;
    const covered = this.#coveredOf(focused);
    if (covered) shift(scrollerFrom(this.#root), covered + Math.sign(covered) * MARGIN);
  };

  /** How far to scroll so that nothing covers an element. One that is too tall to be clear at both ends stays put. */
  #coveredOf(element: Element): number {
    const scroller = scrollerFrom(this.#root);
    const screen = viewportOf(scroller);
    const { top } = clearViewportOf(scroller, this.#scope.toolbar);
    const bottom = this.#root.renderRoot.querySelector('.dock button')?.getBoundingClientRect().top ?? Infinity;
    const box = element.getBoundingClientRect();
    if (!isInView(element) || box.height > Math.min(bottom, screen.bottom) - top) return 0;
    return box.top < top && top > screen.top ? box.top - top : Math.max(0, box.bottom - bottom);
  }
}
