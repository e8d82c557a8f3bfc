/** The same app in each framework, drawing its own content in the feed. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { entries } from '../../scripts/project.js';
import { openPage, root, serve } from '../support/page.js';

const RUN = `import { Transcript } from 'tool-blocks/transcript';
  const transcript = (window.transcript = new Transcript());
  window.mounted = 0;
  transcript.writeCall({ id: 'a', name: 'mine' });
  transcript.writeCall({ id: 'b', name: 'theirs', input: { usual: 'body' } });
  transcript.writeData({ id: 'd', label: 'throws', value: 1 });
  transcript.writeMessage({ id: 'm', text: 'One', streaming: true });`;

const REACT = `${RUN}
  import { Component, createContext, memo, StrictMode, useContext, useEffect, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  import { ToolTranscript, TranscriptFeed, useTranscript } from 'tool-blocks/react';
  const Town = createContext('');
  const Card = memo(({ item }) => {
    const [count, setCount] = useState(0);
    useEffect(() => (mounted++, () => void mounted--), []);
    if (count === 2) throw new Error('Too many');
    return <button onClick={() => setCount(count + 1)}>{useContext(Town)} {item.status ?? item.text} {count}</button>;
  });
  class Boundary extends Component {
    state = {};
    static getDerivedStateFromError = (error) => ({ error });
    render() { return this.state.error ? 'Caught ' + this.state.error.message : this.props.children; }
  }
  const Status = () => <output>{useTranscript(transcript).status}</output>;
  function App() {
    const [name, setName] = useState('mine');
    return <Town.Provider value="Oslo"><Status /><Boundary><ToolTranscript fold="full">
      <TranscriptFeed transcript={transcript}
        renderHeader={() => <input aria-label="Tool" value={name} onChange={(event) => setName(event.target.value)} />}
        renderCall={(item) => item.name === name && <Card item={item} />}
        renderActions={(item) => item.kind === 'message' && <Card item={item} />}
        renderFooter={(item) => <a href="#share">Share {item.text}</a>}
        renderData={(item) => item.no.such} />
    </ToolTranscript></Boundary></Town.Provider>;
  }
  createRoot(document.querySelector('main')).render(<StrictMode><App /></StrictMode>);`;

const VUE = `${RUN}
  import { createApp, inject, onErrorCaptured, onMounted, onUnmounted, provide, ref } from 'vue/dist/vue.esm-bundler.js';
  import { ToolTranscript, TranscriptFeed, useTranscript } from 'tool-blocks/vue';
  const Card = {
    props: ['item'],
    setup() {
      onMounted(() => mounted++);
      onUnmounted(() => mounted--);
      return { town: inject('town'), count: ref(0), checked(count) { if (count === 2) throw new Error('Too many'); return count; } };
    },
    template: '<button @click="count++">{{ town }} {{ item.status ?? item.text }} {{ checked(count) }}</button>',
  };
  createApp({
    components: { Card, ToolTranscript, TranscriptFeed },
    setup() {
      const error = ref();
      provide('town', 'Oslo');
      onErrorCaptured((caught) => ((error.value = caught), false));
      return { error, name: ref('mine'), run: useTranscript(transcript), transcript };
    },
    template: \`<output>{{ run.status }}</output><p v-if="error">Caught {{ error.message }}</p>
      <ToolTranscript v-else fold="full"><TranscriptFeed :transcript="transcript">
        <template #header><input aria-label="Tool" v-model="name"></template>
        <template #call="{ item }"><Card v-if="item.name === name" :item="item" /></template>
        <template #actions="{ item }"><Card v-if="item.kind === 'message'" :item="item" /></template>
        <template #footer="{ item }"><a href="#share">Share {{ item.text }}</a></template>
        <template #data="{ item }">{{ item.no.such }}</template>
      </TranscriptFeed></ToolTranscript>\`,
  }).mount('main');`;

const library = Object.fromEntries([...entries].map(([name, source]) => [name, join(root, source)]));
const react18 = Object.fromEntries(
  ['react', 'react-dom'].map((name) => [name, join(root, 'test/support/react-18/node_modules', name)]),
);

for (const [title, contents, alias] of [
  ['React 19', REACT],
  ['React 18', REACT, react18],
  ['Vue', VUE],
]) {
  describe(`An app's own content in the feed, in ${title}`, () => {
    let site;
    before(async () => {
      const stdin = { contents, resolveDir: root, loader: 'jsx' };
      const { outputFiles } = await build({
        stdin,
        alias: { ...library, ...alias },
        jsx: 'automatic',
        bundle: true,
        format: 'esm',
        write: false,
      });
      site = await serve({
        '/': '<!doctype html><main></main><script type="module" src="app.js"></script>',
        '/app.js': outputFiles[0].text,
      });
    });

    it('reads context, keeps state and focus while text streams, and goes with its place', async () => {
      const { page, errors } = await openPage(site.url);
      const button = (name) => page.getByRole('button', { name, exact: true });
      await button('Oslo running 0').click();
      await button('Oslo One 0').click();
      assert.equal(await page.locator('output').textContent(), 'working');
      await page.evaluate(() => {
        for (const id of ['a', 'b']) transcript.addResult(id, { content: 'ok' });
        transcript.writeMessage({ id: 'm', text: 'One two' });
      });
      await button('Oslo done 1').waitFor();
      assert.ok(await button('Oslo One two 1').evaluate((node) => node.matches(':focus')));
      assert.equal(await page.locator('output').textContent(), 'idle');
      await page.locator('turn-actions').getByRole('link', { name: 'Share One two' }).waitFor();
      await page.evaluate(() => transcript.remove('a'));
      await page.waitForFunction('mounted === 1');
      assert.match(errors.join(), /^The detail of "d" could not be drawn/);
      assert.equal(errors.length, 1);
    });

    it("shows the default where the app draws nothing or throws, and follows the app's own state", async () => {
      const { page } = await openPage(site.url);
      await page.getByText('throws').waitFor();
      const theirs = page.locator('tool-call[call-id=b]');
      await theirs.locator('[part=body]').getByText('usual').waitFor();
      await page.getByLabel('Tool', { exact: true }).fill('');
      await page.keyboard.type('theirs');
      await theirs.getByText('Oslo running 0').waitFor();
      assert.equal(await page.getByText('Oslo running').count(), 1);
    });

    it("lets a component's error reach the app's boundary", async () => {
      const { page } = await openPage(site.url);
      for (const count of [0, 1]) await page.getByText(`Oslo running ${count}`).click();
      await page.getByText('Caught Too many').waitFor();
    });
  });
}
