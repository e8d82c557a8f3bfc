import axe from 'axe-core';
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { publicTags } from '../../scripts/project.js';
import { openPage, root, serve } from '../support/page.js';

const outDir = mkdtempSync(join(tmpdir(), 'tool-blocks-demo-'));
after(() => rmSync(outDir, { recursive: true }));
let site;
before(async () => {
  await build({ configFile: join(root, 'vite.config.ts'), logLevel: 'error', build: { outDir, emptyOutDir: true } });
  site = await serve({}, { folder: outDir });
});
const open = (path, options?) => openPage(`${site.url}/${path}`, options);

async function violationsOn(page) {
  await page.waitForLoadState('networkidle');
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}

async function playToEnd(scene, options?) {
  const opened = await open(scene, options);
  await opened.page.getByLabel('Speed').selectOption('At once');
  await opened.page.getByText('Finished', { exact: true }).waitFor();
  return opened;
}

describe('the player', () => {
  it('plays every scene to its end, and leaves nothing spinning', async () => {
    const { page, errors } = await playToEnd('');
    const scenes = await page.locator('#scenes a:not([href="#decide"])').all();
    assert.equal(scenes.length, 14);
    for (const link of scenes) {
      await link.click();
      await page.getByRole('heading', { name: await link.textContent() }).waitFor();
      await page.getByText('Finished', { exact: true }).waitFor();
      await page.locator('tool-call').first().waitFor({ state: 'attached' });
      await page.waitForFunction(() => !document.querySelector('tool-call:state(running)'));
    }
    assert.deepEqual(errors, []);
  });

  it('pauses and steps', async () => {
    const { page } = await open('#pairing');
    await page.getByRole('button', { name: 'Pause' }).click();
    const at = Number((await page.locator('#position').textContent()).replace('Event ', ''));
    await page.getByRole('button', { name: 'Step' }).click();
    await page.getByText(`Event ${at + 1}`).waitFor();
  });

  it("waits for the reader's decisions, and follows them", async () => {
    const { page } = await open('#decide');
    await page.getByLabel('Speed').selectOption('At once');
    await page.getByRole('radio', { name: /USD/ }).check();
    await page.locator('[part=allow]').click();
    await page.locator('transcript-message').getByText('Prices now use USD').waitFor();
    await page.getByRole('button', { name: 'Always allow' }).waitFor();
    assert.equal(await page.getByText('Finished', { exact: true }).count(), 0);
    await page.getByRole('button', { name: 'Deny' }).click();
    await page.locator('transcript-message').getByText('The old builds stay').waitFor();
  });
});

it('opens a folder of logs, each with its own subagents', async () => {
  const { page } = await open('open.html');
  await page.locator('#folder').setInputFiles(join(root, 'demo/recordings'));
  await page.getByLabel('Log', { exact: true }).selectOption('background.saved.jsonl');
  await page.getByText('4 calls from 3 files').waitFor();
  assert.deepEqual(await violationsOn(page), []);
});

it('shows every tag in the gallery', async () => {
  const { page } = await open('gallery.html');
  for (const tag of publicTags)
    await page.locator(`section#${tag} .frame ${tag}`).first().waitFor({ state: 'attached' });
});

it('restyles the preview from the token editor, and gives out the CSS', async () => {
  const { page } = await open('tokens.html');
  await page.getByLabel('--tb-color-text', { exact: true }).fill('#112233');
  await page.locator('#css').getByText('#112233').waitFor();
  assert.equal(
    await page
      .locator('tool-call .label')
      .first()
      .evaluate((label) => getComputedStyle(label).color),
    'rgb(17, 34, 51)',
  );
});

it('opens the hand-written page from disk', async () => {
  const { page, errors } = await openPage(pathToFileURL(join(root, 'demo/hand-written.html')).href);
  await page.locator('#test:state(error)').getByText('expected 13.5').waitFor();
  assert.deepEqual(errors, []);
});

describe('axe finds nothing', () => {
  const looks = [
    ['', 'light'],
    ['', 'dark'],
    ['light', 'dark'],
    ['dark', 'light'],
    ['terminal', 'light'],
    ...['high-contrast', 'shadcn'].flatMap((theme) => [
      [theme, 'light'],
      [theme, 'dark'],
    ]),
  ];
  for (const [theme, colorScheme] of looks) {
    it(`in the gallery, with ${theme || 'no'} theme on a ${colorScheme} system`, async () => {
      const { page } = await open(`gallery.html?theme=${theme}`, { colorScheme, reducedMotion: 'reduce' });
      assert.deepEqual(await violationsOn(page), []);
    });
  }

  it('in a recording at any fold level, with the menu open, in Chinese', async () => {
    const { page } = await playToEnd('?lang=zh-CN', {
      reducedMotion: 'reduce',
      viewport: { width: 1100, height: 5000 },
    });
    for (const name of ['单行', '标题', '完整', '显示']) {
      await page.getByRole('button', { name, exact: true }).click();
      assert.deepEqual(await violationsOn(page), []);
    }
  });
});
