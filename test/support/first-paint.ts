/** Watches a page that a server wrote go live. */
import assert from 'node:assert/strict';

export const heightOf = (page, selector) =>
  page.locator(selector).evaluate((element) => element.getBoundingClientRect().height);

export function assertSameHeight(actual, expected, what) {
  assert.ok(Math.abs(actual - expected) <= expected * 0.02, `${what}: ${actual} px, and not ${expected} px`);
}

/** Notes an element's height in every frame from now on. The function that it returns gives those that were seen. */
export async function watchHeights(page, selector) {
  const seen = await page.locator(selector).evaluateHandle((element) => {
    const heights = new Set();
    // Resize observers run last before a paint, so they see what the reader does.
    new ResizeObserver(() => heights.add(element.getBoundingClientRect().height)).observe(element);
    return heights;
  });
  return async () => {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return seen.evaluate((heights) => [...heights]);
  };
}

export const visible = (within, text) => within.getByText(text).filter({ visible: true });
