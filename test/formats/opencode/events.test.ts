import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toOpencodeReply } from '../../../components/formats/opencode/index.js';
import { outline, pushed } from '../../support/model.js';

const event = (type, properties, sessionID = 's') => ({ type, properties: { sessionID, ...properties } });
const info = (id, role, more, sessionID = 's') =>
  event('message.updated', { info: { id, role, sessionID, ...more } }, sessionID);
const part = (messageID, id, fields, sessionID = 's') =>
  event('message.part.updated', { part: { id, messageID, sessionID, ...fields } }, sessionID);
const prompt = (id, text, session) => [
  info(id, 'user', {}, session),
  part(id, `${id}.1`, { type: 'text', text }, session),
];
const answer = (id, text, session, more) => [
  info(id, 'assistant', more, session),
  part(id, `${id}.1`, { type: 'text', text, time: { start: 1, end: 2 } }, session),
  info(id, 'assistant', { ...more, finish: 'stop', time: { completed: 3 } }, session),
];
const tool = (name, state, callID = 'c', message = 'a') =>
  part(message, `p.${callID}`, { type: 'tool', tool: name, callID, state });
const finished = (name, output, metadata = {}, input = {}) =>
  pushed(tool(name, { status: 'completed', input, output, metadata })).calls.get('c');
const session = (more, id = 's') => event('session.updated', { info: { id, ...more } }, id);

describe('opencode’s sessions', () => {
  it('keeps two parts of one message apart though their calls have one id', () => {
    const parts = ['Oslo', 'Lima'].flatMap((city) =>
      [{ status: 'running' }, { status: 'completed', output: `In ${city}` }].map((state) =>
        part('a', city, { type: 'tool', tool: 'weather', callID: 'call_0', state: { ...state, input: { city } } }),
      ),
    );
    assert.deepEqual(
      [...pushed(parts, parts).calls.values()].map(({ input, result }) => [input.city, result.content]),
      [
        ['Oslo', 'In Oslo'],
        ['Lima', 'In Lima'],
      ],
    );
  });

  it('keeps another session of the server apart, and lets neither end the other', () => {
    const transcript = pushed(
      session({ title: 'Other' }, 't'),
      prompt('u', 'Mine'),
      tool('bash', { status: 'running', input: { command: 'ls' } }),
      prompt('v', 'Theirs', 't'),
      answer('b', 'Yes', 't'),
      event('session.idle', {}, 't'),
    );
    assert.deepEqual(outline(transcript), [
      'user: Mine',
      'bash running',
      'activity',
      ['user: Theirs', 'assistant: Yes'],
    ]);
    assert.equal(transcript.items[2].title, 'Other');
  });

  it('puts each run of a resumed child under its own call', () => {
    const task = (id, text) =>
      tool('task', { status: 'running', input: { prompt: text }, metadata: { sessionId: 'k' } }, id);
    const transcript = pushed(
      task('c1', 'A'),
      prompt('k1', 'A', 'k'),
      answer('k2', 'one', 'k'),
      task('c2', 'B'),
      prompt('k3', 'B', 'k'),
      answer('k4', 'two', 'k'),
    );
    assert.deepEqual(outline(transcript), ['task running', ['assistant: one'], 'task running', ['assistant: two']]);
  });

  it('keeps a background subagent going until its report', () => {
    const task = (state, text) => `<task id="k" state="${state}">\n<task_result>\n${text}\n</task_result>\n</task>`;
    const transcript = pushed(
      tool('task', {
        status: 'completed',
        input: {},
        output: task('running', 'Started'),
        metadata: { sessionId: 'k' },
      }),
      event('session.idle'),
    );
    assert.equal(transcript.calls.get('c').status, 'background');
    transcript.push([
      info('u', 'user'),
      part('u', 'p', { type: 'text', synthetic: true, text: task('completed', 'Found') }),
    ]);
    assert.deepEqual(outline(transcript), ['task done', '(task) Found']);
  });

  it('takes the echo of a prompt that the app has shown for that prompt', () => {
    const transcript = pushed();
    transcript.addPrompt('Go', { nonce: 'u' });
    transcript.push(prompt('u', 'Go'));
    assert.deepEqual(outline(transcript), ['user: Go']);
  });

  it('tells apart calls that a provider gives one id', () => {
    const run = (message, output) => tool('bash', { status: 'completed', input: {}, output }, 'call_0', message);
    assert.deepEqual(
      [...pushed(run('a', 'Oslo'), run('b', 'Lima')).calls.values()].map(({ result }) => result.content),
      ['Oslo', 'Lima'],
    );
  });

  it('folds what is reverted, brings it back on redo, and keeps it once deleted', () => {
    const undo = session({ revert: { messageID: 'v' } });
    const talk = [...prompt('u', 'One'), ...answer('a', 'A'), ...prompt('v', 'Two'), ...answer('b', 'B')];
    assert.deepEqual(outline(pushed(talk, undo, session({}))), outline(pushed(talk)));
    const all = [
      ...talk,
      undo,
      ...['v', 'b'].map((messageID) => event('message.removed', { messageID })),
      session({}),
      ...prompt('w', 'Three'),
    ];
    const expected = ['user: One', 'assistant: A', 'activity', ['user: Two', 'assistant: B'], 'user: Three'];
    assert.deepEqual(outline(pushed(all)), expected);
    assert.deepEqual(outline(pushed(all, all)), expected);
  });

  it('shows compaction and added context as notices, and files as attachments', () => {
    const transcript = pushed(
      prompt('u', 'See @a.txt'),
      part('u', 'x', { type: 'text', synthetic: true, text: 'Called the Read tool' }),
      part('u', 'y', { type: 'file', mime: 'text/plain', filename: 'a.txt', url: 'file:///a.txt' }),
      info('v', 'user'),
      part('v', 'z', { type: 'compaction', auto: true }),
      answer('a', 'So far', 's', { summary: true, parentID: 'v' }),
    );
    assert.deepEqual(outline(transcript), [
      'user: See @a.txt',
      '(context) Called the Read tool',
      '(compaction) So far',
    ]);
    assert.equal(transcript.items[0].attachments[0].name, 'a.txt');
  });

  it('tells a retry and an error once, and stops what ran', () => {
    const error = { name: 'APIError', data: { message: 'Overloaded' } };
    const transcript = pushed(
      info('a', 'assistant'),
      tool('bash', { status: 'running', input: {} }),
      event('session.status', { status: { type: 'retry', attempt: 1, message: 'Busy' } }),
      event('session.error', { error }),
      info('a', 'assistant', { error, time: { completed: 2 } }),
    );
    assert.deepEqual(outline(transcript), ['bash interrupted', '(retry) Busy', '(error) Overloaded']);
  });

  it('reads the newer events, in the envelope of all projects', () => {
    const next = (type, fields) => ({
      directory: '/',
      payload: event(`session.next.${type}`, { timestamp: 5, ...fields }),
    });
    const step = (type, fields) => next(type, { assistantMessageID: 'a', ...fields });
    const transcript = pushed(
      next('prompted', { messageID: 'u', prompt: { text: 'Go' } }),
      step('step.started', { model: { id: 'm' } }),
      step('tool.input.started', { callID: 'c', name: 'bash' }),
      step('tool.called', { callID: 'c', tool: 'bash', input: { command: 'false' } }),
      step('tool.success', { callID: 'c', structured: { exit: 1 }, content: [{ type: 'text', text: 'no' }] }),
      step('text.started', { textID: 't' }),
      step('text.delta', { textID: 't', delta: 'It fai' }),
    );
    assert.deepEqual(outline(transcript), ['user: Go', 'bash error', 'assistant: It fai']);
  });
});

describe('opencode’s tools', () => {
  it('gives each file of a patch its diff', () => {
    const patch = '@@ -4,1 +4,1 @@\n-a\n+b\n';
    const files = [
      { filePath: '/a', type: 'move', movePath: '/b', patch },
      { filePath: '/c', type: 'delete' },
    ];
    assert.deepEqual(finished('apply_patch', '', { files }).action.files, [
      {
        path: '/b',
        change: 'moved',
        from: '/a',
        diffs: [{ hunks: [{ oldStart: 4, newStart: 4, lines: ['-a', '+b'] }] }],
      },
      { path: '/c', change: 'deleted', diffs: [] },
    ]);
  });

  it('reads older reads, folders and matches', () => {
    assert.equal(
      finished('read', '<file>\n00001| a\n00002| b\n\n(End of file - total 2 lines)\n</file>').result.content,
      '1\ta\n2\tb',
    );
    assert.equal(
      finished('read', '<path>/d</path>\n<type>directory</type>\n<entries>\na\n\n(1 entries)\n</entries>').action.lists,
      'entries',
    );
    assert.equal(finished('grep', 'Found 1 matches\n/a.js:\n  Line 2: x').result.content, 'Found 1 matches\n/a.js:2:x');
  });

  it('tells a stopped command from one that timed out, and a server’s tool from a local one', () => {
    const ended = (remark) =>
      finished('bash', `so far\n\n<bash_metadata>\n${remark}\n</bash_metadata>`, { exit: null }).status;
    assert.equal(ended('User aborted the command'), 'interrupted');
    assert.equal(ended('bash tool terminated command after exceeding timeout 5 ms'), 'error');
    assert.equal(finished('write_file', '').action.kind, 'other');
  });
});

describe('toOpencodeReply', () => {
  const running = tool('bash', { status: 'running', input: { command: 'rm x' } });
  const asked = (always) =>
    pushed(
      running,
      event('permission.asked', {
        id: 'r',
        permission: 'bash',
        patterns: ['rm x'],
        always,
        tool: { messageID: 'a', callID: 'c' },
      }),
    ).calls.get('c');

  it('grants only what the request lists', () => {
    assert.deepEqual([asked(['rm *']).status, asked(['rm *']).approval.rule], ['awaiting', 'bash(rm *)']);
    assert.deepEqual(toOpencodeReply({ decision: 'always' }, asked(['rm *'])), {
      path: '/permission/r/reply',
      body: { reply: 'always' },
    });
    assert.deepEqual(toOpencodeReply({ decision: 'allow' }, asked([])).body, { reply: 'once' });
    assert.deepEqual(toOpencodeReply({ decision: 'deny', reason: 'No' }, asked([])).body, {
      reply: 'reject',
      message: 'No',
    });
    for (const verdict of [{ decision: 'always' }, { decision: 'yes' }, { decision: 'deny', optionId: 'once' }])
      assert.deepEqual(toOpencodeReply(verdict, asked([])).body, { reply: 'reject' });
  });

  it('answers at the route of the version that asked', () => {
    const path = (request) => toOpencodeReply({ decision: 'allow' }, pushed(running, request).calls.get('c')).path;
    assert.equal(
      path(event('permission.updated', { id: 'r', type: 'bash', messageID: 'a', callID: 'c' })),
      '/session/s/permissions/r',
    );
    assert.equal(
      path(event('permission.v2.asked', { id: 'r', action: 'bash', source: { messageID: 'a', callID: 'c' } })),
      '/api/session/s/permission/r/reply',
    );
  });

  it('answers questions, also after saving', () => {
    const options = [{ label: 'Red, dark' }, { label: 'Blue' }];
    const questions = [{ question: 'Which?', options, multiple: true, custom: false }];
    const transcript = pushed(pushed(event('question.asked', { id: 'q', questions })).toJSON());
    const reply = (answer) =>
      toOpencodeReply({ decision: 'allow', answers: { 'Which?': answer } }, transcript.calls.get('q'));
    assert.deepEqual(reply('Red, dark, Blue'), {
      path: '/question/q/reply',
      body: { answers: [['Red, dark', 'Blue']] },
    });
    assert.equal(reply('Green').path, '/question/q/reject');
    transcript.push(event('question.replied', { requestID: 'q', answers: [['Blue']] }));
    assert.deepEqual(transcript.calls.get('q').approval.answers, { 'Which?': 'Blue' });
  });
});
