import assert from 'node:assert/strict';
import { afterEach, before, beforeEach, describe, it } from 'node:test';
import { buildApp } from '../support/framework-app.js';
import { openChat } from '../support/shop-chat.js';

const PIXEL = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
const QUOTED = ['mug done', 'teapot error', 'assistant: Three'];

describe('The chat example, on useChat and streamText', () => {
  let built, chat;
  before(async () => (built = await buildApp({ folder: 'react' })));
  beforeEach(async () => (chat = await openChat(built.outDir)));
  afterEach(async () => {
    chat.release();
    assert.deepEqual(
      chat.complaints().filter((text) => !text.includes('status of 503')),
      [],
    );
  });

  async function answered() {
    chat.release();
    await chat.sees(/ask about delivery\.|4\.50|you allowed\./);
    await chat.button('Send').waitFor();
  }

  async function replied(ask) {
    const [response] = await Promise.all([chat.page.waitForResponse(/do=watch/), ask()]);
    await response.finished();
    await answered();
  }

  it('empties its box and keeps the focus there, and draws live output, names and times', async () => {
    await chat.box.fill('Prices?');
    await chat.button('Send').click();
    await chat.sees('Asking the warehouse');
    assert.deepEqual(await chat.box.evaluate((box) => [box.value, box.matches(':focus')]), ['', true]);
    await answered();
    assert.deepEqual(await chat.outline(), ['user: Prices?', ...QUOTED]);
    await chat.page.locator('transcript-context').getByText(/\d/).first().waitFor();
    const headers = await chat.page.locator('.turn-header').allTextContents();
    assert.match(headers.join('|'), /ALYou\d+:\d\d.*\|✦Shop assistant\d+:\d\d.*scripted$/);
  });

  it('has a past, and answers, in Chinese on a Chinese page', async () => {
    await chat.page.goto(new URL('?lang=zh-CN', chat.page.url()).href);
    await chat.sees('30 号货架上有什么？');
    await chat.box.fill('多少钱？');
    await chat.button('发送').click();
    await chat.sees('正在询问仓库');
    chat.release();
    await chat.sees('店里没有茶壶');
  });

  it('offers Retry after Stop', async () => {
    await chat.send('Prices?');
    await chat.sees('Asking the warehouse');
    await chat.button('Stop').click();
    await chat.inState('interrupted');
    await chat.button('Retry').last().press('Enter');
    chat.release();
    await chat.sees('Three mugs cost');
    assert.deepEqual(await chat.outline(), ['user: Prices?', ...QUOTED]);
  });

  it('retries an answer, and edits a prompt with its attachment', async () => {
    await chat.page
      .locator('input[type=file]')
      .setInputFiles({ name: 'dot.gif', mimeType: 'image/gif', buffer: PIXEL });
    await chat.button('Remove dot.gif').waitFor();
    await chat.send('This?');
    await chat.inState('running');
    await answered();
    await replied(() => chat.button('Retry').last().click());
    assert.deepEqual(await chat.outline(), ['user: This?', 'mug done', 'assistant: Your']);
    await chat.sees('2 / 2');
    await replied(() => chat.edit('That?'));
    assert.deepEqual(await chat.outline(), ['user: That?', 'mug done', 'assistant: Your']);
    await chat.page.locator('transcript-message[from=user] img').waitFor();
    await chat.page.reload();
    await chat.sees('3 / 3');
    await replied(() => chat.button('Retry').last().click());
    await chat.sees('4 / 4');
    assert.deepEqual(await chat.outline(), ['user: That?', 'mug done', 'assistant: Your']);
  });

  it('writes past a waiting approval, and orders nothing', async () => {
    await chat.send('Order');
    await chat.inState('awaiting');
    await chat.box.fill('Prices?');
    await chat.box.press('Enter');
    await chat.button('Send without answering').click();
    await answered();
    const outline = await chat.outline();
    assert.deepEqual(outline.slice(-4), ['user: Prices?', ...QUOTED]);
    assert.doesNotMatch(outline.slice(0, -4).join(), /done|awaiting/);
  });

  it("keeps the page's own tool waiting, with its state and context, and over a reload", async () => {
    await chat.send('Do you deliver?');
    await chat.sees('Deliver to Bergen');
    await chat.inState('running');
    const waiting = ['user: Do', 'assistant: There', 'mug running'];
    assert.deepEqual(await chat.outline(/working|waiting/), waiting);
    await chat.page.reload();
    await chat.page.getByLabel('Express').check();
    await chat.box.fill('The app renders again');
    assert.deepEqual(await chat.outline(/working|waiting/), waiting);
    await chat.button('Confirm').click();
    await chat.sees('I have noted your choice');
    assert.equal(await chat.page.locator('tool-call p.quiet').textContent(), 'Express');
  });

  it('runs what was allowed and not what was denied, though the page is reloaded in between and in mid-run', async () => {
    await chat.send('Order them');
    await chat.inState('awaiting');
    await chat.answer('Allow');
    await chat.inState('queued');
    await chat.page.reload();
    await chat.inState('awaiting');
    assert.deepEqual(await chat.outline(), ['user: Order', 'mug queued', 'spoon awaiting']);
    const sent = chat.page.waitForResponse(/do=watch/);
    await chat.answer('Deny');
    await sent;
    await chat.page.reload();
    await chat.button('Stop').waitFor();
    await answered();
    assert.deepEqual(await chat.outline(), ['user: Order', 'mug done', 'spoon denied', 'assistant: I']);
  });

  it('opens a request again, with the cause, if its answer could not be sent', async () => {
    await chat.send('Order them');
    await chat.inState('awaiting');
    chat.failing.add('answer');
    await chat.answer('Allow');
    await chat.sees('Out to lunch');
    assert.deepEqual(await chat.outline(), ['user: Order', 'mug awaiting', 'spoon awaiting']);
  });

  it('closes the requests for good on Stop after an answer to one of two, and goes on', async () => {
    await chat.send('Order them');
    await chat.inState('awaiting');
    await chat.answer('Allow');
    await chat.inState('queued');
    await chat.button('Stop').click();
    await chat.inState('interrupted');
    await chat.page.reload();
    await chat.inState('interrupted');
    await chat.send('Prices?');
    await answered();
    assert.deepEqual(await chat.outline(), [
      'user: Order',
      'mug skipped',
      'spoon interrupted',
      'user: Prices?',
      ...QUOTED,
    ]);
  });

  it('records the order that was under way, and goes on, when Stop follows Allow', async () => {
    await chat.send('Order them');
    await chat.inState('awaiting');
    await chat.answer('Deny');
    await chat.inState('denied');
    await Promise.all([chat.page.waitForResponse(/do=watch/), chat.answer('Allow')]);
    await chat.button('Stop').click();
    await chat.inState('interrupted');
    chat.release();
    await chat.page.locator('tool-call:state(interrupted)').waitFor({ state: 'detached' });
    await chat.send('Prices?');
    await answered();
    assert.deepEqual(await chat.outline(), ['user: Order', 'mug denied', 'spoon done', 'user: Prices?', ...QUOTED]);
  });

  it('finds a reply again after a reload, and stops it for good', async () => {
    await chat.send('Prices?');
    await chat.inState('error');
    await chat.page.reload();
    await chat.sees('Asking the warehouse');
    await chat.inState('error');
    await chat.button('Stop').click();
    await chat.inState('interrupted');
    await chat.page.reload();
    await chat.inState('interrupted');
    assert.deepEqual(await chat.outline(), ['user: Prices?', 'mug interrupted', 'teapot error']);
  });

  it('gives a refused message back with the cause, and sends it again', async () => {
    chat.failing.add('send');
    await chat.send('Prices?');
    await chat.page.getByRole('alert').getByText('Out to lunch').waitFor();
    chat.failing.clear();
    assert.deepEqual(await chat.outline(), []);
    await chat.button('Send').click();
    await answered();
    assert.deepEqual(await chat.outline(), ['user: Prices?', ...QUOTED]);
  });

  it('loads older messages without moving what the reader looks at, and returns to the end on sending', async () => {
    const { page } = chat;
    await chat.sees('Shelf 30 holds');
    const held = [];
    await page.route(/before=/, (route) => held.push(route));
    await page.mouse.move(450, 300);
    while (held.length === 0) await page.mouse.wheel(0, -400);
    const row = page.locator('transcript-message[block-id="earlier-42"]');
    await page.waitForTimeout(400);
    const { y } = await row.boundingBox();
    await page.unroute(/before=/);
    await held[0].continue().catch(() => {});
    await page.locator('transcript-message[block-id^="earlier-39"]').waitFor();
    assert.ok(Math.abs((await row.boundingBox()).y - y) <= 1);
    while ((await page.getByText('What is on shelf 1?').count()) === 0) await page.mouse.wheel(0, -1500);
    assert.equal(await page.locator('transcript-feed').evaluate(({ transcript }) => transcript.items.length), 60);
    await chat.send('Prices?');
    await answered();
    await page.waitForFunction(() => {
      const { top } = [...document.querySelectorAll('transcript-message')].at(-1).getBoundingClientRect();
      return top < innerHeight;
    });
  });
});
