/** The same page in each framework: written on a server, then upgraded, then hydrated. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { entries, read } from '../../scripts/project.js';
import { assertSameHeight, heightOf, visible, watchHeights } from '../support/first-paint.js';
import { openPage, root, serve } from '../support/page.js';

const RUN = `import { Transcript } from 'tool-blocks/transcript';
  const transcript = new Transcript();
  transcript.push(${JSON.stringify(read('demo/recordings/fix-cart.stream.jsonl').trim().split('\n'))}.map((line) => JSON.parse(line)));
  const running = new Transcript();
  running.writeThinking({ id: 't', text: 'Secret plan' });
  running.writeCall({ id: 'r', name: 'Read', input: { file_path: '/shop/cart.js' } });
  const ls = { command: 'ls' };
  const path = (name) => ({ file_path: '/shop/' + name });
  const answer = '## Found\\n\\nIt is **here**.';`;

const REACT = `${RUN}
  import { StrictMode, Suspense, useId } from 'react';
  import * as T from 'tool-blocks/react';
  const Mine = () => <T.ToolCall name="Glob" input={{ pattern: '*.js' }} />;
  const Field = () => <input aria-label="Own" id={useId()} />;
  const app = <StrictMode>
    <T.ToolTranscript id="feed"><T.TranscriptToolbar /><T.TranscriptFeed transcript={transcript} turnActions="copy" /></T.ToolTranscript>
    <T.ToolTranscript id="running" lang="zh" hide="thinking" cwd="/shop" fold="full">
      <Suspense><T.TranscriptFeed transcript={running.toJSON()} /></Suspense>
    </T.ToolTranscript>
    <T.ToolTranscript id="composed" cwd="/shop">
      <T.TranscriptMessage from="user">Where is the **cart**?</T.TranscriptMessage>
      <T.TurnWork duration={4000}>
        <T.ThinkingRow content="Look around." />
        <T.ToolGroup>
          <T.ToolCall name="Bash" input={ls}><T.ToolResult>listed.js</T.ToolResult></T.ToolCall>
          <T.ContextGroup>{['a.js', 'b.js'].map((name) => <T.ToolCall key={name} callId={name} name="Read" input={path(name)} />)}</T.ContextGroup>
          <T.ToolCall name="Edit" input={path('c.js')}><T.ToolResult error content="No such file" /></T.ToolCall>
        </T.ToolGroup>
        <T.ToolCall name="Task" input={{ description: 'Explore', prompt: 'Look.' }} fold="full">
          <T.SubagentActivity><T.TranscriptMessage content="Nothing new." /></T.SubagentActivity>
          <T.ToolResult content="Explored" />
        </T.ToolCall>
        <T.ToolCall name="chart" fold="full"><T.ToolResult><Field /></T.ToolResult></T.ToolCall>
      </T.TurnWork>
      {['a.js', 'b.js'].map((name) => <T.ToolResult key={name} for={name}>text of {name}</T.ToolResult>)}
      <T.TranscriptMessage content={answer} />
      <T.TurnSummary inputTokens={1200} outputTokens={30} />
    </T.ToolTranscript>
    <div id="payloads">
      <T.ToolMarkdown content={answer} /><T.ToolCode language="js" header>let a;</T.ToolCode>
      <T.ToolTerminal command="ls" content="a" /><T.ToolDiff oldText="a" newText="b" /><T.ToolJson value={{ a: 1 }} />
    </div>
    <T.ToolTranscript id="unknown"><T.ToolGroup><Mine /></T.ToolGroup></T.ToolTranscript>
  </StrictMode>;`;

const react = {
  server: `${REACT}
    import { PassThrough } from 'node:stream';
    import { text } from 'node:stream/consumers';
    import { renderToPipeableStream, renderToString } from 'react-dom/server';
    export const render = () => renderToString(app);
    export const stream = () => text(renderToPipeableStream(app).pipe(new PassThrough()));`,
  client: `${REACT}
    import { hydrateRoot } from 'react-dom/client';
    window.hydrate = () => void hydrateRoot(document.querySelector('main'), app);`,
};

const VUE = `${RUN}
  import { createSSRApp } from 'vue';
  import * as components from 'tool-blocks/vue';
  const Mine = { components, template: \`<ToolCall name="Glob" :input="{ pattern: '*.js' }" />\` };
  const app = () => createSSRApp({
    components: { ...components, Mine },
    setup: () => ({ transcript, running, ls, path, answer }),
    template: \`
      <ToolTranscript id="feed"><TranscriptToolbar /><TranscriptFeed :transcript="transcript" turn-actions="copy" /></ToolTranscript>
      <ToolTranscript id="running" lang="zh" hide="thinking" cwd="/shop" fold="full"><TranscriptFeed :transcript="running" /></ToolTranscript>
      <ToolTranscript id="composed" cwd="/shop">
        <TranscriptMessage from="user">Where is the **cart**?</TranscriptMessage>
        <TurnWork :duration="4000">
          <ThinkingRow content="Look around." />
          <ToolGroup>
            <ToolCall name="Bash" :input="ls"><ToolResult>listed.js</ToolResult></ToolCall>
            <ContextGroup><ToolCall v-for="name in ['a.js', 'b.js']" :key="name" :call-id="name" name="Read" :input="path(name)" /></ContextGroup>
            <ToolCall name="Edit" :input="path('c.js')"><ToolResult error content="No such file" /></ToolCall>
          </ToolGroup>
          <ToolCall name="Task" :input="{ description: 'Explore', prompt: 'Look.' }" fold="full">
            <SubagentActivity><TranscriptMessage content="Nothing new." /></SubagentActivity>
            <ToolResult content="Explored" />
          </ToolCall>
          <ToolCall name="chart" fold="full"><ToolResult><input aria-label="Own"></ToolResult></ToolCall>
        </TurnWork>
        <ToolResult v-for="name in ['a.js', 'b.js']" :key="name" :for="name">text of {{ name }}</ToolResult>
        <TranscriptMessage :content="answer" />
        <TurnSummary :input-tokens="1200" :output-tokens="30" />
      </ToolTranscript>
      <div id="payloads">
        <ToolMarkdown :content="answer" /><ToolCode language="js" header>let a;</ToolCode>
        <ToolTerminal command="ls" content="a" /><ToolDiff old-text="a" new-text="b" /><ToolJson :value="{ a: 1 }" />
      </div>
      <ToolTranscript id="unknown"><ToolGroup><Mine /></ToolGroup></ToolTranscript>\`,
  });`;

const vue = {
  server: `${VUE}
    import { renderToString } from 'vue/server-renderer';
    export const render = () => renderToString(app());`,
  client: `${VUE}
    window.hydrate = () => void app().mount('main');`,
};

const library = Object.fromEntries([...entries].map(([name, source]) => [name, join(root, source)]));
const react18 = Object.fromEntries(
  ['react', 'react-dom'].map((name) => [name, join(root, 'test/support/react-18/node_modules', name)]),
);

/** The `browser` field of package.json does this for `dist/`. */
const withoutWriter = {
  name: 'browser-field',
  setup: ({ onResolve }) =>
    onResolve({ filter: /server-writer\.js$/ }, () => ({
      path: join(root, 'components/html/server-writer.browser.ts'),
    })),
};

async function bundle(contents, options) {
  const stdin = { contents, resolveDir: root, loader: 'jsx' };
  return (await build({ stdin, jsx: 'automatic', bundle: true, write: false, plugins: [withoutWriter], ...options }))
    .outputFiles[0].text;
}

async function loadServer(contents, alias) {
  const options = { alias: { ...library, ...alias }, platform: 'node', plugins: [], external: ['vue'] };
  const module = { exports: {} };
  new Function('module', 'require', await bundle(contents, options))(module, createRequire(join(root, 'package.json')));
  return module.exports;
}

const documentOf = (body) =>
  `<!doctype html><html lang="en"><title>Run</title><link rel="stylesheet" href="/themes/static.css"><main>${body}</main>`;

const PARTS = ['#feed', '#running', '#composed', '#payloads', '#unknown'];
const tall = { viewport: { width: 900, height: 3000 } };

async function hydrate(page) {
  await page.evaluate('hydrate()');
  await page.locator('#feed transcript-feed > transcript-message').first().waitFor();
  await page.locator('#running tool-call:state(running)').waitFor();
  await page.locator('[defer-hydration]').first().waitFor({ state: 'detached' });
}

for (const [title, app, serverAlias, clientAlias = serverAlias] of [
  ['React 19', react],
  ['React 18', react, react18],
  ['Vue', vue, {}, { vue: 'vue/dist/vue.esm-browser.js' }],
]) {
  describe(`A run that a server wrote in ${title}`, () => {
    let site, script;
    before(async () => {
      const server = await loadServer(app.server, serverAlias);
      script = await bundle(app.client, { alias: { ...library, ...clientAlias } });
      site = await serve({
        '/': documentOf(await server.render()),
        '/streamed': documentOf(await (server.stream ?? server.render)()),
        '/app.js': script,
      });
    });

    it('reads without script, under the settings of its root', async () => {
      const { page } = await openPage(site.url, tall);
      await page.locator('#feed').getByRole('heading', { name: 'Fixed' }).waitFor();
      const running = page.locator('#running[fold=full][hide=thinking][cwd="/shop"][lang=zh]');
      assert.match(await running.innerText(), /正在读取\s+cart\.js/);
      assert.doesNotMatch(await running.innerHTML(), /Secret plan/);
      const composed = await page.locator('#composed').innerText();
      assert.match(composed, /Where is the cart\?[^]*4 actions[^]*2 reads[^]*No such file[^]*Found\s+It is here/);
      assert.doesNotMatch(composed, /\*\*|listed\.js|text of/);
    });

    it("says no status or count that depends on the app's own components", async () => {
      const { page } = await openPage(site.url, tall);
      assert.match(await page.locator('#unknown').innerText(), /^…\s+Search\s+\*\.js\s*$/);
    });

    it('keeps its height in every frame until it is live, with no warning', async () => {
      const { page, errors, warnings } = await openPage(site.url, tall);
      const watches = await Promise.all(PARTS.map((part) => watchHeights(page, part)));
      await page.addScriptTag({ url: '/app.js' });
      await watches[0]();
      assert.equal(await visible(page, 'It is here').count(), 2);
      await hydrate(page);
      for (const [index, part] of PARTS.entries()) {
        const heights = await watches[index]();
        for (const height of heights) assertSameHeight(height, await heightOf(page, part), part);
      }
      assert.equal(await visible(page, 'It is here').count(), 2);
      assert.deepEqual([...errors, ...warnings.filter((text) => !text.startsWith('Lit is in dev mode'))], []);
    });

    it('keeps open what the reader opened, before the script came and after', async () => {
      const { page, errors } = await openPage(`${site.url}/streamed`, tall);
      await page.locator('#feed [data-key=toolu_test_red] > summary').click();
      await page.addScriptTag({ url: '/app.js' });
      await page.locator('#composed summary', { hasText: /Ran\s+ls/ }).click();
      await hydrate(page);
      await page.locator('#feed tool-call[call-id=toolu_test_red]:state(open)').waitFor();
      await visible(page.locator('#composed tool-call:state(open) tool-terminal'), 'listed.js').waitFor();
      assert.deepEqual(errors, []);
    });

    it("leaves the writer out of the page's bundle", () => {
      assert.match(script, /html\/server-writer\.browser/);
      assert.doesNotMatch(script, /html\/(composed-rows|feed-form|write-html)/);
    });
  });
}
