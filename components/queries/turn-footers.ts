/** Gathers what the row under each turn needs to know, and says where that row goes. */
import type { Item, Message } from '../model/items.js';
import { isPrompt } from '../model/nesting.js';
import { isReply, type Alternatives, type Fork } from './alternatives.js';
import type { Row } from './row.js';

/** A prompt, and all that came of it. */
export interface Exchange {
  /** Its prompt, or else its first item. A rewind that nothing has followed has none. */
  opener?: Item;
  /** The first thing that the agent gave. */
  reply?: Item;
  /** What the agent said after its last call. */
  answer: Message[];
  endsInError: boolean;
  fork?: Fork;
  /** It is part of a version that is no longer the conversation. */
  isEarlier: boolean;
  /** How many prompts there are up to its own. */
  ordinal: number;
}

export class TurnFooters {
  promptCount = 0;
  readonly #alternatives: Alternatives | undefined;
  readonly #addRow: (key: string) => Row;
  readonly #isForEveryTurn: boolean;
  #open?: Exchange;
  #index = 0;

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
    if (item.kind === 'call') turn.answer = [];
    else if (item.kind === 'message') turn.answer.push(item);
  }

  /** The footer of a last turn that has come to rest with no end. More work takes it away again. */
  addLast(): Row | undefined {
    if (this.#open?.opener && this.#alternatives?.forks.has(this.#index)) {
      this.#footerOf(this.#open);
      this.#open = undefined;
    }
    const turn = this.#current();
    return turn.opener || turn.fork ? this.#footerOf(turn) : undefined;
  }

  #current(): Exchange {
    const turn = (this.#open ??= { answer: [], endsInError: false, isEarlier: false, ordinal: this.promptCount });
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
