import type { Place } from '../context/place.js';
import { isActive, Tally, type Report } from '../rows/tally.js';
import { callsByPlace } from './tool-call/nested.js';

const tallies = new WeakMap<Place, Tally>();

/** The calls that have reported from inside this place. */
export const tallyAt = (place: Place): Tally | undefined => tallies.get(place);

const isSameReport = (a: Report, b: Report): boolean =>
  a.status === b.status &&
  a.kind === b.kind &&
  a.pending === b.pending &&
  (!isActive(a.status) || (a.call.name === b.call.name && a.call.input === b.call.input));

/** Counts one call in every block around it. */
export class Reporter {
  readonly #place: Place;
  #made?: { readonly report: Report; readonly to: readonly Place[] };

  constructor(place: Place) {
    this.#place = place;
  }

  report(report: Report): void {
    if (this.#made && isSameReport(report, this.#made.report)) return;
    this.withdraw();
    this.#made = { report, to: this.#place.ancestors.filter(({ host }) => 'counts' in host) };
    this.#count(1);
  }

  withdraw(): void {
    this.#count(-1);
    this.#made = undefined;
  }

  #count(step: 1 | -1): void {
    if (!this.#made) return;
    let direct = true;
    for (const ancestor of this.#made.to) {
      if (!tallies.has(ancestor)) tallies.set(ancestor, new Tally());
      tallies.get(ancestor)?.count(this.#made.report, step, direct);
      ancestor.host.requestUpdate();
      if (callsByPlace.has(ancestor)) direct = false;
    }
  }
}
