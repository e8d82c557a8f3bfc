import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { Words } from '../../components/language/words.js';
import { FileLedger } from '../../components/queries/changed-files.js';
import { commentsPrompt, toComments } from '../../components/queries/comments.js';
import { composeEdits, netChangeOf } from '../../components/queries/net-change.js';
import { applyHunks } from '../../components/text/hunks.js';

const textOf = (lines) => lines.map((line) => `${line}\n`).join('');
const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1};`);
const changed = (...diffs) => ({ path: 'a.js', change: 'changed', diffs });
const added = (after) => ({ path: 'a.js', change: 'added', diffs: [{ before: '', after }] });
const patch = (before, after, context = 3) =>
  changed({ hunks: structuredPatch('a', 'a', textOf(before), textOf(after), '', '', { context }).hunks });
const spliced = (lines, at, count, ...fresh) => [...lines.slice(0, at), ...fresh, ...lines.slice(at + count)];

function netOf(...edits) {
  const ledger = new FileLedger(undefined);
  for (const edit of edits) ledger.add(edit, 'call');
  return netChangeOf(ledger.histories[0]);
}

const splices = fc.array(fc.tuple(fc.nat(60), fc.nat(4), fc.nat(4)), { minLength: 1, maxLength: 3 });
const steps = fc.array(fc.record({ splices, context: fc.integer({ min: 1, max: 3 }), way: fc.nat(2) }), {
  minLength: 2,
  maxLength: 7,
});

/** Each state of a file that these steps edit. No line occurs twice in one. */
function statesOf(first, all) {
  let count = 0;
  const fresh = (length) => Array.from({ length }, () => `new ${++count};`);
  const take = (lines, [at, gone, come]) => spliced(lines, at % (lines.length + 1), gone, ...fresh(come));
  return all.reduce((states, step) => [...states, step.splices.reduce(take, states.at(-1))], [first]);
}

describe('the net change of a file', () => {
  it('does to the file what its hunks did one by one, with true numbers on both sides', () => {
    fc.assert(
      fc.property(fc.nat(60), steps, (length, all) => {
        const states = statesOf(numbered(length), all);
        const net = netOf(...all.map(({ context }, at) => patch(states[at], states[at + 1], context)));
        assert.ok(net.isComposed);
        const hunks = net.diffs[0]?.hunks ?? [];
        assert.equal(applyHunks(textOf(states[0]), hunks), textOf(states.at(-1)));
        for (const { newStart, lines } of hunks) {
          const now = lines.filter((line) => line[0] !== '-').map((line) => line.slice(1));
          assert.deepEqual(states.at(-1).slice(newStart - 1, newStart - 1 + now.length), now);
        }
        assert.equal(net.added, states.at(-1).filter((line) => !states[0].includes(line)).length);
        assert.equal(net.removed, states[0].filter((line) => !states.at(-1).includes(line)).length);
      }),
      { numRuns: 300 },
    );
  });

  it('is the last text of a file that the run made, however it was edited', () => {
    fc.assert(
      fc.property(steps, (all) => {
        const states = statesOf(numbered(20), all);
        const edits = all.map(({ way }, at) => {
          const [before, after] = [textOf(states[at]), textOf(states[at + 1])];
          if (way === 0) return patch(states[at], states[at + 1]);
          return way === 1 ? changed({ before, after }) : { ...changed({ before: '', after }), overwrites: true };
        });
        const net = netOf(added(textOf(states[0])), ...edits);
        assert.equal(applyHunks('', net.diffs[0]?.hunks ?? []), textOf(states.at(-1)));
        assert.deepEqual([net.added, net.removed], [states.at(-1).length, 0]);
      }),
    );
  });

  const first = numbered(40);
  const second = spliced(first, 9, 1, 'ten');

  it('is nothing for an edit that is undone, or a file that is made and deleted', () => {
    assert.deepEqual(composeEdits([patch(first, second), patch(second, first)]), []);
    assert.deepEqual(composeEdits([changed({ before: 'a', after: 'b' }), changed({ before: 'b', after: 'a' })]), []);
    assert.deepEqual(composeEdits([added('a\n'), { path: 'a.js', change: 'deleted', diffs: [] }]), []);
  });

  it('takes a replacement inside what the run wrote, and numbers it only if the place is known', () => {
    const [{ hunks }] = composeEdits([patch(first, second), changed({ before: 'ten', after: 'X' })]);
    assert.equal(applyHunks(textOf(first), hunks), textOf(spliced(first, 9, 1, 'X')));
    assert.deepEqual(composeEdits([changed({ before: 'a', after: 'b c' }), changed({ before: 'c', after: 'd' })]), [
      { before: 'a', after: 'b d' },
    ]);
  });

  it('is not made up when something else changed the file, or a place is unknown', () => {
    const touched = spliced(second, 10, 1, 'by hand');
    const shifted = [...numbered(20).map((line) => `// ${line}`), ...second];
    for (const later of [
      patch(touched, spliced(touched, 9, 1, 'X')),
      patch(shifted, spliced(shifted, 29, 1, 'X')),
      changed({ before: 'line 30;', after: 'X' }),
      { ...changed({ before: '', after: 'all new\n' }), overwrites: true },
      changed(),
    ])
      assert.equal(netOf(patch(first, second), later).isComposed, false);
    assert.equal(composeEdits([added('a\na\n'), changed({ before: 'a', after: 'b' })]), undefined);
  });
});

describe('comments as a prompt', () => {
  it('names paths and lines, and quotes code in a fence that it cannot close', () => {
    const comments = toComments([
      { path: '/app/b.md', side: 'old', line: 1200, endLine: 1201, code: '````\nx', text: 'Keep it.' },
      { path: '/app/a.js', code: 'y', text: 'Why?' },
      null,
    ]);
    assert.equal(
      commentsPrompt(comments, new Words('en'), '/app').replace(/^.*\n\n/, ''),
      '## a.js, this code\n\n```\ny\n```\n\nWhy?\n\n## b.md, lines 1200–1201 before the change\n\n`````\n````\nx\n`````\n\nKeep it.\n',
    );
  });
});
