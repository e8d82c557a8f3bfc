import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Transcript } from '../../components/index.js';
import { find, findAll, settle, visibleText } from '../support/dom.js';
import { ask, call, prompt, say, turnEnd } from '../support/events.js';
import { draw, until } from '../support/feed.js';

/** `reply` gives the promise for each `tb-send`. */
function drive(composer, reply?) {
  const sent = [];
  const stops = [];
  composer.addEventListener('tb-send', (event) => {
    sent.push(event.detail);
    if (reply) event.waitUntil(reply(event));
  });
  composer.addEventListener('tb-stop', (event) => stops.push(event));
  const box = find(composer, '[part=input]');
  const send = async (...texts) => {
    for (const text of texts) {
      box.focus();
      await sendKeys({ type: text });
      await press('Enter');
    }
  };
  const set = (fields) => (Object.assign(composer, fields), settle());
  const click = (name) => {
    findAll(composer, 'button')
      .find((each) => (each.ariaLabel ?? visibleText(each)) === name)
      .click();
    return settle();
  };
  return { composer, box, sent, stops, send, set, click, texts: () => sent.map(({ text }) => text) };
}

const open = async (attributes = '', reply?) =>
  drive(await draw(`<transcript-composer ${attributes}></transcript-composer>`), reply);
const press = async (key) => (await sendKeys({ press: key }), settle());
const queued = (composer) => findAll(composer, '[part=queued]').map(visibleText);
const options = (composer) => findAll(composer, '[role=option]').map(visibleText);

function give(box, type, files) {
  const data = new DataTransfer();
  for (const file of files) data.items.add(file);
  const event = new Event(type, { bubbles: true, composed: true, cancelable: true });
  box.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
  return settle();
}

describe('the composer', () => {
  it('grows with Shift+Enter, and sends with Enter unless it is blank or composing', async () => {
    const { box, send, texts } = await open();
    await send(' ');
    const height = box.offsetHeight;
    await press('Backspace');
    await sendKeys({ type: 'a' });
    await sendKeys({ down: 'Shift' });
    await press('Enter');
    await sendKeys({ up: 'Shift' });
    expect(box.offsetHeight).to.be.above(height);
    box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', isComposing: true }));
    box.dispatchEvent(Object.defineProperty(new KeyboardEvent('keydown', { key: 'Enter' }), 'keyCode', { value: 229 }));
    expect(texts()).to.eql([]);
    await send('b');
    expect([texts(), box.value]).to.eql([['a\nb'], '']);
  });

  it('sends its queue one at a time, each when the run has come to rest again', async () => {
    const { composer, send, set, texts } = await open('status="working"');
    await send('a', 'b');
    await set({ status: 'waiting' });
    expect(queued(composer)).to.eql(['a Queued', 'b Queued']);
    await set({ status: 'idle' });
    await set({ status: 'idle', label: 'Drawn again' });
    expect(texts()).to.eql(['a']);
    await set({ status: 'working' });
    await set({ status: 'idle' });
    expect([texts(), queued(composer)]).to.eql([['a', 'b'], []]);
  });

  it('holds a message until the run has reacted to the last one, unless that was a command', async () => {
    const { composer, send, set, texts } = await open('status="idle"');
    const run = async () => (await set({ status: 'working' }), set({ status: 'idle' }));
    await send('a');
    await run();
    await send('/clear', 'b', 'c');
    expect([texts(), queued(composer)]).to.eql([['a', '/clear', 'b'], ['c Queued']]);
    await run();
    expect(texts().at(-1)).to.equal('c');
  });

  it('writes past a request only when the user says so', async () => {
    const { composer, send, click, texts } = await open('status="waiting"');
    await send('a', 'b');
    expect(texts()).to.eql([]);
    await click('Send without answering');
    expect([texts(), queued(composer)]).to.eql([['a'], ['b Queued']]);
  });

  it('resumes following when it is given only the transcript', async () => {
    const { children } = await draw(`<div><transcript-composer></transcript-composer>
      <tool-transcript follow style="height: 200px"><transcript-feed></transcript-feed></tool-transcript></div>`);
    const [composer, root] = children;
    const transcript = (composer.transcript = root.firstElementChild.transcript = new Transcript());
    transcript.push([prompt('Go'), say('line\n\n'.repeat(30)), turnEnd()].flat());
    await until(() => root.scrollTop > 50);
    await settle(4);
    root.scrollTop = 0;
    await until(() => find(root, '[part=jump]'));
    await drive(composer).send('a');
    expect([root.scrollTop > 50, find(root, '[part=jump]')]).to.eql([true, undefined]);
  });

  it('tells of a request that it hides', async () => {
    const root = await draw(`<tool-transcript style="height: 300px"><transcript-feed></transcript-feed>
      <transcript-composer></transcript-composer></tool-transcript>`);
    const transcript = (root.firstElementChild.transcript = new Transcript());
    transcript.push([prompt('Go'), say('line\n\n'.repeat(30)), call('risky'), ask('risky')].flat());
    await until(() => find(root, 'tool-approval'));
    root.scrollTop = root.scrollHeight;
    await settle(4);
    await until(() => !find(root, '[part=waiting]'));
    const topOf = (element) => element.getBoundingClientRect().top;
    root.scrollTop -= topOf(root.lastElementChild) - topOf(find(root, 'tool-approval')) + 10;
    await until(() => find(root, '[part=waiting]'));
    root.lastElementChild.remove();
    await settle(4);
    await until(() => !find(root, '[part=waiting]'));
  });

  it('keeps Stop beside a draft, and then waits for the user', async () => {
    const { composer, send, set, click, texts, stops } = await open('status="working"');
    await send('a');
    await set({ value: 'draft' });
    await click('Stop');
    await set({ status: 'idle' });
    expect([stops.length, texts(), queued(composer)]).to.eql([1, [], ['a Paused']]);
    await click('Resume the queue');
    expect([texts(), composer.value]).to.eql([['a'], 'draft']);
  });

  it('edits and removes queued messages, and leaves the draft alone', async () => {
    const { composer, send, set, click, texts } = await open('status="working"');
    await send('a', 'b');
    await set({ value: 'draft' });
    await click('Remove: a');
    await click('Edit: b');
    await press('End');
    await sendKeys({ type: 'c' });
    await set({ status: 'idle' });
    expect(texts()).to.eql([]);
    await press('Enter');
    expect([texts(), composer.value]).to.eql([['bc'], 'draft']);
  });

  it('brings a rejected message back with its cause, before what was typed since', async () => {
    const taking = Promise.withResolvers();
    const { composer, box, send, texts } = await open('', () => taking.promise);
    await give(box, 'drop', [new File(['x'], 'notes.txt')]);
    await send('a', 'b');
    await sendKeys({ type: 'c' });
    taking.reject(new Error('Offline'));
    await settle();
    expect([box.value, texts(), queued(composer)]).to.eql(['a\n\nc', ['a'], ['b Paused']]);
    expect(visibleText(composer)).to.contain('not sent: Offline').and.contain('notes.txt');
  });

  for (const way of ['paste', 'drop'])
    it(`refuses files by name on ${way}, and releases a preview`, async () => {
      const { composer, box, sent, click } = await open('accept="image/*,.MD" max-size="1000"');
      const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
      const files = [new File([svg], 'a.svg', { type: 'image/svg+xml' }), new File(['x'], 'b.md')];
      await give(box, way, [...files, new File(['x'], 'c.exe'), new File(['x'.repeat(1001)], 'd.md')]);
      expect(visibleText(find(composer, '[role=alert]'))).to.match(/^c\.exe .*image\/\*.* d\.md .*1 kB\.$/);
      const { src } = find(composer, 'img');
      expect((await fetch(src)).ok).to.equal(true);
      await click('Send');
      expect(sent[0].files.map(({ name }) => name)).to.eql(['a.svg', 'b.md']);
      expect(await fetch(src).catch(() => 'released')).to.equal('released');
    });

  it('offers commands by keyboard', async () => {
    const { composer, box, texts } = await open(`commands='[{"name":"preview"},{"name":"review"},{"name":"init"}]'`);
    composer.focus();
    await sendKeys({ type: '/re' });
    await press('ArrowDown');
    expect(options(composer)).to.eql(['/review', '/preview']);
    expect(visibleText(find(composer, `#${box.getAttribute('aria-activedescendant')}`))).to.equal('/preview');
    await expect(composer).to.be.accessible();
    await press('Enter');
    expect([box.value, texts(), options(composer)]).to.eql(['/preview ', [], []]);
  });

  it('ignores suggestions that come late or fail', async () => {
    const { composer, box } = await open();
    const asked = {};
    composer.suggest = (query) => (asked[query] = Promise.withResolvers()).promise;
    composer.focus();
    await sendKeys({ type: 'me@x @ca' });
    asked.ca.resolve([{ label: 'cart', value: 'src/cart.js' }]);
    asked.c.resolve([{ label: 'late' }]);
    asked[''].reject(new Error('Down'));
    await settle();
    expect([options(composer), 'x' in asked]).to.eql([['cart'], false]);
    find(composer, '[role=option]').click();
    expect(composer.value).to.equal('me@x @src/cart.js ');
    expect(box.value).to.equal(composer.value);
  });

  it('follows the run of the root that it sticks in, clear of "Jump to latest"', async () => {
    const root = await draw(`<tool-transcript follow style="height: 300px"><transcript-feed></transcript-feed>
      <transcript-composer starters='["Hello"]'></transcript-composer></tool-transcript>`);
    const transcript = (root.firstElementChild.transcript = new Transcript());
    const { composer, send, texts } = drive(root.lastElementChild);
    const edge = (element, side) => Math.round(element.getBoundingClientRect()[side]);
    expect(edge(composer, 'bottom')).to.equal(edge(root, 'bottom'));
    expect(visibleText(find(composer, '[part=starter]'))).to.equal('Hello');
    transcript.push({ type: 'user', uuid: 'u', message: { role: 'user', content: 'line\n\n'.repeat(12) } });
    await until(() => find(composer, '[part=stop]') && root.scrollTop > 50);
    await settle(4);
    root.scrollTop = 0;
    await until(() => find(root, '[part=jump]'));
    expect(edge(composer, 'bottom')).to.equal(edge(root, 'bottom'));
    expect(edge(find(root, '[part=jump]'), 'bottom')).to.be.at.most(edge(composer, 'top'));
    await send('next');
    expect([texts(), find(root, '[part=jump]'), find(composer, '[part=starter]')]).to.eql([[], undefined, undefined]);
    transcript.push({ type: 'result', subtype: 'success', uuid: 'r', duration_ms: 1 });
    await until(() => texts().length === 1);
  });
});

describe('the context', () => {
  const turn = (id, input_tokens, end = {}) => [
    { type: 'user', uuid: `u${id}`, message: { role: 'user', content: `Prompt ${id}` } },
    {
      type: 'assistant',
      uuid: `a${id}`,
      message: { id, role: 'assistant', model: 'm', content: [{ type: 'text', text: 'Yes' }], usage: { input_tokens } },
    },
    { type: 'result', subtype: 'success', uuid: `r${id}`, duration_ms: 1, ...end },
  ];

  it('takes no room, then shows tokens, and a share only once the size is stated', async () => {
    const composer = await draw(
      '<transcript-composer><transcript-context slot="controls"></transcript-context></transcript-composer>',
    );
    const context = composer.firstElementChild;
    const transcript = (composer.transcript = new Transcript());
    await settle();
    expect(context.getClientRects()).to.have.length(0);
    transcript.push(turn('1', 50_000));
    await until(() => visibleText(context) === '50K tokens in context');
    transcript.push(turn('2', 76_000, { modelUsage: { m: { contextWindow: 200_000 } } }));
    await until(() => visibleText(context) === '38% of context');
    await expect(composer).to.be.accessible();
  });

  it('is charted by turn in the usage view, with compactions', async () => {
    const usage = await draw('<transcript-usage></transcript-usage>');
    usage.transcript = new Transcript();
    const compaction = { type: 'system', subtype: 'compact_boundary', uuid: 'c', session_id: 's' };
    usage.transcript.push([...turn('1', 90_000), compaction, ...turn('2', 8000)]);
    await settle();
    expect(findAll(find(usage, '[part=context]'), 'button').map((column) => column.ariaLabel)).to.eql([
      'Turn 1: 90,000 tokens in context',
      'Turn 2: 8,000 tokens in context, compacted once',
    ]);
  });
});
