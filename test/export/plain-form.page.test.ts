import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toHTML } from '../../components/html/index.js';
import { read } from '../../scripts/project.js';
import { ask, call, finished, longRun, prompt, result, say, turnEnd } from '../support/events.js';
import { awkward } from '../support/exports.js';
import { eventsOf, pushed, RECORDINGS } from '../support/model.js';
import { openPage, serve } from '../support/page.js';

const ROWS = 'tool-call, transcript-message, thinking-row, tool-group, context-group, turn-work, diff-summary';
/** Rules that a page's own framework may have, with the names of our classes. */
const PAGE_STYLES =
  '* { margin: 0; padding: 0 } svg, img { display: block } .row > * { width: 100%; padding: 0 12px } ul { list-style: none } p { margin-bottom: 1rem }';

/** A page with the markup and `static.css`, which has not loaded the script yet. */
async function openPlain(markup, { width = 1000, styles = '' } = {}) {
  const head = `<meta charset="utf-8"><link rel="stylesheet" href="/themes/static.css"><style>${styles}</style>`;
  const site = await serve({ '/': `<!doctype html><html lang="en">${head}<body>${markup}` });
  return openPage(site.url, { viewport: { width, height: 600 } });
}

async function upgrade(page) {
  await page.addScriptTag({ url: '/tool-blocks.js' });
  await page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });
}

/** Where each row that shows stands on the screen, and then where the run ends. */
const layoutOf = (page) =>
  page.evaluate((selector) => {
    const rows = [...document.querySelectorAll(selector)].filter((row) => row.checkVisibility());
    const end = document.querySelector('tool-transcript').getBoundingClientRect().bottom;
    return [...rows.map((row) => row.getBoundingClientRect().top), end];
  }, ROWS);

async function assertUpgradeMovesNothing(page) {
  const before = await layoutOf(page);
  await upgrade(page);
  const after = await layoutOf(page);
  assert.equal(after.length, before.length);
  const moved = Math.max(...after.map((top, index) => Math.abs(top - before[index])));
  assert.ok(moved < 2, `A row moved by ${moved} px`);
}

const recorded = (name) => pushed(eventsOf(`${name}.stream.jsonl`));
const lines = Array.from({ length: 50 }, (_, index) => `line ${index}`).join('\n');
const data = JSON.stringify({ shop: 'mugs', orders: [1, 2, 3].map((id) => ({ id, item: 'Mug', price: 4.5 })) });

describe('exported markup with static.css', () => {
  const runs = {
    ...Object.fromEntries(RECORDINGS.map((name) => [name, recorded(name)])),
    'awkward text': pushed(awkward),
    'data and long output': pushed([
      prompt('Look at `this`'),
      ...[call('a', 'mcp__shop__orders', { filter: { paid: true, tags: ['a', 'b'] } }), result('a', data)],
      ...[call('b'), result('b', lines)],
      say('- [x] done &copy;\n\n> quoted[^1]\n\n[^1]: a note\n\n3. three\n4. four'),
      turnEnd(),
    ]),
  };
  for (const [name, run] of Object.entries(runs)) {
    for (const [fold, width] of [
      ['line', 1000],
      ['header', 320],
      ['full', 1000],
    ] as const) {
      it(`is laid out as the live run is: ${name}, at fold="${fold}"`, async () => {
        const { page, errors } = await openPlain(toHTML(run, { fold, toolbar: true }), { width });
        await assertUpgradeMovesNothing(page);
        assert.deepEqual(errors, []);
      });
    }
  }

  it("is so under a page's own rules, a theme's tokens and a narrow column", async () => {
    const styles = `${PAGE_STYLES} body { font-size: 18px; --tb-font-size: 0.9em; --tb-space: 5px; --tb-content-width: 30rem }`;
    await assertUpgradeMovesNothing((await openPlain(toHTML(runs['fix-cart'], { fold: 'full' }), { styles })).page);
  });

  it('is so past the blocks that are built at once', async () => {
    await assertUpgradeMovesNothing((await openPlain(toHTML(pushed([...longRun(400)])))).page);
  });

  it('draws Markdown and icons, and folds', async () => {
    const { page } = await openPlain(toHTML(runs['fix-cart']));
    assert.doesNotMatch(await page.locator('body').innerText(), /##|\*\*/);
    await page.getByRole('heading', { name: 'Fixed' }).waitFor();
    const inner = page.locator('context-group tool-call').first();
    assert.equal(await inner.isVisible(), false);
    await page.getByText('Gathered context').first().click();
    assert.equal((await inner.locator('svg').first().boundingBox()).width, 16);
  });

  it('keeps what the reader opened and closed, and their place', async () => {
    const run = pushed([
      ...longRun(24),
      call('long'),
      result('long', lines),
      ...finished('last'),
      say('Done'),
      turnEnd(),
    ]);
    const { page } = await openPlain(toHTML(run), { styles: 'tool-transcript { height: 400px }' });
    await page.locator('tool-group summary').first().click();
    await page.getByText('run long').first().click();
    await page.getByText('+30 lines').click();
    assert.ok((await page.locator('tool-transcript').evaluate((root) => root.scrollTop)) > 500);
    await assertUpgradeMovesNothing(page);
    assert.equal(await page.locator('[call-id=c0]').isVisible(), false);
    await page.locator('tool-terminal').getByText('line 49').waitFor();
  });

  it('keeps a branch of data open, until the reader closes it', async () => {
    const stock = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`shelf${index}`, index]));
    const run = pushed([call('a', 'look_up', {}), result('a', JSON.stringify({ stock, spare: { ...stock, bin: 1 } }))]);
    const { page } = await openPlain(toHTML(run, { fold: 'full' }));
    await page.getByText('stock', { exact: true }).click();
    await upgrade(page);
    const isOpen = (name) => page.getByRole('treeitem', { name }).getAttribute('aria-expanded');
    assert.deepEqual([await isOpen('stock'), await isOpen('spare')], ['true', 'false']);
    await page.getByRole('treeitem', { name: 'stock' }).click();
    for (let press = 0; press < 2; press++) await page.locator('tool-call button.row').click();
    assert.equal(await isOpen('stock'), 'false');
  });

  async function assertFeedKeepsHeight(events, selector, width?) {
    const { page } = await openPlain(toHTML(pushed(events), { feed: true }), { width });
    const before = (await layoutOf(page)).at(-1);
    await upgrade(page);
    await page
      .locator('transcript-feed')
      .evaluate((feed, events) => void (feed.transcript = new ToolBlocks.Transcript()).push(events), events);
    await page.locator(selector).waitFor();
    const moved = (await layoutOf(page)).at(-1) - before;
    assert.ok(Math.abs(moved) < 2, `The end moved by ${moved} px`);
  }

  it('keeps the room of the sign of work in a feed', () =>
    assertFeedKeepsHeight([prompt('Go'), ...longRun(4)], '[role=progressbar]'));

  const rule = {
    type: 'addRules',
    behavior: 'allow',
    destination: 'session',
    rules: [{ toolName: 'Bash', ruleContent: 'npm test:*' }],
  };
  const options = ['Red', 'Blue'].map((label) => ({ label, description: `Paint it ${label}` }));
  const requests = {
    'a command': [
      'Bash',
      { command: 'npm test', description: 'Run the tests', timeout: 5 },
      { permission_suggestions: [rule] },
    ],
    'an edit': ['Edit', { file_path: '/shop/a.js', old_string: 'a\n', new_string: 'b\n' }, { blocked_path: '/shop' }],
    'a plan': ['ExitPlanMode', { plan: '# Plan\n\n- one\n- two' }],
    'a question': ['AskUserQuestion', { questions: [{ question: 'Which colour?', header: 'Colour', options }] }],
    'an unknown tool': ['mcp__shop__refund', { order: 7, note: 'Cracked\u200b' }, { description: 'Refund an order' }],
  };
  for (const [name, [tool, input, request]] of Object.entries(requests))
    for (const width of [1000, 320])
      it(`keeps the room of a request that waits: ${name}, at ${width} px`, () => {
        const events = [prompt('Go'), call('a', tool, input), ask('a', { tool_name: tool, input, ...request })];
        return assertFeedKeepsHeight(events, 'tool-approval h2', width);
      });

  const properties = {
    email: { type: 'string', format: 'email', title: 'Email', description: 'For the receipt' },
    seats: { type: 'integer', minimum: 1, maximum: 9, default: 2 },
    start: { type: 'string', format: 'date-time' },
    news: { type: 'boolean' },
    plan: { type: 'string', enum: ['Free', 'Pro'] },
    day: { type: 'string', enum: ['mo', 'tu', 'we', 'th', 'fr', 'sa'] },
    extras: { type: 'array', items: { enum: ['Lunch', 'Parking'] } },
    seating: { type: 'object' },
  };
  const forms = {
    fields: { requested_schema: { properties, required: ['email'] } },
    'an address': { mode: 'url', url: 'http://example.com/sign-in', elicitation_id: 'e' },
  };
  for (const [name, form] of Object.entries(forms))
    for (const width of [1000, 320])
      it(`keeps the room of a form that waits: ${name}, at ${width} px`, () => {
        const request = { subtype: 'elicitation', mcp_server_name: 'rooms', message: 'Book?', ...form };
        const events = [prompt('Go'), { type: 'control_request', request_id: 'e', request }];
        return assertFeedKeepsHeight(events, 'tool-approval :is(form, [part=address])', width);
      });

  it('is laid out so as version 2 first wrote it', async () => {
    await assertUpgradeMovesNothing((await openPlain(read('test/fixtures/exported-v2.html'))).page);
  });

  it('still reads as version 1 wrote it', async () => {
    const { page } = await openPlain(read('test/fixtures/exported-v1.html'));
    assert.match(await page.locator('body').innerText(), /The cart total ignores quantity[^]*expected 13\.5/);
  });
});
