import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { find, settle, visibleText } from '../support/dom.js';
import { agent, call, longRun, result, say, think } from '../support/events.js';
import { draw, isOpen, openFeed, until } from '../support/feed.js';

const TALL = 'style="height: 400px"';
const counter = (root) => visibleText(find(root, '.count'));
const mark = () => [...(CSS.highlights.get('tb-match') ?? [])][0];

function isInView(root, box) {
  const { top, bottom } = root.getBoundingClientRect();
  return box.height > 0 && box.top >= top && box.top < bottom;
}

async function search(root, query) {
  find(root, 'input[type=search]').focus();
  await sendKeys({ type: query });
  await until(() => counter(root));
}

/** Presses the key, if any, and gives the text around the next mark once that is in view. */
async function nextMark(root, press?) {
  const before = press && mark();
  if (press === 'Shift+Enter') await sendKeys({ down: 'Shift' });
  if (press) await sendKeys({ press: 'Enter' });
  if (press === 'Shift+Enter') await sendKeys({ up: 'Shift' });
  await until(() => mark() && mark() !== before);
  await settle(3);
  expect(mark().toString().toLowerCase()).to.equal('needle');
  expect(isInView(root, mark().getBoundingClientRect())).to.equal(true);
  return /needle.\w+/i.exec(
    mark().startContainer.parentElement.closest('p, .line, .piece, div, button').textContent,
  )[0];
}

describe('search', () => {
  it('steps through prose, thinking, inputs and results, however they are folded or windowed out', async () => {
    const long = `${'filler\n'.repeat(50_000)}needle-deep\n${'filler\n'.repeat(10)}`;
    const run = [...longRun(2000)];
    const hidden = [
      agent('s'),
      agent('t', 's'),
      call('r', 'Bash', { command: 'echo needle-input' }, 't'),
      result('r', long),
    ];
    const { root } = await openFeed(
      [say('A Needle-prose'), ...run.slice(0, 900), think('So.\n\nneedle-thought'), ...run.slice(900), ...hidden],
      { root: `${TALL} fold="line"` },
    );
    await search(root, 'needle');
    expect([counter(root), await nextMark(root)]).to.eql(['1 of 4', 'Needle-prose']);
    for (const expected of ['needle-thought', 'needle-input', 'needle-deep', 'Needle-prose'])
      expect(await nextMark(root, 'Enter')).to.equal(expected);
    expect([await nextMark(root, 'Shift+Enter'), counter(root)]).to.eql(['needle-deep', '4 of 4']);
    await sendKeys({ press: 'Escape' });
    await settle();
    expect([mark(), counter(root)]).to.eql([undefined, '']);
  });

  it('covers hand-written tags, and input that only the raw view shows', async () => {
    const root = await draw(`<tool-transcript ${TALL}><transcript-toolbar></transcript-toolbar>
      <context-group><tool-call id="a" name="Read" input='{"file_path": "needle-path"}'></tool-call></context-group>
      <tool-call name="Agent" input='{"prompt": "Go", "model": "needle-raw"}'></tool-call>
      <tool-result for="a">needle-result</tool-result></tool-transcript>`);
    await search(root, 'needle');
    expect([await nextMark(root), await nextMark(root, 'Enter'), await nextMark(root, 'Enter')]).to.eql([
      'needle-path',
      'needle-result',
      'needle-raw',
    ]);
  });

  it('takes the query as text, and counts what arrives later', async () => {
    const { root, push } = await openFeed([say('axb')]);
    await search(root, 'a.b');
    expect(counter(root)).to.equal('No matches');
    await push(say('a.b and a.b'));
    await until(() => counter(root).endsWith('of 2'));
  });

  it('closes again what it opened for a half-typed query', async () => {
    const { root, callOf } = await openFeed([call('a'), result('a', 'neat'), call('b'), result('b', 'needle-b')]);
    await search(root, 'ne');
    await until(mark);
    await search(root, 'edle');
    await nextMark(root);
    expect([isOpen(callOf('a')), isOpen(callOf('b'))]).to.eql([false, true]);
  });
});

describe('going to a call', () => {
  const failing = (id, parent?) => [call(id, 'Bash', undefined, parent), result(id, 'Broke', { error: true })];
  const events = () => [...failing('first'), ...longRun(2000), agent('s'), ...failing('deep', 's')];

  it('by "next failure", even into hidden activity', async () => {
    const { root, callOf } = await openFeed(events(), { root: `${TALL} hide="subagent-activity"` });
    for (const id of ['first', 'deep', 'first']) {
      find(root, '[aria-label="Next failure"]').click();
      await settle(5);
      expect(isInView(root, callOf(id).getBoundingClientRect()) && isOpen(callOf(id))).to.equal(true);
    }
    expect(counter(root)).to.equal('Failure 1 of 2');
  });

  it('by reveal, which says whether the call exists', async () => {
    const { root, callOf } = await openFeed(events(), { root: `${TALL} follow fold="line"` });
    expect([await root.reveal('c1000'), await root.reveal('nobody')]).to.eql([true, false]);
    await settle(3);
    expect(isInView(root, callOf('c1000').getBoundingClientRect())).to.equal(true);
  });
});
