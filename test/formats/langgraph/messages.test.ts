import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  AIMessage,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages';
import { pushedEach, resultsOf } from '../../support/chat-model.js';
import { outline, read } from '../../support/model.js';

const turn = (city) => [
  new HumanMessage({ id: `${city}-1`, content: `${city}?` }),
  new AIMessage({ id: `${city}-2`, content: '', tool_calls: [{ id: 'call_0', name: 'weather', args: { city } }] }),
  new ToolMessage({ id: `${city}-3`, tool_call_id: 'call_0', content: city }),
  new AIMessage({ id: `${city}-4`, content: `${city} is mild.` }),
];
const told = (city) => [`user: ${city}?`, 'weather done', `assistant: ${city} is mild.`];
const stored = mapChatMessagesToStoredMessages;
const FORMS = {
  live: (messages) => messages,
  serialised: (messages) => JSON.parse(JSON.stringify(messages)),
  stored,
  plain: (messages) => stored(messages).map(({ type, data }) => ({ ...data, type })),
  'plain, with no ids': (messages) => stored(messages).map(({ type, data }) => ({ ...data, type, id: null })),
};

for (const [name, form] of Object.entries(FORMS)) {
  test(`messages read when they are ${name}`, async () => {
    const messages = form([new SystemMessage('Be brief.'), ...turn('Oslo'), ...turn('Lima')]);
    for (const transcript of [
      pushedEach([messages]),
      pushedEach(messages),
      pushedEach([{ messages }]),
      await read(JSON.stringify(messages)),
    ]) {
      assert.deepEqual(outline(transcript), ['(context) Be brief.', ...told('Oslo'), ...told('Lima')]);
      assert.deepEqual(resultsOf(transcript), ['Oslo', 'Lima']);
    }
  });

  test(`a list that is ${name} is followed through its edits`, () => {
    const [oslo, lima] = [turn('Oslo'), turn('Lima')];
    const edited = oslo.with(3, new AIMessage({ id: 'Oslo-4', content: 'Fair.' }));
    for (const wrap of [form, (list) => ({ messages: form(list) })]) {
      const transcript = pushedEach([]);
      for (const list of [oslo, edited, [...lima, ...oslo], [...oslo, ...lima], oslo.slice(0, 2), []]) {
        const shown = (each) => [outline(each), each.items.flatMap((item) => item.result?.content ?? [])];
        assert.deepEqual(shown(pushedEach([wrap(list)], transcript)), shown(pushedEach([wrap(list)])));
      }
    }
  });
}

test('a RemoveMessage removes its message, or all of them', () => {
  const transcript = pushedEach([turn('Oslo'), { trim: { messages: [new RemoveMessage({ id: 'Oslo-2' })] } }]);
  assert.deepEqual(outline(transcript), ['user: Oslo?', 'assistant: Oslo is mild.']);
  transcript.push({ trim: { messages: [new RemoveMessage({ id: '__remove_all__' }), ...turn('Lima')] } });
  assert.deepEqual(outline(transcript), told('Lima'));
});

test("thinking, a provider's tools and citations are read from content blocks", () => {
  const url = 'https://example.org/';
  const content = [
    { type: 'reasoning', reasoning: 'Search.' },
    { type: 'server_tool_call', id: 's', name: 'web_search', args: { query: 'fjords' } },
    { type: 'server_tool_call_result', toolCallId: 's', status: 'error', output: 'Busy' },
    { type: 'text', text: 'Deep.', annotations: [{ type: 'citation', url, endIndex: 4 }] },
  ];
  const transcript = pushedEach([new AIMessage({ content })]);
  assert.deepEqual(outline(transcript), ['thinking: Search.', 'web_search error', 'assistant: Deep.']);
  assert.deepEqual(transcript.items[2].attachments, [{ type: 'source', url, citedAt: [4] }]);
});
