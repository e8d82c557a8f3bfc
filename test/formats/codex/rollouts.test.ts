import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import '../../../components/formats/all.js';
import { changedFiles, totalUsage } from '../../../components/headless.js';
import { RowTree } from '../../../components/queries/row-tree.js';
import { outline, read, savedRun } from '../../support/model.js';

const item = (payload) => ({ type: 'response_item', payload });
const event = (type, fields = {}) => ({ type: 'event_msg', payload: { type, ...fields } });
const meta = (fields = {}) => ({ type: 'session_meta', payload: { id: 'main', cwd: '/shop', ...fields } });
const said = (role, ...texts) =>
  item({ type: 'message', role, content: texts.map((text) => ({ type: 'input_text', text })) });
const call = (id, name, input) => item({ type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) });
const script = (id, input) => item({ type: 'custom_tool_call', call_id: id, name: 'exec', input });
const output = (id, text) => item({ type: 'function_call_output', call_id: id, output: text });
const lines = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const log = (...records) =>
  lines(records.map((record, at) => ({ timestamp: new Date(1e12 + at * 1000).toISOString(), ...record })));

/** Reads the files, and checks that reading them twice changes nothing. */
async function opened(...texts) {
  const [once, twice] = [await read(...texts), await read(...texts, ...texts)];
  for (const transcript of [once, twice]) transcript.end();
  assert.deepEqual(once.problems, []);
  assert.deepEqual(savedRun(twice), savedRun(once));
  return once;
}

describe("Codex's rollouts", () => {
  it('puts commands in the context group when their ends say that they only read', async () => {
    const transcript = await read(log(meta()));
    const tree = new RowTree(transcript);
    transcript.subscribe((change) => tree.note(change));
    for (const path of ['a', 'b', 'c']) {
      const end = { call_id: path, command: ['cat', path], parsed_cmd: [{ type: 'read', path }], exit_code: 0 };
      for (const record of [call(path, 'exec_command', { cmd: `cat ${path}` }), event('exec_command_end', end)]) {
        transcript.push({ timestamp: '2026-12-25T10:00:00Z', ...record });
        tree.refresh();
      }
    }
    const [context, ...others] = tree.root.children[0].children[0].children;
    assert.deepEqual([context.type, context.tally?.counts.read, others], ['context', 3, []]);
  });

  it('keeps a command whose end does not repeat it', async () => {
    const begin = event('exec_command_begin', { call_id: 'a', command: ['bash', '-lc', 'make'] });
    const { calls } = await opened(log(meta(), begin, event('exec_command_end', { call_id: 'a', exit_code: 2 })));
    assert.deepEqual([calls.get('a').action.command, calls.get('a').status], ['make', 'error']);
  });

  it('reads the oldest, which have no envelope', async () => {
    const records = [
      said('user', '<environment_context>\n<cwd>/shop</cwd>\n</environment_context>'),
      said('user', 'Go'),
      call('a', 'shell', { command: ['bash', '-lc', 'false'] }),
      output('a', JSON.stringify({ output: 'no', metadata: { exit_code: 1, duration_seconds: 0.2 } })),
      call('b', 'shell', {
        command: ['apply_patch', '*** Begin Patch\n*** Add File: a\n+1\n*** Delete File: b\n*** End Patch'],
      }),
      output('b', JSON.stringify({ output: 'Success.', metadata: { exit_code: 0 } })),
      said('assistant', 'Done'),
      said('user', 'Go'),
    ].flatMap(({ payload }) => [{ record_type: 'state' }, payload]);
    const transcript = await opened(
      lines([{ id: 'old', timestamp: '2025-08-01T00:00:00Z', instructions: null }, ...records]),
    );
    assert.deepEqual(outline(transcript), ['user: Go', 'shell error', 'shell done', 'assistant: Done', 'user: Go']);
    assert.deepEqual(transcript.calls.get('a').result, { content: 'no', error: true, details: { exitCode: 1 } });
    assert.deepEqual(
      transcript.calls.get('b').action.files.map(({ change }) => change),
      ['added', 'deleted'],
    );
    assert.equal(transcript.cwd, '/shop');
  });

  it("shows once what is told twice, and only the user's words as a prompt", async () => {
    const prompt = '# Context from my IDE setup:\n\n## Active file: a.js\n\n## My request for Codex:\nGo\n';
    const count = event('token_count', {
      info: {
        total_token_usage: { total_tokens: 12 },
        last_token_usage: { input_tokens: 10, cached_input_tokens: 4, output_tokens: 2 },
      },
    });
    const action = { type: 'search', query: 'carts' };
    const transcript = await opened(
      log(
        meta(),
        said('developer', 'Be good'),
        said('user', '# AGENTS.md instructions for /shop\n\nBe brief', '<user_instructions>x</user_instructions>'),
        said('user', prompt),
        event('user_message', { message: prompt, images: [] }),
        ...['One', 'Two'].map((text) => event('agent_reasoning', { text })),
        item({ type: 'reasoning', summary: [{ text: 'One' }, { text: 'Two' }] }),
        call('a', 'exec_command', { cmd: 'cat a.js' }),
        event('exec_command_end', {
          call_id: 'a',
          command: ['/bin/zsh', '-lc', 'cat a.js'],
          cwd: '/shop',
          parsed_cmd: [{ type: 'read', path: 'a.js' }],
          aggregated_output: 'x',
          exit_code: 0,
        }),
        output('a', 'Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code 0\nOutput:\nx'),
        event('web_search_end', { call_id: 'ws', query: 'carts', action }),
        item({ type: 'web_search_call', status: 'completed', action }),
        call('m', 'mcp__docs__read', {}),
        event('mcp_tool_call_end', {
          call_id: 'm',
          invocation: { server: 'docs', tool: 'read' },
          result: { Err: 'Gone' },
        }),
        output('m', 'err: Gone'),
        count,
        count,
        event('agent_message', { message: 'Done' }),
        said('assistant', 'Done'),
        { type: 'compacted', payload: { message: 'So far', replacement_history: [said('user', 'Go').payload] } },
        event('context_compacted'),
      ),
    );
    assert.deepEqual(outline(transcript).slice(1), [
      'user: Go',
      'thinking: One',
      'thinking: Two',
      'exec_command done',
      'web_search done',
      'mcp__docs__read error',
      'assistant: Done',
      '(compaction) So far',
    ]);
    assert.deepEqual(transcript.calls.get('a').action, { kind: 'read', path: '/shop/a.js' });
    assert.deepEqual([transcript.items.at(-1).inputTokens, transcript.items.at(-1).cachedTokens], [10, 4]);
  });

  it('follows a running command to its end, and leaves one that has none unanswered', async () => {
    const running = (id, text) =>
      `Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID ${id}\nOutput:\n${text}`;
    const transcript = await opened(
      log(
        meta(),
        call('a', 'exec_command', { cmd: 'make' }),
        output('a', running(7, '1\n')),
        call('b', 'write_stdin', { session_id: 7, chars: '' }),
        output('b', 'Wall time: 1 seconds\nProcess exited with code 2\nOutput:\n2\n'),
        call('c', 'exec_command', { cmd: 'serve' }),
        output('c', running(8, 'up')),
      ),
    );
    assert.deepEqual(outline(transcript), ['exec_command error', 'exec_command unanswered']);
    assert.equal(transcript.calls.get('a').result.content, '1\n2\n');
    assert.equal(transcript.calls.get('c').output, 'up');
  });

  it('tells refusals and aborts from failures, and calls with one id from each other', async () => {
    const outputs = [
      'exec command rejected by user',
      'aborted by user after 2.0s',
      'Exit code: 0\nWall time: 0 seconds\nOutput:\nrejected by user',
    ];
    const transcript = await opened(
      log(
        meta(),
        ...outputs.flatMap((text) => [call('call_0', 'shell_command', { command: 'ls' }), output('call_0', text)]),
        said('user', '<turn_aborted>\nStop\n</turn_aborted>'),
        event('turn_aborted'),
      ),
    );
    assert.deepEqual(outline(transcript), [
      'shell_command denied',
      'shell_command interrupted',
      'shell_command done',
      '(interrupt)',
    ]);
  });

  it('keeps a turn that was rolled back, apart', async () => {
    const turn = (id) => [
      event('task_started', { turn_id: id }),
      said('user', id),
      said('assistant', 'Yes'),
      event('task_complete', { turn_id: id }),
    ];
    const transcript = await opened(
      log(meta(), ...turn('A'), ...turn('B'), event('thread_rolled_back', { num_turns: 1 }), ...turn('C')),
    );
    assert.deepEqual(outline(transcript), [
      'user: A',
      'assistant: Yes',
      'activity',
      ['user: B', 'assistant: Yes'],
      'user: C',
      'assistant: Yes',
    ]);
  });

  it("leaves out the parent's history that a forked subagent starts with", async () => {
    const [before, id, after] = [1, 2, 3].map((time) => `0000000${time}-0000-7000-8000-000000000000`);
    const start = [event('task_started', { turn_id: before }), said('user', 'Go')];
    const parent = log(
      meta(),
      ...start,
      call('s', 'spawn_agent', { message: 'Look' }),
      output('s', JSON.stringify({ agent_id: id })),
    );
    const source = { subagent: { thread_spawn: { parent_thread_id: 'main' } } };
    const child = log(
      meta({ id, source, forked_from_id: 'main' }),
      meta(),
      ...start,
      event('task_started', { turn_id: after }),
      said('user', 'Look'),
      said('assistant', 'Fine'),
      event('task_complete', { turn_id: after }),
    );
    assert.deepEqual(outline(await opened(parent)), ['user: Go', 'spawn_agent unanswered']);
    assert.deepEqual(outline(await opened(parent, child)), ['user: Go', 'spawn_agent done', ['assistant: Fine']]);
  });

  it('shows a script that leaves no item', async () => {
    const done = 'Script completed\nWall time 0.1 seconds\nOutput:\n';
    const { calls } = await opened(
      log(
        meta(),
        script('a', 'text(1 + 1)'),
        output('a', `${done}2`),
        script('b', 'await tools.update_plan({ plan: [{ step: "Fix (it): now", status: "pending" },] })'),
        output('b', done),
      ),
    );
    assert.deepEqual([calls.get('a').action.language, calls.get('a').result.content], ['javascript', '2']);
    assert.deepEqual(calls.get('b').action.steps, [{ text: 'Fix (it): now', status: 'pending' }]);
  });

  it('says why a rule, a hook or a reviewer refused, and counts no file of a call that never ran', async () => {
    const rejected = (text) =>
      `exec_command failed: CreateProcess { message: ${JSON.stringify(`Rejected(${JSON.stringify(text)})`)} }`;
    const risk = 'This action was rejected due to unacceptable risk.\nReason: It says "rm".';
    const patch = '*** Begin Patch\n*** Add File: a\n+tea\n*** End Patch';
    for (const [name, text, status, content = text] of [
      ['exec_command', rejected('rejected by user'), 'denied', ''],
      ['exec_command', rejected('`touch a` rejected: No touching'), 'denied', '`touch a` rejected: No touching'],
      ['exec_command', rejected(`${risk}\nThe agent must not attempt to do it.`), 'denied', risk],
      ['exec_command', 'approval policy is Never; reject command', 'denied'],
      ['apply_patch', 'Command blocked by PreToolUse hook: Not today', 'denied'],
      ['apply_patch', 'patch rejected: writing outside of the project; rejected by user approval settings', 'denied'],
      ['apply_patch', 'The automatic permission approval review did not finish before its deadline.', 'skipped'],
      ['apply_patch', 'Any words of a hook', 'error'],
      ['spawn_agent', 'Provide one of: message or items', 'error'],
      ['request_permissions', '{"permissions":{"network":null},"scope":"turn"}', 'denied', ''],
    ]) {
      const made = item({ type: 'custom_tool_call', call_id: 'a', name, input: patch });
      const transcript = await opened(log(meta(), made, output('a', text)));
      const shown = transcript.calls.get('a');
      assert.deepEqual([shown.status, shown.result.content, changedFiles(transcript)], [status, content, []]);
    }
    const declined = event('item_completed', { item: { type: 'CommandExecution', id: 'a', status: 'declined' } });
    const { calls } = await opened(
      log(meta(), call('a', 'exec_command', { cmd: 'rm' }), declined, output('a', rejected(risk))),
    );
    assert.deepEqual([calls.get('a').status, calls.get('a').result.content], ['denied', risk]);
  });

  it("does not take a script's success for that of its command", async () => {
    const done = 'Script completed\nWall time 0.1 seconds\nOutput:\n1 failed';
    const { calls } = await opened(
      log(meta(), script('a', 'await tools.exec_command({ cmd: "make" })'), output('a', done)),
    );
    assert.deepEqual(calls.get('a').result.details, { successUnknown: true });
  });

  it('counts each request once, also the one that compacts, and shows its summary once', async () => {
    const tokens = (input_tokens) => ({ input_tokens, output_tokens: 0, total_tokens: input_tokens });
    const record = (response_id, input) => ({
      type: 'token_usage_record',
      payload: { response_id, usage: tokens(input) },
    });
    const count = (last, total) =>
      event('token_count', { info: { last_token_usage: tokens(last), total_token_usage: tokens(total) } });
    const message = 'Another language model started to solve this problem.\nSo far';
    const transcript = await opened(
      log(
        meta(),
        count(7, 7),
        ...[record('a', 900), count(900, 907), record('b', 900), count(900, 1807)],
        ...[said('assistant', 'So far'), record('c', 950), { type: 'compacted', payload: { message } }],
        ...[count(0, 1807), count(900, 1807), record('d', 200), count(200, 2007)],
      ),
    );
    assert.deepEqual([totalUsage(transcript).inputTokens, outline(transcript)], [2957, ['(compaction) So far']]);
  });

  it('starts a turn with /review, whether or not the log marks its turns', async () => {
    const review = (...start) => [
      event('entered_review_mode', { user_facing_hint: 'current changes' }),
      ...start,
      event('user_message', { message: 'Review the changes.' }),
      said('user', '<user_action>Fine</user_action>'),
      event('exited_review_mode'),
      said('assistant', 'Fine'),
    ];
    const marked = [...review(event('task_started', { turn_id: 'B' })), event('task_complete', { turn_id: 'C' })];
    for (const records of [review(), marked]) {
      const { items } = await opened(log(meta(), said('user', 'Go'), said('assistant', 'Done'), ...records));
      assert.deepEqual(
        items.map(({ kind, from, topic, text }) => (from === 'user' ? text : (topic ?? kind))),
        ['Go', 'message', 'turn-end', '/review current changes', 'context', 'message', 'turn-end'],
      );
    }
  });

  it("shows another agent's words as neither the user's nor this agent's", async () => {
    const sent = (text) =>
      `<codex_delegation>\n  <source_thread_id>till</source_thread_id>\n  <input>${text}</input>\n</codex_delegation>`;
    const mail = (content) => ({ author: '/root/stock', recipient: '/root', content, trigger_turn: false });
    const given = (name, text) => ({ type: 'function_call_output', id: name, name, output: text });
    const reply =
      '<send_user_message_question_reply>[{"question":"Which?","answer":"Red"}]</send_user_message_question_reply>';
    const transcript = await opened(
      log(
        meta(),
        said('user', sent('a &lt; b')),
        event('user_message', { message: sent('a &lt; b') }),
        item(given('send_message_to_thread', sent('Two'))),
        event('item_completed', {
          item: { ...given('send_message_to_thread', sent('Two')), type: 'FunctionCallOutput' },
        }),
        { type: 'inter_agent_communication', payload: mail('Three') },
        said('assistant', JSON.stringify(mail('Four'))),
        item(given('goal_objective', 'Tidy')),
        said('user', reply),
        event('user_message', { message: reply }),
      ),
    );
    assert.deepEqual(
      transcript.items.map(({ sender, from, text }) => `${sender ?? from}: ${text}`),
      ['till: a < b', 'till: Two', '/root/stock: Three', '/root/stock: Four', 'user: Which?\nRed'],
    );
  });
});
