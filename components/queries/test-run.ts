/** What a row says of a command that ran tests. */
import { testSummaryIn, type TestSummary } from '../actions/test-summary.js';
import type { Words } from '../language/words.js';
import type { Call, Result } from '../model/items.js';
import type { Figure } from './figures.js';
import { resultTextOf, type Outcome } from './outcome.js';

export type RanCall = Outcome & Pick<Call, 'action'>;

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

const summaries = new WeakMap<Result, { readonly command: string; readonly summary: TestSummary | undefined }>();

export function testSummaryOf(call: RanCall): TestSummary | undefined {
  const { action, result, status } = call;
  if (action.kind !== 'shell' || !result || (status !== 'done' && status !== 'error')) return undefined;
  const { command } = action;
  const known = summaries.get(result);
  if (known?.command === command) return known.summary;
  // Jest reports on the error stream.
  const summary = testSummaryIn(resultTextOf(call), command) ?? testSummaryIn(result.details?.stderr ?? '', command);
  summaries.set(result, { command, summary });
  return summary;
}

export function testFigures(call: RanCall, words: Words): Figure[] {
  const summary = testSummaryOf(call);
  return FIGURES.flatMap(([name, key, tone]) => {
    const count = summary?.[name];
    return count ? { text: words.say(key, { count }), tone } : [];
  });
}
