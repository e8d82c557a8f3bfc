import { expect, fixture, html } from '@open-wc/testing';
import '../../components/elements/diff-summary/index.js';
import { changedFiles, Transcript } from '../../components/headless.js';
import { findAll, settle, visibleText } from '../support/dom.js';

const input = (path) => ({ file_path: path, old_string: 'a', new_string: 'b\nc' });

/** The files that a run changed, given each call's path, how it ended and its tool. */
function filesOf(calls) {
  const transcript = new Transcript();
  calls.forEach(({ path, result = {}, name = 'Edit' }, index) => {
    transcript.writeCall({ id: String(index), name, input: input(path) });
    if (result) transcript.addResult(String(index), result);
  });
  return changedFiles(transcript);
}

async function press(summary, index) {
  findAll(summary, '[part~=row]')[index].click();
  await settle();
}

function opened(files) {
  return fixture(html`<diff-summary .files=${files}></diff-summary>`);
}

describe('diff-summary', () => {
  it('has one row for each distinct path, on Windows too', async () => {
    const paths = ['C:\\app\\a.js', 'c:/app/A.js', '/app/b.js', '/app/./b.js', '/app/B.js'];
    const summary = await opened(filesOf(paths.map((path) => ({ path }))));
    expect(visibleText(summary)).to.equal(
      'Modified 3 files +10 −5 C:\\app\\a.js +4 −2 /app/b.js +4 −2 /app/B.js +2 −1',
    );
    await expect(summary).to.be.accessible();
  });

  it('lists five of many files, and takes the keyboard to the rest when asked', async () => {
    const summary = await opened([...'abcdefgh'].map((path) => ({ path, after: 'x' })));
    expect(visibleText(summary)).to.equal('Modified 8 files +8 a +1 b +1 c +1 d +1 e +1 Show 3 more');
    findAll(summary, 'button').at(-1).click();
    await settle();
    expect(visibleText(summary)).to.match(/f \+1 g \+1 h \+1$/);
    expect(visibleText(summary.shadowRoot.activeElement)).to.equal('f +1');
    await press(summary, 0);
    expect(visibleText(summary)).to.equal('Modified 8 files +8');
  });

  it('counts only edits that were made', async () => {
    const calls = [{ error: true }, { status: 'denied' }, { status: 'interrupted' }, null].map((result) => ({
      path: 'a.js',
      result,
    }));
    const files = filesOf([...calls, { path: 'b.js', name: 'Read' }]);
    expect(visibleText(await fixture(html`<diff-summary .files=${files}></diff-summary>`))).to.equal('');
  });

  it('opens a file onto the patch that was applied, also from JSON text', async () => {
    const patch = [{ oldStart: 40, newStart: 40, lines: [' same', '+applied'] }];
    const summary = await opened(JSON.stringify(filesOf([{ path: 'a.js', result: { details: { patch } } }])));
    expect(visibleText(summary)).to.equal('Modified 1 file +1 a.js +1');
    await press(summary, 1);
    expect(visibleText(summary)).to.contain('applied');
  });

  it('takes simple entries that an author wrote, and passes over bad ones', async () => {
    const summary = await opened([{ path: 'a.js', added: 3, removed: 1 }, 'b.js', null, { path: 'c', after: 'x' }, {}]);
    expect(visibleText(summary)).to.equal('Modified 3 files +4 −1 a.js +3 −1 b.js c +1');
  });
});
