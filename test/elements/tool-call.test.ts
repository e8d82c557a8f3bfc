import { expect, fixture, html } from '@open-wc/testing';
import { registerToolRenderer } from '../../components/index.js';
import { detailText, openCall } from '../support/calls.js';
import { drawnNodes, find, findAll, settle, visibleText } from '../support/dom.js';
import { draw, isOpen, rowText, toggle, until } from '../support/feed.js';

const EDIT = { file_path: '/app/a.js', old_string: 'one', new_string: 'two' };
const elementsIn = (root) => [...drawnNodes(root)].filter((node) => node instanceof Element).length;

describe("a call's row", () => {
  it('uses the past tense only for what happened', async () => {
    const labels = [];
    for (const status of ['done', 'running', 'error', 'denied', 'unanswered']) {
      labels.push(
        visibleText(find(await openCall('Edit', EDIT, undefined, { status, fold: 'header' }), '[part=label]')),
      );
    }
    expect(labels).to.eql(['Edited', 'Editing', 'Edit', 'Edit', 'Edit']);
  });

  it("leaves the tool's name to the raw view", async () => {
    const call = await openCall('TodoWrite', { todos: [] }, 'ok');
    expect(visibleText(call)).not.to.contain('TodoWrite');
    find(call, '[aria-pressed]').click();
    await settle();
    expect(visibleText(call)).to.contain('TodoWrite');
  });

  it('follows an action that the author gives', async () => {
    const action = {
      kind: 'edit',
      files: [
        { path: 'a.js', before: 'x', after: 'y' },
        { path: 'b.js', change: 'deleted' },
      ],
    };
    const call = await draw(
      `<tool-call name="mine" fold="full" status="done" action='${JSON.stringify(action)}'></tool-call>`,
    );
    expect(rowText(call)).to.equal('Edited 2 files +1 −1 done');
    expect(detailText(call)).to.match(/^a\.js .*y b\.js deleted$/);
  });

  it('marks a character that would reorder a path, a command or an address', async () => {
    for (const [name, input] of [
      ['Read', { path: '/a/\u202etxt.sh' }],
      ['Bash', { command: 'sh \u202etxt.sh' }],
      ['visit', { url: 'a/\u202etxt.sh' }],
    ]) {
      const call = await openCall(name, input);
      expect(visibleText(call)).to.contain('⟨U+202E⟩txt.sh').and.not.contain('\u202e');
    }
  });

  it('keeps what it is about at 320 px, before its figures', async () => {
    const root = await draw(`<div style="width: 320px">
      <tool-call name="Bash" duration="61000" input='{"command": "npm run test -- --coverage --all"}'><tool-result error>Exit code 127\nno</tool-result></tool-call>
      <tool-call name="Agent" status="done" duration="61000" input='{"description": "Review rounding everywhere", "subagent_type": "general-purpose"}'></tool-call></div>`);
    for (const summary of findAll(root, '[part=summary]')) expect(summary.clientWidth).to.be.above(130);
  });
});

describe('a closed subagent', () => {
  const agent = (inside) =>
    draw(
      `<tool-call name="Agent" input='{"description": "Review", "prompt": "Look closely"}'><subagent-activity>${inside}</subagent-activity></tool-call>`,
    );

  it('takes its row, which tells of its failures, and a line of its prompt', async () => {
    const call = await agent('<tool-call name="Bash" status="error"></tool-call>');
    expect(visibleText(call)).to.equal('Delegated Review 1 failed 1 call running Look closely');
    await toggle(call);
    expect(visibleText(call)).to.contain('Look closely').and.contain('Activity');
  });

  it('with no title says its prompt once, and not at all under `hide`', async () => {
    const call = await draw(`<tool-call name="Agent" status="done" input='{"prompt": "Look closely"}'></tool-call>`);
    expect(visibleText(call).match(/Look closely/g)).to.have.length(1);
    call.hide = 'subagent-prompt';
    await call.updateComplete;
    expect(visibleText(call)).not.to.contain('Look');
  });

  it('still shows a request that waits inside it', async () => {
    expect(find(await agent('<tool-call name="Bash"><tool-approval></tool-approval></tool-call>'), '[part=allow]')).to
      .exist;
  });
});

describe("the author's content", () => {
  it("stands at the end of a call's row, and in place of its body", async () => {
    const call = await draw(
      `<tool-call name="Bash" input='{"command": "ls"}'><button slot="actions">Retry</button><p slot="detail">Mine</p></tool-call>`,
    );
    expect(visibleText(call)).to.contain('Retry').and.not.contain('Mine');
    await toggle(call);
    expect([visibleText(find(call, '[part=body]')), findAll(call, 'tool-terminal').length]).to.eql(['Mine', 0]);
    call.lastElementChild.remove();
    await settle();
    expect(findAll(call, 'tool-terminal')).to.have.length(1);
  });

  it("stands around a message, and is no part of the message's text", async () => {
    const message = await draw(
      '<transcript-message><b slot="header">Ada</b>Some *words*<button slot="actions">Like</button></transcript-message>',
    );
    expect(visibleText(message)).to.equal('Ada Some words Like');
    expect(find(message, 'tool-copy').text).to.equal('Some *words*');
  });
});

describe('a renderer', () => {
  it('extends the built-in one, and can ask to start open', async () => {
    const unregister = registerToolRenderer({
      match: (_, { action }) => action.kind === 'edit',
      getSummary: () => 'Mine',
      defaultOpen: true,
    });
    const call = await openCall('Edit', EDIT, 'ok', { fold: 'header' });
    const seen = [rowText(call), isOpen(call), findAll(call, 'tool-diff').length];
    unregister();
    expect(seen).to.eql(['Edited Mine +1 −1 done', true, 1]);
  });
});

describe('path-links', () => {
  it('makes buttons of the paths in rows, diffs and search results', async () => {
    const files = [{ path: '/app/c.js', hunks: [{ oldStart: 7, newStart: 7, lines: ['+x'] }] }];
    const root = await fixture(
      html`<tool-transcript path-links cwd="/app">
        <tool-call name="Read" status="done" .input=${{ path: '/app/a.js', offset: 4 }}></tool-call>
        <tool-call name="Grep" fold="full" .input=${{ pattern: 'x' }}
          ><tool-result>/app/b.js:12:x</tool-result></tool-call
        >
        <diff-summary .files=${files}></diff-summary>
      </tool-transcript>`,
    );
    await settle();
    const opened = [];
    root.addEventListener('tb-open-path', ({ path, line }) => opened.push([path, line]));
    for (const link of findAll(root, '[part=path]')) link.click();
    expect(opened).to.eql([
      ['/app/a.js', 4],
      ['/app/b.js', undefined],
      ['/app/b.js', 12],
      ['/app/c.js', 7],
    ]);
    expect(isOpen(root.firstElementChild)).to.equal(false);
    await expect(root).to.be.accessible();
  });

  it('leaves an open row looking open', async () => {
    const read = html`<tool-call name="Read" status="done" fold="full" .input=${{ path: 'a.js' }}></tool-call>`;
    const lookOf = async (pathLinks) => {
      const root = await fixture(html`<tool-transcript ?path-links=${pathLinks}>${read}</tool-transcript>`);
      await settle();
      const chevron = find(root, '.row > .icon');
      for (const animation of chevron.getAnimations()) animation.finish();
      return [getComputedStyle(chevron).rotate, getComputedStyle(find(root, '[part=label]')).color];
    };
    expect(await lookOf(true)).to.eql(await lookOf(false));
  });
});

describe('what is very long', () => {
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const manyChoices = { questions: [{ question: 'Which?', options: times(5000, (n) => ({ label: `choice-${n}` })) }] };
  const cases = {
    '5,000 to-dos': [
      html`<tool-call
        name="TodoWrite"
        .input=${{ todos: times(5000, (n) => ({ content: `step-${n}` })) }}
      ></tool-call>`,
      'step-4999',
    ],
    '500 edits': [
      html`<tool-call
        name="MultiEdit"
        .input=${{ path: 'a', edits: times(500, (n) => ({ old_string: 'a', new_string: `edit-${n}` })) }}
      ></tool-call>`,
      'edit-499',
    ],
    '5,000 choices': [html`<tool-call name="AskUserQuestion" .input=${manyChoices}></tool-call>`, 'choice-4999'],
    '5,000 choices that wait for an answer': [
      html`<tool-call name="AskUserQuestion" .input=${manyChoices}><tool-approval></tool-approval></tool-call>`,
      'choice-4999',
    ],
    '3,000 pictures in a prompt': [
      html`<transcript-message
        from="user"
        .attachments=${times(3000, (n) => ({ type: 'media', kind: 'image', name: `picture-${n}` }))}
      ></transcript-message>`,
      'picture-2999',
    ],
    '3,000 files': [
      html`<diff-summary
        .files=${times(3000, (n) => ({ path: `file-${n}`, before: 'a', after: 'b' }))}
      ></diff-summary>`,
      'file-2999',
    ],
  };
  for (const [name, [block, last]] of Object.entries(cases)) {
    it(`is drawn in pieces, and can be read to its end: ${name}`, async () => {
      const root = await fixture(html`<tool-transcript fold="full" style="height: 400px">${block}</tool-transcript>`);
      await settle(4);
      expect(elementsIn(root)).to.be.below(5000);
      await until(() => (root.scrollTop = root.scrollHeight) && visibleText(root).includes(last));
      expect(elementsIn(root)).to.be.below(5000);
    });
  }

  it('lays out only a part of a huge word in a to-do or a question', async () => {
    const word = 'a'.repeat(500_000);
    const asked = { questions: [{ question: word, options: [{ label: word, description: word }] }] };
    const root = await fixture(
      html`<tool-transcript fold="full">
        <tool-call name="TodoWrite" .input=${{ todos: [{ content: word, status: 'pending' }] }}></tool-call>
        <tool-call name="AskUserQuestion" .input=${asked}></tool-call>
        <tool-call name="AskUserQuestion" .input=${asked}><tool-approval></tool-approval></tool-call>
      </tool-transcript>`,
    );
    await settle(4);
    expect(findAll(root, 'tool-code').map(({ content }) => content.length)).to.eql(times(7, () => word.length));
    expect(visibleText(root).length).to.be.below(50_000);
  });

  it('builds the headings of hand-written groups only as the screen nears them', async () => {
    const group = (n) =>
      `<tool-group><tool-call name="job-${n}"><tool-result>ok</tool-result></tool-call></tool-group>`;
    const root = await draw(`<tool-transcript style="height: 400px">${times(800, group).join('')}</tool-transcript>`);
    expect(findAll(root, '.row:not(.unbuilt *)').length).to.be.below(400);
    root.lastElementChild.firstElementChild.scrollIntoView();
    await until(() => ['1 action', 'Job 799'].every((text) => visibleText(root.lastElementChild).includes(text)));
  });

  it('builds results that have no call only as the screen nears them', async () => {
    const results = times(800, (n) => `<tool-result for="c${n}">output-${n}</tool-result>`);
    const root = await draw(`<tool-transcript style="height: 400px">${results.join('')}</tool-transcript>`);
    expect(findAll(root, '.row:not(.unbuilt *)').length).to.be.below(400);
    root.lastElementChild.scrollIntoView();
    await until(() => visibleText(root.lastElementChild).includes('output-799'));
  });

  it('builds hand-written calls only as the screen nears them, or when they are revealed', async () => {
    const calls = times(
      1500,
      (n) =>
        `<tool-call id="c${n}" name="Bash" input='{"command": "job-${n}"}'><tool-result>ok</tool-result></tool-call>`,
    );
    const root = await draw(`<tool-transcript style="height: 400px">${calls.join('')}</tool-transcript>`);
    expect(findAll(root, '.row:not(.unbuilt *)').length).to.be.below(400);
    root.scrollTop = root.scrollHeight;
    await until(() => visibleText(root.lastElementChild).includes('job-1499'));
    await until(() => visibleText(root.querySelector('#c700')).includes('job-700'));
    await root.reveal('c700');
    expect(visibleText(root.querySelector('#c700')))
      .to.contain('job-700')
      .and.contain('ok');
  });
});
