import type { Item } from '../model/items.js';
import type { Transcript } from '../transcript/transcript.js';

/** `transcript`: another one is shown, or none. `top`: another item is at the top of the screen. */
export type ShownChange = 'transcript' | 'top';

/** The run that a root's feed shows, and where the reader is in it. Of several feeds, the first that had a run counts. */
export class ShownRun {
  readonly #byFeed = new Map<object, Transcript>();
  readonly #listeners = new Set<(change: ShownChange) => void>();
  #topItem?: Item;

  get transcript(): Transcript | undefined {
    return this.#byFeed.values().next().value;
  }

  /** The item at the top of the screen. It may be a subagent's. */
  get topItem(): Item | undefined {
    return this.#topItem;
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (change: ShownChange) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  setTranscript(feed: object, transcript: Transcript | undefined): void {
    const before = this.transcript;
    if (transcript) this.#byFeed.set(feed, transcript);
    else this.#byFeed.delete(feed);
    if (this.transcript === before) return;
    this.#topItem = undefined;
    this.#notify('transcript');
  }

  setTopItem(transcript: Transcript, item: Item | undefined): void {
    if (transcript !== this.transcript || item === this.#topItem) return;
    this.#topItem = item;
    this.#notify('top');
  }

  #notify(change: ShownChange): void {
    for (const listener of [...this.#listeners]) listener(change);
  }
}
