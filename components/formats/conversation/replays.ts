import type { Memory } from '../../model/memory.js';
import { fingerprint } from '../../text/fingerprint.js';

/** The events so far of a source that has no lasting ids, each named after itself and all before it in its run. */
interface Stream {
  readonly names: Set<string>;
  /** The names of the events with which runs have so far ended. */
  readonly ends: Set<string>;
  last: string;
  runCount: number;
  /** The events that have so far only repeated the start of a run. */
  held: unknown[];
  heldName: string;
  heldOpensRun: boolean;
}

const nothingHeld = (): Pick<Stream, 'held' | 'heldName' | 'heldOpensRun'> => ({
  held: [],
  heldName: '',
  heldOpensRun: false,
});

export interface Unseen<Event> {
  readonly event: Event;
  /** The same whenever the run is read. */
  readonly name: string;
  /** Which of the stream's runs it is in, counted from 1. */
  readonly run: number;
}

export interface Telling {
  /** The id that the first record gave it. */
  readonly id: string;
  readonly isEcho: boolean;
}

/**
 * Tells what a source says for the first time from what it says again. Writing an item twice changes nothing, so this is
 * only for what adds up, such as a delta. A repeat is known by its id, by its place in its run, or by its words.
 */
export class Replays {
  readonly #kept: {
    /** By scope. */
    seen: Map<string, Set<string>>;
    streams: Map<string, Stream>;
    lastNames: Map<string, string>;
    series: Map<string, string[]>;
    firstTellings: Map<string, { readonly id: string; readonly by: string }>;
  };
  /** The streams of which the current source has given an event. */
  readonly #begun = new Set<string>();

  constructor(memory: Memory, name: string) {
    this.#kept = memory.remember(name, {
      seen: new Map(),
      streams: new Map(),
      lastNames: new Map(),
      series: new Map(),
      firstTellings: new Map(),
    });
  }

  /** Returns the function that comes back to this place in the source. */
  bookmark(): () => void {
    const { lastNames } = this.#kept;
    return () => void (this.#kept.lastNames = lastNames);
  }

  /** A source starts. It may repeat what came before, or go on with it. */
  restart(): void {
    this.#begun.clear();
    this.#kept.lastNames = new Map();
  }

  /** No more is coming, so events that have repeated a run to its end need not be held. */
  end(): void {
    for (const stream of this.#kept.streams.values()) {
      if (stream.held.length && !stream.ends.has(stream.heldName)) continue;
      const last = stream.held.length ? stream.heldName : stream.last;
      Object.assign(stream, { last }, nothingHeld());
    }
  }

  /** What comes next under this name is not known to follow what came last. */
  restartAt(scope: string): void {
    this.#begun.delete(scope);
    this.#kept.lastNames.delete(scope);
  }

  /** An event's own id, or else one made from its content and the events before it, which a replay gives it again. */
  name(id: unknown, content?: unknown, scope = ''): string {
    const { lastNames } = this.#kept;
    const name =
      typeof id === 'string' && id ? id : fingerprint((lastNames.get(scope) ?? '') + JSON.stringify(content));
    lastNames.set(scope, name);
    return name;
  }

  /** True the first time. The scope is the start of the keys of the items that the event is about. */
  isNew(name: string, scope = ''): boolean {
    const seen = this.#kept.seen.get(scope) ?? new Set();
    this.#kept.seen.set(scope, seen);
    return seen.size < seen.add(name).size;
  }

  has(name: string, scope = ''): boolean {
    return this.#kept.seen.get(scope)?.has(name) === true;
  }

  /** Whether an earlier source gave this list, after the same lists before it. Taken again, it would undo later ones. */
  isRetold(list: unknown): boolean {
    return !this.isNew(this.name(undefined, list, 'lists'));
  }

  /** Nothing that comes again in this scope can do harm any more. */
  settle(scope: string): void {
    this.#kept.seen.delete(scope);
    this.#kept.streams.delete(scope);
  }

  /** The app has removed the item with this key, so what told of it is news again. */
  forget(key: string): void {
    for (const scopes of [this.#kept.seen, this.#kept.streams])
      for (const scope of scopes.keys()) if (key.startsWith(scope)) scopes.delete(scope);
  }

  /** The place of a member among those of a series, counted from 0 in the order in which they first came. */
  placeIn(series: string, member: string): number {
    const members = this.#kept.series.get(series);
    if (!members) this.#kept.series.set(series, [member]);
    const place = members?.lastIndexOf(member) ?? 0;
    return members && place < 0 ? members.push(member) - 1 : place;
  }

  /**
   * For a source that tells most things in several kinds of record, under different ids. The nth time that one kind says
   * some words is the same occasion as the nth time that another does.
   */
  tell(by: string, words: string, id: string): Telling {
    const occasion = `${this.placeIn(`${by} ${words}`, id)} ${words}`;
    const first = this.#kept.firstTellings.get(occasion) ?? { id, by };
    this.#kept.firstTellings.set(occasion, first);
    return { id: first.id, isEcho: first.by !== by };
  }

  /**
   * The events that are known to be new, now that this one has come. They are held back for as long as they repeat an
   * earlier run from its start, since a new run may begin with the same few.
   */
  unseen<Event>(scope: string, event: Event, opensRun = false): Unseen<Event>[] {
    const stream = this.#streamOf(scope);
    const text = JSON.stringify(event);
    const mayRepeat = opensRun || !this.#begun.has(scope);
    this.#begun.add(scope);
    const holds = (before: string): boolean => {
      const name = fingerprint(before + text);
      if (!stream.names.has(name)) return false;
      stream.heldName = name;
      return stream.held.push(event) > 0;
    };
    if (stream.held.length && !opensRun && holds(stream.heldName)) return [];
    const repeats = mayRepeat && stream.names.has(fingerprint(text));
    const held = stream.held.splice(0) as Event[];
    // What was held was a repeat if it reached the end of its run, or is given up. Otherwise it began something new.
    const wasRepeat = held.length > 0 && stream.ends.has(stream.heldName);
    if (wasRepeat) stream.last = stream.heldName;
    const released = wasRepeat || repeats || opensRun ? [] : held;
    const news = released.map((each, at) => pass(stream, each, JSON.stringify(each), at === 0 && stream.heldOpensRun));
    stream.heldOpensRun = opensRun;
    if (repeats) holds('');
    else news.push(pass(stream, event, text, opensRun));
    return news;
  }

  #streamOf(scope: string): Stream {
    const { streams } = this.#kept;
    const stream = streams.get(scope) ?? { names: new Set(), ends: new Set(), last: '', runCount: 0, ...nothingHeld() };
    streams.set(scope, stream);
    return stream;
  }
}

function pass<Event>(stream: Stream, event: Event, text: string, opensRun: boolean): Unseen<Event> {
  if (opensRun || stream.runCount === 0) Object.assign(stream, { last: '', runCount: stream.runCount + 1 });
  stream.ends.delete(stream.last);
  const name = (stream.last = fingerprint(stream.last + text));
  stream.names.add(name);
  stream.ends.add(name);
  return { event, name, run: stream.runCount };
}
