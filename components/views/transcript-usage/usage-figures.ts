import '../../language/en/views.js';
import type { Words } from '../../language/words.js';
import type { UsageFigure } from '../../queries/usage.js';

export const NAMES = {
  inputTokens: 'usageIn',
  outputTokens: 'usageOut',
  cachedTokens: 'usageCached',
  costUsd: 'usageCost',
  durationMs: 'usageTime',
} as const;

export function shown(figure: UsageFigure, value: number | undefined, words: Words, isShort = false): string {
  if (value === undefined) return '';
  if (figure === 'costUsd') return words.dollars(value);
  return figure === 'durationMs'
    ? words.duration(value)
    : words.number(value, isShort ? { notation: 'compact' } : undefined);
}
