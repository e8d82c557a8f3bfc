import type { Usage } from './items.js';

/** A figure is absent unless the source states it. */
export interface TimedUsage extends Usage {
  readonly durationMs?: number;
}

export const FIGURES = ['inputTokens', 'outputTokens', 'cachedTokens', 'costUsd', 'durationMs'] as const;

/** Adds figures to `sums` in place, or takes them out again. */
export function addUsage(sums: TimedUsage, figures: TimedUsage, sign: 1 | -1 = 1): TimedUsage {
  const changed: { -readonly [Figure in keyof TimedUsage]: number } = sums;
  for (const name of FIGURES) {
    const value = figures[name];
    // Sums of dollars would otherwise gather digits that no source stated, and depend on the order of their terms.
    if (value !== undefined) changed[name] = Number(((sums[name] ?? 0) + sign * value).toFixed(9));
  }
  return sums;
}
