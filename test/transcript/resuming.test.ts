import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { outline, pushed } from '../support/model.js';

const aiSdkText = (id, ...deltas) => [
  { type: 'text-start', id },
  ...deltas.map((delta) => ({ type: 'text-delta', id, delta })),
  { type: 'text-end', id },
];

const agUiText = (...deltas) => [
  { type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'assistant' },
  ...deltas.map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta })),
  { type: 'TEXT_MESSAGE_END', messageId: 'm' },
];

/** Two responses that make one message, and start their texts with the same word. */
const STREAMS = {
  'the AI SDK': {
    first: [
      { type: 'start', messageId: 'm' },
      ...aiSdkText('0', 'I ', 'will ', 'ask.'),
      { type: 'tool-input-available', toolCallId: 'a', toolName: 'ask', input: {} },
      { type: 'finish' },
    ],
    second: [
      { type: 'start', messageId: 'm' },
      { type: 'tool-output-available', toolCallId: 'a', output: 'Yes' },
      ...aiSdkText('0', 'I ', 'have ', 'ordered ', 'all three of them.'),
      { type: 'finish' },
    ],
    list: (text) => [{ id: 'm', role: 'assistant', parts: [{ type: 'text', text, state: 'streaming' }] }],
  },
  'AG-UI': {
    first: [
      { type: 'RUN_STARTED', runId: '1' },
      ...agUiText('I ', 'will ', 'ask.'),
      { type: 'TOOL_CALL_START', toolCallId: 'a', toolCallName: 'ask' },
      { type: 'TOOL_CALL_END', toolCallId: 'a' },
      { type: 'RUN_FINISHED', runId: '1' },
    ],
    second: [
      { type: 'RUN_STARTED', runId: '2' },
      { type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'a', content: 'Yes' },
      ...agUiText('I ', 'have ', 'ordered ', 'all three of them.'),
      { type: 'RUN_FINISHED', runId: '2' },
    ],
    list: (content) => [{ id: 'm', role: 'assistant', content }],
  },
};

const WHOLE = ['assistant: I will ask.', 'ask done', 'assistant: I have ordered all three of them.'];

for (const [name, { first, second, list }] of Object.entries(STREAMS)) {
  describe(`a stream of ${name}, after a reload`, () => {
    const events = [...first, ...second];
    const savedAt = (cut) => JSON.stringify(pushed(events.slice(0, cut)));

    it('goes on from wherever the transcript was saved', () => {
      for (let cut = 1; cut < events.length; cut++) {
        const transcript = pushed(savedAt(cut), events.slice(cut));
        assert.deepEqual([outline(transcript), transcript.status], [WHOLE, 'idle'], `at ${cut}`);
      }
    });

    it('may be told again from the start of either response', () => {
      for (let cut = first.length; cut <= events.length; cut++)
        for (const again of [events, second])
          assert.deepEqual(outline(pushed(savedAt(cut), again)), WHOLE, `at ${cut}`);
    });

    it('goes on with the text of a stored message', () => {
      assert.deepEqual(outline(pushed([list('I will ')], events.slice(4))), WHOLE);
    });

    it('shows an older message that was edited in place', () => {
      const isAiSdk = 'parts' in list('')[0];
      const said = (id, role) => ({ ...list(id)[0], id, role });
      const messages = [said('a', 'user'), said('b', 'assistant'), said('c', 'user')];
      const transcript = pushed([messages]);
      Object.assign(isAiSdk ? messages[1].parts[0] : messages[1], { [isAiSdk ? 'text' : 'content']: 'Edited' });
      transcript.push(messages);
      assert.deepEqual(outline(transcript), ['user: a', 'assistant: Edited', 'user: c']);
      Object.assign(messages[1], said('Again', 'assistant'), { id: 'b' });
      transcript.push(messages.with(2, { ...said('c and more', 'user'), id: 'c' }));
      assert.deepEqual(outline(transcript), ['user: a', 'assistant: Again', 'user: c and more']);
    });
  });
}
