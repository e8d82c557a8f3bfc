import { fingerprint } from '../text/fingerprint.js';
import type { Fields } from '../text/narrow.js';

/** `name` stands for the event and for all before it in its run, so it is the same whenever the run is read. */
type Take = (event: Fields, name: string) => void;

/**
 * Passes over a run that is read again, for streams whose events have no lasting ids. Events are held back for as long
 * as they repeat an earlier run from its start, since a new run may begin with the same few.
 */
export class RepeatedRuns {
  readonly #take: Take;
  readonly #names = new Set<string>();
  /** The names of the events with which runs have so far ended. */
  readonly #ends = new Set<string>();
  #last = '';
  #held: (readonly [Fields, string])[] = [];
  #heldName = '';
  #heldOpensRun = false;
  #isNewSource = true;

  constructor(take: Take) {
    this.#take = take;
  }

  /** A source starts. It may repeat a run, or go on with one. */
  restart(): void {
    this.#isNewSource = true;
  }

  /** `opensRun` is for the event with which the format starts a run. */
  read(event: Fields, opensRun: boolean): void {
    const text = JSON.stringify(event);
    const mayRepeat = opensRun || this.#isNewSource;
    this.#isNewSource = false;
    if (this.#held.length && !opensRun && this.#holds(event, text, this.#heldName)) return;
    const repeats = mayRepeat && this.#names.has(fingerprint(text));
    this.#settle(repeats || opensRun);
    this.#heldOpensRun = opensRun;
    if (repeats) this.#holds(event, text, '');
    else this.#pass(event, text, opensRun);
  }

  #holds(event: Fields, text: string, before: string): boolean {
    const name = fingerprint(before + text);
    if (!this.#names.has(name)) return false;
    this.#heldName = name;
    this.#held.push([event, text]);
    return true;
  }

  /** What is held was a repeat if it reached the end of its run, or is given up. Otherwise it began something new. */
  #settle(isGivenUp: boolean): void {
    const held = this.#held;
    if (held.length === 0) return;
    this.#held = [];
    if (this.#ends.has(this.#heldName)) this.#last = this.#heldName;
    else if (!isGivenUp) held.forEach(([event, text], at) => this.#pass(event, text, at === 0 && this.#heldOpensRun));
  }

  #pass(event: Fields, text: string, opensRun: boolean): void {
    if (opensRun) this.#last = '';
    this.#ends.delete(this.#last);
    this.#last = fingerprint(this.#last + text);
    this.#names.add(this.#last);
    this.#ends.add(this.#last);
    this.#take(event, this.#last);
  }
}
