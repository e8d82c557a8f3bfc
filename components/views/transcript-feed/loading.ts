import type { FormatName } from '../../formats/registry.js';
import { Transcript } from '../../transcript/transcript.js';

/** The reading of one `src`. */
export class Loading {
  readonly src: string;
  readonly format?: FormatName;
  readonly transcript: Transcript;
  /** Why it failed, if it did. */
  failure?: string;
  readonly #onFailure: () => void;
  #attempt?: AbortController;
  #isOver = false;

  constructor(src: string, format: FormatName | undefined, onFailure: () => void) {
    this.src = src;
    this.format = format;
    this.transcript = new Transcript({ format });
    this.#onFailure = onFailure;
  }

  /** After a pause it reads from the start again, which changes nothing that was already read. */
  start(): void {
    if (!this.#attempt && !this.#isOver) void this.#read((this.#attempt = new AbortController()).signal);
  }

  pause(): void {
    this.#attempt?.abort();
    this.#attempt = undefined;
  }

  async #read(signal: AbortSignal): Promise<void> {
    try {
      await this.transcript.read(await fetch(this.src, { signal }), { signal });
    } catch (error) {
      if (signal.aborted) return;
      this.failure = error instanceof Error ? error.message : String(error);
      this.#onFailure();
    }
    this.#isOver = true;
    this.transcript.end();
  }
}
