import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { entries, filesIn, publicTags, read } from '../../scripts/project.js';
import { assertSameHeight, heightOf, visible, watchHeights } from '../support/first-paint.js';
import { asInstalled, emptyProject } from '../support/installed-package.js';
import { nextApp } from '../support/next-app.js';
import { openPage, root, serve } from '../support/page.js';
import { emptyHome } from '../support/served-home.js';
import { openChat } from '../support/shop-chat.js';

const user = emptyProject();
const packaged = (path) => user.read(`node_modules/tool-blocks/${path}`);
const RECORDING = 'demo/recordings/fix-cart.stream.jsonl';
const recording = read(RECORDING);
const frameworkEntries = ['tool-blocks/react', 'tool-blocks/vue'];
const inNode = (code) => user.run(process.execPath, '--input-type=module', '--eval', code).trim();
const AGENT_SDK = '@anthropic-ai/claude-agent-sdk';
const CLASSIC = '<script src="node_modules/tool-blocks/dist/tool-blocks.js"></script>';
const MARKUP = '<tool-transcript fold="full"><transcript-feed src="run.jsonl"></transcript-feed></tool-transcript>';

let tarball;
before(() => user.install((tarball = user.pack())));
// It shares this file's tarball, since packing rebuilds dist/ and so cannot run twice at once.
const next = nextApp();
before(() => next.startBuilding(tarball));

async function bundle(contents) {
  const stdin = { contents, resolveDir: user.folder };
  return (await build({ stdin, bundle: true, format: 'esm', write: false })).outputFiles[0].text;
}

async function assertDrawsFixCart({ page, errors }) {
  await page.getByRole('heading', { name: 'Fixed' }).waitFor();
  await page.locator('tool-call:state(error)').getByText('String to replace not found').first().waitFor();
  // A keyword in a span of its own shows that a grammar has loaded.
  await page.locator('tool-code span').getByText('import', { exact: true }).first().waitFor();
  assert.deepEqual(errors, []);
}

const tall = { viewport: { width: 900, height: 9000 } };

/** Holds a page's scripts back, reads it and opens a call. Then it lets them run, and the height must stay. */
async function assertTakesOver(url, callId) {
  const { page, errors, warnings } = await openPage(undefined, tall);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/*.js', (route) => released.then(() => route.continue()));
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator(`[data-key=${callId}] > summary`).click();
  await page.getByRole('heading', { name: 'Fixed' }).waitFor();
  assert.equal(await page.evaluate(() => customElements.get('tool-call')), undefined);
  const heights = await watchHeights(page, 'tool-transcript');
  // A bundler that rewrites the style sheet may lose its colours.
  const bubbleColour = () =>
    page
      .locator('.message.user .text')
      .filter({ visible: true })
      .evaluate((bubble) => getComputedStyle(bubble).backgroundColor);
  const written = await bubbleColour();
  assert.notEqual(written, 'rgba(0, 0, 0, 0)');
  release();
  await page.locator(`tool-call[call-id=${callId}]:state(open)`).waitFor();
  for (const height of await heights()) assertSameHeight(height, await heightOf(page, 'tool-transcript'), url);
  assert.equal(await bubbleColour(), written);
  assert.equal(await visible(page, /^Fixed$/).count(), 1);
  assert.deepEqual([...errors, ...warnings], []);
}

describe('The tarball, alone in an empty project', () => {
  it('is clean by publint', () => user.tool('publint', 'run', tarball, '--strict'));

  it('brings no framework, and nothing of MCP', () => {
    for (const name of ['react', 'react-dom', 'vue', 'svelte', '@modelcontextprotocol'])
      assert.equal(existsSync(user.path('node_modules', name)), false, name);
  });

  it('holds the sandbox page of MCP Apps', () => {
    const address = inNode(`console.log(import.meta.resolve('tool-blocks/mcp-apps/sandbox.html'))`);
    assert.equal(readFileSync(new URL(address), 'utf8'), read('components/mcp-apps/sandbox.html'));
  });

  it('imports in Node, entry by entry', () => {
    for (const name of entries.keys()) if (!frameworkEntries.includes(name)) inNode(`import '${name}'`);
  });

  it('reads a recording in Node, and with its command', () => {
    user.write('run.jsonl', recording);
    const count = inNode(`import { openAsBlob } from 'node:fs';
      import { Transcript } from 'tool-blocks/transcript';
      const transcript = new Transcript();
      await transcript.read(await openAsBlob('run.jsonl'));
      process.stdout.write(String(transcript.calls.size));`);
    assert.equal(count, '17');
    user.run(user.path('node_modules/.bin/tool-blocks'), 'run.jsonl', '-o', 'run.html');
    assert.match(user.read('run.html'), /toolu_test_red/);
  });

  it('serves its recordings, and the sessions of a home folder', async () => {
    const home = emptyHome(user.path('node_modules/.bin/tool-blocks'));
    const { page, errors } = await openPage((await home.serve()).url);
    await page.getByRole('button', { name: 'Try a sample of Claude Code' }).click();
    await page.getByText('17 calls from 3 files').waitFor();
    home.write('.claude/projects/-shop/one.jsonl', read('demo/recordings/retry.saved.jsonl'));
    await page.locator('session-list [part=session][aria-current=false]').click();
    await page.waitForFunction(() => document.querySelector('transcript-feed')?.transcript?.calls.size === 1);
    assert.deepEqual(errors, []);
  });

  it('draws fix-cart in an app built with Vite', async () => {
    user.write('index.html', `<!doctype html><script type="module">import 'tool-blocks';</script>${MARKUP}`);
    user.tool('vite', 'build');
    const site = await serve({ '/run.jsonl': recording }, { folder: user.path('dist') });
    await assertDrawsFixCart(await openPage(site.url, tall));
  });

  it('keeps static.css whole through Vite, and hands a feed over from toHTML', async () => {
    const markup = inNode(`import { readFileSync } from 'node:fs';
      import { toHTML } from 'tool-blocks/html';
      import { Transcript } from 'tool-blocks/transcript';
      const transcript = new Transcript();
      await transcript.read(readFileSync(${JSON.stringify(join(root, RECORDING))}, 'utf8'));
      console.log(toHTML(transcript, { feed: true, toolbar: true }));`);
    const script = `import 'tool-blocks/themes/static.css';
      import 'tool-blocks';
      import { Transcript } from 'tool-blocks/transcript';
      const transcript = new Transcript();
      await transcript.read(await fetch('/run.jsonl'));
      document.querySelector('transcript-feed').transcript = transcript;`;
    user.write(
      'written/index.html',
      `<!doctype html><meta charset="utf-8"><script type="module">${script}</script>${markup}`,
    );
    user.tool('vite', 'build', 'written');
    const site = await serve({ '/run.jsonl': recording }, { folder: user.path('written/dist') });
    await assertTakesOver(site.url, 'toolu_test_red');
  });

  it('draws fix-cart in a file opened from disk, with no other request and no declared encoding', async () => {
    user.write('disk.html', `<!doctype html>${CLASSIC}${MARKUP.replace(' src="run.jsonl"', '')}`);
    const opened = await openPage(pathToFileURL(user.path('disk.html')).href, tall);
    const requests = [];
    opened.page.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
    await opened.page.evaluate(
      (text) => (document.querySelector('transcript-feed').transcript = new ToolBlocks.Transcript()).read(text),
      recording,
    );
    await assertDrawsFixCart(opened);
    assert.deepEqual(requests, []);
    assert.doesNotMatch(packaged('dist/tool-blocks.js'), /\P{ASCII}/u);
  });

  it('comes to no harm when loaded three times, and each copy can register a renderer', async () => {
    const renderer = (name) => `registerToolRenderer({ match: (name) => name === '${name}', label: 'By ${name}' });`;
    const routes = {
      '/': `<!doctype html>${CLASSIC}${CLASSIC}<script>ToolBlocks.${renderer('script')}</script>
        <script type="module" src="module.js"></script>
        <tool-call name="script"></tool-call><tool-call name="module"></tool-call>${MARKUP}`,
      '/module.js': await bundle(`import { registerToolRenderer } from 'tool-blocks'; ${renderer('module')}`),
      '/run.jsonl': recording,
    };
    const opened = await openPage((await serve(routes, { folder: user.folder })).url, tall);
    await assertDrawsFixCart(opened);
    for (const name of ['script', 'module']) await opened.page.getByText(`By ${name}`).waitFor();
  });

  it('registers a tag from its own entry, and brings no model or root to a tag that needs none', async () => {
    const { page, errors } = await openPage();
    const registeredBy = {};
    for (const tag of publicTags) {
      const script = await bundle(`import 'tool-blocks/${tag}';`);
      const site = await serve({
        '/': `<script type="module" src="tag.js"></script><${tag}></${tag}>`,
        '/tag.js': script,
      });
      await page.goto(site.url);
      registeredBy[tag] = await page.evaluate((tags) => tags.filter((name) => customElements.get(name)), publicTags);
      assert.ok(registeredBy[tag].includes(tag), tag);
      if (tag === 'transcript-feed') continue;
      assert.ok(!script.includes('stream_event'), `${tag} brings the formats`);
      assert.ok(!registeredBy[tag].includes('transcript-feed'), `${tag} brings the feed`);
    }
    for (const tag of ['tool-status', 'tool-code', 'tool-terminal', 'tool-transcript']) {
      assert.deepEqual(registeredBy[tag], [tag]);
    }
    assert.deepEqual(errors, []);
  });

  it('describes every public tag and token to tools and editors', () => {
    const { modules } = JSON.parse(packaged(JSON.parse(packaged('package.json')).customElements));
    assert.deepEqual(
      modules.map(({ declarations: [{ tagName }] }) => tagName),
      publicTags,
    );
    for (const { path } of modules) assert.ok(packaged(path));

    const { tags } = JSON.parse(packaged('dist/html-data.json'));
    const fold = tags.find(({ name }) => name === 'tool-call').attributes.find(({ name }) => name === 'fold');
    assert.deepEqual(fold.values.map(({ name }) => name).sort(), ['full', 'header', 'line']);
    assert.deepEqual(
      tags.filter(({ description }) => !description.value),
      [],
    );
    const { properties } = JSON.parse(packaged('dist/css-data.json'));
    assert.match(properties.find(({ name }) => name === '--tb-radius').description.value, /corners/);
  });

  it('holds the manual, and every file and heading that it links to', () => {
    const anchorsIn = (page) =>
      [...packaged(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const links = ['README.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)].flatMap((page) =>
      [
        ...packaged(page)
          .replaceAll(/```[^]*?```|`[^`\n]*`/g, '')
          .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g),
      ].map(([, path, anchor]) => ({
        page,
        target: path ? join(page, '..', path) : page,
        anchor,
      })),
    );
    const leadsNowhere = ({ target, anchor }) =>
      !existsSync(user.path('node_modules/tool-blocks', target)) || (anchor && !anchorsIn(target).includes(anchor));
    assert.deepEqual(links.filter(leadsNowhere), []);
    assert.ok(links.some(({ page, target }) => page === 'README.md' && target === join('docs', 'items.md')));
  });

  it('carries its own licence and those of what the script holds', () => {
    assert.match(packaged('LICENSE'), /MIT/);
    for (const name of ['lit-html', 'marked', 'highlight.js', 'lucide', '@floating-ui/dom']) {
      assert.match(packaged('dist/THIRD-PARTY-LICENSES.md'), new RegExp(`^## ${name} \\d`, 'm'));
    }
  });
});

describe('The tarball, beside React, Vue and Svelte', () => {
  const reactPackages = ['react', 'react-dom', '@types/react', '@types/react-dom'];
  const snippets = (language) =>
    ['README.md', ...filesIn('docs', /\.md$/)].flatMap((page) =>
      [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code], index) => ({
        name: `${page.replace(/\W/g, '_')}${index}.${language}`,
        code,
      })),
    );

  before(() => {
    const others = ['vue', 'svelte', 'ai', '@ai-sdk/react', 'zod', '@types/node'];
    user.install(...[...reactPackages, ...others].map((name) => asInstalled(name)));
    cpSync(join(root, 'test/package/consumer'), user.path('types'), { recursive: true });
    for (const app of ['frameworks', 'player', 'site', 'react', 'vue', 'svelte'])
      cpSync(join(root, 'demo', app), user.path(app), { recursive: true });
    for (const [language, folder] of [
      ['tsx', 'react'],
      ['vue', 'vue'],
      ['svelte', 'svelte'],
    ])
      for (const { name, code } of snippets(language)) user.write(`${folder}/${name}`, code);
    user.write('types/all.ts', [...entries.keys()].map((name) => `import '${name}';`).join('\n'));
  });

  /** With `skipLibCheck` off, so that the package's own declarations are checked too. */
  function checkTypes(module, moduleResolution) {
    const compilerOptions = { module, moduleResolution, target: 'es2022', jsx: 'react-jsx', strict: true, types: [] };
    user.write('types/tsconfig.json', JSON.stringify({ compilerOptions }));
    user.tool('tsc', '--noEmit', '-p', 'types');
  }

  it('imports the wrappers in Node, one for each tag', () => {
    for (const name of frameworkEntries) {
      const count = inNode(`import * as all from '${name}'; process.stdout.write(String(Object.keys(all).length))`);
      assert.equal(Number(count), publicTags.length + ['useTranscript'].length);
    }
  });

  it('has types under nodenext', () => checkTypes('nodenext', 'nodenext'));
  it('has types under bundler', () => checkTypes('esnext', 'bundler'));
  it('type-checks the React example and the React in the docs', () => user.tool('tsc', '-p', 'react'));

  it('type-checks the Vue example and the Vue in the docs, and rejects wrong templates', () => {
    cpSync(user.path('types/VueTypes.vue'), user.path('vue/VueTypes.vue'));
    user.tool('vue-tsc', '-p', 'vue');
  });

  it('type-checks the Svelte example and the Svelte in the docs, and rejects a wrong value', () => {
    cpSync(user.path('types/SvelteTypes.svelte'), user.path('svelte/SvelteTypes.svelte'));
    user.tool('svelte-check', '--workspace', 'svelte', '--tsconfig', './tsconfig.json', '--fail-on-warnings');
  });

  it('runs each example in a browser', async () => {
    const inputs = ['react', 'react/inspector', 'vue', 'svelte'].map((folder) => `${folder}/index.html`);
    user.write(
      'examples.config.js',
      `import { svelte } from '${import.meta.resolve('@sveltejs/vite-plugin-svelte')}';
      import vue from '${import.meta.resolve('@vitejs/plugin-vue')}';
      export default {
        plugins: [svelte(), vue({ template: { compilerOptions: { isCustomElement: (tag) => tag.includes('-') } } })],
        build: { outDir: 'examples', rolldownOptions: { input: ${JSON.stringify(inputs)} } },
      };`,
    );
    user.tool('vite', 'build', '--config', 'examples.config.js');

    const site = await serve({ '/recordings/fix-cart.stream.jsonl': recording }, { folder: user.path('examples') });
    for (const [folder, label] of [
      ['react/inspector', 'Good search'],
      ['vue', 'Good search'],
      ['svelte', 'Helpful'],
    ]) {
      const opened = await openPage(`${site.url}/${folder}/`, tall);
      await opened.page.getByLabel("App's fold level").selectOption('full');
      await opened.page.getByRole('button', { name: 'Play' }).click();
      await assertDrawsFixCart(opened);
      await opened.page.locator('#feed').getByText(`${label}: 0`).first().click();
      await opened.page.locator('#feed').getByText(`${label}: 1`).waitFor();
      for (const name of ['View', 'Compact'])
        await opened.page.locator('#feed transcript-toolbar').getByRole('button', { name }).click();
      await opened.page.locator('#tags tool-transcript[fold=line]').waitFor();
      await opened.page.close();
    }

    const chat = await openChat(user.path('examples'));
    await chat.send('Order them');
    await chat.answer('Deny');
    await chat.inState('denied');
    const sent = chat.page.waitForResponse(/do=watch/);
    await chat.answer('Allow');
    await sent;
    await chat.page.reload();
    chat.release();
    await chat.sees('I ordered only what you allowed.');
    await chat.send('Deliver them');
    await chat.button('Confirm').click();
    await chat.sees('I have noted your choice');
    const ordered = ['user: Order', 'mug denied', 'spoon done', 'assistant: I'];
    assert.deepEqual(await chat.outline(), [
      ...ordered,
      'user: Deliver',
      'assistant: There',
      'mug done',
      'assistant: Thank',
    ]);
    assert.deepEqual(chat.complaints(), []);
  });

  it("type-checks the TypeScript in the docs against the libraries' own types", () => {
    const files = snippets('ts');
    const imported = files.flatMap(({ code }) => [...code.matchAll(/(?:from|import) '((?:@[\w-]+\/)?[\w-]+)[/']/g)]);
    const missing = [...new Set(imported.map(([, name]) => name))].filter(
      (name) => !existsSync(user.path('node_modules', name)),
    );
    const specs = missing.map((name) => (name === AGENT_SDK ? `${name}@0.3.358` : asInstalled(name)));
    // The Agent SDK's optional dependencies are the client itself, which types do not need.
    user.install('--omit=optional', '--legacy-peer-deps', asInstalled('@anthropic-ai/sdk'), ...specs);
    for (const { name, code } of files) user.write(`manual/${name}`, code);
    assert.ok(files.length > 0);
    const strictly = ['--strict', '--exactOptionalPropertyTypes', '--skipLibCheck', '--module', 'nodenext'];
    user.tool('tsc', '--noEmit', ...strictly, ...files.map(({ name }) => `manual/${name}`));
  });

  it('has types for React 18', () => {
    user.install(...reactPackages.map((name) => asInstalled(name, 'test/support/react-18')));
    checkTypes('esnext', 'bundler');
  });
});

describe('The tarball, in Next.js', () => {
  let url;
  before(async () => (url = await next.start()));

  it("writes the manual's page on the server, and takes it over", () => assertTakesOver(url, 'toolu_test_red'));

  it('does the same for a run that a Server Component composes', async () => {
    assert.match(await (await fetch(`${url}/composed`)).text(), /1 command/);
    await assertTakesOver(`${url}/composed`, 'list');
  });

  it('sends the browser no writer', () => {
    assert.match(next.scriptsIn('server'), /data-row/);
    assert.doesNotMatch(next.scriptsIn('static'), /["']data-row["']/);
  });
});
