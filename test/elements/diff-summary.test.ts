import { expect, fixture, html } from '@open-wc/testing';
import '../../components/elements/diff-summary/index.js';
import { fileChangesOf } from '../../components/rows/file-changes.js';
import { findAll, settle, visibleText } from '../support/dom.js';

const edit = (file_path, status = 'done', result?) => ({
  name: 'Edit',
  status,
  input: { file_path, old_string: 'old', new_string: 'new\nlines' },
  result,
});

async function press(summary, index) {
  findAll(summary, '[part~=row]')[index].click();
  await settle();
}

async function opened(files) {
  const summary = await fixture(html`<diff-summary .files=${files}></diff-summary>`);
  await press(summary, 0);
  return summary;
}

describe('diff-summary', () => {
  it('has one row for each distinct path, on Windows too', async () => {
    const paths = ['C:\\app\\a.js', 'c:/app/A.js', '/app/b.js', '/app/./b.js', '/app/B.js'];
    const summary = await opened(fileChangesOf(paths.map((path) => edit(path))));
    expect(visibleText(summary)).to.equal(
      'Modified 3 files +10 −5 C:\\app\\a.js +4 −2 /app/b.js +4 −2 /app/B.js +2 −1',
    );
    await expect(summary).to.be.accessible();
  });

  it('counts only edits that were made', async () => {
    const calls = ['error', 'denied', 'running', 'interrupted', 'awaiting'].map((status) => edit('a.js', status));
    const files = fileChangesOf([...calls, { ...edit('b.js'), name: 'Read' }]);
    expect(visibleText(await fixture(html`<diff-summary .files=${files}></diff-summary>`))).to.equal('');
  });

  it('opens a file onto the patch that was applied, also from JSON text', async () => {
    const patch = [{ oldStart: 40, newStart: 40, lines: [' same', '+applied'] }];
    const summary = await opened(JSON.stringify(fileChangesOf([edit('a.js', 'done', { details: { patch } })])));
    expect(visibleText(summary)).to.equal('Modified 1 file +1 a.js +1');
    await press(summary, 1);
    expect(visibleText(summary)).to.contain('applied');
  });

  it('takes simple entries that an author wrote, and passes over bad ones', async () => {
    const summary = await opened([{ path: 'a.js', added: 3, removed: 1 }, 'b.js', null, { path: 'c', after: 'x' }, {}]);
    expect(visibleText(summary)).to.equal('Modified 3 files +4 −1 a.js +3 −1 b.js c +1');
  });
});
