/** What a source states of usage, and the arithmetic on it. */
import { withoutGaps } from '../text/narrow.js';
import type { Circumstances, TurnEnd, Usage } from './items.js';
import type { Author } from './nesting.js';

export type Figures = Usage & Pick<TurnEnd, 'byModel'>;

/** A figure is absent unless the source states it. */
export interface TimedUsage extends Usage {
  readonly durationMs?: number;
}

/** One thing that a source states. Told again under its `id`, it still counts once. */
export interface UsageRecord extends Figures, Author, Omit<Circumstances, 'metadata'> {
  readonly id: string;
  /** One request to a model, a whole turn, all of a session so far, or only the state of the context. */
  readonly covers: 'request' | 'turn' | 'session' | 'context';
  /** Which running total this is a reading of. */
  readonly sessionId?: string;
  /** A reading that only says where its total stands. With no figures, that is not known. */
  readonly isBaseline?: boolean;
  /** The little that a subagent's report tells. It gives way to the subagent's own records. */
  readonly isStandIn?: boolean;
  /** A turn's figures that were saved without their requests. A replay of those must not add to them. */
  readonly isMigrated?: boolean;
  /** The id of its turn's end. That turn may be open yet. */
  readonly turnId?: string;
  /** Where it is not the request's input and output. */
  readonly contextUsed?: number;
  readonly contextSize?: number;
}

export const USAGE_FIGURES = ['inputTokens', 'outputTokens', 'cachedTokens', 'costUsd'] as const;

export const usageFrom = (figure: (name: keyof Usage) => number | undefined): Usage =>
  withoutGaps({
    inputTokens: figure('inputTokens'),
    outputTokens: figure('outputTokens'),
    cachedTokens: figure('cachedTokens'),
    costUsd: figure('costUsd'),
  });

export const hasTokens = ({ inputTokens, outputTokens }: Usage): boolean => (inputTokens ?? outputTokens) !== undefined;

export const isSpent = (usage: Usage): boolean =>
  Boolean(usage.inputTokens || usage.outputTokens || usage.cachedTokens || usage.costUsd);

/** Sums of dollars would otherwise gather digits that no source stated, and depend on the order of their terms. */
const rounded = (value: number): number => (Number.isInteger(value) ? value : Math.round(value * 1e9) / 1e9);

export const sumOf = (a: number | undefined, b: number | undefined): number | undefined =>
  b === undefined ? a : rounded((a ?? 0) + b);

/** Usage under the name of each model. Where the source names none, the name is empty. */
export class ModelSums {
  readonly #sums = new Map<string, Usage>();

  get figures(): Figures {
    const used = [...this.#sums].filter(([, usage]) => isSpent(usage));
    const named = used.filter(([model]) => model).sort(([a], [b]) => (a < b ? -1 : 1));
    const total = used.reduce<Usage>((sum, [, usage]) => plus(sum, usage), {});
    return named.length ? { ...total, byModel: Object.fromEntries(named) } : total;
  }

  add(figures: Figures & Pick<Circumstances, 'model'>, sign: 1 | -1 = 1): this {
    let rest: Usage = figures;
    for (const [model, usage] of Object.entries(figures.byModel ?? {})) {
      this.#add(model, usage, sign);
      rest = plus(rest, usage, -1);
    }
    this.#add(figures.byModel ? '' : (figures.model ?? ''), rest, sign);
    return this;
  }

  #add(model: string, usage: Usage, sign: 1 | -1): void {
    this.#sums.set(model, plus(this.#sums.get(model) ?? {}, usage, sign));
  }
}

export const plus = (a: Usage, b: Usage, sign: 1 | -1 = 1): Usage =>
  usageFrom((name) => sumOf(a[name], b[name] && sign * b[name]));

export const largest = (a: number | undefined, b: number | undefined): number | undefined =>
  a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);

/** Of two tellings of one record, one may have come before its request was over. */
export const largestOf = (a: Usage, b: Usage): Usage => usageFrom((name) => largest(a[name], b[name]));

/** The id of the record of what is stated of a whole turn. */
export const statementId = (turnId: string): string => `all of ${turnId}`;

/** What is left of each figure that `a` has. */
export function minus(a: Figures, b: Figures): Figures {
  const less = (from: Usage, taken: Usage = {}): Usage =>
    usageFrom((name) => (from[name] === undefined ? undefined : rounded(from[name] - (taken[name] ?? 0))));
  const models = Object.entries(a.byModel ?? {})
    .map(([model, usage]) => [model, less(usage, b.byModel?.[model])] as const)
    .filter(([, usage]) => isSpent(usage));
  return models.length ? { ...less(a, b), byModel: Object.fromEntries(models) } : less(a, b);
}

/** Whether `whole` is too small to include `part`, in a figure that both have. */
export const fallsShort = (whole: Usage, part: Usage): boolean =>
  USAGE_FIGURES.some((name) => (whole[name] ?? Infinity) < (part[name] ?? 0));

/** The better figures where there are any. Tokens by model go with the tokens that they divide. */
export const overlaid = (figures: Figures, better: Figures): Figures =>
  withoutGaps({
    ...usageFrom((name) => better[name] ?? figures[name]),
    byModel: better.byModel ?? (hasTokens(better) ? undefined : figures.byModel),
  });

/** What a running total has gained. It starts again with a new process, and is then below what `turn` took alone. */
export function gainOf(reading: UsageRecord, before: UsageRecord | undefined, turn: Usage): Figures {
  const isUnknown = before?.isBaseline && USAGE_FIGURES.every((name) => before[name] === undefined);
  if (reading.isBaseline || isUnknown) return {};
  const gain = minus(reading, before ?? {});
  const hasRestarted =
    [gain, ...Object.values(gain.byModel ?? {})].some((usage) => fallsShort(usage, {})) ||
    (isSpent(gain) && fallsShort(gain, { inputTokens: turn.inputTokens, outputTokens: turn.outputTokens }));
  return hasRestarted ? minus(reading, {}) : gain;
}

export const durationOf = ({ durationMs, startedAt, endedAt }: TimedUsage & Circumstances): number | undefined =>
  durationMs ??
  (startedAt !== undefined && endedAt !== undefined && endedAt >= startedAt ? endedAt - startedAt : undefined);
