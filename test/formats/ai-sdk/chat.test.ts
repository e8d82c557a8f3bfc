import { createUIMessageStream, pipeUIMessageStreamToResponse, tool } from 'ai';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { z } from 'zod';
import { call, chatWith, finish, prose } from '../../support/ai-sdk.js';
import { outline, read } from '../../support/model.js';

const inputSchema = z.looseObject({});
const says = (text, reason = 'stop') => [...prose('text', text), finish(reason)];
const uses = (...calls) => [...calls.flat(), finish('tool-calls')];
const user = (id, text = id) => ({ id, role: 'user', parts: [{ type: 'text', text }] });
const assistant = (id, text = id) => ({ id, role: 'assistant', parts: [{ type: 'text', text, state: 'done' }] });
const weather = tool({ inputSchema, execute: ({ city }) => ({ Oslo: 'snow', Lima: 'sun' })[city] });

describe('a chat on the AI SDK', () => {
  it('pairs each call with its own result when every step numbers its calls anew', async () => {
    const step = (city) => uses(call('weather', { city }, 'call_0'));
    const steps = [step('Oslo'), step('Lima'), says('One'), step('Oslo'), says('Two')];
    const { send, both, bodies } = await chatWith(steps, { tools: { weather } });
    await send({ text: 'Go' });
    await send({ text: 'Again' });
    for (const transcript of [...both, await read(...bodies, ...bodies)]) {
      assert.deepEqual(
        [...transcript.calls.values()].map(({ id, sourceId = id, input, result }) => [
          sourceId,
          input.city,
          result.content,
        ]),
        [
          ['call_0', 'Oslo', 'snow'],
          ['call_0', 'Lima', 'sun'],
          ['call_0', 'Oslo', 'snow'],
        ],
      );
      assert.equal(transcript.status, 'idle');
    }
  });

  for (const reason of ['tool-calls', 'stop']) {
    it(`keeps the page's tool waiting after "${reason}", and goes on under the same message id`, async () => {
      const steps = [[...prose('text', 'Let me see'), ...call('locate'), finish(reason)], says('Let me see now')];
      const { chat, send, both, bodies } = await chatWith(steps, { tools: { locate: tool({ inputSchema }) } });
      await send({ text: 'Where?' });
      for (const transcript of both) assert.equal(outline(transcript).at(-1), 'locate running');
      await chat.addToolOutput({ tool: 'locate', toolCallId: 'locate', output: 'Oslo' });
      both[1].addResult('locate', { content: 'Oslo' });
      await send();
      for (const body of bodies) await both[1].read(body);
      assert.equal(chat.messages.length, 2);
      for (const transcript of both)
        assert.deepEqual(outline(transcript), [
          'user: Where?',
          'assistant: Let me see',
          'locate done',
          'assistant: Let me see now',
        ]);
    });
  }

  it('leaves a waiting tool and a waiting approval unanswered at the end', async () => {
    const tools = { locate: tool({ inputSchema }), buy: tool({ inputSchema, needsApproval: true, execute: () => '' }) };
    const { send, both } = await chatWith([uses(call('locate'), call('buy'))], { tools });
    await send({ text: 'Go' });
    for (const transcript of both) {
      assert.equal(transcript.status, 'waiting');
      transcript.end();
      assert.deepEqual(outline(transcript).slice(1), ['locate unanswered', 'buy unanswered']);
    }
  });

  it('gives the reason for a denial, and brings a removed turn back whole', async () => {
    const tools = { weather, buy: tool({ inputSchema, needsApproval: true, execute: () => '' }) };
    const steps = [uses(call('weather', { city: 'Oslo' }), call('buy')), says('As you wish')];
    const { chat, send, listed } = await chatWith(steps, { tools });
    await send({ text: 'Go' });
    const asking = chat.messages;
    await chat.addToolApprovalResponse({
      id: listed.calls.get('buy').approval.requestId,
      approved: false,
      reason: 'Too dear',
    });
    await send();
    const [whole, items] = [chat.messages, structuredClone(listed.items)];
    assert.equal(listed.calls.get('buy').approval.reason, 'Too dear');
    chat.messages = whole.slice(0, 1);
    assert.deepEqual(outline(listed), ['user: Go']);
    chat.messages = whole;
    assert.deepEqual(listed.items, items);
    chat.messages = asking;
    assert.deepEqual(outline(listed), ['user: Go', 'weather done', 'buy awaiting']);
  });

  it('follows a retry and an edit, and gives a new call the id that has come free', async () => {
    const step = (city) => uses(call('weather', { city }));
    const steps = [step('Oslo'), says('Snow'), step('Lima'), says('Sun'), says('A poem')];
    const { chat, send, listed } = await chatWith(steps, { tools: { weather } });
    await send({ text: 'Write a poem about cats' });
    await chat.regenerate();
    assert.deepEqual(outline(listed).slice(1), ['weather done', 'assistant: Sun']);
    assert.equal(listed.calls.get('weather').result.content, 'sun');
    await send({ text: 'Write a poem', messageId: chat.messages[0].id });
    assert.deepEqual(outline(listed), ['user: Write a poem', 'assistant: A poem']);
  });

  it('follows a list that is edited, reordered, prepended and cleared', async () => {
    const { chat, listed } = await chatWith([]);
    const shows = (...messages) => {
      chat.messages = messages;
      assert.deepEqual(
        outline(listed),
        messages.map(({ role, parts }) => `${role}: ${parts[0].text}`),
      );
    };
    shows(user('c'), assistant('d', 'Use port 3000'));
    const kept = listed.items[0];
    shows(user('c'), assistant('d', 'Use port 8080'));
    shows(user('a'), assistant('b'), user('c'), assistant('d', 'Use'));
    shows(user('c'), assistant('d'), user('a'), assistant('b'));
    shows(user('c'), user('d'), assistant('b'));
    assert.equal(listed.items[0], kept);
    shows();
    shows(user('e'));
  });

  it('shows an answer once that came both as a stream and in a list', async () => {
    const steps = [uses(call('weather', { city: 'Oslo' })), says('Snow')];
    const { chat, send, streamed, bodies } = await chatWith(steps, {
      tools: { weather },
      response: { generateMessageId: undefined },
    });
    await send({ text: 'Go' });
    const before = [...streamed.items];
    streamed.push(chat.messages);
    assert.deepEqual(streamed.items, before);
    assert.deepEqual(outline(streamed), ['user: Go', 'weather done', 'assistant: Snow']);
    const reloaded = await read(...bodies);
    reloaded.push([]);
    assert.equal(outline(reloaded).length, 2, 'an empty batch of events clears nothing');
  });

  for (const [reason, notice] of [
    ['length', '(limit) length'],
    ['content-filter', '(refusal) content-filter'],
    ['error', '(error)'],
  ]) {
    it(`says that an answer ended for the reason "${reason}"`, async () => {
      const { send, streamed } = await chatWith([says('Half a', reason)]);
      await send({ text: 'Go' });
      assert.deepEqual([outline(streamed), streamed.status], [['user: Go', 'assistant: Half a', notice], 'idle']);
    });
  }

  it("takes an MCP tool's output apart, and keeps what only looks like one", async () => {
    const outputs = {
      fails: { content: [], isError: true },
      finds: { content: [{ type: 'text', text: 'Two' }], structuredContent: { count: 2 }, _meta: { page: 1 } },
      page: { title: 'Q3', content: [{ type: 'paragraph' }] },
    };
    const tools = Object.fromEntries(
      Object.entries(outputs).map(([name, output]) => [name, tool({ inputSchema, execute: () => output })]),
    );
    const { send, both } = await chatWith([uses(...Object.keys(tools).map((name) => call(name))), says('Done')], {
      tools,
    });
    await send({ text: 'Go' });
    for (const { calls } of both) {
      assert.equal(calls.get('fails').status, 'error');
      assert.deepEqual(calls.get('finds').result.details, { structuredContent: { count: 2 }, _meta: { page: 1 } });
      assert.deepEqual(calls.get('page').result.content, [{ type: 'data', value: outputs.page }]);
    }
  });

  it('keeps metadata, with its time and model, and shows the files of a prompt', async () => {
    const messageMetadata = ({ part }) =>
      ({ start: { createdAt: 1000, model: 'small' }, finish: { tokens: 7 } })[part.type];
    const { send, both, listed } = await chatWith([says('A cat')], { response: { messageMetadata } });
    const files = [{ type: 'file', mediaType: 'image/png', filename: 'cat.png', url: 'data:image/png;base64,AAAA' }];
    await send({ text: 'What?', files, metadata: { createdAt: '2026-01-01T00:00:00Z' } });
    for (const { items } of both) {
      const { startedAt, model, metadata } = items[1];
      assert.deepEqual([startedAt, model, metadata], [1000, 'small', { createdAt: 1000, model: 'small', tokens: 7 }]);
    }
    assert.equal(listed.items[0].startedAt, Date.UTC(2026, 0, 1));
    assert.deepEqual(listed.items[0].attachments, [
      { type: 'media', kind: 'image', mediaType: 'image/png', data: 'AAAA', name: 'cat.png' },
    ]);
  });

  it('shows data parts as they change, but not transient ones', async () => {
    const execute = ({ writer }) => {
      writer.write({ type: 'start', messageId: 'm' });
      writer.write({ type: 'data-order', id: 'o', data: 'packed' });
      writer.write({ type: 'data-toast', data: 'Hello', transient: true });
      writer.write({ type: 'data-note', data: 1 });
      writer.write({ type: 'data-order', id: 'o', data: 'sent' });
    };
    const answer = (response) =>
      pipeUIMessageStreamToResponse({ response, stream: createUIMessageStream({ execute }) });
    const { send, both, bodies } = await chatWith([], { answer });
    await send({ text: 'Go' });
    await both[1].read(bodies[0]);
    for (const { items } of both)
      assert.deepEqual(
        items.slice(1).map(({ label, value }) => [label, value]),
        [
          ['data-order', 'sent'],
          ['data-note', 1],
        ],
      );
  });

  it('does not read a long history again for each token', async () => {
    let reads = 0;
    const counted = (message) => ({
      ...message,
      parts: message.parts.map((part) => new Proxy(part, { get: (...path) => (reads++, Reflect.get(...path)) })),
    });
    const readsFor = async (tokens) => {
      const messages = Array.from({ length: 200 }, (_, index) => counted((index % 2 ? assistant : user)(`h${index}`)));
      const { send, listed } = await chatWith([says('word '.repeat(tokens))], { messages });
      const changed = new Set();
      listed.push(messages);
      listed.subscribe((change) => change.type !== 'state' && changed.add(change.item?.id));
      reads = 0;
      await send({ text: 'Go' });
      assert.equal(changed.size, 2);
      return reads;
    };
    assert.equal(await readsFor(100), await readsFor(2));
  });
});
