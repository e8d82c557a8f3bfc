import type { Result } from '../model/items.js';

/** A `tool-result`, as its call sees it. */
export interface ResultSource {
  readonly result: Result;
  /** Its element children, when it has any and no `content`. */
  readonly richNodes: readonly Node[] | undefined;
  /** Of two results for one call, the one with the higher number came later. */
  readonly arrivedAt: number;
  requestUpdate(): void;
}

interface Pair {
  readonly calls: Set<{ requestUpdate(): void }>;
  readonly results: Set<ResultSource>;
}

export function latestOf(results: Iterable<ResultSource>): ResultSource | undefined {
  let latest: ResultSource | undefined;
  for (const result of results) if (!latest || result.arrivedAt > latest.arrivedAt) latest = result;
  return latest;
}

/** Joins calls and results by id, whichever comes first. */
export class Pairing {
  readonly #pairs = new Map<string, Pair>();

  resultFor(id: string): ResultSource | undefined {
    const pair = this.#pairs.get(id);
    return pair && latestOf(pair.results);
  }

  hasCall(id: string): boolean {
    return Boolean(this.#pairs.get(id)?.calls.size);
  }

  /** Returns the function that withdraws the call. */
  addCall(id: string, call: { requestUpdate(): void }): () => void {
    return this.#join(id, this.#pairOf(id).calls, call);
  }

  /** Returns the function that withdraws the result. */
  addResult(id: string, result: ResultSource): () => void {
    return this.#join(id, this.#pairOf(id).results, result);
  }

  /** Has the calls with this id draw their result again. */
  notifyCalls(id: string): void {
    for (const call of this.#pairs.get(id)?.calls ?? []) call.requestUpdate();
  }

  #pairOf(id: string): Pair {
    let pair = this.#pairs.get(id);
    if (!pair) this.#pairs.set(id, (pair = { calls: new Set(), results: new Set() }));
    return pair;
  }

  #join<Member>(id: string, side: Set<Member>, member: Member): () => void {
    const pair = this.#pairOf(id);
    const notify = (): void => {
      for (const other of side === pair.calls ? pair.results : pair.calls) other.requestUpdate();
    };
    side.add(member);
    notify();
    return () => {
      side.delete(member);
      notify();
      if (pair.calls.size + pair.results.size === 0) this.#pairs.delete(id);
    };
  }
}
