/** The modules as a bundler splits them: what is fetched when. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { describe, it } from 'node:test';
import { ask, call, finished, say } from '../support/events.js';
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

async function open(body) {
  const site = await serve({
    ...files,
    '/': `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module">
      window.library = await import('/index.js');</script>${body}`,
  });
  const { page, errors } = await openPage(site.url);
  await page.waitForFunction(() => window.library);
  const atStart = site.requests.length;
  const sourcesOf = (path) => Object.keys(metafile.outputs[`out${path}`]?.inputs ?? {});
  return { page, errors, fetchedLater: () => site.requests.slice(atStart).flatMap(sourcesOf).join() };
}

describe('what loads at the start', () => {
  it('holds no grammar, no second language, no rules for CJK, no table of entities and no Floating UI', () => {
    const outputs = new Set(['out/index.js']);
    for (const output of outputs) {
      for (const { kind, path } of metafile.outputs[output].imports) if (kind === 'import-statement') outputs.add(path);
    }
    const sources = [...outputs].flatMap((output) => Object.keys(metafile.outputs[output].inputs));
    assert.ok(sources.includes('components/elements/tool-call/tool-call.ts'));
    const late = /node_modules\/(highlight\.js|marked-cjk-friendly|@floating-ui|temml|entities)|language\/zh\./;
    assert.deepEqual(
      sources.filter((source) => late.test(source)),
      [],
    );
  });

  it('is enough to open a call and to answer an approval, with the network gone', async () => {
    const { page } = await open('<tool-transcript><transcript-feed></transcript-feed></tool-transcript>');
    await page.context().setOffline(true);
    await page.evaluate(
      (events) => {
        const transcript = (document.querySelector('transcript-feed').transcript = new window.library.Transcript());
        transcript.push(events);
      },
      [...finished('a'), call('b'), ask('b')],
    );
    await page.getByRole('button', { name: /run a/ }).click();
    await page.getByText('output of a').waitFor();
    await page.getByRole('button', { name: 'Allow', exact: true }).click();
    await page.getByText('Allowed').waitFor();
  });
});

describe('what loads later', () => {
  it('is a grammar, when code in its language is drawn', async () => {
    const { page, fetchedLater } = await open('');
    await page.evaluate(() => (document.body.innerHTML = '<tool-code language="rust">fn main() {}</tool-code>'));
    await page.locator('.keyword').waitFor();
    assert.match(fetchedLater(), /languages\/rust/);
    assert.doesNotMatch(fetchedLater(), /languages\/python|floating-ui/);
  });

  it('is the table of entities, when Markdown holds one', async () => {
    const { page, fetchedLater } = await open('<tool-markdown>Salt & pepper</tool-markdown>');
    await page.locator('p', { hasText: 'Salt & pepper' }).waitFor();
    assert.equal(fetchedLater(), '');
    await page.locator('tool-markdown').evaluate(async (markdown) => {
      Object.assign(markdown, { streaming: true, content: 'Salt &co' });
      await markdown.updateComplete;
      markdown.content += 'py; &notes; pepper';
    });
    await page.getByText('Salt © &notes; pepper').waitFor();
  });

  it('is that table too, when search reads a message that is not drawn', async () => {
    const { page } = await open(
      '<tool-transcript style="height: 300px"><transcript-toolbar></transcript-toolbar><transcript-feed></transcript-feed></tool-transcript>',
    );
    const filler = (from) => Array.from({ length: 200 }, (_, index) => say(`Line ${from + index}`));
    await page.evaluate(
      (events) => (document.querySelector('transcript-feed').transcript = new window.library.Transcript()).push(events),
      [...filler(0), say('Salt &amp; pepper'), ...filler(200)],
    );
    await page.getByRole('searchbox').fill('salt & pepper');
    await page.getByText('1 of 1').waitFor();
  });

  it('is Floating UI, when a menu opens', async () => {
    const { page, fetchedLater } = await open(
      '<tool-transcript><transcript-toolbar></transcript-toolbar></tool-transcript>',
    );
    await page.locator('[popovertarget]').first().waitFor();
    assert.equal(fetchedLater(), '');
    await Promise.all([page.waitForResponse(/floating-ui/), page.locator('[popovertarget]').first().click()]);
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

  it('is waited for by the announcement of a request that comes before it', async () => {
    const { page } = await open('<tool-transcript><tool-call name="Bash"></tool-call></tool-transcript>');
    await page.getByRole('button', { name: /Running/ }).waitFor();
    await page.locator('tool-call').evaluate((call) => {
      document.documentElement.lang = 'zh-CN';
      call.append(document.createElement('tool-approval'));
    });
    assert.match(await page.locator('[aria-live] > div').first().textContent(), /^\P{Script=Latin}+$/u);
  });

  it('reaches a request, and the announcement of an answer, that were drawn before it came', async () => {
    const { page } = await open('<tool-transcript><transcript-feed></transcript-feed></tool-transcript>');
    let release;
    const held = new Promise((done) => (release = done));
    await page.route(/zh-/, (route) => held.then(() => route.continue()));
    await page.evaluate(
      async (events) => {
        document.documentElement.lang = 'zh-CN';
        const transcript = (document.querySelector('transcript-feed').transcript = new window.library.Transcript());
        for (const event of events) await new Promise((done) => setTimeout(() => done(transcript.push(event)), 50));
      },
      [call('a', 'Bash', { command: '甲\u200B' }), ask('a'), say('好')],
    );
    await page.getByRole('heading', { name: 'Run this command?' }).waitFor();
    await page.locator('transcript-message').waitFor();
    release();
    await page.getByRole('group', { name: '要运行这条命令吗？' }).getByText('其中含有不可见字符').waitFor();
    assert.match(await page.locator('[aria-live] > div', { hasText: '好' }).textContent(), /^\P{Script=Latin}+$/u);
  });

  it('is not there for an export until it has come, which the export says', async () => {
    const { page } = await open('');
    const write = () => page.evaluate(() => window.library.toHTML(new window.library.Transcript(), { lang: 'zh' }));
    await assert.rejects(write, /Import toHTML and toMarkdown from 'tool-blocks\/html'/);
  });

  it('gets its emphasis once the rules for it have come', async () => {
    const { page } = await open('<transcript-message>**这是重点。**然后继续</transcript-message>');
    assert.equal(await page.locator('strong').textContent(), '这是重点。');
  });
});
