/** The calls of two runs, lined up by what they did. */
import { diffArrays } from 'diff/lib/diff/array.js';
import type { Action } from '../../model/action.js';
import type { Call } from '../../model/items.js';
import { walk } from '../../model/walk.js';
import type { Run } from '../digest.js';
import { hasFailed, wasStopped } from '../outcome.js';
import { deedOf, type Deed } from './deeds.js';

export interface Step extends Deed {
  readonly call: Call;
}

export interface StepPair {
  readonly calls: readonly [Call | undefined, Call | undefined];
  /** `unaligned` calls stand side by side only because they came in that order. */
  readonly match: 'same' | 'similar' | 'alone' | 'unaligned';
}

export interface Alignment {
  readonly pairs: readonly StepPair[];
  /** The runs differ too much, so only their common start and end are lined up. */
  readonly gaveUp: boolean;
}

/** The time to line up grows as the square of the steps that are out of place. */
const MOST_OUT_OF_PLACE = 1500;
/** The same, for the similar steps between two that are the same. There may be thousands of such stretches. */
const MOST_OUT_OF_PLACE_BETWEEN = 100;

/** An action is replaced rather than altered, so a live run works out only the deeds that are new. */
const known = new WeakMap<
  Call,
  Step & { readonly action: Action; readonly input: unknown; readonly cwd: string | undefined }
>();

/** Every call in reading order, those of subagents too. */
export function stepsOf(run: Run, cwd: string | undefined): Step[] {
  const steps: Step[] = [];
  for (const call of walk(run.items)) {
    if (call.kind !== 'call') continue;
    const { action, input } = call;
    let step = known.get(call);
    if (step?.action !== action || step.input !== input || step.cwd !== cwd)
      known.set(call, (step = { ...deedOf(call, cwd), call, action, input, cwd }));
    steps.push(step);
  }
  return steps;
}

type Anchor = readonly [left: number, right: number];

/** The places of the most keys that two lists have in the same order. */
function commonPlaces(
  left: readonly string[],
  right: readonly string[],
  maxEditLength: number,
): { anchors: Anchor[]; gaveUp: boolean } {
  // A key that the other list lacks cannot match, and would only use up the bound.
  const sharedPlaces = (own: readonly string[], other: ReadonlySet<string>): number[] =>
    [...own.keys()].filter((at) => other.has(own[at] ?? ''));
  const [a, b] = [sharedPlaces(left, new Set(right)), sharedPlaces(right, new Set(left))];
  // Numbers compare faster than long commands do.
  const numbers = new Map(left.map((key, at) => [key, at]));
  const [x, y] = [a.map((at) => numbers.get(left[at] ?? '')), b.map((at) => numbers.get(right[at] ?? ''))];
  const anchors: Anchor[] = [];
  const addRun = (i: number, j: number, count: number): void => {
    for (let step = 0; step < count; step++) anchors.push([a[i + step] ?? 0, b[j + step] ?? 0]);
  };
  const shorter = Math.min(x.length, y.length);
  let [head, tail] = [0, 0];
  while (head < shorter && x[head] === y[head]) head++;
  while (head + tail < shorter && x.at(-1 - tail) === y.at(-1 - tail)) tail++;
  const changes =
    head + tail === shorter
      ? []
      : diffArrays(x.slice(head, x.length - tail), y.slice(head, y.length - tail), { maxEditLength });
  addRun(0, 0, head);
  let [i, j] = [head, head];
  for (const { added, removed, count } of changes ?? []) {
    if (!added && !removed) addRun(i, j, count);
    if (!added) i += count;
    if (!removed) j += count;
  }
  addRun(x.length - tail, y.length - tail, tail);
  return { anchors, gaveUp: !changes };
}

type Pairer = (left: readonly Step[], right: readonly Step[]) => StepPair[];

/** A pair for each anchor, and what `between` makes of the steps around them. */
function pairsAround(
  left: readonly Step[],
  right: readonly Step[],
  anchors: readonly Anchor[],
  match: StepPair['match'],
  between: Pairer,
): StepPair[] {
  let [i, j] = [0, 0];
  const pairs = anchors.flatMap(([a, b]): StepPair[] => {
    const before = a > i || b > j ? between(left.slice(i, a), right.slice(j, b)) : [];
    [i, j] = [a + 1, b + 1];
    return [...before, { calls: [left[a]?.call, right[b]?.call], match }];
  });
  return pairs.concat(between(left.slice(i), right.slice(j)));
}

const eachAlone: Pairer = (left, right) => [
  ...left.map(({ call }): StepPair => ({ calls: [call, undefined], match: 'alone' })),
  ...right.map(({ call }): StepPair => ({ calls: [undefined, call], match: 'alone' })),
];

const inOrder: Pairer = (left, right) =>
  Array.from({ length: Math.max(left.length, right.length) }, (_, at) => ({
    calls: [left[at]?.call, right[at]?.call],
    match: 'unaligned',
  }));

const keysOf = (steps: readonly Step[], key: keyof Deed): string[] => steps.map((step) => step[key]);

const bySimilarity: Pairer = (left, right) => {
  const { anchors } = commonPlaces(keysOf(left, 'rough'), keysOf(right, 'rough'), MOST_OUT_OF_PLACE_BETWEEN);
  return pairsAround(left, right, anchors, 'similar', eachAlone);
};

export function alignSteps(left: readonly Step[], right: readonly Step[]): Alignment {
  const { anchors, gaveUp } = commonPlaces(keysOf(left, 'exact'), keysOf(right, 'exact'), MOST_OUT_OF_PLACE);
  return { pairs: pairsAround(left, right, anchors, 'same', gaveUp ? inOrder : bySimilarity), gaveUp };
}

/** Nothing, while the call has not ended or if its source does not say how it went. */
function outcomeOf(call: Call | undefined): string | undefined {
  if (!call) return undefined;
  if (wasStopped(call)) return call.status;
  if (hasFailed(call)) return 'error';
  return call.status === 'done' && !call.result?.details?.successUnknown ? 'done' : undefined;
}

export function outcomesDiffer({ calls, match }: StepPair): boolean {
  const [left, right] = calls.map(outcomeOf);
  return match !== 'unaligned' && left !== undefined && right !== undefined && left !== right;
}
