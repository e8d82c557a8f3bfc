import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import '../../../components/formats/all.js';
import { changedFiles, totalUsage, Transcript } from '../../../components/headless.js';
import { eventsOf, outline, pushed, read, savedRun } from '../../support/model.js';
import { itKeepsItsPromises } from '../../support/recorded-forms.js';

let clock = 1_800_000_000_000;
const stamped = (message) => ({ timestamp: (clock += 1000), ...message });
const usage = { input: 10, output: 5, cacheRead: 100, cacheWrite: 20, cost: { total: 0.25 } };
const text = (words) => ({ type: 'text', text: words });
const call = (name, args = {}, id = 'c') => ({ type: 'toolCall', id, name, arguments: args });
const user = (content) => stamped({ role: 'user', content });
const reply = (content, stopReason = 'toolUse', more?) =>
  stamped({ role: 'assistant', content, api: 'a', model: 'm', usage, stopReason, ...more });
const answer = (words) => reply([text(words)], 'stop');
const result = (toolName, words, more?) =>
  stamped({ role: 'toolResult', toolCallId: 'c', toolName, content: [text(words)], isError: false, ...more });

const timestamp = '2027-01-15T08:00:00.000Z';
const header = (id = 's') => ({ type: 'session', version: 3, id, timestamp, cwd: '/shop' });
const entry = (id, parentId, message) => ({ type: 'message', id, parentId, timestamp, message });
const linear = (...messages) => pushed(messages.map((message) => ({ type: 'message', timestamp, message })));
const told = (message) => ['message_start', 'message_end'].map((type) => ({ type, message }));
const lines = (events) => events.map((event) => JSON.stringify(event)).join('\n');
const ends = ({ items }) => items.filter(({ kind }) => kind === 'turn-end');
const ran = (name, words, more?, args?) => linear(reply([call(name, args)]), result(name, words, more)).calls.get('c');

async function assertSurvivesCuts(events) {
  const factsOf = (transcript) => [outline(transcript), totalUsage(transcript).inputTokens, transcript.problems];
  const whole = factsOf(await read(lines(events)));
  for (let cut = 1; cut < events.length; cut++) {
    const [head, tail] = [events.slice(0, cut), events.slice(cut)];
    const saved = JSON.stringify(await read(lines(head)));
    const paged = await read(lines(tail));
    paged.prepend(head);
    assert.deepEqual(factsOf(await read(lines(head), lines(events), lines(head))), whole, `replayed at ${cut}`);
    assert.deepEqual(factsOf(await read(saved, lines(tail))), whole, `saved at ${cut}`);
    assert.deepEqual(factsOf(paged).slice(0, 2), whole.slice(0, 2), `paged at ${cut}`);
  }
}

describe('pi’s recordings', () => {
  const [saved, stream] = ['saved', 'stream'].map((form) => eventsOf(`pi/fix-cart.${form}.jsonl`));
  itKeepsItsPromises('pi/fix-cart.stream.jsonl');

  it('tell one story, saved, streamed or both', () => {
    const run = pushed(saved);
    const withoutLiveOutput = (each) => savedRun(each).items.map((item) => ({ ...item, output: undefined }));
    assert.deepEqual(withoutLiveOutput(pushed(stream)), withoutLiveOutput(run));
    assert.deepEqual(outline(pushed(saved, stream)), outline(run));
    assert.deepEqual([run.about, run.cwd, run.status], [{ agent: 'pi', sessionId: saved[0].id }, saved[0].cwd, 'idle']);
    assert.deepEqual([totalUsage(run).inputTokens, totalUsage(run).costUsd], [12_600, undefined]);
    assert.deepEqual(
      changedFiles(run).map(({ added, removed }) => `+${added} -${removed}`),
      ['+1 -1', '+3 -0'],
    );
  });
});

describe('a saved pi session', () => {
  const turn = (name, parentId) => [entry(name, parentId, user(name)), entry(`${name}!`, name, answer(`${name}!`))];
  const said = (name) => [`user: ${name}`, `assistant: ${name}!`];
  const start = [header(), ...turn('a', null), ...turn('b', 'a!'), ...turn('c', 'b!'), ...turn('d', 'a!')];

  it('keeps the branch that was left behind, and its tokens', () => {
    const run = pushed(start);
    assert.deepEqual(outline(run), [...said('a'), 'activity', [...said('b'), ...said('c')], ...said('d')]);
    assert.deepEqual([ends(run).length, totalUsage(run).inputTokens, totalUsage(run).costUsd], [2, 520, 1]);
  });

  it('takes up a branch again as far as the user returns to it', async () => {
    const events = [...start, ...turn('e', 'b!')];
    const [c, d] = ['c', 'd'].map((name) => ['activity', said(name)]);
    assert.deepEqual(outline(pushed(events)), [...said('a'), ...d, ...said('b'), ...c, ...said('e')]);
    await assertSurvivesCuts(events);
  });

  it('goes back to before its first prompt, with a summary of what it left', () => {
    const summary = { type: 'branch_summary', id: 'x', parentId: null, timestamp, fromId: 'a!', summary: 'Tried a' };
    const run = pushed(header(), turn('a', null), summary, turn('b', 'x'));
    assert.deepEqual(outline(run), ['activity', said('a'), '(context) Tried a', ...said('b')]);
  });

  it('rewinds nothing for a lost line, a joined log or a fork', async () => {
    const first = turn('a', null);
    assert.deepEqual(outline(pushed(first, turn('b', 'lost'))), [...said('a'), ...said('b')]);
    const events = [header(), ...first, header('t'), ...turn('b', null), header('fork'), ...first, ...turn('c', 'a!')];
    assert.deepEqual(outline(pushed(events)), [...said('a'), ...said('b'), ...said('c')]);
    await assertSurvivesCuts(events);
  });

  it('keeps messages of one millisecond apart', () => {
    const same = user('again');
    assert.equal(pushed(entry('a', null, same), entry('b', 'a', same)).items.length, 2);
  });

  it('counts summaries and other work in its total, and keeps what was compacted', async () => {
    const events = [
      ...turn('a', null),
      { type: 'compaction', id: 'x', parentId: 'a!', timestamp, summary: 'So far', tokensBefore: 9, usage },
      { type: 'usage', id: 'y', parentId: 'x', timestamp, kind: 'cache_warm', model: 'm', usage },
      { type: 'session_info', id: 'z', parentId: 'y', timestamp, name: 'Cart' },
      { type: 'label', id: 'l', parentId: 'z', timestamp, targetId: 'a', label: 'here' },
    ];
    const run = pushed(events);
    assert.deepEqual(outline(run), [...said('a'), '(compaction) So far']);
    assert.deepEqual([totalUsage(run).inputTokens, run.about.title, run.problems], [390, 'Cart', []]);
    await assertSurvivesCuts(events);
  });

  it('takes only the user’s own words for a prompt', () => {
    const run = linear(
      stamped({ role: 'system', content: 'Rules' }),
      stamped({ role: 'bashExecution', command: 'ls x', output: 'No x\n', exitCode: 2 }),
      stamped({ role: 'hookMessage', content: 'Hint', display: false }),
      stamped({ role: 'custom', content: [text('Shown')], display: true }),
      user('<skill name="tidy" location="/s.md">\nSteps\n</skill>\n\nthe cart'),
      user('<file name="/a.txt">\none\n</file>\nExplain'),
    );
    assert.deepEqual(outline(run), [
      '(command) ! ls x\nNo x',
      '(command) exit 2',
      '(context) Hint',
      '(info) Shown',
      'user: /skill:tidy the cart',
      '(context) Steps',
      'user: @/a.txt Explain',
      '(context) /a.txt\none',
    ]);
  });

  it('says that the calls of a failed reply were not run, and counts its retry for the same turn', () => {
    const failed = reply([call('write', { path: 'a', content: 'b' })], 'error', { errorMessage: 'terminated' });
    const run = linear(user('Go'), failed, answer('<think>Hm</think>Done'));
    assert.deepEqual(outline(run), [
      'user: Go',
      'write skipped',
      '(error) terminated',
      'thinking: Hm',
      'assistant: Done',
    ]);
    assert.deepEqual([changedFiles(run), ends(run).map(({ inputTokens }) => inputTokens)], [[], [260]]);
  });

  it('cuts off a call that a later prompt finds without its result', () => {
    assert.equal(linear(user('Go'), reply([call('bash')]), user('Well?')).calls.get('c').status, 'interrupted');
  });
});

describe('pi’s tools', () => {
  const isError = true;

  it('give a command’s output and exit code, in old versions too', () => {
    const expected = { content: 'no', error: true, details: { exitCode: 2 } };
    assert.deepEqual(ran('bash', 'no\n\nCommand exited with code 2', { isError }).result, expected);
    assert.deepEqual(ran('bash', 'Command failed\n\nno\n\nCommand exited with code 2').result, expected);
    assert.equal(ran('bash', 'Command exited with code 2').status, 'done');
  });

  it('tell a call that was stopped, passed over or blocked from one that failed', () => {
    const status = (words, more?) =>
      linear(
        reply([call('bash')], 'toolUse', { durationMs: 5 }),
        result('bash', words, { isError, ...more }),
      ).calls.get('c').status;
    assert.equal(status('so far\n\nCommand aborted', { durationMs: 1 }), 'interrupted');
    assert.equal(status('Operation aborted'), 'skipped');
    assert.equal(status('Skipped due to queued user message.'), 'skipped');
    assert.equal(status('Not on a Friday'), 'denied');
    assert.equal(status('Not on a Friday', { durationMs: 1 }), 'error');
    assert.equal(status('Tool bash not found'), 'error');
    assert.equal(ran('bash', 'Not on a Friday', { isError }).status, 'error');
  });

  it('place an edit by its changed lines, whatever number the lines before them have', () => {
    const diff = ['    ...', '  1 a', '-31 b', '+31 c', '+32 d', ' 32 e', '    ...', ' 50 f', '+52 g'].join('\n');
    const { action } = ran('edit', 'Successfully replaced text in a.', { details: { diff } }, { path: 'a' });
    assert.deepEqual(action.files[0].diffs[0].hunks, [
      { oldStart: 30, newStart: 30, lines: [' a', '-b', '+c', '+d', ' e'] },
      { oldStart: 50, newStart: 51, lines: [' f', '+g'] },
    ]);
  });

  it('do not show a hint for the model as a line of a file or a folder', () => {
    for (const hint of [
      '[Showing lines 1-2 of 9. Use offset=3 to continue.]',
      '[7 more lines in file. Use offset=3 to continue]',
      '... (7 more lines not shown. Use offset=3 to continue reading)',
    ])
      assert.deepEqual(ran('read', `a\nb\n\n${hint}`).result, {
        content: 'a\nb\n',
        error: false,
        details: { totalLines: 9 },
      });
    const content = [text('Read image file a.png [image/png]'), { type: 'image', data: 'AA==', mimeType: 'image/png' }];
    assert.deepEqual(
      ran('read', '', { content }).result.content.map(({ type }) => type),
      ['media'],
    );
    assert.equal(ran('ls', '(empty directory)').result.content, '');
  });

  it('show the calls that a script made, once', () => {
    const write = { name: 'write', arguments: { path: 'a', content: 'b\n' } };
    const calls = [
      { id: 'c/1', ...write, status: 'ok' },
      { id: 'c/2', name: 'bash', status: 'unfinished' },
    ];
    const [script, done] = [
      reply([call('codemode', { code: 'go()' })]),
      result('codemode', '', { nestedCalls: { calls } }),
    ];
    const nested = { toolCallId: 'c/1', toolName: 'write', parentToolCallId: 'c' };
    const live = pushed(
      told(script),
      { type: 'tool_execution_start', ...nested, args: write.arguments },
      { type: 'tool_execution_end', ...nested, result: { content: [] }, isError: false },
      told(done),
    );
    for (const run of [linear(script, done), live])
      assert.deepEqual(
        [outline(run), changedFiles(run).length],
        [['codemode done', ['write done', 'bash unanswered']], 1],
      );
  });

  it('show a subagent’s work under its call, and count its tokens once', () => {
    const messages = [user('Task: Look'), reply([call('ls')]), result('ls', 'a'), answer('Seen')];
    for (const stated of [undefined, { input: 260 }]) {
      const done = result('subagent', 'Seen', { details: { results: [{ messages }] }, usage: stated });
      const run = linear(reply([call('subagent', { agent: 'scout', task: 'Look' })]), done);
      assert.deepEqual(outline(run), ['subagent done', ['ls done', 'assistant: Seen']]);
      assert.deepEqual([run.calls.get('c').action.prompt, totalUsage(run).inputTokens], ['Look', 390]);
    }
  });
});

describe('pi’s JSON mode', () => {
  const update = (assistantMessageEvent, message?) => ({ type: 'message_update', assistantMessageEvent, message });

  it('streams from deltas, and from the message so far of older versions', () => {
    const whole = answer('Hello there');
    const soFar = (words) => ({ ...whole, content: [text(words)] });
    const delta = (words) => ({ type: 'text_delta', contentIndex: 0, delta: words });
    for (const updates of [
      [update(delta('Hel')), update(delta('lo'))],
      [update(delta('Hel'), soFar('Hello')), update(delta('lo'), soFar('Hello'))],
    ]) {
      const run = pushed({ type: 'message_start', message: soFar('Hel') }, updates);
      assert.deepEqual([outline(run), run.status], [['assistant: Hello'], 'working']);
      run.push({ type: 'message_end', message: whole });
      assert.deepEqual([outline(run), run.status], [['assistant: Hello there'], 'idle']);
    }
  });

  it('works on through a retry and a compaction', async () => {
    const failed = reply([], 'error', { errorMessage: 'Overloaded' });
    const start = [
      ...told(user('Go')),
      ...told(failed),
      { type: 'agent_end', messages: [failed], willRetry: true },
      { type: 'auto_retry_start', attempt: 1, errorMessage: 'Overloaded' },
    ];
    assert.equal(pushed(start).status, 'working');
    const events = [
      ...start,
      ...told(answer('Done')),
      { type: 'agent_end', messages: [] },
      { type: 'compaction_end', result: { summary: 'So far', usage }, aborted: false },
      { type: 'agent_settled', aborted: false },
    ];
    const run = pushed(events);
    assert.deepEqual(outline(run), [
      'user: Go',
      '(error) Overloaded',
      '(retry)',
      'assistant: Done',
      '(compaction) So far',
    ]);
    assert.deepEqual([ends(run).length, totalUsage(run).inputTokens, run.status], [1, 390, 'idle']);
    await assertSurvivesCuts(events);
  });

  it('tells of a failure that only the end of the run holds, and of a stop', () => {
    const failed = { type: 'agent_end', messages: [reply([text('')], 'error', { errorMessage: 'No key' })] };
    assert.deepEqual(outline(pushed(told(user('Go')), failed)), ['user: Go', '(error) No key']);
    const stopped = pushed(told(reply([call('bash')])), { type: 'agent_settled', aborted: true });
    assert.deepEqual(outline(stopped), ['bash interrupted', '(interrupt)']);
  });

  it('shows a prompt once that the app has drawn', () => {
    const run = new Transcript();
    run.addPrompt('Go');
    for (const event of told(user('Go'))) run.push(event);
    assert.deepEqual(outline(run), ['user: Go']);
  });

  it('reads the SDK’s list of messages', () => {
    const run = new Transcript();
    const messages = [user('Go'), reply([call('ls')]), result('ls', 'a'), answer('Done')];
    run.push(messages.slice(0, 2));
    run.push(messages);
    assert.deepEqual(outline(run), ['user: Go', 'ls done', 'assistant: Done']);
  });
});
