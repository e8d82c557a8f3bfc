import { EventIds } from '../event-ids.js';

/** Knows a source that is read again. Its early lists of messages would otherwise undo its later ones. */
export class Replays {
  readonly #places = new EventIds();
  readonly #seen = new Set<string>();

  restart(): void {
    this.#places.restart();
  }

  /** Whether an earlier source said the same, after saying the same before it. */
  has(content: unknown): boolean {
    const { size } = this.#seen;
    return this.#seen.add(this.#places.name(undefined, content)).size === size;
  }
}
