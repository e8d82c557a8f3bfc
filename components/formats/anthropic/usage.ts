import type { TurnEnd, Usage } from '../../model/items.js';
import { asFields, asList, asNumber, asText, withoutGaps } from '../../text/narrow.js';

export type Figures = Usage & Pick<TurnEnd, 'byModel'>;

/** What one request took of one model. The model is empty where the source does not name it. */
export type Spent = readonly [model: string, usage: Usage];

export const USAGE_KEYS = ['inputTokens', 'outputTokens', 'cachedTokens', 'costUsd'] as const;

export function sum(values: readonly unknown[]): number | undefined {
  const numbers = values.map(asNumber).filter((value) => value !== undefined);
  return numbers.length ? Number(numbers.reduce((total, value) => total + value).toFixed(8)) : undefined;
}

export const usageFrom = (figure: (key: keyof Usage) => number | undefined): Usage =>
  withoutGaps(Object.fromEntries(USAGE_KEYS.map((key) => [key, figure(key)])));

const totalOf = (all: readonly Spent[]): Usage => usageFrom((key) => sum(all.map(([, usage]) => usage[key])));

/** The API counts what came from the cache, and what went into it, apart from the rest of the input. */
export function tokensOf(value: unknown): Usage {
  const usage = asFields(value);
  return withoutGaps({
    inputTokens: sum([usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens]),
    outputTokens: asNumber(usage.output_tokens),
    cachedTokens: asNumber(usage.cache_read_input_tokens),
  });
}

export function figuresOf(all: readonly Spent[]): Figures {
  const models = [...new Set(all.map(([model]) => model))].filter(Boolean).sort();
  const byModel = models.map((model) => [model, totalOf(all.filter(([name]) => name === model))] as const);
  return withoutGaps({ ...totalOf(all), byModel: models.length ? Object.fromEntries(byModel) : undefined });
}

interface Counted {
  readonly model: string;
  readonly counts: Readonly<Record<string, number>>;
  /** The passes of one request. They include a compaction or an advisor, which `counts` leaves out. */
  readonly iterations: readonly unknown[];
}

/** The usage of some messages. Every part of a message repeats it, and so does a replay. */
export class MessageUsage {
  readonly #messages = new Map<string, Counted>();

  note(messageId: string, usage: unknown, model?: string): void {
    const known = this.#messages.get(messageId);
    const counts = { ...known?.counts };
    for (const [key, value] of Object.entries(asFields(usage))) {
      if (typeof value === 'number') counts[key] = Math.max(value, counts[key] ?? 0);
    }
    const given = asList(asFields(usage).iterations);
    const iterations = given.length ? given : (known?.iterations ?? []);
    if (Object.keys(counts).length)
      this.#messages.set(messageId, { model: model ?? known?.model ?? '', counts, iterations });
  }

  get spent(): Spent[] {
    return [...this.#messages.values()].flatMap(({ model, counts, iterations }): Spent[] =>
      iterations.length > 1
        ? iterations.map((pass) => [asText(asFields(pass).model) ?? model, tokensOf(pass)])
        : [[model, tokensOf(counts)]],
    );
  }
}
