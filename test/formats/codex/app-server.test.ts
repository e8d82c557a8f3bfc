import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toCodexReply } from '../../../components/formats/codex/index.js';
import { contextKindOf } from '../../../components/queries/tally.js';
import { eventsOf, outline, pushed } from '../../support/model.js';

const note = (method, params, id) => ({ id, method, params: { threadId: 't', turnId: 'u', ...params } });
const done = (item) => note('item/completed', { item });
const turn = (id, startedAt) => ({
  id,
  startedAt,
  status: 'completed',
  items: [{ type: 'userMessage', id: 'p', content: [{ type: 'text', text: id }] }],
});
const waiting = ({ calls }) => [...calls.values()].find(({ status }) => status === 'awaiting');

describe("Codex's app server", () => {
  it('is answered only with a choice that the request lists', () => {
    const events = eventsOf('codex/approvals.app-server.jsonl');
    const live = pushed(events.slice(0, 1 + events.findIndex(({ method }) => method?.endsWith('requestApproval'))));
    const call = waiting(pushed(JSON.stringify(live)));
    const sent = (verdict) => toCodexReply(verdict, call).result.decision;
    assert.equal(live.status, 'waiting');
    assert.deepEqual(toCodexReply({ decision: 'allow' }, call), { id: 0, result: { decision: 'accept' } });
    assert.deepEqual(sent({ decision: 'always' }), {
      acceptWithExecpolicyAmendment: { execpolicy_amendment: ['mkdir', 'dist'] },
    });
    for (const verdict of [
      { decision: 'deny' },
      { decision: 'yes' },
      { decision: 'always', optionId: 'acceptForSession' },
      { decision: 'deny', optionId: 'accept' },
      null,
    ])
      assert.equal(sent(verdict), 'cancel');
    assert.throws(() => toCodexReply({ decision: 'allow' }, undefined), /No approval/);
  });

  it('counts a command of several parts as context only if each part reads, searches or lists', () => {
    for (const [types, kind] of [
      [['read', 'read'], 'read'],
      [['listFiles', 'search'], 'search'],
      [['listFiles', 'listFiles'], 'list'],
      [['read', 'unknown'], undefined],
      [[], undefined],
    ]) {
      const commandActions = types.map((type) => ({ type, path: 'a' }));
      const live = pushed(done({ type: 'commandExecution', id: 'c', command: 'a; b', commandActions, exitCode: 0 }));
      for (const { calls } of [live, pushed(JSON.parse(JSON.stringify(live)))]) {
        const [{ action }] = calls.values();
        assert.deepEqual([action.command, contextKindOf(action)], ['a; b', kind]);
      }
    }
  });

  it('does not call a command done while its own status says that it runs', () => {
    const item = { type: 'command_execution', id: 'c', command: 'serve', status: 'in_progress' };
    const transcript = pushed({ type: 'item.completed', item }, { type: 'turn.completed' });
    assert.deepEqual(outline(transcript), ['command_execution background']);
    transcript.end();
    assert.deepEqual(outline(transcript), ['command_execution unanswered']);
  });

  it('takes the answers to questions and forms', () => {
    const questions = [{ id: 'q', question: 'Which?', options: [{ label: 'Red' }] }];
    const requestedSchema = { properties: { count: { type: 'integer', title: 'Which?' } } };
    for (const [request, result] of [
      [note('item/tool/requestUserInput', { itemId: 'a', questions }, 4), { answers: { q: { answers: ['3'] } } }],
      [
        note('mcpServer/elicitation/request', { mode: 'form', requestedSchema }, 4),
        { action: 'accept', content: { count: 3 }, _meta: null },
      ],
    ]) {
      const transcript = pushed(note('turn/started', { turn: { id: 'u' } }), request);
      const call = waiting(transcript);
      const reply = toCodexReply({ decision: 'allow', answers: { 'Which?': '3' } }, call);
      assert.deepEqual(reply, { id: 4, result });
      transcript.push(reply);
      assert.deepEqual([call.action.kind, call.status, call.approval.answers], ['ask', 'done', { 'Which?': '3' }]);
    }
  });

  it('shows every kind of item, and an error once', () => {
    const error = { message: 'Out of credit' };
    const changes = [
      { path: 'a', kind: { type: 'update', move_path: 'b' }, diff: '@@ -1 +1 @@\n-x\n+y\n\n\nMoved to: b' },
      { path: 'c', kind: { type: 'delete' }, diff: 'z\n' },
    ];
    const transcript = pushed(
      done({ type: 'fileChange', id: 'f', status: 'completed', changes }),
      done({
        type: 'mcpToolCall',
        id: 'm',
        server: 'fs',
        tool: 'read',
        arguments: { path: 'a' },
        status: 'failed',
        error,
      }),
      done({ type: 'webSearch', id: 'w', action: { type: 'openPage', url: 'https://example.org' } }),
      note('turn/plan/updated', { plan: [{ step: 'Fix', status: 'inProgress' }] }),
      note('item/started', {
        item: { type: 'commandExecution', id: 'c', command: `/bin/bash -lc 'echo '"'"'a b'"'"`, processId: '1' },
      }),
      done({ type: 'contextCompaction', id: 'k' }),
      note('thread/compacted'),
      done({ type: 'hologram', id: 'h' }),
      note('error', { error, willRetry: false }),
      note('turn/completed', { turn: { id: 'u', status: 'failed', error } }),
    );
    assert.deepEqual(outline(transcript), [
      'fileChange done',
      'read error',
      'webSearch done',
      'update_plan done',
      'commandExecution interrupted',
      '(compaction)',
      'data',
      '(error) Out of credit',
    ]);
    const action = (id) => transcript.calls.get(id).action;
    assert.deepEqual(action('f').files[0], {
      path: 'b',
      change: 'moved',
      from: 'a',
      diffs: [{ hunks: [{ oldStart: 1, newStart: 1, lines: ['-x', '+y'] }] }],
    });
    assert.deepEqual([action('m').server, action('c').command], ['fs', "echo 'a b'"]);
  });

  it('puts a history that comes late in its place, and folds what is reverted', () => {
    const transcript = pushed(note('turn/completed', { turnId: 'C', turn: turn('C', 3) }), {
      id: 1,
      result: { thread: { id: 't', turns: [turn('A', 1), turn('B', 2), turn('C', 3)] } },
    });
    assert.deepEqual(outline(transcript), ['user: A', 'user: B', 'user: C']);
    transcript.push({ id: 2, method: 'thread/revert', params: { threadId: 't', beforeTurnId: 'B' } });
    transcript.push({ id: 2, result: { thread: { id: 't', turns: [] } } });
    assert.deepEqual(outline(transcript), ['user: A', 'activity', ['user: B', 'user: C']]);
  });
});
