import { isFields, type Fields } from '../../text/narrow.js';

/** Tells a pushed array of messages, which replaces the conversation, from a batch of events. */
export class PushedList {
  readonly #isMessage: (value: Fields) => boolean;
  readonly #replace: (messages: readonly Fields[]) => void;
  #messages: readonly Fields[] = [];
  #next = 0;
  #isLatest = false;

  constructor(isMessage: (value: Fields) => boolean, replace: (messages: readonly Fields[]) => void) {
    this.#isMessage = isMessage;
    this.#replace = replace;
  }

  /** An empty array clears a list. After events it is only a batch with nothing in it. */
  restart(events?: readonly unknown[]): void {
    const messages = events?.filter(isFields) ?? [];
    this.#messages = messages.every(this.#isMessage) ? messages : [];
    this.#next = 0;
    if (events?.length === 0 && this.#isLatest) this.#replace([]);
  }

  /** True if the event is the list's next message. The whole list is read with its first. */
  takes(event: Fields): boolean {
    this.#isLatest = event === this.#messages[this.#next];
    if (this.#isLatest && this.#next++ === 0) this.#replace(this.#messages);
    return this.#isLatest;
  }
}
