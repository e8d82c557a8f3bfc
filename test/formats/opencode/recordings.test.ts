import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import '../../../components/formats/opencode/index.js';
import { outline, pushed, read, recording } from '../../support/model.js';
import { itKeepsItsPromises, linesOf } from '../../support/recorded-forms.js';

const CHILD = 'opencode/fix-cart.export/subagents/ses_d49961cceffeln29EOdoLdHZNN.json';
const open = (...files) => read(...files.map(recording));
const figures = ({ items }) =>
  items.filter(({ kind }) => kind === 'turn-end').map(({ id, ...rest }) => ({ ...rest, id: id.length > 0 }));

describe('opencode’s recordings', () => {
  it('read alike live and exported, whichever file comes first', async () => {
    const live = await open('opencode/fix-cart.events.sse');
    const files = ['opencode/fix-cart.export.json', CHILD];
    for (const saved of [await open(...files), await open(...files.toReversed())]) {
      assert.deepEqual(outline(saved), outline(live));
      assert.deepEqual(figures(saved), figures(live));
    }
    assert.deepEqual(outline(live).slice(-3, -1), [
      'task done',
      ['grep error', 'assistant: One risk: 1.005 rounds to 1, not 1.01.'],
    ]);
    assert.equal(live.cwd, '/home/dev/shop');
  });

  it('count a subagent’s tokens for the turn that started it', async () => {
    const { info } = JSON.parse(recording('opencode/fix-cart.export.json'));
    const [turn] = figures(await open('opencode/fix-cart.export.json', CHILD));
    assert.equal(turn.inputTokens, info.tokens.input + JSON.parse(recording(CHILD)).info.tokens.input);
    assert.deepEqual(Object.keys(turn.byModel), ['claude-sonnet-4-5']);
  });

  it('are working, waiting and idle when the source is', () => {
    const transcript = pushed();
    const seen = linesOf(recording('opencode/approvals.events.sse')).map(
      (event) => (transcript.push(event), transcript.status),
    );
    assert.deepEqual(
      seen.filter((status, index) => status !== seen[index - 1]),
      ['idle', 'working', 'waiting', 'working', 'waiting', 'working', 'idle'],
    );
  });

  it('give results without their wrappers', async () => {
    const { calls } = await open('opencode/fix-cart.run.jsonl');
    assert.match(calls.get('call_1').result.content, /^1\timport [^]*\n6\t}$/);
    assert.deepEqual([calls.get('call_4').status, calls.get('call_4').result.details.exitCode], ['error', 1]);
    assert.equal(calls.get('call_5').action.files[0].diffs[0].hunks[0].lines.length, 7);
    assert.equal(calls.get('call_7').action.files[0].change, 'added');
    assert.deepEqual(
      calls.get('call_9').result.content.map(({ kind }) => kind),
      ['image'],
    );
    assert.equal(calls.get('call_10').result.content, 'One risk: 1.005 rounds to 1, not 1.01.');
  });

  it('show a refusal as denied, with the reason', async () => {
    for (const file of ['opencode/approvals.events.sse', 'opencode/approvals.export.json']) {
      const { status, result, input } = (await open(file)).calls.get('call_2');
      assert.deepEqual([status, result.content], ['denied', 'Leave the tests where they are.']);
      assert.deepEqual(input, { command: 'mv test.js old-test.js' });
    }
  });

  for (const file of ['fix-cart.run.jsonl', 'fix-cart.events.sse', 'approvals.events.sse'])
    itKeepsItsPromises(`opencode/${file}`);
  itKeepsItsPromises('opencode/fix-cart.export.json', (text) => JSON.parse(text).messages);
});
