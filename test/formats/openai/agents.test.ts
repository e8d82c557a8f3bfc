import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { hostedMcpTool, webSearchTool } from '@openai/agents';
import { toAgentsReply } from '../../../components/formats/openai/index.js';
import { Transcript } from '../../../components/headless.js';
import {
  assertReads,
  assertSurvivesDamage,
  FORECAST,
  FORECAST_OUTLINE,
  pushedEach,
  resultsOf,
  turnsOf,
} from '../../support/chat-model.js';
import { outline, read } from '../../support/model.js';
import { collect } from '../../support/scripted-openai.js';
import { agent, weather, withRunner } from './agents-runs.js';
import { HOSTED } from './hosted-items.js';

const stream = { stream: true };

function answer(run, transcript, verdict) {
  const call = [...transcript.calls.values()].find(({ status }) => status === 'awaiting');
  const { callId, approve, message } = toAgentsReply(verdict, call);
  const item = run.interruptions.find(({ rawItem }) => (rawItem.callId ?? rawItem.id) === callId);
  if (approve) run.state.approve(item);
  else run.state.reject(item, { message });
  return run.state;
}

for (const useResponses of [true, false]) {
  describe(useResponses ? 'over Responses' : 'over Chat Completions', () => {
    test('a run and its history agree', () =>
      withRunner(FORECAST, useResponses, async (runner) => {
        const run = await runner.run(agent('Ada', { tools: [weather()] }), 'Weather?', stream);
        const events = await collect(run);
        const live = await assertReads(events, FORECAST_OUTLINE);
        assert.deepEqual(resultsOf(live), ['Oslo: mild', 'Error: No such city']);
        assert.deepEqual(turnsOf(live), [[30, 12, 15]]);
        assert.equal(live.status, 'idle');
        live.push(run.history);
        assert.deepEqual(outline(live), ['user: Weather?', ...FORECAST_OUTLINE]);
        const kept = FORECAST_OUTLINE.slice(useResponses ? 0 : 1);
        assert.deepEqual(outline(pushedEach([run.history])), ['user: Weather?', ...kept]);
        assert.deepEqual(outline(pushedEach([run.newItems])), kept);
        await assertSurvivesDamage(events, {
          since: useResponses ? 'resp_3' : 'chatcmpl-3',
          line: 'assistant: Oslo is mild.',
        });
      }));

    test('a handoff names the agent that takes over', () =>
      withRunner([{ calls: [['transfer_to_Bo', {}]] }, { says: 'Bo here.' }], useResponses, async (runner) => {
        const run = await runner.run(agent('Ada', { handoffs: [agent('Bo')] }), 'Hi', stream);
        for (const { calls } of [await read(run), pushedEach([run.history])]) {
          const [{ action, status, result }] = calls.values();
          assert.deepEqual(
            [action, status, result.content],
            [{ kind: 'delegate', title: 'Bo', agent: 'Bo' }, 'done', ''],
          );
        }
      }));

    for (const [decision, status] of [
      ['allow', 'done'],
      ['deny', 'denied'],
      ['always', 'denied'],
    ]) {
      test(`an approval that is answered "${decision}" leaves its call ${status}`, () =>
        withRunner([FORECAST[0], FORECAST[2]], useResponses, async (runner) => {
          const ada = agent('Ada', { tools: [weather({ needsApproval: true })] });
          const asked = await runner.run(ada, 'Weather?', stream);
          const transcript = await read(asked);
          assert.equal(transcript.status, 'waiting');
          const resumed = await runner.run(ada, answer(asked, transcript, { decision, reason: 'Not now.' }), stream);
          await transcript.read(resumed);
          for (const each of [transcript, pushedEach([resumed.history])]) {
            assert.deepEqual(outline(each).slice(-2), [`weather ${status}`, 'assistant: Oslo is mild.']);
            assert.deepEqual(resultsOf(each), [status === 'done' ? 'Oslo: mild' : 'Not now.']);
          }
        }));
    }

    test("an agent that runs as a tool is its call's subagent, and may ask too", () => {
      const steps = [
        { calls: [['scout', { input: 'Oslo?' }, 'call_0']] },
        { calls: FORECAST[0].calls },
        { says: 'Mild.' },
        { says: 'Mild.' },
      ];
      return withRunner(steps, useResponses, async (runner) => {
        const transcript = new Transcript();
        const scout = agent('Scout', { tools: [weather({ needsApproval: true })] });
        const ada = agent('Ada', {
          tools: [scout.asTool({ toolName: 'scout', onStream: (event) => transcript.push(event) })],
        });
        const asked = await runner.run(ada, 'Weather?', stream);
        await transcript.read(asked);
        assert.deepEqual(outline(transcript), ['scout running', ['weather awaiting']]);
        const resumed = await runner.run(ada, answer(asked, transcript, { decision: 'allow' }), stream);
        await transcript.read(resumed);
        transcript.push(resumed.history);
        assert.deepEqual(outline(transcript), [
          'user: Weather?',
          'scout done',
          ['weather done', 'assistant: Mild.'],
          'assistant: Mild.',
        ]);
        assert.deepEqual(turnsOf(transcript), [[40, 16, 20]]);
      });
    });
  });
}

test("a refusal in the app's own words stays a refusal", () =>
  withRunner([FORECAST[0], FORECAST[2]], true, async (runner) => {
    const ada = agent('Ada', { tools: [weather({ needsApproval: true })] });
    const asked = await runner.run(ada, 'Weather?', stream);
    const transcript = await read(asked);
    asked.state.reject(asked.interruptions[0], { message: 'No.' });
    const resumed = await runner.run(ada, asked.state, stream);
    await transcript.read(resumed);
    transcript.push(resumed.history);
    assert.equal(transcript.calls.get('call_0').status, 'denied');
  }));

test('hosted tools and their approvals read alike in a run and in its history', () => {
  const request = { type: 'mcp_approval_request', id: 'mcpr_1', name: 'refund', server_label: 'shop', arguments: '{}' };
  const ran = { ...request, type: 'mcp_call', id: 'mcp_1', approval_request_id: 'mcpr_1', output: 'Refunded' };
  return withRunner(
    [{ items: [...HOSTED[0].items, request] }, { items: [ran], says: 'Done.' }],
    true,
    async (runner) => {
      const shop = hostedMcpTool({ serverLabel: 'shop', connectorId: 'shop', requireApproval: 'always' });
      const ada = agent('Ada', { tools: [webSearchTool(), shop] });
      const asked = await runner.run(ada, 'Refund it', stream);
      const transcript = await read(asked);
      const resumed = await runner.run(ada, answer(asked, transcript, { decision: 'allow' }), stream);
      await transcript.read(resumed);
      const expected = ['web_search done', 'refund done', 'assistant: Done.'];
      assert.deepEqual(outline(transcript), expected);
      for (const each of [transcript, new Transcript()])
        assert.deepEqual(outline(pushedEach([resumed.history], each)), ['user: Refund it', ...expected]);
    },
  );
});

test("a model that is not OpenAI's is read from the SDK's own events", () =>
  withRunner(FORECAST, true, async (runner) => {
    const events = (await collect(runner.run(agent('Ada', { tools: [weather()] }), 'Weather?', stream)))
      .filter(({ data }) => data?.type !== 'model')
      .map((event) => (event.data ? { ...event, data: { ...event.data, providerData: undefined } } : event));
    assert.deepEqual(outline(await read(events, events)).toSorted(), FORECAST_OUTLINE.toSorted());
  }));
