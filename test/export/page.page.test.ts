import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axe from 'axe-core';
import { toHTML } from '../../components/html/index.js';
import { toPage } from '../../components/html/to-page.js';
import { read as readFile } from '../../scripts/project.js';
import { call, longRun, prompt, result } from '../support/events.js';
import { runFilledWith } from '../support/exports.js';
import { eventsOf, pushed, read } from '../support/model.js';
import { copyAll, libraryScript, openPage, serve } from '../support/page.js';
import { EVERY_RECORDING } from '../support/recordings.js';
import { edit, ran, shopRun } from '../support/runs.js';
import { sweep } from '../support/sweep.js';

const script = libraryScript();
const styles = [readFile('themes/static.css')];
const PHONE = { viewport: { width: 320, height: 640 } };
const cart = () => pushed(eventsOf('fix-cart.stream.jsonl'));

async function siteOf(transcript, options = {}, headers = {}) {
  return serve({ '/': await toPage(transcript, { script, styles, ...options }) }, { headers });
}

const open = async (transcript, browserOptions = {}, hash = '') =>
  openPage((await siteOf(transcript)).url + hash, browserOptions);

/** In the page: the texts that the feed draws for each item, without its controls and what depends on the reader. */
function textsByItem(feed) {
  const NOT_CONTENT =
    'style, time, .spoken:not(.status *), tool-copy, .versions, button:not([part=row]):not(:has(img)), [aria-hidden=true]';
  const texts: [string, string][] = [];
  // Without script, a diff is numbered by its hunks' headers and not line by line.
  const isLineNumber = (text) =>
    /^TOOL-(?:DIFF|CODE)$/.test(text.getRootNode().host?.tagName) && /^[\d\s]*[+−]?$/.test(text.data);
  const visit = (node, id) => {
    if (node instanceof Text) return void (isLineNumber(node) || texts.push([id, node.data]));
    if (!(node instanceof Element) || node.matches(NOT_CONTENT) || getComputedStyle(node).display === 'none') return;
    const own = node.getAttribute('call-id') ?? node.getAttribute('block-id') ?? id;
    const children =
      node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
    for (const child of children) visit(child, own);
  };
  for (const row of feed.children) visit(row, '');
  return texts.filter(([, text]) => text.trim());
}

const squeezed = (text) => text.replace(/\s+/g, '');

describe('a page without script', async () => {
  // Only its text is read, and fewer pixels are quicker to paint.
  const tall = { viewport: { width: 700, height: 20_000 }, deviceScaleFactor: 0.25 };
  const live = await openPage(undefined, tall);
  const still = await openPage(undefined, { javaScriptEnabled: false });
  const runs = sweep(EVERY_RECORDING, 4).map(({ file, events }) => ({ file, transcript: pushed(events) }));

  for (const { file, transcript } of [...runs, { file: 'every kind of item', transcript: runFilledWith('Words') }]) {
    it(`has every text that the feed shows, for ${file}`, async () => {
      const site = await siteOf(transcript, { fold: 'full' });
      await Promise.all([live.page.goto(site.url), still.page.goto(site.url)]);
      await live.page.locator('transcript-feed:not(:state(filling)) [part=body]').first().waitFor();
      const drawn = await live.page.locator('transcript-feed').evaluate(textsByItem);
      const whole = await still.page.locator('main').innerText();
      const byAnchor = new Map(
        await still.page
          .locator('[id^="at="]')
          .evaluateAll((all) =>
            all.map((each): [string, string] => [new URLSearchParams(each.id).get('at'), each.textContent]),
          ),
      );
      assert.ok(drawn.length > 3);
      const isMissing = ([id, text]) => !squeezed(byAnchor.get(id) ?? whole).includes(squeezed(text));
      assert.deepEqual(drawn.filter(isMissing), []);
      assert.deepEqual(live.errors.splice(0), []);
      site.close();
    });
  }

  it('folds by itself, and fits a phone', async () => {
    const { page } = await open(cart(), { ...PHONE, javaScriptEnabled: false });
    const added = page.locator('.line.added', { hasText: 'item.quantity' }).first();
    assert.equal(await added.isVisible(), false);
    await page.locator('summary', { hasText: /Edited\s*src\/cart.js/ }).click();
    assert.ok(await added.isVisible());
    await page.goto((await siteOf(cart(), { fold: 'full' })).url);
    assert.ok(await page.locator('img').isVisible());
    assert.equal(await page.locator('html').evaluate((html) => html.scrollWidth), 320);
  });

  it("shows when it is a host's policy that blocks the script", async () => {
    const { page } = await openPage((await siteOf(cart(), {}, { 'content-security-policy': "script-src 'none'" })).url);
    assert.ok(await page.getByText('I will look at how the total is computed.').isVisible());
  });

  it('has a long command whole, a prompt as typed, and the mark of U+202E', async () => {
    const command = `echo ${'long '.repeat(200)}end`;
    const typed = '# x\n  pkg/__init__.py a*b*c';
    const run = pushed(
      prompt(typed),
      call('a', 'Bash', { command }),
      call('b', 'Read', { file_path: '/a/\u202etxt.sh' }),
    );
    await still.page.goto((await siteOf(run, { fold: 'full' })).url);
    const text = await still.page.locator('main').innerText();
    for (const part of [command, typed, '/a/⟨U+202E⟩txt.sh']) assert.ok(text.includes(part), part);
  });

  it('has the bodies of calls in a fragment too', async () => {
    const site = await serve({ '/': `<style>${styles[0]}</style>${toHTML(cart(), { fold: 'full' })}` });
    await still.page.goto(site.url);
    const text = await still.page.locator('tool-transcript').innerText();
    for (const part of ['(item.quantity ?? 1)', '# Changelog', 'Reproduce the failure', 'report any risk'])
      assert.ok(text.includes(part), part);
    assert.equal(text.split('String to replace not found').length, 2);
  });
});

describe('a page with script', () => {
  it('shows its header above the tabs on a phone', async () => {
    const { page } = await open(cart(), PHONE);
    const tabs = await page.getByRole('tablist').boundingBox();
    const header = await page.locator('transcript-header').boundingBox();
    assert.ok(header.width > 250 && header.y + header.height <= tabs.y);
  });

  for (const key of ['PageDown', 'Space'])
    it(`scrolls on ${key} as soon as it is open`, async () => {
      const { page } = await open(pushed([...longRun(200)]));
      await page.locator('transcript-feed:not(:state(filling)) tool-call').first().waitFor();
      await page.keyboard.press(key);
      await page.waitForFunction(() => document.querySelector('tool-transcript').scrollTop > 300);
    });

  it('goes to its very end in one step on End as soon as it is open', async () => {
    const { page } = await open(pushed([...longRun(200)]));
    await page.locator('transcript-feed:not(:state(filling)) tool-call').first().waitFor();
    await page.locator('tool-transcript').evaluate((root) => {
      window.roomBelow = () => root.scrollHeight - root.clientHeight - root.scrollTop;
      root.addEventListener('scroll', () => (window.roomAfterFirstStep ??= window.roomBelow()));
    });
    await page.keyboard.press('End');
    await page.waitForFunction('window.roomAfterFirstStep !== undefined && roomBelow() < 2');
    assert.ok((await page.evaluate('roomAfterFirstStep')) < 300);
  });

  it('fills the window, and gives its run to select-all', async () => {
    const { page } = await open(cart());
    await page.getByRole('heading', { name: 'Fixed' }).waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    assert.match(await copyAll(page), /Gathered context[^]*Fixed/);
  });

  it('says at its top which lines were skipped, as it does without', async () => {
    const damaged = await read(`${JSON.stringify(prompt('Hi'))}\n{"cut`);
    for (const javaScriptEnabled of [true, false]) {
      const { page } = await open(damaged, { javaScriptEnabled });
      assert.ok((await page.getByText('Line 2: It is cut off').boundingBox()).y < 160);
    }
  });

  it('draws only part of a long run, and searches all of it', async () => {
    const { page, errors } = await open(pushed([...longRun(3000)]));
    await page.getByRole('searchbox').fill('output of c2987');
    await page.locator('tool-terminal').getByText('output of c2987').waitFor();
    assert.ok((await page.evaluate(() => document.querySelectorAll('*').length)) < 2000);
    assert.deepEqual(errors, []);
  });

  it('names the item in view in its address, and opens at it', async () => {
    const { page } = await open(pushed([...longRun(300)], call('a b#'), result('a b#')), PHONE);
    await page.locator('tool-call').first().waitFor();
    await page.locator('tool-transcript').evaluate((root) => root.scrollBy(0, 4000));
    await page.waitForURL(/#at=/);
    const id = new URLSearchParams(new URL(page.url()).hash.slice(1)).get('at');
    const { page: linked } = await openPage(page.url(), PHONE);
    const isOnScreen = (selector) => {
      const top = document.querySelector(selector)?.getBoundingClientRect().top;
      return top > 0 && top < innerHeight;
    };
    await linked.waitForFunction(isOnScreen, `[call-id="${id}"], [block-id="${id}"]`);
    await linked.evaluate(() => (location.hash = 'at=a+b%23'));
    await linked.waitForFunction(isOnScreen, '[call-id="a b#"]');
  });

  it('lets the reader put the problems away', async () => {
    const { page } = await open(await read(`${JSON.stringify(call('a'))}\n{"cut`));
    await page.getByRole('button', { name: 'Dismiss' }).press('Enter');
    await page.getByText('Line 2: It is cut off').waitFor({ state: 'hidden' });
    await page.locator('[role=tab]:focus').waitFor();
  });

  it("says what run it is, with script and without, and masks the browser's title before it is cut", async () => {
    const run = shopRun();
    run.describe({
      agent: 'claude-code',
      branch: 'fix-total',
      title: `${'x'.repeat(60)} ghp_${'aB3dE6gH9'.repeat(4)}`,
    });
    for (const javaScriptEnabled of [true, false]) {
      const { page } = await open(run, { javaScriptEnabled });
      assert.match(await page.title(), /^x{60} \[redacted-/);
      assert.match(await page.getByRole('heading', { level: 1 }).innerText(), /^x{60} /);
      for (const fact of ['Claude Code', 'large', 'shop', 'fix-total'])
        assert.ok(
          await page
            .locator(javaScriptEnabled ? 'transcript-header' : 'header')
            .getByText(fact)
            .isVisible(),
          fact,
        );
    }
    assert.equal(await (await open(shopRun())).page.title(), 'Fix the cart');
  });

  it('gives the whole width to the view that is chosen', async () => {
    const { page } = await open(shopRun(), { viewport: { width: 1440, height: 800 } });
    const tabs = ['Run', 'Changes 1', 'Timeline', 'Usage', 'Outline', 'Plan'];
    assert.deepEqual(await page.getByRole('tab').allInnerTexts(), tabs);
    const shown = ['tool-transcript', 'transcript-changes tool-diff', 'transcript-timeline', 'transcript-usage'];
    for (const [index, selector] of shown.entries()) {
      await page.getByRole('tab', { name: tabs[index] }).click();
      assert.ok((await page.locator(selector).first().boundingBox()).width > 1340, selector);
      assert.equal(await page.getByRole('tabpanel').count(), 1);
    }
  });

  it('has no tab for an empty view, until a live run fills it', async () => {
    const { page } = await open(pushed(prompt('Hi')));
    await page.locator('transcript-message').waitFor();
    assert.equal(await page.getByRole('tablist').count(), 0);
    await page
      .locator('transcript-page')
      .evaluate(({ transcript }, events) => transcript.push(events), [call('a', 'Edit', edit('/a.js')), result('a')]);
    await page.getByRole('tab').first().waitFor();
    assert.deepEqual(await page.getByRole('tab').allInnerTexts(), ['Run', 'Changes 1', 'Timeline']);
  });

  it("keeps the reader's place and open rows behind another tab", async () => {
    const { page } = await open(pushed([...longRun(300)]));
    await page.locator('tool-transcript').evaluate((root) => root.reveal('c150', { focus: true }));
    const row = page.locator('[call-id=c150] [part=row][aria-expanded=true]').first();
    await page.waitForURL(/#at=/);
    await page.locator('transcript-feed:not(:state(filling))').waitFor();
    const { y } = await row.boundingBox();
    await page.getByRole('tab', { name: 'Timeline' }).click();
    await page.locator('transcript-timeline [part=bar]').first().waitFor();
    await page.getByRole('tab', { name: 'Run' }).click();
    assert.equal((await row.boundingBox()).y, y);
  });

  it('answers a request to review with those files open and in focus, however far down they are', async () => {
    const run = shopRun();
    for (let index = 100; index < 500; index++) ran(run, `e${index}`, 'Edit', edit(`/shop/lib/${index}.js`));
    const { page, errors } = await open(run);
    await page.locator('tool-transcript[reviewable] transcript-feed').evaluate((feed) => {
      const detail = { paths: ['/shop/lib/402.js', 'lib/400.js'] };
      feed.dispatchEvent(new CustomEvent('tb-review', { bubbles: true, composed: true, detail }));
    });
    const focused = page.locator('transcript-changes :focus', { hasText: '400.js' });
    assert.ok((await focused.boundingBox()).y < 250);
    const opened = await page.getByRole('button', { name: /\.js/, expanded: true }).allInnerTexts();
    assert.deepEqual([opened.map((text) => /\d+\.js/.exec(text)[0]), errors], [['400.js', '402.js'], []]);
  });

  it('has tabs on a phone, and a view leads back to the feed', async () => {
    const { page, errors } = await open(cart(), PHONE);
    await page.getByRole('tab', { name: 'Run', selected: true }).press('ArrowLeft');
    await page.getByRole('tab', { name: 'Plan', selected: true }).press('Home');
    await page.keyboard.press('ArrowRight');
    assert.equal(await page.getByRole('tabpanel').getAttribute('aria-label'), 'Changes');
    await page.getByRole('button', { name: 'Go to this edit' }).first().click();
    await page.locator('tool-call:focus-within').waitFor();
    await page.getByRole('tab', { name: 'Run', selected: true }).waitFor();
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run({ runOnly: ['wcag2a', 'wcag2aa'] }));
    assert.deepEqual([violations.map(({ id, nodes }) => [id, nodes[0].html]), errors], [[], []]);
  });
});
