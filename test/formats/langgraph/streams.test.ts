import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import {
  assertReads,
  assertSurvivesDamage,
  FORECAST as REUSING,
  FORECAST_OUTLINE,
  pushedEach,
  resultsOf,
  turnsOf,
} from '../../support/chat-model.js';
import { outline, read } from '../../support/model.js';
import { collect } from '../../support/scripted-openai.js';
import { agentGraph, ask, cityTool, THREAD, weather, withChat } from './graphs.js';

/** LangGraph does not run a call whose id has been answered before. */
const FORECAST = REUSING.with(1, { calls: [['weather', { city: 'Atlantis' }, 'call_1']] });
const ALL = ['messages', 'updates', 'values'];
const forecast = (options, use, settings?) =>
  withChat(
    FORECAST,
    async (model) => use(await agentGraph(model, [weather]).stream(ask('Weather?'), { ...THREAD, ...options })),
    settings,
  );

for (const streamMode of [
  ...ALL,
  ['messages', 'updates'],
  ['messages', 'values'],
  [...ALL, 'debug', 'tasks', 'tools'],
]) {
  const expected = [...(streamMode.includes('values') ? ['user: Weather?'] : []), ...FORECAST_OUTLINE];
  for (const subgraphs of [false, true]) {
    test(`the modes ${String(streamMode)}${subgraphs ? ', with namespaces,' : ''} tell the run`, () =>
      forecast({ streamMode, subgraphs }, async (stream) => {
        const transcript = await assertReads(await collect(stream), expected);
        assert.deepEqual(resultsOf(transcript), ['Oslo: mild', 'Error: No such city']);
        assert.deepEqual(turnsOf(transcript), [[30, 12, 15]]);
        assert.equal(transcript.status, 'idle');
      }));
  }
  test(`the modes ${String(streamMode)} tell the run as server-sent events`, () =>
    forecast({ streamMode, encoding: 'text/event-stream' }, async (stream) => {
      const transcript = await read(stream);
      assert.deepEqual([outline(transcript), transcript.problems], [expected, []]);
    }));
}

test('a model that speaks the Responses API tells the same run', () =>
  forecast(
    { streamMode: ALL },
    async (stream) => assertReads(await collect(stream), ['user: Weather?', ...FORECAST_OUTLINE]),
    { useResponsesApi: true },
  ));

test("a model's own stream reads without a graph", () =>
  withChat([FORECAST[0]], async (model) => {
    const transcript = await read(await model.stream('Weather?'));
    transcript.end();
    assert.deepEqual(outline(transcript), [...FORECAST_OUTLINE.slice(0, 2), 'weather unanswered']);
  }));

for (const streamMode of [...ALL, ALL]) {
  test(`damage to the modes ${String(streamMode)} costs only what it hits`, () =>
    forecast({ streamMode }, async (stream) =>
      assertSurvivesDamage(await collect(stream), { since: 'chatcmpl-3', line: 'assistant: Oslo is mild.' }),
    ));

  test(`in the modes ${String(streamMode)}, a graph inside a tool is its call's subagent`, () => {
    const calls = ['Oslo', 'Lima'].map((city) => ['scout', { city }]);
    return withChat([{ calls }, { says: 'Both.' }], async (model) => {
      const scout = cityTool('scout', ({ city }) =>
        withChat(
          [{ calls: [['weather', { city }, 'call_0']] }, { says: `${city} is mild.` }],
          async (inner) => {
            const { messages } = await agentGraph(inner, [weather], { remembers: false }).invoke(ask(city));
            return messages.at(-1).content;
          },
          {},
          city,
        ),
      );
      const events = await collect(
        agentGraph(model, [scout]).stream(ask('Weather?'), { ...THREAD, streamMode, subgraphs: true }),
      );
      const work = (city) => ['scout done', ['weather done', `assistant: ${city} is mild.`]];
      const prompt = streamMode.includes('values') ? ['user: Weather?'] : [];
      const transcript = await assertReads(events, [...prompt, ...work('Oslo'), ...work('Lima'), 'assistant: Both.']);
      assert.deepEqual(
        transcript.items.flatMap((item) => item.items?.[0].result.content ?? []),
        ['Oslo: mild', 'Lima: mild'],
      );
    });
  });

  test(`in the modes ${String(streamMode)}, a graph that is a node goes on with the conversation`, () =>
    withChat(FORECAST, async (model) => {
      const graph = new StateGraph(MessagesAnnotation)
        .addNode('inner', agentGraph(model, [weather], { remembers: false }))
        .addEdge('__start__', 'inner')
        .compile();
      const transcript = await read(await graph.stream(ask('Weather?'), { streamMode, subgraphs: true }));
      assert.deepEqual(outline(transcript), [
        ...(streamMode === 'messages' ? [] : ['user: Weather?']),
        ...FORECAST_OUTLINE,
      ]);
    }));
}

test('a run that fails on the server says why', () =>
  withChat([], async (model) => {
    const stream = await agentGraph(model, []).stream(ask('Hi'), {
      ...THREAD,
      streamMode: ALL,
      encoding: 'text/event-stream',
    });
    assert.match(outline(await read(stream)).join(), /^user: Hi,\(error\) .*The script has ended/);
  }));

test("the server's partial messages, custom events and Python's stream parts are read", () => {
  const message = (content, response_metadata = {}) => ({ type: 'ai', id: 'a', content, response_metadata });
  const transcript = pushedEach([
    { event: 'metadata', data: { run_id: 'r', thread_id: 't' } },
    { event: 'messages/partial', data: [message('Hel')] },
    { event: 'messages/partial', data: [message('Hello', { finish_reason: 'length' })] },
    { type: 'custom', ns: [], data: { progress: 1 } },
  ]);
  assert.deepEqual([outline(transcript), transcript.problems], [['assistant: Hello', '(limit) length', 'data'], []]);
});
