// Builds the pages, serves them, and measures a step on one of them.
import tailwind from '@tailwindcss/vite';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { chromiumArgs } from '../support/browsers.js';
import { provideEngine } from '../support/engines.js';

const STEP_LIMIT_MS = 180_000;
const inBench = (path) => fileURLToPath(new URL(path, import.meta.url));
const sources = inBench('dist/sources');
const built = inBench('dist/pages');
const { exports } = JSON.parse(readFileSync(inBench('../../package.json'), 'utf8'));
const alias = Object.entries(exports).map(([entry, path]) => ({
  find: new RegExp(`^tool-blocks${entry.slice(1)}$`),
  replacement: inBench(`../../${path}`),
}));

async function buildPage(name, scripts) {
  const input = `${sources}/${name}.html`;
  const tags = scripts.map((script) => `<script type=module src=../../pages/${script}></script>`).join('');
  mkdirSync(sources, { recursive: true });
  writeFileSync(input, `<!doctype html><meta charset=utf-8><link rel=icon href=data:,><div id=app></div>${tags}`);
  await build({
    configFile: false,
    logLevel: 'error',
    root: sources,
    base: './',
    plugins: [tailwind()],
    esbuild: { jsx: 'automatic' },
    resolve: { alias },
    build: {
      outDir: `${built}/${name}`,
      emptyOutDir: true,
      target: 'es2023',
      reportCompressedSize: false,
      rollupOptions: { input, onwarn() {} },
    },
  });
}

function longestTaskIn({ traceEvents }) {
  const threadOf = ({ pid, tid }) => `${pid}:${tid}`;
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  return traceEvents.reduce(
    (most, event) => (mainThreads.has(threadOf(event)) ? Math.max(most, (event.tdur ?? 0) / 1000) : most),
    0,
  );
}

async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const scripts = new Set();
  page.on('request', (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname));
  await page.goto(url);
  await page.waitForFunction('window.steps');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });

  async function busy() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  }

  async function heap() {
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize = 0 } = await devtools.send('Runtime.getHeapUsage');
    return (usedSize + embedderHeapUsedSize) / 1e6;
  }

  /** Runs a step, then waits until the page is idle, so that deferred work counts. */
  async function perform(step, ...args) {
    const late = Symbol('late');
    const call = `steps.${step}(...${JSON.stringify(args)})`;
    const finished = page.evaluate(`new Promise((done) => setTimeout(done)).then(() => ${call})`);
    const outcome = await Promise.race([finished, sleep(STEP_LIMIT_MS, late, { ref: false })]);
    if (outcome === late) throw new Error(`${url} did not finish "${step}" in ${STEP_LIMIT_MS / 1000} s`);
    for (let before = -Infinity, tries = 0; tries < 30 && (await busy()) - before > 3; tries++) {
      before = await busy();
      await sleep(300);
    }
    return outcome;
  }

  async function measure(step) {
    const heapBefore = await heap();
    await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
    const start = await busy();
    const counts = await perform(step);
    const cpu = (await busy()) - start;
    const longestTask = longestTaskIn(JSON.parse(await browser.stopTracing()));
    const kB = [...scripts].reduce((sum, path) => sum + gzipSync(readFileSync(built + path)).length / 1000, 0);
    return { cpu, longestTask, heapMB: (await heap()) - heapBefore, kB, ...counts };
  }

  return { perform, measure, heap, close: () => page.close() };
}

export async function startSession() {
  const server = await preview({
    configFile: false,
    build: { outDir: built },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch({ executablePath: provideEngine('chromium'), args: chromiumArgs });
  const builds = new Map();
  return {
    version: browser.version(),
    /** Calls `use` with a fresh copy of the page that `scripts` make. */
    async withPage(name, scripts, use) {
      if (!builds.has(name)) builds.set(name, await buildPage(name, scripts));
      const page = await openPage(browser, `${server.resolvedUrls.local[0]}${name}/${name}.html`);
      return use(page).finally(page.close);
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
