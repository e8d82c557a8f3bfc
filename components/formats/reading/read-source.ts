import { inEnglish, listed, problemOf, worded, type Wording } from '../../language/wording.js';
import type { Problem } from '../../model/items.js';
import { ProblemList } from '../../model/problems.js';
import type { Store } from '../../model/store.js';
import { withoutGaps } from '../../text/narrow.js';
import { chunksOf, Decoding, type Source } from './chunks.js';
import { Lines, type Line } from './lines.js';
import { ServerSentEvents } from './server-sent-events.js';
import { CUT_OFF, type Found } from './values.js';

/** How long reading may keep the page from painting and answering. */
const SLICE_MS = 24;
export const EMPTY = inEnglish(worded('problemEmpty'));
export const UNKNOWN = inEnglish(worded('problemUnknown'));
export const NOT_TEXT = inEnglish(worded('problemNotText'));

const HEAD_LENGTH = 256;
/** A zero before any JSON. Such a file is not read on, for an archive or a database may hold pieces of a log. */
const BINARY_START = /^\0*[^\0{]+\0/;

/** Says whether the event was of a known format. `name` is that of a server-sent event. */
type Take = (event: unknown, line?: number, name?: string) => boolean;

/** A timer would wait a whole second in a background tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => {
    port1.onmessage = () => {
      port1.close();
      done();
    };
    port2.postMessage(0);
  });
}

/** The start of the last line of a source that ended in the middle of it. */
const cutLines = new WeakMap<Problem, string>();

function bytesOrText(chunk: unknown): string | Uint8Array | undefined {
  if (typeof chunk === 'string') return chunk;
  if (ArrayBuffer.isView(chunk)) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return chunk instanceof ArrayBuffer ? new Uint8Array(chunk) : undefined;
}

/** One pass over one source. */
export class SourceReading {
  readonly #store: Store;
  readonly #take: Take;
  readonly #name: string | undefined;
  readonly #signal?: AbortSignal;
  readonly #decoding = new Decoding();
  readonly #lines = new Lines();
  readonly #events = new ServerSentEvents();
  /** Held back until the source proves to be a transcript: any other file would give one for each line. */
  readonly #held = new ProblemList();
  readonly #earlierCuts: Problem[];
  #head = '';
  #lastText = '';
  #isEmpty = true;
  #isKnown = false;
  /** Unset once the page has had a turn, as while a chunk is waited for. */
  #sliceStart?: number;

  constructor(store: Store, take: Take, name: string | undefined, signal?: AbortSignal) {
    this.#store = store;
    this.#take = take;
    this.#name = name;
    this.#signal = signal;
    this.#earlierCuts = store.problems.filter((problem) => problem.source === name && cutLines.has(problem));
  }

  /** Rejects as soon as the signal aborts, also while the source is silent. */
  async read(source: Source): Promise<void> {
    const signal = this.#signal;
    signal?.throwIfAborted();
    let wake = (): void => undefined;
    const aborted = new Promise<void>((resolve) => (wake = resolve));
    signal?.addEventListener('abort', wake);
    try {
      await Promise.race([this.#readAll(source), aborted]);
      signal?.throwIfAborted();
    } finally {
      signal?.removeEventListener('abort', wake);
    }
  }

  async #readAll(source: Source): Promise<void> {
    for await (const chunk of chunksOf(source, this.#signal)) {
      this.#signal?.throwIfAborted();
      this.#startSlice();
      const piece = bytesOrText(chunk);
      if (piece === undefined) this.#takeEvent(chunk);
      else {
        for (const text of typeof piece === 'string' ? [piece] : this.#decoding.push(piece)) {
          this.#head += text.slice(0, HEAD_LENGTH - this.#head.length);
          if (!this.#isKnown && BINARY_START.test(this.#head))
            return this.#store.report(this.#problemOf(worded('problemNotText')));
          await this.#takeLines(this.#lines.push(text, typeof piece === 'string'));
        }
      }
      if (this.#isSliceOver) await this.#rest();
    }
    this.#signal?.throwIfAborted();
    await this.#takeLines([...this.#lines.push(this.#decoding.end(), false), ...this.#lines.end()]);
    for (const found of this.#events.end()) this.#handle(found);
    if (!this.#isKnown) this.#refuse();
  }

  async #takeLines(lines: Iterable<Line>): Promise<void> {
    for (const line of lines) {
      this.#note(line);
      for (const found of this.#events.push(line)) {
        this.#handle(found);
        this.#signal?.throwIfAborted();
        if (this.#isSliceOver) await this.#rest();
      }
    }
    for (const found of this.#events.flush()) this.#handle(found);
  }

  /** It is asked after every event, and `performance.now` costs four times as much. This clock may be set back. */
  get #isSliceOver(): boolean {
    return this.#sliceStart !== undefined && Math.abs(Date.now() - this.#sliceStart) > SLICE_MS;
  }

  #startSlice(): void {
    if (this.#sliceStart !== undefined) return;
    const start = (this.#sliceStart = Date.now());
    setTimeout(() => this.#sliceStart === start && (this.#sliceStart = undefined));
  }

  async #rest(): Promise<void> {
    this.#store.pausedReads++;
    await nextTask();
    this.#store.pausedReads--;
    this.#signal?.throwIfAborted();
    this.#sliceStart = undefined;
    this.#startSlice();
  }

  /** A line that an earlier read found cut off is no problem once it has come whole. */
  #note(line: Line): void {
    if (!('text' in line) || !line.text) return;
    this.#lastText = line.text;
    if (this.#earlierCuts.length === 0) return;
    const solved = this.#earlierCuts.find((problem) => {
      const start = cutLines.get(problem) ?? '';
      return problem.line === line.number && line.text.trimEnd().length > start.length && line.text.startsWith(start);
    });
    if (solved) this.#store.retract((problem) => problem === solved);
  }

  #problemOf(wording: Wording, line?: number): Problem {
    return withoutGaps({ source: this.#name, line, ...problemOf(wording) });
  }

  #handle(found: Found): void {
    if ('value' in found) return this.#takeEvent(found.value, found.line, found.name);
    this.#isEmpty = false;
    const problem = this.#problemOf(found.fault, found.line);
    if (found.fault === CUT_OFF || 'data:'.startsWith(this.#lastText)) cutLines.set(problem, this.#lastText.trimEnd());
    if (this.#isKnown) this.#store.report(problem);
    else this.#held.add(problem);
  }

  #takeEvent(event: unknown, line?: number, name?: string): void {
    this.#isEmpty = false;
    if (!this.#take(event, line, name) || this.#isKnown) return;
    this.#isKnown = true;
    this.#store.retract(({ message }) => message === EMPTY);
    for (const problem of this.#held.replay(this.#name)) this.#store.report(problem);
  }

  #refuse(): void {
    const [first, second] = this.#held.all;
    if (this.#isEmpty) {
      // Among a log's files, or as one reconnect of many, an empty source is nothing to report.
      if (this.#store.items.length === 0) this.#store.report(this.#problemOf(worded('problemEmpty')));
    } else if (first && cutLines.has(first) && !second) this.#store.report(first);
    else if (/\0|^\uFFFD/.test(this.#head)) this.#store.report(this.#problemOf(worded('problemNotText')));
    else {
      const unknown = worded('problemUnknown');
      const cause = first?.wording && worded('problemAtLine', { line: String(first.line), message: first.wording });
      this.#store.report(this.#problemOf(cause ? listed('sentenceSeparator', [unknown, cause]) : unknown));
    }
  }
}
