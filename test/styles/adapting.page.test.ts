/** The elements under a designer's tokens, and a reader's own settings. */
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { filesIn, load, read } from '../../scripts/project.js';
import { readTokens } from '../../scripts/tokens.js';
import { longRun } from '../support/events.js';
import { openMarkup } from '../support/page.js';

const FEED =
  '<tool-transcript fold="full"><transcript-toolbar></transcript-toolbar><transcript-feed src="/demo/recordings/fix-cart.stream.jsonl"></transcript-feed></tool-transcript>';
const LONG = `<tool-call name="mcp__a_server_with_a_very_long_name__and_a_tool_with_a_longer_one" status="error" input='{"query": "${'long '.repeat(40)}end"}'></tool-call>`;
const styleOf = (locator, property) =>
  locator.first().evaluate((element, name) => getComputedStyle(element)[name], property);

describe('the tokens', () => {
  const sources = filesIn('components', /\.ts$/).map(read).join('\n');
  const styled = filesIn('components', /(?<!tokens)\.ts$/).filter((path) => /(?<!\.)css`/.test(read(path)));

  it('are all defined, documented and used', async () => {
    const defined = (await readTokens()).map(({ name }) => name);
    const mentions = [sources, ...filesIn('themes', /css$/).map(read), ...filesIn('docs', /md$/).map(read)]
      .join()
      .match(/--tb-[a-z][a-z-]*[a-z](?![a-z*-])/g);
    assert.deepEqual(
      mentions.filter((name) => !defined.includes(name)),
      [],
    );
    const sheets = await Promise.all(styled.map(load));
    const styles = sheets
      .flatMap(Object.values)
      .map((value) => value.styles ?? value.cssText)
      .join();
    assert.deepEqual(
      defined.filter((name) => !styles.includes(`var(${name},`)),
      [],
    );
  });

  it('leave no colour fixed in a component', () => {
    const styles = styled
      .flatMap((path) => read(path).match(/css`[^`]*`/g))
      .join()
      .replace(/mask: .*/g, '');
    assert.deepEqual(styles.match(/#[\da-f]{3,8}\b|\b(rgb|hsl)a?\(/g), null);
  });

  it('work on the root element, a wrapper or one element, and the font is inherited', async () => {
    const call = (style = '') => `<tool-call name="Read" input='{"path": "a"}' style="${style}"></tool-call>`;
    const { page } = await openMarkup(
      `<style>:root { --tb-color-text: red; font-family: serif }</style>${call()}<div style="--tb-color-text: lime">${call()}${call('--tb-color-text: blue')}</div>`,
    );
    const labels = page.locator('.name');
    assert.deepEqual(await labels.evaluateAll((all) => all.map((label) => getComputedStyle(label).color)), [
      'rgb(255, 0, 0)',
      'rgb(0, 255, 0)',
      'rgb(0, 0, 255)',
    ]);
    assert.equal(await styleOf(labels, 'fontFamily'), 'serif');
  });

  it('give a dark scheme its ground, and otherwise let the page through', async () => {
    const { page } = await openMarkup(
      `<tool-transcript id="a" style="--tb-color-scheme: dark">${LONG}</tool-transcript><tool-transcript id="b">${LONG}</tool-transcript>`,
    );
    assert.match(await styleOf(page.locator('#a'), 'backgroundColor'), /^rgb\(\d\d?, \d\d?, \d\d?\)$/);
    assert.equal(await styleOf(page.locator('#b'), 'backgroundColor'), 'rgba(0, 0, 0, 0)');
  });

  it('apply a font size in em once, however deep the nesting', async () => {
    const { page } =
      await openMarkup(`<tool-transcript fold="full" style="--tb-font-size: 1.25em"><transcript-message>Outer</transcript-message>
      <tool-call name="Agent"><subagent-activity><tool-group><transcript-message>Inner</transcript-message></tool-group></subagent-activity></tool-call></tool-transcript>`);
    for (const text of ['Outer', 'Inner'])
      assert.equal(await styleOf(page.locator('p', { hasText: text }), 'fontSize'), '20px');
  });

  it('let two themes share a page', async () => {
    const links = ['light', 'terminal'].map((name) => `<link rel="stylesheet" href="/themes/${name}.css">`).join('');
    const { page } = await openMarkup(
      `${links}<tool-transcript id="a">${LONG}</tool-transcript><tool-transcript id="b" data-tb-theme="light">${LONG}</tool-transcript>`,
    );
    assert.match(await styleOf(page.locator('#a .label'), 'fontFamily'), /monospace/);
    assert.doesNotMatch(await styleOf(page.locator('#b .label'), 'fontFamily'), /monospace/);
    assert.deepEqual(
      [await styleOf(page.locator('#a'), 'backgroundColor'), await styleOf(page.locator('#b tool-call'), 'color')],
      ['rgb(11, 14, 12)', 'rgb(27, 28, 32)'],
    );
  });
});

describe("a reader's settings", () => {
  for (const [name, width, style] of [
    ['320 px', 320, ''],
    ['200% text at 640 px', 640, '<style>:root { font-size: 200% }</style>'],
  ]) {
    it(`${name}: nothing overflows, and targets stay large enough`, async () => {
      const { page } = await openMarkup(style + LONG + FEED, { viewport: { width, height: 700 } });
      await page.locator('turn-summary').waitFor();
      const overflowing = await page
        .locator('html, tool-transcript, .row')
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent.slice(0, 99)),
        );
      assert.deepEqual(overflowing, []);
      const sizes = await page
        .getByRole('button')
        .evaluateAll((all) => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight)));
      assert.ok(Math.min(...sizes) >= 24);
    });
  }

  it('a narrow row gives up folders, then figures, and keeps the file name', async () => {
    const { page } = await openMarkup(
      `<tool-call name="Read" input='{"file_path": "packages/shop/src/money.js", "offset": 1000, "limit": 2000}'><tool-result>one</tool-result></tool-call>`,
    );
    const seenAt = (width) =>
      page.locator('tool-call').evaluate((call, pixels) => {
        call.style.width = `${pixels}px`;
        const [path, name, figures] = ['.path', '.name', '.figures'].map((each) => call.shadowRoot.querySelector(each));
        const isWhole = (part) => part.scrollWidth <= part.clientWidth;
        const hasAllFigures = figures.scrollHeight <= figures.clientHeight + 1;
        return [isWhole(path), hasAllFigures, name.getBoundingClientRect().x > path.getBoundingClientRect().x];
      }, width);
    assert.deepEqual(await seenAt(600), [true, true, true]);
    assert.deepEqual(await seenAt(230), [false, false, true]);
  });

  it('right to left: rows mirror, and code does not', async () => {
    const { page } = await openMarkup(`<div dir="rtl">${FEED}</div>`);
    const [icon, status] = await Promise.all(
      ['icon', 'status'].map((part) => page.locator(`tool-call [part=${part}]`).first().boundingBox()),
    );
    assert.ok(icon.x > status.x);
    assert.equal(await styleOf(page.locator('tool-diff .text'), 'direction'), 'ltr');
  });

  it('reduced motion: nothing spins', async () => {
    const { page } = await openMarkup('<tool-call name="Bash"></tool-call>');
    const moving = () => page.locator('tool-call').evaluate((call) => call.shadowRoot.getAnimations().length);
    assert.ok((await moving()) > 0);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    assert.equal(await moving(), 0);
  });

  it('forced colours: focus and the chosen level still show', async () => {
    const { page } = await openMarkup(FEED, { forcedColors: 'active' });
    await page.getByRole('button', { name: 'View', exact: true }).press('Enter');
    await page.keyboard.press('Tab');
    assert.equal(await styleOf(page.locator('button:focus'), 'outlineStyle'), 'solid');
    assert.equal(await styleOf(page.locator('.folds [aria-pressed=true]'), 'textDecorationLine'), 'underline');
  });

  it('keyboard and touch both raise the tooltip of cut-off text', async () => {
    const { page } = await openMarkup(LONG, { viewport: { width: 400, height: 400 }, hasTouch: true });
    const tooltip = page.getByRole('tooltip').filter({ hasText: 'long end' });
    await page.keyboard.press('Tab');
    await tooltip.waitFor();
    await page.keyboard.press('Escape');
    await tooltip.waitFor({ state: 'detached' });
    const touch = await page.context().newCDPSession(page);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 200, y: 22 }] });
    await tooltip.waitFor();
  });

  it('a copy button copies all of a clamped output, and says so', async () => {
    const output = Array.from({ length: 50 }, (_, line) => `line ${line}`).join('\n');
    const { page } = await openMarkup(
      `<tool-call fold="full" name="Bash" input='{"command": "seq"}'><tool-result>${output}</tool-result></tool-call>`,
      { permissions: ['clipboard-read', 'clipboard-write'] },
    );
    await page.locator('tool-terminal tool-copy button').last().click();
    await page.getByRole('status').filter({ hasText: 'Copied' }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), output);
  });

  it('print: a windowed run is drawn whole, without its toolbar', async () => {
    const { page } = await openMarkup(
      '<tool-transcript style="height: 300px"><transcript-toolbar></transcript-toolbar><transcript-feed></transcript-feed></tool-transcript>',
    );
    await page
      .locator('transcript-feed')
      .evaluate((feed, events) => (feed.transcript = new ToolBlocks.Transcript()).push(events), [...longRun(600)]);
    await page.locator('[data-spacer]').first().waitFor();
    const pages = (await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g).length;
    assert.ok(pages > 20, `${pages} pages`);
    await page.emulateMedia({ media: 'print' });
    assert.ok(await page.locator('transcript-toolbar').isHidden());
  });
});
