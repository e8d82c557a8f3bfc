import assert from 'node:assert/strict';
import { it } from 'node:test';
import { documentWith, openMarkup, openPage, serve } from '../support/page.js';

it('copies on a plain-HTTP page, and keeps the focus', async () => {
  const site = await serve({ '/': documentWith('<tool-code content="&#9;a&#10;b"></tool-code><textarea></textarea>') });
  const { page } = await openPage();
  // A loopback address counts as secure, so the same server answers under another name.
  await page.route('**/*', async (route) =>
    route.fulfill({ response: await route.fetch({ url: site.url + new URL(route.request().url()).pathname }) }),
  );
  await page.goto('http://app.test/');
  assert.equal(await page.evaluate(() => navigator.clipboard), undefined);
  await page.getByRole('button', { name: 'Copy code' }).click();
  await page.getByText('Copied').waitFor();
  assert.equal(await page.locator('button:focus').count(), 1);
  await page.getByRole('textbox').press('ControlOrMeta+v');
  assert.equal(await page.getByRole('textbox').inputValue(), '\ta\nb');
});

it('covers no text on a touch screen, whether that wraps, scrolls or streams', async () => {
  const text = `${'const total = 1; '.repeat(9)}\n`.repeat(9);
  const { page } = await openMarkup(
    `<tool-code content="${text}"></tool-code><tool-code wrap content="${text}"></tool-code>
    <tool-terminal streaming command="${text}" content="${text}"></tool-terminal>
    <tool-diff old-text="${text}" new-text="a"></tool-diff>`,
    { viewport: { width: 320, height: 800 }, hasTouch: true, isMobile: true },
  );
  await page.locator('tool-diff tool-copy').waitFor();
  const gaps = await page.locator('.text-box').evaluateAll((boxes) =>
    boxes.map((box) => {
      const [text, corner] = ['.text', '.corner'].map((part) => box.querySelector(part).getBoundingClientRect());
      return Math.round(corner.left - text.right);
    }),
  );
  assert.deepEqual(gaps, [0, 0, 0, 0, 0]);
});
