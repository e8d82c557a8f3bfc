import { Transcript } from '../../components/headless.js';

export const T0 = Date.UTC(2026, 0, 5, 10);

/** Writes a finished call that ran between two seconds of the run, if they are given. */
export function ran(
  transcript,
  id,
  name,
  input,
  { at = undefined, error = false, parentId = undefined, content = 'ok' } = {},
) {
  const [startedAt, endedAt] = at?.map((second) => T0 + second * 1000) ?? [];
  transcript.writeCall({ id, name, input, parentId, startedAt });
  transcript.addResult(id, { content, error, endedAt });
}

export const edit = (path, to = 'b') => ({ file_path: path, old_string: 'a', new_string: to });

/** Two turns an hour apart, with a failure, a subagent, a plan and usage. */
export function shopRun() {
  const run = new Transcript();
  run.cwd = '/shop';
  run.writeMessage({ id: 'p1', from: 'user', text: 'Fix the cart', startedAt: T0 });
  const todos = [
    { content: 'Fix', status: 'completed' },
    { content: 'Check', status: 'in_progress' },
  ];
  ran(run, 'plan', 'TodoWrite', { todos }, { at: [0, 1] });
  ran(run, 'test', 'Bash', { command: 'npm test' }, { at: [1, 21], error: true });
  ran(run, 'edit', 'Edit', edit('/shop/src/app/cart.js'), { at: [2, 3] });
  ran(run, 'bad', 'Edit', edit('/shop/no.js'), { at: [22, 23], error: true });
  run.endTurn({
    id: 'e1',
    inputTokens: 1000,
    cachedTokens: 400,
    outputTokens: 50,
    costUsd: 0.1,
    durationMs: 23_000,
    model: 'large',
  });
  run.writeMessage({ id: 'p2', from: 'user', text: 'Review it', startedAt: T0 + 3_600_000 });
  run.writeCall({
    id: 'agent',
    name: 'Agent',
    input: { description: 'Review', prompt: 'Look' },
    startedAt: T0 + 3_600_000,
  });
  ran(run, 'inner', 'Edit', edit('/shop/src/app/cart.js', 'b\nc'), { at: [3601, 3602], parentId: 'agent' });
  run.addResult('agent', { content: 'Fine', endedAt: T0 + 3_610_000 });
  const byModel = { large: { inputTokens: 1500, outputTokens: 20 }, small: { inputTokens: 500, outputTokens: 10 } };
  run.endTurn({ id: 'e2', inputTokens: 2000, outputTokens: 30, costUsd: 0.2, durationMs: 10_000, byModel });
  return run;
}
