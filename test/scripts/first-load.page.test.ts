/** A page pays only for what it imports. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { basename, posix } from 'node:path';
import { describe, it } from 'node:test';
import { apps } from '../../components/language/en/apps.js';
import { composer } from '../../components/language/en/composer.js';
import { forms } from '../../components/language/en/forms.js';
import { review } from '../../components/language/en/review.js';
import { sessions } from '../../components/language/en/sessions.js';
import { toolbar } from '../../components/language/en/toolbar.js';
import { viewer } from '../../components/language/en/viewer.js';
import { views } from '../../components/language/en/views.js';
import { firstLoad } from '../../scripts/first-load.js';
import { filesIn, read, root } from '../../scripts/project.js';
import { call, result } from '../support/events.js';
import { openPage, serve } from '../support/page.js';

const AREAS = { apps, composer, forms, review, sessions, toolbar, viewer, views };
const TRANSCRIPT = "import { Transcript } from 'tool-blocks/transcript'; window.Transcript = Transcript;";
const FEED = `${TRANSCRIPT} import 'tool-blocks/tool-transcript'; import 'tool-blocks/transcript-feed';`;
const sources = filesIn('components', /\.ts$/).map((path) => [path, read(path)]);

describe('the first load', () => {
  it('of Transcript holds no Markdown, masking, export or Lit', async () => {
    const { modules } = await firstLoad(TRANSCRIPT);
    assert.ok(modules.includes('dist/formats/claude-code/index.js'));
    assert.deepEqual(
      modules.filter((path) => /node_modules\/(marked|@?lit)|dist\/(queries|export)\/|en\/(?!sentences)/.test(path)),
      [],
    );
  });

  it('of a feed holds no other view, no masking, nothing that loads later, and none of their strings', async () => {
    const { modules, files } = await firstLoad(FEED);
    assert.ok(modules.includes('dist/elements/tool-approval/index.js'));
    const unwanted =
      /dist\/(views\/(?!transcript-feed)[^/]+|viewer|sessions|mcp-apps|queries\/redaction)\/|tool-json\.js|screenshot-strip|form-view|commenting/;
    assert.deepEqual(
      modules.filter((path) => unwanted.test(path)),
      [],
    );
    const code = files.join();
    for (const [name, area] of Object.entries(AREAS)) assert.ok(!code.includes(`${Object.keys(area).at(-1)}:`), name);
  });
});

describe('what a bundler may leave out', () => {
  it('is no module that is imported for its effects', () => {
    const kept = JSON.parse(read('package.json')).sideEffects.map(
      (glob) =>
        new RegExp(`^${glob.replaceAll('.', '\\.').replace(/\*\*?/g, (stars) => (stars[1] ? '.*' : '[^/]*'))}$`),
    );
    const imported = sources.flatMap(([path, text]) =>
      Array.from(text.matchAll(/^import '(\..*)';/gm), ([, target]) => posix.join(posix.dirname(path), target)),
    );
    assert.ok(imported.length > 50);
    assert.deepEqual(
      imported.filter((path) => !kept.some((pattern) => pattern.test(path))),
      [],
    );
  });

  it('is no string that a module says', () => {
    for (const [name, area] of Object.entries(AREAS)) {
      // A key of one word, such as `plan`, may also be something else.
      const uses = Object.keys(area).map((key) => (/[A-Z]/.test(key) ? `'${key}'` : `say('${key}'`));
      const saying = sources.filter(([, text]) => uses.some((use) => text.includes(use)));
      assert.ok(saying.length, name);
      for (const [path, text] of saying)
        assert.ok(text.includes(`/language/en/${name}.js';`), `${path} must import language/en/${name}.js`);
    }
  });
});

describe('data in a page that does not import tool-json', () => {
  const built = build({
    stdin: { contents: `${FEED} import 'tool-blocks/transcript-toolbar';`, resolveDir: root },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'out',
    write: false,
  });

  async function open() {
    const { outputFiles } = await built;
    const site = await serve({
      ...Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text])),
      '/': `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module" src="/stdin.js"></script>
        <tool-transcript><transcript-toolbar></transcript-toolbar><transcript-feed></transcript-feed></tool-transcript>`,
    });
    const { page } = await openPage(site.url);
    const orders = JSON.stringify(['teapot', 'kettle', 'ladle'].map((item, order) => ({ order, item })));
    await page.evaluate(
      (events) => (document.querySelector('transcript-feed').transcript = new window.Transcript()).push(events),
      [call('a', 'list_orders', {}), result('a', orders)],
    );
    return page;
  }

  it('is text while the tag cannot be fetched', async () => {
    const page = await open();
    await page.context().setOffline(true);
    await page.getByRole('button', { name: /orders/ }).click();
    await page.locator('tool-code', { hasText: 'kettle' }).waitFor();
  });

  it('becomes a table, in which search marks its match', async () => {
    const page = await open();
    let release;
    const held = new Promise((done) => (release = done));
    await page.route(/tool-json/, (route) => held.then(() => route.continue()));
    await page.getByRole('searchbox').fill('kettle');
    await page.locator('tool-code', { hasText: 'kettle' }).waitFor();
    release();
    await page.getByRole('table').getByText('kettle').waitFor();
    await page.waitForFunction(() =>
      [...(CSS.highlights.get('tb-match') ?? [])].some((range) => range.startContainer.parentElement?.closest('td')),
    );
  });
});
