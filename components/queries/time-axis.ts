import { countWhile } from './sorted.js';

/** A pause longer than this is shortened. */
const LONG_GAP_MS = 60_000;
/** What all the shortened gaps together may take, beside the busy time; and what one may. */
const ALL_GAPS_SHARE = 0.2;
const ONE_GAP_SHARE = 0.04;

interface Stretch {
  from: number;
  to: number;
  /** How much busy time lies before it. */
  before: number;
}

export interface Gap {
  /** Where it starts and ends on the axis. */
  readonly start: number;
  readonly end: number;
  /** How long it really was. */
  readonly durationMs: number;
}

/** Lays moments out on a line from 0 to `length`, on which the long stretches with nothing going on are short. */
export class TimeAxis {
  readonly #stretches: Stretch[] = [];
  /** `before` holds for so many stretches. */
  #summed = 0;

  get length(): number {
    const last = this.#stretches.at(-1);
    return last ? this.positionOf(last.to) : 0;
  }

  /** From the first moment to the last, gaps included. */
  get durationMs(): number {
    return (this.#stretches.at(-1)?.to ?? 0) - (this.#stretches[0]?.from ?? 0);
  }

  get #gapLength(): number {
    const stretches = this.#stretches;
    for (; this.#summed < stretches.length; this.#summed++) {
      const [previous, stretch] = [stretches[this.#summed - 1], stretches[this.#summed]];
      if (stretch) stretch.before = previous ? previous.before + previous.to - previous.from : 0;
    }
    const { before = 0, from = 0, to = 0 } = stretches.at(-1) ?? {};
    const share = Math.min(ONE_GAP_SHARE, ALL_GAPS_SHARE / stretches.length);
    return Math.min(Math.max((before + to - from) * share, 1), LONG_GAP_MS);
  }

  /** Something was going on from one moment to another. */
  cover(from: number, to: number): void {
    const stretches = this.#stretches;
    const first = countWhile(stretches, (stretch) => stretch.to < from - LONG_GAP_MS);
    const end = countWhile(stretches, (stretch) => stretch.from <= to + LONG_GAP_MS);
    const touched = stretches.slice(first, end);
    const joined = {
      from: Math.min(from, touched[0]?.from ?? from),
      to: Math.max(to, touched.at(-1)?.to ?? to),
      before: 0,
    };
    stretches.splice(first, touched.length, joined);
    this.#summed = Math.min(this.#summed, first);
  }

  positionOf(time: number): number {
    const gap = this.#gapLength;
    const index = Math.max(0, countWhile(this.#stretches, ({ from }) => from <= time) - 1);
    const { from = time, to = time, before = 0 } = this.#stretches[index] ?? {};
    return before + index * gap + Math.min(time, to) - from;
  }

  /** A position inside a gap gives the moment at which the gap began. */
  timeAt(position: number): number {
    const index = Math.max(0, countWhile(this.#stretches, ({ from }) => this.positionOf(from) <= position) - 1);
    const { from = 0, to = 0 } = this.#stretches[index] ?? {};
    return Math.min(from + position - this.positionOf(from), to);
  }

  /** The gaps between two positions. Of more than `most`, an even sample. */
  gapsIn(start: number, end: number, most: number): Gap[] {
    const stretches = this.#stretches;
    const first = Math.max(
      1,
      countWhile(stretches, ({ from }) => this.positionOf(from) <= start),
    );
    const last = Math.min(
      countWhile(stretches, ({ to }) => this.positionOf(to) < end),
      stretches.length - 1,
    );
    const gaps: Gap[] = [];
    for (let index = first; index <= last; index += Math.ceil((last - first + 1) / most)) {
      const [{ to = 0 } = {}, { from = 0 } = {}] = stretches.slice(index - 1, index + 1);
      gaps.push({ start: this.positionOf(to), end: this.positionOf(from), durationMs: from - to });
    }
    return gaps;
  }
}
