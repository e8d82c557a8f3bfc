import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { findAll, settle, visibleText } from '../support/dom.js';
import { agent, ask, call, finished, prompt, result, say, streaming, think, turnEnd } from '../support/events.js';
import { draw, isOpen, openFeed, rowOf, rowText, toggle } from '../support/feed.js';

const done = (id, attributes = '') =>
  `<tool-call id="${id}" name="Tool" ${attributes}><tool-result>Answer ${id}</tool-result></tool-call>`;

describe('fold and visibility', () => {
  it('flow down, the nearest mention wins, and an unknown level inherits', async () => {
    const root =
      await draw(`<tool-transcript fold="full" hide="thinking">${done('a', 'fold="sideways"')}${done('b', 'fold="line"')}
      <thinking-row>Hidden</thinking-row><tool-group flat show="thinking"><thinking-row>Shown</thinking-row></tool-group></tool-transcript>`);
    expect(visibleText(root))
      .to.contain('Answer a')
      .and.contain('Shown')
      .and.not.match(/Answer b|Hidden/);
  });

  it("remember the reader's choice by id, until the level changes", async () => {
    const root = await draw(`<tool-transcript>${done('a')}</tool-transcript>`);
    const heard = [];
    root.addEventListener('tb-toggle', ({ detail }) => heard.push(detail));
    await toggle(root.firstElementChild);
    root.innerHTML = done('a');
    root.hide = 'notices';
    await settle();
    expect([isOpen(root.firstElementChild), heard]).to.eql([true, [{ id: 'a', open: true }]]);
    root.fold = 'line';
    await settle();
    expect(isOpen(root.firstElementChild)).to.equal(false);
  });

  it('work by keyboard', async () => {
    const root = await draw(
      `<tool-transcript>${done('a')}<context-group>${done('shut')}</context-group>${done('b')}</tool-transcript>`,
    );
    const after = async (press) => (
      await sendKeys({ press }),
      await settle(),
      document.activeElement.id || document.activeElement.localName
    );
    rowOf(root.firstElementChild).focus();
    expect([
      await after('ArrowDown'),
      await after('ArrowDown'),
      await after('Home'),
      await after('End'),
      await after('Enter'),
    ]).to.eql(['context-group', 'b', 'a', 'b', 'b']);
    expect(visibleText(root)).to.contain('Answer b');
  });

  it('yield to a pending approval three subagents deep, whose answer reaches the model', async () => {
    const events = [agent('a'), agent('b', 'a'), agent('c', 'b'), call('deep', 'Bash', undefined, 'c'), ask('deep')];
    const { feed, transcript } = await openFeed(events, { root: 'fold="line" hide="subagent-activity"' });
    findAll(feed, '[part=allow]')[0].click();
    await settle();
    expect(transcript.calls.get('deep').status).to.equal('running');
    expect(visibleText(feed)).not.to.contain('run deep');
  });
});

describe('the toolbar', () => {
  const KEY = 'toolbar-test';
  const markup = `<tool-transcript fold="full"><transcript-toolbar storage-key="${KEY}"></transcript-toolbar></tool-transcript>`;
  const press = (root, name) => {
    for (const text of ['View', name])
      findAll(root, 'button')
        .find((button) => visibleText(button) === text)
        .click();
  };
  afterEach(() => localStorage.removeItem(KEY));

  it('stores what the reader chose, which beats the attributes and yields to later writes', async () => {
    press(await draw(markup), 'Compact');
    expect(JSON.parse(localStorage.getItem(KEY))).to.eql({ version: 1, fold: 'line', hide: '', show: '' });
    const root = await draw(markup);
    expect(root.fold).to.equal('line');
    root.fold = 'header';
    await settle();
    findAll(root, '[popovertarget]')[0].click();
    expect(visibleText(findAll(root, '[aria-pressed=true]')[0])).to.equal('Normal');
  });

  it('works with storage that is damaged or blocked', async () => {
    localStorage.setItem(KEY, '{"fold": 7');
    const root = await draw(markup);
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = () => expect.fail('blocked');
    press(root, 'Compact');
    Storage.prototype.setItem = setItem;
    expect(root.fold).to.equal('line');
  });
});

describe('thinking', () => {
  it('is summed up by its bold span, its heading or its start', async () => {
    const summaries = {
      '# Title\nSome **bold** words': 'bold',
      'First\n## Title': 'Title',
      ['x'.repeat(90)]: `${'x'.repeat(80)}…`,
    };
    for (const [text, summary] of Object.entries(summaries))
      expect(rowText(await draw(`<thinking-row>${text}</thinking-row>`))).to.equal(`Thought ${summary}`);
  });

  it('is open while it streams, and each phase is a row', async () => {
    const phase = streaming({ type: 'thinking', thinking: '' });
    const { feed, push } = await openFeed(phase.start);
    expect(rowText(feed.firstElementChild)).to.equal('Thinking…');
    await push(phase.delta('Hmm'));
    expect(isOpen(feed.firstElementChild)).to.equal(true);
    await push(say('So'), think(''));
    expect(isOpen(feed.firstElementChild)).to.equal(false);
    expect([rowText(feed.lastElementChild), rowOf(feed.lastElementChild).localName]).to.eql([
      'Thought reasoning withheld',
      'div',
    ]);
  });
});

describe("the feed's groups", () => {
  it('gather three context calls, but not two and not MCP tools', async () => {
    const { feed, push } = await openFeed([
      finished('m', 'mcp__db__read'),
      finished('a', 'READ'),
      finished('b', 'list_files'),
    ]);
    expect(feed.querySelectorAll('context-group')).to.have.length(0);
    await push(call('c', 'grep'));
    const group = feed.querySelector('context-group');
    expect(rowText(group)).to.contain('Gathering context 1 read, 1 search, 1 listing');
    expect(group.children).to.have.length(0);
    await push(result('c'));
    expect(rowText(group)).to.contain('Gathered context');
  });

  it('start open around an opened call, and keep the focus', async () => {
    const { push, callOf } = await openFeed([finished('a', 'Read'), finished('b', 'Read')]);
    rowOf(callOf('a')).focus();
    await toggle(callOf('a'));
    await push(finished('c', 'Read'));
    expect(visibleText(callOf('a').closest('context-group'))).to.contain('output of a');
    expect(document.activeElement.callId).to.equal('a');
  });

  it('get a counting header at three rows', async () => {
    const { feed, push } = await openFeed([finished('a'), call('b'), result('b', '', { error: true })]);
    const group = feed.querySelector('tool-group');
    expect(group.flat).to.equal(true);
    await push(call('c'));
    expect(rowText(group)).to.equal('3 actions 3 commands 1 failed 1 running 1 completed');
    await toggle(group);
    expect(rowText(group)).to.contain('Running run c');
    await push(result('c'));
    expect(rowText(group)).to.equal('3 actions 3 commands 1 failed failed');
  });

  it('close a turn with the files that it and its subagents really changed', async () => {
    const edit = (file_path) => ({ file_path, old_string: 'a', new_string: 'b' });
    const events = [
      finished('a', 'Edit', edit('a.js')),
      call('b', 'Edit', edit('b.js')),
      result('b', '', { error: true }),
      agent('s'),
      result('s'),
      turnEnd(),
      prompt('More'),
    ];
    const { feed, push } = await openFeed(events);
    expect(rowText(feed.querySelector('diff-summary'))).to.contain('Modified 1 file');
    await push(finished('late', 'Edit', edit('c.js'), 's'), finished('next'), turnEnd());
    expect([...feed.querySelectorAll('diff-summary')].map(rowText)).to.eql(['Modified 2 files +2 −2']);
  });
});
