import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after, afterEach, beforeEach } from 'node:test';
import { chromium } from 'playwright-core';
import { read, root } from '../../scripts/project.js';
import { chromiumArgs, findChromium } from './browsers.js';
import { watchRequests } from './network.js';

export { root };

const types = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.jsonl': 'application/x-ndjson',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};
const typeOf = (path) => types[extname(path) || '.html'] ?? 'text/plain; charset=utf-8';

let library;
let browser;
const servers = new Set();
/** The pages that the running test opened. One that was left open would go on playing, and slow the tests after it. */
let ownPages;
/** Blank pages that earlier tests have finished with. Starting a page's window and process costs more than most tests. */
const sparePages = [];
/** For each page that can be used again, the options that it was made with. */
const reusable = new WeakMap();
/** These methods of a page, its context or its clock have a lasting effect, after which the page serves no other test. */
const LASTING =
  /^(addInitScript|addCookies|emulateMedia|expose|grant|install|newCDPSession|route|set(?!Content|Checked|InputFiles|MaxListeners))/;

/** The library as one classic script with the global `ToolBlocks`, from the source as it is now. */
export function libraryScript() {
  // `npm test` has built it. A file that is run by itself has to.
  if (!library && !process.env.DIST_IS_CURRENT)
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', 'script'], { cwd: root });
  return (library ??= read('dist/tool-blocks.js'));
}

/** A whole document around `body`, which loads the library. */
export const documentWith = (body, head = '') =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
  `<title>Test</title>${head}<script src="/tool-blocks.js"></script></head><body>${body}</body></html>`;

/** The route for a path: a given one, the library, or a file under `folder`. */
async function routeFor(path, routes, folder) {
  if (path in routes) return routes[path];
  if (path === '/tool-blocks.js') return libraryScript();
  if (path === '/favicon.ico') return { status: 204 };
  const file = join(folder, path.endsWith('/') ? `${path}index.html` : path);
  return readFile(file).catch(() => ({ status: 404, body: 'Not found' }));
}

/**
 * Starts a loopback server, which lasts until the test file ends.
 *
 * A route is a body (text or bytes), `{ body, headers, status }`, or a `(request, response)` handler. `/tool-blocks.js`
 * is the library, and other paths are files under `folder`: by default the checkout, as in `/themes/dark.css`.
 * `headers` go on every response, and `requests` lists the paths that were asked for.
 */
export async function serve(routes = {}, { headers = {}, folder = root } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname;
    requests.push(path);
    response.setHeaders(new Map(Object.entries({ 'content-type': typeOf(path), ...headers })));
    const route = await routeFor(path, routes, folder);
    if (typeof route === 'function') return route(request, response);
    const reply = typeof route === 'string' || route instanceof Uint8Array ? { body: route } : route;
    response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  servers.add(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close: () => stop(server) };
}

function stop(server) {
  servers.delete(server);
  server.close();
  server.closeAllConnections();
}

/** The one Chromium of this test file. */
function launchBrowser() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium was found. Run `npm test`, or set CHROME_PATH.');
  browser ??= chromium.launch({ executablePath, args: chromiumArgs });
  return browser;
}

async function pageWith(options) {
  const key = JSON.stringify(options);
  const index = sparePages.findIndex((page) => reusable.get(page) === key);
  if (index >= 0) return sparePages.splice(index, 1)[0];
  const page = await (await launchBrowser()).newPage(options);
  // tsx wraps named functions in a call of `__name`, also those that are sent to the page.
  await page.addInitScript('globalThis.__name = (named) => named');
  reusable.set(page, key);
  for (const owner of [page, page.context(), page.clock]) {
    for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(owner)).filter((each) => LASTING.test(each))) {
      const method = owner[name].bind(owner);
      owner[name] = (...values) => (reusable.delete(page), method(...values));
    }
  }
  return page;
}

/** Empties a page for a later test, or closes it if something of this one would stay. */
async function release(page) {
  if (page.isClosed() || !reusable.has(page) || !page.url().startsWith('http:')) return page.close();
  await page.removeAllListeners(undefined, { behavior: 'ignoreErrors' });
  await page.evaluate('localStorage.clear(), sessionStorage.clear()');
  await page.goto('about:blank');
  await page.mouse.move(-1, -1);
  sparePages.push(page);
}

/**
 * Opens `url`, if given, in a page with empty storage and Playwright's `options` (viewport, colorScheme...). It lasts
 * until the test ends. `errors` collects console errors and uncaught exceptions, and `warnings` console warnings.
 */
export async function openPage(url, options = {}) {
  const page = await pageWith(options);
  ownPages?.push(page);
  watchRequests(page);
  const errors = [];
  const warnings = [];
  page.on('pageerror', (error) => errors.push(error.stack || error.message));
  page.on('console', (message) => ({ error: errors, warning: warnings })[message.type()]?.push(message.text()));
  if (url) await page.goto(url);
  return { page, errors, warnings };
}

/** Serves `body` with the library loaded, and opens it. */
export async function openMarkup(body, options) {
  const site = await serve({ '/': documentWith(body) });
  return { site, ...(await openPage(site.url, options)) };
}

/** Stops the browser and the servers. A test file need not call it. */
async function closeAll() {
  servers.forEach(stop);
  const launched = browser;
  browser = undefined;
  await (await launched)?.close();
}

beforeEach(() => void (ownPages = []));
afterEach(async () => {
  await Promise.all((ownPages ?? []).map((page) => release(page).catch(() => page.close())));
  ownPages = undefined;
});
after(closeAll);

/** What select-all and copy take from a page. */
export async function copyAll(page) {
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus());
  await page.keyboard.press('ControlOrMeta+v');
  return page.locator('body > textarea').inputValue();
}
