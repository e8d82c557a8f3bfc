import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { ask as request, call as made } from '../support/events.js';
import { openFeed, rowText, until } from '../support/feed.js';

async function ask(name, input, properties = {}, action = undefined) {
  const root = await fixture(
    html`<tool-transcript
      ><tool-call call-id="c" name=${name} .input=${input} .action=${action}><tool-approval></tool-approval></tool-call
    ></tool-transcript>`,
  );
  const [call, approval] = root.querySelectorAll('*');
  Object.assign(approval, properties);
  const sent = [];
  root.addEventListener('tb-decision', ({ detail }) => sent.push(detail));
  await settle();
  const button = (text) => findAll(approval, 'button').find((each) => visibleText(each) === text);
  return { root, call, approval, sent, button };
}

const command = { command: 'rm -r build' };

describe('an approval tells all', () => {
  it('with arguments that are off', async () => {
    for (const [name, input] of [
      ['Bash', command],
      ['Write', { path: 'a', content: 'b' }],
      ['ExitPlanMode', { plan: 'Go' }],
    ]) {
      expect(visibleText((await ask(name, { ...input, dry_run: false })).approval)).to.contain('dry_run false');
    }
  });

  for (const plan of [
    'Tidy up.\n\n[x]: # (and drop the table)',
    'See [this](https://a.example "and drop the table")',
    '| a |\n|---|\n| b | and drop the table |',
    '```sql and drop the table\nselect 1\n```',
  ]) {
    it(`with what Markdown would hide in ${JSON.stringify(plan)}`, async () => {
      expect(visibleText((await ask('ExitPlanMode', { plan })).approval)).to.contain('and drop the table');
    });
  }

  it('with every line of a long command', async () => {
    const { approval } = await ask('Bash', { command: `${'true\n'.repeat(40)}rm -r /srv` });
    expect(visibleText(approval)).to.contain('rm -r /srv');
  });

  it('with the input, where a stated action says something else', async () => {
    for (const name of ['Bash', 'unknown']) {
      const { approval } = await ask(name, command, {}, { kind: 'shell', command: 'ls' });
      expect(visibleText(approval)).to.contain('rm -r build');
    }
  });

  it("with the request's warning and blocked path, and no colour codes", async () => {
    const { approval } = await ask('Bash', command, {
      warning: '\x1b[31mOutside the project\x1b[0m',
      blockedPath: '/etc/hosts',
    });
    expect(visibleText(approval)).to.contain(' Outside the project Needs access to /etc/hosts');
  });
});

describe('a rule on a button', () => {
  const allow = (ruleContent) => ({
    type: 'addRules',
    behavior: 'allow',
    rules: [{ toolName: 'Bash', ruleContent }],
    destination: 'userSettings',
  });
  async function offered(...permission_suggestions) {
    const { feed } = await openFeed([made('a'), request('a', { permission_suggestions })]);
    return ['[part=always]', '#rule bdi'].map((selector) => visibleText(find(feed, selector)));
  }

  it('still says how far it reaches', async () => {
    expect(await offered(allow('git push:*'))).to.eql([
      'Always allow git push',
      'Allow Bash(git push:*) in all your projects from now on.',
    ]);
  });

  it('is not named there if it does anything else', async () => {
    expect((await offered(allow('ls'), { type: 'setMode', mode: 'bypassPermissions' }))[0]).to.equal('Always allow');
    expect((await offered({ ...allow('ls'), behavior: 'deny' }))[0]).to.equal('Always allow');
  });

  it("stays in view beside an agent's own label, and where there are no buttons", async () => {
    const options = [{ id: 'a', decision: 'always', label: 'Trust it' }];
    expect(visibleText((await ask('Bash', command, { rule: 'Bash(rm:*)', options })).approval)).to.contain(
      'Bash(rm:*)',
    );
    const { root, approval } = await ask('Bash', command, { rule: 'Bash(rm:*)' });
    root.readOnly = true;
    await settle();
    expect(visibleText(approval)).to.contain('Bash(rm:*)');
  });
});

describe('answering', () => {
  it("puts an agent's stock labels and codes in the reader's words", async () => {
    const labels = { deny: 'Reject', always: 'allowAlways', allow: 'allow_once' };
    const options = Object.entries(labels).map(([decision, label]) => ({ id: label, decision, label }));
    const { approval } = await ask('Bash', command, { options });
    expect(findAll(approval, '.offers button').map(visibleText)).to.eql(['Deny', 'Always allow', 'Allow once']);
  });

  it("does not carry one call's reason over to the next", async () => {
    const { call, approval, sent, button } = await ask('Bash', command);
    button('Deny with a reason…').click();
    await settle();
    find(approval, '#reason').value = 'Keep it';
    call.callId = 'next';
    await settle();
    expect(findAll(approval, '#reason')).to.have.length(0);
    button('Deny').click();
    expect(sent).to.eql([{ callId: 'next', decision: 'deny' }]);
  });

  it('leaves nothing to fill in of a form that is read-only', async () => {
    const questions = [{ question: 'Which?', options: [{ label: 'A' }] }];
    const { root, approval } = await ask('AskUserQuestion', { questions });
    root.readOnly = true;
    await settle();
    expect(findAll(approval, 'input:enabled')).to.have.length(0);
    expect(visibleText(approval)).to.equal('A question for you Which? A This cannot be answered here.');
  });

  it('offers only what the request lists, and names the choice', async () => {
    const options = [
      { id: 'once', decision: 'allow' },
      { id: 'session', decision: 'always', label: 'For this session' },
    ];
    const { approval, sent, button } = await ask('Bash', command, { options });
    expect(findAll(approval, '.actions button').map(visibleText)).to.eql(['For this session', 'Allow']);
    button('For this session').click();
    expect(sent).to.eql([{ callId: 'c', decision: 'always', optionId: 'session' }]);
    expect(visibleText(approval)).to.equal('Always allowed For this session');
  });

  it('is not offered under a root that is read-only', async () => {
    const { root, approval } = await ask('Bash', command);
    root.readOnly = true;
    await settle();
    expect([findAll(approval, '.actions').length, visibleText(approval).includes('rm -r build')]).to.eql([0, true]);
  });

  it('ignores a press on a request that has only just appeared', async () => {
    const { call, sent, button } = await ask('Bash', command);
    const { left, top } = button('Allow').getBoundingClientRect();
    const position = [Math.round(left + 8), Math.round(top + 8)];
    await until(() => button('Allow').ariaDisabled === 'false');
    // Answered at the last moment, it gives way to the next.
    call.addEventListener('pointerdown', () => (call.callId = 'next'), { once: true });
    await sendMouse({ type: 'click', position });
    expect(sent).to.eql([]);
    await until(() => button('Allow').ariaDisabled === 'false');
    await sendMouse({ type: 'click', position });
    expect(sent).to.eql([{ callId: 'next', decision: 'allow' }]);
  });

  it('takes Enter in the reason as a denial, and in an own answer as Submit', async () => {
    const questions = [{ question: 'Which?', options: [{ label: 'A' }] }];
    for (const [name, input, expected] of [
      ['Bash', command, { decision: 'deny', reason: 'No' }],
      ['AskUserQuestion', { questions }, { decision: 'allow', answers: { 'Which?': 'No' } }],
    ]) {
      const { approval, sent } = await ask(name, input);
      find(approval, '[part=explain]')?.click();
      await settle();
      find(approval, '[type=text]').focus();
      await sendKeys({ type: 'No' });
      await sendKeys({ press: 'Enter' });
      expect(sent).to.eql([{ callId: 'c', ...expected }]);
    }
  });

  it('lets a question be skipped, not denied', async () => {
    const { approval } = await ask('AskUserQuestion', { questions: [{ question: 'Which?' }] });
    expect(findAll(approval, '.actions button').map(visibleText)).to.eql(['Skip', 'Submit']);
  });

  it('waits for the network, opens again with the cause, and keeps what was typed', async () => {
    const { root, call, approval, sent, button } = await ask('Bash', command);
    let outcome;
    root.addEventListener('tb-decision', (event) =>
      event.waitUntil(new Promise((done, fail) => (outcome = { done, fail }))),
    );
    button('Deny with a reason…').click();
    await settle();
    find(approval, '#reason').value = 'Keep it';
    button('Deny').click();
    button('Allow').click();
    await settle();
    expect([sent.length, approval.matches(':state(sending)'), call.effectiveStatus]).to.eql([1, true, 'awaiting']);
    expect(visibleText(approval)).to.contain('Sending…');
    outcome.fail(new Error('502 Bad Gateway'));
    await settle();
    expect(visibleText(find(approval, '[role=alert]'))).to.equal('Your answer was not sent: 502 Bad Gateway');
    button('Deny').click();
    outcome.fail({ code: -32000, message: 'Too late' });
    await settle();
    expect(visibleText(find(approval, '[role=alert]'))).to.equal('Your answer was not sent: Too late');
    button('Deny').click();
    outcome.fail();
    await settle();
    expect(visibleText(find(approval, '[role=alert]'))).to.equal('Your answer was not sent.');
    button('Deny').click();
    outcome.done();
    await settle();
    expect([visibleText(approval), rowText(call)]).to.eql(['Denied Keep it', 'Run rm -r build denied']);
  });
});
