import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { actionOf, fromInput } from '../../components/actions/derive.js';
import { changedFiles, Transcript } from '../../components/headless.js';

const derived = (name, input) => actionOf({ name, input });

function edited(...actions) {
  const transcript = new Transcript();
  actions.forEach((files, index) => {
    transcript.writeCall({ id: `c${index}`, name: 'anything', action: { kind: 'edit', files } });
    transcript.addResult(`c${index}`, {});
  });
  return transcript;
}

describe('what a call means', () => {
  it('is the same however its tool is spelled', () => {
    for (const [name, input] of [
      ['Bash', { command: 'ls' }],
      ['exec_command', { cmd: 'ls' }],
      ['shell', { command: ['/bin/bash', '-lc', 'ls'] }],
    ]) {
      assert.deepEqual(derived(name, input), { kind: 'shell', command: 'ls' });
    }
  });

  it("follows the command of Anthropic's editor", () => {
    const editor = (input) => derived('str_replace_based_edit_tool', { path: 'a', ...input });
    assert.deepEqual(editor({ command: 'view', view_range: [3, -1] }), {
      kind: 'read',
      path: 'a',
      range: { first: 3 },
    });
    assert.deepEqual(editor({ command: 'str_replace', old_str: 'x', new_str: 'y' }).files[0].diffs, [
      { before: 'x', after: 'y' },
    ]);
    assert.equal(editor({ command: 'undo_edit' }).kind, 'other');
  });

  it("is never a local edit for a server's tool", () => {
    assert.deepEqual(derived('mcp__s3__write_file', { path: 'a', content: 'x' }), {
      kind: 'other',
      server: 's3',
      tool: 'write_file',
    });
  });

  it('holds each file of a patch', () => {
    const patch =
      '*** Begin Patch\n*** Add File: a\n+one\n*** Update File: b\n*** Move to: c\n@@ f\n keep\n-old\n+new\n*** Delete File: d\n*** End Patch';
    assert.deepEqual(derived('apply_patch', patch).files, [
      { path: 'a', change: 'added', diffs: [{ before: '', after: 'one\n' }] },
      { path: 'c', change: 'moved', from: 'b', diffs: [{ before: 'keep\nold\n', after: 'keep\nnew\n' }] },
      { path: 'd', change: 'deleted', diffs: [] },
    ]);
  });

  it('leaves over every argument that it does not hold', () => {
    const call = { name: 'Bash', input: { command: 'a', cmd: 'b', dry_run: false } };
    assert.deepEqual(fromInput({ ...call, action: actionOf(call) }).others, { cmd: 'b', dry_run: false });
  });

  it('is what its source states, also after saving', () => {
    const transcript = new Transcript();
    transcript.writeCall({ id: 'a', name: 'Bash', input: { command: 'cat a' }, action: { kind: 'read', path: 'a' } });
    transcript.writeCall({ id: 'b', name: 'Bash', input: { command: 'ls' } });
    transcript.addResult('a', { content: 'text' });
    const reopened = new Transcript();
    reopened.push(JSON.stringify(transcript));
    assert.deepEqual(
      [...reopened.calls.values()].map(({ action }) => action),
      [
        { kind: 'read', path: 'a' },
        { kind: 'shell', command: 'ls' },
      ],
    );
  });
});

describe('changedFiles', () => {
  const diffs = [{ before: 'a\n', after: 'b\nc\n' }];
  const summary = (transcript) =>
    changedFiles(transcript).map(({ path, change, from, added, removed }) => [path, change, from, added, removed]);

  it('follows a file that moves', () => {
    const transcript = edited(
      [{ path: 'a', diffs }],
      [{ path: 'b', change: 'moved', from: 'a' }],
      [{ path: 'b', diffs }],
    );
    assert.deepEqual(summary(transcript), [['b', 'moved', 'a', 4, 2]]);
  });

  it('keeps a new file new, and a deleted one deleted', () => {
    const transcript = edited(
      [
        { path: 'a', change: 'added', after: 'x\n' },
        { path: 'b', diffs },
      ],
      [
        { path: 'a', diffs },
        { path: 'b', change: 'deleted' },
      ],
    );
    assert.deepEqual(summary(transcript), [
      ['a', 'added', undefined, 3, 1],
      ['b', 'deleted', undefined, 2, 1],
    ]);
  });
});
