import type { Fields } from '../../text/narrow.js';
import { fingerprint } from '../../text/fingerprint.js';

const printOf = (chunk: Fields): string => fingerprint(JSON.stringify(chunk));

/**
 * A stream need not name its message, so a new one can be told from a replay only by what it says. Its chunks are held
 * while they repeat an earlier stream: they are dropped if they repeat all of it, and released as soon as they differ.
 */
export class ReplayGuard {
  #earlier: string[][] = [];
  #current?: string[];
  #candidates: string[][] = [];
  #held: Fields[] = [];

  /** A stream starts. After a new prompt, even the same words are a new answer. */
  start({ hasId, followsPrompt }: { hasId: boolean; followsPrompt: boolean }): void {
    if (followsPrompt) this.#earlier = [];
    this.#held = [];
    this.#candidates = hasId ? [] : this.#earlier;
    this.#current = undefined;
    if (!hasId && this.#earlier.length === 0) this.#earlier = [(this.#current = [])];
  }

  /** The chunks to read now. */
  pass(chunk: Fields): Fields[] {
    if (!this.#current && this.#candidates.length === 0) return [chunk];
    const print = printOf(chunk);
    if (this.#current) {
      this.#current.push(print);
      return [chunk];
    }
    const count = this.#held.push(chunk);
    this.#candidates = this.#candidates.filter((prints) => prints[count - 1] === print);
    if (this.#candidates.length === 0) return this.#release();
    this.#current = this.#candidates.find((prints) => prints.length === count);
    if (this.#current) this.#held = [];
    return [];
  }

  #release(): Fields[] {
    const released = this.#held;
    this.#held = [];
    this.#current = released.map(printOf);
    this.#earlier = [...this.#earlier, this.#current];
    return released;
  }
}
