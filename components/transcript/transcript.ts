import { problemOf, worded, type Wording } from '../language/wording.js';
import { actionOf } from '../actions/derive.js';
import { Detection } from '../formats/detection.js';
import type { FormatName } from '../formats/registry.js';
import type { Call, Change, Item, Owner, Problem, RunStatus } from '../model/items.js';
import type { Verdict } from '../model/approvals.js';
import { KeptAnswer } from '../model/kept-answers.js';
import { Model } from '../model/model.js';
import { Memory } from '../model/memory.js';
import type { ContextUse, RunUsage } from '../model/turns.js';
import { walk } from '../model/walk.js';
import { isPrompt, type Author } from '../model/nesting.js';
import { fingerprint } from '../text/fingerprint.js';
import { jsonOf } from '../text/json-text.js';
import { asFields, isFields, parseJson, withoutGaps } from '../text/narrow.js';
import { whyUnread } from '../formats/reading/values.js';
import { isWhole, nameOf, type Source } from '../formats/reading/chunks.js';
import { EMPTY, SourceReading, UNKNOWN } from '../formats/reading/read-source.js';
import { restore, save, withDigitsListed, SAVED_FORMAT, type SavedTranscript } from '../model/saving.js';
import { TranscriptWriter } from '../model/writer.js';
import { END, FirstEvents, type HeldEvent } from './first-events.js';

export interface TranscriptOptions {
  /** Reads every event as this format, with no guessing. */
  readonly format?: FormatName | undefined;
}

export interface ReadOptions {
  /** What its problems call the source. By default a `File`'s name, or a `Response`'s address without its query. */
  readonly name?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  /** It is a record of the past, so a screen reader is not told of it. By default a whole file is, and a stream is not. */
  readonly history?: boolean | undefined;
  /** @internal In place of `history`, for a file that is followed: it starts as the past, and goes on live. */
  readonly isPast?: () => boolean;
}

/** One `read`. The files of a live session are read side by side, and the readers have a place in each. */
interface Reading {
  goBack?: () => void;
}

/** A source that is silent for this long has paused. */
const PAUSE_MS = 100;

/** What an agent did, read from events of any known format. It needs no DOM. */
export class Transcript extends TranscriptWriter {
  #detection: Detection;
  readonly #model: Model;
  readonly #format?: FormatName;
  readonly #first: FirstEvents;
  /** The first item of each page that was prepended, by the page's fingerprint. */
  readonly #pages = new Map<string, Item>();
  #reads = 0;
  /** The `read` that gave the last event. */
  #lastReading?: Reading;
  #hasUnderstood = false;
  /** The app has removed an item since the last event. */
  #hasRemoved = false;
  /** Runs while a reader is behind. */
  #pause?: ReturnType<typeof setTimeout>;

  constructor({ format }: TranscriptOptions = {}) {
    const model = new Model(actionOf);
    super(model);
    this.#model = model;
    this.#format = format;
    this.#detection = new Detection(model, format);
    this.#first = new FirstEvents(model);
  }

  /** What could not be read, and why. */
  get problems(): readonly Problem[] {
    return this.store.problems;
  }

  /** @internal The problems as a reader sees them: with their source only if there are several. */
  get shownProblems(): readonly Problem[] {
    const { problems, problemList } = this.store;
    return problemList.hasSeveralSources ? problems : problems.map(({ source: _, ...problem }) => problem);
  }

  /** Whether to offer Send (`idle`) or Stop (`working`), or whether a request is `waiting` for the reader. */
  get status(): RunStatus {
    return this.store.status;
  }

  /** A `read` is under way. */
  get reading(): boolean {
    return this.#reads > 0;
  }

  /** @internal A `read` has paused only to let the page paint, and has more at hand. */
  get catchingUp(): boolean {
    return this.store.pausedReads > 0;
  }

  /** @internal The change that the listeners are hearing of loads the past. */
  get takesHistory(): boolean {
    return this.store.takesHistory;
  }

  /** @internal Nothing has been said or called yet. */
  get isBlank(): boolean {
    return this.store.isBlank;
  }

  /** `end` was called, and nothing has changed since. */
  get ended(): boolean {
    return this.store.ended;
  }

  /** @internal */
  get usage(): RunUsage {
    return this.turns.usage;
  }

  /** @internal */
  get context(): ContextUse {
    return this.turns.context;
  }

  /** The call or detached activity that holds an item. The main agent's items have none. */
  ownerOf(item: Item): Owner | undefined {
    return this.store.ownerOf(item);
  }

  /** Calls `listener` at once on every change. Returns the function that ends the subscription. */
  subscribe(listener: (change: Change) => void): () => void {
    const own = (change: Change): void => listener(change);
    this.store.listeners.add(own);
    return () => void this.store.listeners.delete(own);
  }

  /** Takes one event, record or message, or an array of them. JSON text counts as what it stands for. */
  push(event: unknown): void {
    const value = this.#parsed(event);
    if (value === undefined && typeof event === 'string') return;
    const list = this.#listIn(value);
    const take = (): void =>
      this.store.inOneStep(() => this.#reportUnknown(list ? this.#takeList(list) : this.#take(value) ? [] : [value]));
    if (this.isBlank) this.#takeFirst(list !== undefined, take);
    else take();
  }

  /** Takes older history, in any form that `push` takes, and places it before what is there. */
  prepend(events: unknown): void {
    const value = this.#parsed(events);
    if (value === undefined && typeof events === 'string') return;
    const given = this.#listIn(value) ?? [value];
    if (given.some((event) => this.#detection.isSorted(event))) return this.#takeSorted(given);
    const hash = fingerprint(jsonOf(given));
    const page = this.#first.withoutOverlap(given);
    const known = this.#pages.get(hash);
    if (page.length === 0 || (known && this.store.holds(known))) return;
    let { held } = this.#first;
    let older = this.#readPage(page, held);
    // The first events may hold a list that replaces all before it. Then the page is read by itself.
    if (!older) older = this.#readPage(page, (held = []));
    if (older) this.store.inOneStep(() => this.store.asHistory(true, () => this.#join(hash, older, held)));
  }

  /** Reads a source as it arrives. Bad content goes to `problems`; only a source that fails rejects. */
  async read(source: Source, options: ReadOptions = {}): Promise<void> {
    const { name, signal, history } = options;
    // The answer to a live prompt may come whole too.
    const isHistory = history ?? (isWhole(source) && !this.#awaitsAnswer);
    const { isPast = () => isHistory } = options;
    const sourceName = (name ?? nameOf(source)) || undefined;
    const reading: Reading = {};
    const take = (event: unknown, line?: number, eventName?: string): boolean => {
      this.#turnTo(reading);
      if (asFields(event).format !== SAVED_FORMAT) this.store.problemList.open(sourceName);
      // For each event, since several sources may be read at once.
      this.store.source = sourceName;
      try {
        return this.store.asHistory(isPast(), () => this.#take(event, line, eventName));
      } finally {
        this.store.source = undefined;
      }
    };
    if (sourceName) this.store.problemList.open(sourceName);
    this.#turnTo(reading);
    this.#restart();
    this.#reads++;
    this.store.notify({ type: 'state' });
    try {
      await new SourceReading(this.store, take, sourceName, signal).read(source);
    } finally {
      this.store.asHistory(isPast(), () => this.#flush());
      this.#reads--;
      this.store.notify({ type: 'state' });
    }
  }

  /** No more is coming: what still runs becomes `interrupted`, and what someone else was to answer, `unanswered`. */
  end(): void {
    if (this.store.ended) return;
    this.store.asHistory(this.store.endsInHistory, () => this.#first.note(END, undefined, () => this.#finish()));
    this.store.ended = true;
    this.store.notify({ type: 'state' });
  }

  /** @internal Tells of a problem with a source as a whole. */
  reportOn(source: string, wording: Wording): void {
    this.store.report({ source, ...problemOf(wording) });
  }

  /** @internal Takes back the problems of a source that has been replaced. */
  retractProblemsOf(source: string): void {
    this.store.retract((problem) => problem.source === source);
  }

  /** This is the one place where the readers learn of what the app has removed. */
  override remove(id: string): void {
    const item = this.item(id);
    this.#hasRemoved = true;
    for (const gone of item ? walk([item]) : []) this.#detection.noteRemoved(gone);
    super.remove(id);
  }

  /** With `spared`, the run has come to rest by itself, and an answer that was still streaming is whole. */
  override stop(author?: Author, spared?: (call: Call) => boolean): void {
    if (spared) super.stop(author, spared);
    else this.#model.prose.markCutOffBy(() => super.stop(author));
  }

  /** Records the reader's answer. The first one stands, until the source gives its own. */
  override decide(callId: string, verdict: Verdict): void {
    this.ledger.approvals.decideLocally(callId, verdict);
  }

  /** Takes back the reader's answer, as when it could not be sent. The call is `awaiting` again. */
  reopenApproval(callId: string): void {
    this.ledger.approvals.reopen(callId);
  }

  /**
   * Call it before a retry or an edit of the prompt with this id. When a list of messages then replaces the turn, the old
   * one is kept as an alternative. Returns the function that calls this off.
   */
  keepAlternative(promptId: string): () => void {
    const index = this.items.findIndex(({ id }) => id === promptId);
    const kept = index < 0 ? undefined : new KeptAnswer(this.#model, index);
    return () => kept?.cancel();
  }

  toJSON(): SavedTranscript {
    this.#flush();
    const saved = withDigitsListed(this.toSaved());
    const arriving = saved.partial.map((id) => this.ledger.arriving.get(id)?.text ?? '');
    return withoutGaps({ ...saved, arriving: arriving.length ? arriving : undefined, readers: this.#detection.save() });
  }

  /** @internal The saved form without what the readers keep, for a copy that will read no more. */
  toSaved(): SavedTranscript {
    return save(this.#model);
  }

  /** The last word is a prompt, or a live turn is under way. */
  get #awaitsAnswer(): boolean {
    const last = this.items.at(-1);
    return this.status !== 'idle' && (!this.store.endsInHistory || (last !== undefined && isPrompt(last)));
  }

  #finish(): void {
    this.#detection.end();
    this.#model.prose.markCutOffBy(() => {
      for (const item of [...this.store.unfinished])
        if (item.kind !== 'call' || !this.ledger.leaveUnanswered(item)) this.cutOff(item);
    });
    this.turns.close('stopped');
    this.store.run.stop();
  }

  /** The first list is history. So is a first event that holds a conversation, which shows by its prompt. */
  #takeFirst(isList: boolean, take: () => void): void {
    const { store } = this;
    const stop = this.subscribe((change) => (store.takesHistory ||= change.type === 'append' && isPrompt(change.item)));
    try {
      store.asHistory(isList, take);
    } finally {
      stop();
    }
  }

  #parsed(event: unknown): unknown {
    if (typeof event !== 'string') return event;
    const value = parseJson(event.replace(/^\uFEFF/, ''));
    if (value === undefined) this.report(worded('problemPushedText'));
    return value;
  }

  #listIn(value: unknown): readonly unknown[] | undefined {
    return Array.isArray(value) && !this.#detection.isTuple(value) ? value : undefined;
  }

  #turnTo(reading: Reading): void {
    if (reading === this.#lastReading) return;
    if (this.#lastReading) this.#lastReading.goBack = this.#detection.bookmark();
    (this.#lastReading = reading).goBack?.();
  }

  #restart(list?: readonly unknown[]): void {
    this.#first.restarts = true;
    this.#contained(undefined, () => this.#detection.restart(list));
  }

  /** A list is either a format's messages, or a batch of events. Returns those of no known format. */
  #takeList(list: readonly unknown[], following: readonly unknown[] = []): readonly unknown[] {
    this.#restart(following.length ? [...list, ...following] : list);
    if (this.#contained(undefined, () => this.#detection.readList(list)) === false) {
      const unknown = list.filter((each) => !this.#take(each));
      this.#flush();
      return unknown;
    }
    if (list.length) this.#first.note({ messages: list }, undefined, () => this.#understand());
    return [];
  }

  #reportUnknown(events: readonly unknown[]): void {
    if (events.length && !this.#hasUnderstood) this.report(worded('problemUnknown'));
    // New types of record appear all the time, and are passed over.
    if (this.#hasUnderstood && events.some((each) => typeof asFields(each).type !== 'string'))
      this.report(worded('problemUnknownEvent'));
  }

  /** The page's own reader finds its place. A run that has ended stays so. */
  #takeSorted(page: readonly unknown[]): void {
    const { ended } = this.store;
    this.store.asHistory(true, () => this.push(page));
    if (ended) this.end();
  }

  /** Reads a page and the events after it into a transcript of their own. Nothing, if those take the page away again. */
  #readPage(page: readonly unknown[], held: readonly HeldEvent[]): Transcript | undefined {
    const older = new Transcript({ format: this.#format });
    older.#first.isUnbounded = true;
    const unknown = [
      ...older.#takeList(
        page,
        held.map(({ event }) => event),
      ),
    ];
    const prompts = older.items.filter(isPrompt);
    held.forEach(({ event, name, restarts }, at) => {
      if (restarts && at) older.#restart();
      if (event === END) older.#first.note(END, undefined, () => older.#finish());
      else if (!older.#take(event, undefined, name)) unknown.push(event);
    });
    older.#flush();
    older.#reportUnknown(unknown);
    if (held.length === 0) older.#detection.end();
    return prompts.every((item) => older.store.holds(item)) ? older : undefined;
  }

  #join(hash: string, older: Transcript, held: readonly HeldEvent[]): void {
    const isTold = (problems: readonly Problem[], text: string): boolean =>
      problems.some(({ message }) => message === text);
    if (older.items.length) this.store.retract(({ message }) => message === EMPTY || message === UNKNOWN);
    for (const problem of older.problems) if (!isTold(this.problems, problem.message)) this.store.report(problem);
    const [first] = older.items;
    const again = older.#first.held.slice(older.#first.held.length - held.length);
    const shownFor = this.#model.history.prepend(older.#model, held, again);
    if (first) this.#pages.set(hash, shownFor(first));
    this.#first.takeOver(older.#first, shownFor);
  }

  /** Says whether the event was of a known format. */
  #take(event: unknown, line?: number, name?: string): boolean {
    const list = name === undefined ? this.#listIn(event) : undefined;
    if (list) return list.filter((each) => this.#take(each, line)).length > 0;
    if (this.#hasRemoved) this.#renewReadersAt(event);
    const offer = (): boolean => this.#offer(event, line);
    const read = name === undefined ? offer : () => this.#detection.readNamed(name, event, line, offer);
    if (this.#first.note(event, name, () => this.#contained(line, read)) === false) return false;
    if (this.#detection.isBehind) this.#flushAtPause();
    return line === undefined ? this.#understand() : (this.#hasUnderstood = true);
  }

  #flushAtPause(): void {
    const { takesHistory } = this.store;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.store.asHistory(takesHistory, () => this.#flush()), PAUSE_MS);
  }

  #flush(): void {
    clearTimeout(this.#pause);
    if (this.#detection.isBehind) this.#contained(undefined, () => this.#detection.flush());
  }

  #understand(): true {
    if (!this.#hasUnderstood) this.store.retract(({ message }) => message === UNKNOWN);
    return (this.#hasUnderstood = true);
  }

  /** A source with no lasting ids is passed over when it is read again, so only new readers bring back what was removed. */
  #renewReadersAt(event: unknown): void {
    this.#hasRemoved = false;
    // In the middle of a turn, an event like the first is only bookkeeping that comes often.
    if (this.#first.startWith(event) && (this.#first.restarts || this.store.unfinished.size === 0))
      this.#detection.renew();
  }

  /** A reader that throws costs only the event at hand. */
  #contained<Value>(line: number | undefined, read: () => Value): Value | undefined {
    try {
      return this.store.inOneStep(read);
    } catch (error) {
      this.store.report(withoutGaps({ line, ...problemOf(whyUnread(error)) }));
      return undefined;
    }
  }

  #offer(event: unknown, line: number | undefined): boolean {
    if (Array.isArray(event)) {
      if (this.#detection.isTuple(event)) return this.#detection.read({ tuple: event });
      return event.filter((each) => this.#contained(line, () => this.#offer(each, line)) !== false).length > 0;
    }
    if (!isFields(event)) return false;
    if (event.format !== SAVED_FORMAT) return this.#detection.read(event);
    this.store.asHistory(true, () => restore(event, this.#model));
    if (!this.#detection.hasRead) this.#detection = new Detection(this.#model, this.#format, new Memory(event.readers));
    return true;
  }
}
