/** Gathers what the row under each turn needs to know, and says where that row goes. */
import type { Item } from '../model/items.js';
import { isPrompt } from '../model/nesting.js';
import { isReply, type Alternatives } from './alternatives.js';
import type { Exchange, Row } from './row.js';
import { isBookkeeping } from './turn-rows.js';

export class TurnFooters {
  promptCount = 0;
  readonly #alternatives: Alternatives | undefined;
  readonly #addRow: (key: string) => Row;
  readonly #isForEveryTurn: boolean;
  #open?: Exchange;
  #index = 0;
  /** The words before such a call are the answer only if no others follow. */
  #isAfterBookkeeping = false;

  constructor(alternatives: Alternatives | undefined, isForEveryTurn: boolean, addRow: (key: string) => Row) {
    this.#alternatives = alternatives;
    this.#isForEveryTurn = isForEveryTurn;
    this.#addRow = addRow;
  }

  /** Ends the open turn if this item does. For a turn's end it returns the footer, which shows its figures. */
  before(item: Item): Row | undefined {
    const open = this.#open;
    const isEnd = item.kind === 'turn-end' && open?.reply !== undefined;
    const isNext = isPrompt(item) || this.#alternatives?.forks.has(this.#index);
    if (!open?.opener || !(isEnd || isNext)) return undefined;
    this.#open = undefined;
    // A prompt that breaks into the work leaves no answer to stand under.
    const row = isEnd || open.answer.length || open.endsInError || open.fork ? this.#footerOf(open) : undefined;
    return isEnd ? row : undefined;
  }

  note(item: Item, row: Row): void {
    const turn = this.#current();
    this.#index++;
    if (isPrompt(item)) {
      turn.ordinal = ++this.promptCount;
      row.exchange = turn;
    } else if (!isReply(item)) return;
    turn.opener ??= item;
    if (isPrompt(item)) return;
    turn.reply ??= item;
    turn.endsInError = item.kind === 'notice' && item.topic === 'error';
    if (item.kind !== 'call' && item.kind !== 'message') return;
    if (!isBookkeeping(item) && (item.kind === 'call' || this.#isAfterBookkeeping)) turn.answer = [];
    if (item.kind === 'message') turn.answer.push(item);
    this.#isAfterBookkeeping = isBookkeeping(item);
  }

  /** The footers of a last turn that has come to rest with no end, and of a rewind that nothing has followed. More work takes them away again. */
  addLast(): Row[] {
    const open = this.#open?.opener && this.#open;
    const fork = (open ? undefined : this.#open?.fork) ?? this.#alternatives?.forks.get(this.#index);
    const turns = [open, fork && { ...this.#newExchange(), fork }];
    return turns.flatMap((turn) => (turn && this.#footerOf(turn)) ?? []);
  }

  #newExchange(): Exchange {
    return { answer: [], endsInError: false, isEarlier: false, ordinal: this.promptCount };
  }

  #current(): Exchange {
    const turn = (this.#open ??= this.#newExchange());
    turn.fork ??= this.#alternatives?.forks.get(this.#index);
    if (!turn.opener) turn.isEarlier = this.#index >= (this.#alternatives?.earlierFrom ?? Infinity);
    return turn;
  }

  /** All versions of a turn share one row, so that the keyboard stays on the button that steps through them. */
  #footerOf(turn: Exchange): Row | undefined {
    if (!this.#isForEveryTurn && !turn.fork) return undefined;
    return Object.assign(this.#addRow(`footer:${turn.fork?.ids[0] ?? turn.opener?.id}`), { exchange: turn });
  }
}

/** Whether any of a feed's `turn-actions` stands in the row under an answer. */
export const needsFooters = (turnActions: string): boolean => /copy|retry|rate|rewind/.test(turnActions);
