import assert from 'node:assert/strict';
import { it } from 'node:test';
import { documentWith, openPage, serve } from '../support/page.js';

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
