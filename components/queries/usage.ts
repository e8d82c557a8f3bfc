import type { ContextUse, TurnContext } from '../model/context-use.js';
import type { Call, Item } from '../model/items.js';
import type { RunUsage, TurnUsage } from '../model/turns.js';
import { durationOf, largest, plus, sumOf, type TimedUsage } from '../model/usage.js';
import type { Transcript } from '../transcript/transcript.js';
import { verbOf } from './call-line.js';
import { digestOf, type Digest } from './digest.js';

export { durationOf, type ContextUse, type TimedUsage, type TurnContext, type TurnUsage };

export interface ToolUsage {
  readonly name: string;
  /** Its first call. */
  readonly first: Call;
  readonly calls: number;
  readonly failures: number;
  /** Of the calls whose time is known. */
  readonly durationMs?: number;
}

export interface TotalUsage extends Omit<RunUsage, 'contextByTurn'> {
  /** The most used first. */
  readonly byTool: readonly ToolUsage[];
}

/** The turns from `first` to `last`, counted from 1. `id` is that of the first. */
export interface TurnRange {
  readonly id: string;
  readonly first: number;
  readonly last: number;
}

export interface Column extends TurnRange {
  readonly usage: TimedUsage;
}

export type ContextColumn = TurnRange & TurnContext;

/** Sums calls under the name that `nameOf` gives each, which may change while a call's input arrives. */
class CallSums {
  readonly #nameOf: (call: Call) => string;
  readonly #sums = new Map<string, { calls: Set<Call>; failures: number; durationMs?: number }>();
  /** Each call as it was when it was counted, so that it can be taken out again when it changes. */
  readonly #counted = new Map<
    Call,
    { readonly name: string; readonly failed: boolean; readonly durationMs?: number }
  >();

  constructor(nameOf: (call: Call) => string) {
    this.#nameOf = nameOf;
  }

  get list(): ToolUsage[] {
    return [...this.#sums]
      .flatMap(([name, { calls, ...figures }]) => {
        const [first] = calls;
        return first ? { name, first, calls: calls.size, ...figures } : [];
      })
      .sort((a, b) => b.calls - a.calls);
  }

  take(call: Call): void {
    const earlier = this.#counted.get(call);
    const now = { name: this.#nameOf(call), failed: call.status === 'error', durationMs: durationOf(call) };
    this.#counted.set(call, now);
    const before = earlier && this.#sums.get(earlier.name);
    if (before) {
      if (earlier.name !== now.name) before.calls.delete(call);
      before.failures -= Number(earlier.failed);
      if (earlier.durationMs) before.durationMs = sumOf(before.durationMs, -earlier.durationMs);
    }
    const sums = this.#sums.get(now.name) ?? { calls: new Set<Call>(), failures: 0 };
    this.#sums.set(now.name, sums);
    sums.calls.add(call);
    sums.failures += Number(now.failed);
    if (now.durationMs !== undefined) sums.durationMs = sumOf(sums.durationMs, now.durationMs);
  }
}

/** A run's calls, summed. Its tokens, cost and time are the model's to work out. */
export class CallsDigest implements Digest {
  readonly #byTool = new CallSums(({ name }) => name);
  readonly #byAction = new CallSums(({ name, action }) => verbOf(action) ?? `tool ${name}`);

  get byTool(): ToolUsage[] {
    return this.#byTool.list;
  }

  /** By what the calls did, whichever tool did it. A tool that is known only by its name stands alone. */
  get byAction(): ToolUsage[] {
    return this.#byAction.list;
  }

  take(item: Item): void {
    if (item.kind === 'call') for (const sums of [this.#byTool, this.#byAction]) sums.take(item);
  }
}

const FIGURES = ['inputTokens', 'outputTokens', 'cachedTokens', 'costUsd', 'durationMs'] as const;

export type UsageFigure = (typeof FIGURES)[number];

/** The figures that any of these states. */
export const statedIn = (all: readonly TimedUsage[]): UsageFigure[] =>
  FIGURES.filter((figure) => all.some((each) => each[figure] !== undefined));

/** The tokens that the total has beyond those of its models. */
export function ofNoModel(usage: RunUsage): TimedUsage | undefined {
  const rest = Object.values(usage.byModel).reduce((sums, own) => plus(sums, own, -1), plus({}, usage));
  const left = Object.entries(rest).filter(([, value]) => value > 0);
  return left.some(([name]) => name.endsWith('Tokens')) ? Object.fromEntries(left) : undefined;
}

/** The turns in no more than `most` groups. */
function groupsOf<Turn extends { readonly id: string }>(
  turns: readonly Turn[],
  most: number,
): (TurnRange & { own: Turn[] })[] {
  const size = Math.ceil(turns.length / most);
  return Array.from({ length: Math.ceil(turns.length / size) }, (_, index) => {
    const own = turns.slice(index * size, (index + 1) * size);
    return { id: own[0]?.id ?? '', first: index * size + 1, last: index * size + own.length, own };
  });
}

/** Each column sums its turns. */
export const columnsOf = (turns: readonly TurnUsage[], most: number): Column[] =>
  groupsOf(turns, most).map(({ own, ...range }) => ({
    ...range,
    usage: own.reduce<TimedUsage>(
      (sums, turn) => ({ ...plus(sums, turn), durationMs: sumOf(sums.durationMs, turn.durationMs) }),
      {},
    ),
  }));

/** Each column has the fullest of its turns. */
export const contextColumnsOf = (turns: readonly TurnContext[], most: number): ContextColumn[] =>
  groupsOf(turns, most).map(({ own, ...range }) => ({
    ...range,
    used: own.reduce<number | undefined>((fullest, { used }) => largest(fullest, used), undefined),
    compactions: own.reduce((sum, { compactions }) => sum + compactions, 0),
  }));

/** What a run has taken so far, as far as its source says: in all, by model, by turn and by tool. */
export function totalUsage(transcript: Transcript): TotalUsage {
  const { contextByTurn: _, ...spent } = transcript.usage;
  return { ...spent, byTool: digestOf(transcript, new CallsDigest()).byTool };
}

/** How full the model's context was at the main agent's latest request. */
export const contextUse = (transcript: Transcript): ContextUse => transcript.context;
