import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agent, client, methods, PROTOCOL_VERSION, RequestError } from '@agentclientprotocol/sdk';
import { toAcpReply } from '../../../components/formats/acp/index.js';
import { Transcript } from '../../../components/headless.js';
import { outline, pushed } from '../../support/model.js';

const text = (words) => ({ type: 'text', text: words });
const options = [
  { optionId: 'yes', name: 'Yes', kind: 'allow_once' },
  { optionId: 'no', name: 'No', kind: 'reject_once' },
];
const request = (id, method, params?) => ({ jsonrpc: '2.0', id, method, params: { sessionId: 's', ...params } });
const response = (id, result) => ({ jsonrpc: '2.0', id, result });
const failure = (id, code, message) => ({ jsonrpc: '2.0', id, error: { code, message } });
const update = (sessionUpdate, fields) => ({ sessionId: 's', update: { sessionUpdate, ...fields } });
const chunk = (who, words, more?) => update(`${who}_chunk`, { content: text(words), ...more });
const prompt = (id, words, more?) => request(id, 'session/prompt', { prompt: [text(words)], ...more });
const state = (name, more?) => update('state_update', { state: name, ...more });
const make = { toolCallId: 'c', title: 'make', kind: 'execute', status: 'in_progress' };
const build = update('tool_call', make);
const asks = (id, more = { toolCall: { toolCallId: 'c' } } as object) =>
  request(id, 'session/request_permission', { options, ...more });
const allows = (id) => response(id, { outcome: { outcome: 'selected', optionId: 'yes' } });
const ends = (id, more?) => response(id, { stopReason: 'end_turn', ...more });
const turnEnds = ({ items }) => items.filter(({ kind }) => kind === 'turn-end');

/** Joins the SDK's agent to its client. `wire` hears both, `agentSide` the agent, and `handlers` the client's handlers. */
async function converse(work, use, onRequest = (_heard): unknown => undefined) {
  const heard = { wire: new Transcript(), agentSide: new Transcript(), handlers: new Transcript() };
  const tapped = (...transcripts) =>
    new TransformStream({
      transform(message, stream) {
        for (const transcript of transcripts) transcript.push(JSON.stringify(message));
        stream.enqueue(message);
      },
    });
  const [up, down] = [tapped(heard.wire), tapped(heard.wire, heard.agentSide)];
  const connection = agent({ name: 'shop' })
    .onRequest(methods.agent.initialize, () => ({ protocolVersion: PROTOCOL_VERSION }))
    .onRequest(methods.agent.session.new, () => ({ sessionId: 's' }))
    .onRequest(methods.agent.session.prompt, async ({ client: peer, params }) => {
      await work({
        words: params.prompt[0].text,
        tell: (told) => peer.notify(methods.client.session.update, told),
        ask: (toolCall) =>
          peer.request(methods.client.session.requestPermission, { sessionId: 's', toolCall, options }),
      });
      return { stopReason: 'end_turn' };
    })
    .connect({ readable: up.readable, writable: down.writable });
  await client({ name: 'page' })
    .onNotification(methods.client.session.update, ({ params }) => heard.handlers.push(params))
    .onRequest(methods.client.session.requestPermission, async ({ params }) => {
      heard.handlers.push(params);
      await onRequest(heard);
      const { toolCallId } = params.toolCall;
      heard.handlers.decide(toolCallId, { decision: 'allow' });
      return toAcpReply({ decision: 'allow' }, heard.handlers.calls.get(toolCallId)).result;
    })
    .connectWith({ readable: down.readable, writable: up.writable }, async (peer) => {
      await peer.request(methods.agent.initialize, { protocolVersion: PROTOCOL_VERSION });
      await peer.request(methods.agent.session.new, { cwd: '/shop', mcpServers: [] });
      const send = (words) =>
        peer.request(methods.agent.session.prompt, { sessionId: 's', prompt: [text(words)] }).catch(() => undefined);
      await use(send, heard);
    });
  connection.close();
  return heard;
}

describe('a turn between the ACP SDK’s agent and client', () => {
  it('shows a prompt once that the app has shown, each time that it is sent', async () => {
    const heard = await converse(
      async ({ words, tell }) => {
        for (const piece of words.split(/(?= )/)) await tell(chunk('user_message', piece));
        await tell(chunk('agent_message', 'Done'));
      },
      async (send, transcripts) => {
        for (const words of ['/fix cart', '/fix cart']) {
          for (const transcript of Object.values<Transcript>(transcripts)) transcript.addPrompt(words);
          await send(words);
        }
      },
    );
    const turn = ['user: /fix cart', 'assistant: Done'];
    for (const transcript of Object.values(heard)) assert.deepEqual(outline(transcript), [...turn, ...turn]);
  });

  it('waits each time that one call asks', async () => {
    const seen = [];
    await converse(
      async ({ ask }) => [await ask(make), await ask(make)],
      (send) => send('Go'),
      ({ wire, handlers }) => seen.push(wire.status, handlers.status),
    );
    assert.deepEqual(seen, Array(4).fill('waiting'));
  });

  it('goes on when a second prompt is rejected', async () => {
    let sendMore;
    const { wire } = await converse(
      async ({ words, ask, tell }) => {
        if (words === 'More') throw new RequestError(-32603, 'Busy');
        await ask(make);
        await tell(update('tool_call_update', { toolCallId: 'c', status: 'completed' }));
      },
      (send) => (sendMore = send)('Go'),
      () => sendMore('More'),
    );
    assert.deepEqual(outline(wire), ['user: Go', 'make done', 'user: More', '(error) Busy']);
    assert.deepEqual([wire.calls.get('c').approval.decision, turnEnds(wire).length], ['allow', 1]);
  });

  it('says why it failed, though only the agent is heard', async () => {
    const { agentSide } = await converse(
      async ({ ask }) => {
        for (let count = 0; count < 4; count++) await ask(make);
        throw new RequestError(-32603, 'Quota');
      },
      (send) => send('Go'),
    );
    assert.deepEqual([outline(agentSide), agentSide.status], [['make interrupted', '(error) Quota'], 'idle']);
  });

  it('does not call an allowed call interrupted when nothing more is said of it', async () => {
    const { wire } = await converse(
      async ({ ask }) => [await ask({ toolCallId: 'resolve-prompt-a', title: 'a b', kind: 'read' }), await ask(make)],
      (send) => send('Go'),
    );
    assert.deepEqual(outline(wire), ['user: Go', 'read done', 'make unanswered']);
  });
});

describe('an ACP request', () => {
  it('still waits when the client’s own request fails under the same id', () => {
    for (const method of ['session/set_mode', 'session/list']) {
      const both = [asks(3), request(3, method)];
      for (const requests of [both, both.toReversed()])
        assert.equal(pushed(prompt(2, 'Go'), build, ...requests, failure(3, -32602, 'No')).status, 'waiting');
    }
  });

  it('is told from a prompt with the same id by the code of the error', () => {
    const after = (code) => pushed(prompt(2, 'Go'), build, asks(2), failure(2, code, 'No'));
    assert.deepEqual([after(429).status, outline(after(429)).at(-1)], ['idle', '(error) No']);
    assert.deepEqual([after(-32603).status, after(-32603).calls.get('c').approval.reason], ['working', 'No']);
  });

  it('waits again when a new connection asks under an old id', () => {
    const start = (clientInfo) => request(0, 'initialize', { protocolVersion: 1, clientInfo });
    assert.equal(pushed(start('a'), build, asks(0), allows(0), start('b'), asks(0)).status, 'waiting');
  });

  it('ends when the agent withdraws it', () => {
    const transcript = pushed(prompt(2, 'Go'), build, asks(7), {
      method: '$/cancel_request',
      params: { requestId: 7 },
    });
    assert.deepEqual([transcript.status, transcript.calls.get('c').approval.decision], ['working', 'cancelled']);
  });

  it('is done once allowed, if it is about no call', () => {
    const transcript = pushed(prompt(2, 'Go'), asks(0, { title: 'Go online' }), allows(0), ends(2));
    assert.deepEqual(outline(transcript), ['user: Go', 'Go online done']);
  });

  it('waits though only the params of an elicitation are pushed', () => {
    const requestedSchema = { properties: { size: { type: 'string' } } };
    assert.equal(pushed({ sessionId: 's', mode: 'form', message: 'Size?', requestedSchema }).status, 'waiting');
  });

  it('waits when background work makes it, before or after the turn ends', () => {
    const idle = state('idle', { stopReason: 'end_turn', background: [{ type: 'tool_call', toolCallId: 'c' }] });
    assert.equal(pushed(state('running'), build, asks(0), idle).status, 'waiting');
    assert.equal(pushed(state('running'), build, idle, asks(0)).status, 'waiting');
  });
});

describe('an ACP turn', () => {
  const usage = { inputTokens: 100, outputTokens: 10, totalTokens: 110 };

  it('is still at work on a second prompt when the first ends', () => {
    const events = [prompt(1, 'A'), prompt(2, 'B'), chunk('agent_message', 'One'), ends(1), chunk('user_message', 'B')];
    assert.deepEqual(outline(pushed(...events)), ['user: A', 'user: B', 'assistant: One']);
    assert.deepEqual([pushed(...events).status, pushed(...events, ends(2)).status], ['working', 'idle']);
  });

  it('goes on when the second version rejects a prompt in mid-turn', () => {
    const start = [prompt(1, 'A'), response(1, { messageId: 'm' }), state('running'), build];
    const transcript = pushed(...start, prompt(2, 'B'), failure(2, -32603, 'Busy'));
    assert.deepEqual(outline(transcript), ['user: A', 'make running', 'user: B', '(error) Busy']);
  });

  it('shows a prompt once that is sent again under its key', () => {
    const sent = [1, 2].map((id) => prompt(id, 'A', { idempotencyKey: 'k' }));
    assert.deepEqual(outline(pushed(...sent)), ['user: A']);
  });

  it('counts once though its last state is told again', () => {
    const idle = state('idle', { stopReason: 'cancelled', usage });
    const turn = [state('running'), chunk('agent_message', 'One'), idle];
    const transcript = pushed(...turn, idle, request(5, 'session/resume'), idle, response(5, {}), ...turn);
    assert.deepEqual(
      turnEnds(transcript).map(({ inputTokens }) => inputTokens),
      [100, 100],
    );
    assert.deepEqual(pushed(request(5, 'session/resume'), idle).items, []);
  });

  it('has its tokens though no reason is given for its end', () => {
    assert.equal(turnEnds(pushed(state('running'), state('idle', { usage })))[0].inputTokens, 100);
  });

  it('counts Gemini’s thinking, which its total leaves out, for the model that answered', () => {
    const token_count = { input_tokens: 100, output_tokens: 10 };
    const _meta = { quota: { token_count, model_usage: [{ model: 'pro', token_count }] } };
    const [end] = turnEnds(pushed(prompt(1, 'A'), ends(1, { usage: { ...usage, thoughtTokens: 5 }, _meta })));
    assert.deepEqual([end.inputTokens, end.outputTokens, end.model], [100, 15, 'pro']);
  });

  it('says that it failed, or stopped for a reason of its own, with no details', () => {
    const stopped = (stopReason) => outline(pushed(state('running'), state('idle', { stopReason })));
    assert.deepEqual([stopped('error'), stopped('_budget')], [['(error)'], ['(info) _budget']]);
  });

  it('does not call a subagent done that was stopped', () => {
    const child = (fields) => update('subagent_update', { sessionId: 'child', ...fields });
    const transcript = pushed(child({ title: 'Look' }), child({ state: { state: 'idle', stopReason: 'max_tokens' } }));
    assert.deepEqual(outline(transcript), ['subagent error']);
  });

  it('keeps a summary that comes after its compaction has ended', () => {
    const compaction = (fields) => update('compaction_update', { compactionId: 'k', ...fields });
    const transcript = pushed(compaction({ status: 'completed' }), compaction({ summary: [text('So far')] }));
    assert.deepEqual(outline(transcript), ['(compaction) So far']);
  });

  it('shows none of Gemini’s own marks as the words of either party', () => {
    const retried = pushed(
      chunk('agent_message', '[MODE_UPDATE] autoEdit'),
      chunk('agent_message', 'Hal'),
      chunk('agent_thought', '_[Stream interrupted. Retrying response...]_', { _meta: { retry: true } }),
      chunk('agent_message', 'Hello'),
    );
    assert.deepEqual(outline(retried), ['(retry) Stream interrupted. Retrying response...', 'assistant: Hello']);
    const told = ['<session_context>Linux</session_context>', 'Go', '[Function Response: glob]'];
    const loaded = pushed(request(1, 'session/load'), ...told.map((words) => chunk('user_message', words)));
    assert.deepEqual(outline(loaded), ['user: Go']);
  });
});

describe('an ACP call', () => {
  const ended = (fields) =>
    [...pushed(update('tool_call', { ...make, status: 'completed', ...fields })).calls.values()][0];
  const said = (words) => [{ type: 'content', content: text(words) }];

  it('keeps the words and the code of its failure, wherever they are given', () => {
    const rawInput = { command: 'make' };
    for (const [fields, status, content, details] of [
      [{ rawOutput: { exitCode: 2, stdout: '', stderr: 'No' } }, 'error', '', { exitCode: 2, stderr: 'No' }],
      [{ status: 'failed', rawOutput: { stdout: 'One', error: { message: 'No' } } }, 'error', 'One\nNo'],
      [{ content: said('One\n<shellId: 0 completed with exit code 3>') }, 'error', 'One', { exitCode: 3 }],
      [{ status: 'failed', rawOutput: { message: 'The user rejected this tool call.' } }, 'denied'],
      [{ status: 'failed', content: said('Tool execution for "Shell" denied by policy.') }, 'denied'],
      [{ content: [{ type: 'terminal', terminalId: 't' }] }, 'done', '', { successUnknown: true }],
    ]) {
      const { result, ...call } = ended({ rawInput, ...fields });
      assert.equal(call.status, status);
      if (content !== undefined) assert.deepEqual([result.content, result.details], [content, details]);
    }
  });

  it('has line numbers only where the place of its change is known', () => {
    const firstLines = (diffs, more?) =>
      ended({ kind: 'edit', content: diffs.map((diff) => ({ type: 'diff', path: '/a', ...diff })), ...more })
        .action.files.flatMap((file) => file.diffs)
        .map(({ hunks }) => hunks?.[0].newStart);
    const [piece, lines] = [
      { oldText: 'a', newText: 'b' },
      { oldText: 'a\n', newText: 'b\n' },
    ];
    assert.deepEqual(firstLines([lines]), [1]);
    assert.deepEqual(firstLines([{ ...piece, _meta: { kind: 'modify' } }]), [1]);
    assert.deepEqual(firstLines([piece]), [undefined]);
    assert.deepEqual(firstLines([lines, lines]), [undefined, undefined]);
    assert.deepEqual(firstLines([lines], { rawInput: { oldString: 'a\n' } }), [undefined]);
    assert.deepEqual(firstLines([lines], { locations: [{ path: '/a', line: 40 }] }), [undefined]);
    const toolResponse = { structuredPatch: [{ oldStart: 40, newStart: 40, lines: ['-a', '+b'] }] };
    assert.deepEqual(firstLines([piece], { _meta: { claudeCode: { toolResponse } } }), [40]);
  });

  it('does not call a file deleted that Gemini has emptied', () => {
    const content = [{ type: 'diff', path: '/a', oldText: 'a\n', newText: '', _meta: { kind: 'delete' } }];
    assert.equal(ended({ toolCallId: 'write_file__1', kind: 'edit', content }).action.files[0].change, 'changed');
  });
});

describe('a turn from a front end', () => {
  it('shows a command that opencode stopped as interrupted, though it is reported as completed', () => {
    const output = '(no output)\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>';
    const ended = { ...make, status: 'completed', rawInput: { command: 'make' }, rawOutput: { output } };
    assert.equal(pushed([update('tool_call', ended)]).calls.get('c').status, 'interrupted');
  });

  it('shows an upload by its name', () => {
    const files = [
      { type: 'resource', resource: { uri: 'attachment:///my%20notes.txt', text: 'Hello' } },
      { type: 'image', uri: 'attachment:///100%.png', mimeType: 'image/png', data: 'AAAA' },
    ];
    const [{ attachments }] = pushed([prompt(1, '', { prompt: files })]).items;
    assert.deepEqual(
      attachments.map(({ name }) => name),
      ['my notes.txt', '100%.png'],
    );
  });
});
