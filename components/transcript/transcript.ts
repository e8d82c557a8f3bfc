import { actionOf } from '../actions/derive.js';
import { Detection } from '../formats/detection.js';
import type { FormatName } from '../formats/registry.js';
import type { Change, Item, Owner, Problem, RunStatus } from '../model/items.js';
import type { Verdict } from '../model/approvals.js';
import { Model } from '../model/model.js';
import { isFields, withoutGaps, type Fields } from '../text/narrow.js';
import type { Source } from '../formats/reading/chunks.js';
import { SourceReading } from '../formats/reading/read-source.js';
import { restore, save, SAVED_FORMAT, type SavedTranscript } from '../model/saving.js';
import { TranscriptWriter } from '../model/writer.js';

export interface TranscriptOptions {
  /** Reads every event as this format, with no guessing. */
  readonly format?: FormatName | undefined;
}

/** What an agent did, read from events of any known format. It needs no DOM. */
export class Transcript extends TranscriptWriter {
  readonly #detection: Detection;
  #reads = 0;

  constructor({ format }: TranscriptOptions = {}) {
    const model = new Model(actionOf);
    super(model);
    this.#detection = new Detection(new TranscriptWriter(model), (problem) => this.store.report(problem), format);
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
    const isList = Array.isArray(event);
    const events: readonly unknown[] = Array.isArray(event) ? event : [event];
    if (isList) this.#detection.restart(events);
    for (const each of events) {
      // New types of record appear all the time, and are passed over.
      if (!this.#take(each) && !(isFields(each) && typeof each.type === 'string')) {
        this.store.report({ message: 'An event is in no known format.' });
      }
    }
  }

  /** Reads a source as it arrives. Bad content goes to `problems`; only a source that fails rejects. */
  async read(source: Source, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    this.#detection.restart();
    this.#reads++;
    this.store.notify({ type: 'state' });
    try {
      await new SourceReading(this.store, (event, line) => this.#take(event, line)).read(source, signal);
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

  #take(event: unknown, line?: number): boolean {
    try {
      if (Array.isArray(event)) return event.filter((each) => isFields(each) && this.#offer(each)).length > 0;
      return isFields(event) && this.#offer(event);
    } catch (error) {
      this.store.report(withoutGaps({ line, message: `It could not be read: ${String(error)}` }));
      return true;
    }
  }

  #offer(event: Fields): boolean {
    if (event.format !== SAVED_FORMAT) return this.#detection.read(event);
    restore(event, this.store, this.ledger);
    return true;
  }
}
