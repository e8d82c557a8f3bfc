import assert from 'node:assert/strict';
import { afterEach, before, beforeEach, describe, it } from 'node:test';
import { buildApp } from '../support/framework-app.js';
import { openChat, openTab } from '../support/shop-chat.js';

const QUOTED = ['mug done', 'teapot error', 'assistant: Three'];
const ORDERED = ['user: Order', 'mug done', 'spoon done', 'assistant: I'];

describe('The chat example, when things go wrong', () => {
  let built, chat;
  before(async () => (built = await buildApp({ folder: 'react' })));
  beforeEach(async () => (chat = await openChat(built.outDir)));
  afterEach(() => {
    chat.release();
    assert.deepEqual(
      chat.complaints().filter((text) => !text.includes('Failed to load resource')),
      [],
    );
  });

  async function allowFirst() {
    await chat.send('Order them');
    await chat.inState('awaiting');
    await chat.answer('Allow');
    await chat.inState('queued');
  }

  async function allowBoth() {
    await allowFirst();
    const watching = chat.page.waitForResponse(/do=watch/);
    await chat.answer('Allow');
    await watching;
  }

  async function assertOrderedOnce(retriedTurns = 0) {
    await chat.sees('I ordered only what you allowed.');
    assert.deepEqual(await chat.outline(), ORDERED);
    assert.equal(await chat.page.getByText(/^\d \/ \d$/).count(), retriedTurns);
    await chat.page.reload();
    await chat.sees('I ordered only what you allowed.');
    assert.deepEqual(await chat.outline(), ORDERED);
    assert.equal(chat.toolRuns(), 2);
  }

  /** The server acts on the request, and the connection drops in place of its response. */
  const loseResponse = (response, pass) => ((response.end = () => response.destroy()), pass());

  it('orders once when the connection drops while the orders are placed, and Retry is pressed twice', async () => {
    await allowBoth();
    chat.cut();
    await chat.sees(/network error|Failed to fetch/);
    const watching = chat.page.waitForResponse(/do=watch/);
    await chat.retry.dblclick();
    await watching;
    chat.release();
    await assertOrderedOnce();
  });

  it('orders once when the connection drops in the answer that follows the orders', async () => {
    await allowFirst();
    chat.network.watch = (response, pass) => {
      delete chat.network.watch;
      const write = response.write.bind(response);
      response.write = (chunk) => (Buffer.from(chunk).includes('allowed.') ? response.destroy() : write(chunk));
      pass();
    };
    chat.release();
    await chat.answer('Allow');
    await chat.sees(/network error|Failed to fetch/);
    await chat.retry.click();
    await assertOrderedOnce();
  });

  it('goes on with a reply that was cut off, and makes no second version of it', async () => {
    await chat.send('Prices?');
    await chat.inState('error');
    chat.cut();
    await chat.sees(/network error|Failed to fetch/);
    const watching = chat.page.waitForResponse(/do=watch/);
    await chat.retry.click();
    await watching;
    chat.release();
    await chat.sees('ask about delivery.');
    assert.deepEqual(await chat.outline(), ['user: Prices?', ...QUOTED]);
    assert.deepEqual([chat.toolRuns(), await chat.page.getByText(/^\d \/ \d$/).count()], [1, 0]);
  });

  it('orders once when the response to Allow is lost', async () => {
    await allowFirst();
    chat.network.answer = loseResponse;
    await chat.answer('Allow');
    chat.release();
    await assertOrderedOnce();
  });

  it('orders once when Allow does not arrive, and is then pressed twice', async () => {
    await allowFirst();
    chat.network.answer = (response) => response.destroy();
    await chat.answer('Allow');
    await chat.sees('Failed to fetch');
    assert.equal(chat.toolRuns(), 0);
    delete chat.network.answer;
    await chat.button('Allow').dblclick();
    chat.release();
    await assertOrderedOnce();
  });

  it('orders once when Stop and Retry follow Allow', async () => {
    await allowBoth();
    await chat.button('Stop').click();
    await chat.inState('interrupted');
    const watching = chat.page.waitForResponse(/do=watch/);
    await chat.button('Retry').last().click();
    await watching;
    chat.release();
    await assertOrderedOnce();
  });

  it('keeps the orders through Retry, and refuses an edit that would erase them', async () => {
    await allowBoth();
    chat.release();
    await chat.sees('I ordered only what you allowed.');
    await chat.outline();
    const watching = chat.page.waitForResponse(/do=watch/);
    await chat.button('Retry').last().click();
    await (await watching).finished();
    await chat.sees('2 / 2');
    await chat.page.reload();
    await chat.edit('Prices?');
    await chat.sees('That would erase an order');
    await chat.page.reload();
    await assertOrderedOnce(1);
  });

  it("keeps both tabs' turns, and refuses a retry from the one that is behind", async () => {
    chat.release();
    await chat.sees('Shelf 30 holds');
    const copy = await openTab(chat.page.url());
    await copy.sees('Shelf 30 holds');
    for (const [tab, text] of [
      [chat, 'One'],
      [copy, 'Two'],
    ]) {
      const watching = tab.page.waitForResponse(/do=watch/);
      await tab.send(text);
      await (await watching).finished();
    }
    const both = ['user: One', ...QUOTED, 'user: Two', ...QUOTED];
    assert.deepEqual(await copy.outline(), both);
    await chat.button('Retry').last().click();
    await chat.sees('The chat has changed');
    assert.deepEqual(await chat.outline(), both);
  });

  it('gives a message back, with its file, when it is stopped during its upload', async () => {
    const arrived = new Promise((resolve) => (chat.network.send = resolve));
    await chat.page
      .locator('input[type=file]')
      .setInputFiles({ name: 'list.txt', mimeType: 'text/plain', buffer: Buffer.from('mugs') });
    await chat.send('These?');
    await arrived;
    await chat.button('Stop').click();
    await chat.page.getByText('You stopped it.').waitFor();
    await chat.page.getByRole('button', { name: /Remove.*list\.txt/ }).waitFor();
    assert.deepEqual([await chat.box.inputValue(), await chat.outline()], ['These?', []]);
    await chat.page.reload();
    await chat.sees('Shelf 30 holds');
    assert.deepEqual([await chat.box.inputValue(), await chat.outline()], ['These?', []]);
  });

  it('takes a message for sent when only the response to it is lost', async () => {
    chat.network.send = loseResponse;
    chat.release();
    await chat.send('Prices?');
    await chat.sees('Three mugs cost');
    assert.deepEqual([await chat.box.inputValue(), await chat.outline()], ['', ['user: Prices?', ...QUOTED]]);
  });

  it('says that the history, or its older part, could not be loaded, and tries again', async () => {
    const { page } = chat;
    await chat.sees('Shelf 30 holds');
    chat.failing.add('load');
    await page.reload();
    await chat.sees('Out to lunch');
    chat.failing.clear();
    await chat.button('Retry').click();
    await chat.sees('Shelf 30 holds');
    chat.failing.add('load');
    await page.mouse.move(450, 300);
    const alert = page.getByText('Earlier messages could not be loaded. Out to lunch');
    while ((await alert.count()) === 0) await page.mouse.wheel(0, -600);
    await chat.button('Try again').hover();
    chat.failing.clear();
    await page.mouse.down();
    await page.mouse.up();
    await alert.waitFor({ state: 'detached' });
    await page.waitForFunction("document.querySelector('transcript-feed').transcript.items.length >= 40");
  });

  it('works, and outlasts a reload, where storage is blocked', async () => {
    await chat.page.addInitScript(() => {
      for (const name of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException('Access is denied', 'SecurityError');
          },
        });
    });
    await chat.page.goto(chat.page.url().replace(/(#.*)?$/, '?blocked'));
    chat.release();
    await chat.send('Prices?');
    await chat.sees('Three mugs cost');
    await chat.page.reload();
    await chat.sees('Three mugs cost');
  });
});
