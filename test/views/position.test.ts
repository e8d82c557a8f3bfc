import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { placeOf } from '../../components/context/place.js';
import { Transcript } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { ask, call, finished, longRun, prompt, result, say, think } from '../support/events.js';
import { filled, isOpen, openFeed, rowOf, toggle, until } from '../support/feed.js';

const TALL = 'style="height: 400px"';
const topOf = (element) => element.getBoundingClientRect().top;
const bottomOf = (element) => element.getBoundingClientRect().bottom;
const roomBelow = (root) => root.scrollHeight - root.clientHeight - root.scrollTop;
const turns = (name, count) =>
  Array.from({ length: count }, (_, index) => [prompt(`Ask ${name}${index}`), finished(`${name}${index}`)]).flat(2);

async function scrollTo(root, top) {
  root.scrollTop = top;
  await settle(3);
  await filled(root.lastElementChild);
}

describe('older history', () => {
  const sizes = {
    'a short run': [10, 5],
    'in slices': [10, 50],
    'a run that grows long': [10, 400],
    'a long run': [400, 400],
  };
  for (const [name, [shown, older]] of Object.entries(sizes)) {
    it(`is asked for at the top, and moves nothing: ${name}`, async () => {
      const { root, feed, transcript, callOf } = await openFeed([], { root: `${TALL} follow` });
      let asked = 0;
      root.addEventListener('tb-reach-start', () => asked++);
      transcript.push([result('parted'), ...turns('new', shown)]);
      await settle(4);
      expect(asked).to.equal(0);
      await scrollTo(root, 20);
      await scrollTo(root, 0);
      const before = topOf(callOf('new1'));
      transcript.prepend([...turns('old', older), call('parted')]);
      await settle();
      await filled(feed);
      expect(topOf(callOf('new1'))).to.be.closeTo(before, 1.5);
      expect([asked, callOf('parted').effectiveStatus]).to.eql([1, 'done']);
      await scrollTo(root, 0);
      expect(asked).to.equal(2);
      root.scrollToEnd();
      transcript.push(say('Last'));
      await settle(4);
      expect(roomBelow(root)).to.be.below(2);
    });
  }

  it('leaves open a group that it adds calls to', async () => {
    const reads = (...ids) => ids.flatMap((id) => finished(id, 'Read', { file_path: id }));
    const { feed, transcript } = await openFeed(reads('b', 'c', 'd'));
    await toggle(feed.querySelector('context-group'));
    transcript.prepend(reads('a'));
    await settle();
    expect(feed.querySelectorAll('context-group tool-call')).to.have.length(4);
  });
});

describe('the root', () => {
  it('reveals a prompt with the focus, and tells the views that it is at the top', async () => {
    const { root, transcript, toolbar } = await openFeed(turns('t', 400), { root: `${TALL} follow` });
    const wanted = transcript.items.find(({ text }) => text === 'Ask t200');
    expect(await root.reveal(wanted.id, { focus: true })).to.equal(true);
    await settle(4);
    expect(document.activeElement.getAttribute('block-id')).to.equal(wanted.id);
    expect(topOf(document.activeElement) - bottomOf(toolbar)).to.be.within(0, 16);
    expect(placeOf(root).scope.shown.topItem === wanted).to.equal(true);
  });

  it('shows a hidden kind to reveal a block of it', async () => {
    const { root, transcript, feed } = await openFeed([think('First\n\nSecond')], { root: 'hide="thinking notices"' });
    await root.reveal(transcript.items[0].id);
    expect([root.hide, visibleText(feed).includes('Second')]).to.eql(['notices', true]);
  });

  it('forgets what was opened, and follows again, when another run is shown', async () => {
    const { root, feed, callOf } = await openFeed(longRun(30), { root: `${TALL} follow` });
    await scrollTo(root, 0);
    await toggle(callOf('c0'));
    feed.transcript = new Transcript();
    feed.transcript.push([...longRun(30)]);
    await settle(4);
    expect([isOpen(callOf('c0')), roomBelow(root) < 2]).to.eql([false, true]);
  });

  it('obeys a tb-view-change from the app, unless that is cancelled', async () => {
    const { root, feed } = await openFeed([], { root: 'hide="notices"' });
    const request = async (fold) => {
      feed.dispatchEvent(new CustomEvent('tb-view-change', { detail: { fold }, bubbles: true, cancelable: true }));
      await settle();
      return [root.fold, root.hide];
    };
    expect(await request('full')).to.eql(['full', 'notices']);
    document.addEventListener('tb-view-change', (event) => event.preventDefault(), { once: true });
    expect(await request('line')).to.eql(['full', 'notices']);
  });

  it('tells a reader who has scrolled up that a request waits, and leads there', async () => {
    const { root, push, callOf } = await openFeed(longRun(400), { root: `${TALL} follow` });
    await scrollTo(root, 0);
    await push(call('risky'), ask('risky'));
    await until(() => find(root, '[part=waiting]'));
    find(root, '[part=waiting]').click();
    await until(() => !find(root, '[part=waiting]'));
    expect(document.activeElement === callOf('risky')).to.equal(true);
    expect(bottomOf(find(root, '[part=allow]'))).to.be.within(topOf(root), bottomOf(root));
  });

  it('offers "Jump to latest" to the Tab key, and leaves the focus on the last row', async () => {
    const { root, callOf } = await openFeed(longRun(400), { root: `${TALL} follow` });
    await scrollTo(root, 100);
    const before = document.createElement('button');
    root.before(before);
    before.focus();
    await sendKeys({ press: 'Tab' });
    if (root.matches(':focus') && !root.shadowRoot.activeElement) await sendKeys({ press: 'Tab' });
    await sendKeys({ press: 'Enter' });
    await until(() => document.activeElement === callOf('c399'));
    expect(roomBelow(root)).to.be.below(2);
  });

  it('stays at the end when the focus goes on to an answer that is taller than the screen', async () => {
    const { root, feed } = await openFeed([...longRun(400), say('Line\n\n'.repeat(60))], { root: `${TALL} follow` });
    await scrollTo(root, 100);
    find(root, '[part=jump]').focus();
    await sendKeys({ press: 'Enter' });
    await until(() => document.activeElement.localName === 'transcript-message' && feed.matches(':focus-within'));
    await settle(3);
    expect(roomBelow(root)).to.be.below(2);
  });

  it('hands the focus on when scrolling takes "Jump to latest" away', async () => {
    const { root, callOf } = await openFeed(longRun(60), { root: `${TALL} follow` });
    await scrollTo(root, 100);
    find(root, '[part=jump]').focus({ preventScroll: true });
    await scrollTo(root, root.scrollHeight);
    await until(() => document.activeElement === callOf('c59'));
    expect(findAll(root, '[part=jump]')).to.have.length(0);
  });

  for (const press of ['Tab', 'ArrowDown']) {
    it(`keeps the focus clear of "Jump to latest" on ${press}`, async () => {
      const { root, callOf } = await openFeed(longRun(60, { perMessage: 99 }), { root: `${TALL} follow` });
      await scrollTo(root, 0);
      rowOf(callOf('c6')).focus();
      for (let step = 0; step < 8; step++) {
        await sendKeys({ press });
        await settle(2);
        expect(bottomOf(document.activeElement)).to.be.at.most(topOf(find(root, '[part=jump]')));
      }
    });
  }

  for (const press of ['Shift+Tab', 'ArrowUp']) {
    it(`keeps the focus clear of the toolbar on ${press}`, async () => {
      const { toolbar, callOf } = await openFeed(longRun(30, { perMessage: 99 }), { root: `${TALL} follow` });
      rowOf(callOf('c22')).focus();
      for (let step = 0; step < 8; step++) {
        const [key, held] = press.split('+').reverse();
        if (held) await sendKeys({ down: held });
        await sendKeys({ press: key });
        if (held) await sendKeys({ up: held });
        await settle(1);
        expect(topOf(document.activeElement)).to.be.at.least(bottomOf(toolbar) - 1);
      }
    });
  }

  it('keeps the focus clear of the toolbar between the controls of one open call', async () => {
    const { root, toolbar, callOf } = await openFeed(longRun(12, { perMessage: 99 }), { root: `${TALL} fold="full"` });
    const block = callOf('c3');
    block.scrollIntoView();
    await until(() => find(block, 'tool-copy'));
    const raw = find(block, '[aria-pressed]');
    raw.focus();
    await sendKeys({ press: 'Tab' });
    expect(document.activeElement === block).to.equal(true);
    await scrollTo(root, root.scrollTop + topOf(raw) - topOf(root) - 4);
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Tab' });
    await sendKeys({ up: 'Shift' });
    await settle(2);
    expect(raw.matches(':focus')).to.equal(true);
    expect(topOf(raw)).to.be.at.least(bottomOf(toolbar));
  });
});

describe('drawing', () => {
  it('gives a short run its first screen first, and the rest a slice in each frame', async () => {
    const { feed, transcript, callOf } = await openFeed([], { root: `${TALL} follow` });
    const sizes = [0];
    transcript.push([...longRun(160)]);
    while (!feed.firstElementChild) await new Promise(requestAnimationFrame);
    expect(callOf('c159')).to.exist;
    do {
      sizes.push(feed.querySelectorAll('tool-call').length);
      await new Promise(requestAnimationFrame);
    } while (feed.matches(':state(filling)'));
    expect(Math.max(...sizes.map((size, index) => size - (sizes[index - 1] ?? 0)))).to.be.at.most(20);
    expect(feed.querySelector('[data-spacer]')).to.equal(null);
  });

  it('draws very many waiting requests in slices', async () => {
    const { feed, transcript } = await openFeed(longRun(400), { root: TALL });
    const sizes = [0];
    transcript.push(Array.from({ length: 100 }, (_, index) => [call(`far${index}`), ask(`far${index}`)]).flat());
    while (sizes.at(-1) < 100) {
      await new Promise(requestAnimationFrame);
      sizes.push(feed.querySelectorAll('tool-approval').length);
    }
    expect(Math.max(...sizes.map((size, index) => size - (sizes[index - 1] ?? 0)))).to.be.below(30);
  });

  it('ends the first long jump upwards where it was aimed', async () => {
    const { root } = await openFeed(longRun(10_000), { root: `${TALL} follow` });
    for (const aim of [root.scrollTop - 5000, root.scrollHeight / 4, root.scrollHeight / 4 - 300].map(Math.round)) {
      await scrollTo(root, aim);
      await settle(6);
      expect(root.scrollTop).to.equal(aim);
    }
    await scrollTo(root, 0);
    expect(root.scrollTop).to.equal(0);
  });
});
