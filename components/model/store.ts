import { problemOf, worded } from '../language/wording.js';
import type { About, Call, Change, Item, Owner, Problem, RunStatus } from './items.js';
import { ItemList, removeFrom } from './item-list.js';
import { RunState } from './run-state.js';
import { isTooDeep, MAX_VALUE_DEPTH } from '../text/value-depth.js';
import { ProblemList } from './problems.js';
import { walk } from './walk.js';

type Block = Exclude<Item, Call>;

/** Shared by the many calls that have no subagent. */
export const NO_ITEMS: readonly Item[] = Object.freeze([]);

const NEAR_END = 8;

const UNFINISHED = new Set(['streaming', 'awaiting', 'queued', 'running', 'background']);

export function isUnfinished(item: Item): boolean {
  if (item.kind === 'call') return UNFINISHED.has(item.status);
  return 'streaming' in item && item.streaming;
}

export const isRewound = (item: Item | undefined): item is Owner & { kind: 'activity'; rewound: true } =>
  item?.kind === 'activity' && item.rewound === true;

/** Holds the items, and tells the listeners of every change. Nothing else alters an item. */
export class Store {
  readonly #list = new ItemList();
  readonly calls = new Map<string, Call>();
  readonly blocks = new Map<string, Block>();
  readonly unfinished = new Set<Item>();
  readonly run = new RunState(this.#list, this.unfinished);
  /** The ids of withdrawn items, which a replay must not bring back. */
  readonly withdrawn = new Set<string>();
  readonly listeners = new Set<(change: Change) => void>();
  readonly problemList = new ProblemList();
  /** The name of the source whose event is being written. */
  source?: string | undefined;
  cwd?: string;
  about: About = {};
  ended = false;
  /** A result or a subagent's work has come before its call. Until then, a new call need not look for its own. */
  hasStrays = false;
  /** How many reads have paused with more at hand. */
  pausedReads = 0;
  /** The changes that are being made load the past. They are not the agent at work. */
  takesHistory = false;
  /** The newest item came as history, and nothing live has happened since. */
  endsInHistory = false;
  /** Called each time that a list of messages has replaced the conversation. */
  afterList?: (() => void) | undefined;
  readonly #owners = new Map<Item, Owner>();
  readonly #messages = new Set<Item>();
  #toldStatus: RunStatus = 'idle';
  #steps = 0;
  /** A step is under way, and has changed some state that the listeners are yet to hear of. */
  #hasNewState = false;
  #keepsEnd = false;

  get items(): Item[] {
    return this.#list.all;
  }

  /** It is asked at every push, so it does not look through the items. */
  get isBlank(): boolean {
    return this.calls.size + this.#messages.size === 0;
  }

  get problems(): readonly Problem[] {
    return this.problemList.all;
  }

  get status(): RunStatus {
    return this.ended ? 'idle' : this.run.status;
  }

  /** The last item of an owner, or of the main agent, that passes the test. It looks only at the last few. */
  lastOf(owner: Owner | undefined, test: (item: Item) => boolean): Item | undefined {
    return owner ? owner.items.slice(-NEAR_END).findLast(test) : this.#list.findLast(test, NEAR_END);
  }

  /** The item of the same sort with the same id. */
  namesakeOf({ kind, id }: Item): Item | undefined {
    return (kind === 'call' ? this.calls : this.blocks).get(id);
  }

  holds(item: Item): boolean {
    return this.namesakeOf(item) === item;
  }

  ownerOf(item: Item): Owner | undefined {
    return this.#owners.get(item);
  }

  /** Nearest first. */
  ownersOf(item: Item): Owner[] {
    const owners: Owner[] = [];
    for (let owner = this.ownerOf(item); owner; owner = this.ownerOf(owner)) owners.push(owner);
    return owners;
  }

  append(item: Item, owner: Owner | undefined): void {
    this.#register(item, owner);
    if (owner) this.#listOf(owner).push(item);
    else this.#list.push(item);
    this.#changed({ type: 'append', item, owner });
    if (owner?.kind === 'call') this.resume(owner);
  }

  /** These, with all that they hold, are now the main agent's items. */
  reset(items: readonly Item[]): void {
    for (const item of this.unfinished) this.run.untrack(item);
    for (const index of [this.calls, this.blocks, this.unfinished, this.#owners, this.#messages]) index.clear();
    this.#registerAll(items, undefined);
    this.items.length = 0;
    for (const item of items) this.#list.push(item);
    this.notify({ type: 'rearrange' });
  }

  /** Puts an item, with all that it holds, among the main agent's. */
  insert(item: Item, index: number): void {
    this.#registerAll([item], undefined);
    this.items.splice(index, 0, item);
    this.notify({ type: 'rearrange' });
  }

  /** False, with no word to the listeners, when the fields already have these values. */
  update<Kind extends Item>(item: Kind, fields: Partial<Kind>, type: 'update' | 'delta' = 'update'): boolean {
    let differs = false;
    for (const key in fields) differs ||= fields[key] !== item[key];
    if (!differs) return false;
    Object.assign(item, fields);
    if (type === 'update') this.#track(item);
    this.#changed({ type, item });
    return true;
  }

  /** More has arrived for a call, so if it was `queued` or left `unanswered`, it goes on. */
  resume(call: Call): void {
    if (call.status !== 'unanswered' && call.status !== 'queued') return;
    const isAsking = call.approval && !call.approval.decision;
    this.update(call, { status: call.result ? 'background' : isAsking ? 'awaiting' : 'running' });
  }

  /** Files an item anew, after `rename` has given it another id. */
  reindex(item: Item, rename: () => void): void {
    (item.kind === 'call' ? this.calls : this.blocks).delete(item.id);
    rename();
    this.#register(item, this.ownerOf(item));
    this.#changed({ type: 'rearrange', owner: this.ownerOf(item) });
  }

  remove(item: Item): void {
    const owner = this.ownerOf(item);
    this.#detach([item], owner);
    for (const gone of walk([item])) {
      (gone.kind === 'call' ? this.calls : this.blocks).delete(gone.id);
      this.unfinished.delete(gone);
      this.run.untrack(gone);
      this.#owners.delete(gone);
      this.#messages.delete(gone);
    }
    this.#changed({ type: 'rearrange', owner });
  }

  /** The items all come from one list. */
  move(items: readonly Item[], owner: Owner): void {
    const from = items[0] && this.ownerOf(items[0]);
    this.#detach(items, from);
    const list = this.#listOf(owner);
    for (const item of items) {
      this.#owners.set(item, owner);
      this.#track(item);
      list.push(item);
    }
    this.#changed({ type: 'rearrange', owner: from });
    this.#changed({ type: 'rearrange', owner });
  }

  /** Puts a new owner where the first of the main agent's `items` is, and moves them into it. */
  enclose(items: readonly Item[], owner: Owner & Block): void {
    const moving = new Set(items);
    this.blocks.set(owner.id, owner);
    this.items.splice(
      this.items.findIndex((item) => moving.has(item)),
      0,
      owner,
    );
    this.move(
      this.items.filter((item) => moving.has(item)),
      owner,
    );
  }

  /** Puts the items of one of the main agent's owners in its place. */
  dissolve(owner: Owner & Block): void {
    if (this.ownerOf(owner)) return;
    const { items } = this;
    const flat = items.flatMap((item) => (item === owner ? owner.items : item));
    items.length = 0;
    for (const item of flat) items.push(item);
    this.blocks.delete(owner.id);
    for (const item of owner.items) {
      this.#owners.delete(item);
      this.#track(item);
    }
    this.#changed({ type: 'rearrange' });
  }

  /** Sorts the main agent's items by `order`. One that is not in it stays behind the one that it followed. */
  arrange(order: readonly Item[]): void {
    const wanted = new Map(order.map((item, index) => [item, index]));
    let rank = -1;
    const ranks = new Map(this.items.map((item) => [item, (rank = wanted.get(item) ?? rank)]));
    const sorted = this.items.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
    if (sorted.every((item, index) => item === this.items[index])) return;
    sorted.forEach((item, index) => (this.items[index] = item));
    this.#changed({ type: 'rearrange' });
  }

  report(problem: Problem): void {
    const { source } = this;
    if (this.problemList.add(source === undefined ? problem : { source, ...problem })) this.notify({ type: 'state' });
  }

  retract(isSolved: (problem: Problem) => boolean): void {
    if (this.problemList.remove(isSolved)) this.notify({ type: 'state' });
  }

  /** The value itself, or an ellipsis in its place when it is nested past the limit. */
  bounded(value: unknown): unknown {
    if (!isTooDeep(value)) return value;
    this.report(problemOf(worded('problemDeepValue', { count: MAX_VALUE_DEPTH })));
    return '…';
  }

  /** Makes changes that belong together. The state is announced once, after them all. */
  inOneStep<Value>(change: () => Value): Value {
    this.#steps++;
    try {
      return change();
    } finally {
      this.#steps--;
      this.#tellState();
    }
  }

  /** Makes changes that load the past, if `isHistory`. */
  asHistory<Value>(isHistory: boolean, change: () => Value): Value {
    const outer = this.takesHistory;
    this.takesHistory ||= isHistory;
    try {
      return change();
    } finally {
      this.takesHistory = outer;
    }
  }

  /** Makes changes to the past, which do not bring an ended run back to life. */
  keepingEnd(change: () => void): void {
    this.#keepsEnd = true;
    try {
      change();
    } finally {
      this.#keepsEnd = false;
    }
  }

  notify(change: Change): void {
    if (change.type === 'state') {
      this.#hasNewState = this.#steps > 0;
      if (this.#hasNewState) return;
      this.#toldStatus = this.status;
    }
    for (const listener of this.listeners) {
      try {
        listener(change);
      } catch (error) {
        console.error('A transcript listener threw.', error);
      }
    }
    if (change.type !== 'delta') this.#tellState();
  }

  #tellState(): void {
    if (this.#steps === 0 && (this.#hasNewState || this.status !== this.#toldStatus)) this.notify({ type: 'state' });
  }

  #changed(change: Change): void {
    if (!this.takesHistory || change.type === 'append') this.endsInHistory = this.takesHistory;
    const resumes = this.ended && !this.#keepsEnd;
    if (resumes) this.ended = false;
    this.notify(change);
    if (resumes) this.notify({ type: 'state' });
  }

  #register(item: Item, owner: Owner | undefined): void {
    if (item.kind === 'call') this.calls.set(item.id, item);
    else this.blocks.set(item.id, item);
    if (item.kind === 'message') this.#messages.add(item);
    this.hasStrays ||= item.kind === 'activity' || item.kind === 'result';
    if (owner) this.#owners.set(item, owner);
    this.#track(item);
  }

  #registerAll(items: readonly Item[], owner: Owner | undefined): void {
    for (const item of items) {
      if (item.kind === 'call' && owner?.kind === 'call') Object.assign(item, { parentId: owner.id });
      this.#register(item, owner);
      if ('items' in item) this.#registerAll(item.items, item);
    }
  }

  #track(item: Item): void {
    if (isUnfinished(item)) {
      this.unfinished.add(item);
      this.run.track(item, !this.#owners.has(item));
    } else if (this.unfinished.delete(item)) this.run.untrack(item);
  }

  #listOf(owner: Owner): Item[] {
    if (owner.items === NO_ITEMS) Object.assign(owner, { items: [] });
    return owner.items as Item[];
  }

  #detach(items: readonly Item[], owner: Owner | undefined): void {
    if (owner) removeFrom(this.#listOf(owner), new Set(items));
    else this.#list.remove(items);
  }
}
