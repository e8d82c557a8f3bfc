import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { changedFiles, describeSuggestions, toControlResponse } from '../../../components/headless.js';
import { ended, log, notification, queue, resultWith, system } from '../../support/claude-records.js';
import { ask, call, prompt, result, turnEnd } from '../../support/events.js';
import { outline, pushed } from '../../support/model.js';

const only = (...events) => pushed(...events).calls.get('a');

describe('background work', () => {
  const launches = {
    'a command': [call('a'), resultWith('a', 'Started.', { backgroundTaskId: 't' })],
    'a monitor': [call('a', 'Monitor'), resultWith('a', 'Started.', { taskId: 't', timeoutMs: 1 })],
    'a monitor, by its text': [call('a', 'Monitor'), result('a', 'Monitor started (task t, persistent).')],
    'a workflow': [call('a', 'Workflow'), resultWith('a', 'Started.', { status: 'async_launched', taskId: 't' })],
    'a remote agent': [call('a', 'Agent'), resultWith('a', 'Started.', { status: 'remote_launched', taskId: 't' })],
    "a server's task": [
      call('a', 'mcp__ci__build'),
      system('task_started', { task_id: 't', tool_use_id: 'a', task_type: 'mcp_task' }),
      result('a'),
    ],
  };
  for (const [name, events] of Object.entries(launches)) {
    it(`${name} waits for an outcome, which may be in the queue alone`, () => {
      assert.equal(only(events, turnEnd()).status, 'background');
      assert.equal(ended(events).calls.get('a').status, 'unanswered');
      const { status, result } = only(
        events,
        queue('enqueue', notification({ 'task-id': 't', status: 'failed', summary: 'It broke' })),
      );
      assert.deepEqual([status, result.content], ['error', 'It broke']);
    });
  }

  it('is interrupted when it is killed', () => {
    const killed = system('task_updated', { task_id: 't', patch: { status: 'killed', end_time: 5 } });
    const { status, endedAt } = only(launches['a command'], killed);
    assert.deepEqual([status, endedAt], ['interrupted', 5]);
    const complaint = result('k', 'Shell t is not running, so cannot be killed (status: killed)', { error: true });
    assert.equal(only(launches['a command'], call('k', 'KillShell'), complaint).status, 'interrupted');
  });

  it("shows a monitor's events once, and goes on", () => {
    const [one, two] = ['ERROR 1', '<status>failed</status>'].map((event) =>
      notification({ 'task-id': 't', summary: 'Log', event }),
    );
    const transcript = pushed(
      launches['a monitor'],
      queue('enqueue', one),
      queue('dequeue'),
      prompt(one),
      queue('enqueue', two),
    );
    assert.deepEqual(outline(transcript), [
      'Monitor background',
      '(task) Log\nERROR 1',
      '(task) Log\n<status>failed</status>',
    ]);
  });

  it('keeps the warning of its launch, and why it failed beside its report', () => {
    const launch = [
      call('a', 'Workflow'),
      resultWith('a', 'Started.', { status: 'async_launched', taskId: 't', warning: 'Unpushed' }),
    ];
    const failed = prompt(notification({ 'task-id': 't', status: 'failed', summary: 'No quota', result: 'Half' }));
    assert.deepEqual(
      [only(launch).result.content, only(launch, failed).result.content],
      ['Started.\nUnpushed', 'No quota\n\nHalf'],
    );
  });

  it('gives its outcome to a receipt whose call is not in the log', () => {
    const done = queue('enqueue', notification({ 'task-id': 't', status: 'completed', summary: 'Built' }));
    assert.equal(pushed(launches['a command'][1], done).items[0].result.content, 'Built');
  });

  it('is told by a notice if its call is not in the log', () => {
    assert.deepEqual(
      outline(pushed(system('task_notification', { task_id: 't', status: 'completed', summary: 'Built' }))),
      ['(task) Built'],
    );
  });
});

describe('a call', () => {
  it('that a hook refuses is denied', () => {
    const denials = turnEnd({ permission_denials: [{ tool_use_id: 'a' }] });
    assert.equal(only(call('a'), result('a', 'Not here', { error: true }), denials).status, 'denied');
    assert.equal(only(log(call('a'), result('a', 'PreToolUse:Bash hook error: no', { error: true }))).status, 'denied');
  });

  it('that is deferred has no result until the session is resumed', () => {
    const events = [call('a'), turnEnd({ deferred_tool_use: { id: 'a', name: 'Bash', input: {} } })];
    assert.deepEqual([only(events).status, only(events, result('a')).status], ['unanswered', 'done']);
  });

  it("to a server's tool is no edit, and keeps its structured result", () => {
    const data = { structuredContent: { etag: 1 }, _meta: { ui: 'x' } };
    for (const answer of [
      resultWith('a', 'ok', { ...data, success: false }),
      { ...result('a', 'ok'), mcpMeta: data },
    ]) {
      const { action, status, result } = only(call('a', 'mcp__s3__write_file', { path: 'a' }), answer);
      assert.deepEqual(
        [action, status, result.details],
        [{ kind: 'other', server: 's3', tool: 'write_file' }, 'done', data],
      );
    }
  });

  it("that edits keeps the file's tabs", () => {
    const structuredPatch = [{ oldStart: 1, newStart: 1, lines: ['-  a', '+  b'] }];
    const data = { originalFile: '\ta\n', oldString: 'a', newString: 'b', structuredPatch };
    assert.deepEqual(only(call('a', 'Edit'), resultWith('a', 'ok', data)).result.details.patch[0].lines, [
      '-\ta',
      '+\tb',
    ]);
  });

  it('that writes what was there changes no line', () => {
    const data = { type: 'update', content: '1\n', originalFile: '1\n', structuredPatch: [] };
    assert.deepEqual(
      only(call('a', 'Write', { file_path: '/a', content: '1\n' }), resultWith('a', 'ok', data)).action.files[0].diffs,
      [],
    );
  });

  it('to the task list takes ids and subjects from its data, and fails when that says so', () => {
    const created = only(
      call('a', 'TaskCreate', { subject: 'Test' }),
      resultWith('a', 'Created', { task: { id: '7' } }),
    );
    assert.deepEqual(created.action.steps, [{ text: 'Test', status: 'pending', id: '7' }]);
    const tasks = [{ id: '7', subject: 'Test', status: 'completed' }];
    const listed = only(call('a', 'TaskList', {}), resultWith('a', '#7 [completed] Test (bob)', { tasks }));
    assert.deepEqual(listed.action, {
      kind: 'plan',
      onlyReads: true,
      steps: [{ text: 'Test', status: 'completed', id: '7' }],
    });
    assert.equal(
      only(call('a', 'TaskUpdate', { taskId: '9' }), resultWith('a', 'Not found', { success: false, taskId: '9' }))
        .status,
      'error',
    );
  });
});

describe('a call that has no outcome of its own', () => {
  const rejection = "The user doesn't want to proceed with this tool use.";
  const failed = (text, fields = {}) => ({ ...result('a', text, { error: true }), ...fields });
  const denials = turnEnd({ permission_denials: [{ tool_use_id: 'a' }] });

  it('is interrupted or not run when the user stops the turn, and not denied', () => {
    for (const [ended, status] of [
      ['stopped_during_run', 'interrupted'],
      ['stopped_before_run', 'skipped'],
      [undefined, 'denied'],
    ]) {
      const live = { tool_result_meta: [{ id: 'a', non_execution_kind: 'user-rejected', call_ended: ended }] };
      for (const fields of [live, { toolDenialKind: 'user-rejected', toolCallEnded: ended }])
        assert.equal(only(call('a'), failed(rejection, fields), denials).status, status);
    }
  });

  it('is known by what became of its request, in versions that say no more', () => {
    const allowed = toControlResponse({ decision: 'allow' }, only(ask('a')));
    const cancelled = { type: 'control_cancel_request', request_id: 'ask-a' };
    const after = (answer) => only(call('a'), ask('a'), answer, failed(rejection), denials);
    assert.deepEqual([after(allowed).status, after(allowed).approval.decision], ['interrupted', 'allow']);
    assert.deepEqual([after(cancelled).status, after(cancelled).approval.decision], ['skipped', 'cancelled']);
  });

  it('is known by its text alone', () => {
    for (const [text, status] of [
      ['[Tool call skipped: the turn paused before this call ran.]', 'skipped'],
      ['[Tool call not completed: an approval request expired, so the action did not run.]', 'skipped'],
      ['[Tool call not completed: your task was stopped.]', 'interrupted'],
      ['Tool permission request failed: Error: closed', 'skipped'],
      ['<tool_use_error>Cancelled: parallel tool call Bash(ls) errored</tool_use_error>', 'interrupted'],
      ['[Tool result missing due to internal error]', 'unanswered'],
      ['Execution stopped by PreToolUse hook: no', 'denied'],
      ['<tool_use_error>Error: No such tool available: Bash</tool_use_error>', 'error'],
    ])
      assert.equal(only(call('a'), failed(text)).status, status, text);
  });
});

describe('the changed files', () => {
  const changed = (...events) =>
    changedFiles(pushed(...events)).map(({ path, added, removed }) => [path, added, removed]);
  const write = call('a', 'Write', { file_path: '/a', content: '1\n' });

  it('leave out an edit that was held for review', () => {
    for (const answer of [resultWith('a', 'Held.', { staged: true }), result('a', '/a was NOT modified. Ask.')])
      assert.deepEqual([only(write, answer).status, changed(write, answer)], ['skipped', []]);
  });

  it('are those that were written after a hook or the host changed the input', () => {
    const written = resultWith('a', 'ok', { type: 'create', filePath: '/b', content: '1\n2\n' });
    assert.deepEqual(changed(write, written), [['/b', 2, 0]]);
    const asked = ask('a', { tool_name: 'Write', input: { file_path: '/a', content: '1\n' } });
    const allowed = toControlResponse(
      { decision: 'allow' },
      { ...only(asked), input: { file_path: '/c', content: '1' } },
    );
    const events = [write, asked, allowed, result('a')];
    assert.deepEqual(changed(events, events), [['/c', 1, 0]]);
  });

  it("count only the lines of a notebook's cell that changed", () => {
    const notebook = JSON.stringify({ cells: [{ id: 'c', source: ['a\n', 'b\n'] }] });
    for (const former of [{ old_source: 'a\nb\n' }, { original_file: notebook }])
      for (const [edit_mode, added, removed] of [
        ['replace', 1, 1],
        ['delete', 0, 2],
        ['insert', 2, 0],
      ]) {
        const input = { notebook_path: '/n.ipynb', cell_id: 'c', new_source: 'a\nX\n', edit_mode };
        assert.deepEqual(changed(call('a', 'NotebookEdit', input), resultWith('a', 'ok', { ...input, ...former })), [
          ['/n.ipynb', added, removed],
        ]);
      }
  });
});

describe('a request for approval', () => {
  const rule = {
    type: 'addRules',
    rules: [{ toolName: 'Bash', ruleContent: 'npm test:*' }],
    behavior: 'allow',
    destination: 'session',
  };

  it('gives its warning and blocked path without colour codes', () => {
    const { approval } = only(
      ask('a', { description: 'Tidy', decision_reason: '\x1b[31mDeletes\x1b[0m', blocked_path: '\x1b[1m/etc' }),
    );
    assert.deepEqual([approval.description, approval.warning, approval.blockedPath], ['Tidy', 'Deletes', '/etc']);
  });

  it('neither offers nor grants "always" where it forbids that', () => {
    for (const flag of ['suppress_always_allow_rule', 'auto_mode_unchecked']) {
      const asked = only(ask('a', { permission_suggestions: [rule], [flag]: true }));
      assert.equal(asked.approval.rule, undefined);
      assert.equal(toControlResponse({ decision: 'always' }, asked).response.response.updatedPermissions, undefined);
    }
  });

  it('that waited before the client joined is shown once, with those of servers', () => {
    const question = { request_id: 'e', request: { subtype: 'elicitation', mcp_server_name: 'ci', message: 'Which?' } };
    const response = {
      request_id: 'i',
      pending_permission_requests: [ask('a')],
      pending_elicitation_requests: [question],
    };
    const joined = { type: 'control_response', response };
    for (const events of [[joined], [call('a'), joined, ask('a'), joined]])
      assert.deepEqual(outline(pushed(events)), ['Bash awaiting', 'elicitation awaiting']);
  });

  it('says what "always" grants, where and for how long, in other words for each rule', () => {
    assert.equal(describeSuggestions([rule]), 'Allow Bash(npm test:*) for the rest of this session.');
    const changes = [
      ...['addRules', 'replaceRules', 'removeRules'].flatMap((type) =>
        ['allow', 'deny', 'ask'].map((behavior) => ({ type, behavior })),
      ),
      ...['default', 'acceptEdits', 'bypassPermissions', 'plan', 'dontAsk', 'auto', 'new'].map((mode) => ({
        type: 'setMode',
        mode,
      })),
      ...['addDirectories', 'removeDirectories', 'new'].map((type) => ({ type, directories: ['/a'] })),
    ];
    const all = ['session', 'cliArg', 'localSettings', 'projectSettings', 'userSettings', 'new'].flatMap(
      (destination) => changes.map((change) => describeSuggestions([{ ...rule, ...change, destination }])),
    );
    assert.equal(new Set(all).size, all.length);
  });
});
