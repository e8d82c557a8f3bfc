import type { Call, Change, Item, Owner, Problem } from './items.js';
import { isTooDeep, MAX_VALUE_DEPTH } from '../text/value-depth.js';
import { MAX_PROBLEMS } from './limits.js';
import { walk } from './walk.js';

type Block = Exclude<Item, Call>;

/** Shared by the many calls that have no subagent. */
export const NO_ITEMS: readonly Item[] = Object.freeze([]);

const UNFINISHED = new Set(['streaming', 'awaiting', 'running', 'background']);

export function isUnfinished(item: Item): boolean {
  if (item.kind === 'call') return UNFINISHED.has(item.status);
  return 'streaming' in item && item.streaming;
}

/** Holds the items, and tells the listeners of every change. Nothing else alters an item. */
export class Store {
  readonly items: Item[] = [];
  readonly calls = new Map<string, Call>();
  readonly blocks = new Map<string, Block>();
  readonly unfinished = new Set<Item>();
  /** The ids of withdrawn items, which a replay must not bring back. */
  readonly withdrawn = new Set<string>();
  readonly listeners = new Set<(change: Change) => void>();
  problems: readonly Problem[] = [];
  cwd?: string;
  ended = false;
  /** A result or a subagent's work has come before its call. Until then, a new call need not look for its own. */
  hasStrays = false;
  /** How many reads have paused with more at hand. */
  resting = 0;
  readonly #owners = new Map<Item, Owner>();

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
    if (item.kind === 'call') this.calls.set(item.id, item);
    else this.blocks.set(item.id, item);
    this.hasStrays ||= item.kind === 'activity' || item.kind === 'result';
    if (isUnfinished(item)) this.unfinished.add(item);
    if (owner) this.#owners.set(item, owner);
    this.#listOf(owner).push(item);
    this.#changed({ type: 'append', item, owner });
  }

  /** Says nothing when the fields already have these values. */
  update<Kind extends Item>(item: Kind, fields: Partial<Kind>, type: 'update' | 'delta' = 'update'): void {
    let differs = false;
    for (const key in fields) differs ||= fields[key] !== item[key];
    if (!differs) return;
    Object.assign(item, fields);
    if (isUnfinished(item)) this.unfinished.add(item);
    else this.unfinished.delete(item);
    this.#changed({ type, item });
  }

  remove(item: Item): void {
    this.#detach([item]);
    for (const gone of walk([item])) {
      (gone.kind === 'call' ? this.calls : this.blocks).delete(gone.id);
      this.unfinished.delete(gone);
      this.#owners.delete(gone);
    }
  }

  /** The items all come from one list. */
  move(items: readonly Item[], owner: Owner): void {
    this.#detach(items);
    const list = this.#listOf(owner);
    for (const item of items) {
      this.#owners.set(item, owner);
      list.push(item);
    }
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
    if (this.problems.length > MAX_PROBLEMS) return;
    if (this.problems.some(({ line, message }) => line === problem.line && message === problem.message)) return;
    const last = { message: `Only the first ${MAX_PROBLEMS} problems are listed.` };
    this.problems = [...this.problems, this.problems.length < MAX_PROBLEMS ? problem : last];
    this.notify({ type: 'state' });
  }

  retract(isSolved: (problem: Problem) => boolean): void {
    if (!this.problems.some(isSolved)) return;
    this.problems = this.problems.filter((problem) => !isSolved(problem));
    this.notify({ type: 'state' });
  }

  /** The value itself, or a remark in its place when it is nested past the limit. */
  bounded(value: unknown): unknown {
    if (!isTooDeep(value)) return value;
    const message = `A value nested more than ${MAX_VALUE_DEPTH} levels deep was left out.`;
    this.report({ message });
    return message;
  }

  notify(change: Change): void {
    for (const listener of this.listeners) {
      try {
        listener(change);
      } catch (error) {
        console.error('A transcript listener threw.', error);
      }
    }
  }

  #changed(change: Change): void {
    const resumes = this.ended;
    this.ended = false;
    this.notify(change);
    if (resumes) this.notify({ type: 'state' });
  }

  #listOf(owner: Owner | undefined): Item[] {
    if (owner?.items === NO_ITEMS) Object.assign(owner, { items: [] });
    return (owner?.items ?? this.items) as Item[];
  }

  #detach(items: readonly Item[]): void {
    if (!items[0]) return;
    const owner = this.ownerOf(items[0]);
    const list = this.#listOf(owner);
    for (const item of items.toReversed()) list.splice(list.lastIndexOf(item), 1);
    this.#changed({ type: 'rearrange', owner });
  }
}
