import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import '../../components/formats/all.js';
import { pushed, statuses } from '../support/model.js';

const error = { message: 'Overloaded' };
const toolCall = { id: 'c', type: 'function', function: { name: 'ask', arguments: '{}' } };
const response = (id, status, fields) => ({
  type: `response.${status}`,
  sequence_number: 1,
  response: { id, object: 'response', status, output: [], ...fields },
});

describe('a request that fails after a call was handed to the app', () => {
  const forms = {
    'the Messages API': [
      {
        ...{ type: 'message', id: 'm', role: 'assistant', stop_reason: 'tool_use' },
        content: [{ type: 'tool_use', id: 'c', name: 'ask', input: {} }],
      },
      { type: 'error', error },
    ],
    'the AI SDK': [
      { type: 'start', messageId: 'm' },
      { type: 'tool-input-available', toolCallId: 'c', toolName: 'ask', input: {} },
      { type: 'finish', finishReason: 'tool-calls' },
      { type: 'start', messageId: 'm' },
      { type: 'error', errorText: error.message },
    ],
    Responses: [
      response('a', 'completed', { output: [{ type: 'function_call', id: 'f', call_id: 'c', ...toolCall.function }] }),
      response('b', 'failed', { error }),
    ],
    'Chat Completions': [
      {
        ...{ id: 'a', object: 'chat.completion.chunk' },
        choices: [{ index: 0, delta: { tool_calls: [toolCall] }, finish_reason: 'tool_calls' }],
      },
      { error },
    ],
  };
  for (const [name, events] of Object.entries(forms)) {
    it(`did not interrupt it, in ${name}`, () => {
      const transcript = pushed(events);
      assert.deepEqual([statuses(transcript), transcript.status], [{ c: 'unanswered' }, 'idle']);
      transcript.addResult('c', { content: 'Yes' });
      assert.deepEqual(statuses(transcript), { c: 'done' });
    });
  }
});

describe('an MCP result in JSON text', () => {
  const content = JSON.stringify({ content: [{ type: 'text', text: 'No such file' }], isError: true });
  const forms = {
    'Chat Completions': [
      { role: 'assistant', content: null, tool_calls: [toolCall] },
      { role: 'tool', tool_call_id: 'c', content },
    ],
    LangChain: [
      { type: 'ai', id: 'a', content: '', tool_calls: [{ id: 'c', name: 'ask', args: {} }] },
      { type: 'tool', id: 'b', tool_call_id: 'c', content },
    ],
  };
  for (const [name, messages] of Object.entries(forms)) {
    it(`says that its call failed, in ${name}`, () => {
      const { status, result } = pushed(messages).calls.get('c');
      assert.deepEqual([status, result.content], ['error', 'No such file']);
    });
  }
});

describe('a call that was cut off', () => {
  it('is interrupted when its own stream of the AI SDK fails', () => {
    for (const ending of [{ type: 'error', errorText: error.message }, { type: 'abort' }]) {
      const call = { type: 'tool-input-available', toolCallId: 'c', toolName: 'ask', input: {} };
      assert.deepEqual(statuses(pushed({ type: 'start' }, call, ending)), { c: 'interrupted' });
    }
  });

  it('does not show the exit code of the command before the one that timed out', () => {
    const output = [{ type: 'exit', exit_code: 0 }, { type: 'timeout' }].map((outcome) => ({ stdout: '', outcome }));
    const items = [
      { type: 'shell_call', id: 'a', call_id: 'c', action: { commands: ['true', 'sleep 99'] } },
      { type: 'shell_call_output', id: 'b', call_id: 'c', output },
    ];
    const { status, result } = pushed(response('r', 'completed', { output: items })).calls.get('c');
    assert.deepEqual([status, result.details], ['error', undefined]);
  });
});
