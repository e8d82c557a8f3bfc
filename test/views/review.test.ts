import { expect, fixture } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { Transcript } from '../../components/index.js';
import '../../components/views/transcript-page/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { until } from '../support/feed.js';
import { ran } from '../support/runs.js';

const HUNKS = [{ oldStart: 10, newStart: 20, lines: [' one', '-two', '-three', '+TWO', ' four'] }];

const press = async (...keys) => {
  for (const chord of keys) {
    const [key, held] = chord.split('+').reverse();
    if (held) await sendKeys({ down: held });
    await sendKeys({ press: key });
    if (held) await sendKeys({ up: held });
  }
};
const button = (root, text) => findAll(root, 'button').find((each) => visibleText(each) === text);
const cards = (root) => findAll(root, '.words').map(visibleText);

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

async function openDiff(fields = {}) {
  const root = await fixture('<tool-transcript comments><tool-diff path="a.js"></tool-diff></tool-transcript>');
  const diff = Object.assign(root.firstElementChild, { hunks: HUNKS, ...fields });
  const sent = [];
  root.addEventListener('tb-comment', ({ detail }) => sent.push(detail));
  await until(() => find(diff, '.commentable .line'));
  return { root, diff, sent };
}

async function write(within, text) {
  await until(() => find(within, 'textarea'));
  await sendKeys({ type: text });
  await press('Control+Enter');
}

async function commentOnFirstChange(within, text) {
  await until(() => find(within, '.commentable .line'));
  find(within, '.commentable .text').focus();
  await press('Enter');
  await write(within, text);
}

function editedRun() {
  const run = new Transcript();
  ran(run, 'w', 'Write', { file_path: 'a.js', content: 'one\ntwo\n' });
  ran(run, 'e', 'Edit', { file_path: 'a.js', old_string: 'one', new_string: 'ONE' });
  return run;
}

describe('comments on a diff', () => {
  it('are made on a range by keyboard, from one Tab stop, and stay text', async () => {
    const { diff, sent } = await openDiff();
    expect(findAll(diff, '[tabindex="0"]')).to.have.length(1);
    find(diff, '.text').focus();
    await press('Shift+ArrowDown', 'Enter');
    await write(diff, '<b>no</b>');
    expect(sent[0]).to.include({ path: 'a.js', side: 'old', line: 11, endLine: 12, code: 'two\nthree' });
    expect(cards(diff)).to.eql(['<b>no</b>']);
    expect(diff.shadowRoot.activeElement === find(diff, '.text')).to.equal(true);
  });

  it('are made by dragging over numbers side by side, then edited and deleted', async () => {
    const { root, diff, sent } = await openDiff({ layout: 'split' });
    const gutters = findAll(diff, '.new .gutter');
    await sendMouse({ type: 'move', position: middleOf(gutters[0]) });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: middleOf(gutters[3]) });
    await sendMouse({ type: 'up' });
    await write(diff, 'a');
    expect(sent[0]).to.include({ side: 'new', line: 20, endLine: 22, code: 'one\nTWO\nfour' });
    button(diff, 'Edit').click();
    await sendKeys({ type: 'x' });
    await press('Escape');
    expect(cards(diff)).to.eql(['a']);
    button(diff, 'Edit').click();
    await press('End');
    await write(diff, 'b');
    expect(sent[1]).to.include({ id: sent[0].id, text: 'ab' });
    button(diff, 'Delete').click();
    expect([cards(diff), root.commentList]).to.eql([[], []]);
  });

  it('have no line where the place is not known', async () => {
    const { diff, sent } = await openDiff({ hunks: undefined, oldText: 'a', newText: 'b' });
    await commentOnFirstChange(diff, 'x');
    expect(sent[0]).to.include({ code: 'a' }).and.not.have.property('line');
    expect(cards(diff)).to.eql(['x']);
  });

  it('come from the app, stay half typed when the diff is made anew, and go with the attribute', async () => {
    const { root, diff } = await openDiff();
    root.commentList = [{ path: 'a.js', line: 21, text: 'given' }, { path: 'b.js', line: 21, text: 'other' }, 7];
    find(diff, '.text').focus();
    await press('Enter');
    await until(() => find(diff, 'textarea'));
    await sendKeys({ type: 'half' });
    diff.replaceWith(Object.assign(document.createElement('tool-diff'), { path: 'a.js', hunks: HUNKS }));
    await until(() => find(root, 'textarea'));
    expect([find(root, 'textarea').value, cards(root)]).to.eql(['half', ['given']]);
    root.comments = false;
    await until(() => !find(root, '.comment-card, .text[tabindex]'));
  });

  it('reach the last line of a diff that is drawn in part', async () => {
    const lines = Array.from({ length: 5000 }, (_, at) => `+line ${at + 1}`);
    const { diff, sent } = await openDiff({ hunks: [{ oldStart: 0, newStart: 1, lines }] });
    find(diff, '.text').focus();
    await press('End', 'Enter');
    await write(diff, 'x');
    expect(sent[0]).to.include({ line: 5000, code: 'line 5000' });
    await press('Home');
    await until(() => cards(diff).length === 0);
    await press('End');
    await until(() => cards(diff).length === 1);
  });

  it("name their call in a turn's changed files, and show in that call too", async () => {
    const root = await fixture(
      '<tool-transcript comments fold="full"><transcript-feed></transcript-feed></tool-transcript>',
    );
    const run = editedRun();
    run.end();
    root.firstElementChild.transcript = run;
    await until(() => find(root, 'diff-summary') && findAll(find(root, 'diff-summary'), 'tool-diff').length === 2);
    await commentOnFirstChange(findAll(find(root, 'diff-summary'), 'tool-diff')[1], 'why');
    expect(root.commentList[0].callId).to.equal('e');
    expect(cards(find(root, '[call-id=e]'))).to.eql(['why']);
  });

  it('follow their line in a net change outside the root, as the run grows', async () => {
    const page = await fixture(`<div><transcript-changes for="run" open></transcript-changes>
      <tool-transcript id="run" comments><transcript-feed></transcript-feed></tool-transcript></div>`);
    const [view, root] = page.children;
    const run = (root.firstElementChild.transcript = editedRun());
    await commentOnFirstChange(view, 'loud');
    expect(findAll(view, 'tool-diff')).to.have.length(1);
    expect(root.commentList[0]).to.include({ line: 1, code: 'ONE', callId: 'e' });
    ran(run, 'f', 'Edit', { file_path: 'a.js', old_string: 'ONE', new_string: 'zero\nONE' });
    await until(() => visibleText(view).includes('Comment on line 2'));
    ran(run, 'g', 'Edit', { file_path: 'a.js', old_string: 'ONE', new_string: '1' });
    await until(() => visibleText(view).includes('not in this diff'));
    expect(cards(view)).to.eql(['loud']);
  });
});

describe('the comments of a page', () => {
  const { setItem } = Storage.prototype;
  afterEach(() => {
    Storage.prototype.setItem = setItem;
    for (const key of Object.keys(localStorage))
      if (key.startsWith('tool-blocks comment')) localStorage.removeItem(key);
  });

  async function openPage() {
    const page = await fixture('<transcript-page comments storage-key="s" fold="full" style="height: 500px">');
    page.transcript = editedRun();
    await until(() => find(page, '.commentable .line'));
    return page;
  }

  it('are kept by session, beside a damaged one and those of another tab', async () => {
    localStorage.setItem('tool-blocks comment "s" 0', '{"vers');
    const [first, second] = [await openPage(), await openPage()];
    await commentOnFirstChange(first, 'one');
    await commentOnFirstChange(second, 'two');
    const third = await openPage();
    expect(cards(third)).to.eql(['one', 'two']);
    expect(third.root.commentList[0].callId).to.equal('e');
    expect(visibleText(find(third, '.review'))).to.include('2 comments');
    expect(find(third, '.review tool-copy').text()).to.include('```\none\n```\n\ntwo');
    third.storageKey = 'another';
    await until(() => cards(third).length === 0);
  });

  it('stay on the page when storage is full, which it says', async () => {
    const page = await openPage();
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    await commentOnFirstChange(page, 'one');
    await settle();
    expect(cards(page)).to.eql(['one']);
    expect(visibleText(find(page, '.review'))).to.include('cannot store');
  });
});
