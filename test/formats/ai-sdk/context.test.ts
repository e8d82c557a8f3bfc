import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Transcript } from '../../../components/headless.js';

const reply = (id, metadata) => ({ id, role: 'assistant', parts: [{ type: 'text', text: id }], metadata });

it("takes the context's use from the latest reply that states it, also when it shrinks or older ones come", () => {
  const transcript = new Transcript();
  const full = reply('b', { contextUsed: 900, contextSize: 1000 });
  transcript.push([full, reply('c', { contextUsed: 'much' })]);
  assert.deepEqual(transcript.context, { used: 900, size: 1000 });
  transcript.push([reply('a', { contextUsed: 5 }), full]);
  assert.deepEqual(transcript.context, { used: 900, size: 1000 });
  transcript.push([reply('b', { contextUsed: 200, contextSize: 1000 })]);
  assert.deepEqual(transcript.context, { used: 200, size: 1000 });
});

it("takes the context's use from a stream's metadata", () => {
  const transcript = new Transcript();
  transcript.push({ type: 'start', messageId: 'a', messageMetadata: { contextSize: 1000 } });
  transcript.push({ type: 'message-metadata', messageMetadata: { contextUsed: 40 } });
  assert.deepEqual(transcript.context, { used: 40, size: 1000 });
});
