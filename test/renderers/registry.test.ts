import { expect, html } from '@open-wc/testing';
import { registerToolRenderer } from '../../components/renderers/registry.js';
import { detailText, openCall, PIXEL, rowText } from '../support/calls.js';
import { find, findAll, settle } from '../support/dom.js';

describe('a custom renderer', () => {
  const { warn } = console;
  let undo, warnings;
  const register = (renderer, options?) => {
    undo.push(registerToolRenderer({ match: (name) => name === 'Bash', ...renderer }, options));
    return undo.at(-1);
  };
  const fail = () => {
    throw new Error('broken');
  };

  beforeEach(() => {
    [undo, warnings] = [[], 0];
    console.warn = () => warnings++;
  });
  afterEach(() => {
    console.warn = warn;
    for (const unregister of undo) unregister();
  });

  it('redraws calls on the page; the latest wins until it is unregistered', async () => {
    const call = await openCall('Bash', { command: 'ls' }, 'out');
    register({ label: 'First' });
    const unregister = register({
      label: 'Second',
      getSummary: (input) => `runs ${input.command}`,
      renderDetail: ({ result }) => html`<b>got ${result.text}</b>`,
    });
    await settle();
    expect(rowText(call)).to.contain('Second runs ls');
    expect(detailText(call)).to.equal('got out');
    unregister();
    unregister();
    await settle();
    expect(rowText(call)).to.contain('First');
  });

  it("keeps an edit's diff and names its file, when it changes only the summary", async () => {
    register({ match: (name) => name === 'Edit', getSummary: () => 'Mine' });
    const call = await openCall('Edit', { file_path: 'cart.js', old_string: 'price', new_string: 'total' }, '');
    expect(detailText(call)).to.match(/cart\.js.*price.*total/);
  });

  it('beats a fallback that is registered after it', async () => {
    register({ label: 'Mine' });
    register({ label: 'Stock' }, { fallback: true });
    expect(rowText(await openCall('Bash', {}))).to.contain('Mine');
  });

  it('has its own DOM node placed, and gets the live output', async () => {
    const node = document.createElement('output');
    register({ renderDetail: (_, output) => Object.assign(node, { textContent: output }) });
    const call = await openCall('Bash', {});
    call.output = 'so far';
    await settle();
    expect(find(call, 'output') === node).to.equal(true);
    expect(detailText(call)).to.equal('so far');
  });

  it('cannot lose an image or a failure, unless it takes charge of them', async () => {
    register({ renderDetail: () => html`mine` });
    expect(findAll(await openCall('Bash', {}, [PIXEL]), 'img')).to.have.length(1);
    expect(detailText(await openCall('Bash', {}, 'It broke', { error: true }))).to.contain('It broke');
    register({ renderDetail: () => html`mine`, drawsWholeResult: true });
    expect(detailText(await openCall('Bash', {}, 'It broke', { error: true }))).to.equal('mine');
  });

  const faults = {
    match: { match: fail },
    getSummary: { getSummary: fail },
    renderDetail: { renderDetail: fail },
    'its template': { renderDetail: () => html`<p>${{ [Symbol.iterator]: fail }}</p>` },
  };
  for (const [where, renderer] of Object.entries(faults)) {
    it(`leaves the call readable, and warns once, when it throws in ${where}`, async () => {
      register(renderer);
      await openCall('Bash', { command: 'pwd' });
      const call = await openCall('Bash', { command: 'ls' }, 'notes.txt');
      expect(rowText(call)).to.contain('Ran ls');
      expect(detailText(call)).to.contain('ls').and.contain('notes.txt');
      expect(warnings).to.equal(1);
    });
  }

  it('still draws the other calls after it threw for one', async () => {
    register({ renderDetail: ({ input }) => html`${input.command.toUpperCase()}` });
    expect(detailText(await openCall('Bash', { command: 7 }))).to.equal('$ 7');
    expect(detailText(await openCall('Bash', { command: 'ls' }))).to.equal('LS');
  });

  it('is refused without a match function', () => {
    expect(() => registerToolRenderer({ match: 'Bash' })).to.throw(TypeError, 'match');
  });
});
