import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { currentPlan, runOutline, runTimeline, totalUsage, Transcript } from '../../components/headless.js';
import { ChangesDigest } from '../../components/queries/changed-files.js';
import { digestOf, LiveDigest } from '../../components/queries/digest.js';
import { OutlineDigest } from '../../components/queries/outline.js';
import { PlanDigest } from '../../components/queries/plan.js';
import { TimelineDigest } from '../../components/queries/timeline.js';
import { CallsDigest } from '../../components/queries/usage.js';
import { eventsOf, RECORDINGS, SEED } from '../support/model.js';
import { edit, ran, shopRun, T0 } from '../support/runs.js';

describe('the outline', () => {
  it("counts each turn's calls, failures and files, its subagents' too", () => {
    const turns = runOutline(shopRun()).map((turn) => [
      turn.prompt.text,
      turn.startedAt,
      turn.calls,
      turn.failures,
      turn.changedFiles,
    ]);
    assert.deepEqual(turns, [
      ['Fix the cart', T0, 4, 2, 1],
      ['Review it', T0 + 3_600_000, 2, 0, 1],
    ]);
  });

  it('tells an error of the run, such as a failed hook, from a failed call', () => {
    const run = new Transcript();
    ran(run, 'a', 'Bash', {});
    run.push({
      type: 'system',
      subtype: 'hook_response',
      hook_name: 'Stop',
      outcome: 'error',
      exit_code: 1,
      stderr: 'no',
      uuid: 'h',
      session_id: 's',
    });
    const [{ calls, failures, errors }] = runOutline(run);
    assert.deepEqual({ calls, failures, errors }, { calls: 1, failures: 0, errors: 1 });
  });

  it('has turns where the source leaves the prompts out, and names a request that waits', () => {
    const run = new Transcript();
    ran(run, 'a', 'Bash', {});
    run.endTurn({ id: 'end' });
    run.writeCall({ id: 'b', name: 'Bash' });
    run.requestApproval('b', { requestId: 'r' });
    assert.deepEqual(
      runOutline(run).map(({ id, waitingId }) => [id, waitingId]),
      [
        ['a', undefined],
        ['b', 'b'],
      ],
    );
  });
});

describe('the plan', () => {
  it("is the last list that took effect, and never a subagent's", () => {
    const run = shopRun();
    ran(run, 'failed', 'TodoWrite', { todos: [] }, { error: true });
    ran(run, 'theirs', 'TodoWrite', { todos: [] }, { parentId: 'agent' });
    assert.deepEqual(currentPlan(run), [
      { text: 'Fix', status: 'completed' },
      { text: 'Check', status: 'in_progress' },
    ]);
  });

  it('follows tasks that change one at a time', () => {
    const run = new Transcript();
    ['One', 'Two', 'Three'].forEach((subject, index) =>
      ran(run, subject, 'TaskCreate', { subject }, { content: `Task #${index + 1} created successfully: ${subject}` }),
    );
    ran(run, 'a', 'TaskUpdate', { taskId: '1', status: 'completed' });
    ran(run, 'b', 'TaskUpdate', { taskId: '1', subject: 'First' });
    ran(run, 'c', 'TaskUpdate', { taskId: '2', status: 'deleted' });
    assert.deepEqual(currentPlan(run), [
      { text: 'First', status: 'completed' },
      { text: 'Three', status: 'pending' },
    ]);
  });
});

describe('usage', () => {
  it('is summed in all, by model, by turn and by tool', () => {
    const { byModel, byTurn, byTool, ...total } = totalUsage(shopRun());
    assert.deepEqual(total, {
      inputTokens: 3000,
      outputTokens: 80,
      cachedTokens: 400,
      costUsd: 0.3,
      durationMs: 33_000,
    });
    assert.deepEqual([byModel.large.inputTokens, byModel.small], [2500, { inputTokens: 500, outputTokens: 10 }]);
    assert.deepEqual(
      byTurn.map(({ id, costUsd }) => [id, costUsd]),
      [
        ['p1', 0.1],
        ['p2', 0.2],
      ],
    );
    const { name, calls, failures, durationMs } = byTool[0];
    assert.deepEqual([name, calls, failures, durationMs], ['Edit', 3, 1, 3000]);
  });

  it('has no figure that the source does not state', () => {
    const run = new Transcript();
    run.endTurn({ id: 'a', outputTokens: 5 });
    assert.deepEqual([totalUsage(run).costUsd, totalUsage(run).outputTokens], [undefined, 5]);
  });
});

describe('the timeline', () => {
  it('has a lane for each agent, a track for each kind of work, and a short gap for a long pause', () => {
    const run = shopRun();
    const { lanes, axis } = digestOf(run, new TimelineDigest(run));
    const ids = lanes.map(({ tracks }) => tracks.map(({ bars }) => bars.map(({ call }) => call.id)));
    assert.deepEqual(ids, [[['plan'], ['test'], ['edit', 'bad'], ['agent']], [['inner']]]);
    const [gap, ...others] = axis.gapsIn(0, axis.length, 10);
    assert.deepEqual([gap.durationMs, others], [3_577_000, []]);
    assert.ok(gap.end - gap.start < axis.length / 10);
  });

  it('gives calls of one kind a track each while they run side by side', () => {
    const run = new Transcript();
    for (const [id, at] of Object.entries({ a: [0, 5], b: [1, 2], c: [6, 7] })) ran(run, id, 'Bash', {}, { at });
    const [{ tracks }] = digestOf(run, new TimelineDigest(run)).lanes;
    assert.deepEqual(
      tracks.map(({ bars }) => bars.map(({ call }) => call.id)),
      [['a', 'c'], ['b']],
    );
  });

  it('gives the order where there are no times', () => {
    const run = new Transcript();
    for (const id of 'ab') ran(run, id, 'Bash', {});
    const { isTimed, lanes } = runTimeline(run);
    assert.deepEqual([isTimed, lanes[0].bars.map(({ start }) => start)], [false, [0, 1]]);
  });

  it('puts every call in one of a few marks, and never hides a failure behind a success', () => {
    const calls = fc.array(fc.record({ pause: fc.nat(200), took: fc.nat(30), error: fc.boolean() }), {
      minLength: 1,
      maxLength: 300,
      size: 'max',
    });
    fc.assert(
      fc.property(calls, (all) => {
        const run = new Transcript();
        let now = 0;
        all.forEach(({ pause, took, error }, index) =>
          ran(run, `c${index}`, 'Bash', {}, { at: [(now += pause + 1), (now += took)], error }),
        );
        const digest = digestOf(run, new TimelineDigest(run));
        const marks = digest.marksOf(digest.lanes[0].tracks[0], 0, digest.axis.length, 20);
        assert.ok(marks.length <= 42);
        let taken = 0;
        for (const { bar, count } of marks)
          assert.equal(
            bar.call.status === 'error',
            all.slice(taken, (taken += count)).some(({ error }) => error),
          );
        assert.equal(taken, all.length);
      }),
      SEED,
    );
  });
});

describe('a digest that follows a live run', () => {
  const digests = [
    [(run) => new OutlineDigest(run), ({ turns }) => turns.map((turn) => turn.describe())],
    [
      (run) => new ChangesDigest(run),
      ({ histories }) => histories.map(({ path, added, removed }) => [path, added, removed]).sort(),
    ],
    [(run) => new PlanDigest(run), ({ steps }) => steps],
    [
      () => new CallsDigest(),
      ({ byTool }) => byTool.map(({ name, calls, failures }) => [name, calls, failures]).sort(),
    ],
    [(run) => new TimelineDigest(run), ({ callCount, failures, lanes }) => [callCount, failures.size, lanes.length]],
  ];

  for (const name of RECORDINGS) {
    it(`says the same as one made at the end of ${name}`, () => {
      const run = new Transcript();
      const live = digests.map(([create]) => new LiveDigest(run, create));
      run.subscribe((change) => live.forEach((each) => each.note(change)));
      for (const event of eventsOf(`${name}.stream.jsonl`)) {
        run.push(event);
        for (const each of live) assert.ok(each.digest);
      }
      digests.forEach(([create, read], index) =>
        assert.deepEqual(read(live[index].digest), read(digestOf(run, create(run)))),
      );
    });
  }

  it('is given only the item that changed', () => {
    const run = shopRun();
    const taken = [];
    const live = new LiveDigest(run, () => ({ take: ({ id }) => taken.push(id) }));
    run.subscribe((change) => live.note(change));
    assert.ok(live.digest);
    taken.length = 0;
    ran(run, 'new', 'Edit', edit('a'));
    assert.ok(live.digest);
    assert.deepEqual(taken, ['new']);
  });
});
