/**
 * Unsent text in `localStorage`. A key holds a record for each tab, so that no tab overwrites another's, and
 * `sessionStorage` says which record is this tab's.
 */
import { asFields, asText, parseJson } from '../../text/narrow.js';

const VERSION = 1;

export interface Unsent {
  readonly text: string;
  readonly queue: readonly { readonly text: string; readonly mayBeSent: boolean }[];
  /** The files themselves are not stored. */
  readonly fileNames: readonly string[];
}

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function toUnsent(value: unknown): Unsent {
  const { text, queue, fileNames } = asFields(value);
  return {
    text: asText(text) ?? '',
    queue: listIn(queue)
      .map((each) => asFields(each))
      .map((each) => ({ text: asText(each.text) ?? '', mayBeSent: each.mayBeSent === true })),
    fileNames: listIn(fileNames).flatMap((name) => asText(name) ?? []),
  };
}

export class StoredDrafts {
  readonly key: string;
  /** New at each load, because a duplicated tab starts with a copy of `sessionStorage`. */
  readonly #id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  /** The record that this one replaces. It stays until this one has been written. */
  #takenId?: unknown;

  constructor(key: string) {
    this.key = key;
  }

  get #tabKey(): string {
    return `tool-blocks draft of ${this.key}`;
  }

  /** Another tab has taken this record over, or wrote at the same moment. */
  get isMissing(): boolean {
    try {
      return !this.#read().some(({ id }) => id === this.#id);
    } catch {
      return false;
    }
  }

  /** This tab's record. A new tab gets the latest, whose own tab may be closed; if it is open, it writes it again. */
  take(): Unsent {
    try {
      const records = this.#read();
      const ownId = sessionStorage.getItem(this.#tabKey);
      const record = ownId === '' ? undefined : (records.find(({ id }) => id === ownId) ?? records.at(-1));
      this.#takenId = record?.id;
      return toUnsent(record);
    } catch {
      return toUnsent(undefined);
    }
  }

  /** False if storage is blocked or full. */
  write(unsent: Unsent): boolean {
    const isEmpty = !unsent.text && unsent.queue.length + unsent.fileNames.length === 0;
    try {
      const others = this.#read().filter(({ id }) => id !== this.#id && id !== this.#takenId);
      const drafts = isEmpty ? others : [...others, { id: this.#id, ...unsent }];
      if (drafts.length) localStorage.setItem(this.key, JSON.stringify({ version: VERSION, drafts }));
      else localStorage.removeItem(this.key);
      sessionStorage.setItem(this.#tabKey, isEmpty ? '' : this.#id);
      this.#takenId = undefined;
      return true;
    } catch {
      return false;
    }
  }

  #read(): Readonly<Record<string, unknown>>[] {
    const { version, drafts } = asFields(parseJson(localStorage.getItem(this.key) ?? ''));
    return version === VERSION ? listIn(drafts).map((each) => asFields(each)) : [];
  }
}
