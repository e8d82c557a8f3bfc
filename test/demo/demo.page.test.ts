import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { publicTags } from '../../scripts/project.js';
import { LOOKS, violationsOn } from '../support/axe.js';
import { openMarkup, openPage, root } from '../support/page.js';
import { buildSite, englishOn } from './built-site.js';
import { sweep } from '../support/sweep.js';

const PAGES = ['index.html', 'gallery.html', 'tokens.html', 'hand-written.html'];
let site;
before(async () => (site = await buildSite(...PAGES)));

const finished = (page) => page.getByText(/^(Finished|已结束)$/).waitFor({ state: 'attached' });
const viewOf = (page) => page.locator('tool-transcript').evaluate(({ fold, hide }) => ({ fold, hide }));

async function playToEnd(path, options?) {
  const opened = await site.open(path, options);
  await opened.page.locator('#speed').selectOption('Infinity');
  await finished(opened.page);
  return opened;
}

async function playScene(page, id) {
  await page.locator('#scene').selectOption(id);
  await page.locator(`#scenes a[href="#${id}"][aria-current]`).waitFor();
  await finished(page);
}

/** All that is computed for each element, in shadow roots too, with its size. */
const lookOf = (locator) =>
  locator.evaluate((top) => {
    const properties = ['color', 'background-color', 'font', 'padding', 'border', 'border-radius'];
    // What is only read aloud depends on how fast the run arrived.
    const within = (element) =>
      element.matches('.spoken')
        ? []
        : [element, ...[...(element.shadowRoot?.children ?? []), ...element.children].flatMap(within)];
    return [...top.children].flatMap(within).map((element) => {
      const style = getComputedStyle(element);
      return [
        element.localName,
        Math.round(element.getBoundingClientRect().width),
        ...properties.map((name) => style.getPropertyValue(name)),
      ].join();
    });
  });

/** Highlighting and loading finish at their own pace in each page. */
async function assertSameLook(one, other) {
  for (let tries = 0; tries < 50; tries++) {
    if (String(await lookOf(one)) === String(await lookOf(other))) return;
    await one.page().waitForTimeout(100);
  }
  assert.deepEqual(await lookOf(one), await lookOf(other));
}

describe('the player', () => {
  it('plays every scene to its end, and leaves nothing spinning', async () => {
    const { page, errors } = await playToEnd('');
    const scenes = await page.locator('#scenes a:not([href="#decide"])').all();
    assert.equal(scenes.length, 15);
    for (const link of scenes) {
      await link.click();
      await page.getByRole('heading', { name: await link.textContent() }).waitFor();
      await finished(page);
      await page.locator('turn-work').first().waitFor({ state: 'attached' });
      await page.waitForFunction(() => !document.querySelector('tool-call:state(running), turn-work[working]'));
    }
    assert.deepEqual(errors, []);
  });

  it('plays the shared stories as each agent recorded them', async () => {
    const { page, errors } = await playToEnd('');
    const played = new Set();
    for (const scene of ['approvals', 'fix-cart']) {
      await playScene(page, scene);
      for (const button of await page.getByRole('group', { name: 'Agent' }).getByRole('button').all()) {
        await button.click();
        await button.and(page.locator('[aria-pressed=true]')).waitFor();
        await finished(page);
        const { calls, problems } = await page
          .locator('transcript-feed')
          .evaluate(({ transcript }) => ({ calls: [...transcript.calls.keys()], problems: transcript.problems }));
        assert.deepEqual(problems, []);
        assert.ok(calls.length > 1);
        played.add(await page.evaluate(() => location.hash));
        // pi has no subagents, so its story ends before the review.
        const ending = page.url().endsWith('/pi') ? 'The tests pass' : 'now multiplies by';
        if (scene === 'fix-cart') await page.locator('transcript-message').getByText(ending).waitFor();
      }
    }
    assert.equal(played.size, 12);
    assert.deepEqual(errors, []);
  });

  it('greets a Chinese reader with a run in Chinese', async () => {
    const { page } = await playToEnd('');
    await page.getByLabel('Language').selectOption('zh-CN');
    await page.locator('transcript-feed').getByRole('cell', { name: '25 项通过' }).waitFor();
  });

  it('goes back to the scene and the language that it had', async () => {
    const { page } = await playToEnd('#retry');
    await playScene(page, 'shell');
    await page.getByLabel('Language').selectOption('zh-CN');
    await page.goBack();
    await page.getByRole('heading', { name: 'A retry' }).waitFor();
    assert.equal(await page.getByLabel('Language').inputValue(), 'en');
    await page.getByRole('searchbox', { name: 'Search this run' }).waitFor();
    await page.goForward();
    await page.getByRole('heading', { name: '实时命令输出' }).waitFor();
    assert.equal(await page.getByLabel('语言').inputValue(), 'zh-CN');
  });

  it('pauses and steps, and offers no buttons for a recorded request', async () => {
    const { page } = await site.open('#approvals');
    await page.getByRole('button', { name: 'Pause' }).click();
    await page.getByRole('button', { name: 'Restart' }).evaluate((restart) => {
      restart.click();
      document.getElementById('play').click();
    });
    const status = () => page.locator('transcript-feed').evaluate(({ transcript }) => transcript.status);
    for (let at = 1; (await status()) !== 'waiting'; at++) {
      await page.getByText(`Event ${at}`, { exact: true }).waitFor();
      await page.getByRole('button', { name: 'Step' }).press('Enter');
    }
    await page.locator('tool-approval').waitFor();
    assert.equal(await page.locator('tool-approval').locator('[part=allow], [part=deny]').count(), 0);
  });

  it("waits for the reader's decisions, and follows them", async () => {
    const { page } = await site.open('#decide');
    await page.getByLabel('Speed').selectOption('At once');
    await page.getByRole('radio', { name: /USD/ }).check();
    await page.locator('[part=allow]').click();
    await page.locator('transcript-message').getByText('Prices now use USD').waitFor();
    await page.getByRole('button', { name: 'Always allow', disabled: false }).waitFor();
    assert.equal(await page.getByText('Finished', { exact: true }).count(), 0);
    await page.getByRole('button', { name: 'Deny', exact: true }).click();
    await page.locator('transcript-message').getByText('The old builds stay').waitFor();
  });

  it("keeps the reader's view choices, and not a scene's", async () => {
    const { page } = await playToEnd('#pairing');
    await page.getByRole('button', { name: 'View', exact: true }).click();
    await page.getByRole('button', { name: 'Compact' }).click();
    await page.getByRole('button', { name: 'Replay' }).click();
    assert.deepEqual(await viewOf(page), { fold: 'line', hide: '' });
    await playScene(page, 'vanishing');
    await page.getByRole('button', { name: 'View', exact: true }).click();
    await page.locator('transcript-toolbar').getByLabel('Thinking').click();
    assert.deepEqual(await viewOf(page), { fold: 'full', hide: 'thinking' });
    await playScene(page, 'failure');
    assert.deepEqual(await viewOf(page), { fold: 'line', hide: 'thinking' });
    await page.reload();
    assert.deepEqual(await viewOf(page), { fold: 'line', hide: 'thinking' });
  });
});

describe('every page', () => {
  it('is in Chinese when that is chosen, and its links keep the choices', async () => {
    for (const path of sweep(PAGES, 2)) {
      const { page } = await site.open(`${path}?theme=dark`);
      await page.getByLabel('Language').selectOption('zh-CN');
      assert.equal(await page.locator('html').getAttribute('lang'), 'zh-CN');
      assert.deepEqual(await englishOn(page), []);
      for (const name of ['手写标签', 'React', 'Vue', 'Svelte'])
        assert.match(await page.getByRole('link', { name }).getAttribute('href'), /\?theme=dark&lang=zh-CN$/);
    }
  });

  it('fits 320 px, and axe finds nothing there', async () => {
    for (const path of sweep(PAGES)) {
      const { page, errors } = await site.open(path, { viewport: { width: 320, height: 700 } });
      if (path === 'index.html') await page.getByRole('button', { name: 'Pause' }).click();
      assert.deepEqual(await violationsOn(page), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, path);
      assert.deepEqual(errors, []);
    }
  });
});

it("has Chinese for each line of the gallery's reference", async () => {
  const { page } = await site.open('gallery.html?lang=zh-CN');
  for (const summary of await page.locator('.element > details > summary').all()) await summary.click();
  const meanings = page.locator('.element > details tr > :nth-child(2)');
  await page.locator('#tool-status > details td').first().waitFor();
  const english = (await meanings.allTextContents()).filter((text) => !/\p{Script=Han}/u.test(text));
  assert.deepEqual(english, [], 'Add these to demo/site/reference.zh.json');
});

it('shows every tag in the gallery, as its markup draws it in an empty page', async () => {
  const { page } = await site.open('gallery.html');
  for (const tag of publicTags)
    await page.locator(`section#${tag} .frame ${tag}`).first().waitFor({ state: 'attached' });
  const examples = await page.locator('.example').evaluateAll((all) =>
    all.map(({ children: [frame, code] }) => {
      const width = frame.clientWidth - 2 * parseFloat(getComputedStyle(frame).paddingLeft);
      return `<div class="pasted" style="width: ${width}px">${code.content}</div>`;
    }),
  );
  const empty = await openMarkup(
    `<style>:root { color: #1b1c20; font-family: Inter, system-ui, sans-serif }</style>${examples.join('')}`,
    {
      reducedMotion: 'reduce',
    },
  );
  for (const index of sweep([...examples.keys()], 6)) {
    const pair = [page.locator('.example > .frame').nth(index), empty.page.locator('.pasted').nth(index)] as const;
    for (const each of pair) await each.evaluate((element) => element.scrollIntoView());
    await assertSameLook(...pair);
  }
});

describe('the token editor', () => {
  const field = (page, name) => page.getByLabel(name, { exact: true });
  const cssOn = (page) => page.locator('#css').evaluate(({ content }) => content);

  for (const theme of sweep(['terminal', '', 'shadcn'])) {
    it(`gives out CSS that reproduces its preview in an empty page, with ${theme || 'no'} theme`, async () => {
      const options = { colorScheme: 'dark', reducedMotion: 'reduce' };
      const { page } = await site.open(`tokens.html?theme=${theme}`, options);
      await field(page, '--tb-color-text').fill('#ffeedd');
      await field(page, '--tb-font-size').fill('1.1em');
      const width = await page.locator('tool-transcript').evaluate((preview) => preview.getBoundingClientRect().width);
      const empty = await openMarkup(
        `<style>${await cssOn(page)}</style><div id="pasted" style="width: ${width}px"><tool-transcript read-only style="height: 600px">
          <transcript-toolbar></transcript-toolbar><transcript-feed src="/demo/recordings/fix-cart.stream.jsonl"></transcript-feed>
        </tool-transcript></div>`,
        options,
      );
      await page.locator('.preview > i').evaluate((probe) => probe.remove());
      await assertSameLook(page.locator('.preview'), empty.page.locator('#pasted'));
      const answer = page.locator('transcript-message').last();
      assert.equal(await answer.evaluate((element) => getComputedStyle(element).color), 'rgb(255, 238, 221)');
    });
  }

  it('has its preview, and what each token means, in Chinese', async () => {
    const { page } = await site.open('tokens.html');
    await page.getByLabel('Language').selectOption('zh-CN');
    await page.getByText('购物车总价没有算数量').first().waitFor({ state: 'attached' });
    const meanings = await page.locator('.token label').evaluateAll((all) => all.map(({ title }) => title));
    const english = meanings.filter((text) => !/\p{Script=Han}/u.test(text));
    assert.deepEqual(english, [], 'Add these to demo/site/reference.zh.json');
  });

  it('keeps edits over a reload, until they are reset', async () => {
    const { page } = await site.open('tokens.html');
    await field(page, '--tb-radius').fill('3px');
    await page.reload();
    assert.equal(await field(page, '--tb-radius').inputValue(), '3px');
    assert.match(await cssOn(page), /--tb-radius: 3px;/);
    await page.getByRole('button', { name: 'Reset' }).click();
    assert.equal(await field(page, '--tb-radius').inputValue(), '');
    assert.doesNotMatch(await cssOn(page), /--tb-radius/);
  });

  it('tells of an invalid value, and leaves it out', async () => {
    const { page } = await site.open('tokens.html');
    const untouched = await cssOn(page);
    for (const [name, value, told] of [
      ['--tb-color-text', 'greyish', /Use a colour/],
      ['--tb-color-muted', 'rgb(1, 2, 3', /Use a colour/],
      ['--tb-color-accent', 'var(--brand)', /--brand has no value/],
      ['--tb-color-scheme', 'night', /light or dark/],
      ['--tb-space', '4', /with its unit/],
      ['--tb-duration', '3px', /Use a time/],
    ] as const) {
      await field(page, name).fill(value);
      assert.match(await page.locator(`#fault${name}`).textContent(), told);
    }
    assert.equal(await cssOn(page), untouched);
    assert.deepEqual(await violationsOn(page), []);
  });
});

it('opens the hand-written page from disk', async () => {
  const { page, errors } = await openPage(pathToFileURL(join(root, 'demo/hand-written.html')).href);
  await page.locator('#test:state(error)').getByText('expected 13.5').waitFor();
  assert.deepEqual(errors, []);
});

describe('axe finds nothing', () => {
  for (const [theme, colorScheme] of LOOKS) {
    it(`in the gallery and the player, with ${theme || 'no'} theme on a ${colorScheme} system`, async () => {
      const gallery = await site.open(`gallery.html?theme=${theme}`, { colorScheme });
      const player = await playToEnd(`?theme=${theme}#failure`, { colorScheme });
      assert.deepEqual([...(await violationsOn(gallery.page)), ...(await violationsOn(player.page))], []);
    });
  }

  it('in a recording at any fold level, with the menu open, in Chinese', async () => {
    const { page } = await playToEnd('?lang=zh-CN#fix-cart');
    await page.addStyleTag({ content: '.stage { block-size: auto !important }' });
    for (const name of ['视图', '紧凑', '标准', '展开']) {
      await page.locator('transcript-toolbar').getByRole('button', { name, exact: true }).click();
      assert.deepEqual(await violationsOn(page), []);
    }
  });
});
