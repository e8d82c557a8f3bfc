import type { TranscriptWriter } from '../../model/writer.js';
import { fingerprint } from '../../text/fingerprint.js';
import { asText, type Fields } from '../../text/narrow.js';
import { blocksOf, isCallBlock, isResultBlock } from './blocks.js';
import { proseKindOf, proseOf } from './prose.js';

/** One message of the conversation. */
export interface Entry {
  readonly id: string;
  readonly itemIds: Set<string>;
  /** Absent while it streams. */
  print?: string;
  /** It came as a response, and the app has not yet sent it back. */
  awaitsEcho?: boolean;
  /** In the last list, its results followed it. */
  isAnswered?: boolean;
}

/** Enough of a message to know it again with no id. Apps drop thinking, join text and move `cache_control`. */
export function printOf(role: unknown, blocks: readonly Fields[]): string {
  const text = blocks.map((block) => (block.type === 'text' ? proseOf(block) : '')).join('');
  const others = blocks.flatMap((block) => {
    if (isCallBlock(block)) return [[block.id, block.name, block.input ?? {}]];
    if (role === 'assistant' || proseKindOf(block)) return [];
    return [[block.tool_use_id ?? block.source ?? block.type]];
  });
  return fingerprint(JSON.stringify([role, text.trim(), others]));
}

export const printOfMessage = ({ role, content }: Fields): string => printOf(role, blocksOf(content));

const holdsResults = (message: Fields | undefined): boolean =>
  message?.role === 'user' && blocksOf(message.content).some(isResultBlock);

/** The messages that are shown, so that a `messages` list can replace them and keep those that it repeats. */
export class History {
  readonly #writer: TranscriptWriter;
  readonly #forget: (id: string) => void;
  #entries = new Map<string, Entry>();
  readonly #responses = new Map<string, Entry[]>();
  #lastList?: string;

  constructor(writer: TranscriptWriter, forget: (id: string) => void) {
    this.#writer = writer;
    this.#forget = forget;
  }

  get(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  open(id: string): Entry {
    const entry = this.#entries.get(id) ?? { id, itemIds: new Set<string>() };
    this.#entries.set(id, entry);
    return entry;
  }

  /** The app may have removed a message's items itself. */
  isShown({ itemIds }: Entry): boolean {
    return itemIds.size === 0 || [...itemIds].some((id) => this.#writer.item(id));
  }

  noteResponse(entry: Entry, print: string): void {
    if (entry.print !== undefined) return;
    Object.assign(entry, { print, awaitsEcho: true });
    const alike = this.#responses.get(print) ?? [];
    this.#responses.set(print, alike);
    alike.push(entry);
  }

  /** The response that the app sends back, without its id, as a message with this print. */
  takeEcho(print: string): Entry | undefined {
    const entry = this.#responses.get(print)?.find(({ awaitsEcho }) => awaitsEcho);
    return entry && Object.assign(entry, { awaitsEcho: false });
  }

  /** Whether an array is the conversation as it now stands, and not just its next few messages. */
  isWhole(messages: readonly Fields[]): boolean {
    const [first] = messages;
    if (!first || holdsResults(first) || messages.every(({ type }) => type === 'message')) return !first;
    if (first.role !== 'assistant' || (first.id !== undefined && first.type === undefined)) return true;
    const prints = messages.map(printOfMessage);
    const listed = [...this.#entries.values()].filter(({ awaitsEcho }) => !awaitsEcho);
    return prints.includes(listed[0]?.print ?? '') || listed.some(({ print }) => print === prints[0]);
  }

  /** Removes what the list lacks, has `write` go through it, and puts the items in its order. */
  replace(messages: readonly Fields[], write: (message: Fields, known: Entry | undefined) => Entry): void {
    const prints = messages.map(printOfMessage);
    const matches = this.#match(messages, prints);
    const kept = new Set(matches);
    // An app draws its unchanged list again while the reply to it is on its way.
    const isUnchanged = prints.join() === this.#lastList;
    this.#lastList = prints.join();
    const isPending = ({ print, awaitsEcho }: Entry): boolean =>
      messages.length > 0 && (print === undefined || (isUnchanged && awaitsEcho === true));
    const others = [...this.#entries.values()].filter((entry) => !kept.has(entry));
    const pending = others.filter(isPending);
    for (const entry of others.toReversed()) if (!isPending(entry)) this.remove(entry);
    const listed = messages.map((message, index) =>
      Object.assign(write(message, matches[index]), {
        awaitsEcho: false,
        isAnswered: holdsResults(messages[index + 1]),
      }),
    );
    this.#entries = new Map([...listed, ...pending].map((entry) => [entry.id, entry]));
    this.#writer.arrange([...this.#entries.values()].flatMap(({ itemIds }) => [...itemIds]));
  }

  remove(entry: Entry): void {
    for (const id of [...entry.itemIds].reverse()) this.#writer.remove(id);
    entry.awaitsEcho = false;
    this.#entries.delete(entry.id);
    this.#forget(entry.id);
  }

  #match(messages: readonly Fields[], prints: readonly string[]): (Entry | undefined)[] {
    const named = messages.map(({ id }) => this.#entries.get(asText(id) ?? ''));
    const taken = new Set(named);
    const byPrint = new Map<string | undefined, Entry[]>();
    for (const entry of [...this.#entries.values()].reverse()) {
      if (taken.has(entry)) continue;
      if (!byPrint.get(entry.print)?.push(entry)) byPrint.set(entry.print, [entry]);
    }
    return messages.map((_, index) => {
      const entry = named[index] ?? byPrint.get(prints[index])?.pop();
      // A call cannot lose its result, so it is written afresh.
      return entry?.isAnswered && !holdsResults(messages[index + 1]) ? undefined : entry;
    });
  }
}
