import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Transcript } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { call, longRun, result, say } from '../support/events.js';
import { draw, filled, openFeed, standInOf, until } from '../support/feed.js';

const TALL = 'style="height: 400px"';
const failing = (id) => [call(id), result(id, 'Broke', { error: true })];
const boxOf = (root, selector) => find(root, selector).getBoundingClientRect();
const failureText = (root) => findAll(root, '.failure').map(visibleText).join();

async function search(root, query) {
  find(root, '[type=search]').focus();
  await sendKeys({ type: query });
  await until(() => CSS.highlights.has('tb-match'));
  await settle(3);
}

async function tabOutOf(toolbar) {
  for (let presses = 0; presses < 8 && toolbar.contains(document.activeElement); presses++)
    await sendKeys({ press: 'Tab' });
}

async function shiftTab() {
  await sendKeys({ down: 'Shift' });
  await sendKeys({ press: 'Tab' });
  await sendKeys({ up: 'Shift' });
}

describe('"Next failure"', () => {
  it("is there only while there are failures, the run's own errors too, with a count that stays true", async () => {
    const { root, feed, transcript, push } = await openFeed([say('Fine')]);
    expect(failureText(root)).to.equal('');
    transcript.addNotice({ id: 'broke', topic: 'error', text: 'Overloaded' });
    await until(() => failureText(root) === 'Next failure 1');
    find(root, '.failure').click();
    await push(failing('late'));
    await until(() => failureText(root) === 'Next failure 1/2');
    feed.transcript = new Transcript();
    await until(() => failureText(root) === '');
  });

  it('counts hand-written calls as they fail', async () => {
    const root = await draw(`<tool-transcript><transcript-toolbar></transcript-toolbar>
      <tool-call status="error"></tool-call><tool-call><tool-result>So</tool-result></tool-call></tool-transcript>`);
    await until(() => failureText(root) === 'Next failure 1');
    root.querySelector('tool-result').error = true;
    await until(() => failureText(root) === 'Next failure 2');
  });

  it('can be pressed again by keyboard, and Tab then goes on from the failure', async () => {
    const run = [...longRun(800)];
    const events = [...failing('first'), ...run.slice(0, 900), ...failing('second'), ...run.slice(900)];
    const { root, toolbar, callOf } = await openFeed(events, { root: TALL });
    await until(() => failureText(root));
    find(root, '.failure').focus();
    for (const position of [1, 2]) {
      await sendKeys({ press: 'Enter' });
      await settle(5);
      expect(visibleText(find(root, '.progress'))).to.equal(`Failure ${position} of 2`);
    }
    await tabOutOf(toolbar);
    expect(document.activeElement === callOf('second')).to.equal(true);
  });

  it('keeps the focus when the last failure goes', async () => {
    const { root, feed, toolbar } = await openFeed(failing('a'));
    await until(() => failureText(root));
    find(root, '.failure').focus();
    feed.transcript = new Transcript();
    await until(() => failureText(root) === 'No failures');
    expect(document.activeElement === toolbar).to.equal(true);
  });
});

describe('Tab out of the toolbar', () => {
  const run = [...longRun(800)];
  const around = (...events) => [...run.slice(0, 900), ...events, ...run.slice(900)];

  it('goes on from the match, after the controls of the app', async () => {
    const { root, toolbar, callOf } = await openFeed(around(call('a'), result('a', 'needle')), { root: TALL });
    toolbar.innerHTML = '<button>Share</button>';
    await search(root, 'needle');
    find(root, '[popovertarget]').focus();
    await sendKeys({ press: 'Tab' });
    expect(document.activeElement.textContent).to.equal('Share');
    await sendKeys({ press: 'Tab' });
    expect(document.activeElement === callOf('a')).to.equal(true);
  });

  it('goes on from a match at the end of a long answer, and leaves it in view', async () => {
    const answer = say(
      `[First](https://example.org)\n\n${'Line\n\n'.repeat(60)}A needle\n\n[Last](https://example.org)`,
    );
    const { root, toolbar } = await openFeed(around(answer), { root: TALL });
    await search(root, 'needle');
    await tabOutOf(toolbar);
    expect(visibleText(find(root, 'p:focus'))).to.equal('A needle');
    await sendKeys({ press: 'Tab' });
    expect(visibleText(find(root, 'a:focus'))).to.equal('Last');
  });

  it('is no trap on the way back, and forgets a match that was scrolled away', async () => {
    const { root, toolbar } = await openFeed([...longRun(60), say('A needle')], { root: TALL });
    await search(root, 'needle');
    await tabOutOf(toolbar);
    await filled(root.lastElementChild);
    find(standInOf(root, 'c0'), 'button').focus();
    await until(() => root.querySelector('[call-id=c0]:focus-within'));
    for (let presses = 0; presses < 4 && !toolbar.contains(document.activeElement); presses++) await shiftTab();
    expect(visibleText(toolbar.shadowRoot.activeElement)).to.equal('View');
    await sendKeys({ press: 'Tab' });
    expect(root.scrollTop).to.be.below(100);
  });
});

describe('the View menu', () => {
  for (const [name, leave] of [
    ['Tab', tabOutOf],
    ['Shift+Tab', shiftTab],
  ] as const) {
    it(`stays open while the focus is in it, and closes when ${name} leaves it`, async () => {
      const { root, toolbar } = await openFeed(longRun(3));
      find(root, '[popovertarget]').focus();
      await sendKeys({ press: 'Enter' });
      await sendKeys({ press: 'Tab' });
      await sendKeys({ press: 'Enter' });
      await settle();
      expect([root.fold, findAll(root, '[part=menu]').length]).to.eql(['line', 1]);
      await leave(toolbar);
      await settle();
      expect(findAll(root, '[part=menu]')).to.have.length(0);
    });
  }
});

for (const lang of ['en', 'zh-CN']) {
  describe(`the toolbar at 320 px, in ${lang}`, () => {
    const open = () =>
      openFeed([...failing('a'), ...longRun(400)], { root: `lang="${lang}" style="width: 320px; height: 400px"` });

    it('has its controls on one line', async () => {
      const { root } = await open();
      await until(() => failureText(root));
      const tops = ['[part=search]', '.failure', '[popovertarget]'].map((selector) => boxOf(root, selector).top);
      expect(new Set(tops).size).to.equal(1);
    });

    it('gives a query room, covers none of its buttons, and brings the rest back when it is cleared', async () => {
      const { root, toolbar } = await open();
      await until(() => failureText(root));
      const height = toolbar.offsetHeight;
      await search(root, 'run');
      expect(boxOf(root, '[type=search]').width).to.be.above(110);
      let edge = boxOf(root, '.count').right;
      for (const button of findAll(toolbar, 'button')) {
        const box = button.getBoundingClientRect();
        expect(Math.min(box.width, box.height)).to.be.at.least(24);
        expect(box.left).to.be.at.least(edge - 0.5);
        edge = box.right;
      }
      expect(edge).to.be.at.most(boxOf(root, '[part=search]').right);
      expect(toolbar.offsetHeight).to.equal(height);
      findAll(toolbar, '.step').at(-1).click();
      await settle();
      expect([find(root, '[type=search]:focus').value, findAll(root, '.failure, .view').length]).to.eql(['', 2]);
    });
  });
}
