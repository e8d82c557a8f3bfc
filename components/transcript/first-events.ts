import { SAVED_FORMAT } from '../model/saving.js';
import { asFields } from '../text/narrow.js';
import { isSameValue } from '../text/same-value.js';

/** Enough for what a page boundary cuts, and little beside a long transcript. */
const LIMIT = 1000;

export interface HeldEvent {
  readonly event: unknown;
  /** That of a server-sent event. */
  readonly name?: string | undefined;
  /** A source or a pushed array started with it. */
  readonly restarts?: boolean;
}

/** Whole messages and saved transcripts need nothing that came before, and a list of them may replace it. */
export function standsAlone(event: unknown): boolean {
  const { role, type, messages, format } = asFields(event);
  return Boolean((role && !type) || messages || format === SAVED_FORMAT);
}

/** The events that a transcript starts with. They may have been misread for want of older ones, so they are kept. */
export class FirstEvents {
  readonly held: HeldEvent[] = [];
  /** No other event has come. */
  areAll = true;
  isClosed = false;
  restarts = false;

  add(event: unknown, name?: string): void {
    this.areAll &&= !this.isClosed && this.held.length < LIMIT && !standsAlone(event);
    if (this.areAll) this.held.push({ event, name, restarts: this.restarts });
    this.restarts = false;
  }

  startWith(event: unknown): boolean {
    return !this.isClosed && this.held.length > 1 && isSameValue(event, this.held[0]?.event);
  }

  /** A page may end with the events that are held. */
  withoutOverlap(page: readonly unknown[]): readonly unknown[] {
    const { held } = this;
    const start = page.findIndex(
      (_, from) =>
        (page.length - from <= held.length || held.length === LIMIT) &&
        held.every(({ event }, at) => from + at >= page.length || isSameValue(event, page[from + at])),
    );
    return start < 0 ? page : page.slice(0, start);
  }
}
