import type { Action } from '../model/action.js';
import type { Call, Item, Message, TurnEnd } from '../model/items.js';
import type { Fork } from './alternatives.js';
import { editOf, type ChangedFile, type ChangesDigest } from './changed-files.js';
import type { WorkState } from './group-line.js';
import type { Foldable } from './openness.js';
import type { Enclosure, Report } from './tally.js';

/** The edits of one turn, its subagents' too. */
export class Turn {
  /** The row that sums them up, once the turn is over. */
  row?: Row;
  readonly #changes: ChangesDigest;
  #edits?: Set<Call>;
  #files?: ChangedFile[];

  /** `changes` are those of the whole run. */
  constructor(changes: ChangesDigest) {
    this.#changes = changes;
  }

  get hasEdits(): boolean {
    return Boolean(this.#edits?.size);
  }

  get files(): ChangedFile[] {
    return (this.#files ??= this.#edits ? this.#changes.ledgerOf(this.#edits).files : []);
  }

  note(edit: Call): void {
    this.#changes.take(edit);
    if (editOf(edit)) (this.#edits ??= new Set()).add(edit);
    else if (!this.#edits?.delete(edit)) return;
    this.#files = undefined;
  }
}

/** A prompt, and all that came of it. */
export interface Exchange {
  /** Its prompt, or else its first item. A rewind that nothing has followed has none. */
  opener?: Item;
  /** The first thing that the agent gave. */
  reply?: Item;
  /** What the agent said after its last call, other than one that keeps its to-do list. */
  answer: Message[];
  endsInError: boolean;
  fork?: Fork;
  /** It is part of a version that is no longer the conversation. */
  isEarlier: boolean;
  /** How many prompts there are up to its own. */
  ordinal: number;
}

/** A stretch of one turn that the user has not broken into. */
export interface Stretch {
  readonly startedAt?: number;
  work?: Row;
  /** The rows after the work. They are the answer, until another call shows that they were part of the work. */
  tail: Row[];
  /** An answer that only bookkeeping followed, and its index in the work that it was taken out of. */
  lifted?: { readonly rows: Row[]; readonly from: number };
  /** Its last call or words. */
  last?: Row;
  /** A notice after those says why it stopped. */
  isExplained: boolean;
  /** The end of the turn, if the turn had no other work. */
  end?: TurnEnd;
}

/** One tag of a drawn transcript: an item, or a block that the feed puts around items. */
export interface Row extends Enclosure {
  /** What the reader's choice is remembered by. */
  readonly key: string;
  readonly item?: Item;
  parent?: Row;
  children?: Row[];
  /** What a call's row has told the tallies around it. */
  report?: Report;
  turn?: Turn;
  /** Of the main agent's call, words or end of a turn: what must be settled again when it changes. */
  stretch?: Stretch;
  /** Of a prompt, and of the row under its answer. */
  exchange?: Exchange;
  /** The item that starts a party's turn, on the row that has room for that turn's header. */
  opener?: Item;
  /** Of a turn's work: how it stands. Of an answer: whether it must say that it was stopped. */
  state?: WorkState;
  /** Of a turn's end: the work whose heading says how long the turn took. */
  timedWork?: Row;
  /** In place of its call's action: the same with the titles of the steps that it names only by id. */
  action?: Action;
  /** Of a call, or of a row that gathers calls: what the next must be to join it. */
  sort?: string;
  /** A group's calls and inner groups, which decide whether it has a header. */
  actions?: number;
  /** For windowing: its height with all that it holds. Unset whenever that may have changed. */
  height?: number;
}

export const foldableOf = ({ type, item, tally, state }: Row): Foldable => ({
  type,
  kind: item?.kind,
  counts: tally?.counts,
  streaming: item?.kind === 'thinking' ? item.streaming : state?.isWorking,
  rewound: item?.kind === 'activity' && item.rewound,
});

const HEADER_FROM = 3;

export const isFlat = (row: Row): boolean => row.type === 'group' && (row.actions ?? 0) < HEADER_FROM;

/** Every turn with calls gets a summary row, since a late result may still give it something to say. */
export const isEmpty = (row: Row): boolean => row.type === 'changes' && !row.turn?.hasEdits;

const CHARACTERS_LIKE_A_ROW = 2000;

/** What it costs to draw, in plain rows, without the rows inside it. */
export const weightOf = ({ item }: Row): number =>
  item?.kind === 'message' ? 1 + Math.floor(item.text.length / CHARACTERS_LIKE_A_ROW) : 1;

export function upFrom(row: Row | undefined): Row[] {
  const rows: Row[] = [];
  for (; row; row = row.parent) rows.push(row);
  return rows;
}
