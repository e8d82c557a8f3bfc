/** A session's comments in `localStorage`. Each has its own key, so two tabs never overwrite each other's, and damage costs only one. */
import { toComments, type DiffComment } from '../../queries/comments.js';
import { asFields, parseJson } from '../../text/narrow.js';

const VERSION = 1;

export class StoredComments {
  /** Without a session, nothing is stored. */
  readonly #prefix: string | undefined;
  /** The changes that storage has not taken, by id. A deletion has no comment. */
  readonly #pending = new Map<string, DiffComment | undefined>();

  constructor(session: string) {
    this.#prefix = session ? `tool-blocks comment ${JSON.stringify(session)} ` : undefined;
  }

  /** Storage is blocked or full. */
  get isFailing(): boolean {
    return this.#prefix !== undefined && this.#pending.size > 0;
  }

  read(): DiffComment[] {
    const all = new Map([...this.#readStored().map((comment) => [comment.id, comment] as const), ...this.#pending]);
    return [...all.values()].flatMap((comment) => comment ?? []).sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** Stores a comment or, without one, deletes it. What failed before is tried again. */
  write(id: string, comment?: DiffComment): void {
    this.#pending.set(id, comment);
    if (!this.#prefix) return;
    for (const [key, value] of this.#pending) {
      try {
        if (value) localStorage.setItem(this.#prefix + key, JSON.stringify({ version: VERSION, comment: value }));
        else localStorage.removeItem(this.#prefix + key);
        this.#pending.delete(key);
      } catch {
        // It stays pending, and the page says so.
      }
    }
  }

  #readStored(): DiffComment[] {
    const prefix = this.#prefix;
    if (!prefix) return [];
    try {
      return Object.keys(localStorage).flatMap((key) => {
        if (!key.startsWith(prefix)) return [];
        const { version, comment } = asFields(parseJson(localStorage.getItem(key) ?? ''));
        return version === VERSION ? toComments([{ ...asFields(comment), id: key.slice(prefix.length) }]) : [];
      });
    } catch {
      return [];
    }
  }
}
