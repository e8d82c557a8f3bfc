import { MAX_LINE_LENGTH, MAX_SAVED_LENGTH } from '../../model/limits.js';
import { parseJson } from '../../text/narrow.js';
import { SAVED_FORMAT } from '../../model/saving.js';

export type Line = { readonly number: number } & ({ readonly text: string } | { readonly fault: string });

const SAVED_START = new RegExp(`^\\s*\\{\\s*"format":\\s*"${SAVED_FORMAT}"`);
const NEWLINE = 0x0a;

/** The most text that may follow this start of a value. */
export const limitFor = (start: string): number =>
  SAVED_START.test(start.slice(0, 80)) ? MAX_SAVED_LENGTH : MAX_LINE_LENGTH;

export const tooLong = (limit: number): string => `It is longer than the limit of ${limit / 2 ** 20} MB.`;

const newDecoder = (): TextDecoder => new TextDecoder('utf-8', { fatal: true });

/** Cuts chunks of text or bytes into numbered lines. */
export class Lines {
  #decoder = newDecoder();
  #number = 1;
  #text = '';
  #limit = MAX_LINE_LENGTH;
  /** The line has been refused, and the rest of it is passed over. */
  #refused = false;

  *push(chunk: string | Uint8Array): Generator<Line> {
    const isText = typeof chunk === 'string';
    const startsLine = !this.#text && !this.#refused;
    for (let at = 0; at < chunk.length;) {
      const found = isText ? chunk.indexOf('\n', at) : chunk.indexOf(NEWLINE, at);
      const end = found < 0 ? chunk.length : found;
      yield* this.#add(isText ? chunk.slice(at, end) : chunk.subarray(at, end), found >= 0);
      at = end + 1;
    }
    // A socket's messages are whole values with no line break after them.
    if (
      isText &&
      startsLine &&
      this.#text.length === chunk.length &&
      /^\{/.test(chunk) &&
      chunk.endsWith('}') &&
      parseJson(chunk)
    ) {
      this.#text = '';
      yield { number: this.#number, text: chunk };
    }
  }

  *end(): Generator<Line> {
    // A character that was cut in half is dropped, and the line is then found to be cut off.
    yield* this.#add('', true);
  }

  *#add(piece: string | Uint8Array, ends: boolean): Generator<Line> {
    const number = this.#number;
    const fault = this.#refused ? undefined : this.#extend(piece, ends);
    if (fault) {
      this.#refused = true;
      this.#text = '';
      this.#decoder = newDecoder();
      yield { number, fault };
    }
    if (!ends) return;
    const text = this.#text;
    this.#text = '';
    this.#limit = MAX_LINE_LENGTH;
    this.#refused = false;
    this.#number++;
    if (text) yield { number, text };
  }

  #extend(piece: string | Uint8Array, ends: boolean): string | undefined {
    try {
      this.#text += typeof piece === 'string' ? piece : this.#decoder.decode(piece, { stream: !ends });
    } catch (error) {
      return error instanceof TypeError ? 'It is not UTF-8 text. Save the file as UTF-8.' : tooLong(this.#limit);
    }
    if (this.#text.length > this.#limit) this.#limit = limitFor(this.#text);
    return this.#text.length > this.#limit ? tooLong(this.#limit) : undefined;
  }
}
