import type { ReactiveController } from 'lit';
import { placesIn, type Place } from '../../context/place.js';
import { entriesAround, searchablesAround } from './entries.js';
import { findHits, patternFor, type Hits } from './hits.js';
import { clearMark, showHit } from './marking.js';

const TYPING_PAUSE_MS = 120;
const RECOUNT_MS = 600;

/** A search of one root: its count, and the reader's place in it. */
export class Search implements ReactiveController {
  query = '';
  /** Unset until the query has been counted. */
  count?: number;
  /** Counted from 1. */
  position = 0;
  readonly #place: Place;
  readonly #root: () => Element | undefined;
  #hits: Hits[] = [];
  #current?: { readonly subject: object; readonly index: number };
  #counting?: Promise<void>;
  #query = new AbortController();
  #showing = new AbortController();
  #timer?: ReturnType<typeof setTimeout>;
  /** Closes again what was opened for a query that was still being typed. */
  #undoPreview?: Promise<() => void>;

  constructor(place: Place, root: () => Element | undefined) {
    this.#place = place;
    this.#root = root;
    place.host.addController(this);
  }

  hostDisconnected(): void {
    this.setQuery('');
  }

  setQuery(query: string): void {
    if (query === this.query) return;
    this.#query.abort();
    this.#showing.abort();
    this.#query = new AbortController();
    clearTimeout(this.#timer);
    clearMark();
    Object.assign(this, { query, count: undefined, position: 0 });
    this.#current = this.#counting = this.#timer = undefined;
    if (query) this.#timer = setTimeout(() => void this.#begin(), TYPING_PAUSE_MS);
    else this.#undoPreview = undefined;
    this.#place.host.requestUpdate();
  }

  async step(direction: 1 | -1): Promise<void> {
    if (!this.query) return;
    if (this.count === undefined) return this.#begin();
    this.#undoPreview = undefined;
    if (this.count)
      await this.#goTo(
        ((Math.max(this.position, direction < 0 ? 1 : 0) - 1 + direction + this.count) % this.count) + 1,
      );
  }

  /** What is searched has changed. */
  readonly recountSoon = (): void => {
    if (this.count !== undefined) this.#timer ??= setTimeout(() => void this.#count(), RECOUNT_MS);
  };

  #begin(): Promise<void> {
    const { signal } = this.#query;
    return (this.#counting ??= (async () => {
      await this.#count();
      const undo = await this.#undoPreview;
      if (signal.aborted) return;
      undo?.();
      if (undo) for (const { host } of placesIn(this.#place.scope)) host.requestUpdate();
      this.#watch(signal);
      this.#undoPreview = this.count ? this.#place.scope.choices.tryOut(() => this.#goTo(1)) : undefined;
    })());
  }

  async #count(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { signal } = this.#query;
    const hits = await findHits(entriesAround(this.#place), patternFor(this.query), signal);
    if (!hits || signal.aborted) return;
    this.#hits = hits;
    let count = 0;
    let position: number | undefined;
    for (const { entry, early, late } of hits) {
      if (entry.subject === this.#current?.subject) position = count + Math.min(this.#current.index + 1, early + late);
      count += early + late;
    }
    this.count = count;
    this.position = position ?? Math.min(this.position, count);
    this.#place.host.requestUpdate();
  }

  async #goTo(position: number): Promise<void> {
    this.#showing.abort();
    this.#showing = new AbortController();
    this.position = position;
    this.#place.host.requestUpdate();
    this.#place.scope.following?.pause();
    let index = position - 1;
    for (const hits of this.#hits) {
      if (index < hits.early + hits.late) {
        this.#current = { subject: hits.entry.subject, index };
        return showHit(hits, index, patternFor(this.query), this.#showing.signal);
      }
      index -= hits.early + hits.late;
    }
  }

  #watch(signal: AbortSignal): void {
    const root = this.#root();
    if (!root) return;
    const stops = searchablesAround(this.#place).map((searchable) => searchable.subscribe?.(this.recountSoon));
    // A feed's own children change with every scroll.
    const observer = new MutationObserver((records) => {
      if (records.some(({ target }) => !(target instanceof Element && target.closest('transcript-feed'))))
        this.recountSoon();
    });
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['hide', 'show', 'input'],
    });
    signal.addEventListener('abort', () => {
      observer.disconnect();
      for (const stop of stops) stop?.();
    });
  }
}
