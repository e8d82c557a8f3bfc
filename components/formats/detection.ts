import type { Problem } from '../model/items.js';
import type { TranscriptWriter } from '../model/writer.js';
import { isFields, type Fields } from '../text/narrow.js';
import type { Format, FormatReader } from './format.js';
import { MARKS, ownFormats, readers, type FormatName } from './registry.js';

const NAMES = Object.keys(MARKS) as FormatName[];

/** Several formats write a message as a bare role and content, and this one reads those that no other claims. */
const PLAIN: FormatName = 'anthropic';

/** Hands each of one transcript's events to the reader of its format. */
export class Detection {
  readonly #writer: TranscriptWriter;
  readonly #report: (problem: Problem) => void;
  readonly #only?: FormatName;
  readonly #made = new Map<Format, FormatReader>();
  /** The format of the last event that bore a mark. */
  #current?: FormatName;

  constructor(writer: TranscriptWriter, report: (problem: Problem) => void, only?: FormatName) {
    this.#writer = writer;
    this.#report = report;
    this.#only = only;
  }

  /** A source starts, or a list whose plain messages are of the same format as its marked ones. */
  restart(events?: readonly unknown[]): void {
    const marked = events?.find((event) => isFields(event) && this.#markOf(event));
    this.#current = isFields(marked) ? this.#markOf(marked) : undefined;
    const name = this.#only ?? this.#current;
    const format = name && readers.get(name);
    if (format) this.#readerOf(format);
    for (const reader of this.#made.values()) reader.restart?.(events);
  }

  /** Says whether the event was of a known format. */
  read(event: Fields): boolean {
    if (this.#only) return this.#readAs(this.#only, event);
    if (ownFormats.some(({ format }) => this.#readerOf(format).read(event))) return true;
    const marked = this.#markOf(event);
    if (marked) return this.#readAs((this.#current = marked), event);
    return (this.#current !== undefined && this.#readAs(this.#current, event)) || this.#readAs(PLAIN, event);
  }

  end(): void {
    for (const reader of this.#made.values()) reader.end?.();
  }

  #markOf(event: Fields): FormatName | undefined {
    return this.#current && MARKS[this.#current](event) ? this.#current : NAMES.find((name) => MARKS[name](event));
  }

  #readAs(name: FormatName, event: Fields): boolean {
    const format = readers.get(name);
    if (format) return this.#readerOf(format).read(event);
    const message = NAMES.includes(name)
      ? `This is in the ${name} format. To read it, import 'tool-blocks/formats/${name}'.`
      : `Unknown format "${name}". Use one of ${NAMES.toSorted().join(', ')}.`;
    this.#report({ message });
    return true;
  }

  #readerOf(format: Format): FormatReader {
    let reader = this.#made.get(format);
    if (!reader) this.#made.set(format, (reader = format(this.#writer)));
    return reader;
  }
}
