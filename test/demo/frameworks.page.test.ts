import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { afterEach, before, describe, it } from 'node:test';
import { apps, buildApp } from '../support/framework-app.js';
import { openPage, root, serve } from '../support/page.js';
import { sweep } from '../support/sweep.js';

const RECORDING = '/recordings/fix-cart.stream.jsonl';

const call = (id, name = 'lookup') => ({
  type: 'assistant',
  uuid: `call-${id}`,
  message: {
    id: `message-${id}`,
    role: 'assistant',
    content: [{ type: 'tool_use', id, name, input: { pattern: id } }],
  },
});
const result = (id, is_error = false) => ({
  type: 'user',
  uuid: `result-${id}`,
  message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: `answer-${id}`, is_error }] },
});

for (const [title, app] of sweep(Object.entries(apps), 2)) {
  describe(`The example in ${title}`, () => {
    let built, page, errors, warnings;
    before(async () => (built = await buildApp(app)));

    afterEach(async () => {
      assert.deepEqual([...errors, ...warnings], []);
    });

    /** Opens the app. What is written to the stream that it returns is served as the recording. */
    async function open(routes = {}, query = '') {
      const stream = new PassThrough();
      const recording = (_, response) => {
        response.flushHeaders();
        stream.pipe(response);
      };
      const site = await serve({ [RECORDING]: recording, ...routes }, { folder: built.outDir });
      ({ page, errors, warnings } = await openPage(site.url + built.path + query, {
        viewport: { width: 1300, height: 2400 },
      }));
      return stream;
    }

    const press = (name, within = page) => within.getByRole('button', { name }).click();
    const chooseFold = (level) => page.getByLabel("App's fold level").selectOption(level);
    const entry = (id) => page.locator('.entry', { has: page.getByLabel(`Dismiss ${id}`, { exact: true }) });
    const seen = (text, within = page) => within.getByText(text).filter({ visible: true });

    /** Starts a run at `fold="full"`, and returns the function that sends its events. */
    async function startRun() {
      const stream = await open();
      await chooseFold('full');
      await press('Play');
      return (...events) => stream.write(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
    }

    /** Each call in the list, in order, with the result that it shows. */
    async function assertPairs(pairs) {
      await seen(`${pairs.length} calls`, page.locator('#list')).waitFor();
      for (const [id, answer] of pairs) if (answer) await seen(answer, entry(id)).first().waitFor();
      const drawn = [];
      for (const row of await page.locator('.entry').all()) {
        const id = await row.locator('tool-call').evaluate(({ callId }) => callId);
        drawn.push([id, ...new Set((await seen(/answer-/, row).allTextContents()).map((text) => text.trim()))]);
      }
      assert.deepEqual(drawn, pairs);
      assert.equal(await seen(/answer-/, page.locator('#list tool-transcript > tool-result')).count(), 0);
    }

    it('keeps every result with its call while a keyed list streams, is reordered and shrinks', async () => {
      const send = await startRun();
      send(call('a'), call('b'), call('c'));
      await assertPairs([['a'], ['b'], ['c']]);
      send(result('c'), result('a'));
      await assertPairs([['a', 'answer-a'], ['b'], ['c', 'answer-c']]);
      await press('Reverse');
      await assertPairs([['c', 'answer-c'], ['b'], ['a', 'answer-a']]);
      await press('Dismiss c');
      send(result('b'), call('d'));
      await assertPairs([['d'], ['b', 'answer-b'], ['a', 'answer-a']]);
      await press('Restore');
      await press('Reverse');
      await assertPairs([['a', 'answer-a'], ['b', 'answer-b'], ['c', 'answer-c'], ['d']]);
    });

    it("keeps the state and listeners of the app's component inside a result", async () => {
      const send = await startRun();
      send(call('a'), result('a', true), call('b'));
      await press('Needs a look: 0', entry('a'));
      send(result('b'));
      await press('Reverse');
      await chooseFold('line');
      await seen('Needs a look').waitFor({ state: 'detached' });
      await chooseFold('full');
      await press('Needs a look: 1', entry('a'));
      await seen('Needs a look: 2', entry('a')).waitFor();
    });

    it("shows the app's component as a call's body, with a state for each place", async () => {
      const send = await startRun();
      send(call('a', 'Glob'), call('b'));
      await press('Good search: 0', entry('a'));
      send(result('a'));
      await seen('answer-a', entry('a')).waitFor();
      for (const count of [1, 2]) {
        await press('Reverse');
        await press(`Good search: ${count}`, entry('a'));
      }
      await seen('Good search: 3', entry('a')).waitFor();
      await seen('Good search: 0', page.locator('#feed')).waitFor();
    });

    it("follows the app's fold level, and lets the app refuse the toolbar's", async () => {
      const send = await startRun();
      send(call('a'), result('a'));
      const answer = seen('answer-a', page.locator('#feed'));
      const level = (name) => page.locator('transcript-toolbar').getByRole('button', { name });
      await answer.waitFor();
      await level('View').click();
      await level('Compact').click();
      await answer.waitFor({ state: 'detached' });
      assert.equal(await page.getByLabel("App's fold level").inputValue(), 'line');

      await page.getByLabel('Refuse').check();
      await level('View').click();
      await level('Expanded').click();
      assert.equal(await page.locator('#feed tool-transcript').evaluate(({ fold }) => fold), 'line');
      assert.equal(await level('Compact').getAttribute('aria-pressed'), 'true');
      assert.equal(await answer.count(), 0);
    });

    it('hydrates markup from a server with no warning, and keeps its nodes', async () => {
      const markup = await built.serverPage();
      assert.match(markup, /<tool-result for="version"[^>]*>v20\.19\.0</);
      assert.doesNotMatch(markup, /\[object Object\]/);
      const remember = '<script>fromServer = [...document.querySelectorAll("main *")]</script>';
      const stream = await open({ [built.path]: markup.replace('</body>', `${remember}</body>`) });
      await chooseFold('full');
      await seen('v20.19.0', page.locator('#tags tool-call')).waitFor();
      await press('Play');
      stream.end([call('a'), result('a')].map((event) => JSON.stringify(event)).join('\n'));
      await seen('answer-a', page.locator('#feed')).waitFor();
      assert.equal(await page.evaluate('fromServer.length > 20 && fromServer.every((node) => node.isConnected)'), true);
    });

    it("keeps the demo's theme and language", async () => {
      await open({}, '?theme=terminal&lang=zh-CN');
      await page.getByRole('button', { name: '播放脚本化的运行' }).click();
      await page.getByRole('cell', { name: '25 项通过' }).waitFor();
      await page
        .locator('transcript-toolbar')
        .getByRole('button', { name: /^\p{Script=Han}+$/u })
        .first()
        .waitFor();
      assert.equal(
        await page.evaluate('getComputedStyle(document.documentElement).backgroundColor'),
        'rgb(11, 14, 12)',
      );
      assert.match(
        await page.getByRole('link', { name: 'tool-blocks' }).getAttribute('href'),
        /theme=terminal&lang=zh-CN$/,
      );
    });

    it('plays a recording from a server as it arrives', async () => {
      const lines = readFileSync(`${root}/demo${RECORDING}`, 'utf8').split(/(?<=\n)/);
      const firstTestResult = lines.findIndex((line) => line.includes('"tool_use_id":"toolu_test_red"'));
      const stream = await open();
      await press('Play');
      stream.write(lines.slice(0, firstTestResult).join(''));
      const feed = page.locator('#feed');
      await feed.locator('tool-call:state(running)', { hasText: /node test\.js|Run the tests/ }).waitFor();
      await once(stream.end(lines.slice(firstTestResult).join('')), 'end');
      await feed.getByRole('heading', { name: 'Fixed' }).waitFor();
      await seen('17 calls', page.locator('#list')).waitFor();
      assert.equal(await feed.locator('tool-call:state(running)').count(), 0);
    });
  });
}
