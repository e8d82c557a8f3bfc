import type { ReactiveController } from 'lit';
import { placesIn, type Place } from '../context/place.js';
import type { Words } from '../language/words.js';
import { entriesAround, watchEntries } from './entries.js';
import { HitCounter, MOST_MATCHES, patternFor, type Hits } from './hits.js';
import { clearMark, showHit } from './marking.js';

const TYPING_PAUSE_MS = 120;
const RECOUNT_MS = 600;

/** A search of one root: its count, and the reader's place in it. */
export class Search implements ReactiveController {
  query = '';
  /** Unset until the query has been counted. */
  count?: number;
  /** There are more matches than were counted. */
  hasMore = false;
  /** Counted from 1. */
  position = 0;
  readonly #place: Place;
  readonly #words: () => Words;
  readonly #onShow: (stops: HTMLElement[]) => void;
  #counter = new HitCounter();
  #hits: Hits[] = [];
  #current?: { readonly subject: object; readonly index: number };
  #counting?: Promise<void>;
  #query = new AbortController();
  #pass = new AbortController();
  #showing = new AbortController();
  #isCounting = false;
  /** What is searched has changed since the last count began. */
  #isStale = false;
  #timer?: ReturnType<typeof setTimeout>;
  /** Closes again what was opened for a query that was still being typed. */
  #undoPreview?: Promise<() => void>;

  /** `onShow` is told of each match that is shown, by the elements that could take the focus for it. */
  constructor(place: Place, words: () => Words, onShow: (stops: HTMLElement[]) => void) {
    this.#place = place;
    this.#words = words;
    this.#onShow = onShow;
    place.host.addController(this);
  }

  hostDisconnected(): void {
    this.setQuery('');
  }

  setQuery(query: string): void {
    if (query === this.query) return;
    for (const work of [this.#query, this.#pass, this.#showing]) work.abort();
    this.#query = new AbortController();
    clearTimeout(this.#timer);
    clearMark();
    Object.assign(this, { query, count: undefined, position: 0 });
    this.#current = this.#counting = this.#timer = undefined;
    if (query) this.#timer = setTimeout(() => void this.#begin(), TYPING_PAUSE_MS);
    else {
      this.#undoPreview = undefined;
      this.#counter = new HitCounter();
    }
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

  #noteChange(): void {
    this.#isStale = true;
    if (!this.#isCounting) this.#timer ??= setTimeout(() => void this.#count(), RECOUNT_MS);
  }

  #begin(): Promise<void> {
    const { signal } = this.#query;
    return (this.#counting ??= (async () => {
      watchEntries(this.#place, { onChange: () => this.#noteChange(), onReplace: () => this.#noteReplaced() }, signal);
      await this.#count();
      const undo = await this.#undoPreview;
      if (signal.aborted) return;
      undo?.();
      if (undo) for (const { host } of placesIn(this.#place.scope)) host.requestUpdate();
      this.#undoPreview = this.count ? this.#place.scope.choices.tryOut(() => this.#goTo(1)) : undefined;
    })());
  }

  async #count(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#pass.abort();
    const { signal } = (this.#pass = new AbortController());
    this.#isCounting = true;
    this.#isStale = false;
    this.#counter.cwd = this.#place.view.cwd ?? this.#place.scope.shown.transcript?.cwd;
    const hits = await this.#counter.find(entriesAround(this.#place), patternFor(this.query), this.#words(), signal);
    if (!hits || signal.aborted) return;
    this.#isCounting = false;
    if (this.#isStale) this.#noteChange();
    this.#hits = hits;
    let count = 0;
    let position: number | undefined;
    for (const { entry, early, late } of hits) {
      if (entry.subject === this.#current?.subject) position = count + Math.min(this.#current.index + 1, early + late);
      count += early + late;
    }
    this.hasMore = count > MOST_MATCHES;
    this.count = Math.min(count, MOST_MATCHES);
    this.position = Math.min(position ?? this.position, this.count);
    if (position === undefined) clearMark();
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
        const stops = await showHit(hits, index, patternFor(this.query), this.#showing.signal);
        if (stops.length) this.#onShow(stops);
        return;
      }
      index -= hits.early + hits.late;
    }
  }

  /** The query stays, and is counted in the new run. The view is left where that run starts. */
  #noteReplaced(): void {
    this.#showing.abort();
    clearMark();
    this.#hits = [];
    this.#current = this.#undoPreview = undefined;
    Object.assign(this, { count: undefined, position: 0 });
    this.#place.host.requestUpdate();
    void this.#count();
  }
}
