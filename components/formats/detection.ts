import type { Model } from '../model/model.js';
import { TranscriptWriter } from '../model/writer.js';
import { asFields, asList, isFields, type Fields } from '../text/narrow.js';
import { isSameValue } from '../text/same-value.js';
import type { Format, FormatReader } from './format.js';
import { MARKS, ownFormats, readers, type FormatName } from './registry.js';
import { writeStreamError } from './stream-error.js';

const NAMES = Object.keys(MARKS) as FormatName[];

/** Several formats write a message as a bare role and content, and this one reads those that no other claims. */
const PLAIN: FormatName = 'anthropic';

/** What was made of plain messages while no event had shown their format. */
interface Guess {
  readonly first: Fields;
  readonly itemIds: string[];
}

/** Hands each of one transcript's events to the reader of its format. */
export class Detection {
  readonly #model: Model;
  readonly #writer: TranscriptWriter;
  readonly #only?: FormatName;
  readonly #made = new Map<Format, FormatReader>();
  /** The format of the last event that bore a mark. */
  #current?: FormatName;
  #hasSeenMark = false;
  #guess?: Guess;

  constructor(model: Model, only?: FormatName) {
    this.#model = model;
    this.#writer = new TranscriptWriter(model);
    this.#only = only;
  }

  /** A source starts, or a list whose plain messages are of the same format as its marked ones. */
  restart(events?: readonly unknown[]): void {
    const marked = events && this.#markAmong(events);
    // A list that is cut back to its plain messages is still of its format.
    if (marked || !events) this.#current = marked;
    if (marked) this.#takeBackGuess(marked, events);
    const name = this.#only ?? this.#current ?? (events && PLAIN);
    const format = name && readers.get(name);
    if (format) this.#readerOf(format);
    for (const reader of this.#made.values()) reader.restart?.(events);
  }

  /** A format takes this list for one event. Its reader gets it as `{ tuple }`. */
  isTuple(list: readonly unknown[]): boolean {
    return this.#isMarked({ tuple: list });
  }

  /** Says whether the event was of a known format. */
  read(event: Fields): boolean {
    if (this.#only) return this.#readAs(this.#only, event);
    if (this.#readAsOwn(event)) return true;
    const marked = this.#markOf(event) ?? this.#markAmong(asList(event.messages));
    if (!marked) return (this.#current !== undefined && this.#readAs(this.#current, event)) || this.#readPlain(event);
    if (event.messages) this.#takeBackGuess(marked, asList(event.messages));
    this.#hasSeenMark = true;
    this.#guess = undefined;
    return this.#readAs((this.#current = marked), event);
  }

  /** A server-sent event. A format that needs its name marks, and gets, `{ event, data }`. Others get the data alone. */
  readNamed(name: string, data: unknown, line: number | undefined, readData: () => boolean): boolean {
    const envelope = { event: name, data };
    if (this.#isMarked(envelope)) return this.read(envelope);
    const isBareError = name === 'error' && asFields(data).type === undefined;
    if ((!isBareError && readData()) || (!this.#only && this.#readAsOwn(envelope))) return true;
    if (name === 'error') writeStreamError(this.#writer, data, line);
    return name === 'error';
  }

  end(): void {
    for (const reader of this.#made.values()) reader.end?.();
  }

  #isMarked(event: Fields): boolean {
    return this.#only ? NAMES.includes(this.#only) && MARKS[this.#only](event) : this.#markOf(event) !== undefined;
  }

  #markOf(event: Fields): FormatName | undefined {
    return this.#current && MARKS[this.#current](event) ? this.#current : NAMES.find((name) => MARKS[name](event));
  }

  #markAmong(events: readonly unknown[]): FormatName | undefined {
    for (const event of events) {
      const marked = isFields(event) && this.#markOf(event);
      if (marked) return marked;
    }
    return undefined;
  }

  #readAsOwn(event: Fields): boolean {
    return ownFormats.some(({ format }) => this.#readerOf(format).read(event));
  }

  #readPlain(event: Fields): boolean {
    if (this.#hasSeenMark) return this.#readAs(PLAIN, event);
    const { store } = this.#model;
    const count = store.items.length;
    if (!this.#readAs(PLAIN, event)) return false;
    this.#guess ??= { first: asFields(asList(event.messages)[0] ?? event), itemIds: [] };
    for (const { id } of store.items.slice(count)) this.#guess.itemIds.push(id);
    return true;
  }

  /** A list that began with plain messages has grown, and shows its format. That format's reader now reads all of it. */
  #takeBackGuess(name: FormatName, events: readonly unknown[]): void {
    const guess = this.#guess;
    const plain = readers.get(PLAIN);
    if (!guess || !plain || name === PLAIN || !readers.has(name)) return;
    const { role, content } = guess.first;
    if (!events.map(asFields).some((event) => event.role === role && isSameValue(event.content, content))) return;
    for (const id of guess.itemIds.toReversed()) this.#writer.remove(id);
    this.#made.delete(plain);
    this.#guess = undefined;
  }

  #readAs(name: FormatName, event: Fields): boolean {
    const format = readers.get(name);
    if (format) return this.#readerOf(format).read(event);
    this.#writer.report(
      NAMES.includes(name)
        ? `This is in the ${name} format. To read it, import 'tool-blocks/formats/${name}'.`
        : `Unknown format "${name}". Use one of ${NAMES.toSorted().join(', ')}.`,
    );
    return true;
  }

  #readerOf(format: Format): FormatReader {
    let reader = this.#made.get(format);
    if (!reader) this.#made.set(format, (reader = format(this.#writer)));
    return reader;
  }
}
