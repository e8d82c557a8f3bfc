import { tool } from 'ai';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { z } from 'zod';
import { toHTML, toMarkdown } from '../../../components/html/index.js';
import { call, chatWith, finish, prose } from '../../support/ai-sdk.js';
import { outline, pushed, statuses } from '../../support/model.js';

const inputSchema = z.looseObject({});
const uses = (...calls) => [...calls.flat(), finish('tool-calls')];
const done = [...prose('text', 'Done'), finish('stop')];

/** Two calls wait for approval. `everyWay` gives the chat as it was followed, and as it is after a reload. */
async function askingTwice() {
  const asking = tool({ inputSchema, needsApproval: true, execute: () => 'Bought' });
  const talk = await chatWith([uses(call('mug'), call('spoon')), done], { tools: { mug: asking, spoon: asking } });
  const { chat, listed, streamed } = talk;
  await talk.send({ text: 'Order' });
  const allow = async (id) => {
    streamed.decide(id, { decision: 'allow' });
    await chat.addToolApprovalResponse({ id: listed.calls.get(id).approval.requestId, approved: true });
  };
  const everyWay = () => [listed, streamed, pushed([chat.messages]), pushed(chat.messages), pushed(streamed.toJSON())];
  return { ...talk, allow, everyWay };
}

describe('how a call of the AI SDK went', () => {
  it('is queued while its sibling waits for an answer, and runs with it', async () => {
    const { allow, send, everyWay } = await askingTwice();
    await allow('mug');
    for (const each of everyWay()) assert.deepEqual(statuses(each), { mug: 'queued', spoon: 'awaiting' });
    await allow('spoon');
    for (const each of everyWay()) assert.deepEqual(statuses(each), { mug: 'running', spoon: 'running' });
    await send();
    for (const each of everyWay()) assert.deepEqual(statuses(each), { mug: 'done', spoon: 'done' });
  });

  for (const [allowed, other] of [
    ['mug', 'spoon'],
    ['spoon', 'mug'],
  ]) {
    it(`was not run if a prompt passed over it while it was queued: the ${allowed}`, async () => {
      const { chat, allow, streamed, everyWay } = await askingTwice();
      await allow(allowed);
      chat.messages = [...chat.messages, { id: 'u', role: 'user', parts: [{ type: 'text', text: 'Prices?' }] }];
      streamed.addPrompt('Prices?');
      streamed.push({ type: 'start', messageId: 'next' });
      for (const each of everyWay()) {
        assert.deepEqual(statuses(each), { [allowed]: 'skipped', [other]: 'interrupted' });
        assert.equal(each.calls.get(allowed).approval.decision, 'allow');
      }
    });
  }

  it('waits no more once its output has begun, though the stream does not repeat the answer', async () => {
    const { streamed } = await askingTwice();
    streamed.push({ type: 'tool-output-available', toolCallId: 'mug', output: 'Packing', preliminary: true });
    assert.equal(streamed.calls.get('mug').status, 'running');
  });

  it('is not left running when the SDK drops it at a length limit', async () => {
    const tools = { buy: tool({ inputSchema, execute: () => assert.fail('It ran') }) };
    const { send, streamed } = await chatWith([[...call('buy'), finish('length')]], { tools });
    await send({ text: 'Go' });
    assert.deepEqual([outline(streamed), streamed.status], [['user: Go', 'buy unanswered', '(limit) length'], 'idle']);
  });

  it('failed if its tool does not exist or its input does not fit', async () => {
    const tools = { write_file: tool({ inputSchema: z.object({ path: z.string() }), execute: () => '' }) };
    const { send, both } = await chatWith([uses(call('write_file'), call('brew')), done], { tools });
    await send({ text: 'Go' });
    for (const each of both) assert.deepEqual(statuses(each), { write_file: 'error', brew: 'error' });
  });
});

describe('the title of an AI SDK tool', () => {
  it('names its row, also saved and exported, unless the tool has a verb', async () => {
    const titled = (title) => tool({ title, inputSchema, execute: () => 'Yes' });
    const tools = { stock: titled('Check the stock'), bash: titled('Terminal') };
    const { send, both } = await chatWith([uses(call('stock'), call('bash', { command: 'ls' })), done], { tools });
    await send({ text: 'Go' });
    for (const transcript of [...both, pushed(both[0].toJSON())]) {
      assert.deepEqual(transcript.calls.get('stock').action, { kind: 'other', title: 'Check the stock' });
      assert.equal(transcript.calls.get('bash').action.kind, 'shell');
    }
    for (const text of [await toHTML(both[0]), await toMarkdown(both[0])]) assert.match(text, /Check the stock/);
  });
});

describe('a model that thinks in a tag, with no middleware to take it out', () => {
  it('has its thinking shown as thinking', async () => {
    const { send, both, bodies } = await chatWith([
      [...prose('text', '<think>Count them </think> Two left'), finish('stop')],
    ]);
    await send({ text: 'Go' });
    await both[1].read(bodies[0]);
    for (const each of both)
      assert.deepEqual(
        [outline(each), each.status],
        [['user: Go', 'thinking: Count them', 'assistant: Two left'], 'idle'],
      );
  });
});
