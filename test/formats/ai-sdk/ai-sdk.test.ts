import { convertToModelMessages, dynamicTool, readUIMessageStream, stepCountIs, streamText, tool } from 'ai';
import { simulateReadableStream } from 'ai/test';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { z } from 'zod';
import { call, finish, modelOf, prose } from '../../support/ai-sdk.js';
import { outline, pushed, read } from '../../support/model.js';

const inputSchema = z.object({ item: z.string() });
const tools = {
  price: tool({
    inputSchema,
    async *execute() {
      yield 'Asking';
      yield { total: 4.5 };
    },
  }),
  stock: dynamicTool({ inputSchema, execute: () => Promise.reject(new Error('No stock')) }),
  buy: tool({ inputSchema, needsApproval: true, execute: () => 'Bought' }),
};

function run(steps, { messages = [{ role: 'user', content: 'Go' }], ...options } = {}) {
  return streamText({ model: modelOf(steps), tools, messages, stopWhen: stepCountIs(3), onError() {}, ...options });
}

async function listOf(iterable) {
  const list = [];
  for await (const each of iterable) list.push(each);
  return list;
}
const chunksOf = (result, options = {}) =>
  listOf(result.toUIMessageStream({ sendSources: true, onError: String, ...options }));
const snapshotsOf = (chunks, message?) =>
  listOf(readUIMessageStream({ message, stream: simulateReadableStream({ chunks }) }));

const shopping = [
  [
    ...prose('reasoning', 'Two look-ups'),
    ...prose('text', 'One moment'),
    ...call('price'),
    ...call('stock'),
    finish('tool-calls'),
  ],
  [
    ...prose('text', 'It costs 4.50'),
    { type: 'source', sourceType: 'url', id: 's', url: 'https://example.com' },
    { type: 'file', mediaType: 'image/png', data: 'AAAA' },
    finish('stop'),
  ],
];
const expected = [
  'thinking: Two look-ups',
  'assistant: One moment',
  'price done',
  'stock error',
  'assistant: It costs 4.50',
  'assistant: ',
];

describe('the AI SDK', () => {
  it('reads the response of streamText', async () => {
    const transcript = await read(run(shopping).toUIMessageStreamResponse({ sendSources: true, onError: String }));
    assert.deepEqual(outline(transcript), expected);
    assert.deepEqual(transcript.calls.get('price').result.content, [{ type: 'data', value: { total: 4.5 } }]);
    assert.deepEqual(
      transcript.items[5].attachments.map(({ type }) => type),
      ['source', 'media'],
    );
    assert.deepEqual(transcript.problems, []);
  });

  it('shows input as it streams, and preliminary output as live', async () => {
    const chunks = await chunksOf(run(shopping));
    const upTo = (test) => pushed(chunks.slice(0, chunks.findIndex(test) + 1)).calls.get('price');
    assert.deepEqual(upTo(({ type }) => type === 'tool-input-delta').input, { item: 'm' });
    const { status, output } = upTo(({ preliminary }) => preliminary);
    assert.deepEqual([status, output], ['running', 'Asking']);
  });

  it('is unchanged by a replay from any point, with a message id or without', async () => {
    for (const options of [{}, { generateMessageId: () => 'm' }]) {
      const chunks = await chunksOf(run(shopping), options);
      for (let count = 0; count <= chunks.length; count++)
        assert.deepEqual(outline(pushed(chunks.slice(0, count), chunks)), expected);
    }
  });

  it('keeps two answers that use the same part ids, and equal ones to two prompts', async () => {
    const answer = (text) => chunksOf(run([[...prose('text', text), finish('stop')]]));
    const transcript = pushed(await answer('It is so'), await answer('It is not'));
    transcript.addPrompt('Again');
    transcript.push(await answer('It is not'));
    assert.deepEqual(outline(transcript), [
      'assistant: It is so',
      'assistant: It is not',
      'user: Again',
      'assistant: It is not',
    ]);
  });

  it('takes the messages again on every change, and drops a regenerated one', async () => {
    const asked = { id: 'u', role: 'user', parts: [{ type: 'text', text: 'Go' }] };
    const snapshots = await snapshotsOf(await chunksOf(run(shopping), { generateMessageId: () => 'm' }));
    const transcript = pushed(snapshots.map((message) => [asked, message]));
    assert.deepEqual(outline(transcript), ['user: Go', ...expected]);
    const changes = [];
    transcript.subscribe((change) => changes.push(change));
    transcript.push(structuredClone([asked, snapshots.at(-1)]));
    assert.deepEqual(changes, []);
    transcript.push([asked, { id: 'again', role: 'assistant', parts: [{ type: 'text', text: 'Anew' }] }]);
    assert.deepEqual(outline(transcript), ['user: Go', 'assistant: Anew']);
  });

  for (const [approved, status] of [
    [true, 'done'],
    [false, 'denied'],
  ]) {
    it(`waits for an approval, and goes on to ${status}`, async () => {
      const first = await chunksOf(run([[...prose('text', 'May I?'), ...call('buy'), finish('tool-calls')]]), {
        generateMessageId: () => 'm',
      });
      const fromChunks = pushed(first);
      assert.equal(fromChunks.calls.get('buy').status, 'awaiting');
      const message = (await snapshotsOf(first)).at(-1);
      const part = message.parts.at(-1);
      Object.assign(part, { state: 'approval-responded', approval: { ...part.approval, approved } });
      const messages = await convertToModelMessages([message]);
      const second = await chunksOf(run([[...prose('text', 'So be it'), finish('stop')]], { messages }), {
        originalMessages: [message],
      });
      fromChunks.push([...second, ...first, ...second]);
      for (const transcript of [fromChunks, pushed(await snapshotsOf(second, message))]) {
        assert.deepEqual(outline(transcript), ['assistant: May I?', `buy ${status}`, 'assistant: So be it']);
      }
    });
  }

  it('cancels an approval when a prompt follows it, but not when older messages load', async () => {
    const prompt = (id) => ({ id, role: 'user', parts: [{ type: 'text', text: id }] });
    const chunks = await chunksOf(run([[...call('buy'), finish('tool-calls')]]), { generateMessageId: () => 'm' });
    const messages = [prompt('Buy'), (await snapshotsOf(chunks)).at(-1)];
    const transcript = pushed([messages, [prompt('Older'), ...messages]]);
    assert.equal(transcript.calls.get('buy').status, 'awaiting');
    for (let pushes = 0; pushes < 2; pushes++) transcript.push([...messages, prompt('Never mind')]);
    const { status, approval } = transcript.calls.get('buy');
    assert.deepEqual([status, approval.decision], ['interrupted', 'cancelled']);
  });

  it('stops at an error and at an abort', async () => {
    const failed = pushed(
      await chunksOf(run([[...call('price').slice(0, 2), { type: 'error', error: 'Overloaded' }]])),
    );
    assert.deepEqual(outline(failed), ['price interrupted', '(error) Overloaded']);
    const stop = new AbortController();
    const aborted = await chunksOf(
      run(shopping, {
        abortSignal: stop.signal,
        onChunk: ({ chunk }) => chunk.type === 'tool-input-delta' && stop.abort(),
      }),
    );
    assert.match(outline(pushed(aborted)).at(-1), /^\(interrupt\)/);
    assert.ok([...pushed(aborted).calls.values()].every(({ status }) => status === 'interrupted'));
  });
});
