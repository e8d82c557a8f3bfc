import type { Problem } from '../../model/items.js';
import { MAX_PROBLEMS } from '../../model/limits.js';
import type { Store } from '../../model/store.js';
import { chunksOf, type Source } from './chunks.js';
import { Lines, type Line } from './lines.js';
import { CUT_OFF, Values, type Found } from './values.js';

/** How long reading may keep the page from painting and answering. */
const SLICE_MS = 24;
/** A chunk that takes this long to come was waited for, and the page was free meanwhile. */
const WAIT_MS = 8;
const EMPTY = 'The transcript is empty.';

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

/** One pass over one source. `take` says whether an event was of a known format. */
export class SourceReading {
  readonly #store: Store;
  readonly #take: (event: unknown, line?: number) => boolean;
  readonly #lines = new Lines();
  readonly #values = new Values();
  /** Held back until the source proves to be a transcript: any other file would give one for each line. */
  readonly #held: Problem[] = [];
  readonly #earlierCuts: Problem[];
  #lastText = '';
  #isEmpty = true;
  #isKnown = false;

  constructor(store: Store, take: (event: unknown, line?: number) => boolean) {
    this.#store = store;
    this.#take = take;
    this.#earlierCuts = store.problems.filter((problem) => cutLines.has(problem));
  }

  async read(source: Source, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    let sliceEnd = performance.now() + SLICE_MS;
    let lastChunk = performance.now();
    const rest = async (): Promise<void> => {
      this.#store.resting++;
      await nextTask();
      this.#store.resting--;
      signal?.throwIfAborted();
      sliceEnd = performance.now() + SLICE_MS;
    };
    const takeLines = async (lines: Iterable<Line>): Promise<void> => {
      for (const line of lines) {
        this.#note(line);
        for (const found of this.#values.push(line)) {
          this.#handle(found);
          if (performance.now() > sliceEnd) await rest();
        }
      }
    };
    for await (const chunk of chunksOf(source, signal)) {
      signal?.throwIfAborted();
      const now = performance.now();
      if (now - lastChunk > WAIT_MS) sliceEnd = now + SLICE_MS;
      if (typeof chunk === 'string') await takeLines(this.#lines.push(chunk));
      else if (ArrayBuffer.isView(chunk))
        await takeLines(this.#lines.push(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)));
      else if (chunk instanceof ArrayBuffer) await takeLines(this.#lines.push(new Uint8Array(chunk)));
      else this.#takeEvent(chunk);
      lastChunk = typeof chunk === 'string' || ArrayBuffer.isView(chunk) ? performance.now() : now;
      if (lastChunk > sliceEnd) await rest();
    }
    signal?.throwIfAborted();
    await takeLines(this.#lines.end());
    for (const found of this.#values.end()) this.#handle(found);
    if (!this.#isKnown) this.#refuse();
  }

  /** A line that an earlier read found cut off is no problem once it has come whole. */
  #note(line: Line): void {
    if (!('text' in line)) return;
    this.#lastText = line.text;
    const solved = this.#earlierCuts.find((problem) => {
      const start = cutLines.get(problem) ?? '';
      return problem.line === line.number && line.text.trimEnd().length > start.length && line.text.startsWith(start);
    });
    if (solved) this.#store.retract((problem) => problem === solved);
  }

  #handle(found: Found): void {
    if ('value' in found) return this.#takeEvent(found.value, found.line);
    this.#isEmpty = false;
    const problem = { line: found.line, message: found.fault };
    if (found.fault === CUT_OFF || 'data:'.startsWith(this.#lastText)) cutLines.set(problem, this.#lastText.trimEnd());
    if (this.#isKnown) this.#store.report(problem);
    else if (this.#held.length < MAX_PROBLEMS) this.#held.push(problem);
  }

  #takeEvent(event: unknown, line?: number): void {
    this.#isEmpty = false;
    if (!this.#take(event, line) || this.#isKnown) return;
    this.#isKnown = true;
    this.#store.retract(({ message }) => message === EMPTY);
    for (const problem of this.#held) this.#store.report(problem);
  }

  #refuse(): void {
    const [first] = this.#held;
    if (this.#isEmpty) {
      // Among a log's files, or as one reconnect of many, an empty source is nothing to report.
      if (this.#store.items.length === 0) this.#store.report({ message: EMPTY });
    } else if (first && cutLines.has(first) && this.#held.length === 1) this.#store.report(first);
    else {
      const cause = first ? ` Line ${first.line}: ${first.message}` : '';
      this.#store.report({ message: `This is not a transcript in any known format.${cause}` });
    }
  }
}
