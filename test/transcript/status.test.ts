import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Transcript } from '../../components/headless.js';
import { eventsOf, outline, pushed } from '../support/model.js';
import { EVERY_RECORDING } from '../support/recordings.js';

/** A transcript, and each status that its listeners were told of. */
function watched() {
  const transcript = new Transcript();
  const told = ['idle'];
  transcript.subscribe(
    ({ type }) => type === 'state' && transcript.status !== told.at(-1) && told.push(transcript.status),
  );
  return { transcript, told };
}

describe('the status', () => {
  it('follows a turn from the prompt to its end', () => {
    const { transcript, told } = watched();
    transcript.addPrompt('Deploy');
    assert.equal(transcript.status, 'working');
    transcript.startTurn();
    transcript.writeMessage({ id: 'm', text: 'At once.' });
    transcript.writeCall({ id: 'a', name: 'deploy' });
    transcript.requestApproval('a', { requestId: 'r' });
    transcript.decide('a', { decision: 'allow' });
    transcript.addResult('a', { content: 'Started', status: 'background' });
    transcript.endTurn({ id: 'end' });
    assert.deepEqual(told, ['idle', 'working', 'waiting', 'working', 'idle']);
  });

  const endings = {
    Stop: (transcript) => transcript.stop(),
    'the end': (transcript) => transcript.end(),
    'an error': (transcript) => transcript.addNotice({ id: 'e', topic: 'error' }),
    'the removal of the prompt': (transcript) => transcript.remove(transcript.items[0].id),
  };
  for (const [name, finish] of Object.entries(endings)) {
    it(`is idle after ${name}, until the next prompt`, () => {
      const { transcript, told } = watched();
      transcript.addPrompt('One');
      finish(transcript);
      transcript.addPrompt('Two');
      assert.deepEqual(told, ['idle', 'working', 'idle', 'working']);
    });
  }

  it('is never anything but idle for a finished history', () => {
    const { transcript, told } = watched();
    transcript.push(['user', 'assistant', 'user', 'assistant'].map((role) => ({ role, content: `As ${role}` })));
    assert.deepEqual(told, ['idle']);
  });

  it('works through the thoughts and interim words of a saved log that is followed', () => {
    const { transcript, told } = watched();
    for (const event of eventsOf('fix-cart.saved.jsonl')) transcript.push(event);
    assert.deepEqual(told, ['idle', 'working', 'idle']);
  });

  it('works from the start of a step in a list of messages', () => {
    const { transcript, told } = watched();
    const text = (words, state) => ({ type: 'text', text: words, state });
    const step = [text('One', 'done'), { type: 'step-start' }];
    for (const parts of [
      [text('On', 'streaming')],
      step,
      [...step, text('', 'streaming')],
      [...step, text('Two', 'done')],
    ])
      transcript.push([{ id: 'm', role: 'assistant', parts }]);
    assert.deepEqual(told, ['idle', 'working', 'idle']);
  });

  it('takes the word of the app for a list that cannot tell', () => {
    const { transcript, told } = watched();
    transcript.startTurn();
    for (const content of ['One', 'One two']) transcript.push([{ id: 'm', role: 'assistant', content }]);
    assert.equal(transcript.status, 'working');
    transcript.stop({}, () => true);
    assert.deepEqual(told, ['idle', 'working', 'idle']);
  });
});

const LIVE = /fix-cart\.(?!saved|rollout|export)/;

for (const { file, events } of EVERY_RECORDING.filter(({ file }) => LIVE.test(file))) {
  describe(file, () => {
    it('works from its first sign to its last', () => {
      const { transcript, told } = watched();
      for (const event of events) transcript.push(event);
      assert.deepEqual(told.filter((status) => status === 'idle').length, 2, told.join());
      assert.equal(transcript.status, 'idle');
    });

    it('reads alike whenever the app adds a prompt', () => {
      const whole = outline(pushed(events));
      for (let back = 1; back < events.length; back = Math.ceil(back * 1.4)) {
        const transcript = pushed(events.slice(0, -back));
        transcript.addPrompt('And the README');
        for (const event of events.slice(-back)) transcript.push(event);
        assert.deepEqual(
          outline(transcript).filter((line) => line !== 'user: And the README'),
          whole,
          `${back} before the end`,
        );
      }
    });
  });
}
