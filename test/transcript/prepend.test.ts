import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { walk } from '../../components/model/walk.js';
import { call, prompt, result, say } from '../support/events.js';
import { eventsOf, outline, pushed, statuses } from '../support/model.js';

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

function assertOwnIds(transcript) {
  for (const item of walk(transcript.items)) assert.equal(transcript.item(item.id), item);
}

describe('older history', () => {
  it('pairs a call with its result and its subagent, wherever the pages part', () => {
    const events = eventsOf('fix-cart.stream.jsonl').filter(({ type }) => type !== 'stream_event');
    const whole = pushed(events);
    for (let cut = 1; cut < events.length; cut++) {
      const transcript = pushed(events.slice(cut));
      transcript.prepend(events.slice(cut >> 1, cut));
      transcript.prepend(events.slice(0, cut >> 1));
      assert.deepEqual(statuses(transcript), statuses(whole), `at ${cut}`);
      assert.ok(
        transcript.items.every(({ kind }) => kind !== 'result' && kind !== 'activity'),
        `at ${cut}`,
      );
      assertOwnIds(transcript);
    }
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
    assert.deepEqual([statuses(transcript), transcript.ended], [{ lost: 'unanswered', a: 'done' }, true]);
  });
});
