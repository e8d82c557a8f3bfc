import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { walk } from '../../components/model/walk.js';
import { call, prompt, result, say } from '../support/events.js';
import { eventsOf, outline, pushed, SEED, statuses } from '../support/model.js';
import { EVERY_RECORDING } from '../support/recordings.js';

const chunks = (city) => [
  { type: 'start' },
  { type: 'tool-input-start', toolCallId: 'call_0', toolName: 'weather' },
  { type: 'tool-input-available', toolCallId: 'call_0', toolName: 'weather', input: { city } },
  { type: 'tool-output-available', toolCallId: 'call_0', output: city },
  { type: 'text-start', id: '0' },
  { type: 'text-delta', id: '0', delta: `Mild in ${city}` },
  { type: 'text-end', id: '0' },
  { type: 'finish' },
];

const words = (text) => ({
  jsonrpc: '2.0',
  method: 'session/update',
  params: { sessionId: 's', update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } } },
});

/** All but the ids, which may depend on where reading began. */
const told = (items) =>
  items.map(({ kind, text, name, input, action, status, result, approval, inputTokens, items: inner = [] }) => [
    [kind, text, name, input, action, status, result, approval?.decision, inputTokens],
    told(inner),
  ]);

function assertOwnIds(transcript) {
  for (const item of walk(transcript.items)) assert.equal(transcript.item(item.id), item);
}

describe('older history', () => {
  for (const { file, events } of EVERY_RECORDING.filter(({ events }) => events.length > 1))
    it(`${file} reads as a whole, wherever its pages part`, () => {
      const cuts = fc.uniqueArray(fc.integer({ min: 1, max: events.length - 1 }), { minLength: 1, maxLength: 4 });
      const property = fc.property(cuts, fc.boolean(), fc.constantFrom(0, 0, 3), (given, hasEnded, overlap) => {
        const starts = [0, ...given].sort((a, b) => b - a);
        const [whole, paged] = [pushed(events), pushed(events.slice(starts[0]))];
        if (hasEnded) for (const each of [whole, paged]) each.end();
        const ids = new Map([...walk(paged.items)].map((item) => [item, item.id]));
        starts.slice(1).forEach((start, at) => paged.prepend(events.slice(start, starts[at] + overlap)));
        assert.deepEqual(told(paged.items), told(whole.items));
        assert.deepEqual([paged.problems, paged.ended], [whole.problems, hasEnded]);
        assertOwnIds(paged);
        for (const [item, id] of ids) assert.equal(item.id, id);
      });
      fc.assert(property, { ...SEED, numRuns: 8 });
    });

  it('keeps the item that a page completes, and lets its text go on', () => {
    const transcript = pushed(words('three '));
    const [item] = transcript.items;
    transcript.prepend([words('two ')]);
    transcript.push(words('four '));
    transcript.prepend([words('One ')]);
    transcript.push(words('five'));
    assert.equal(transcript.items[0], item);
    assert.deepEqual(outline(transcript), ['assistant: One two three four five']);
  });

  it('keeps what the app wrote and the reader decided', () => {
    const events = eventsOf('approvals.stream.jsonl');
    const asked = events.findIndex(({ type }) => type === 'control_request');
    const transcript = pushed();
    transcript.addPrompt('Go on');
    transcript.push(events[asked]);
    const [id] = transcript.calls.keys();
    transcript.decide(id, { decision: 'deny' });
    transcript.prepend(events.slice(0, asked));
    assert.deepEqual(outline(transcript).slice(-2), ['user: Go on', 'AskUserQuestion denied']);
  });

  it('pairs a call with a result that came long after the boundary', () => {
    const between = Array.from({ length: 1200 }, (_, index) => say(`Step ${index}`));
    const transcript = pushed(between, result('a'));
    transcript.prepend([call('a'), ...between.slice(0, 1100)]);
    assert.deepEqual(outline(transcript), outline(pushed(call('a'), between, result('a'))));
  });

  it('is not replaced by a list that the transcript starts with', () => {
    const message = (id, role) => ({ id, role, parts: [{ type: 'text', text: id }] });
    const transcript = pushed([[message('c', 'user')]]);
    transcript.prepend([message('a', 'user'), message('b', 'assistant')]);
    transcript.push([message('c', 'user'), message('d', 'assistant')]);
    assert.deepEqual(outline(transcript), ['user: a', 'assistant: b', 'user: c', 'assistant: d']);
  });

  it('adds nothing that is there already', () => {
    const events = [prompt('One'), say('Two'), prompt('Three'), say('Four')];
    const transcript = pushed(events.slice(2));
    for (let times = 0; times < 2; times++) transcript.prepend(events.slice(0, 3));
    assert.deepEqual(outline(transcript), outline(pushed(events)));
  });

  it('joins a call that both pages tell of', () => {
    const [use, outcome] = [call('a'), result('a')];
    for (const [older, later] of [
      [[use, outcome], [outcome]],
      [
        [use, say('Waiting')],
        [call('a'), outcome],
      ],
    ]) {
      const transcript = pushed(later);
      transcript.prepend(older);
      assert.deepEqual(
        outline(transcript).filter((line) => line !== 'assistant: Waiting'),
        ['Bash done'],
      );
    }
  });

  it('keeps both of two items with one id, whichever came first', () => {
    const transcript = pushed(chunks('Lima'));
    transcript.prepend(chunks('Oslo'));
    transcript.prepend(chunks('Bern'));
    const later = pushed();
    for (const city of ['Oslo', 'Bern']) later.prepend(chunks(city));
    for (const chunk of chunks('Lima')) later.push(chunk);
    for (const each of [transcript, later]) {
      assert.deepEqual(
        each.items.flatMap((item) => item.text ?? (item.result ? `${item.input.city} ${item.result.content}` : [])),
        ['Bern', 'Oslo', 'Lima'].flatMap((city) => [`${city} ${city}`, `Mild in ${city}`]),
      );
      assertOwnIds(each);
    }
  });

  it('gives each call its own result when the next page uses the id again', () => {
    const [oslo, lima] = ['Oslo', 'Lima'].map((city) => [call('call_0', 'weather', { city }), result('call_0', city)]);
    const transcript = pushed(oslo[1], lima);
    transcript.prepend([oslo[0]]);
    assert.deepEqual(
      transcript.items.map(({ input, result }) => [input.city, result.content]),
      [
        ['Oslo', 'Oslo'],
        ['Lima', 'Lima'],
      ],
    );
  });

  it('does not disturb a live stream', () => {
    const events = eventsOf('fix-cart.stream.jsonl');
    for (const cut of [5, 100, 258]) {
      const transcript = pushed(events.slice(0, cut));
      transcript.prepend([prompt('Earlier'), say('Long ago')]);
      for (const event of events.slice(cut)) transcript.push(event);
      assert.deepEqual(outline(transcript), ['user: Earlier', 'assistant: Long ago', ...outline(pushed(events))]);
    }
  });

  it('leaves an ended run ended, and nothing spinning', () => {
    const transcript = pushed(result('a', 'ok'), prompt('Next'));
    transcript.end();
    transcript.prepend([call('lost'), call('a')]);
    assert.deepEqual([statuses(transcript), transcript.ended], [{ lost: 'interrupted', a: 'done' }, true]);
  });
});
