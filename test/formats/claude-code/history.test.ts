import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at, ended, log, queue } from '../../support/claude-records.js';
import { agent, ask, call, prompt, result, say, streaming, turnEnd } from '../../support/events.js';
import { outline, pushed } from '../../support/model.js';

const pairs = ({ calls }) => [...calls.values()].map(({ input, result }) => [input.command, result?.content]);
const step = (command, output, parent?) => [
  call('call_0', 'Bash', { command }, parent),
  result('call_0', output, { parent }),
];

describe('a call id that is used in every step', () => {
  it('names a new call each time, also with the same input, and a replay adds none', () => {
    const events = [...step('test', 'fails'), ...step('test', 'passes')];
    assert.deepEqual(pairs(pushed(events, events, events[1])), [
      ['test', 'fails'],
      ['test', 'passes'],
    ]);
  });

  it('is told apart while it streams, and asks for approval of the right call', () => {
    const next = streaming({ type: 'tool_use', id: 'call_0', name: 'Bash', input: {} });
    const transcript = pushed(
      step('ls', 'a'),
      next.start,
      next.delta('{"command":"rm a"}'),
      next.stop,
      ask('call_0', { input: { command: 'rm a' } }),
    );
    assert.deepEqual(outline(transcript), ['Bash done', 'Bash awaiting']);
    assert.equal(transcript.items[1].sourceId, 'call_0');
  });

  it("is a subagent's own", () => {
    const transcript = pushed(
      agent('call_0'),
      step('a', '1', 'call_0'),
      step('b', '2', 'call_0'),
      result('call_0', 'report'),
    );
    assert.deepEqual(pairs(transcript), [
      [undefined, 'report'],
      ['a', '1'],
      ['b', '2'],
    ]);
    assert.equal(transcript.items[0].items.length, 2);
  });

  it('is free again after its attempt was withdrawn', () => {
    const first = call('call_0');
    assert.deepEqual(
      pairs(
        pushed(first, { ...call('call_0', 'Bash', { command: 'b' }), supersedes: [first.uuid] }, result('call_0', '2')),
      ),
      [['b', '2']],
    );
  });
});

describe('a saved log', () => {
  it('shows once what a resumed session copies, block by block, under new ids', () => {
    const blocks = ['<ide_selection>Line 3</ide_selection>', 'Fix it'].map((text) => ({ type: 'text', text }));
    const [asked, ...rest] = log(prompt(blocks), ...step('ls', 'a'), say('Done'));
    const copies = [...blocks.map((block) => ({ ...asked, message: { content: [block] } })), ...rest];
    assert.deepEqual(
      outline(
        ended(
          asked,
          rest,
          copies.map((record, index) => ({ ...record, uuid: `copy${index}` })),
        ),
      ),
      ['(context) Line 3', 'user: Fix it', 'Bash done', 'assistant: Done'],
    );
  });

  it('folds away each turn that was rewound, also when it is read twice', () => {
    const answer = say('Corner Books');
    const paint = (colour) => [{ ...prompt(`Paint it ${colour}`), parentUuid: answer.uuid }, say(colour)];
    const records = log(prompt('Name it'), answer, ...['red', 'blue', 'green'].flatMap(paint));
    assert.deepEqual(outline(ended(records, records)).slice(2), [
      'activity',
      ['user: Paint it red', 'assistant: red'],
      'activity',
      ['user: Paint it blue', 'assistant: blue'],
      'user: Paint it green',
      'assistant: green',
    ]);
  });

  it('leaves a call unanswered where a live stream that is cut interrupts it', () => {
    assert.deepEqual(outline(ended(log(call('a'), prompt('Hello?'), call('b')))), [
      'Bash unanswered',
      'user: Hello?',
      'Bash unanswered',
    ]);
    assert.deepEqual(outline(ended(call('a'))), ['Bash interrupted']);
    assert.equal(outline(ended(log(call('a'), prompt('[Request interrupted by user]'))))[0], 'Bash interrupted');
  });

  it('keeps times and the model', () => {
    const used = call('a');
    Object.assign(used.message, { model: 'opus' });
    const [asked, { startedAt, endedAt, model }] = ended(log(prompt('Go'), used, result('a'))).items;
    assert.deepEqual([asked.startedAt, startedAt, endedAt, model], [1000, 2000, 3000, 'opus']);
  });
});

describe('a prompt that is queued', () => {
  const attached = {
    type: 'attachment',
    uuid: 'q',
    timestamp: at(9),
    attachment: { type: 'queued_command', prompt: 'Skip' },
  };
  const cases = {
    'and removed shows': [[queue('remove')], ['user: Skip']],
    'and attached later shows once': [[queue('remove'), attached], ['user: Skip']],
    'and attached first shows once': [[attached, queue('remove')], ['user: Skip']],
    'and dequeued shows once': [[queue('dequeue'), prompt('Skip')], ['user: Skip']],
    'and taken back was never sent': [[queue('popAll', 'Skip'), queue('remove')], []],
    'and typed again later shows twice': [
      [queue('remove'), say('OK'), prompt('Skip')],
      ['user: Skip', 'assistant: OK', 'user: Skip'],
    ],
    'is not the one that overtook it': [
      [queue('enqueue', 'First'), queue('dequeue'), prompt('First'), queue('remove')],
      ['user: First', 'user: Skip'],
    ],
  };
  for (const [name, [rest, expected]] of Object.entries(cases)) {
    it(name, () => {
      const records = [prompt('Test'), queue('enqueue', 'Skip'), ...rest];
      assert.deepEqual(outline(ended(records, records)).slice(1), expected);
    });
  }
});

it('a turn that the app removed comes back whole, with its figures', () => {
  const events = [prompt('Go'), ...step('ls', 'a'), say('Done'), turnEnd({ total_cost_usd: 1 })];
  const transcript = pushed(events);
  const before = JSON.stringify(transcript.items);
  for (const { id } of [...transcript.items]) transcript.remove(id);
  transcript.push(events);
  assert.equal(JSON.stringify(transcript.items), before);
});

describe("the app's own prompt", () => {
  it('is not doubled by its echo under the same uuid', () => {
    const transcript = pushed();
    transcript.addPrompt('Fix it', { nonce: 'n1' });
    transcript.push({ ...prompt('Fix it'), uuid: 'n1' });
    assert.deepEqual(outline(transcript), ['user: Fix it']);
  });

  it('does not make the result repeat the answer before it', () => {
    const transcript = pushed(say('Fixed'));
    transcript.addPrompt('Also this');
    transcript.push(turnEnd({ result: 'Fixed' }));
    assert.deepEqual(outline(transcript), ['assistant: Fixed', 'user: Also this']);
  });
});
