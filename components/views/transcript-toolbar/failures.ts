import { placeOf, type Place } from '../../context/place.js';
import type { Entry } from '../../context/searchable.js';
import { entriesAround, watchEntries } from '../../search/entries.js';

const RECOUNT_MS = 300;
/** A count reads the whole run. The pause after one is this many times as long as it took, if that is more. */
const PAUSE_FACTOR = 20;

/** How many failed calls and errors a run has, and the reader's way through them. */
export class Failures {
  count = 0;
  /** Counted from 1. It is 0 until the reader asks, and again when that failure has gone. */
  position = 0;
  readonly #place: Place;
  #current?: object;
  #watching?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;
  #pause = RECOUNT_MS;

  constructor(place: Place) {
    this.#place = place;
  }

  /** Keeps the count true. Returns the function that ends that. */
  start(): () => void {
    const { watchers } = this.#place.scope;
    watchers.add(this.#noteElement);
    this.#countAfter(0);
    return () => {
      watchers.delete(this.#noteElement);
      clearTimeout(this.#timer);
      this.#watching?.abort();
    };
  }

  next(): Entry | undefined {
    const failures = this.#count();
    const next = failures[this.position % failures.length];
    this.#current = next?.subject;
    this.#show(failures);
    return next;
  }

  /** A hand-written block may be defined late, or fail with no change to its markup. */
  readonly #noteElement = (element: Element): void => {
    if (placeOf(element)?.searchable?.entries && !element.parentElement?.closest('transcript-feed')) this.#noteChange();
  };

  readonly #noteChange = (): void => {
    if (this.#timer === undefined) this.#countAfter(this.#pause);
  };

  #countAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#watch();
      this.#count();
    }, delay);
  }

  /** Afresh for each count, since a feed may have come or gone. */
  #watch(): void {
    this.#watching?.abort();
    const { signal } = (this.#watching = new AbortController());
    watchEntries(this.#place, { onChange: this.#noteChange, onReplace: () => this.#countAfter(0) }, signal);
  }

  #count(): Entry[] {
    const start = performance.now();
    const failures = [...entriesAround(this.#place)].filter(({ status }) => status === 'error');
    this.#pause = Math.max(RECOUNT_MS, (performance.now() - start) * PAUSE_FACTOR);
    this.#show(failures);
    return failures;
  }

  #show(failures: readonly Entry[]): void {
    const position = failures.findIndex(({ subject }) => subject === this.#current) + 1;
    if (position !== this.position || failures.length !== this.count) this.#place.host.requestUpdate();
    this.position = position;
    this.count = failures.length;
  }
}
