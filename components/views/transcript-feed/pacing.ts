import type { Change, Item } from '../../model/items.js';

const BUFFER_WORDS = 40;
const BUFFER_MS = 2500;

export interface PacingSettings {
  readonly throttle: number;
  readonly buffer: boolean;
  readonly bufferFences: string;
}

const isStreaming = (item: Item): boolean =>
  'streaming' in item ? item.streaming : item.kind === 'call' && item.status === 'streaming';

let segmenter: Intl.Segmenter | undefined;

/** Chinese and Japanese have no spaces to count. */
function countWords(text: string): number {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  let count = 0;
  for (const { isWordLike } of segmenter.segment(text)) if (isWordLike && ++count >= BUFFER_WORDS) break;
  return count;
}

/** Decides when the model's changes are painted. The model itself is never delayed. */
export class Pacing {
  /** A turn's first text, while the buffer holds it back. */
  held?: Item;
  readonly #settings: PacingSettings;
  readonly #flush: () => void;
  #lastFlush = -Infinity;
  #throttleTimer?: ReturnType<typeof setTimeout>;
  #bufferTimer?: ReturnType<typeof setTimeout>;
  #awaitsFirstText = true;
  /** Thinking that has started, but has no text yet. */
  #blank?: Item;

  constructor(settings: PacingSettings, flush: () => void) {
    this.#settings = settings;
    this.#flush = flush;
  }

  note(change: Change, isOver: boolean): void {
    if (change.type === 'append' && !change.owner) this.#noteAppended(change.item);
    const releases = this.held !== undefined && (isOver || this.#releases(change));
    if (releases) this.release();
    else if (change.type === 'delta' && change.item !== this.#blank) this.#flushSoon();
    else this.#flushNow('item' in change && isStreaming(change.item));
    if (isOver) this.#awaitsFirstText = true;
    if (change.type === 'delta' && change.item === this.#blank) this.#blank = undefined;
    if (change.type === 'append' && change.item.kind === 'thinking' && !change.item.text) this.#blank = change.item;
  }

  release(): void {
    clearTimeout(this.#bufferTimer);
    this.held = undefined;
    this.#flushNow();
  }

  stop(): void {
    clearTimeout(this.#throttleTimer);
    clearTimeout(this.#bufferTimer);
    this.held = this.#throttleTimer = undefined;
  }

  #noteAppended(item: Item): void {
    if (item.kind === 'turn-end' || (item.kind === 'message' && item.from === 'user')) this.#awaitsFirstText = true;
    else if (item.kind === 'message' && this.#awaitsFirstText) {
      this.#awaitsFirstText = false;
      if (!this.#settings.buffer || !item.streaming) return;
      this.held = item;
      this.#bufferTimer = setTimeout(() => this.release(), BUFFER_MS);
    }
  }

  #releases(change: Change): boolean {
    const { held } = this;
    if (held?.kind !== 'message' || !('item' in change)) return false;
    if (change.item !== held) return change.type === 'append' && !change.owner;
    const fences = String(this.#settings.bufferFences)
      .split(/[\s,]+/)
      .filter(Boolean);
    return (
      !held.streaming ||
      fences.some((name) => held.text.includes(`\`\`\`${name}`)) ||
      countWords(held.text) >= BUFFER_WORDS
    );
  }

  #flushSoon(): void {
    const wait = this.#lastFlush + Number(this.#settings.throttle) - performance.now();
    if (!(wait > 0)) this.#flushNow();
    else this.#throttleTimer ??= setTimeout(() => this.#flushNow(), wait);
  }

  /** Only text starts the throttle's wait, and reading the clock for each event of a long log would be felt. */
  #flushNow(isText = true): void {
    if (this.#throttleTimer !== undefined) clearTimeout(this.#throttleTimer);
    this.#throttleTimer = undefined;
    if (isText) this.#lastFlush = performance.now();
    this.#flush();
  }
}
