import type { Row } from '../../rows/row.js';
import type { Heights } from './heights.js';
import type { RowElements } from './row-elements.js';

/**
 * The rows of a short run that lie far above a view which follows the end. They are in the page, for the browser's find
 * and for screen readers, but are not laid out until the reader leaves the end.
 */
export class DistantRows {
  #skipped: HTMLElement[] = [];

  get areSkipped(): boolean {
    return this.#skipped.length > 0;
  }

  /** Leaves out the layout of all that is more than `reach` pixels above the end. */
  skip(rows: readonly Row[], elements: RowElements, heights: Heights, reach: number): void {
    let below = 0;
    for (const row of [...rows].reverse()) {
      const element = elements.elementOf(row);
      const height = heights.of(row);
      if (element && below > reach) {
        element.style.cssText = `content-visibility: auto; contain-intrinsic-block-size: ${height}px`;
        this.#skipped.push(element);
      }
      below += height;
    }
  }

  layOut(): void {
    for (const element of this.#skipped.splice(0)) element.removeAttribute('style');
  }
}
