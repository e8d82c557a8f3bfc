import assert from 'node:assert/strict';
import { test } from 'node:test';
import OpenAI from 'openai';
import {
  assertReads,
  assertSurvivesDamage,
  FORECAST,
  pushedEach,
  resultsOf,
  turnsOf,
} from '../../support/chat-model.js';
import { outline, read } from '../../support/model.js';
import { collect, withModel } from '../../support/scripted-openai.js';

const REQUEST = { model: 'scripted', messages: [] };
const chunksOf = (steps) =>
  withModel(steps, async (options) => {
    const replies = [];
    for (let left = steps.length; left > 0; left--)
      replies.push(await collect(new OpenAI(options).chat.completions.create({ ...REQUEST, stream: true })));
    return replies;
  });
const user = (content) => ({ role: 'user', content });
const answer = (content) => ({ role: 'assistant', content });
const result = (content) => ({ role: 'tool', tool_call_id: 'call_0', content });
const called = (city) => ({
  role: 'assistant',
  content: null,
  tool_calls: [{ id: 'call_0', type: 'function', function: { name: 'weather', arguments: JSON.stringify({ city }) } }],
});
const STORY = [
  'thinking: Two cities.',
  'assistant: Let me look.',
  'weather done',
  'weather done',
  'assistant: Oslo is mild.',
];
const loopOf = ([first, second, third]) => [...first, result('mild'), ...second, result('wet'), ...third];

test('chunks pair each reused call id with its own result, and add up the turn', async () => {
  const events = loopOf(await chunksOf(FORECAST));
  const transcript = await assertReads(events, STORY);
  assert.deepEqual(resultsOf(transcript), ['mild', 'wet']);
  assert.deepEqual(turnsOf(transcript), [[30, 12, 15]]);
  assert.equal(transcript.status, 'idle');
  await assertSurvivesDamage(events, { since: 'chatcmpl-3', line: 'assistant: Oslo is mild.' });
});

test('completions that all have one id stay apart', async () => {
  const events = loopOf(await chunksOf(FORECAST)).map((event) => (event.id ? { ...event, id: 'same' } : event));
  assert.deepEqual(outline(await read(events)), STORY);
  assert.deepEqual(outline(await read(events, events)), STORY);
});

test('the stream, its bytes and the whole completion agree, and a call that is handed over is unanswered', () =>
  withModel(Array(3).fill(FORECAST[0]), async (options) => {
    const { completions } = new OpenAI(options).chat;
    const streamed = await read(await completions.create({ ...REQUEST, stream: true }));
    const bytes = await read(await completions.create({ ...REQUEST, stream: true }).asResponse());
    for (const transcript of [streamed, bytes, pushedEach([await completions.create(REQUEST)])]) {
      transcript.end();
      assert.deepEqual(outline(transcript), ['thinking: Two cities.', 'assistant: Let me look.', 'weather unanswered']);
      assert.deepEqual(turnsOf(transcript), [[10, 4, 5]]);
      assert.equal(transcript.items[1].model, 'scripted');
    }
  }));

test('a history that is pushed between the streams doubles nothing, and keeps the thinking that it lacks', async () => {
  const [first, second, third] = await chunksOf(FORECAST);
  const history = [
    user('Weather?'),
    { ...called('Oslo'), content: 'Let me look.' },
    result('mild'),
    called('Atlantis'),
    result('wet'),
  ];
  const transcript = pushedEach([history.slice(0, 1), ...first, history.slice(0, 3), ...second, history, ...third]);
  transcript.push([...history, answer('Oslo is mild.')]);
  assert.deepEqual(outline(transcript), ['user: Weather?', ...STORY]);
  assert.deepEqual(resultsOf(transcript), ['mild', 'wet']);
  assert.equal(transcript.items.at(-1).kind, 'turn-end');
});

test('an edited, prepended, reordered, shortened or cleared history is followed', () => {
  const oslo = [user('Oslo?'), called('Oslo'), result('mild'), answer('Mild.')];
  const lima = [user('Lima?'), called('Lima'), result('wet'), answer('Wet.')];
  const lists = [
    oslo,
    oslo.with(3, answer('Fair.')),
    [...lima, ...oslo],
    [...oslo, ...lima],
    oslo.slice(0, 2),
    oslo.slice(0, 1),
    [],
  ];
  for (const wrap of [(list) => list, (messages) => ({ model: 'scripted', messages })]) {
    const transcript = pushedEach([]);
    for (const list of lists) {
      transcript.push(wrap(list));
      const fresh = pushedEach([wrap(list)]);
      assert.deepEqual(outline(transcript), outline(fresh));
      assert.deepEqual(
        transcript.items.map((item) => item.result?.content),
        fresh.items.map((item) => item.result?.content),
      );
    }
  }
  assert.deepEqual(resultsOf(pushedEach([oslo, lima])), ['mild', 'wet'], 'a list with nothing in common goes on');
});

test('a history reads alike as a list and as a file', async () => {
  const history = [
    { role: 'system', content: 'Be brief.' },
    user('Oslo?'),
    called('Oslo'),
    result(21),
    answer('Mild.'),
  ];
  const expected = ['(context) Be brief.', 'user: Oslo?', 'weather done', 'assistant: Mild.'];
  const file = JSON.stringify(history, null, 2);
  for (const transcript of [
    pushedEach([history, history]),
    await read(file, file),
    pushedEach([history], await read(file)),
  ]) {
    assert.deepEqual(outline(transcript), expected);
    assert.deepEqual(resultsOf(transcript), ['21']);
  }
});

test('limits, filters, refusals and errors are shown', async () => {
  const replies = await chunksOf([
    { calls: [['weather', '{"city":"Os']], finish: 'length' },
    { says: 'Well', finish: 'content_filter' },
    { refuses: 'I cannot help.' },
  ]);
  assert.deepEqual(outline(await read([...replies.flat(), { error: { message: 'Overloaded' } }])), [
    'weather interrupted',
    '(limit) length',
    'assistant: Well',
    '(refusal) content_filter',
    '(refusal) I cannot help.',
    '(error) Overloaded',
  ]);
});

test('pictures and citations are attachments', () => {
  const url_citation = { url: 'https://example.org/', title: 'Example', start_index: 0, end_index: 5 };
  const { items } = pushedEach([
    [
      user([
        { type: 'text', text: 'This?' },
        { type: 'image_url', image_url: { url: 'data:image/gif;base64,R0lG' } },
      ]),
      { ...answer('A cat. Yes.'), annotations: [{ type: 'url_citation', url_citation }] },
    ],
  ]);
  assert.deepEqual(
    items.map((item) => item.attachments),
    [
      [{ type: 'media', kind: 'image', mediaType: 'image/gif', data: 'R0lG' }],
      [{ type: 'source', url: 'https://example.org/', title: 'Example', citedAt: [5] }],
    ],
  );
});
