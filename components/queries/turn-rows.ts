/** Sorts the main agent's rows into turns: a prompt, the work, and the answer. */
import type { Item, NoticeTopic, TurnEnd } from '../model/items.js';
import { isPrompt } from '../model/nesting.js';
import { durationOf } from '../model/usage.js';
import { isSameValue } from '../text/same-value.js';
import type { WorkState } from './group-line.js';
import type { Row, Stretch } from './row.js';

/** Whatever comes after one of these is other work. */
const BREAKS: readonly NoticeTopic[] = ['interrupt', 'command', 'reset'];
/** These say why a turn stopped, so they stay in view when its work is folded. */
const CAUSES: readonly NoticeTopic[] = ['interrupt', 'error', 'limit', 'refusal'];

export const isCutOff = (item: Item | undefined): boolean =>
  item?.kind === 'call' ? item.status === 'interrupted' : item?.kind === 'message' && item.stopped === true;

export const closesTurn = (item: Item): boolean =>
  item.kind === 'turn-end' || (item.kind === 'activity' && item.rewound === true);

/** An agent often ticks off its to-do list after it has answered. */
export const isBookkeeping = (item: Item | undefined): boolean =>
  item?.kind === 'call' && item.action.kind === 'plan' && item.action.markdown === undefined;

const doesNoWork = ({ item, children = [] }: Row): boolean =>
  item ? isBookkeeping(item) || item.kind === 'thinking' || item.kind === 'notice' : children.every(doesNoWork);

const isWords = ({ item }: Row): boolean => item?.kind === 'message' && item.from === 'assistant';

interface Builder {
  readonly root: Row;
  add(parent: Row, type: Row['type'], key: string): Row;
  touch(row: Row): void;
}

export class TurnRows {
  readonly #tree: Builder;
  readonly #changed = new Set<Stretch>();
  #open?: Stretch;
  #promptTime?: number;
  /** Those with work since the last end of a turn. */
  #worked: Stretch[] = [];

  constructor(tree: Builder) {
    this.#tree = tree;
  }

  /** The row that is to hold an item: the root, or the work of its turn. */
  holderFor(item: Item): Row {
    const { root } = this.#tree;
    if (isPrompt(item) || closesTurn(item)) return root;
    const startedAt = this.#promptTime ?? ('startedAt' in item ? item.startedAt : undefined);
    const stretch = (this.#open ??= { startedAt, tail: [], isExplained: false });
    this.#putAnswerBack(stretch);
    if ('items' in item) return this.#takeTail(stretch, item);
    const isOfWork =
      item.kind === 'notice'
        ? ![...BREAKS, ...CAUSES].includes(item.topic)
        : item.kind === 'thinking' || item.kind === 'result';
    return (isOfWork && stretch.tail.length === 0 && stretch.work) || root;
  }

  /** Takes the row of the item that `holderFor` was last asked about. */
  note(item: Item, row: Row): void {
    const stretch = this.#open;
    if (stretch) this.#changed.add(stretch);
    if (item.kind === 'turn-end') this.#end(item, row);
    if (isPrompt(item) || closesTurn(item)) return this.#break(item.kind === 'message' ? item.startedAt : undefined);
    if (!stretch) return;
    if (row.parent === this.#tree.root) stretch.tail.push(row);
    if (item.kind === 'call' || item.kind === 'message') {
      if (stretch.last) this.#set(stretch.last, undefined);
      stretch.last = row;
      stretch.isExplained = false;
      row.stretch = stretch;
    } else if (item.kind === 'notice') {
      stretch.isExplained ||= CAUSES.includes(item.topic);
      if (BREAKS.includes(item.topic)) this.#break(undefined);
    }
  }

  noteChanged(row: Row | undefined): void {
    if (row?.stretch) this.#changed.add(row.stretch);
  }

  /** Brings the state of each turn that has changed up to date. */
  settle(isRunning: boolean): void {
    if (this.#open) this.#changed.add(this.#open);
    for (const stretch of this.#changed) {
      const { work, last, end, startedAt, isExplained } = stretch;
      const isWorking = isRunning && stretch === this.#open;
      const isStopped = !isWorking && !isExplained && isCutOff(last?.item);
      const item = last?.item;
      const isAnswered = item?.kind === 'message';
      if (last && isAnswered) this.#set(last, isStopped ? { isStopped } : undefined);
      const endedAt = isAnswered ? (item.endedAt ?? item.startedAt) : item?.kind === 'call' ? item.endedAt : undefined;
      const durationMs = isWorking ? undefined : ((end && durationOf(end)) ?? durationOf({ startedAt, endedAt }));
      if (isWorking || isStopped || isExplained || !isBookkeeping(item)) this.#putAnswerBack(stretch);
      else this.#liftAnswer(stretch);
      if (work) this.#set(work, { isWorking, isStopped: isStopped && !isAnswered, durationMs });
    }
    this.#changed.clear();
  }

  #set(row: Row, state: WorkState | undefined): void {
    if (isSameValue(row.state, state)) return;
    row.state = state;
    this.#tree.touch(row);
  }

  /** Moves the last words of a finished turn from its work to just after it, where folding does not hide them. */
  #liftAnswer(stretch: Stretch): void {
    const { work, lifted } = stretch;
    const inside = work?.children;
    if (!inside || lifted) return;
    const end = inside.findLastIndex((row) => !doesNoWork(row)) + 1;
    const from = inside.slice(0, end).findLastIndex((row) => !isWords(row)) + 1;
    if (from === end) return;
    const { root } = this.#tree;
    stretch.lifted = { rows: inside.splice(from, end - from), from };
    this.#insert(stretch.lifted.rows, root, (root.children?.lastIndexOf(work) ?? 0) + 1);
    this.#tree.touch(work);
  }

  #putAnswerBack(stretch: Stretch): void {
    const { work, lifted } = stretch;
    if (!work || !lifted) return;
    const top = this.#tree.root.children ?? [];
    top.splice(top.lastIndexOf(work) + 1, lifted.rows.length);
    this.#insert(lifted.rows, work, lifted.from);
    stretch.lifted = undefined;
  }

  #insert(rows: readonly Row[], parent: Row, at: number): void {
    for (const row of rows) {
      (parent.children ??= []).splice(at++, 0, row);
      row.parent = parent;
      this.#tree.touch(row);
    }
  }

  #takeTail(stretch: Stretch, call: Item): Row {
    const { root } = this.#tree;
    const { tail } = stretch;
    if (stretch.work && tail.length === 0) return stretch.work;
    const top = root.children ?? [];
    // A row for the app's header stays above the work.
    const headers = top.splice(tail[0] ? top.lastIndexOf(tail[0]) : top.length).filter(({ type }) => type === 'header');
    top.push(...headers);
    if (!stretch.work) this.#worked.push(stretch);
    const opened = tail.find(({ opener }) => opener);
    if (opened?.opener) {
      this.#tree.add(root, 'header', `header:${opened.opener.id}`).opener = opened.opener;
      opened.opener = undefined;
    }
    const work = (stretch.work ??= this.#tree.add(root, 'work', `work:${call.id}`));
    this.#insert(tail.splice(0), work, work.children?.length ?? 0);
    return work;
  }

  #end(end: TurnEnd, row: Row): void {
    const [only, other] = this.#worked.splice(0);
    if (!only || other) return;
    only.end = end;
    row.timedWork = only.work;
    row.stretch = only;
    this.#changed.add(only);
  }

  #break(promptTime: number | undefined): void {
    this.#open = undefined;
    this.#promptTime = promptTime;
  }
}
