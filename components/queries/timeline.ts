import type { Action } from '../model/action.js';
import type { Call, Item, Owner } from '../model/items.js';
import { digestOf, type Digest, type Run } from './digest.js';
import { StepTitles } from './plan.js';
import { countWhile } from './sorted.js';
import { TimeAxis } from './time-axis.js';
import { workOf, type Work } from './work.js';

/** Calls that run side by side get a track each, up to so many for one kind of work in a lane. */
const MOST_TRACKS = 6;
const STOPPED: readonly Call['status'][] = ['denied', 'skipped', 'interrupted', 'unanswered'];

/** A call between two moments: epoch milliseconds, or places in the order of calls if the source has no times. */
export interface Bar {
  readonly call: Call;
  readonly start: number;
  /** Absent while it is still going on. */
  end?: number;
}

/** Bars of one kind of work, by their start. They do not overlap, except on that kind's last track. */
export interface Track {
  readonly work: Work;
  readonly bars: Bar[];
  /** Those that failed or wait for the reader, which must show however many others share their place. */
  readonly notable: Bar[];
}

/** One agent's calls. */
export interface Lane {
  /** The call that started the subagent, or the activity that stands for it. The main agent has none. */
  readonly owner?: Owner;
  readonly tracks: Track[];
}

/** A bar, or several that are too close together to tell apart. */
export interface Mark {
  /** The one to show: of several, one that failed or waits. */
  readonly bar: Bar;
  readonly count: number;
  /** Positions on the axis. */
  readonly start: number;
  readonly end: number;
}

const isGoingOn = ({ status }: Call): boolean =>
  ['streaming', 'awaiting', 'queued', 'running', 'background'].includes(status);

const startsBy = (bars: readonly Bar[], time: number): number => countWhile(bars, ({ start }) => start <= time);
const startsBefore = (bars: readonly Bar[], time: number): number => countWhile(bars, ({ start }) => start < time);

interface Placed {
  readonly bar: Bar;
  readonly track: Track;
}

function takeOut({ bar, track }: Placed, tracks: Track[]): void {
  for (const bars of [track.bars, track.notable]) {
    const index = bars.lastIndexOf(bar);
    if (index >= 0) bars.splice(index, 1);
  }
  const index = tracks.indexOf(track);
  if (track.bars.length === 0 && index >= 0) tracks.splice(index, 1);
}

export class TimelineDigest implements Digest {
  /** The source says when its calls were made. */
  isTimed = false;
  /** Some call waited for the user. */
  hasAsked = false;
  /** The calls that were denied, skipped, cut off or left unanswered. */
  readonly stopped = new Set<Call>();
  axis = new TimeAxis();
  readonly lanes: Lane[] = [];
  readonly failures = new Set<Call>();
  readonly #run: Run;
  readonly #lanesByOwner = new Map<Owner | undefined, Lane>();
  readonly #placed = new Map<Call, Placed>();
  readonly #stepTitles = new StepTitles();
  readonly #titled = new Map<Call, Action | undefined>();
  /** The latest moment that is known. */
  #now = 0;

  constructor(run: Run) {
    this.#run = run;
  }

  get callCount(): number {
    return this.#placed.size;
  }

  /** A call's action, with the titles of the steps that it names only by id. */
  actionOf(call: Call): Action {
    return this.#titled.get(call) ?? call.action;
  }

  take(item: Item): void {
    if (item.kind !== 'call') return;
    if (item.action.kind === 'plan') this.#titled.set(item, this.#stepTitles.fillIn(item.action));
    if (item.startedAt !== undefined && !this.isTimed) this.#startTiming(item.startedAt);
    const known = this.#placed.get(item);
    const { bar, track } = known?.track.work === workOf(item.action) ? known : this.#place(item, known);
    bar.end = this.#endOf(item, bar.start);
    this.#now = Math.max(this.#now, bar.end ?? bar.start);
    this.axis.cover(bar.start, bar.end ?? bar.start);
    this.hasAsked ||= item.approval !== undefined;
    this.stopped[STOPPED.includes(item.status) ? 'add' : 'delete'](item);
    this.failures[item.status === 'error' ? 'add' : 'delete'](item);
    const index = track.notable.indexOf(bar, startsBefore(track.notable, bar.start));
    const isNotable = item.status === 'error' || item.status === 'awaiting';
    if (isNotable && index < 0) track.notable.splice(startsBy(track.notable, bar.start), 0, bar);
    else if (!isNotable && index >= 0) track.notable.splice(index, 1);
  }

  /** What a track shows between two positions on the axis, in no more marks than there are `columns`. */
  marksOf({ bars, notable }: Track, start: number, end: number, columns: number): Mark[] {
    const at = (time: number): number => this.axis.positionOf(time);
    const endOf = (bar: Bar): number => at(bar.end ?? this.#now);
    const width = (end - start) / columns;
    const marks: Mark[] = [];
    let index = Math.max(0, countWhile(bars, (bar) => at(bar.start) < start) - 1);
    for (let first; (first = bars[index]) && at(first.start) <= end;) {
      const from = at(first.start);
      let next = Math.max(
        index + 1,
        countWhile(bars, (bar) => at(bar.start) < Math.max(from, start) + width),
      );
      // A long call is worth a mark of its own, though it starts among short ones.
      const closing = bars[next - 1] ?? first;
      if (from < start) next = index + 1;
      else if (closing !== first && endOf(closing) - at(closing.start) > 2 * width) next--;
      const last = bars[next - 1] ?? first;
      const worst = next - index > 1 ? notable[startsBefore(notable, first.start)] : undefined;
      const bar = worst && worst.start <= last.start ? worst : first;
      if (endOf(last) >= start)
        marks.push({ bar, count: next - index, start: from, end: Math.max(endOf(first), endOf(last)) });
      index = next;
    }
    return marks;
  }

  #endOf(call: Call, start: number): number | undefined {
    if (!this.isTimed) return start + 1;
    if (isGoingOn(call)) return undefined;
    return Math.max(start, call.endedAt ?? start + (call.durationMs ?? 0));
  }

  /** The calls that came before the first with a time are put at that time. */
  #startTiming(time: number): void {
    const earlier = [...this.#placed.keys()];
    Object.assign(this, { isTimed: true, axis: new TimeAxis() });
    this.#now = time;
    this.lanes.length = 0;
    this.#lanesByOwner.clear();
    this.#placed.clear();
    for (const call of earlier) this.take(call);
  }

  /** What a call does may show only once its input has come, and it then leaves the track where it was. */
  #place(call: Call, earlier?: Placed): Placed {
    const start = earlier?.bar.start ?? (this.isTimed ? (call.startedAt ?? this.#now) : this.#placed.size);
    const bar: Bar = { call, start };
    const { tracks } = this.#laneOf(this.#run.ownerOf(call));
    if (earlier) takeOut(earlier, tracks);
    const work = workOf(call.action);
    const own = tracks.filter((each) => each.work === work);
    const isFree = ({ bars }: Track): boolean => (bars.at(-1)?.end ?? Infinity) <= start;
    const track = own.find(isFree) ?? own[MOST_TRACKS - 1] ?? { work, bars: [], notable: [] };
    if (track.bars.length === 0) tracks.push(track);
    track.bars.splice(startsBy(track.bars, start), 0, bar);
    this.#placed.set(call, { bar, track });
    return { bar, track };
  }

  #laneOf(owner: Owner | undefined): Lane {
    let lane = this.#lanesByOwner.get(owner);
    if (!lane) {
      this.#lanesByOwner.set(owner, (lane = { owner, tracks: [] }));
      this.lanes.push(lane);
    }
    return lane;
  }
}

export interface Timeline {
  /** Without times in the source, a bar's `start` is its place in the order of calls. */
  readonly isTimed: boolean;
  readonly lanes: readonly { readonly owner?: Owner; readonly bars: readonly Readonly<Bar>[] }[];
}

/** When each call ran, with a lane for the main agent and one for each subagent. */
export function runTimeline(transcript: Run): Timeline {
  const { isTimed, lanes } = digestOf(transcript, new TimelineDigest(transcript));
  const barsIn = (tracks: readonly Track[]): Bar[] =>
    tracks.flatMap(({ bars }) => bars).sort((a, b) => a.start - b.start);
  return { isTimed, lanes: lanes.map(({ owner, tracks }) => ({ owner, bars: barsIn(tracks) })) };
}
