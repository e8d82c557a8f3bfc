import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toControlResponse, toPermissionResult } from '../../../components/headless.js';
import { agent, ask, call, finished, prompt, result, say, streaming, turnEnd } from '../../support/events.js';
import { eventsOf, outline, pushed, read, recording, RECORDINGS, savedFiles, statuses } from '../../support/model.js';

const withoutNotices = (lines) => lines.filter((line) => !/^\((task|context)/.test(line));

describe('the recordings', () => {
  for (const name of RECORDINGS) {
    it(`${name} reads alike live and saved, with its files in either order`, async () => {
      const live = await read(recording(`${name}.stream.jsonl`));
      // A saved log holds nothing of a call that was cut off.
      const expected = outline(live).filter((line) => line !== 'Write interrupted');
      for (const files of [savedFiles(name), savedFiles(name).reverse()]) {
        const saved = await read(...files);
        assert.deepEqual(withoutNotices(outline(saved)), expected);
        for (const [id, { parentId, input }] of saved.calls)
          assert.deepEqual([parentId, input], [live.calls.get(id).parentId, live.calls.get(id).input]);
        assert.deepEqual(saved.problems, []);
      }
    });
  }

  it('keeps the Write that was cut off, with the input that arrived', () => {
    const { status, input } = pushed(eventsOf('interrupted.stream.jsonl')).calls.get('toolu_cut');
    assert.equal(status, 'interrupted');
    assert.match(input.file_path, /\.md$/);
    assert.ok(input.content.length > 20);
  });

  it('shows a retried answer once', () => {
    assert.equal(
      outline(pushed(eventsOf('retry.stream.jsonl'))).filter((line) => line.startsWith('assistant')).length,
      1,
    );
  });

  it('keeps background work going past the end of its turn', () => {
    const events = eventsOf('background.stream.jsonl');
    const early = pushed(events.slice(0, events.findIndex(({ type }) => type === 'result') + 1));
    assert.deepEqual(statuses(early), {
      toolu_bg_agent: 'background',
      toolu_big: 'done',
      toolu_deep_agent: 'running',
      toolu_deep_wc: 'running',
    });
    const { status, result: outcome } = pushed(events).calls.get('toolu_bg_agent');
    assert.deepEqual([status, outcome.content], ['done', 'There are 8 source lines.']);
  });

  it("counts each turn's cost once, though the source gives a running total", () => {
    const turns = pushed(eventsOf('background.stream.jsonl')).items.filter(({ kind }) => kind === 'turn-end');
    assert.deepEqual(
      turns.map(({ costUsd, outputTokens }) => [costUsd, outputTokens]),
      [
        [0.0252, 600],
        [0.018, 360],
      ],
    );
  });

  it('counts the tokens of a saved message once, though each part repeats them', async () => {
    const [live, saved] = await Promise.all(
      ['stream', 'saved'].map(async (form) => (await read(recording(`fix-cart.${form}.jsonl`))).items.at(-1)),
    );
    assert.deepEqual(
      [saved.inputTokens, saved.outputTokens, saved.costUsd],
      [live.inputTokens, live.outputTokens, live.costUsd],
    );
  });
});

describe('statuses', () => {
  it('end with the run, and a late result still settles a call', () => {
    const transcript = pushed(call('a'));
    transcript.end();
    assert.equal(transcript.calls.get('a').status, 'interrupted');
    transcript.push(result('a'));
    assert.equal(transcript.calls.get('a').status, 'done');
  });

  it('tell a refusal from a failure', () => {
    const refusal = "The user doesn't want to proceed with this tool use.";
    const transcript = pushed(
      call('a'),
      result('a', refusal, { error: true }),
      call('b'),
      result('b', 'Permission denied', { error: true }),
      call('c'),
      result('c', refusal),
    );
    assert.deepEqual(statuses(transcript), { a: 'denied', b: 'error', c: 'done' });
  });

  it("end only the child at a child's result", () => {
    const transcript = pushed(
      agent('a'),
      call('inner', 'Bash', {}, 'a'),
      call('outer'),
      turnEnd({ parent_tool_use_id: 'a' }),
    );
    assert.deepEqual(statuses(transcript), { a: 'running', inner: 'interrupted', outer: 'running' });
  });

  it('take an outcome that came before its receipt', () => {
    const outcome = {
      type: 'system',
      subtype: 'task_notification',
      task_id: 't',
      tool_use_id: 'a',
      status: 'failed',
      summary: 'It broke',
    };
    const transcript = pushed(call('a'), outcome, {
      ...result('a', 'Started.'),
      tool_use_result: { backgroundTaskId: 't' },
    });
    assert.deepEqual(transcript.calls.get('a').result, { content: 'It broke', error: true });
  });
});

describe('failed attempts', () => {
  it('are withdrawn by supersedes, and a replay does not bring them back', () => {
    const first = say('Wrong');
    const events = [first, { ...say('Right'), supersedes: [first.uuid] }];
    assert.deepEqual(outline(pushed(events, events)), ['assistant: Right']);
  });

  it('lose their call when a retry follows', () => {
    const attempt = streaming({ type: 'tool_use', id: 'a', name: 'Write', input: {} });
    const abandon = { ...attempt.stop[1], abandoned_blocks: { api_message_id: attempt.id, from_block_index: 0 } };
    assert.deepEqual(outline(pushed(attempt.start, attempt.delta('{"a'), abandon, finished('b', 'Write'))), [
      'Write done',
    ]);
  });
});

describe("lines that only look like the user's", () => {
  const cases = {
    '<command-name>/model</command-name>\n<command-message>model</command-message>\n<command-args>fast</command-args>':
      ['(command) /model fast'],
    '<bash-input>ls</bash-input>': ['(command) ! ls'],
    '[Request interrupted by user]': ['(interrupt)'],
    '<ide_selection>Line 3</ide_selection>\nExplain this': ['(context) Line 3', 'user: Explain this'],
    'What does <command-name>x</command-name> mean?': ['user: What does <command-name>x</command-name> mean?'],
  };
  for (const [text, expected] of Object.entries(cases))
    it(text.slice(0, 30), () => assert.deepEqual(outline(pushed(prompt(text))), expected));

  it('include summaries and API failures, but not a prompt typed mid-turn', () => {
    const failure = say('API Error: 529');
    Object.assign(failure.message, { model: '<synthetic>' });
    const queued = { type: 'attachment', uuid: 'q', attachment: { type: 'queued_command', prompt: 'Also this' } };
    const transcript = pushed(
      { type: 'system', subtype: 'compact_boundary', uuid: 'b' },
      { ...prompt('So far'), isCompactSummary: true },
      failure,
      queued,
    );
    assert.deepEqual(outline(transcript), ['(compaction) So far', '(error) API Error: 529', 'user: Also this']);
  });
});

describe('subagents in saved logs', () => {
  const side = (record, fields) => ({ ...record, isSidechain: true, ...fields });

  it('link an inline chain by its prompt', () => {
    const opening = side(prompt('Prompt of a'), { parentUuid: null });
    assert.deepEqual(outline(pushed(agent('a'), opening, side(call('x'), { parentUuid: opening.uuid }))), [
      'Agent running',
      ['Bash running'],
    ]);
  });

  it('correct a guess between two calls with one prompt', () => {
    const file = (agentId) => [side(prompt('Same'), { agentId }), side(call(`by-${agentId}`), { agentId })];
    const returned = (id, agentId) => ({ ...result(id), toolUseResult: { agentId } });
    const calls = ['a', 'b'].map((id) => call(id, 'Task', { prompt: 'Same' }));
    const transcript = pushed(file('two'), file('one'), calls, returned('a', 'one'), returned('b', 'two'));
    assert.deepEqual(
      ['a', 'b'].map((id) => transcript.calls.get(id).items.map((item) => item.id)),
      [['by-one'], ['by-two']],
    );
    assert.equal(transcript.calls.get('by-one').parentId, 'a');
  });

  it('keep apart work that belongs to no call', () => {
    const transcript = pushed(side(prompt('Warmup'), { agentId: 'w' }), side(say('Ready'), { agentId: 'w' }));
    assert.deepEqual(outline(transcript), ['activity', ['user: Warmup', 'assistant: Ready']]);
  });
});

describe('approvals', () => {
  it('give the replies that the real client accepted', () => {
    const events = eventsOf('approvals.stream.jsonl');
    const verdicts = {
      toolu_ask: { decision: 'allow', answers: { 'Which currency should prices use?': 'EUR' } },
      toolu_allowed: { decision: 'allow' },
      toolu_denied: { decision: 'deny', reason: 'Leave the tests where they are.' },
    };
    const replies = Object.entries(verdicts).map(([id, verdict]) => {
      const waiting = pushed(
        events.slice(0, events.findIndex(({ request }) => request?.tool_use_id === id) + 1),
      ).calls.get(id);
      assert.equal(waiting.status, 'awaiting');
      return toControlResponse(verdict, waiting);
    });
    assert.deepEqual(
      replies,
      events.filter(({ type }) => type === 'control_response'),
    );
  });

  it('grant the suggested rules only for "always", and deny what they do not understand', () => {
    assert.deepEqual(toPermissionResult({ decision: 'always' }, { a: 1 }, ['rule']), {
      behavior: 'allow',
      updatedInput: { a: 1 },
      updatedPermissions: ['rule'],
    });
    assert.deepEqual(toPermissionResult({ decision: 'allow' }, {}, ['rule']), { behavior: 'allow', updatedInput: {} });
    assert.equal(toPermissionResult({ decision: 'yes' }, {}).behavior, 'deny');
  });

  it('stay closed after a cancel, an answer or the end, also in a replay', () => {
    const events = ['a', 'b', 'c'].flatMap((id) => [call(id), ask(id)]);
    const transcript = pushed(events, { type: 'control_cancel_request', request_id: 'ask-a' });
    transcript.decide('b', { decision: 'deny' });
    transcript.decide('b', { decision: 'allow' });
    transcript.end();
    transcript.push(events);
    assert.deepEqual(
      [...transcript.calls.values()].map(({ approval }) => approval.decision),
      ['cancelled', 'deny', undefined],
    );
  });
});
