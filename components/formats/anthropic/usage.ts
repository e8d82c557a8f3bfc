import type { TurnEnd } from '../../model/items.js';
import { asFields, asNumber, type Fields } from '../../text/narrow.js';

type Tokens = Pick<TurnEnd, 'inputTokens' | 'outputTokens'>;

function sum(values: readonly unknown[]): number | undefined {
  const numbers = values.map(asNumber).filter((value) => value !== undefined);
  return numbers.length ? numbers.reduce((total, value) => total + value) : undefined;
}

/** Tokens that came from the cache were read too. */
export function tokensOf(value: unknown): Tokens {
  const usage = asFields(value);
  const inputTokens = sum([usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens]);
  return { inputTokens, outputTokens: asNumber(usage.output_tokens) };
}

/** Adds up a turn's tokens. Every part of a message repeats its usage, and a replay repeats the message. */
export class TurnUsage {
  readonly #open = new Map<string, Fields>();
  readonly #counted = new Set<string>();

  note(messageId: string, usage: unknown): void {
    if (!usage || this.#counted.has(messageId)) return;
    const merged: Record<string, unknown> = { ...this.#open.get(messageId) };
    for (const [key, value] of Object.entries(asFields(usage))) {
      if (typeof value === 'number') merged[key] = Math.max(value, asNumber(merged[key]) ?? 0);
    }
    this.#open.set(messageId, merged);
  }

  /** The figures of the turn that this message ends. A turn that was closed before gives none. */
  close(messageId: string): Tokens {
    if (!this.#open.has(messageId)) return {};
    const all = [...this.#open.values()].map(tokensOf);
    for (const id of this.#open.keys()) this.#counted.add(id);
    this.#open.clear();
    return {
      inputTokens: sum(all.map((each) => each.inputTokens)),
      outputTokens: sum(all.map((each) => each.outputTokens)),
    };
  }
}
