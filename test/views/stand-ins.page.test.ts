import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { longRun, prompt, say, turnEnd } from '../support/events.js';
import { openMarkup } from '../support/page.js';

const FEED =
  '<tool-transcript follow style="height: 300px"><transcript-feed throttle="0"></transcript-feed></tool-transcript>';

const frames = (page, count = 6) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** Every feed in the markup gets a transcript of its own with these events. */
async function openRuns(markup, events) {
  const opened = await openMarkup(markup);
  await opened.page.locator('transcript-feed').evaluateAll((feeds, events) => {
    for (const feed of feeds) (feed.transcript = new ToolBlocks.Transcript()).push(events);
  }, events);
  await frames(opened.page);
  await opened.page.waitForFunction(() => !document.querySelector('transcript-feed:state(filling)'));
  return opened;
}

describe('the rows of an everyday run that are not built', () => {
  const events = [say('## Opening\n\nSee [the guide](https://example.org) for **zebras**.'), ...longRun(100)];

  it('are most of them, and are reached by select-all and screen readers', async () => {
    const { page, errors } = await openRuns(`<h1>A run</h1>${FEED}<p>Notes</p><textarea></textarea>`, events);
    assert.ok((await page.locator('tool-call').count()) < 25);
    const outline = await page.locator('transcript-feed').ariaSnapshot();
    assert.match(outline, /heading "Opening"[^]*link "the guide"[^]*button "Ran run c0 done"/);
    await page.keyboard.press('ControlOrMeta+a');
    await frames(page);
    await page.keyboard.press('ControlOrMeta+c');
    await page.getByRole('textbox').press('ControlOrMeta+v');
    const selected = await page.getByRole('textbox').inputValue();
    assert.match(selected, /zebras/);
    assert.equal(new Set(selected.match(/run c\d+/g)).size, 100);
    assert.deepEqual(errors, []);
  });

  it('are found by the browser, keep the match selected, and are built once it is not', async () => {
    const { page } = await openRuns(FEED, events);
    assert.equal(await page.evaluate(() => window.find('run c31')), true);
    // Unlike the find bar, the method does not scroll.
    await page.getByText('run c31').scrollIntoViewIfNeeded();
    await frames(page, 10);
    assert.equal(await page.evaluate(() => getSelection().toString()), 'run c31');
    const { x, y } = await page.getByText('run c31').boundingBox();
    assert.ok(x < 200 && y > 0 && y < 300, `The match is at ${x}, ${y}`);
    await page.evaluate(() => getSelection().removeAllRanges());
    await page.locator('[call-id=c31]').waitFor();
    assert.ok(Math.abs((await page.getByText('run c31').boundingBox()).y - y) < 1.5);
  });

  it('hand the keyboard on to their rows', async () => {
    const { page } = await openRuns(FEED, [...longRun(100)]);
    await page.locator('[call-id=c99] button').focus();
    await page.keyboard.press('Home');
    await page.locator('turn-work').waitFor();
    for (const key of ['ArrowDown', 'ArrowDown']) {
      await frames(page);
      await page.keyboard.press(key);
    }
    await page.locator('[call-id=c0]:focus-within').waitFor();
  });

  it('follow the fold level and the language', async () => {
    const { page } = await openRuns(FEED, events);
    await page.locator('tool-transcript').evaluate((root) => Object.assign(root, { fold: 'full', lang: 'zh' }));
    await page.locator('[data-stand-in]').getByText('output of c0').waitFor({ state: 'attached' });
    await page.locator('[data-stand-in]').getByText('已运行').first().waitFor({ state: 'attached' });
  });

  it('do not include a row that the reader has used', async () => {
    const { page } = await openRuns(FEED, events);
    await page.locator('[call-id=c98] button').click();
    await page.locator('[call-id=c99] button').click();
    await page.locator('tool-transcript').evaluate((root) => (root.scrollTop = 0));
    await page.locator('[call-id=c0]').waitFor();
    assert.deepEqual(
      [await page.locator('[call-id=c98]').count(), await page.locator('[call-id=c97]').count()],
      [1, 0],
    );
  });
});

describe('a feed with stand-ins', () => {
  const topOf = async (page, id) => (await page.locator(`[call-id=${id}]`).boundingBox()).y;

  async function scrollTo(page, id) {
    await page.getByText(`run ${id}`, { exact: true }).evaluate((row) => row.scrollIntoView());
    await frames(page);
  }

  async function setHidden(page, hidden) {
    await page.locator('tool-transcript').evaluate((root, hidden) => (root.hidden = hidden), hidden);
    await frames(page);
  }

  it('does not scroll the page when it is hidden, and comes back where it was', async () => {
    const { page } = await openRuns(`<div style="height: 3000px">${FEED}</div>`, [...longRun(100)]);
    await scrollTo(page, 'c50');
    await page.evaluate(() => window.scrollTo(0, 100));
    const top = await topOf(page, 'c50');
    await setHidden(page, true);
    await setHidden(page, false);
    assert.ok(Math.abs((await topOf(page, 'c50')) - top) < 1.5);
  });

  it('goes back to the place in a transcript that it was given while hidden', async () => {
    const { page } = await openRuns(FEED, [...longRun(100)]);
    await scrollTo(page, 'c50');
    const top = await topOf(page, 'c50');
    const feed = page.locator('transcript-feed');
    const first = await feed.evaluateHandle((feed) => feed.transcript);
    await feed.evaluate(
      (feed, events) => void (feed.transcript = new ToolBlocks.Transcript()).push(events),
      [...longRun(80)],
    );
    await frames(page);
    await setHidden(page, true);
    await feed.evaluate((feed, first) => void (feed.transcript = first), first);
    await frames(page);
    await setHidden(page, false);
    assert.ok(Math.abs((await topOf(page, 'c50')) - top) < 1.5);
  });

  for (const style of ['zoom: 1.5', 'scale: 1.5; transform-origin: 0 0', 'scale: 0.5'])
    it(`keeps its height and its place under ${style}`, async () => {
      const { page } = await openRuns(`<div style="${style}">${FEED}</div>`, [...longRun(100)]);
      const root = page.locator('tool-transcript');
      await root.evaluate((root) => (root.scrollTop = 2500));
      await frames(page, 12);
      const [top, height] = await root.evaluate((root) => [root.scrollTop, root.scrollHeight]);
      assert.ok(Math.abs(top - 2500) < 400 && height > 4500 && height < 7000, `At ${top} of ${height}`);
    });

  it('does not grow with each trip from end to end', async () => {
    const turns = Array.from({ length: 40 }, () => [prompt('Go on'), say('Done'), turnEnd({ total_cost_usd: 1 })]);
    const { page } = await openRuns(FEED, turns.flat());
    const heightAfterTrip = async () => {
      for (const top of [0, 1e6]) {
        await page.locator('tool-transcript').evaluate((root, top) => (root.scrollTop = top), top);
        await frames(page);
        await page.waitForFunction(() => !document.querySelector('transcript-feed:state(filling)'));
      }
      return page.locator('tool-transcript').evaluate((root) => root.scrollHeight);
    };
    const [, second, third] = [await heightAfterTrip(), await heightAfterTrip(), await heightAfterTrip()];
    assert.ok(Math.abs(third - second) < 50, `From ${second} to ${third}`);
  });

  it('stays at the same part of a long answer when its width changes', async () => {
    const paragraphs = Array.from({ length: 30 }, (_, index) => `Part ${index}. ${'Some more words. '.repeat(20)}`);
    const { page } = await openRuns(FEED, [say(paragraphs.join('\n\n')), prompt('Go on'), ...longRun(100)]);
    const root = page.locator('tool-transcript');
    const part = page.locator('transcript-message').getByText('Part 20.');
    await root.evaluate((root) => (root.scrollTop = 0));
    await part.evaluate((part) => part.scrollIntoView());
    await frames(page);
    const { y } = await part.boundingBox();
    for (const width of ['320px', '']) {
      await root.evaluate((root, width) => (root.style.width = width), width);
      await frames(page);
      const moved = (await part.boundingBox()).y - y;
      assert.ok(Math.abs(moved) < 100, `It moved by ${moved}`);
    }
  });

  it('stays where it is when a built row far above the screen is closed', async () => {
    const { page } = await openRuns(FEED, [...longRun(100)]);
    await scrollTo(page, 'c10');
    await page.locator('[call-id=c10] button').click();
    await scrollTo(page, 'c60');
    const top = await topOf(page, 'c60');
    await page.locator('[call-id=c10] button.row').evaluate((row) => row.click());
    await frames(page);
    assert.equal(await page.locator('[call-id=c60]').count(), 1);
    assert.ok(Math.abs((await topOf(page, 'c60')) - top) < 1.5);
  });

  it('paints on after a paint that threw', async () => {
    const { page } = await openRuns(FEED, [...longRun(100)]);
    const push = (event) =>
      page.locator('transcript-feed').evaluate((feed, event) => feed.transcript.push(event), event);
    await page.locator('transcript-feed').evaluate((feed) => {
      Object.defineProperty(feed, 'firstElementChild', {
        configurable: true,
        get() {
          delete feed.firstElementChild;
          throw new Error('Once');
        },
      });
    });
    await push(say('First'));
    await frames(page);
    await push(say('Second'));
    await page.locator('transcript-message').getByText('Second').waitFor();
  });
});

describe('many feeds', () => {
  /** How often the page is laid out while every feed gets ten answers. */
  async function layoutsWith(count) {
    const { page } = await openRuns(`<div style="display: flex">${FEED.repeat(count)}</div>`, [...longRun(100)]);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable');
    const layouts = async () =>
      (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'LayoutCount').value;
    const before = await layouts();
    for (let answer = 0; answer < 10; answer++) {
      await page.locator('transcript-feed').evaluateAll(
        (feeds, event) => {
          for (const feed of feeds) feed.transcript.push(event);
        },
        say(`Answer ${answer}`),
      );
      await frames(page, 3);
    }
    assert.equal(await page.locator('transcript-message').getByText('Answer 9').count(), count);
    return (await layouts()) - before;
  }

  it('share their layouts of the page', async () => {
    const [one, many] = [await layoutsWith(1), await layoutsWith(10)];
    assert.ok(many < one * 4, `${many} layouts against ${one}`);
  });

  it('rest while they are off the screen, and catch up when they come back', async () => {
    const { page } = await openRuns(`<div style="height: 3000px"></div>${FEED}`, [...longRun(4)]);
    await page
      .locator('transcript-feed')
      .evaluate((feed, events) => events.forEach((event) => feed.transcript.push(event)), [...longRun(8)]);
    await frames(page);
    assert.equal(await page.locator('[call-id=c7]').count(), 0);
    await page.locator('tool-transcript').scrollIntoViewIfNeeded();
    await frames(page);
    assert.equal(await page.locator('[call-id=c7]').count(), 1);
  });
});
