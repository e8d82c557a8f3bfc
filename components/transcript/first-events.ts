import type { Change, Item } from '../model/items.js';
import type { Model } from '../model/model.js';
import { SAVED_FORMAT } from '../model/saving.js';
import { isRewound } from '../model/store.js';
import type { Step } from '../model/history.js';
import { asFields } from '../text/narrow.js';
import { isSameValue } from '../text/same-value.js';

/** Enough for what a page boundary cuts, and little beside a long transcript. */
const LIMIT = 1000;

/** Stands among the events for a call of `end`. */
export const END = Symbol('end');

export interface HeldEvent extends Step {
  readonly event: unknown;
  /** That of a server-sent event. */
  readonly name?: string | undefined;
  /** A source or a pushed array started with it. */
  readonly restarts?: boolean;
}

/** Whole messages and saved transcripts need nothing that came before, and a list of them may replace it. */
function standsAlone(event: unknown): boolean {
  const { role, type, messages, format } = asFields(event);
  return Boolean((role && !type) || messages || format === SAVED_FORMAT);
}

/** The events that a transcript starts with. They may have been misread for want of older ones, so they are kept. */
export class FirstEvents {
  held: HeldEvent[] = [];
  holdsEveryEvent = true;
  restarts = false;
  /** It keeps every event, of whatever kind: this transcript only reads a page for another. */
  isUnbounded = false;
  /** The readers have not seen the pages among the held events, so what they make of further ones cannot join these. */
  #hasPages = false;
  readonly #model: Model;

  constructor(model: Model) {
    this.#model = model;
  }

  /** Runs `read`, and notes what it does if the event is one of the first. */
  note<Value>(event: unknown, name: string | undefined, read: () => Value): Value {
    const { restarts } = this;
    this.restarts = false;
    this.holdsEveryEvent &&= event === END || (!this.#hasPages && this.held.length < LIMIT && !standsAlone(event));
    if (!this.holdsEveryEvent && !this.isUnbounded) return read();
    const { store, turns } = this.#model;
    const [added, changed] = [[] as Item[], new Set<Item>()];
    const listen = (change: Change): void => {
      if (change.type === 'append') added.push(change.item);
      if ('item' in change) changed.add(change.item);
      // A rewind only moves items, but with older ones it may take more or fewer of them.
      else if (change.type === 'rearrange' && isRewound(change.owner)) changed.add(change.owner);
    };
    store.listeners.add(listen);
    const value = read();
    store.listeners.delete(listen);
    const copies = new Map([...changed].map((item) => [item, { ...item }]));
    this.held.push({ event, name, restarts, added, changed: copies, recordCount: turns.recordCount });
    return value;
  }

  /** A page has been joined. Its events are now the first, with the items that are shown for those that they wrote. */
  takeOver(page: FirstEvents, shownFor: (item: Item) => Item): void {
    const end = page.held.findIndex(({ event }, at) => at === LIMIT || standsAlone(event));
    this.held = page.held.slice(0, end < 0 ? undefined : end).map((step) => ({
      ...step,
      added: step.added.map(shownFor),
      changed: new Map([...step.changed].map(([item, copy]) => [shownFor(item), copy])),
    }));
    this.holdsEveryEvent &&= end < 0;
    this.#hasPages = true;
  }

  startWith(event: unknown): boolean {
    return !this.#hasPages && this.held.length > 1 && isSameValue(event, this.held[0]?.event);
  }

  /** A page may end with the events that are held. */
  withoutOverlap(page: readonly unknown[]): readonly unknown[] {
    const held = this.held.filter(({ event }) => event !== END);
    const start = page.findIndex(
      (_, from) =>
        (page.length - from <= held.length || this.held.length >= LIMIT) &&
        held.every(({ event }, at) => from + at >= page.length || isSameValue(event, page[from + at])),
    );
    return start < 0 ? page : page.slice(0, start);
  }
}
