import type { Fields } from '../../text/narrow.js';

/** A pushed array reaches a reader one event at a time. This hands it over whole instead. */
export class PushedList {
  readonly #read: (messages: readonly Fields[]) => void;
  #messages: readonly Fields[] = [];
  #next = 0;

  constructor(read: (messages: readonly Fields[]) => void) {
    this.#read = read;
  }

  expect(messages: readonly Fields[]): void {
    this.#messages = messages;
    this.#next = 0;
  }

  /** True if the event is the list's next, and has thus been read. */
  take(event: Fields): boolean {
    if (event !== this.#messages[this.#next]) return false;
    if (this.#next++ === 0) this.#read(this.#messages);
    return true;
  }
}
