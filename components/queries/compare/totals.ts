/** What each of two runs took, and by how much they differ where both state all of it. */
import type { RunUsage } from '../../model/turns.js';
import { hasFailed } from '../outcome.js';
import type { Step } from './steps.js';

const FIGURES = ['durationMs', 'inputTokens', 'outputTokens', 'cachedTokens', 'costUsd', 'calls', 'failures'] as const;

type Figure = (typeof FIGURES)[number];

export interface Total {
  readonly value: number;
  /** Some turn does not state it, so the run took more. */
  readonly isPartial: boolean;
}

export interface ComparedTotal {
  readonly figure: Figure;
  readonly totals: readonly [Total | undefined, Total | undefined];
  /** The second less the first. */
  readonly difference: number | undefined;
}

interface Counted {
  readonly usage: RunUsage;
  readonly steps: readonly Step[];
}

function totalOf({ usage, steps }: Counted, figure: Figure): Total | undefined {
  if (figure === 'calls') return { value: steps.length, isPartial: false };
  if (figure === 'failures') return { value: steps.filter(({ call }) => hasFailed(call)).length, isPartial: false };
  const value = usage[figure];
  // The model tells which of time and cost are partial. Tokens are, if a turn that is listed has none.
  const isPartial =
    figure === 'durationMs' || figure === 'costUsd'
      ? (usage.partial?.includes(figure) ?? false)
      : usage.byTurn.some((turn) => turn.inputTokens === undefined && turn.outputTokens === undefined) &&
        value === usage.byTurn.reduce((sum, turn) => sum + (turn[figure] ?? 0), 0);
  return value === undefined ? undefined : { value, isPartial };
}

/** A figure that neither run states is left out. */
export const compareTotals = (first: Counted, second: Counted): ComparedTotal[] =>
  FIGURES.flatMap((figure): ComparedTotal | [] => {
    const [a, b] = [totalOf(first, figure), totalOf(second, figure)];
    const difference = a && b && !a.isPartial && !b.isPartial ? b.value - a.value : undefined;
    return a || b ? { figure, totals: [a, b], difference } : [];
  });
