import type { Fields } from '../../text/narrow.js';
import { blocksOf, promptOf } from '../anthropic/blocks.js';

interface Queued {
  readonly record: Fields;
  readonly id: string;
  readonly text: string;
  isShown: boolean;
}

const textOf = (content: unknown): string => promptOf(blocksOf(content)).text;

function takeFrom(list: Queued[], index: number): Queued | undefined {
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

/**
 * What was typed, or reported by a task, while a turn ran. An entry that is dequeued comes again as a `user` record. One
 * that is removed went into the running turn, and may be in no other record. `popAll` gives it back to the user unsent.
 */
export class Queue {
  readonly #show: (record: Fields, id: string) => void;
  readonly #operations = new Set<string>();
  readonly #echoes = new Set<string>();
  readonly #waiting: Queued[] = [];
  /** These have left the queue in this turn, and their own record may follow. */
  #taken: Queued[] = [];

  constructor(show: (record: Fields, id: string) => void) {
    this.#show = show;
  }

  /** `showsAtOnce` is for what has happened whether or not the model gets to read it. */
  read(record: Fields, id: string, showsAtOnce: boolean): void {
    if (this.#operations.has(id)) return;
    this.#operations.add(id);
    const { operation, content } = record;
    const text = textOf(content);
    if (operation === 'enqueue') {
      const entry = { record, id, text, isShown: false };
      this.#waiting.push(entry);
      if (showsAtOnce) this.#reveal(entry);
    } else if (operation === 'popAll' && !text) this.#waiting.length = 0;
    else {
      const entry = takeFrom(this.#waiting, text ? this.#waiting.findIndex((each) => each.text === text) : 0);
      if (!entry || operation === 'popAll') return;
      this.#taken.push(entry);
      if (operation === 'remove') this.#reveal(entry);
    }
  }

  /** Takes note of a record that delivers this content, and says whether the queue has shown it already. */
  isEcho(content: unknown, id: string): boolean {
    if (this.#waiting.length + this.#taken.length === 0) return this.#echoes.has(id);
    const text = textOf(content);
    const isSame = (entry: Queued): boolean => entry.text === text;
    const entry =
      takeFrom(this.#taken, this.#taken.findIndex(isSame)) ?? this.#correctGuess(this.#waiting.findIndex(isSame));
    if (entry?.isShown) this.#echoes.add(id);
    else if (entry) entry.isShown = true;
    return this.#echoes.has(id);
  }

  /** The model has answered, so that the same words after this are a new prompt. */
  noteReply(): void {
    if (this.#taken.some(({ isShown }) => isShown)) this.#taken = this.#taken.filter(({ isShown }) => !isShown);
  }

  /** A dequeue does not name its entry, and it is not always the first. */
  #correctGuess(index: number): Queued | undefined {
    const entry = this.#waiting[index];
    const guess =
      entry &&
      takeFrom(
        this.#taken,
        this.#taken.findLastIndex(({ isShown }) => !isShown),
      );
    if (guess) {
      takeFrom(this.#waiting, index);
      this.#waiting.unshift(guess);
    }
    return entry;
  }

  #reveal(entry: Queued): void {
    if (!entry.isShown) this.#show(entry.record, entry.id);
    entry.isShown = true;
  }
}
