/** What a row says of a command that ran tests. */
import { splitExitLine } from '../actions/shell.js';
import { testSummaryIn, type TestSummary } from '../actions/test-summary.js';
import type { Words } from '../language/words.js';
import type { Call } from '../model/items.js';
import type { Figure } from './figures.js';
import { resultTextOf, type Outcome } from './outcome.js';

export type RanCall = Outcome & Pick<Call, 'action' | 'output'>;

const FIGURES = [
  ['passed', 'testsPassed'],
  ['passedPackages', 'packagesPassed'],
  ['failed', 'testsFailed', 'failed'],
  ['failedPackages', 'packagesFailed', 'failed'],
  ['failedFiles', 'testFilesFailed', 'failed'],
  ['errors', 'testErrors', 'failed'],
  ['cancelled', 'testsCancelled', 'failed'],
  ['skipped', 'testsSkipped'],
] as const;

interface Known extends Pick<Call, 'output'> {
  readonly command: string;
  readonly summary: TestSummary | undefined;
}

/** By result, or by action for a call that has none. */
const summaries = new WeakMap<object, Known>();

export function testSummaryOf(call: RanCall): TestSummary | undefined {
  const { action, result, status, output } = call;
  if (action.kind !== 'shell' || (status !== 'done' && status !== 'error')) return undefined;
  const { command } = action;
  const known = summaries.get(result ?? action);
  if (known?.command === command && known.output === output) return known.summary;
  // Some agents give a command's output only as it runs.
  const text = resultTextOf(call);
  const shown = splitExitLine(text).output ? text : (output ?? '');
  // Jest reports on the error stream.
  const summary = testSummaryIn(shown, command) ?? testSummaryIn(result?.details?.stderr ?? '', command);
  summaries.set(result ?? action, { command, output, summary });
  return summary;
}

export function testFigures(call: RanCall, words: Words): Figure[] {
  const summary = testSummaryOf(call);
  return FIGURES.flatMap(([name, key, tone]) => {
    const count = summary?.[name];
    return count ? { text: words.say(key, { count }), tone } : [];
  });
}
