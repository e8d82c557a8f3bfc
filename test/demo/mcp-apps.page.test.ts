import axe from 'axe-core';
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { buildSite, englishOn } from './built-site.js';

it("runs the built demo's app, in both languages and at 320 px", async () => {
  const site = await buildSite('mcp-apps.html');
  const { page, errors } = await site.open('mcp-apps.html', { viewport: { width: 320, height: 900 } });
  const view = page.frameLocator('iframe').frameLocator('iframe');
  await view.getByText('Orders in week 12').waitFor();
  await view.getByRole('button', { name: 'Week after' }).click();
  await view.getByText('Orders in week 13').waitFor();
  await view.getByRole('button', { name: 'Ask about this week' }).click();
  await page.locator('transcript-message').getByText('What drove week 13?').first().waitFor();
  // `violationsOn` waits for an idle network, which Playwright does not always report for a page with these frames.
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate('axe.run({ iframes: false })')).violations, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.getByLabel('Language').selectOption('zh-CN');
  await page.frameLocator('iframe[title*="应用"]').first().frameLocator('iframe').getByText('第 12 周的订单').waitFor();
  assert.deepEqual(await englishOn(page), []);
  await page.getByLabel('显示应用').uncheck();
  await page.locator('iframe').first().waitFor({ state: 'detached' });
  assert.deepEqual(errors, []);
});
