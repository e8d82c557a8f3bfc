import { actionOf } from '../actions/derive.js';
import { Detection } from '../formats/detection.js';
import type { FormatName } from '../formats/registry.js';
import type { Change, Item, Owner, Problem, RunStatus } from '../model/items.js';
import type { Verdict } from '../model/approvals.js';
import { Model } from '../model/model.js';
import { asFields, isFields, withoutGaps } from '../text/narrow.js';
import type { Source } from '../formats/reading/chunks.js';
import { EMPTY, SourceReading, UNKNOWN } from '../formats/reading/read-source.js';
import { restore, save, SAVED_FORMAT, type SavedTranscript } from '../model/saving.js';
import { TranscriptWriter } from '../model/writer.js';

export interface TranscriptOptions {
  /** Reads every event as this format, with no guessing. */
  readonly format?: FormatName | undefined;
}

/** What an agent did, read from events of any known format. It needs no DOM. */
export class Transcript extends TranscriptWriter {
  readonly #detection: Detection;
  readonly #model: Model;
  readonly #format?: FormatName;
  #reads = 0;
  #hasUnderstood = false;

  constructor({ format }: TranscriptOptions = {}) {
    const model = new Model(actionOf);
    super(model);
    this.#model = model;
    this.#format = format;
    this.#detection = new Detection(model, format);
  }

  /** What could not be read, and why. */
  get problems(): readonly Problem[] {
    return this.store.problems;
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
    return this.store.resting > 0;
  }

  /** `end` was called, and nothing has changed since. */
  get ended(): boolean {
    return this.store.ended;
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
    if (typeof event === 'string') {
      try {
        event = JSON.parse(event.replace(/^\uFEFF/, ''));
      } catch {
        return this.store.report({ message: 'The text given to push() is not JSON. Use read() for a whole log.' });
      }
    }
    const list = Array.isArray(event) && !this.#detection.isTuple(event) ? (event as unknown[]) : undefined;
    this.store.inOneStep(() => {
      if (list) this.#contained(undefined, () => void this.#detection.restart(list));
      const unknown = (list ?? [event]).filter((each) => !this.#take(each));
      if (unknown.length && !this.#hasUnderstood) this.store.report({ message: UNKNOWN });
      // New types of record appear all the time, and are passed over.
      if (this.#hasUnderstood && unknown.some((each) => typeof asFields(each).type !== 'string'))
        this.store.report({ message: 'An event is in no known format.' });
    });
  }

  /** Takes older history, in any form that `push` takes, and places it before what is there. */
  prepend(events: unknown): void {
    const older = new Transcript({ format: this.#format });
    older.push(events);
    older.#detection.end();
    this.store.inOneStep(() => this.#model.history.prepend(older.#model));
    if (older.items.length) this.store.retract(({ message }) => message === EMPTY);
  }

  /** Reads a source as it arrives. Bad content goes to `problems`; only a source that fails rejects. */
  async read(source: Source, { signal }: { signal?: AbortSignal | undefined } = {}): Promise<void> {
    this.#detection.restart();
    this.#reads++;
    this.store.notify({ type: 'state' });
    try {
      await new SourceReading(this.store, (event, line, name) => this.#take(event, line, name), signal).read(source);
    } finally {
      this.#reads--;
      this.store.notify({ type: 'state' });
    }
  }

  /** No more is coming: what still runs becomes `interrupted`, and what someone else was to answer, `unanswered`. */
  end(): void {
    this.#detection.end();
    if (this.store.ended) return;
    for (const item of [...this.store.unfinished])
      if (item.kind !== 'call' || !this.ledger.leaveUnanswered(item)) this.cutOff(item);
    this.store.run.stop();
    this.store.ended = true;
    this.store.notify({ type: 'state' });
  }

  /** Records the reader's answer. The first one stands, until the source gives its own. */
  override decide(callId: string, verdict: Verdict): void {
    this.ledger.approvals.decideLocally(callId, verdict);
  }

  /** Takes back the reader's answer, as when it could not be sent. The call is `awaiting` again. */
  reopenApproval(callId: string): void {
    this.ledger.approvals.reopen(callId);
  }

  toJSON(): SavedTranscript {
    return save(this.store, this.ledger);
  }

  /** Says whether the event was of a known format. */
  #take(event: unknown, line?: number, name?: string): boolean {
    const isKnown = this.#contained(line, () =>
      name === undefined
        ? this.#offer(event, line)
        : this.#detection.readNamed(name, event, line, () => this.#offer(event, line)),
    );
    if (isKnown === false) return false;
    if (!this.#hasUnderstood && line === undefined) this.store.retract(({ message }) => message === UNKNOWN);
    return (this.#hasUnderstood = true);
  }

  /** A reader that throws costs only the event at hand. */
  #contained<Value>(line: number | undefined, read: () => Value): Value | undefined {
    try {
      return this.store.inOneStep(read);
    } catch (error) {
      this.store.report(withoutGaps({ line, message: `It could not be read: ${String(error)}` }));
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
    restore(event, this.store, this.ledger);
    return true;
  }
}
