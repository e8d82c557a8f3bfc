/** The modules as a bundler splits them: what is fetched when, and what shows while it is missing. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { describe, it } from 'node:test';
import * as approval from '../../components/language/strings/approval.js';
import * as content from '../../components/language/strings/content.js';
import * as search from '../../components/language/strings/search.js';
import { ask, call, finished, longRun, say } from '../support/events.js';
import { openPage, root, serve } from '../support/page.js';

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['components/index.ts'],
  bundle: true,
  splitting: true,
  format: 'esm',
  outdir: 'out',
  metafile: true,
  write: false,
});
const files = Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));
const DETAILS = Object.keys(files).find((path) => path.startsWith('/details-'));
const CALL = `<tool-call name="Bash" input='{"command": "make all"}' fold="full"><tool-result>Built twice</tool-result></tool-call>`;

/** `release()` lets the details through, if they are `held`. */
async function open(body, { held = false, missing = false } = {}) {
  let release;
  const released = new Promise((done) => (held ? (release = done) : done()));
  const site = await serve({
    ...files,
    '/': `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module">
      window.library = await import('/index.js');</script>${body}`,
    [DETAILS]: (_, response) => released.then(() => response.writeHead(missing ? 404 : 200).end(files[DETAILS])),
  });
  const { page, errors } = await openPage(site.url);
  await page.waitForFunction(() => window.library);
  const fetchedOnDemand = () => site.requests.filter((path) => /^\/(?!index|chunk-).*\.js$/.test(path));
  return { page, errors, release, fetchedOnDemand };
}

async function openFeed(events, attributes = '', options = {}) {
  const opened = await open(
    `<tool-transcript ${attributes} style="height: 90vh"><transcript-feed></transcript-feed></tool-transcript>`,
    options,
  );
  await opened.page.evaluate((given) => {
    document.querySelector('transcript-feed').transcript = window.transcript = new window.library.Transcript();
    window.transcript.push(given);
  }, events);
  return opened;
}

describe('what loads at the start', () => {
  const outputs = new Set(['out/index.js']);
  for (const output of outputs) {
    for (const { kind, path } of metafile.outputs[output].imports) if (kind === 'import-statement') outputs.add(path);
  }

  it('holds no body, no search and no second language', () => {
    const sources = [...outputs].flatMap((output) => Object.keys(metafile.outputs[output].inputs));
    assert.ok(sources.includes('components/elements/tool-call/tool-call.ts'));
    const late = /renderers\/details\/|components\/search\/|content\/(text|highlight)\/|chinese|cjk/;
    assert.deepEqual(
      sources.filter((source) => late.test(source)),
      [],
    );
  });

  it('says no string that comes with the details', () => {
    const script = [...outputs].map((output) => files[`/${basename(output)}`]).join();
    const said = [...script.matchAll(/\.say\([^)]*/g)].flatMap(([use]) => use.match(/(?<=")\w+(?=")/g) ?? []);
    assert.ok(said.includes('jumpToLatest'));
    assert.deepEqual(
      said.filter((name) => name in { ...approval.en, ...content.en, ...search.en }),
      [],
    );
  });
});

describe('the details', () => {
  it('are not fetched for a finished run of closed rows, until the pointer is on one', async () => {
    const { page, fetchedOnDemand } = await openFeed([say('Some **bold** prose'), ...finished('a')]);
    const row = page.getByRole('button', { name: /run a/ });
    await row.waitFor();
    await page.waitForLoadState('networkidle');
    assert.deepEqual(fetchedOnDemand(), []);
    await Promise.all([page.waitForResponse(/details-/), row.hover()]);
    await row.click();
    await page.getByText('output of a').waitFor();
  });

  it('are fetched as soon as a call runs, and its row does not wait for them', async () => {
    const { page, release, fetchedOnDemand } = await openFeed([call('a')], '', { held: true });
    await page.getByRole('button', { name: /run a.*running/ }).waitFor();
    await page.evaluate((event) => window.transcript.push(event), ask('a'));
    await page.getByRole('button', { name: /needs approval/ }).waitFor();
    assert.deepEqual(fetchedOnDemand(), [DETAILS]);
    release();
    await page.getByRole('button', { name: 'Allow' }).click();
    await page.getByText('Allowed').waitFor();
  });

  it('hold up `updateComplete` of an element that needs them', async () => {
    const { page, release } = await open('<tool-code>one line</tool-code>', { held: true });
    await page.evaluate(() => {
      const code = document.querySelector('tool-code');
      window.drawn = code.updateComplete.then(() => code.shadowRoot.textContent);
    });
    release();
    assert.match(await page.evaluate(() => window.drawn), /one line/);
  });

  it('leave the rows where they are when the toolbar arrives', async () => {
    const markup = `<tool-transcript><transcript-toolbar></transcript-toolbar>${CALL}</tool-transcript>`;
    const { page, release } = await open(markup, { held: true });
    const row = page.getByRole('button', { name: /make all/ });
    const before = await row.boundingBox();
    release();
    await page.getByRole('searchbox').waitFor();
    assert.deepEqual(await row.boundingBox(), before);
  });

  it('keep a long, open run at its end when they arrive late', async () => {
    const { page, release } = await openFeed([...longRun(1000), say('The end')], 'follow fold="full"', { held: true });
    await page.getByText('The end').waitFor();
    release();
    await page.locator('tool-terminal [part=payload]').last().waitFor();
    await page.waitForFunction(() => {
      const { scrollHeight, scrollTop, clientHeight } = document.querySelector('tool-transcript');
      return scrollHeight - scrollTop - clientHeight < 2 && document.querySelectorAll('tool-call').length < 20;
    });
  });

  it('give way to the cause and to plain text, if they cannot be fetched', async () => {
    const { page } = await open(CALL, { missing: true });
    assert.match(await page.getByRole('alert').textContent(), /Could not load tool-blocks: .*details-/);
    assert.match((await page.locator('pre').allTextContents()).join(), /make all[^]*Built twice/);
  });
});

describe('Chinese', () => {
  it('is fetched for a page in it, and yields to strings that the page registered first', async () => {
    const { page, errors } = await open('<thinking-row>So</thinking-row><tool-call status="error"></tool-call>');
    await page.evaluate(() => {
      window.library.registerLanguage('zh', { thought: '想过' });
      document.documentElement.lang = 'zh-CN';
    });
    await page.getByRole('button', { name: /失败/ }).waitFor();
    await page.getByRole('button', { name: /想过/ }).waitFor();
    assert.deepEqual(errors, []);
  });

  it('gets its emphasis once the rules for it have come', async () => {
    const { page } = await open('<transcript-message>**这是重点。**然后继续</transcript-message>');
    assert.equal(await page.locator('strong').textContent(), '这是重点。');
  });
});
