import { worded } from '../language/wording.js';
import type { Change, Item } from '../model/items.js';
import { Memory, type SavedMemory } from '../model/memory.js';
import type { Model } from '../model/model.js';
import { isPrompt } from '../model/nesting.js';
import { TranscriptWriter } from '../model/writer.js';
import { fingerprint } from '../text/fingerprint.js';
import { jsonOf } from '../text/json-text.js';
import { asFields, asList, asWords, isFields, textUnder, type Fields } from '../text/narrow.js';
import { Conversation, IDS } from './conversation/conversation.js';
import type { CreateReader, FormatReader } from './format.js';
import { formatNamed, knownFormats, unmarkedFormats, type FormatName } from './registry.js';

const PLAIN_FIELDS = new Set(['id', 'role', 'content', 'name', 'metadata']);
const ERROR_FIELDS = ['message', 'error', 'detail', 'errorText'];

const hasMark = (event: Fields, name: string): boolean => formatNamed(name)?.marks?.(event) === true;

/** Several formats write a message as a bare role and content. AG-UI's have an id, which proves nothing. */
const isPlain = (event: Fields): boolean =>
  event.role !== 'reasoning' && event.role !== 'activity' && Object.keys(event).every((key) => PLAIN_FIELDS.has(key));

const bears = (event: Fields, name: string): boolean => hasMark(event, name) && !(name === 'ag-ui' && isPlain(event));

const gistOf = ({ role, content }: Fields): string => fingerprint(jsonOf([role, content]));

/** Hands each of one transcript's events to the reader of its format. */
export class Detection {
  /** An event of a format has come, so what the readers keep is this transcript's own. */
  hasRead = false;
  readonly #model: Model;
  readonly #writer: TranscriptWriter;
  readonly #only?: FormatName;
  readonly #memory: Memory;
  readonly #conversations = new Map<string, Conversation>();
  readonly #readers = new Map<CreateReader, FormatReader>();
  readonly #kept: {
    /** The formats that have been read. */
    used: Set<string>;
    /** The format of the last event that bore a mark. */
    current?: string;
    /** What a reader made of plain messages on a guess. */
    guess?: { readonly name: string; readonly itemIds: string[]; first: string };
  };

  constructor(model: Model, only?: FormatName, memory = new Memory()) {
    this.#model = model;
    this.#writer = new TranscriptWriter(model);
    this.#only = only;
    this.#memory = memory;
    this.#kept = memory.remember('detection', { used: new Set() });
    for (const name of this.#kept.used) this.#readerOf(name);
  }

  save(): SavedMemory | undefined {
    return this.#kept.used.size ? this.#memory.save() : undefined;
  }

  /** A source starts, or a list whose plain messages are of the same format as its marked ones. */
  restart(events?: readonly unknown[]): void {
    const marked = events && this.#markAmong(events);
    // A list that is cut back to its plain messages is still of its format. A source goes on from a save in its format.
    if (marked || (!events && this.hasRead)) this.#kept.current = marked;
    if (marked) this.#takeBackGuess(marked, events);
    else if (this.#kept.guess && isFields(events?.[0])) this.#kept.guess.first = gistOf(events[0]);
    for (const { replays } of this.#conversations.values()) replays.restart();
    for (const reader of this.#readers.values()) reader.restart?.(events);
  }

  /** Returns the function that brings the readers back to their place in the source that they are reading. */
  bookmark(): () => void {
    const replays = Array.from(this.#conversations.values(), (conversation) => conversation.replays);
    const returns = [...replays, ...this.#readers.values()].map((each) => each.bookmark?.());
    return () => returns.forEach((goBack) => goBack?.());
  }

  /** Says whether a pushed array was a list of messages, and has thus been read. */
  readList(list: readonly unknown[]): boolean {
    const messages = list.filter(isFields);
    const [first] = messages.length === list.length ? messages : [];
    const read = (name: string): boolean => this.#readerOf(name)?.readList?.(messages) === true && this.#use(name);
    const name = this.#only ?? this.#kept.current;
    if (first && (name === undefined ? this.#guess(first, read) : read(name))) return true;
    for (const conversation of this.#conversations.values()) conversation.noteBatch(list.length === 0);
    return false;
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
    if (marked && event.messages) this.#takeBackGuess(marked, asList(event.messages));
    if (marked) return this.#readAs((this.#kept.current = marked), event);
    if (this.#kept.current !== undefined && this.#readAs(this.#kept.current, event)) return true;
    return this.#guess(asFields(asList(event.messages)[0] ?? event), (name) => this.#readAs(name, event));
  }

  /** A server-sent event. A format that needs its name marks, and gets, `{ event, data }`. Others get the data alone. */
  readNamed(name: string, data: unknown, line: number | undefined, readData: () => boolean): boolean {
    const envelope = { event: name, data };
    if (this.#isMarked(envelope)) return this.read(envelope);
    const isBareError = name === 'error' && asFields(data).type === undefined;
    if ((!isBareError && readData()) || (!this.#only && this.#readAsOwn(envelope))) return true;
    if (name === 'error') this.#writeError(data, line);
    return name === 'error';
  }

  /** Whether the event is for a reader that puts its events in order by itself. */
  isSorted(event: unknown): boolean {
    return [...this.#kept.used].some(
      (name) => hasMark(asFields(event), name) && this.#readerOf(name)?.sorts?.(asFields(event)),
    );
  }

  get isBehind(): boolean {
    for (const reader of this.#readers.values()) if (reader.isBehind) return true;
    return false;
  }

  flush(): void {
    for (const reader of this.#readers.values()) reader.flush?.();
  }

  end(): void {
    this.flush();
    for (const reader of this.#readers.values()) reader.end?.();
    for (const conversation of this.#conversations.values()) conversation.tidy();
  }

  noteRemoved(item: Item): void {
    for (const conversation of this.#conversations.values()) conversation.noteRemoved(item);
  }

  /** The readers start afresh. Each item keeps its id. */
  renew(): void {
    this.#memory.forgetAllBut((name) => name === 'detection' || name.endsWith(` ${IDS}`));
    this.#conversations.clear();
    this.#readers.clear();
  }

  /** An error that no format reads. It is named by its prompt, line and words, so that a replay adds nothing. */
  #writeError(data: unknown, line: number | undefined): void {
    const text =
      asWords(data) ??
      textUnder(asFields(data).error, ERROR_FIELDS) ??
      textUnder(data, ERROR_FIELDS) ??
      JSON.stringify(data);
    const id = `stream-error:${fingerprint(`${this.#writer.items.findLast(isPrompt)?.id} ${line} ${text}`)}`;
    if (this.#writer.addNotice({ id, topic: 'error', text })) this.#writer.stop();
  }

  #isMarked(event: Fields): boolean {
    return this.#only ? hasMark(event, this.#only) : this.#markOf(event) !== undefined;
  }

  #markOf(event: Fields): string | undefined {
    const { current } = this.#kept;
    const isKept = current && (bears(event, current) || this.#readerOf(current)?.keeps?.(event));
    return isKept ? current : knownFormats().find(({ name }) => bears(event, name))?.name;
  }

  #markAmong(events: readonly unknown[]): string | undefined {
    for (const event of events) {
      const marked = isFields(event) && this.#markOf(event);
      if (marked) return marked;
    }
    return undefined;
  }

  #readAsOwn(event: Fields): boolean {
    return unmarkedFormats().some(({ name }) => this.#readerOf(name)?.read(event));
  }

  /** Has plain messages read while no event has shown their format. After one with no id, the list is not AG-UI's. */
  #guess(first: Fields, read: (name: string) => boolean): boolean {
    const earlier = this.#kept.guess;
    const name = earlier?.name !== 'anthropic' && hasMark(first, 'ag-ui') ? 'ag-ui' : 'anthropic';
    const itemIds = earlier?.name === name ? earlier.itemIds : [];
    const { listeners } = this.#model.store;
    const note = (change: Change): unknown => change.type === 'append' && itemIds.push(change.item.id);
    listeners.add(note);
    try {
      if (!read(name)) return false;
    } finally {
      listeners.delete(note);
    }
    if (earlier?.name !== name) this.#kept.guess = { name, itemIds, first: gistOf(first) };
    return true;
  }

  /** A list that began with plain messages has grown, and shows its format. That format's reader now reads all of it. */
  #takeBackGuess(name: string, events: readonly unknown[]): void {
    const { guess } = this.#kept;
    const { reader, wraps = name } = formatNamed(name) ?? {};
    if (!guess || !reader || wraps === guess.name || !events.some((event) => gistOf(asFields(event)) === guess.first))
      return;
    for (const id of guess.itemIds.toReversed()) this.#conversations.get(guess.name)?.drop(id);
    this.#kept.guess = undefined;
  }

  #readAs(name: string, event: Fields): boolean {
    const reader = this.#readerOf(name);
    if (reader) return reader.read(event) && this.#use(name);
    const names = knownFormats().map((format) => format.name);
    this.#writer.report(
      names.includes(name)
        ? worded('problemFormatNotLoaded', { name })
        : worded('problemFormatUnknown', { name: String(name), names: names.sort().join(', ') }),
    );
    return true;
  }

  #use(name: string): true {
    this.#kept.used.add(name);
    return (this.hasRead = true);
  }

  #readerOf(name: string): FormatReader | undefined {
    const format = formatNamed(name);
    let reader = format?.reader && this.#readers.get(format.reader);
    if (!format?.reader || reader) return reader;
    const { reader: create, wraps = name } = format;
    const conversation = this.#conversations.get(wraps) ?? new Conversation(this.#model, this.#memory, wraps);
    this.#conversations.set(wraps, conversation);
    this.#readers.set(create, (reader = create(conversation)));
    return reader;
  }
}
