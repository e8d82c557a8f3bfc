import type { Call, Item, TurnEnd } from '../model/items.js';
import { addUsage, FIGURES, type TimedUsage } from '../model/usage-sums.js';
import { verbOf } from './call-line.js';
import { digestOf, type Digest, type Run } from './digest.js';

export type { TimedUsage };

export interface ToolUsage {
  readonly name: string;
  /** Its first call. */
  readonly first: Call;
  readonly calls: number;
  readonly failures: number;
  /** Of the calls whose time is known. */
  readonly durationMs?: number;
}

export interface TurnUsage extends TimedUsage {
  /** The id of its prompt, or else of its end. */
  readonly id: string;
}

export interface TotalUsage extends TimedUsage {
  readonly byModel: Readonly<Record<string, TimedUsage>>;
  readonly byTurn: readonly TurnUsage[];
  /** The most used first. */
  readonly byTool: readonly ToolUsage[];
}

interface Column {
  readonly id: string;
  readonly first: number;
  readonly last: number;
  readonly value: number;
}

function entryIn<Value>(map: Map<string, Value>, key: string, blank: Value): Value {
  if (!map.has(key)) map.set(key, blank);
  return map.get(key) ?? blank;
}

export const durationOf = ({ durationMs, startedAt, endedAt }: Call | TurnEnd): number | undefined =>
  durationMs ??
  (startedAt !== undefined && endedAt !== undefined && endedAt >= startedAt ? endedAt - startedAt : undefined);

/** Sums calls under the name that `nameOf` gives each, which may change while a call's input arrives. */
class CallSums {
  readonly #nameOf: (call: Call) => string;
  readonly #sums = new Map<string, TimedUsage & { calls: Set<Call>; failures: number }>();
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
      addUsage(before, earlier, -1);
    }
    const sums = entryIn(this.#sums, now.name, { calls: new Set<Call>(), failures: 0 });
    sums.calls.add(call);
    sums.failures += Number(now.failed);
    addUsage(sums, now);
  }
}

export class UsageDigest implements Digest {
  readonly total: TimedUsage = {};
  readonly byModel = new Map<string, TimedUsage>();
  readonly byTurn: TurnUsage[] = [];
  readonly #run: Run;
  /** Each turn as it was when it was counted, so that it can be taken out again when it changes. */
  readonly #turns = new Map<Item, { readonly index: number; readonly counted: TurnEnd }>();
  readonly #byTool = new CallSums(({ name }) => name);
  readonly #byAction = new CallSums(({ name, action }) => verbOf(action) ?? `tool ${name}`);
  #promptId?: string;
  #columns?: { readonly figure: string; readonly list: Column[] };

  constructor(run: Run) {
    this.#run = run;
  }

  get byTool(): ToolUsage[] {
    return this.#byTool.list;
  }

  /** By what the calls did, whichever tool did it. A tool that is known only by its name stands alone. */
  get byAction(): ToolUsage[] {
    return this.#byAction.list;
  }

  /** The tokens that the total has beyond those of its models. */
  get ofNoModel(): TimedUsage | undefined {
    const rest = [...this.byModel.values()].reduce((sums, own) => addUsage(sums, own, -1), { ...this.total });
    const left = Object.entries(rest).filter(([name, value]) => name !== 'durationMs' && value > 0);
    return left.some(([name]) => name.endsWith('Tokens')) ? Object.fromEntries(left) : undefined;
  }

  /** One figure by turn, in no more than `most` columns. Each sums the turns from `first` to `last`, counted from 1. */
  columns(figure: keyof TimedUsage, most: number): Column[] {
    const turns = this.byTurn;
    const size = Math.ceil(turns.length / most);
    if (this.#columns?.figure !== figure) {
      const list = Array.from({ length: Math.ceil(turns.length / size) }, (_, index) => {
        const own = turns.slice(index * size, (index + 1) * size);
        const value = own.reduce((sum, turn) => sum + (turn[figure] ?? 0), 0);
        return { id: own[0]?.id ?? '', first: index * size + 1, last: index * size + own.length, value };
      });
      this.#columns = { figure, list };
    }
    return this.#columns.list;
  }

  take(item: Item): void {
    if (item.kind === 'call') for (const sums of [this.#byTool, this.#byAction]) sums.take(item);
    else if (item.kind === 'turn-end') this.#takeTurn(item);
    else if (item.kind === 'message' && item.from === 'user' && !this.#run.ownerOf(item)) this.#promptId = item.id;
  }

  #takeTurn(turn: TurnEnd): void {
    const earlier = this.#turns.get(turn);
    const counted = { ...turn, durationMs: durationOf(turn) };
    if (!earlier && FIGURES.every((name) => counted[name] === undefined)) return;
    const index = earlier?.index ?? this.byTurn.length;
    if (earlier) this.#count(earlier.counted, -1);
    this.#count(counted, 1);
    this.#columns = undefined;
    this.#turns.set(turn, { index, counted });
    this.byTurn[index] = { id: this.byTurn[index]?.id ?? this.#promptId ?? turn.id, ...addUsage({}, counted) };
    if (!earlier) this.#promptId = undefined;
  }

  #count(turn: TurnEnd, sign: 1 | -1): void {
    addUsage(this.total, turn, sign);
    const byModel =
      turn.byModel ?? (turn.model === undefined ? {} : { [turn.model]: { ...turn, durationMs: undefined } });
    for (const [model, figures] of Object.entries(byModel)) addUsage(entryIn(this.byModel, model, {}), figures, sign);
  }
}

/** What a run took, as far as its source says: in all, by model, by turn and by tool. Rewound turns were paid for, and count. */
export function totalUsage(transcript: Run): TotalUsage {
  const { total, byModel, byTurn, byTool } = digestOf(transcript, new UsageDigest(transcript));
  return { ...total, byModel: Object.fromEntries(byModel), byTurn, byTool };
}
