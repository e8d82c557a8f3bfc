import type { Place } from '../context/place.js';
import {
  countIn,
  isActive,
  NO_COUNTS,
  type Counts,
  type Enclosure,
  type Report,
  type Tally,
} from '../queries/tally.js';

const counters = new WeakMap<Place, Counter>();

const isSameReport = (a: Report, b: Report): boolean =>
  a.status === b.status &&
  a.kind === b.kind &&
  a.pending === b.pending &&
  (a.kind !== 'computer' || a.call.result === b.call.result) &&
  ((!isActive(a.status) && a.kind !== 'edit' && a.kind !== 'computer') ||
    (a.call.name === b.call.name && a.call.action === b.call.action));

/** A tag's part in counting calls, as a row has in a feed: it holds the count of those inside it, and a call reports itself. */
export class Counter implements Enclosure {
  readonly type: Enclosure['type'];
  tally?: Tally;
  readonly #place: Place;
  readonly #given: () => Counts | undefined;
  #made?: { readonly report: Report; readonly around: readonly Counter[] };

  /** `given` is a feed's count, which includes the calls that it has not drawn. */
  constructor(place: Place, type: Enclosure['type'], given: () => Counts | undefined) {
    this.type = type;
    this.#place = place;
    this.#given = given;
    counters.set(place, this);
  }

  get counts(): Counts {
    return this.#given() ?? this.tally?.counts ?? NO_COUNTS;
  }

  /** What the calls directly inside have reported, in the order of the page. */
  reportsInside(): Report[] {
    return [...this.#place.children]
      .sort((a, b) => (a.host.compareDocumentPosition(b.host) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
      .flatMap((place) => {
        const counter = counters.get(place);
        return (counter && counter.#made?.report) ?? [];
      });
  }

  report(report: Report): void {
    if (this.#given() || (this.#made && isSameReport(report, this.#made.report))) return;
    this.withdraw();
    this.#made = { report, around: this.#place.ancestors.flatMap((place) => counters.get(place) ?? []) };
    this.#count(1);
  }

  withdraw(): void {
    this.#count(-1);
    this.#made = undefined;
  }

  #count(step: 1 | -1): void {
    if (!this.#made) return;
    countIn(this.#made.around, this.#made.report, step);
    for (const counter of this.#made.around) counter.#place.host.requestUpdate();
  }
}
