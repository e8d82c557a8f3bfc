/**
 * Waits for a page to stop loading. Playwright's `networkidle` cannot: if a busy page pauses before its `load` event and
 * then fetches more, that state is taken back and never comes again.
 */
import { setTimeout as sleep } from 'node:timers/promises';

const QUIET_MS = 500;
const LONGEST_WAIT_MS = 30_000;

const traffic = new WeakMap();

/** Notes a page's requests from now on. */
export function watchRequests(page) {
  const seen = { open: new Set(), changedAt: performance.now() };
  const note = (change) => (subject) => {
    change(subject);
    seen.changedAt = performance.now();
  };
  // An event stream is meant to stay open.
  const start = note((request) => request.resourceType() === 'eventsource' || seen.open.add(request));
  const end = note((request) => seen.open.delete(request));
  // The end of a request is not always reported once its document has gone.
  const leave = note((frame) => seen.open.forEach((request) => request.frame() === frame && end(request)));
  page.on('request', start).on('requestfinished', end).on('requestfailed', end);
  page.on('framenavigated', leave).on('framedetached', leave);
  traffic.set(page, seen);
}

/** Resolves when a page from `openPage` has loaded, and has had no request open for half a second. */
export async function networkQuiet(page) {
  await page.waitForLoadState('load');
  const seen = traffic.get(page);
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (seen.open.size || performance.now() - seen.changedAt < QUIET_MS) {
    if (performance.now() > deadline)
      throw new Error(`The page goes on loading: ${[...seen.open].map((request) => request.url()).join(', ')}`);
    await sleep(50);
  }
}
