import type { Row } from '../../rows/row.js';
import { viewportOf } from '../scrolling.js';
import type { Heights } from './heights.js';
import type { RowElements } from './row-elements.js';

/**
 * A browser lays out skipped rows within so many screens of the view, a few in each frame, and paints again each time.
 * A gap of that size keeps them out of its reach.
 */
const SCREENS_APART = 1.5;

/**
 * The rows of a short run that lie far above a view which follows the end. They are in the page, for the browser's find
 * and for screen readers, but are not laid out until the reader leaves the end.
 */
export class DistantRows {
  /** Nearest first. */
  #skipped: HTMLElement[] = [];
  #gap = 0;

  get areSkipped(): boolean {
    return this.#skipped.length > 0;
  }

  /** Leaves out the layout of all that is more than `reach` pixels above the end. */
  skip(rows: readonly Row[], elements: RowElements, heights: Heights, reach: number): void {
    let below = 0;
    for (const row of rows.toReversed()) {
      const element = elements.elementOf(row);
      const height = heights.of(row);
      if (element && below > reach) {
        element.style.cssText = `content-visibility: auto; contain-intrinsic-block-size: ${height}px`;
        this.#skipped.push(element);
      }
      below += height;
    }
    this.#gap = window.innerHeight * SCREENS_APART;
    this.#skipped[0]?.style.setProperty('margin-block-end', `${this.#gap}px`);
  }

  /** The rows that are laid out no longer fill the view. */
  showGapIn(scroller: Element): boolean {
    return (this.#skipped[0]?.getBoundingClientRect().bottom ?? -Infinity) + this.#gap > viewportOf(scroller).top;
  }

  layOut(): void {
    for (const element of this.#skipped.splice(0)) element.removeAttribute('style');
  }
}
