import { expect } from '@open-wc/testing';
import { html } from 'lit';
import { Transcript } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { ask, call, finished, longRun, prompt, result, say, streaming, think } from '../support/events.js';
import { filled, openFeed, toggle, until } from '../support/feed.js';

async function withHooks(events, hooks, options?) {
  const opened = await openFeed(events, options);
  Object.assign(opened.feed, hooks);
  await settle();
  await filled(opened.feed);
  return opened;
}

const slotted = (feed, name) => [...feed.querySelectorAll(`[slot=${name}]`)].map(visibleText);

describe("the feed's hooks", () => {
  it("put one header where a party's turn starts, whatever it starts with", async () => {
    const events = [prompt('One'), think('Hm'), finished('a'), say('Done'), prompt('Two'), say('Yes'), say('And')];
    const renderHeader = (item) => `By ${item.from ?? item.kind}.`;
    const { feed } = await withHooks(events, { renderHeader }, { root: 'hide="thinking"' });
    expect(slotted(feed, 'header')).to.eql(['By user.', 'By thinking.', 'By user.', 'By assistant.']);
    expect(visibleText(feed)).to.match(/One.*By thinking.*run a.*Done/);
    feed.renderHeader = undefined;
    await settle();
    expect(feed.querySelectorAll('[slot=header], [data-header]')).to.have.length(0);
  });

  const inputs = { 'a template': () => html`<input />`, 'a new node each time': () => document.createElement('input') };
  for (const [name, renderActions] of Object.entries(inputs)) {
    it(`keep the state and the focus of ${name} while text streams`, async () => {
      const answer = streaming({ type: 'text', text: '' });
      const { feed, push } = await withHooks([answer.start, answer.delta('One')], { renderActions });
      const input = feed.querySelector('input');
      input.focus();
      for (const piece of [' two', ' three']) await push(answer.delta(piece));
      expect(visibleText(feed)).to.contain('One two three');
      expect(document.activeElement === input).to.equal(true);
      feed.transcript.end();
      await settle();
      expect(document.activeElement === input).to.equal(true);
    });
  }

  it('build a body only while its call is open, and say when its place goes', async () => {
    const signals = [];
    const renderCall = (item, { signal }) => (
      signals.push(signal),
      item.id === 'a' ? `Mine: ${item.status}` : undefined
    );
    const { feed, callOf, push } = await withHooks([call('a'), finished('b')], { renderCall });
    expect(signals).to.have.length(0);
    await toggle(callOf('a'));
    await push(result('a'));
    await toggle(callOf('b'));
    expect(visibleText(feed)).to.contain('Mine: done').and.contain('output of b').and.not.contain('output of a');
    await toggle(callOf('a'));
    expect(signals.map(({ aborted }) => aborted)).to.eql([true, true, false]);
    feed.transcript = new Transcript();
    await settle();
    expect(signals[2].aborted).to.equal(true);
  });

  it('are asked only about the rows that are drawn, and not again for a token elsewhere', async () => {
    const signals = [];
    const renderActions = (item, { signal }) => (signals.push(signal), html`<button>${item.id}</button>`);
    const answer = streaming({ type: 'text', text: '' });
    const events = [...longRun(2000), answer.start, answer.delta('One')];
    const { root, feed, push } = await withHooks(events, { renderActions }, { root: 'style="height: 400px" follow' });
    const asked = signals.length;
    await push(answer.delta(' two'));
    expect([asked < 60, signals.length - asked]).to.eql([true, 1]);
    root.scrollTop = 0;
    await settle(4);
    expect(signals[0].aborted).to.equal(true);
    expect(new Set(signals.filter(({ aborted }) => !aborted)).size).to.equal(slotted(feed, 'actions').length);
  });

  it('cost only their own place when they throw', async () => {
    const { error } = console;
    const logged = [];
    console.error = (text) => logged.push(text);
    const { feed, transcript } = await openFeed();
    for (const id of ['good', 'bad', 'unknown']) transcript.writeData({ id, label: `Label ${id}`, value: 1 });
    feed.renderData = ({ id }) => {
      if (id === 'bad') throw new Error('Broken');
      return id === 'good' ? 'Drawn by the app' : undefined;
    };
    await settle();
    console.error = error;
    expect(visibleText(feed)).to.match(/^Drawn by the app.*Label bad.*Label unknown/);
    expect(logged).to.eql(['The detail of "bad" could not be drawn.']);
  });
});

describe('a feed', () => {
  it('leaves the nodes that the app inserted', async () => {
    const { feed, push, callOf } = await openFeed([call('a')]);
    const [first, inRow] = [new Text('Welcome'), document.createElement('p')];
    feed.prepend(first);
    callOf('a').append(inRow);
    await push(result('a'), say('Done'));
    expect([feed.firstChild === first, inRow.isConnected]).to.eql([true, true]);
    feed.transcript = new Transcript();
    await settle();
    expect(visibleText(feed)).to.equal('Welcome');
  });

  it('shows a sign of work while an answer has stalled', async () => {
    const answer = streaming({ type: 'text', text: '' });
    const { feed, push } = await openFeed([prompt('Go'), answer.start, answer.delta('On')]);
    await until(() => find(feed, '[part=working]'));
    await push(answer.delta(' it'));
    expect(findAll(feed, '[part=working]')).to.have.length(0);
  });

  it('shows a sign of work from a prompt to the first token, or to the end', async () => {
    const answer = streaming({ type: 'text', text: '' });
    const { feed, push, transcript } = await openFeed();
    const seen = [];
    for (const events of [[], prompt('Go'), answer.start, answer.delta('On'), answer.stop, prompt('More')]) {
      await push(events);
      seen.push(Boolean(find(feed, '[part=working]')));
    }
    transcript.end();
    await settle();
    expect([...seen, Boolean(find(feed, '[part=working]'))]).to.eql([false, true, true, false, false, true, false]);
  });

  it('records a decision only once it has been sent', async () => {
    const { feed, transcript } = await openFeed([call('a'), ask('a')]);
    const decisions = [];
    for (const send of [() => Promise.reject(new Error('Offline')), () => Promise.resolve()]) {
      feed.addEventListener('tb-decision', (event) => event.waitUntil(send()), { once: true });
      find(feed, '[part=allow]').click();
      await settle();
      decisions.push(transcript.item('a').approval.decision);
    }
    expect(decisions).to.eql([undefined, 'allow']);
  });

  it('keeps its problems on the screen until they are dismissed', async () => {
    const { root, feed, transcript } = await openFeed(longRun(30), { root: 'style="height: 400px"' });
    transcript.report('Something is wrong');
    const isSeen = async () => (
      await settle(),
      find(feed, '[part=problem]').getBoundingClientRect().bottom < root.getBoundingClientRect().bottom
    );
    expect(await isSeen()).to.equal(true);
    find(feed, '[aria-label=Dismiss]').click();
    expect(await isSeen()).to.equal(false);
  });
});
