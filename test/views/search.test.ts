import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Transcript } from '../../components/index.js';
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
  it("finds a row's verb", async () => {
    const events = [call('a'), result('a'), call('b', 'Edit', { file_path: 'a.js' }), result('b')];
    const { root } = await openFeed(events, { root: TALL });
    await search(root, 'edited');
    await until(mark);
    expect([counter(root), mark().toString()]).to.eql(['1 of 1', 'Edited']);
  });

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

describe('what search counts', () => {
  /** Steps through all the matches, and gives the marked texts and whether each was a place of its own. */
  async function marksOf(root, query) {
    await search(root, query);
    await until(mark);
    const count = Number(counter(root).split(' of ')[1]);
    const [texts, places] = [[], []];
    for (let step = 0; step < count; step++) {
      const range = mark();
      texts.push(range.toString());
      expect(places.some(([node, offset]) => node === range.startContainer && offset === range.startOffset)).to.equal(
        false,
      );
      places.push([range.startContainer, range.startOffset]);
      await sendKeys({ press: 'Enter' });
      await until(() => mark() !== range);
    }
    return texts;
  }

  it('is the text as it is drawn, across bold and code, and not its markers or addresses', async () => {
    const { root } = await openFeed([say('Run **the** `tests` now. [Docs](https://example.org "run the tests")')]);
    expect(await marksOf(root, 'run the tests')).to.eql(['Run the tests']);
  });

  it("includes a tool's name, which a row may not show", async () => {
    const { root } = await openFeed([call('a'), call('b', 'bash_history', {})]);
    expect(await marksOf(root, 'bash')).to.eql(['Bash', 'Bash']);
  });

  it('includes what only the action holds', async () => {
    const { root, transcript } = await openFeed([call('a', 'apply', { ref: 7 })]);
    const diffs = [{ hunks: [{ oldStart: 1, newStart: 1, lines: [' needle stays', '-old needle', '+new'] }] }];
    transcript.setAction('a', { kind: 'edit', files: [{ path: 'needle.js', change: 'changed', diffs }] });
    expect(await marksOf(root, 'needle')).to.have.length(3);
  });

  it("has an edit's unchanged line once, as its diff does", async () => {
    const input = { file_path: 'a.js', old_string: 'needle\nold', new_string: 'needle\nnew' };
    const { root } = await openFeed([call('a', 'Edit', input)]);
    expect(await marksOf(root, 'needle')).to.eql(['needle']);
  });

  it('stops at 10,000, and still marks them', async () => {
    const { root } = await openFeed(
      [call('a', 'Bash', { command: 'ls' }), result('a', `${'x'.repeat(99)}\n`.repeat(50_000))],
      { root: TALL },
    );
    await search(root, 'x');
    await until(mark);
    expect([counter(root), mark().toString()]).to.eql(['1 of 10,000+', 'x']);
  });

  it('is counted again in a run that replaces the one shown', async () => {
    const { root, feed } = await openFeed([say('needle needle')]);
    await search(root, 'needle');
    await until(mark);
    feed.transcript = new Transcript();
    await until(() => counter(root) === 'No matches');
    expect(mark()).to.equal(undefined);
    feed.transcript.push(say('A needle'));
    await until(() => counter(root).endsWith('of 1'));
  });
});

describe("search's mark", () => {
  it('is still there after scrolling the run away and back', async () => {
    const { root } = await openFeed([say('A needle-first'), ...longRun(2000)], { root: TALL });
    await search(root, 'needle');
    await nextMark(root);
    for (root.scrollTop of [root.scrollHeight, 0]) await settle(4);
    expect(await nextMark(root)).to.equal('needle-first');
  });

  it('is still there after scrolling its box away and back', async () => {
    const filler = 'filler\n'.repeat(20_000);
    const { root } = await openFeed([call('a'), result('a', `${filler}needle-deep\n${filler}`)], { root: TALL });
    await search(root, 'needle');
    await nextMark(root);
    let box = mark().startContainer.parentElement;
    while (box.scrollTop === 0) box = box.parentElement;
    for (box.scrollTop of [0, box.scrollTop]) await settle(4);
    expect(mark().toString()).to.equal('needle');
  });
});

describe('going to a call', () => {
  const failing = (id, parent?) => [call(id, 'Bash', undefined, parent), result(id, 'Broke', { error: true })];
  const events = () => [...failing('first'), ...longRun(2000), agent('s'), ...failing('deep', 's')];

  it('by "next failure", even into hidden activity', async () => {
    const { root, callOf } = await openFeed(events(), { root: `${TALL} hide="subagent-activity"` });
    await until(() => find(root, '.failure'));
    for (const id of ['first', 'deep', 'first']) {
      find(root, '.failure').click();
      await settle(5);
      expect(isInView(root, callOf(id).getBoundingClientRect()) && isOpen(callOf(id))).to.equal(true);
    }
    expect(visibleText(find(root, '.progress'))).to.equal('Failure 1 of 2');
  });

  it('by reveal, which says whether the call exists', async () => {
    const { root, callOf } = await openFeed(events(), { root: `${TALL} follow fold="line"` });
    expect([await root.reveal('c1000'), await root.reveal('nobody')]).to.eql([true, false]);
    await settle(3);
    expect(isInView(root, callOf('c1000').getBoundingClientRect())).to.equal(true);
  });
});
