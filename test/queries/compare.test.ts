import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import '../../components/formats/all.js';
import { Transcript } from '../../components/headless.js';
import { Comparison } from '../../components/queries/compare/comparison.js';

function runOf(cwd, actions) {
  const run = new Transcript();
  run.cwd = cwd;
  for (const [n, action] of actions.entries()) {
    run.writeCall({ id: `c${n}`, name: 'tool', input: {}, action });
    run.addResult(`c${n}`, { content: 'ok' });
  }
  return run;
}

async function recorded(name) {
  const run = new Transcript();
  await run.read(readFileSync(new URL(`../../demo/recordings/${name}`, import.meta.url), 'utf8'));
  return run;
}

const compare = (a, b, cwd = '/b') => new Comparison([runOf('/a', a), runOf(cwd, b)]).compared;
const shell = (command) => ({ kind: 'shell', command });
const edit = (...diffs) => ({ kind: 'edit', files: [{ path: 'x.js', change: 'changed', diffs }] });
const hunk = (oldStart, ...lines) => ({ hunks: [{ oldStart, newStart: oldStart, lines }] });
const matches = ({ alignment }) => alignment.pairs.map(({ match }) => match);
const verdict = (a, b) => compare(a, b).files[0].verdict;

describe('comparing two runs', () => {
  for (const name of [
    'codex/fix-cart.rollout.jsonl',
    'gemini/fix-cart.saved.jsonl',
    'pi/fix-cart.saved.jsonl',
    'copilot/fix-cart.events.jsonl',
    'opencode/fix-cart.export.json',
  ])
    it(`finds the same fix in Claude Code's run and ${name}`, async () => {
      const compared = new Comparison([await recorded('fix-cart.saved.jsonl'), await recorded(name)]).compared;
      assert.deepEqual(
        compared.files.map(({ path, verdict }) => `${path} ${verdict}`),
        ['CHANGELOG.md same', 'src/cart.js same'],
      );
      assert.ok(matches(compared).filter((match) => match === 'same').length >= 4);
    });

  it('lines steps up by what they did', () => {
    const a = [{ kind: 'read', path: '/a/x.js' }, shell('npm test'), shell('make'), shell('cat y > z')];
    const b = [
      shell('cat ./x.js'),
      shell("/bin/bash -lc 'cd /b && npm test'"),
      shell('make | tail'),
      { kind: 'read', path: 'y' },
    ];
    assert.deepEqual(matches(compare(a, b)), ['same', 'same', 'similar', 'alone', 'alone']);
    const onWindows = [{ kind: 'read', path: 'C:\\Work\\src\\App.js' }];
    assert.deepEqual(matches(compare([{ kind: 'read', path: '/a/src/App.js' }], onWindows, 'C:\\Work')), ['same']);
  });

  it('tells the same change from another, however each is written', () => {
    const whole = edit(hunk(3, ' a', '-sum += price;', '+sum += price * n;'));
    assert.equal(verdict([whole], [edit({ before: 'price', after: 'price * n' })]), 'same');
    assert.equal(verdict([whole], [edit({ before: 'price', after: 'price * m' })]), 'different');
    assert.equal(verdict([whole], [edit(hunk(40, '-sum += price;', '+sum += price * n;'))]), 'different');
    const inTwo = [edit(hunk(4, '-sum += price;', '+sum += 0;')), edit(hunk(4, '-sum += 0;', '+sum += price * n;'))];
    assert.equal(verdict([whole], inTwo), 'same');
    assert.equal(
      verdict([whole], [edit({ before: 'a', after: 'b' }), edit({ before: 'c', after: 'd' })]),
      'otherEdits',
    );
    assert.equal(verdict([whole], [edit()]), 'unknown');
  });

  it('lines up 10,000 calls, and says when it gives up, with no call lost', () => {
    const jobs = Array.from({ length: 10_000 }, (_, n) => shell(`job ${n}`));
    const near = compare(
      jobs,
      jobs.map((job, n) => (n % 3 ? job : shell(`other ${n}`))),
    );
    assert.equal(near.alignment.gaveUp, false);
    assert.equal(matches(near).filter((match) => match === 'same').length, 6666);
    const { gaveUp, pairs } = compare(jobs, jobs.toReversed()).alignment;
    assert.equal(gaveUp, true);
    for (const side of [0, 1]) assert.equal(new Set(pairs.flatMap(({ calls }) => calls[side] ?? [])).size, 10_000);
  });
});
