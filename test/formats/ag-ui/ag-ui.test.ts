import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { call, event, result, run, text } from '../../support/ag-ui.js';
import { outline, pushed } from '../../support/model.js';

const expected = ['thinking: Check', 'weather done', 'assistant: It is cold'];
const forms = {
  events: run('1', [
    event('REASONING_MESSAGE_START', { messageId: 'r', role: 'reasoning' }),
    event('REASONING_MESSAGE_CONTENT', { messageId: 'r', delta: 'Check' }),
    event('REASONING_MESSAGE_END', { messageId: 'r' }),
    call('weather'),
    result('weather'),
    event('STATE_SNAPSHOT', { snapshot: {} }),
    text('m', 'It is cold'),
  ]),
  chunks: run('1', [
    event('REASONING_MESSAGE_CHUNK', { messageId: 'r', delta: 'Check' }),
    event('TOOL_CALL_CHUNK', { toolCallId: 'weather', toolCallName: 'weather', delta: '{"city":' }),
    event('TOOL_CALL_CHUNK', { delta: '"Oslo"}' }),
    result('weather'),
    event('TEXT_MESSAGE_CHUNK', { messageId: 'm', delta: 'It is' }),
    event('TEXT_MESSAGE_CHUNK', { delta: ' cold' }),
  ]),
};
const snapshot = event('MESSAGES_SNAPSHOT', {
  messages: [
    { id: 'r', role: 'reasoning', content: 'Check' },
    {
      id: 'c',
      role: 'assistant',
      toolCalls: [{ id: 'weather', type: 'function', function: { name: 'weather', arguments: '{"city":"Oslo"}' } }],
    },
    { id: 'r-weather', role: 'tool', toolCallId: 'weather', content: 'Cold' },
    { id: 'm', role: 'assistant', content: 'It is cold' },
  ],
});

describe('AG-UI', () => {
  it('takes apart an MCP result that comes as JSON text, and leaves other JSON as it is', () => {
    const callsGiven = (content) => {
      const messages = snapshot.messages.map((each) => (each.role === 'tool' ? { ...each, content } : each));
      const streamed = run('1', [call('weather'), result('weather', { content })]);
      return [streamed, { ...snapshot, messages }].map((events) => pushed(events).calls.get('weather'));
    };
    const link = { type: 'resource_link', uri: 'file:///map', name: 'Map' };
    const mcp = { content: [{ type: 'text', text: 'No' }, link], structuredContent: { code: 4 }, isError: true };
    for (const { status, result } of callsGiven(JSON.stringify(mcp))) {
      assert.equal(status, 'error');
      assert.deepEqual(result.content, [mcp.content[0], { type: 'source', url: 'file:///map', title: 'Map' }]);
      assert.deepEqual(result.details, { structuredContent: { code: 4 } });
    }
    for (const json of ['{"content":[]}', '{"content":"a"}', JSON.stringify({ ...mcp, page: 2 }), '{"content":[{']) {
      for (const { status, result } of callsGiven(json)) assert.deepEqual([status, result.content], ['done', json]);
    }
  });

  for (const [name, events] of Object.entries(forms)) {
    it(`reads ${name}, unchanged by a replay or a snapshot`, () => {
      for (let count = 0; count <= events.length; count++) {
        const transcript = pushed(events.slice(0, count), events, snapshot);
        assert.deepEqual(outline(transcript), expected);
        assert.deepEqual(transcript.calls.get('weather').input, { city: 'Oslo' });
        assert.ok(transcript.items.every((item) => !item.streaming));
      }
    });
  }

  it('reads a snapshot alone, and its messages alone', () => {
    for (const given of [snapshot, [snapshot.messages]]) assert.deepEqual(outline(pushed(given)), expected);
  });

  it('stops at a run error', () => {
    assert.deepEqual(outline(pushed(run('1', [call('a')]).slice(0, -1), event('RUN_ERROR', { message: 'Down' }))), [
      'a interrupted',
      '(error) Down',
    ]);
  });

  it('waits at an interrupt, and takes the answer from the next run', () => {
    const transcript = pushed(
      run('1', [call('a')], {
        outcome: { type: 'interrupt', interrupts: [{ id: 'i', reason: 'tool_call', toolCallId: 'a' }] },
      }),
    );
    assert.deepEqual(outline(transcript), ['a awaiting']);
    const resume = [{ interruptId: 'i', status: 'resolved', payload: { approved: false } }];
    transcript.push(run('2', [], {}, { threadId: 't', runId: '2', messages: [], resume }));
    assert.deepEqual(outline(transcript), ['a denied']);
  });

  it('nests subagents, with a call of their own or without', () => {
    const [one, two] = [{ subagentRunId: 'one' }, { subagentRunId: 'two' }];
    const events = run('1', [
      call('delegate'),
      event('SUBAGENT_STARTED', { ...one, name: 'Scout', parentToolCallId: 'delegate' }),
      event('SUBAGENT_STARTED', { ...two, name: 'Helper', parentSubagentRunId: 'one' }),
      call('deep', two),
      event('SUBAGENT_ERROR', { ...two, message: 'Lost' }),
      text('m', 'No luck', one),
      event('SUBAGENT_FINISHED', one),
      result('delegate'),
    ]);
    assert.deepEqual(outline(pushed(events, events)), [
      'delegate done',
      ['Helper error', ['deep interrupted', '(error) Lost'], 'assistant: No luck'],
    ]);
  });
});
