/** Runs the two code blocks of docs/chat.md as they stand, with the example's scripted model. */
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { model } from '../../demo/react/server/scripted-model.js';
import { entries, read } from '../../scripts/project.js';
import { root, serve } from '../support/page.js';
import { openTab } from '../support/shop-chat.js';

const [route, component] = [...read('docs/chat.md').matchAll(/^```tsx\n(.*?)^```/gms)].map(([, code]) => code);
const folder = mkdtempSync(join(tmpdir(), 'tool-blocks-chat-'));
after(() => rmSync(folder, { recursive: true }));

const bundle = (contents, name, options) =>
  build({
    stdin: { contents, loader: 'tsx', resolveDir: root },
    alias: Object.fromEntries([...entries].map(([entry, source]) => [entry, join(root, source)])),
    outfile: join(folder, name),
    bundle: true,
    jsx: 'automatic',
    ...options,
  });
const mount =
  "import { createRoot } from 'react-dom/client'; createRoot(document.querySelector('main')).render(<Chat />);";
await bundle(component + mount, 'page.js', { format: 'esm' });
await bundle(`${route}export { orders };`, 'route.cjs', { platform: 'node' });
const { respond, orders } = await import(pathToFileURL(join(folder, 'route.cjs')).href);

it('docs/chat.md is a whole chat: Stop, Retry, an edit, alternatives, errors, and an approval across a cut', async () => {
  /** What happens to the next request: it is `refused`, `held` open at its text, or `cut` at its first result. */
  let fate;
  async function chatRoute(request, response) {
    const mine = fate;
    fate = undefined;
    if (mine === 'refused') return response.writeHead(503).end('Out to lunch');
    const reply = await respond(new Request('http://localhost', { method: 'POST', body: await text(request) }), model);
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const chunk of reply.body.pipeThrough(new TextDecoderStream())) {
      if (mine === 'cut' && chunk.includes('tool-output-available'))
        return response.write('\n', () => response.destroy());
      if (mine === 'held' && chunk.includes('ways')) return;
      response.write(chunk);
    }
    response.end();
  }
  const page = '<!doctype html><meta charset="utf-8"><main></main><script type="module" src="/page.js"></script>';
  const chat = await openTab((await serve({ '/': page, '/api/chat': chatRoute }, { folder })).url);

  fate = 'held';
  await chat.send('Do you deliver?');
  await chat.sees('There are three');
  await chat.button('Stop').click();
  await chat.button('Retry').click();
  await chat.sees('I have noted your choice.');
  await chat.sees('2 / 2');

  fate = 'refused';
  await chat.send('Prices?');
  await chat.sees('Out to lunch');
  await chat.retry.click();
  await chat.sees('ask about delivery.');

  await chat.edit('Order them');
  await chat.inState('awaiting');
  await chat.answer('Deny');
  await chat.inState('denied');
  fate = 'cut';
  await chat.answer('Allow');
  await chat.sees(/network error|Failed to fetch/);
  await chat.retry.click();
  await chat.sees('I ordered only what you allowed.');
  assert.deepEqual((await chat.outline()).slice(-4), ['user: Order', 'mug denied', 'spoon done', 'assistant: I']);
  assert.deepEqual([...orders.values()], ['Order 1: spoon']);

  await chat.button('Retry').last().click();
  await chat.sees('That would erase an order.');
  await chat.page.locator('transcript-context').getByText(/\d/).first().waitFor();
  assert.deepEqual(
    chat.complaints().filter((line) => !line.includes('Failed to load resource')),
    [],
  );
});
