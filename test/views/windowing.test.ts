import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { find, settle } from '../support/dom.js';
import { agent, ask, call, finished, longRun, say, think } from '../support/events.js';
import { filled, isOpen, openFeed, rowOf, standInOf, toggle, until } from '../support/feed.js';

const TALL = 'style="height: 400px"';
const topOf = (element) => element.getBoundingClientRect().top;
const roomBelow = (scroller) => scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;

async function scrollTo(scroller, top) {
  scroller.scrollTop = top;
  await settle(3);
}

function inView(root, selector) {
  const { top, bottom } = root.getBoundingClientRect();
  return [...root.querySelectorAll(selector)].filter(
    (each) => each.getBoundingClientRect().bottom > top + 1 && topOf(each) < bottom - 1,
  );
}

describe('a long run', () => {
  const shapes = {
    'in many turns': () => longRun(100_000),
    'in one turn': () => longRun(100_000, { perMessage: Infinity }),
    'inside one subagent': () => [agent('s'), ...longRun(100_000, { perMessage: Infinity, parent: 's' })],
  };
  for (const [name, events] of Object.entries(shapes)) {
    it(`of 100,000 calls ${name} keeps the DOM small, and can be read to its end`, async () => {
      const { root, feed, callOf } = await openFeed(events(), { root: `${TALL} fold="full"` });
      for (const share of [0.5, 1]) {
        await scrollTo(root, root.scrollHeight * share);
        expect(feed.querySelectorAll('*').length).to.be.below(300);
        expect(inView(root, '[data-spacer]')).to.have.length(0);
      }
      expect(inView(root, 'tool-call').includes(callOf('c99999'))).to.equal(true);
    }).timeout(60_000);
  }

  it('stays at the end that the reader jumped to, although something above has just shrunk', async () => {
    const { root, feed, callOf } = await openFeed(longRun(2000), { root: TALL });
    await scrollTo(root, root.scrollHeight / 2);
    const spacer = feed.querySelector('[data-spacer]');
    spacer.style.marginBlockEnd = '-5px';
    await scrollTo(root, root.scrollHeight);
    expect(inView(root, 'tool-call').includes(callOf('c1999'))).to.equal(true);
  });

  const changes = {
    'its rows become slim': (root) => (root.fold = 'line'),
    'its thinking is hidden': (root) => (root.hide = 'thinking'),
    'its root grows': (root) => (root.style.height = '2400px'),
  };
  for (const [name, change] of Object.entries(changes)) {
    it(`fills the view of a short one, and still follows, when ${name}`, async () => {
      const thoughts = Array.from({ length: 40 }, (_, index) => think(`Thought ${index}`));
      const { root } = await openFeed([...longRun(120), ...thoughts], { root: `${TALL} follow` });
      change(root);
      await settle(4);
      const boxes = inView(root, 'transcript-feed > *').map((row) => row.getBoundingClientRect());
      const gaps = boxes.map(({ top }, index) => top - (boxes[index - 1]?.bottom ?? topOf(root)));
      expect(Math.max(...gaps)).to.be.below(60);
      expect(roomBelow(root)).to.be.below(2);
    });
  }

  it('shows the start of a short one that the reader jumps to', async () => {
    const { root, callOf } = await openFeed(longRun(160), { root: `${TALL} follow` });
    await scrollTo(root, 0);
    expect(inView(root, 'tool-call').includes(callOf('c0'))).to.equal(true);
  });

  it('shows a row of a short one that the browser scrolls to', async () => {
    const { root, callOf } = await openFeed(longRun(160), { root: `${TALL} follow` });
    standInOf(root, 'c60').scrollIntoView({ block: 'center' });
    await settle(4);
    expect(inView(root, 'tool-call').includes(callOf('c60'))).to.equal(true);
  });

  for (const calls of [200, 2000])
    it(`of ${calls} calls scrolls up through rows of unknown height with no jump and no gap`, async () => {
      const { root } = await openFeed(longRun(calls), { root: TALL });
      await scrollTo(root, root.scrollHeight * 0.8);
      for (let step = 0; step < 20; step++) {
        const [watched] = inView(root, 'tool-call');
        const before = topOf(watched);
        await scrollTo(root, root.scrollTop - 200);
        expect(topOf(watched) - before).to.be.closeTo(200, 1.5);
        expect(inView(root, '[data-spacer], [data-stand-in]')).to.have.length(0);
      }
    });

  it('comes to rest once the reader has stopped scrolling', async () => {
    const { root, feed } = await openFeed(longRun(20_000), { root: TALL });
    await scrollTo(root, root.scrollHeight);
    let changes = 0;
    const observer = new MutationObserver(({ length }) => (changes += length));
    for (let step = 0; step < 12; step++) {
      await scrollTo(root, root.scrollTop - 2000);
      await filled(feed);
      await settle(4);
      observer.observe(feed, { subtree: true, childList: true, attributes: true });
      await settle(3);
      observer.disconnect();
    }
    expect(changes).to.equal(0);
  }).timeout(30_000);

  it('keeps the clicked row in place, and its choice and the focus while scrolled away', async () => {
    const { root, callOf } = await openFeed(longRun(2000), { root: TALL });
    await scrollTo(root, root.scrollHeight / 2);
    const [, focused, opened] = inView(root, 'tool-call');
    const before = topOf(opened);
    await toggle(opened);
    expect(topOf(opened)).to.be.closeTo(before, 1);
    rowOf(focused).focus({ preventScroll: true });
    const place = root.scrollTop;
    await scrollTo(root, 0);
    expect([opened.isConnected, document.activeElement === focused]).to.eql([false, true]);
    await scrollTo(root, place);
    expect(isOpen(callOf(opened.callId))).to.equal(true);
  });

  it('keeps the same rows in view when the fold level changes', async () => {
    const { root } = await openFeed(longRun(2000), { root: TALL });
    await scrollTo(root, root.scrollHeight / 2);
    const number = () => Number(inView(root, 'tool-call')[0].callId.slice(1));
    const before = number();
    root.fold = 'full';
    await settle(3);
    expect(number()).to.be.closeTo(before, 2);
  });

  it('never windows out a pending approval', async () => {
    const { feed } = await openFeed(
      [...longRun(1000), call('far'), ask('far'), ...Array.from({ length: 500 }, () => say('More'))],
      { root: TALL },
    );
    expect(find(feed, '[part=allow]')).to.exist;
  });

  it('reaches its last row with the End key', async () => {
    const { callOf } = await openFeed(longRun(2000), { root: TALL });
    rowOf(callOf('c0')).focus();
    await sendKeys({ press: 'End' });
    await until(() => document.activeElement.callId === 'c1999');
  });

  for (const [name, attributes] of Object.entries({ root: `${TALL} tabindex="0"`, page: '' }))
    for (const count of [200, 2000])
      it(`scrolls the ${name} all the way through ${count} calls with End and Home`, async () => {
        const { root } = await openFeed(longRun(count), { root: attributes });
        const scroller = attributes ? root : document.scrollingElement;
        root.focus();
        await sendKeys({ press: 'End' });
        await settle(6);
        expect(roomBelow(scroller)).to.be.below(2);
        await sendKeys({ press: 'Home' });
        await settle(6);
        expect(scroller.scrollTop).to.be.below(1);
      });

  it('leaves End to a field, and to another scroller', async () => {
    const others = await fixture(`<div><input value="text"><div tabindex="0" ${TALL}></div></div>`);
    const [field, box] = others.children;
    box.style.overflow = 'auto';
    box.innerText = 'line\n'.repeat(100);
    await openFeed(longRun(200));
    field.focus();
    field.setSelectionRange(0, 0);
    await sendKeys({ press: 'End' });
    box.focus();
    await sendKeys({ press: 'End' });
    await until(() => roomBelow(box) < 2);
    expect(field.selectionStart).to.equal(4);
    expect(scrollY).to.be.below(400);
  });

  it('draws a token by updating one element', async () => {
    const { feed, transcript } = await openFeed(longRun(1000), { root: `${TALL} follow` });
    transcript.writeMessage({ id: 'live', text: 'One', streaming: true });
    await settle(4);
    const updated = [];
    for (const element of feed.querySelectorAll(':not(div)'))
      element.addController({ hostUpdated: () => updated.push(element.localName) });
    transcript.writeMessage({ id: 'live', text: 'One two', streaming: true });
    await settle();
    expect(updated).to.eql(['transcript-message']);
  });
});

describe('follow', () => {
  const places = {
    'the root': async (count) => {
      const opened = await openFeed(longRun(count), { root: `${TALL} follow` });
      return { ...opened, scroller: opened.root };
    },
    'a wrapper': async (count) => {
      const opened = await openFeed([], { root: 'follow' });
      const scroller = await fixture('<div style="height: 400px; overflow: auto"></div>');
      scroller.append(opened.root);
      await opened.push([...longRun(count)]);
      return { ...opened, scroller };
    },
    'the page': async (count) => ({
      ...(await openFeed(longRun(count), { root: 'follow' })),
      scroller: document.scrollingElement,
    }),
  };
  for (const [name, open] of Object.entries(places)) {
    for (const count of [60, 1000]) {
      it(`sticks, pauses and resumes with ${count} calls when ${name} scrolls`, async () => {
        const { root, scroller, push, callOf } = await open(count);
        const grow = () => push(say('Another paragraph.\n\nAnd one more.'));
        await grow();
        expect(roomBelow(scroller)).to.be.below(2);

        await scrollTo(scroller, scroller.scrollTop - 150);
        const watched = callOf(`c${count - 1}`);
        const before = topOf(watched);
        await grow();
        expect(topOf(watched)).to.be.closeTo(before, 1);
        find(root, '[part=jump]').click();
        await grow();
        expect([roomBelow(scroller) < 2, find(root, '[part=jump]')]).to.eql([true, undefined]);

        await toggle(watched);
        await grow();
        expect(roomBelow(scroller)).to.be.above(50);
        await scrollTo(scroller, scroller.scrollHeight);
        await push(finished('more'), say('Last'));
        expect(roomBelow(scroller)).to.be.below(2);
      });
    }
  }

  describe('while a request is being answered', () => {
    const questions = [{ question: 'Which port?', options: [{ label: '80' }, { label: '443' }] }];
    const paragraphs = () => say('A paragraph.\n\n'.repeat(30));

    async function startAnswering(count) {
      const opened = await places['the root'](count);
      await opened.push(
        call('q', 'AskUserQuestion', { questions }),
        ask('q', { tool_name: 'AskUserQuestion', input: { questions } }),
      );
      await until(() => find(opened.root, 'input[type=text]') && roomBelow(opened.root) < 2);
      const field = find(opened.root, 'input[type=text]');
      field.focus();
      await sendKeys({ type: '8080' });
      await settle();
      return { ...opened, field, send: () => find(opened.callOf('q'), '[part=allow]').click() };
    }

    for (const count of [20, 1000])
      it(`keeps the field still after ${count} calls, and follows again once the answer is sent`, async () => {
        const { root, push, field, send } = await startAnswering(count);
        const before = topOf(field);
        await push(paragraphs());
        expect(topOf(field)).to.be.closeTo(before, 1);
        await until(() => find(root, '[part=jump]'));
        await scrollTo(root, root.scrollTop - 20);
        send();
        await until(() => roomBelow(root) < 2);
        await push(paragraphs());
        expect([roomBelow(root) < 2, find(root, '[part=jump]')]).to.eql([true, undefined]);
      });

    it('stays paused for a reader who has scrolled away from it', async () => {
      const { root, push, send } = await startAnswering(60);
      await push(paragraphs());
      await scrollTo(root, root.scrollTop - 450);
      send();
      await push(paragraphs());
      expect(roomBelow(root)).to.be.above(400);
    });
  });
});
