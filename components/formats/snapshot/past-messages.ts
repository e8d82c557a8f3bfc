import type { Fields } from '../../text/narrow.js';
import { isSameValue } from '../../text/same-value.js';
import type { Entry } from './entries.js';

/**
 * Spares a list that comes with every token from being read whole. An app may still edit an older message in place, so all
 * are read again whenever no token explains a list.
 */
export class PastMessages {
  #entries = new WeakMap<Fields, readonly Entry[]>();
  #length = 0;
  #open: (readonly Entry[])[] = [];

  /** The entries of each message. The first `pastCount` are not expected to change. */
  read(
    messages: readonly Fields[],
    pastCount: number,
    entriesOf: (message: Fields, index: number) => readonly Entry[],
  ): (readonly Entry[])[] {
    const past = messages.slice(0, Math.max(pastCount, 0));
    const open = messages.slice(past.length).map((message, index) => entriesOf(message, past.length + index));
    const isExplained = !isSameValue(open, this.#open) || past.some((message) => !this.#entries.has(message));
    if (!isExplained || messages.length !== this.#length) this.#entries = new WeakMap();
    this.#length = messages.length;
    this.#open = open;
    const known = past.map((message, index) => {
      let entries = this.#entries.get(message);
      if (!entries) this.#entries.set(message, (entries = entriesOf(message, index)));
      return entries;
    });
    return [...known, ...open];
  }
}
