import { expect, html } from '@open-wc/testing';
import { toHTML, Transcript } from '../../components/index.js';
import { openCall, PIXEL } from '../support/calls.js';
import { find, settle, visibleText } from '../support/dom.js';
import { agent, ask, call, finished, prompt, result, say, streaming, think, turnEnd } from '../support/events.js';
import { draw, isOpen, openFeed, rowOf, rowText, toggle } from '../support/feed.js';

const edit = (file_path, to = 'b') => ({ file_path, old_string: 'a', new_string: to });
const tagsIn = (parent) => [...parent.children].map(({ localName }) => localName);

const turn = () => [
  prompt('Fix it'),
  think('Where is it?'),
  say('I will look.'),
  call('test'),
  result('test', 'no', { error: true }),
  say('Found it.'),
  finished('fix', 'Edit', edit('cart.js')),
  agent('review'),
  finished('inner', 'Bash', undefined, 'review'),
  result('review'),
  think('Done?'),
  say('It is fixed.'),
  turnEnd({ duration_ms: 72_000, usage: { input_tokens: 10, output_tokens: 5 } }),
];
const FOLDED = 'You said: Fix it Worked for 1m 12s 4 calls 1 failed It is fixed. Modified 1 file +1 −1 cart.js +1 −1';
const said = (element) => visibleText(element).replaceAll(/ ?Copy message/g, '');

describe('a finished turn', () => {
  it('is its prompt, one line, its answer and its changed files, at `line`', async () => {
    const { root, feed } = await openFeed(turn(), { root: 'fold="line"' });
    expect(said(feed)).to.equal(FOLDED);
    await expect(root).to.be.accessible();
  });

  it('reads the same from exported tags', async () => {
    const transcript = new Transcript();
    transcript.push(turn().flat());
    expect(said(await draw(toHTML(transcript, { fold: 'line' })))).to.equal(FOLDED);
  });

  it('says its time once, and its narration more quietly than its answer', async () => {
    const { feed } = await openFeed(turn());
    expect(visibleText(feed).match(/1m 12s/g)).to.have.length(1);
    expect(visibleText(feed.querySelector('turn-summary'))).to.equal('10 tokens in · 5 tokens out');
    const colourOf = (message) => getComputedStyle(find(message, 'p')).color;
    const [asked, first, second, answer] = [...feed.querySelectorAll('transcript-message')].map(colourOf);
    expect([first === second, first === answer, asked === answer]).to.eql([true, false, true]);
  });

  it('is opened by `reveal`', async () => {
    const { root, feed, callOf } = await openFeed(turn(), { root: 'fold="line"' });
    expect(callOf('inner')).to.equal(null);
    await root.reveal('inner');
    expect([isOpen(feed.querySelector('turn-work')), callOf('inner').checkVisibility()]).to.eql([true, true]);
  });

  it('has no heading if it made no call', async () => {
    const { feed } = await openFeed([prompt('Hi'), think('Greet'), say('Hello'), turnEnd({ duration_ms: 2000 })]);
    expect(feed.querySelector('turn-work')).to.equal(null);
    expect(visibleText(feed.querySelector('turn-summary'))).to.equal('2s');
  });

  it('keeps the error that ended it outside its work', async () => {
    const { feed, transcript, push } = await openFeed([prompt('Go'), finished('a')], { root: 'fold="line"' });
    transcript.addNotice({ id: 'e', topic: 'error', text: 'The disk is full' });
    await push(turnEnd());
    expect(said(feed)).to.equal('You said: Go Worked 1 call Error The disk is full');
  });

  it('gives each stretch of work its own time, when the user broke in', async () => {
    const { feed, transcript, push } = await openFeed();
    for (const [id, startedAt, endedAt] of [
      ['a', 1000, 4000],
      ['b', 10_000, 15_000],
    ] as const) {
      transcript.writeMessage({ id: `p${id}`, from: 'user', text: id, startedAt });
      transcript.writeCall({ id, name: 'Bash', input: {} });
      transcript.addResult(id, { content: '', endedAt });
    }
    transcript.endTurn({ id: 'end', durationMs: 14_000 });
    transcript.end();
    await push();
    expect([...feed.querySelectorAll('turn-work')].map(rowText)).to.eql([
      'Worked for 3s 1 call',
      'Worked for 5s 1 call',
    ]);
    expect(visibleText(feed.querySelector('turn-summary'))).to.equal('14s');
  });
});

describe('a turn that goes on', () => {
  it('says what it is doing, and shows that it works between calls too', async () => {
    const { feed, push } = await openFeed([prompt('Go'), call('a')], { root: 'fold="line"' });
    const work = feed.querySelector('turn-work');
    const state = () => [rowText(work), isOpen(work), Boolean(find(feed, '[part=working]'))];
    expect(state()).to.eql(['Working Running run a 1 call', true, false]);
    await push(result('a'));
    expect(state()).to.eql(['Working 1 call', true, true]);
    await push(say('Done'), turnEnd());
    expect(state()).to.eql(['Worked 1 call', false, false]);
  });

  it('is opened by a request, though the reader closed it', async () => {
    const { feed, push } = await openFeed([prompt('Go'), call('a')]);
    const work = feed.querySelector('turn-work');
    await toggle(work);
    await push(ask('a'));
    expect([rowText(work), feed.querySelector('tool-approval').checkVisibility()]).to.eql([
      'Waiting for you 1 call',
      true,
    ]);
  });

  it('keeps the focus and the selection in words that turn out to be narration', async () => {
    const { feed, push } = await openFeed([prompt('Go'), say('First I will look.')]);
    feed.renderActions = ({ from }) => from === 'assistant' && html`<button>Vote</button>`;
    await settle();
    const message = feed.querySelector('[from=assistant]');
    const words = find(message, 'p').firstChild;
    message.querySelector('button').focus();
    getSelection().setBaseAndExtent(words, 0, words, 5);
    await push(call('a'));
    expect(message.parentElement.localName).to.equal('turn-work');
    expect(document.activeElement).to.equal(message.querySelector('button'));
    const [range] = getSelection().getComposedRanges({ shadowRoots: [message.shadowRoot] });
    expect([range.startContainer === words, range.endOffset]).to.eql([true, 5]);
  });

  it("keeps the app's header above its work", async () => {
    const { feed, push } = await openFeed([prompt('Go'), say('I will look.')], { root: 'fold="line"' });
    feed.renderHeader = ({ from }) => (from === 'user' ? 'Me' : 'Bot');
    await push();
    await push(finished('a'), say('Done.'), turnEnd());
    expect(said(feed)).to.equal('Me You said: Go Bot Worked 1 call Done.');
  });
});

describe('a stopped answer', () => {
  async function answering() {
    const text = streaming({ type: 'text', text: '' });
    const opened = await openFeed([prompt('Go'), finished('a'), text.start, text.delta('The total is')]);
    return { ...opened, text, stops: () => visibleText(opened.feed).match(/Stopped/g)?.length ?? 0 };
  }

  for (const method of ['stop', 'end'])
    it(`says so after \`${method}()\`, also once it is saved`, async () => {
      const { feed, transcript, push, stops } = await answering();
      transcript[method]();
      await push();
      expect(stops()).to.equal(1);
      feed.transcript = new Transcript();
      feed.transcript.push(JSON.parse(JSON.stringify(transcript)));
      await push();
      expect(stops()).to.equal(1);
    });

  it('says it once, when its source says it too', async () => {
    const { transcript, push, stops } = await answering();
    transcript.stop();
    await push(prompt('[Request interrupted by user]'));
    expect(stops()).to.equal(1);
  });

  it('takes that back if it goes on', async () => {
    const { transcript, push, text, stops } = await answering();
    transcript.end();
    await push(text.delta(' 12.'), text.stop);
    expect(stops()).to.equal(0);
  });

  it('is not one that the app only says has come to rest', async () => {
    const { transcript, push, stops } = await answering();
    transcript.stop({}, () => true);
    await push();
    expect(stops()).to.equal(0);
  });

  it('is said by the heading, if a call was the last thing cut off', async () => {
    const { feed, transcript, push } = await openFeed([prompt('Go'), call('a')], { root: 'fold="line"' });
    transcript.end();
    await push();
    expect(said(feed)).to.equal('You said: Go Stopped 1 call');
  });
});

describe('edits of one file in succession', () => {
  it('are one row, which counts those that were made', async () => {
    const { feed } = await openFeed([
      finished('a', 'Edit', edit('a.js')),
      think('And the next line.'),
      finished('b', 'Edit', edit('a.js', 'b\nc')),
      call('c', 'Edit', edit('a.js')),
      result('c', 'not found', { error: true }),
      finished('d', 'Edit', edit('b.js')),
    ]);
    expect(tagsIn(feed.querySelector('tool-group'))).to.eql(['edit-group', 'tool-call']);
    const edits = feed.querySelector('edit-group');
    expect(rowText(edits)).to.equal('Edited a.js 1 failed 2 times +3 −2 failed');
    await toggle(edits);
    expect(visibleText(edits)).to.contain('not found');
  });

  it('join once the input of the next has streamed in, and open for its request', async () => {
    const { feed, push } = await openFeed([finished('a', 'Edit', edit('a.js'))]);
    const next = streaming({ type: 'tool_use', id: 'b', name: 'Edit', input: {} });
    await push(next.start, next.delta('{"file_path": "a.js'));
    expect(feed.querySelector('edit-group')).to.equal(null);
    await push(next.delta('", "old_string": "a", "new_string": "b"}'), next.stop, ask('b'));
    expect(feed.querySelector('edit-group tool-approval').checkVisibility()).to.equal(true);
  });
});

it('names a step that a call knows only by its id', async () => {
  const { callOf } = await openFeed([
    call('new', 'TaskCreate', { subject: 'Fix the cart' }),
    result('new', 'Task #1 created successfully'),
    finished('start', 'TaskUpdate', { taskId: '1', status: 'in_progress' }),
  ]);
  expect(rowText(callOf('start'))).to.equal('Updated the plan Fix the cart → in progress');
});

it('says the same from hand-written tags', async () => {
  const input = JSON.stringify(edit('a.js'));
  const root = await draw(`<tool-transcript fold="line"><turn-work duration="72000">
    <transcript-message>I will look.</transcript-message>
    <edit-group>
      <tool-call name="Edit" status="done" input='${input}'></tool-call>
      <tool-call id="last" name="Edit" input='${input}'><tool-result>ok</tool-result></tool-call>
    </edit-group>
  </turn-work></tool-transcript>`);
  const work = root.firstElementChild;
  expect(visibleText(root)).to.equal('Worked for 1m 12s 2 calls');
  work.working = true;
  await settle();
  expect(visibleText(root)).to.equal('Working 2 calls I will look. Edited a.js 2 times +2 −2 done');
  work.working = false;
  await root.reveal('last');
  expect(rowOf(root.querySelector('#last')).checkVisibility()).to.equal(true);
  await expect(root).to.be.accessible();
});

describe('an answer that only a to-do update follows', () => {
  const tickOff = (id) => finished(id, 'TodoWrite', { todos: [{ content: 'Fix', status: 'completed' }] });
  const events = () => [prompt('Fix it'), say('I will look.'), finished('a'), say('It is fixed.'), tickOff('b')];

  it('stays in view at `line`, live and exported, and is what Copy gives', async () => {
    const { feed, push, transcript } = await openFeed(events(), { root: 'fold="line"' });
    feed.turnActions = 'copy';
    await push(turnEnd());
    const folded = 'You said: Fix it Worked 2 calls It is fixed.';
    expect(said(feed)).to.contain(folded);
    expect(find(feed.querySelector('turn-actions'), 'tool-copy').text()).to.equal('It is fixed.');
    expect(said(await draw(toHTML(transcript, { fold: 'line' })))).to.equal(folded);
  });

  it('goes back to its place when the turn goes on', async () => {
    const { feed, push, transcript } = await openFeed(events());
    transcript.end();
    await settle();
    expect(tagsIn(feed).slice(0, 3)).to.eql(['transcript-message', 'turn-work', 'transcript-message']);
    await push(say('All done.'), turnEnd());
    expect(said(feed.querySelector('turn-work'))).to.match(/I will look.*run a.*It is fixed\. Updated the plan/);
    expect(said(feed).match(/It is fixed|All done/g)).to.eql(['It is fixed', 'All done']);
  });
});

describe('a row', () => {
  it('counts the tests of output that came only as the command ran', async () => {
    const output = 'FAILED test_cart.py::test_total\n=== 1 failed, 2 passed in 0.03s ===';
    const ran = await draw(`<tool-call name="Bash" input='{"command": "pytest"}' output="${output}"></tool-call>`);
    expect(rowText(ran)).not.to.contain('passed');
    ran.status = 'error';
    await settle();
    expect(visibleText(ran)).to.match(/2 passed 1 failed.*✘ test_cart.py::test_total/);
  });

  it('counts no lines of a picture', async () => {
    const content = [{ type: 'text', text: 'Image read successfully' }, PIXEL];
    expect(rowText(await openCall('Read', { file_path: 'cart.png' }, content))).to.equal('Read cart.png done');
  });

  it('sets a command on the baseline of its label', async () => {
    const ran = await draw(`<tool-call name="Bash" input='{"command": "ls"}' status="done"></tool-call>`);
    const [label, command] = ['label', 'summary'].map((part) => {
      const probe = find(ran, `[part=${part}]`).appendChild(document.createElement('span'));
      probe.style.display = 'inline-block';
      return probe.getBoundingClientRect().bottom;
    });
    expect(command).to.be.closeTo(label, 0.1);
  });

  it('of a declined form is not counted as skipped', async () => {
    const group = await draw(`<tool-group>
      <tool-call name="Bash" status="done"></tool-call><tool-call name="Bash" status="done"></tool-call>
      <tool-call action='{"kind": "ask", "questions": []}'>
        <tool-approval decision="deny" fields='[{"name": "seats"}]'></tool-approval>
      </tool-call>
    </tool-group>`);
    expect(rowText(group.lastElementChild)).to.contain('Declined');
    expect(rowText(group)).to.contain('1 denied');
  });
});
