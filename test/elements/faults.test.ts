/** Six faults that agent interfaces have shipped. */
import { expect } from '@open-wc/testing';
import { PIXEL } from '../support/calls.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { agent, call, finished, result, streaming } from '../support/events.js';
import { draw, isOpen, openFeed, rowOf, rowText, toggle } from '../support/feed.js';

const CALL = '<tool-call id="a" name="Tool"></tool-call>';
const RESULT = '<tool-result for="a">Answer</tool-result>';
const under = (markup) => draw(`<tool-transcript fold="full">${markup}</tool-transcript>`);

describe('1. a result stays with its call', () => {
  const layouts = {
    nested: '<tool-call id="a" name="Tool"><tool-result>Answer</tool-result></tool-call>',
    'as a sibling': CALL + RESULT,
    'before the call': RESULT + CALL,
    "across a group's edge": `<context-group>${CALL}</context-group>${RESULT}`,
  };
  for (const [name, markup] of Object.entries(layouts)) {
    it(name, async () => {
      const root = await under(markup);
      expect(visibleText(root.querySelector('#a'))).to.contain('Answer');
      expect(visibleText(root).match(/Answer/g)).to.have.length(1);
      expect(root.querySelector('#a').effectiveStatus).to.equal('done');
    });
  }

  it('added later, changed, and removed again', async () => {
    const root = await under(CALL);
    root.insertAdjacentHTML('beforeend', RESULT);
    await settle();
    const [called, answer] = root.children;
    answer.firstChild.data = 'Changed';
    answer.error = true;
    await settle();
    expect(visibleText(called)).to.contain('Changed').and.contain('failed');
    answer.remove();
    await settle();
    expect(called.effectiveStatus).to.equal('running');
  });

  it('shows in place with no call, or with one under another root', async () => {
    const page = await draw(
      `<div><tool-transcript>${CALL}</tool-transcript><tool-transcript>${RESULT}</tool-transcript></div>`,
    );
    expect(visibleText(page.lastElementChild)).to.contain('Unmatched result').and.contain('Answer');
    expect(page.querySelector('#a').effectiveStatus).to.equal('running');
  });

  it('prefers a nested result, and otherwise the latest', async () => {
    const root = await under(
      `${layouts.nested}<tool-result for="a">Other</tool-result><tool-call id="b"></tool-call><tool-result for="b">Old</tool-result><tool-result for="b">New</tool-result>`,
    );
    expect(visibleText(root))
      .to.contain('Answer')
      .and.contain('New')
      .and.not.match(/Other|Old/);
  });
});

describe('2. no result vanishes', () => {
  const shown = async (content) =>
    (await openFeed([call('a', 'Tool'), result('a', content)], { root: 'fold="full"' })).callOf('a');

  it('an image is an image', async () => expect(find(await shown([PIXEL]), 'img').src).to.contain(PIXEL.source.data));
  it('an unknown block is data', async () =>
    expect(visibleText(await shown([{ type: 'hologram', depth: 3 }]))).to.contain('hologram'));
  it('nothing says so', async () => {
    for (const content of ['', ' \n', null, []]) expect(visibleText(await shown(content))).to.contain('(no output)');
  });
});

describe('3. a failure looks like one', () => {
  it('on its row, by icon, word and colour', async () => {
    const { callOf } = await openFeed([
      finished('good'),
      call('bad'),
      result('bad', 'Error: no disk', { error: true }),
    ]);
    const [good, bad] = ['good', 'bad'].map((id) => find(callOf(id), '[part~=status]'));
    expect(visibleText(callOf('bad')))
      .to.contain('failed')
      .and.contain('no disk');
    expect(getComputedStyle(bad).color).not.to.equal(getComputedStyle(good).color);
    expect(bad.querySelector('svg').innerHTML).not.to.equal(good.querySelector('svg').innerHTML);
  });

  it('on every closed block around it', async () => {
    const inner = [
      finished('a', 'Read', {}, 's'),
      finished('b', 'Read', {}, 's'),
      call('c', 'Read', {}, 's'),
      result('c', 'Gone', { error: true }),
    ];
    const { feed } = await openFeed([agent('s'), ...inner]);
    expect(rowText(feed.querySelector('tool-call'))).to.contain('1 failed');
    await toggle(feed.querySelector('tool-call'));
    expect(rowText(feed.querySelector('subagent-activity'))).to.contain('1 failed');
    await toggle(feed.querySelector('subagent-activity'));
    expect(rowText(feed.querySelector('context-group'))).to.contain('1 failed');
    const group = await draw('<tool-group fold="line"><tool-call name="Bash" status="error"></tool-call></tool-group>');
    expect([isOpen(group), rowText(group)]).to.satisfy(([open, text]) => !open && text.includes('1 failed'));
  });
});

it('4. a call shows from its first event, and stays the same element', async () => {
  const stream = streaming({ type: 'tool_use', id: 'a', name: 'Bash', input: {} });
  const { push, callOf } = await openFeed(stream.start);
  const element = callOf('a');
  expect(rowText(element)).to.contain('Running');
  await push(stream.delta('{"command": "npm te'));
  expect([element.effectiveStatus, rowText(element)]).to.satisfy(
    ([status, text]) => status === 'streaming' && text.includes('npm te'),
  );
  await push(stream.delta('st"}'), stream.stop, result('a'), finished('b'), finished('c'));
  expect(callOf('a') === element).to.equal(true);
  expect(rowText(element)).to.contain('npm test').and.contain('done');
});

it("5. a subagent's prompt survives folding, and its switch tells the truth", async () => {
  const { root, toolbar, feed } = await openFeed([agent('s')]);
  const box = toolbar.shadowRoot.querySelector('[name=subagent-prompt]');
  const state = async () => (await settle(), [box.checked, visibleText(feed).includes('Prompt of s')]);
  for (root.fold of ['line', 'header', 'full']) {
    expect(await state()).to.eql([true, true]);
    await toggle(feed.querySelector('tool-call'));
    expect(await state()).to.eql([true, true]);
  }
  box.click();
  expect(await state()).to.eql([false, false]);
  await toggle(feed.querySelector('tool-call'));
  expect(await state()).to.eql([false, false]);
  root.hide = '';
  expect(await state()).to.eql([true, true]);
  root.addEventListener('tb-view-change', (event) => event.preventDefault());
  box.click();
  expect(await state()).to.eql([true, true]);
});

it('6. what subagents stream while hidden is all there when shown', async () => {
  const { root, feed, push, callOf } = await openFeed([agent('x'), agent('y')], {
    root: 'fold="full" hide="subagent-activity"',
  });
  const streams = ['x', 'y', undefined].map((parent) => streaming({ type: 'text', text: '' }, parent));
  await push(streams.map(({ start }) => start));
  for (const piece of ['one ', 'two']) await push(streams.map(({ delta }, index) => delta(`${index}${piece}`)));
  await push(finished('inner', 'Bash', undefined, 'x'));
  expect(visibleText(feed)).to.contain('2one 2two').and.not.contain('0one');
  root.hide = '';
  await settle();
  expect(visibleText(callOf('x')))
    .to.contain('0one 0two')
    .and.contain('output of inner');
  expect(visibleText(callOf('y'))).to.contain('1one 1two');
  expect(findAll(feed, 'transcript-message[streaming]')).to.have.length(2);
  expect(rowOf(callOf('inner'))).to.exist;
});
