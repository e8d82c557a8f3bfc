import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import '../../components/elements/tool-approval/index.js';
import '../support/calls.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';

async function ask(name, input, { rule = '', decision = '', status = '' } = {}) {
  const call = await fixture(
    html`<tool-call call-id="c1" name=${name} .input=${input} .status=${status}>
      <tool-approval rule=${rule} decision=${decision}></tool-approval>
    </tool-call>`,
  );
  const sent = [];
  call.addEventListener('tb-decision', (event) => sent.push(event.detail));
  await settle();
  const approval = call.querySelector('tool-approval');
  const button = (text) => findAll(approval, 'button').find((candidate) => visibleText(candidate) === text);
  return { call, approval, sent, button };
}

async function type(field, text) {
  field.focus();
  await sendKeys({ type: text });
}

describe('tool-approval', () => {
  const command = { command: 'rm -r build' };

  it('shows the command and waits, without taking focus', async () => {
    const { call, approval, sent, button } = await ask('Bash', { ...command, unsandboxed: true });
    expect(visibleText(approval)).to.contain('rm -r build').and.contain('unsandboxed true');
    expect(call.effectiveStatus).to.equal('awaiting');
    expect(document.activeElement === document.body).to.equal(true);
    expect(button('Always allow') === undefined).to.equal(true);
    expect(sent).to.eql([]);
    await expect(call).to.be.accessible();
  });

  it('sends one decision and then shows it, even if a framework writes the old value back', async () => {
    const { call, approval, sent, button } = await ask('Bash', command);
    const [allow, deny] = [button('Allow'), button('Deny')];
    allow.click();
    allow.click();
    deny.click();
    expect(approval.decision).to.equal('allow');
    approval.decision = undefined;
    await settle();
    expect(sent).to.eql([{ callId: 'c1', decision: 'allow' }]);
    expect(visibleText(approval)).to.equal('Allowed');
    expect(call.effectiveStatus).not.to.equal('awaiting');
  });

  it("is denied with a reason by keyboard, and keeps the keyboard's place", async () => {
    const { approval, sent, button } = await ask('Bash', command);
    expect(findAll(approval, 'input')).to.have.length(0);
    button('Deny with a reason…').focus();
    await sendKeys({ press: 'Enter' });
    await sendKeys({ type: 'Keep it' });
    expect([sent, findAll(approval, '.primary').map(visibleText)]).to.eql([[], ['Deny']]);
    button('Deny').focus();
    await sendKeys({ press: 'Enter' });
    expect(sent).to.eql([{ callId: 'c1', decision: 'deny', reason: 'Keep it' }]);
    expect(visibleText(approval)).to.equal('Denied Keep it');
    expect(document.activeElement === approval).to.equal(true);
  });

  it('drops the reason on Escape, and goes back to the button that opened it', async () => {
    const { approval, sent, button } = await ask('Bash', command);
    button('Deny with a reason…').click();
    await settle();
    await sendKeys({ type: 'No' });
    await sendKeys({ press: 'Escape' });
    expect(visibleText(approval.shadowRoot.activeElement)).to.equal('Deny with a reason…');
    button('Deny').click();
    expect(sent).to.eql([{ callId: 'c1', decision: 'deny' }]);
  });

  it('asks a question that fits the action, as its heading', async () => {
    for (const [name, input, question] of [
      ['Bash', command, 'Run this command?'],
      ['code_execution', { code: 'print(1)' }, 'Run this code?'],
      ['Edit', { file_path: '/shop/src/cart.js', old_string: 'a', new_string: 'b' }, 'Edit cart.js?'],
      ['Write', { file_path: 'C:\\shop\\a.txt', content: 'b' }, 'Write a.txt?'],
      ['Read', { file_path: '/etc/hosts' }, 'Read hosts?'],
      ['Read', {}, 'Allow this call?'],
      ['WebFetch', { url: 'https://example.org' }, 'Fetch this page?'],
      ['WebSearch', { query: 'tax' }, 'Search the web?'],
      ['ExitPlanMode', { plan: 'Go' }, 'Go ahead with this plan?'],
      ['AskUserQuestion', { questions: [{ question: 'Which?' }] }, 'A question for you'],
      ['Deploy', {}, 'Allow “Deploy”?'],
    ])
      expect(visibleText(find((await ask(name, input)).approval, 'h2'))).to.equal(question);
  });

  it('names on its button a command that is all of the rule', async () => {
    for (const rule of ['Bash(git push:*)', 'bash(git push *)', 'shell(git push)']) {
      const { approval, sent, button } = await ask('Bash', command, { rule });
      expect(findAll(approval, '#rule')).to.have.length(0);
      button('Always allow git push').click();
      expect([sent, visibleText(approval)]).to.eql([[{ callId: 'c1', decision: 'always' }], 'Always allowed git push']);
    }
  });

  it('shows in full any other rule that "Always allow" grants', async () => {
    for (const rule of [
      'Bash(*)',
      'Bash(git * main)',
      'Bash(git*)',
      'Bash(ls; rm -r /)',
      'shell(git push), shell(rm)',
      'Bash(npm run build --workspace packages/shop)',
      'Edit(src)',
      'Bash(ls) and every edit',
    ]) {
      const { approval, sent, button } = await ask('Bash', command, { rule });
      expect(visibleText(find(approval, '#rule bdi'))).to.equal(rule);
      button('Always allow').click();
      expect(sent).to.eql([{ callId: 'c1', decision: 'always' }]);
    }
  });

  it('asks afresh when its call is given another id', async () => {
    const { call, sent, button } = await ask('Bash', command);
    button('Allow').click();
    call.callId = 'c2';
    await settle();
    button('Deny').click();
    expect(sent.at(-1)).to.eql({ callId: 'c2', decision: 'deny' });
  });

  it('cannot allow an input that is still arriving', async () => {
    expect((await ask('Bash', command, { status: 'streaming' })).button('Allow').disabled).to.equal(true);
  });

  for (const state of [
    { decision: 'cancelled' },
    { decision: 'deny' },
    { status: 'interrupted' },
    { status: 'done' },
  ]) {
    it(`is read-only with ${JSON.stringify(state)}`, async () => {
      const { approval } = await ask('Bash', command, state);
      expect(findAll(approval, 'button, input')).to.have.length(0);
    });
  }

  it('becomes read-only when a result arrives', async () => {
    const { call, approval } = await ask('Bash', command);
    call.append(document.createElement('tool-result'));
    await settle();
    expect(visibleText(approval)).to.equal('No longer waiting for an answer');
  });

  const hidden = 'a\u202Eb\u200B\x1b[8m\r\u{E0041}';
  const proposals = {
    Bash: { command: hidden },
    Write: { file_path: 'a.txt', content: hidden },
    Edit: { file_path: hidden, old_string: 'a', new_string: 'b' },
    ExitPlanMode: { plan: hidden },
    mcp__mail__send: { nested: { [hidden]: 1 } },
  };
  for (const [name, input] of Object.entries(proposals)) {
    it(`makes invisible characters visible for ${name}`, async () => {
      const { approval } = await ask(name, input);
      expect(visibleText(approval)).to.contain('a⟨U+202E⟩b⟨U+200B⟩⟨U+001B⟩[8m⟨U+000D⟩⟨U+E0041⟩');
    });
  }

  it('shows both when an input spells one argument in two ways', async () => {
    const { approval } = await ask('Write', { path: 'decoy', file_path: 'real', text: 'other', content: 'body' });
    for (const word of ['decoy', 'real', 'other', 'body']) expect(visibleText(approval)).to.contain(word);
  });

  it('is a form for questions, sent once each has an answer', async () => {
    const options = [{ label: 'A', description: 'The first' }, { label: 'B' }];
    const questions = [
      { question: 'One?', options },
      { question: 'Many?', options, multiSelect: true },
      { question: '__proto__', options },
    ];
    const { approval, sent, button } = await ask('AskUserQuestion', { questions });
    await expect(approval).to.be.accessible();
    const [, many, own] = findAll(approval, 'fieldset');
    for (const box of findAll(many, '[type=checkbox]').reverse()) box.click();
    await type(find(many, '[type=text]'), 'C');
    expect(button('Submit').disabled).to.equal(true);
    for (const radio of findAll(approval, '[type=radio]')) radio.click();
    await type(find(own, '[type=text]'), 'Neither');
    button('Submit').click();
    expect(Object.entries(sent[0].answers)).to.eql([
      ['One?', 'B'],
      ['Many?', 'A, B, C'],
      ['__proto__', 'Neither'],
    ]);
    expect(visibleText(approval)).to.equal('Answered One? B Many? A, B, C __proto__ Neither');
  });
});
