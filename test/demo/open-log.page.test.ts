/** The page for your own logs. */
import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { SAMPLES } from '../../components/viewer/samples.js';
import { LOOKS, violationsOn } from '../support/axe.js';
import { root } from '../support/page.js';
import { buildSite, englishOn, scratch } from './built-site.js';

let site;
before(async () => (site = await buildSite('open.html')));

const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;
const recording = (path) => join(root, 'demo/recordings', path);
const record = (type, content, more = {}) =>
  `${JSON.stringify({ type, uuid: crypto.randomUUID(), sessionId: 'one', message: { role: type, content }, ...more })}\n`;
const call = (id, command = 'ls') => record('assistant', [{ type: 'tool_use', id, name: 'Bash', input: { command } }]);

function file(name, content) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function openFiles(paths, query = '', options?) {
  const opened = await site.open(`open.html${query}`, options);
  await opened.page.locator('#files').setInputFiles(paths);
  return opened;
}

const told = (page, text) => page.locator('#position').getByText(text).waitFor();

describe('opening logs', () => {
  for (const { agent, paths } of Object.values(SAMPLES)) {
    it(`opens a dropped log of ${agent} with its subagents`, async () => {
      const { page, errors } = await site.open('open.html');
      const files = paths.toReversed().map((path) => [basename(path), readFileSync(recording(path), 'utf8')]);
      const dataTransfer = await page.evaluateHandle((all) => {
        const transfer = new DataTransfer();
        for (const [name, text] of all) transfer.items.add(new File([text], name));
        return transfer;
      }, files);
      await page.dispatchEvent('h1', 'drop', { dataTransfer });
      await told(page, paths.length > 1 ? `from ${paths.length} files` : 'calls from');
      const nested = await page
        .locator('transcript-feed')
        .evaluate(
          ({ transcript }) =>
            [...transcript.calls.values()].filter((each) => transcript.ownerOf(each)?.kind === 'call').length,
        );
      assert.equal(nested > 0, agent !== 'pi', 'pi alone has no subagents');
      assert.equal(await page.locator('#problems').innerText(), '');
      assert.deepEqual(errors, []);
    });
  }

  it('lists the sessions of a folder by first prompt and date, each with its own subagents', async () => {
    const { page } = await site.open('open.html');
    await page.locator('#folder').setInputFiles(recording(''));
    await page.getByRole('searchbox', { name: /^Filter/ }).fill('Audit the shop in the bac');
    const sessions = page.locator('session-list [part=session]');
    await sessions.first().click();
    await told(page, '4 calls from 3 files');
    assert.match(await page.locator('session-list [part=day]').first().innerText(), /Dec|day/);
    assert.equal(await page.getByText('.meta.json').count(), 0);
    assert.deepEqual(await violationsOn(page), []);
  });

  it('names a file of only bookkeeping among others, and does not list it as a session', async () => {
    const summary = file('summary.jsonl', '{"type": "summary", "summary": "Shop", "leafUuid": "a"}\n');
    const { page } = await openFiles([recording('retry.saved.jsonl'), summary]);
    await told(page, '1 call from');
    assert.match(await page.locator('#problems').innerText(), /summary\.jsonl: This log holds only bookkeeping/);
    assert.equal(await page.locator('session-list [part=session]').count(), 1);
  });

  it("keeps another session's subagent apart", async () => {
    const { page } = await openFiles([recording('retry.saved.jsonl'), recording(SAMPLES.claude.paths[1])]);
    await told(page, /^1 call from retry.saved.jsonl$/);
    await page
      .locator('session-list')
      .getByText(/^Subagent: /)
      .waitFor();
  });

  it('reads a file again after it grew, whatever its extension', async () => {
    const path = file('grows.txt', call('a'));
    const { page } = await openFiles(path);
    await told(page, '1 call from');
    assert.equal(await page.locator('#files').inputValue(), '');
    appendFileSync(path, call('b'));
    await page.locator('#files').setInputFiles(path);
    await told(page, '2 calls from');
  });

  it("takes the run's title, and keeps the run when a wrong file is chosen", async () => {
    const { page } = await site.open('open.html?sample=claude');
    await told(page, '17 calls');
    const wrong = [
      file('notes.txt', 'Buy milk'),
      file('empty.jsonl', ''),
      file('only.jsonl', '{"type":"summary","summary":"Cart","leafUuid":"u"}'),
    ];
    for (const path of wrong) {
      await page.locator('#files').setInputFiles(path);
      await page.locator('#problems').getByText(basename(path)).waitFor();
      await told(page, '17 calls');
      await page.getByRole('heading', { level: 1, name: /^The cart total/ }).waitFor();
    }
    assert.match(await page.title(), /^The cart total ignores quantity/);
    assert.match(page.url(), /sample=claude/);
  });

  it('names the file of each problem, above the run', async () => {
    const { page } = await openFiles([
      file('torn.jsonl', `${call('a')}oops\n${call('b')}`),
      file('old.gz', gzipSync(call('c')).subarray(0, 10)),
    ]);
    await told(page, '2 calls');
    assert.deepEqual(await page.locator('#problems li').allInnerTexts(), [
      'torn.jsonl, line 2: It is not valid JSON.',
      'old.gz: The compressed file is cut off or damaged, so some of it may be missing.',
    ]);
    assert.ok(
      (await page.locator('#problems').boundingBox()).y < (await page.locator('transcript-page').boundingBox()).y,
    );
    await page.getByLabel('Language').selectOption('zh-CN');
    assert.deepEqual(await page.locator('#problems li').allInnerTexts(), [
      'torn.jsonl，第 2 行：这不是有效的 JSON。',
      'old.gz：压缩文件不完整或已损坏，部分内容可能缺失。',
    ]);
    assert.equal(await page.getByText('not valid JSON').count(), 0);
  });

  it('says so when a log holds only bookkeeping', async () => {
    const { page } = await openFiles(file('idle.jsonl', '{"type":"summary","summary":"Cart","leafUuid":"u"}\n'));
    await page.getByText('idle.jsonl: This log holds only bookkeeping').waitFor();
    assert.deepEqual(await violationsOn(page), []);
    await page.getByLabel('Language').selectOption('zh-CN');
    assert.deepEqual(await englishOn(page), []);
  });

  it('shows its progress through a long log, and then puts the bar away', async () => {
    const { page } = await site.open('open.html');
    await page.locator('#progress').evaluate((bar) => {
      globalThis.shown = [];
      new MutationObserver(() => bar.hidden || shown.push(bar.position)).observe(bar, { attributes: true });
    });
    const calls = Array.from({ length: 3000 }, (_, index) => call(`c${index}`, `echo ${'x'.repeat(2000)}`));
    await page.locator('#files').setInputFiles(file('long.jsonl', record('user', 'Go.') + calls.join('')));
    await told(page, '3,000 calls');
    const all = await page.evaluate('shown');
    const reading = all.slice(all.lastIndexOf(0));
    assert.deepEqual(
      reading,
      reading.toSorted((a, b) => a - b),
    );
    assert.ok(reading.some((share) => share > 0 && share < 1));
    assert.equal(reading.at(-1), 1);
    assert.ok(await page.locator('#progress').isHidden());
  });

  it('names the call in view in the address, and opens there', async () => {
    const { page } = await site.open('open.html?sample=claude', { viewport: { width: 375, height: 600 } });
    await page.getByRole('tab', { name: 'Plan' }).click();
    await page.locator('transcript-plan').getByText('Reproduce the failure').click();
    await page.waitForURL(/#at=/);
    const id = decodeURIComponent(page.url().split('#at=')[1]);
    await page.reload();
    await page.waitForFunction((callId) => {
      const { top = -1 } = document.querySelector(`[call-id="${callId}"]`)?.getBoundingClientRect() ?? {};
      const { bottom = 0 } = document.querySelector('transcript-toolbar')?.getBoundingClientRect() ?? {};
      return top >= bottom && top < bottom + 60;
    }, id);
  });
});

describe('saving', () => {
  const leaky = () =>
    file('leaky.jsonl', record('user', 'Ship project Osprey.') + call('a', `GH_TOKEN=${TOKEN} gh pr list`));

  async function save(page, form) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: `Save as ${form}` }).click(),
    ]);
    const path = join(scratch, download.suggestedFilename());
    await download.saveAs(path);
    return { path, text: readFileSync(path, 'utf8') };
  }

  it('shows what would be masked, saves both forms without it, and sends nothing', async () => {
    const { page, errors } = await site.open('open.html');
    const requests = [];
    page.on('request', (request) => requests.push(`${request.method()} ${request.url().replace(site.url, '')}`));
    await page.locator('#files').setInputFiles(leaky());
    const saved = [];
    for (const form of ['Markdown', 'HTML']) {
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      await page.getByText('1 secret will be masked.').waitFor();
      assert.ok(await page.getByRole('checkbox', { name: `GH_TOKEN=${TOKEN}` }).isChecked());
      await page.getByLabel('Also mask').fill('Osprey');
      await page.getByText('2 secrets will be masked.').waitFor();
      saved.push(await save(page, form));
    }
    assert.deepEqual(
      saved.map(({ path }) => basename(path)),
      ['leaky.md', 'leaky.html'],
    );
    for (const { text } of saved)
      assert.ok(text.includes('gh pr list') && !text.includes(TOKEN) && !text.includes('Osprey'));
    assert.deepEqual(
      requests.filter((request) => !/^GET \/(assets|dist)\/[\w.-]+\.js$/.test(request)),
      [],
    );
    await page.goto(pathToFileURL(saved[1].path).href);
    await page.locator('transcript-page tool-call').waitFor();
    assert.match(await page.title(), /^Ship project \[redacted-/);
    assert.deepEqual(errors, []);
  });

  it('saves once on a double click', async () => {
    const { page } = await openFiles(leaky());
    // The second click then surely comes while the page is being made.
    await page.route('**/dist/tool-blocks.js', (route) => setTimeout(() => route.continue(), 200));
    const names = [];
    page.on('download', (download) => names.push(download.suggestedFilename()));
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByRole('button', { name: 'Save as HTML' }).dblclick();
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await save(page, 'Markdown');
    assert.deepEqual(names, ['leaky.html', 'leaky.md']);
  });

  it('refuses a broken pattern, and warns when masking is off', async () => {
    const { page } = await openFiles(leaky());
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByLabel('Also mask').fill('(');
    await page.getByText('( is not a regular expression.').waitFor();
    assert.ok(await page.getByRole('button', { name: 'Save as HTML' }).isDisabled());
    await page.getByLabel('Mask what looks secret').uncheck();
    await page.getByText('1 secret will be saved unmasked.').waitFor();
    assert.ok((await save(page, 'Markdown')).text.includes(TOKEN));
  });

  it('leaves one match of hundreds unmasked by keyboard, whatever is changed afterwards', async () => {
    const tokens = Array.from({ length: 600 }, (_, index) => TOKEN.slice(0, -3) + String(index).padStart(3, '0'));
    const { page } = await openFiles(file('many.jsonl', record('user', 'Ship Osprey.') + call('a', tokens.join('\n'))));
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    for (const form of ['Markdown', 'HTML']) {
      await page.getByRole('button', { name: 'Save', exact: true }).press('Enter');
      await page.getByRole('dialog').waitFor();
      await press('Tab', 'ArrowDown', 'Space', 'Tab', 'Enter', 'End', 'Space');
      await page.getByText('598 secrets will be masked, and 2 saved unmasked.').waitFor();
      await press('Tab');
      await page.keyboard.type('Osprey');
      const { text } = await save(page, form);
      assert.deepEqual(
        [...tokens, 'Osprey'].filter((each) => text.includes(each)),
        [tokens[1], tokens[599]],
      );
    }
  });

  it('leaves out thinking, images and the home folder without masking', async () => {
    const picture = { type: 'media', kind: 'image', mediaType: 'image/png', data: 'UGljdHVyZQ==' };
    const items = [
      { kind: 'message', id: 'p', from: 'user', text: `${TOKEN} is in /home/ada/a`, attachments: [picture] },
      { kind: 'thinking', id: 't', text: `Pondering ${TOKEN.slice(0, -3)}abc` },
      { kind: 'message', id: 'm', text: 'Done', metadata: { key: `${TOKEN.slice(0, -3)}xyz` } },
    ];
    const { page } = await openFiles(file('run.json', JSON.stringify({ format: 'tool-blocks', version: 1, items })));
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByText('2 secrets will be masked.').waitFor();
    await page.getByLabel('Mask what looks secret').uncheck();
    for (const label of ['Leave out thinking', 'Leave out images', 'Shorten home'])
      await page.getByLabel(label).check();
    await page.getByText('1 secret will be saved unmasked.').waitFor();
    const { text } = await save(page, 'HTML');
    assert.ok(text.includes(`${TOKEN} is in ~/a`));
    assert.doesNotMatch(text, /Pondering|UGljdHVyZQ|home\/ada/);
  });
});

describe('axe finds nothing', () => {
  for (const [theme, colorScheme] of LOOKS) {
    it(`in a run with its views, nor in saving it, with ${theme || 'no'} theme on a ${colorScheme} system`, async () => {
      const log = file('full.jsonl', `${readFileSync(recording('fix-cart.saved.jsonl'))}oops\n${call('z', TOKEN)}`);
      const { page } = await openFiles(log, `?theme=${theme}`, {
        colorScheme,
        viewport: { width: 1280, height: 1400 },
      });
      await page.getByRole('tab').first().waitFor();
      for (const tab of await page.getByRole('tab').all()) {
        await tab.click();
        assert.deepEqual(await violationsOn(page), []);
      }
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      assert.deepEqual(await violationsOn(page), []);
    });
  }

  it('in any tab at 320 px', async () => {
    const { page } = await site.open('open.html?sample=claude', { viewport: { width: 320, height: 640 } });
    await page.getByRole('tab').first().waitFor();
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      assert.deepEqual(await violationsOn(page), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    }
  });
});
