/** What needs a real pointer, a reload or a second tab. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { documentWith, openPage, serve } from '../support/page.js';

const BODY = `<transcript-composer storage-key="one"></transcript-composer>
  <script>
    const composer = document.querySelector('transcript-composer');
    const heard = [];
    composer.addEventListener('tb-stop', () => heard.push('stop'));
    composer.addEventListener('tb-send', (event) => {
      heard.push(event.text);
      composer.status = 'working';
      event.waitUntil(new Promise(() => {}));
    });
  </script>`;

async function open(options?) {
  const { url } = await serve({ '/': documentWith(BODY) });
  const opened = await openPage(url, options);
  return { ...opened, url, box: opened.page.getByRole('textbox') };
}

describe('the composer on a page', () => {
  it('does not stop on a double click on Send', async () => {
    const { page, box } = await open();
    await box.fill('a');
    await page.getByRole('button', { name: 'Send' }).dblclick({ delay: 20 });
    assert.deepEqual(await page.evaluate('heard'), ['a']);
    await page.getByRole('button', { name: 'Stop' }).press('Enter');
    assert.deepEqual(await page.evaluate('heard'), ['a', 'stop']);
  });

  it('makes a new line of Enter on a phone', async () => {
    const { box } = await open({ hasTouch: true, isMobile: true });
    await box.pressSequentially('a\nb');
    assert.equal(await box.inputValue(), 'a\nb');
  });

  it('keeps the draft, the queue and a message on its way over a reload and a change of key', async () => {
    const { page, box } = await open();
    await box.pressSequentially('a\nb\nc');
    await page.reload();
    await page.evaluate('composer.storageKey = "two"');
    assert.equal(await box.inputValue(), '');
    await box.fill('other');
    await page.evaluate('composer.storageKey = "one"');
    assert.equal(await box.inputValue(), 'c');
    const rows = (await page.getByRole('listitem').allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
    assert.deepEqual(rows, ['a May not have been sent', 'b Paused']);
    assert.deepEqual(await page.evaluate('heard'), []);
  });

  it('keeps a draft for each tab', async () => {
    const { page, box, url } = await open();
    await box.fill('first');
    const [tab] = await Promise.all([page.context().waitForEvent('page'), page.evaluate(`void window.open('${url}')`)]);
    assert.equal(await tab.getByRole('textbox').inputValue(), 'first');
    await tab.getByRole('textbox').fill('second');
    for (const each of [page, tab]) await each.reload();
    assert.deepEqual([await box.inputValue(), await tab.getByRole('textbox').inputValue()], ['first', 'second']);
    await tab.close();
  });

  for (const [state, script] of Object.entries({
    damaged: `localStorage.one = '{"version":1,"drafts":[null,{"text":7,"queue":[3]}]}'; sessionStorage.clear()`,
    full: `Storage.prototype.setItem = () => { throw new Error('Full') }`,
    blocked: `Object.defineProperty(window, 'localStorage', { get() { throw new Error('Blocked') } })`,
  }))
    it(`works when storage is ${state}`, async () => {
      const { page, box, errors } = await open();
      await page.addInitScript(script);
      await page.reload();
      await box.fill('a');
      for (const key of ['two', 'one']) await page.evaluate(`composer.storageKey = '${key}'`);
      await box.press('Enter');
      assert.deepEqual([await page.evaluate('heard'), errors], [['a'], []]);
    });
});
