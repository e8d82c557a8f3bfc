import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Command, interrupt, MemorySaver, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { toLangGraphReply } from '../../../components/formats/langgraph/index.js';
import { FORECAST, pushedEach } from '../../support/chat-model.js';
import { outline, read } from '../../support/model.js';
import { agentGraph, ask, cityTool, THREAD, weather, withChat } from './graphs.js';

const OPTIONS = { ...THREAD, streamMode: ['messages', 'updates', 'values'], subgraphs: true };
const waiting = ({ calls }) => [...calls.values()].filter(({ status }) => status === 'awaiting');

/** Runs a graph that asks `value` before its tools run, and gives what the graph was resumed with. */
function resumedWith(value, verdicts, check = (_calls) => undefined) {
  const calls = ['Oslo', 'Lima'].slice(0, verdicts.length).map((city) => ['weather', { city }]);
  return withChat([{ calls }, FORECAST[2]], async (model) => {
    let got;
    const graph = agentGraph(model, [weather], { review: () => void (got = interrupt(value)) });
    const transcript = await read(await graph.stream(ask('Weather?'), OPTIONS));
    const asked = waiting(transcript);
    assert.deepEqual(
      asked.map(({ name }) => name),
      calls.map(([name]) => name),
    );
    check(asked);
    const replies = asked.map((call, index) => {
      const reply = toLangGraphReply(verdicts[index], call, transcript);
      transcript.decide(call.id, verdicts[index]);
      return reply;
    });
    assert.deepEqual(replies.slice(0, -1).filter(Boolean), []);
    await transcript.read(await graph.stream(new Command(replies.at(-1)), OPTIONS));
    assert.equal(outline(transcript).at(-1), 'assistant: Oslo is mild.');
    return got;
  });
}

const review = (cities, allowedDecisions) => ({
  actionRequests: cities.map((city) => ({ name: 'weather', args: { city }, description: `Look at ${city}?` })),
  reviewConfigs: [{ actionName: 'weather', allowedDecisions }],
});

test('a review of several calls is answered once all are decided', async () => {
  const verdicts = [{ decision: 'allow' }, { decision: 'deny', reason: 'Too far' }];
  assert.deepEqual(await resumedWith(review(['Oslo', 'Lima'], ['approve', 'edit', 'reject']), verdicts), {
    decisions: [{ type: 'approve' }, { type: 'reject', message: 'Too far' }],
  });
});

test('what a review does not list is neither offered nor granted', async () => {
  const check = ([call]) => assert.deepEqual(call.approval.options, [{ id: 'reject', decision: 'deny' }]);
  assert.deepEqual(await resumedWith(review(['Oslo'], ['reject']), [{ decision: 'allow' }], check), {
    decisions: [{ type: 'reject' }],
  });
});

test("the agent inbox's requests, a single call's and plain ones are each answered in their own shape", async () => {
  const inbox = {
    action_request: { action: 'weather', args: { city: 'Oslo' } },
    config: { allow_accept: true, allow_ignore: true },
  };
  const single = { type: 'tool_approval', tool_call_id: 'call_1_0', name: 'weather', args: { city: 'Oslo' } };
  assert.deepEqual(await resumedWith([inbox], [{ decision: 'allow' }]), [{ type: 'accept', args: null }]);
  assert.deepEqual(await resumedWith(inbox, [{ decision: 'deny' }]), { type: 'ignore', args: null });
  assert.deepEqual(await resumedWith(single, [{ decision: 'allow' }]), { type: 'approve' });
  assert.equal(await resumedWith('Go on?', [{ decision: 'allow' }]), true);
  assert.equal(await resumedWith('Go on?', [{ decision: 'always' }]), false);
});

test("a subagent's interrupt is asked once, on its own call, which a refusal leaves denied", () =>
  withChat(
    [
      { calls: [['scout', { city: 'Oslo' }, 'call_0']] },
      { calls: FORECAST[0].calls },
      { says: 'No.' },
      { says: 'Sorry.' },
    ],
    async (model) => {
      const inner = agentGraph(model, [cityTool('weather', () => (interrupt('Look?') ? 'Mild' : 'Skipped'))], {
        remembers: false,
      });
      const graph = agentGraph(model, [
        cityTool('scout', async () => (await inner.invoke(ask('Oslo'))).messages.at(-1).content),
      ]);
      const transcript = await read(await graph.stream(ask('Weather?'), OPTIONS));
      const [call, other] = waiting(transcript);
      assert.deepEqual([call.name, call.approval.description, other], ['weather', 'Look?', undefined]);
      transcript.decide(call.id, { decision: 'deny' });
      await transcript.read(await graph.stream(new Command(toLangGraphReply({ decision: 'deny' }, call)), OPTIONS));
      assert.deepEqual(outline(transcript), [
        'user: Weather?',
        'scout done',
        ['weather denied', 'assistant: No.'],
        'assistant: Sorry.',
      ]);
    },
  ));

test('an interrupt that is about no call has a row of its own, and its choices are a question', async () => {
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('pick', () => ({
      messages: [{ role: 'assistant', content: interrupt({ question: 'Where?', options: ['Oslo', 'Lima'] }) }],
    }))
    .addEdge('__start__', 'pick')
    .compile({ checkpointer: new MemorySaver() });
  const transcript = await read(await graph.stream(ask('Go'), OPTIONS));
  const [call] = waiting(transcript);
  assert.deepEqual(
    call.action.questions.map(({ text, choices }) => [text, choices.map(({ label }) => label)]),
    [['Where?', ['Oslo', 'Lima']]],
  );
  const reopened = pushedEach([await graph.getState(THREAD)]);
  assert.deepEqual(outline(reopened), ['user: Go', 'interrupt awaiting']);
  reopened.end();
  assert.equal(outline(reopened).at(-1), 'interrupt unanswered');
  const choose = (city) => toLangGraphReply({ decision: 'allow', answers: { 'Where?': city } }, call);
  assert.deepEqual(Object.values(choose('Mars').resume), [false]);
  await transcript.read(await graph.stream(new Command(choose('Lima')), OPTIONS));
  assert.deepEqual(outline(transcript), ['user: Go', 'interrupt done', 'assistant: Lima']);
});
