import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { toHTML } from '../../components/html/index.js';
import { Transcript } from '../../components/index.js';
import { drawnNodes, find, findAll, settle, visibleText } from '../support/dom.js';
import { until } from '../support/feed.js';
import { edit, ran, shopRun } from '../support/runs.js';

const TAGS = ['outline', 'changes', 'timeline', 'plan', 'usage'].map((name) => `transcript-${name}`);

/** A view before the root that it names. */
async function open(tag, transcript = shopRun()) {
  const page = await fixture(
    `<div><${tag} for="run" style="max-height: 300px; overflow: auto"></${tag}>
      <tool-transcript id="run" style="height: 150px"><transcript-feed></transcript-feed></tool-transcript></div>`,
  );
  const feed = page.querySelector('transcript-feed');
  feed.transcript = transcript;
  const view = page.firstElementChild;
  await until(() => !find(view, '[part=empty]') || transcript.items.length === 0);
  await settle();
  return { view, feed, transcript, root: page.lastElementChild };
}

const hasFocus = (id) => until(() => document.activeElement.matches(`[call-id="${id}"], [block-id="${id}"]`));
const button = (view, text) =>
  findAll(view, 'button').find((each) => `${each.ariaLabel} ${visibleText(each)}`.includes(text));

describe('views beside plain markup', () => {
  async function beside(markup, tags = TAGS) {
    const page = await fixture(`<div>${tags.map((tag) => `<${tag} for="run"></${tag}>`).join('')}${markup}</div>`);
    page.lastElementChild.id = 'run';
    const views = [...page.children].slice(0, -1);
    await until(() => views.every((view) => visibleText(view) && !find(view, '[part=empty]')));
    return { views, root: page.lastElementChild };
  }

  it('show of exported tags what they show of the run', async () => {
    const { views } = await beside(toHTML(shopRun()));
    const [outline, changes, timeline, plan, usage] = views;
    for (const view of [outline, changes, timeline, plan]) {
      const shown = visibleText(view);
      view.transcript = shopRun();
      await view.updateComplete;
      expect(shown).to.equal(visibleText(view));
    }
    expect(visibleText(find(usage, '[part=total]'))).to.match(/3,000.* 80 .*\$0\.30.*33/);
  });

  it('follow hand-written tags, and lead to one that has no id', async () => {
    const { views, root } = await beside(
      `<tool-transcript>
        <div><tool-call name="Edit" input='${JSON.stringify(edit('a.js'))}'><tool-result>ok</tool-result></tool-call></div>
        <diff-summary files='[{"path": "a.js", "added": 1, "removed": 1}, {"path": "listed.js", "added": 5}]'></diff-summary>
        <turn-summary output-tokens="7"></turn-summary>
      </tool-transcript>`,
      ['transcript-changes', 'transcript-usage'],
    );
    const [changes, usage] = views;
    const total = (view) => visibleText(find(view, '[part=total]'));
    expect(total(changes)).to.equal('Modified 2 files +6 −1');
    const call = root.querySelector('tool-call');
    button(usage, 'Edit').click();
    await until(() => document.activeElement === call);
    root.querySelector('turn-summary').outputTokens = 9;
    await until(() => total(usage).includes('9'));
    root.querySelector('diff-summary').remove();
    await until(() => total(changes) === 'Modified 1 file +1 −1');
    call.querySelector('tool-result').error = true;
    await until(() => visibleText(changes).startsWith('No file'));
  });

  it('have the tokens of exported work that no turn sums up', async () => {
    const run = new Transcript();
    const message = {
      id: 'm',
      role: 'assistant',
      content: [{ type: 'text', text: 'Hi' }],
      usage: { input_tokens: 12, output_tokens: 3 },
    };
    run.push({ type: 'assistant', uuid: 'u', sessionId: 's', isSidechain: true, agentId: 'a', message });
    const { views } = await beside(toHTML(run), ['transcript-usage']);
    expect(visibleText(find(views[0], '[part=total]'))).to.contain('Tokens in 12 Tokens out 3');
  });

  it('claim nothing while they have no run', async () => {
    for (const tag of ['transcript-changes', 'transcript-usage'])
      expect(visibleText(await fixture(`<${tag}></${tag}>`))).to.equal('There is no run to show yet.');
  });
});

describe('every view', () => {
  for (const tag of TAGS) {
    it(`${tag} says when it is empty, follows another run, and is accessible`, async () => {
      const { view, feed } = await open(tag, new Transcript());
      expect(visibleText(find(view, '[part=empty]'))).to.match(/\w+ \w+ \w+.*\.$/);
      feed.transcript = shopRun();
      await until(() => !find(view, '[part=empty]'));
      await expect(view).to.be.accessible();
    });

    it(`${tag} takes a transcript of its own, or that of the root around it`, async () => {
      const page = await fixture(
        `<div lang="zh"><${tag}></${tag}><tool-transcript><${tag}></${tag}><transcript-feed></transcript-feed></tool-transcript></div>`,
      );
      const [own, inside] = page.querySelectorAll(tag);
      own.transcript = page.querySelector('transcript-feed').transcript = shopRun();
      await until(() => !find(inside, '[part=empty]'));
      expect(visibleText(inside))
        .to.equal(visibleText(own))
        .and.match(/\p{sc=Han}/u);
    });
  }

  it('keeps its DOM small at 20,000 calls, 3,000 files and 4,000 turns', async () => {
    const run = new Transcript();
    for (let index = 0; index < 20_000; index++) {
      if (index % 5 === 0) run.addPrompt(`Turn ${index}`);
      ran(run, `c${index}`, 'Edit', edit(`/a/${index % 3000}.js`), {
        at: [index * 20, index * 20 + 1],
        error: index % 7 === 0,
      });
      if (index % 5 === 4) run.endTurn({ id: `e${index}`, costUsd: 0.01 });
    }
    for (const tag of TAGS) {
      const view = Object.assign(await fixture(`<${tag} style="height: 300px; overflow: auto"></${tag}>`), {
        transcript: run,
      });
      await settle(4);
      expect([...drawnNodes(view)].filter((node) => node instanceof Element).length, tag).to.be.below(2000);
    }
  });
});

describe('transcript-header', () => {
  const stateOf = (view) => find(view, '[part=state]')?.textContent.trim();

  it('says what the source gives of a run, and nothing else', async () => {
    const { view, feed, transcript } = await open('transcript-header');
    await until(() => /^Fix the cart large shop Jan \d, 2026/.test(visibleText(view)));
    transcript.describe({ title: '<b>Totals</b>', agent: 'claude-code', branch: 'fix-total' });
    await until(() => /^<b>Totals<\/b> Claude Code large shop .*fix-total Jan/.test(visibleText(view)));
    await expect(view).to.be.accessible();
    feed.transcript = new Transcript();
    await until(() => visibleText(view) === '');
  });

  it('follows the state of a live run', async () => {
    const { view, transcript } = await open('transcript-header', new Transcript());
    const steps: [() => unknown, string | undefined][] = [
      [() => transcript.writeCall({ id: 'a', name: 'Bash', input: {} }), 'Working'],
      [() => transcript.requestApproval('a', { requestId: 'r' }), 'Waiting for you'],
      [() => transcript.push({ type: 'RUN_ERROR', message: 'Overloaded' }), 'Failed'],
      [() => transcript.writeCall({ id: 'b', name: 'Bash', input: {} }), 'Working'],
      [() => transcript.end(), 'Stopped'],
      [() => (transcript.writeMessage({ id: 'm', text: 'Done.' }), transcript.end()), undefined],
    ];
    for (const [step, state] of steps) {
      step();
      await until(() => stateOf(view) === state);
    }
  });

  it('reads hand-written tags, and takes the rest from its attributes', async () => {
    const root = await fixture(`<tool-transcript cwd="/work/shop">
      <transcript-header agent="codex" branch="main"></transcript-header>
      <transcript-message from="user">Run the tests</transcript-message>
      <tool-call name="Bash" status="running"></tool-call>
    </tool-transcript>`);
    await until(() => /^Run the tests Working Codex shop .*main$/.test(visibleText(root.firstElementChild)));
  });
});

describe('transcript-outline', () => {
  it('lists the prompts, leads to one, marks it, and follows the run', async () => {
    const { view, transcript } = await open('transcript-outline');
    expect(visibleText(view)).to.match(/^Fix the cart \d+:\d\d.* 4 calls 2 failed 1 file Review it .* 2 calls 1 file$/);
    for (let index = 0; index < 9; index++) transcript.writeMessage({ id: `m${index}`, text: 'More words.' });
    button(view, 'Review it').click();
    await hasFocus('p2');
    await until(() => visibleText(find(view, '[aria-current=true]') ?? view).startsWith('Review it'));
    transcript.writeCall({ id: 'ask', name: 'Bash' });
    transcript.requestApproval('ask', { requestId: 'r' });
    await until(() => visibleText(view).endsWith('needs approval'));
  });
});

describe('transcript-changes', () => {
  it('is a tree whose files open onto their diffs, each leading to its call', async () => {
    const { view, transcript } = await open('transcript-changes');
    transcript.writeCall({
      id: 'rm',
      name: 'x',
      action: { kind: 'edit', files: [{ path: '/shop/old.js', change: 'deleted' }] },
    });
    transcript.addResult('rm', {});
    await until(() => visibleText(view) === 'Modified 2 files +3 −2 src/app cart.js +3 −2 old.js deleted');
    button(view, 'src/app').focus();
    for (const press of ['ArrowDown', 'ArrowRight']) await sendKeys({ press });
    await settle();
    expect(findAll(view, 'tool-diff')).to.have.length(2);
    button(view, 'Go to edit 2 of 2').click();
    await hasFocus('inner');
  });
});

describe('transcript-timeline', () => {
  it('says in words what it shows, and leads to a call by keyboard', async () => {
    const { view } = await open('transcript-timeline');
    expect(visibleText(find(view, '[part=summary]'))).to.equal('6 calls in 1h 0m · 2 failed');
    expect(findAll(view, '[part=lane]').map(({ ariaLabel }) => ariaLabel)).to.eql(['Main agent', 'Review']);
    expect(find(view, '[part=gap]').ariaLabel).to.equal('59m 37s with no calls, shortened');
    find(view, '[tabindex="0"]').focus();
    for (const press of ['ArrowRight', 'ArrowRight']) await sendKeys({ press });
    expect(view.shadowRoot.activeElement.ariaLabel).to.equal('Ran npm test, failed, 20s');
    await sendKeys({ press: 'Enter' });
    await hasFocus('test');
  });

  it('names each kind of work, the bars that have room, and the axis', async () => {
    const { view, transcript } = await open('transcript-timeline');
    const rows = () => findAll(view, '[part=work]').map(visibleText).join();
    expect(rows()).to.equal('Planning,Commands,Editing,Subagents,Editing');
    expect(visibleText(view)).to.match(/\d:\d\d:\d\d.* Commands npm test Editing cart\.js/);
    transcript.writeCall({ id: 'late', name: 'lookUp' });
    await until(() => rows().includes('Other tools'));
    transcript.setAction('late', { kind: 'web', query: 'tax' });
    await until(() => rows() === 'Planning,Commands,Editing,Subagents,Web,Editing');
  });

  it('zooms by keyboard and by pointer', async () => {
    const { view } = await open('transcript-timeline');
    const width = () => button(view, 'cart.js').offsetWidth;
    const whole = width();
    button(view, 'cart.js').focus();
    await sendKeys({ type: '+' });
    await settle();
    expect(width()).to.be.closeTo(2 * whole, 2);
    button(view, 'Show the whole run').click();
    await settle();
    expect(width()).to.equal(whole);
    const bar = button(view, 'cart.js');
    bar.dispatchEvent(
      new WheelEvent('wheel', {
        bubbles: true,
        ctrlKey: true,
        deltaY: -100,
        clientX: bar.getBoundingClientRect().left,
      }),
    );
    await settle();
    expect(width()).to.be.closeTo(2 * whole, 2);
  });

  it('says so when it can only show order', async () => {
    const run = new Transcript();
    ran(run, 'a', 'Bash', {});
    expect(visibleText((await open('transcript-timeline', run)).view)).to.contain('in order, as this log has no times');
  });
});

describe('a step that a call names only by its id', () => {
  function run() {
    const transcript = new Transcript();
    ran(transcript, 'a', 'TaskCreate', { id: '1', subject: 'Fix' });
    ran(transcript, 'b', 'TaskUpdate', { taskId: '1', status: 'completed' });
    ran(transcript, 'c', 'TaskUpdate', { taskId: '7', status: 'completed' });
    return transcript;
  }

  it('has its title in the timeline', async () => {
    const { view } = await open('transcript-timeline', run());
    expect(findAll(view, '[part=bar]')[1].ariaLabel).to.contain('Updated the plan Fix');
  });

  it('is named in words in the plan, if the run never gave its title', async () => {
    expect(visibleText((await open('transcript-plan', run())).view)).to.contain('Fix done Step 7 done');
  });
});

describe('transcript-plan', () => {
  it('shows the steps and their progress, and leads to their call', async () => {
    const { view } = await open('transcript-plan');
    expect(visibleText(view)).to.equal('1 of 2 done Fix done Check in progress');
    button(view, 'Check').click();
    await hasFocus('plan');
  });
});

describe('transcript-usage', () => {
  it('shows the totals, and leads from its chart to a turn', async () => {
    const { view } = await open('transcript-usage');
    expect(visibleText(find(view, '[part=total]'))).to.equal(
      'Tokens in 3,000 Tokens out 80 From cache 400 Cost $0.30 Duration 33s',
    );
    expect(visibleText(find(view, '[part=tools]'))).to.contain('Edit 3 1 3s');
    const [tokens, cost] = findAll(view, '[part=chart]');
    expect(visibleText(tokens)).to.equal('Tokens by turn From cache Other tokens in Tokens out 3K 1.5K 0 Turn 1 2');
    expect(find(tokens, 'button').ariaLabel).to.equal('Turn 1: From cache 400, Other tokens in 600, Tokens out 50');
    expect(visibleText(cost)).to.equal('Cost by turn up to $0.20 $0.20 $0.10 0 Turn 1 2');
    button(view, 'Turn 2: $0.20').click();
    await hasFocus('p2');
  });

  it('charts the time of turns that state no cost', async () => {
    const run = new Transcript();
    for (const id of ['1', '2']) {
      run.addPrompt(id);
      run.endTurn({ id, durationMs: Number(id) * 45_000 });
    }
    const { view } = await open('transcript-usage', run);
    expect(findAll(view, '[part=chart] button').map(({ ariaLabel }) => ariaLabel)).to.eql([
      'Turn 1: 45s',
      'Turn 2: 1m 30s',
    ]);
  });
});
