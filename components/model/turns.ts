/** Where each turn ends and what it took, worked out from the items and the records of usage. */
import { asNumber, withoutGaps } from '../text/narrow.js';
import { isSameValue } from '../text/same-value.js';
import { circumstancesIn } from './circumstances.js';
import { contextByTurn, latestContext, type ContextUse, type TurnContext } from './context-use.js';
import type { Item, TurnEnd } from './items.js';
import { isPrompt, isWork, type Author, type Nesting } from './nesting.js';
import type { Store } from './store.js';
import {
  durationOf,
  fallsShort,
  gainOf,
  hasTokens,
  isSpent,
  largest,
  largestOf,
  statementId,
  minus,
  ModelSums,
  overlaid,
  sumOf,
  USAGE_FIGURES,
  usageFrom,
  type Figures,
  type TimedUsage,
  type UsageRecord,
} from './usage.js';

class Turn {
  readonly previous?: Turn;
  /** The main agent's, in order. */
  readonly requestIds: string[] = [];
  /** Its subagents' requests are in here too. */
  readonly requests = new ModelSums();
  readonly readings: UsageRecord[] = [];
  stated?: UsageRecord;
  end?: TurnEnd;
  /** The app has removed it. What it held counts again only if it is told again. */
  isRemoved = false;

  constructor(previous?: Turn) {
    this.previous = previous;
  }
}

/** A subagent's requests count for the turn that started it, once that is known. */
class Subagent {
  readonly author: Author;
  readonly requestIds: string[] = [];
  readonly requests = new ModelSums();
  turn?: Turn;

  constructor(author: Author) {
    this.author = author;
  }
}

export interface TurnUsage extends TimedUsage {
  /** The id of its prompt, or else of its end. */
  readonly id: string;
}

export interface RunUsage extends TimedUsage {
  /** The figures that some turn does not state. The whole run took more than these say. */
  readonly partial?: readonly ('durationMs' | 'costUsd')[];
  readonly byModel: Readonly<Record<string, TimedUsage>>;
  readonly byTurn: readonly TurnUsage[];
  /** How full the context was after each turn. Tags do not state it. */
  readonly contextByTurn?: readonly TurnContext[];
}

export type { ContextUse };

const withRewound = (items: readonly Item[]): Item[] =>
  items.flatMap((item) => (item.kind === 'activity' && item.rewound ? withRewound(item.items) : item));

/** A turn that the source does not name is named after its last request. */
const endIdOf = ({ id, turnId }: UsageRecord): string => turnId ?? `turn:${id}`;

export class Turns {
  readonly #store: Store;
  readonly #nesting: Nesting;
  readonly #records = new Map<string, { record: UsageRecord; readonly holder: Turn | Subagent }>();
  readonly #ended = new Map<string, Turn>();
  readonly #subagents = new Map<string, Subagent>();
  readonly #unplaced = new Set<Subagent>();
  /** By the id of each reading of a running total: the reading before it. */
  readonly #readingsBefore = new Map<string, UsageRecord | undefined>();
  readonly #lastReadings = new Map<string | undefined, UsageRecord>();
  #open = new Turn();
  /** The last turn is shown as ended because the source has `paused` after an answer, or has `stopped` coming. */
  tentative?: 'paused' | 'stopped';

  constructor(store: Store, nesting: Nesting) {
    this.#store = store;
    this.#nesting = nesting;
    nesting.beforeAppend = (item) => (this.tentative === 'stopped' || isWork(item)) && this.reopen();
  }

  /** All that is stated, in order, each with the turn that it is in. A reading of a removed turn still sets the total. */
  get records(): UsageRecord[] {
    return [...this.#records.values()].flatMap(({ record, holder }) => {
      const turn = holder instanceof Turn ? holder : holder.turn;
      if (turn?.isRemoved) return record.covers === 'session' ? { ...record, isBaseline: true } : [];
      return holder instanceof Turn && holder.end ? { ...record, turnId: holder.end.id } : record;
    });
  }

  get recordCount(): number {
    return this.#records.size;
  }

  /** The open turn has a request. */
  get isUnderWay(): boolean {
    return this.#open.requestIds.length > 0;
  }

  get lastEnd(): TurnEnd | undefined {
    return this.#open.previous?.end;
  }

  knows(recordId: string): boolean {
    return this.#records.has(recordId);
  }

  hasEnded(id: string): boolean {
    return this.#ended.has(id) && !(this.tentative && this.lastEnd?.id === id);
  }

  /** Whether the main agent has come as far as this request and no further, which tells news from a replay. */
  isAt(requestId: string): boolean {
    return (this.tentative ? this.#open.previous : this.#open)?.requestIds.at(-1) === requestId;
  }

  add(record: UsageRecord): void {
    const known = this.#records.get(record.id);
    const turn = known?.holder instanceof Subagent ? known.holder.turn : known?.holder;
    if (turn?.isRemoved) this.#records.delete(record.id);
    const holder = known && !turn?.isRemoved ? this.#revise(known, record) : this.#admit(record);
    if (!holder) return;
    this.#show(holder instanceof Turn ? holder : holder.turn);
    if (isSpent(record) || record.covers === 'context') this.#store.notify({ type: 'state' });
  }

  /** The source says that a turn has ended, or tells more of one that has. True if the turn was open. */
  end(fields: Omit<TurnEnd, 'kind'>): boolean {
    const { id } = fields;
    if (this.tentative === 'stopped' && !this.hasEnded(id)) this.reopen();
    const known = this.#ended.get(id);
    if (!known && (this.#store.blocks.has(id) || this.#store.withdrawn.has(id))) return false;
    const turn = known ?? this.#open;
    const given = { ...usageFrom((name) => asNumber(fields[name])), byModel: fields.byModel };
    const stated = overlaid(given, turn.stated ?? {});
    if (Object.keys(stated).length)
      this.#state(turn, { ...turn.stated, id: statementId(id), covers: 'turn', ...stated });
    const told = withoutGaps({ durationMs: asNumber(fields.durationMs), ...circumstancesIn(fields, this.#store) });
    if (!known?.end) return this.#append({ kind: 'turn-end', id, ...told });
    if (turn.stated?.isMigrated) this.#takeOpenRequests(turn);
    const { kind: _, ...kept } = { ...known.end, durationMs: this.#statedDuration(known.end) };
    this.#update(known.end, { ...told, ...withoutGaps(kept) });
    this.#show(turn);
    return false;
  }

  /** Ends the open turn after its last request, for a source that does not say where turns end. True if it was open. */
  close(tentative?: 'paused' | 'stopped'): boolean {
    const last = this.#records.get(this.#open.requestIds.at(-1) ?? '')?.record;
    if (!last && tentative !== 'stopped') this.tentative &&= tentative;
    if (!last || this.#store.blocks.has(endIdOf(last))) return false;
    this.#append({ kind: 'turn-end', id: endIdOf(last), ...this.#openTimes() });
    this.tentative = tentative;
    return true;
  }

  /** Takes a tentative end back. */
  reopen(): void {
    const turn = this.tentative && this.#open.previous;
    this.tentative = undefined;
    if (!turn?.end) return;
    const { end } = turn;
    this.#ended.delete(end.id);
    this.#open = Object.assign(turn, { end: undefined });
    this.#store.remove(end);
  }

  /** An item is about to be removed. With its end, or its prompt while it is open, a turn is gone. */
  forget(item: Item): void {
    const opens = (): boolean =>
      this.#store.items.findLast((each) => each.kind === 'turn-end' || isPrompt(each)) === item;
    const isOpenTurn = isPrompt(item) && this.isUnderWay && opens();
    const turn = isOpenTurn ? this.#open : item.kind === 'turn-end' && this.#ended.get(item.id);
    if (!turn) return;
    if (turn === this.#open.previous) this.tentative = undefined;
    if (isOpenTurn) this.#open = new Turn(turn);
    this.#ended.delete(item.id);
    Object.assign(turn, { isRemoved: true, end: undefined });
  }

  /** A subagent has turned out to belong to a call, or to another than was guessed. */
  relink(agentId: string): void {
    const subagent = this.#subagents.get(agentId);
    if (subagent) this.#unplaced.add(subagent);
    this.#placeSubagents();
  }

  /** Starts again from the items as they now are, and these records. */
  reset(records: readonly UsageRecord[]): void {
    for (const index of [this.#records, this.#ended, this.#subagents, this.#unplaced]) index.clear();
    this.#readingsBefore.clear();
    this.#lastReadings.clear();
    this.tentative = undefined;
    this.#open = new Turn();
    for (const end of withRewound(this.#store.items)) if (end.kind === 'turn-end') this.#startAfter(end);
    for (const record of records) if (!this.#records.has(record.id)) this.#admit(record, true);
    for (const turn of this.#ended.values()) this.#show(turn);
    this.#store.notify({ type: 'state' });
  }

  /** Rewound turns were paid for, and count. */
  get usage(): RunUsage {
    const sums = new ModelSums();
    const byTurn: TurnUsage[] = [];
    const lacking = new Set<'durationMs' | 'costUsd'>();
    const costless = new Set<Turn>();
    let total: TimedUsage = {};
    const count = (figures: Figures & Pick<TurnEnd, 'model' | 'durationMs'>): void => {
      sums.add(figures);
      const durationMs = sumOf(total.durationMs, figures.durationMs);
      total = withoutGaps({ ...usageFrom((name) => sumOf(total[name], figures[name])), durationMs });
    };
    const countTurn = (turn: Turn, id: string, end: Partial<TurnEnd>): void => {
      const { figures, unshared, covered } = this.#figuresOf(turn);
      const own = withoutGaps({ ...usageFrom((name) => figures[name]), durationMs: durationOf(end) });
      count({ ...figures, ...own, model: end.model });
      if (unshared) count(unshared);
      if (own.durationMs === undefined && (turn.end ?? turn.requestIds.length)) lacking.add('durationMs');
      if (own.costUsd === undefined && hasTokens(own)) costless.add(turn);
      if (unshared?.costUsd !== undefined) for (const each of [turn, ...covered]) costless.delete(each);
      if (Object.keys(own).length) byTurn.push({ id, ...own });
    };
    let promptId: string | undefined;
    const items = withRewound(this.#store.items);
    for (const item of items) {
      const turn = item.kind === 'turn-end' && this.#ended.get(item.id);
      if (turn) countTurn(turn, promptId ?? item.id, turn.end ?? {});
      if (turn || isPrompt(item)) promptId = turn ? undefined : item.id;
    }
    countTurn(this.#open, promptId ?? this.#store.items.at(-1)?.id ?? '', this.isUnderWay ? this.#openTimes() : {});
    // A running total of tokens includes every subagent.
    if (![...this.#lastReadings.values()].some(hasTokens))
      for (const each of this.#unplaced) count(each.requests.figures);
    if (costless.size) lacking.add('costUsd');
    const partial = [...lacking].filter((name) => total[name] !== undefined);
    const shares = { byModel: sums.figures.byModel ?? {}, byTurn, contextByTurn: contextByTurn(items, this.records) };
    return { ...total, ...(partial.length ? { partial } : {}), ...shares };
  }

  get context(): ContextUse {
    return latestContext(this.records);
  }

  /** A request is told again with each of its parts, and a replay starts with its smallest counts. */
  #revise(known: { record: UsageRecord; holder: Turn | Subagent }, told: UsageRecord): Turn | Subagent | undefined {
    const { record, holder } = known;
    if (record.covers !== 'request' || isSameValue(record, told)) return undefined;
    known.record = withoutGaps(
      Object.assign({}, told, record, {
        byModel: told.byModel ?? record.byModel,
        contextUsed: largest(record.contextUsed, told.contextUsed),
        endedAt: largest(record.endedAt, told.endedAt),
        ...largestOf(record, told),
      }),
    );
    if (isSameValue(record, known.record)) return undefined;
    this.#spend(holder, record, -1);
    this.#spend(holder, known.record, 1);
    return holder;
  }

  /** `isPlaced`: the record names its turn if that has ended, as a saved one does. */
  #admit(given: UsageRecord, isPlaced = false): Turn | Subagent | undefined {
    const record = withoutGaps(given);
    const agentKey = record.agentId ?? record.parentId;
    if (agentKey !== undefined) return this.#admitToSubagent(agentKey, record);
    const endId = isPlaced ? (record.turnId ?? '') : endIdOf(record);
    const ended = this.hasEnded(endId) ? this.#ended.get(endId) : undefined;
    if (!ended && !isPlaced && record.covers !== 'context') this.reopen();
    if (ended?.stated?.isMigrated && !isPlaced) this.#takeOpenRequests(ended);
    const turn = ended ?? this.#open;
    this.#records.set(record.id, { record, holder: turn });
    if (record.covers === 'turn') turn.stated = record;
    else if (record.covers === 'session') {
      turn.readings.push(record);
      if (this.#readingsBefore.has(record.id)) return turn;
      this.#readingsBefore.set(record.id, this.#lastReadings.get(record.sessionId));
      this.#lastReadings.set(record.sessionId, record);
    } else if (record.covers === 'request') {
      turn.requestIds.push(record.id);
      this.#spend(turn, record, 1);
    }
    return turn;
  }

  #admitToSubagent(key: string, record: UsageRecord): Subagent | undefined {
    const known = this.#subagents.get(key);
    const subagent = known && !known.turn?.isRemoved ? known : new Subagent(record);
    const first = this.#records.get(subagent.requestIds[0] ?? '')?.record;
    if (record.covers !== 'request' || (first && record.isStandIn)) return undefined;
    if (first?.isStandIn) {
      this.#spend(subagent, first, -1);
      this.#records.delete(subagent.requestIds.pop() ?? '');
    }
    this.#subagents.set(key, subagent);
    this.#records.set(record.id, { record, holder: subagent });
    subagent.requestIds.push(record.id);
    this.#spend(subagent, record, 1);
    if (!subagent.turn) this.#place(subagent);
    return subagent;
  }

  #state(turn: Turn, record: UsageRecord): void {
    this.#records.set(record.id, { record: (turn.stated = record), holder: turn });
  }

  #spend(holder: Turn | Subagent, record: UsageRecord, sign: 1 | -1): void {
    if (!isSpent(record)) return;
    holder.requests.add(record, sign);
    if (holder instanceof Subagent) holder.turn?.requests.add(record, sign);
  }

  /** The open turn's records are a replay of a turn that was saved without them. */
  #takeOpenRequests(turn: Turn): void {
    const open = this.#open;
    if (open.requestIds.length + open.readings.length === 0) return;
    for (const [id, { record, holder }] of this.#records)
      if (holder === open) this.#records.set(id, { record, holder: turn });
    turn.readings.push(...open.readings.splice(0));
    for (const id of open.requestIds.splice(0)) {
      const record = this.#records.get(id)?.record;
      if (record) this.#spend(open, record, -1);
      if (record) this.#spend(turn, record, 1);
    }
  }

  /** Those that were started among the `open` items need no search. */
  #placeSubagents(open?: ReadonlySet<Item>): void {
    for (const subagent of this.#unplaced) this.#place(subagent, open);
  }

  #place(subagent: Subagent, open?: ReadonlySet<Item>): void {
    const { turn: former, requests } = subagent;
    const turn = (subagent.turn = this.#turnThatStarted(subagent.author, open));
    if (turn) this.#unplaced.delete(subagent);
    else this.#unplaced.add(subagent);
    if (turn === former) return;
    former?.requests.add(requests.figures, -1);
    turn?.requests.add(requests.figures);
    this.#show(former);
    this.#show(turn);
  }

  #turnThatStarted(author: Author, open?: ReadonlySet<Item>): Turn | undefined {
    const owner = this.#nesting.find(author);
    const path = owner ? [owner, ...this.#store.ownersOf(owner)] : [];
    const top = path.at(-1);
    if (!top || (top.kind === 'activity' && !top.rewound)) return undefined;
    if (top.kind === 'call' && open?.has(top)) return this.#open;
    const items = top.kind === 'call' ? this.#store.items : withRewound([top]);
    for (let at = items.lastIndexOf(path.findLast(({ kind }) => kind === 'call') ?? top); at < items.length; at++) {
      const item = items[at];
      if (item?.kind === 'turn-end') return this.#ended.get(item.id);
    }
    return this.#open;
  }

  #append(end: TurnEnd): true {
    this.tentative = undefined;
    if (this.#unplaced.size) this.#placeSubagents(new Set(this.#openItems()));
    Object.assign(end, this.#figuresOf(this.#open).figures);
    this.#startAfter(end);
    this.#store.append(end, undefined);
    return true;
  }

  #startAfter(end: TurnEnd): void {
    this.#ended.set(end.id, Object.assign(this.#open, { end }));
    this.#open = new Turn(this.#open);
  }

  #openItems(): Item[] {
    const { items } = this.#store;
    return items.slice(items.findLastIndex(({ kind }) => kind === 'turn-end') + 1);
  }

  /** A turn starts with the last prompt before its work, or else with what set the agent to work. */
  #openTimes(): Pick<TurnEnd, 'startedAt' | 'endedAt' | 'durationMs'> {
    const turn = this.#openItems();
    const before = turn.slice(0, turn.findIndex(isWork) + 1 || undefined);
    const timeOf = (item: Item | undefined): number | undefined =>
      item && 'startedAt' in item ? item.startedAt : undefined;
    const requests = this.#open.requestIds.map((id) => this.#records.get(id)?.record);
    const cause = before.findLast((item) => item.kind === 'notice' && /^(?:task|agent-message)$/.test(item.topic));
    const times = withoutGaps({
      startedAt: timeOf(before.findLast(isPrompt)) ?? requests[0]?.startedAt ?? timeOf(cause ?? before.at(-1)),
      endedAt: requests.reduce<number | undefined>((last, record) => largest(last, record?.endedAt), undefined),
    });
    return withoutGaps({ ...times, durationMs: durationOf(times) });
  }

  /** One that was only worked out from the times gives way to the source's own. */
  #statedDuration({ durationMs, startedAt, endedAt }: TurnEnd): number | undefined {
    return durationMs === durationOf({ startedAt, endedAt }) ? undefined : durationMs;
  }

  /**
   * A running total is better than what is stated of a turn, and that than its requests. A reading also covers the earlier
   * turns that had none. If it cannot be shared out among them, they keep their own figures and the rest is `unshared`.
   */
  #figuresOf(turn: Turn): { figures: Figures; unshared?: Figures; covered: Turn[] } {
    const ownOf = ({ requests, stated }: Turn): Figures => overlaid(requests.figures, stated ?? {});
    const own = ownOf(turn);
    const covered: Turn[] = [];
    const gains = turn.readings.map((reading) =>
      gainOf(reading, this.#readingsBefore.get(reading.id), turn.stated ?? {}),
    );
    if (gains.length === 0) return { figures: own, covered };
    let rest =
      gains.length === 1 ? (gains[0] ?? {}) : gains.reduce((sums, gain) => sums.add(gain), new ModelSums()).figures;
    let isShared = true;
    const reachesBack = !turn.readings.some(({ isBaseline }) => isBaseline);
    for (let each = turn.previous; reachesBack && each && each.readings.length === 0; each = each.previous) {
      const taken = each.isRemoved ? {} : ownOf(each);
      if (fallsShort(minus(rest, taken), own)) {
        // Nothing says which of the turns it is the total of.
        if (!turn.stated && !each.stated) return { figures: own, covered: [] };
        break;
      }
      isShared &&= !isSpent(taken) || USAGE_FIGURES.every((name) => !rest[name] || taken[name] !== undefined);
      rest = minus(rest, taken);
      covered.push(each);
    }
    return isShared ? { figures: overlaid(own, rest), covered } : { figures: own, unshared: minus(rest, own), covered };
  }

  #show(turn: Turn | undefined): void {
    if (!turn?.end) return;
    const { end } = turn;
    const last = this.#records.get(turn.requestIds.at(-1) ?? '')?.record;
    const { figures } = this.#figuresOf(turn);
    const gone = Object.keys(end).filter((name) => name === 'byModel' || USAGE_FIGURES.some((each) => each === name));
    this.#update(end, { ...Object.fromEntries(gone.map((name) => [name, undefined])), ...figures });
    if (!last?.endedAt || last.endedAt <= (end.endedAt ?? 0) || this.#statedDuration(end) !== undefined) return;
    this.#update(end, {
      endedAt: last.endedAt,
      durationMs: durationOf({ startedAt: end.startedAt, endedAt: last.endedAt }),
    });
  }

  #update(end: TurnEnd, fields: Partial<TurnEnd>): void {
    if (!isSameValue(end, { ...end, ...fields })) this.#store.update(end, fields);
  }
}
