import { ReaderPart } from '../conversation/conversation.js';
import { asFields, asList, asText, isFields, withoutGaps, type Fields } from '../../text/narrow.js';
import { partsOf, textIn, userWordsIn } from './parts.js';
import { isGenerated, Records, type Entry } from './records.js';

const SPEAKERS = new Set<unknown>(['user', 'gemini']);
const NOTICES = new Set<unknown>(['info', 'warning', 'error']);

const wordsOf = ({ record }: Entry): string =>
  record.type === 'user' ? userWordsIn(record).said : textIn(partsOf(record.content));

const isSummary = ({ record }: Entry): boolean =>
  record.type === 'user' && userWordsIn(record).asides.some(({ topic }) => topic === 'compaction');

function withoutOutcome(call: unknown): Fields {
  const { result, resultDisplay, status, ...rest } = asFields(call);
  return rest;
}

/** Reads a saved chat: one document with `messages`, or a journal whose lines change what came before. */
export class SavedChat extends ReaderPart {
  readonly #records = new Records(this.writer);
  readonly #kept: {
    /** The chat's messages as the journal has them at this line, in order. */
    entries: Map<string, Entry>;
    /** Those since the model last spoke, or since a summary. They may prove to be copies of earlier ones. */
    latest: Entry[];
    agentId?: string;
  } = this.writer.remember('chat', { entries: new Map(), latest: [] });

  read(line: Fields): boolean {
    if ('projectHash' in line) this.#open(line);
    else if ('$rewindTo' in line) this.#rewindTo(asText(line.$rewindTo));
    else if ('$patch' in line) this.#patch(asFields(line.$patch));
    else if ('$set' in line) this.#set(asFields(line.$set));
    else return this.#readMessage(line);
    return true;
  }

  /** A line does not name its chat: only the first of its file does. */
  bookmark(): () => void {
    const { entries, latest, agentId } = this.#kept;
    return () => void Object.assign(this.#kept, { entries, latest, agentId });
  }

  #open({ sessionId, kind, messages, summary }: Fields): void {
    if (kind !== 'subagent') this.writer.describe({ agent: 'gemini', sessionId, title: summary });
    this.#kept.agentId = kind === 'subagent' ? asText(sessionId) : undefined;
    this.#kept.entries = new Map();
    this.#kept.latest = [];
    for (const message of asList(messages)) this.#readMessage(asFields(message));
  }

  #readMessage(record: Fields): boolean {
    const id = asText(record.id);
    if (id === undefined || !(SPEAKERS.has(record.type) || NOTICES.has(record.type))) return false;
    const known = this.#kept.entries.get(id);
    const entry = known ?? { id, agentId: this.#kept.agentId, record, itemIds: new Set() };
    entry.record = record;
    this.#kept.entries.set(id, entry);
    if (!known && (isGenerated(record) || isSummary(entry))) this.#kept.latest = [];
    if (!known && !isGenerated(record)) this.#kept.latest.push(entry);
    this.#records.write(entry);
    // A patch that changes an outcome gives all of it.
    if (record.toolCalls) entry.record = { ...record, toolCalls: asList(record.toolCalls).map(withoutOutcome) };
    return true;
  }

  /** Its other fields are bookkeeping: `lastUpdated`,  `memoryScratchpad`, `directories` and `sessionId`. */
  #set({ messages, summary }: Fields): void {
    if (this.#kept.agentId === undefined) this.writer.describe({ title: summary });
    if (!Array.isArray(messages)) return;
    const records = asList(messages).map(asFields);
    const ids = new Set(records.map(({ id }) => id));
    for (const record of records) this.#readMessage(record);
    this.#drop(
      [...this.#kept.entries.keys()].filter((id) => !ids.has(id)),
      [...ids],
    );
  }

  #patch(patch: Fields): void {
    for (const { id, content, toolCalls } of [patch, ...asList(patch.updates).map(asFields)]) {
      const record = this.#kept.entries.get(asText(id) ?? '')?.record;
      if (!record) continue;
      const changes = new Map(
        asList(toolCalls)
          .filter(isFields)
          .map((call) => [call.id, call]),
      );
      const calls =
        record.toolCalls &&
        asList(record.toolCalls)
          .filter(isFields)
          .map((call) => ({ ...call, ...changes.get(call.id) }));
      this.#readMessage({ ...record, ...withoutGaps({ content, toolCalls: calls }) });
    }
    if (patch.removeIds ?? patch.orderIds) this.#drop(asList(patch.removeIds), asList(patch.orderIds));
  }

  #entriesOf(ids: readonly unknown[]): Entry[] {
    return ids.flatMap((id) => this.#kept.entries.get(asText(id) ?? '') ?? []);
  }

  /**
   * Messages leave the model's history when they are taken back, but also when they are summarised or written anew under
   * other ids. In those cases they did happen, and stay where they are. Notices are never in that history.
   */
  #drop(ids: readonly unknown[], order: readonly unknown[]): void {
    const dropped = new Set(this.#entriesOf(ids).filter(({ record }) => SPEAKERS.has(record.type)));
    const keyOf = (entry: Entry): string => `${asText(entry.record.type)} ${wordsOf(entry)}`;
    const said = new Set([...dropped].filter(wordsOf).map(keyOf));
    const added = this.#kept.latest.filter((entry) => !dropped.has(entry));
    const copies = added.filter((entry) => said.has(keyOf(entry)));
    for (const { itemIds } of copies) for (const id of itemIds) this.writer.withdraw(id);
    if (copies.length || added.some(isSummary)) for (const { id } of dropped) this.#kept.entries.delete(id);
    else {
      this.#fold([...dropped]);
      if (order.length) this.writer.arrange(this.#entriesOf(order).flatMap(({ itemIds }) => [...itemIds]));
    }
    this.#kept.latest = [];
  }

  #rewindTo(id: string | undefined): void {
    const entries = [...this.#kept.entries.values()];
    const index = entries.findIndex((entry) => entry.id === id);
    if (index >= 0) this.#fold(entries.slice(index));
  }

  #fold(entries: readonly Entry[]): void {
    if (!entries[0]) return;
    if (entries.some(({ id }) => this.writer.progress.isAt(id))) this.writer.closeTurn();
    const itemIds = entries.flatMap(({ id, itemIds: own }) => [...own, `turn:${id}`]);
    this.writer.rewind(`rewound:${entries[0].id}`, itemIds);
    for (const { id } of entries) this.#kept.entries.delete(id);
  }
}
