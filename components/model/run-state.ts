import type { ItemList } from './item-list.js';
import type { Item, NoticeTopic, RunStatus } from './items.js';

/** After one of these, no answer is on its way. */
const FINAL_TOPICS: readonly NoticeTopic[] = ['error', 'interrupt', 'limit', 'refusal', 'reset', 'command'];
/** How many items that tell nothing of the turn, such as data, are looked past. */
const REACH = 32;

const tellsOfTurn = (item: Item): boolean =>
  item.kind === 'notice'
    ? FINAL_TOPICS.includes(item.topic)
    : item.kind !== 'data' && item.kind !== 'result' && item.kind !== 'activity';

const leadsToAnswer = (item: Item): boolean =>
  item.kind === 'call'
    ? item.status !== 'interrupted' &&
      item.status !== 'unanswered' &&
      (item.status !== 'skipped' || item.result !== undefined)
    : item.kind === 'thinking' || (item.kind === 'message' && item.from === 'user');

/** Knows whether the main agent is at work, without a pass over the items. */
export class RunState {
  readonly #items: ItemList;
  readonly #awaiting = new Set<Item>();
  readonly #unfinished: ReadonlySet<Item>;
  /** Those of the unfinished items that do not keep the main agent busy. */
  readonly #aside = new Set<Item>();
  readonly #turnIds = new Set<string>();
  /** The source has started a turn, and will say when it ends. */
  #isInTurn = false;
  #lastAtStop?: Item;
  /** Words that the source has said are not the turn's last. */
  #interim?: Item;

  constructor(items: ItemList, unfinished: ReadonlySet<Item>) {
    this.#items = items;
    this.#unfinished = unfinished;
  }

  get status(): RunStatus {
    if (this.#awaiting.size) return 'waiting';
    if (this.#unfinished.size > this.#aside.size || this.#isInTurn) return 'working';
    const last = this.#items.findLast(tellsOfTurn, REACH);
    return last && last !== this.#lastAtStop && (leadsToAnswer(last) || last === this.#interim) ? 'working' : 'idle';
  }

  /** Background work does not keep the user from sending, but a request from any depth needs an answer. */
  track(item: Item, isMainAgents: boolean): void {
    const status = item.kind === 'call' ? item.status : undefined;
    if (status === 'awaiting') this.#awaiting.add(item);
    else this.#awaiting.delete(item);
    if (isMainAgents && status !== 'background') this.#aside.delete(item);
    else this.#aside.add(item);
  }

  /** The item is finished or gone. */
  untrack(item: Item): void {
    this.#awaiting.delete(item);
    this.#aside.delete(item);
  }

  startTurn(id: string | undefined): void {
    if (id !== undefined && this.#turnIds.has(id)) return;
    if (id !== undefined) this.#turnIds.add(id);
    this.#isInTurn = true;
  }

  expectMore(isExpected: boolean): void {
    const last = isExpected ? this.#items.findLast(tellsOfTurn, REACH) : undefined;
    this.#interim = last?.kind === 'message' ? last : undefined;
  }

  endTurn(): void {
    this.#isInTurn = false;
  }

  stop(): void {
    this.#isInTurn = false;
    this.#lastAtStop = this.#items.findLast(tellsOfTurn, REACH);
  }
}
