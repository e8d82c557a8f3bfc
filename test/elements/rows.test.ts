import { expect, html } from '@open-wc/testing';
import { registerToolRenderer } from '../../components/index.js';
import { openCall, PIXEL, rowText } from '../support/calls.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { draw, rowOf, toggle, until } from '../support/feed.js';

describe('a row', () => {
  it('drops escape codes from a path, and from text before it is shortened', async () => {
    expect(rowText(await openCall('Read', { file_path: 'src/\x1b[31mcart.js\x1b[0m' }))).to.contain('src/cart.js ');
    const command = `${'\x1b[1;32m'.repeat(84)}make all`;
    expect(rowText(await openCall('Bash', { command }))).to.contain('make all');
  });

  it('shows cut-off text in a tooltip, and only that', async () => {
    const call = await draw(`<tool-call name="Bash" input='{"command": "${'long '.repeat(60)}end"}'></tool-call>`);
    rowOf(call).dispatchEvent(new PointerEvent('pointerenter'));
    await until(() => find(call, '[role=tooltip]'));
    expect(visibleText(find(call, '[role=tooltip]'))).to.match(/^(long ){60}end$/);
  });

  it("draws a renderer's own icon, which may change with the call", async () => {
    const icons = { running: '🚀', done: html`<b>✓</b>`, error: [['circle', { cx: 12, cy: 12, r: 7 }]] };
    const unregister = registerToolRenderer({
      match: (name) => name === 'Deploy',
      icon: ({ status }) => icons[status],
    });
    const call = await openCall('Deploy', {});
    const iconAs = async (status) => {
      call.status = status;
      await settle();
      return find(call, '[part~=icon]');
    };
    try {
      expect(visibleText(await iconAs('running'))).to.equal('🚀');
      expect(find(await iconAs('done'), 'b').textContent).to.equal('✓');
      expect(find(await iconAs('error'), 'svg circle').getBBox().width).to.equal(14);
      expect(visibleText(await iconAs('running'))).to.equal('🚀');
    } finally {
      unregister();
    }
  });

  it('moves only what needs no painting, for as long as a call runs', async () => {
    const group = await draw(
      '<tool-group fold="line"><tool-call name="Bash" input=\'{"command":"ls"}\' status="running"></tool-call></tool-group>',
    );
    const endless = group.shadowRoot.getAnimations().filter(({ effect }) => effect.getTiming().iterations === Infinity);
    expect(endless.map(({ animationName }) => animationName)).to.include('shimmer');
    const moved = endless.flatMap(({ effect }) => effect.getKeyframes().flatMap(Object.keys));
    expect([...new Set(moved.filter((key) => !/offset|easing|composite/i.test(key)))]).to.eql(['transform']);
  });

  it('springs its mark in when the status changes, but not when it is first drawn', async () => {
    const moves = (call) => call.shadowRoot.getAnimations().map(({ animationName }) => animationName);
    expect(moves(await draw('<tool-call name="Bash" status="done"></tool-call>'))).to.eql([]);
    const call = await draw('<tool-call name="Bash" status="running"></tool-call>');
    expect(moves(call)).to.eql(['spin']);
    call.status = 'error';
    await call.updateComplete;
    expect(moves(call)).to.eql(['spring-in']);
  });
});

describe('rows under `times`', () => {
  const at = (seconds) => `time="${Date.UTC(2026, 2, 2, 12, 0, seconds)}"`;
  const RUN = `
    <transcript-message from="user" ${at(0)}>Go</transcript-message>
    <transcript-message ${at(5)}>Going</transcript-message>
    <tool-group flat>
      <tool-call name="Bash" status="done" ${at(10)}></tool-call>
      <context-group><tool-call name="Read" status="done"></tool-call></context-group>
      <tool-call name="Bash" status="done" ${at(70)} input='{"command": "${'long '.repeat(12)}"}'></tool-call>
      <tool-call name="Bash" status="done" ${at(80)}></tool-call>
    </tool-group>
    <transcript-message ${at(130)}>Done</transcript-message>
    <transcript-message from="user" ${at(140)}>Thanks</transcript-message>`;

  it('say each minute once, and every prompt its own', async () => {
    const root = await draw(`<tool-transcript times>${RUN}</tool-transcript>`);
    const isSeen = (block) => block.shadowRoot.querySelector('time').checkVisibility({ opacityProperty: true });
    expect([...root.querySelectorAll('[time]')].map(isSeen)).to.eql([true, false, false, true, false, true, true]);
  });

  it('do not say again the minute that a group ended in', async () => {
    const root = await draw(`<tool-transcript times>${RUN.replace(at(130), at(90))}</tool-transcript>`);
    expect(root.querySelector('tool-group + *').shadowRoot.querySelector('time').checkVisibility()).to.equal(false);
  });

  it('have their times in one column, at the far edge', async () => {
    const root = await draw(`<tool-transcript times style="width: 700px">${RUN}</tool-transcript>`);
    await toggle(root.querySelector('tool-call'));
    const times = [...root.querySelectorAll('[time]')].flatMap((block) => find(block, 'time') ?? []);
    expect(times).to.have.length(6);
    expect(new Set(times.map((time) => Math.round(time.getBoundingClientRect().right))).size).to.equal(1);
  });
});

it('leaves a row where it is when its group gets a heading, which then slides in', async () => {
  const group = await draw('<tool-group flat><tool-call name="Bash" status="done"></tool-call></tool-group>');
  const placeOfRow = () => {
    const { x, y } = rowOf(group.firstElementChild).getBoundingClientRect();
    return [x, y];
  };
  const before = placeOfRow();
  group.flat = false;
  await group.updateComplete;
  expect(placeOfRow()).to.eql(before);
  for (const animation of group.shadowRoot.getAnimations()) animation.finish();
  expect(placeOfRow()).to.eql([before[0], before[1] + rowOf(group).offsetHeight]);
});

for (const lang of ['en', 'zh'])
  for (const fold of ['header', 'line'])
    it(`keeps the counts of a narrow, closed group whole, in ${lang} at ${fold}`, async () => {
      const calls = ['Bash', 'Edit', 'Read', 'Grep', 'WebFetch'].map(
        (name, index) => `<tool-call name="${name}" status="${['error', 'denied'][index] ?? 'done'}"></tool-call>`,
      );
      const group = await draw(
        `<tool-group lang="${lang}" fold="${fold}" style="width: 240px">${calls.join('')}</tool-group>`,
      );
      if (fold === 'header') await toggle(group);
      const row = rowOf(group).getBoundingClientRect();
      for (const [part, count] of [
        ['[part=badge]', '5'],
        ['.failed', '1'],
      ]) {
        const { top, right, width } = find(group, part).getBoundingClientRect();
        expect(visibleText(find(group, part))).to.contain(count);
        expect(width > 0 && right <= row.right && top < row.top + row.height / 2, part).to.equal(true);
      }
    });

it('keeps its figures, status and chevron by its words, and has no time under a second', async () => {
  const row = (ms) =>
    draw(
      `<tool-call name="Bash" status="done" duration="${ms}" input='{"command": "ls"}' style="width: 900px"></tool-call>`,
    );
  const slow = await row(2500);
  expect([rowText(await row(940)), rowText(slow)]).to.eql(['Ran ls done', 'Ran ls 2.5s done']);
  expect(rowOf(slow).lastElementChild.getBoundingClientRect().right - slow.getBoundingClientRect().left).to.be.below(
    200,
  );
});

it('gives a success its colour as it lands, and then rests', async () => {
  const style = '--tb-color-success: rgb(0, 200, 0); --tb-duration: 10ms';
  const call = await draw(`<tool-call name="Bash" status="running" style="${style}"></tool-call>`);
  const isGreen = () => getComputedStyle(find(call, '.status .icon')).color === 'rgb(0, 200, 0)';
  call.status = 'done';
  await call.updateComplete;
  expect(isGreen()).to.equal(true);
  await until(() => !isGreen());
});

for (const fold of ['header', 'line'])
  it(`marks a failure once, at ${fold}`, async () => {
    const group = await draw(`<tool-group fold="${fold}" style="--tb-color-danger: rgb(255, 0, 0)">
      <tool-call name="Bash" input='{"command": "make"}'><tool-result error>Exit code 2\nno rule</tool-result></tool-call>
    </tool-group>`);
    const red = () =>
      findAll(group, '.icon, .label, .summary, .figures > *, .word, .error-line').filter(
        (each) => each.checkVisibility() && getComputedStyle(each).color === 'rgb(255, 0, 0)',
      );
    expect(red()).to.have.length(1);
    await toggle(group);
    expect(red()).to.have.length(1);
  });

it('says names and codes in words, and nothing twice', async () => {
  const names = { sendEmail: 'Send email', get_HTTP_status: 'Get HTTP status', parseURLs: 'Parse URLs', 查询: '查询' };
  for (const [name, said] of Object.entries(names))
    expect(rowText(await openCall(name, {}, 'ok'))).to.equal(`${said} done`);
  for (const [topic, text, said] of [
    ['command', '/compact', 'Command /compact'],
    ['command', 'Command timed out after 2m', 'Output Command timed out after 2m'],
    ['error', 'Error: no disk', 'Error: no disk'],
    ['error', 'authentication_failed', 'Error The service did not accept the sign-in or key'],
    ['retry', 'ConnectionRefused', 'Retrying Connection refused'],
    ['error', 'ECONNRESET', 'Error ECONNRESET'],
  ])
    expect(
      rowText(await draw(`<transcript-message from="system" topic="${topic}">${text}</transcript-message>`)),
    ).to.equal(said);
});

it('names the file that waits to be written, and not how long a task was waited for', async () => {
  const write = await draw(
    `<tool-call name="Write" input='{"file_path": "a.txt", "content": "A"}'><tool-approval></tool-approval></tool-call>`,
  );
  expect(rowText(write)).to.match(/^Write a\.txt/);
  expect(rowText(await openCall('TaskOutput', { timeout_ms: 30000 }))).to.not.contain('30000');
});

it("says in words what an agent's own tools did, and takes an app's for no more than its name", async () => {
  const rows = [
    ['ToolSearch', { query: 'select:AskUserQuestion,TodoWrite' }, 'Looked up tools 2 by name'],
    ['ToolSearch', { query: 'weather' }, 'Looked up tools weather'],
    ['Skill', { skill: 'commit' }, 'Used a skill commit'],
    ['SendMessage', { to: 'reviewer', summary: 'Round 2' }, 'Sent a message Round 2'],
    ['EnterPlanMode', {}, 'Started planning'],
    ['BashOutput', { bash_id: 'b1' }, 'Checked on a task b1'],
    ['KillShell', { shell_id: 'b1' }, 'Stopped a task b1'],
    ['send_message', { text: 'Hello' }, 'Send message Hello'],
  ] as const;
  for (const [name, input, said] of rows) expect(rowText(await openCall(name, input, 'ok'))).to.equal(`${said} done`);
});

it('never shows the lines that an edit added without those that it removed', async () => {
  const input = { file_path: 'src/checkout/cart.js', old_string: 'a', new_string: 'b' };
  const call = await draw(`<tool-call name="Edit" status="done" input='${JSON.stringify(input)}'></tool-call>`);
  const topOf = (selector) => find(call, selector).getBoundingClientRect().top;
  const seen = new Set();
  for (let width = 200; width < 400; width += 4) {
    call.style.width = `${width}px`;
    seen.add(['.added', '.removed'].filter((each) => topOf(each) < topOf('.figures') + 8).join());
  }
  expect([...seen]).to.eql(['', '.added,.removed']);
});

for (const [name, input] of [
  ['Bash', { command: 'git diff --name-status HEAD~1 -- src test docs' }],
  ['Agent', { description: 'Review the rounding of every price in the shop', subagent_type: 'Explore' }],
  ['Read', { file_path: 'test/test_the_timeline_in_a_browser_with_subagents.py', offset: 1, limit: 9 }],
] as const)
  it(`gives a phone's row to what ${name} is about, and has room for its figures when wide`, async () => {
    const call = await draw(
      `<tool-call name="${name}" status="done" duration="2000" input='${JSON.stringify(input)}'></tool-call>`,
    );
    const roomAt = (width) => {
      call.style.width = `${width}px`;
      return find(call, '.figures').getBoundingClientRect().width;
    };
    expect([296, 351].map(roomAt)).to.eql([0, 0]);
    expect(roomAt(440)).to.be.above(10);
  });

it('words a limit for which the source gives only a code', async () => {
  const notice = await draw('<transcript-message from="system" topic="limit">max_tokens</transcript-message>');
  expect(rowText(notice)).to.equal('Limit reached The answer was too long');
});

it('wraps a short notice that a phone has no room for, and gives it one line elsewhere', async () => {
  const notice = await draw(
    '<transcript-message from="system" topic="limit">You have hit your limit, which resets on 12 July</transcript-message>',
  );
  expect(notice.offsetHeight).to.equal((await draw('<tool-call></tool-call>')).offsetHeight);
  notice.style.width = '296px';
  expect(find(notice, '.summary').getClientRects()).to.have.length.above(1);
  expect(rowOf(notice).scrollWidth).to.equal(296);
});

it("shows a thought's title once, and a plan's steps without a word on its empty result", async () => {
  const thought = await draw('<thinking-row>**The cause** It adds prices.</thinking-row>');
  const hasTitle = () => find(thought, '.summary') !== undefined;
  expect(hasTitle()).to.equal(true);
  await toggle(thought);
  expect(hasTitle()).to.equal(false);
  const plan =
    await draw(`<tool-call name="TodoWrite" fold="full" input='{"todos": [{"content": "Fix", "status": "pending"}]}'
    ><tool-result></tool-result></tool-call>`);
  expect(visibleText(find(plan, '[part=body]'))).to.equal('Fix to do');
});

describe('a request', () => {
  const asking = (command) =>
    draw(`<tool-call name="commandExecution" action='{"kind": "shell", "command": "make"}'
      input='{"command": "${command} -lc &#39;make&#39;"}'><tool-approval></tool-approval></tool-call>`);

  it("leaves out the system's shell around a command, and shows any other program", async () => {
    expect(visibleText((await asking('/bin/bash')).firstElementChild))
      .to.contain('make')
      .and.not.contain('bash -lc');
    expect(visibleText((await asking('/tmp/bin/bash')).firstElementChild)).to.contain('/tmp/bin/bash -lc');
  });

  it('calls a question answered, though the log leaves the answer out', async () => {
    const call =
      await draw(`<tool-call name="AskUserQuestion" status="done" input='{"questions": [{"question": "Tabs?"}]}'
      ><tool-approval decision="allow"></tool-approval></tool-call>`);
    expect(visibleText(call.firstElementChild)).to.equal('Answered');
  });

  it('shows only the reason for a denial that its row states', async () => {
    const call = await draw(
      '<tool-call name="Bash"><tool-approval decision="deny" reason="No."></tool-approval></tool-call>',
    );
    expect(rowText(call)).to.contain('denied');
    expect(['.spoken', '.said'].map((each) => find(call.firstElementChild, each).textContent)).to.eql([
      'Denied',
      'No.',
    ]);
  });

  it('keeps its buttons on one line where they fit on one', async () => {
    const call = await draw(
      '<tool-call name="Bash" style="width: 480px"><tool-approval rule="Bash(*)"></tool-approval></tool-call>',
    );
    const topOf = (part) => find(call.firstElementChild, `[part=${part}]`).getBoundingClientRect().top;
    expect(new Set(['deny', 'always', 'allow'].map(topOf)).size).to.equal(1);
  });
});

describe('an image', () => {
  it('opens large, and closes again', async () => {
    const call = await openCall('Read', { file_path: 'a.png' }, [PIXEL]);
    find(call, '[aria-haspopup=dialog]').click();
    await until(() => find(call, 'dialog:modal img'));
    find(call, 'dialog button').click();
    await until(() => !find(call, 'dialog'));
    expect(find(call, 'img').src).to.contain(PIXEL.source.data);
  });
});
