import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import { keepLast } from '../../model/memory.js';
import type { Author } from '../../model/nesting.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import type { AssistantMessages } from '../anthropic/messages.js';

/** A record is taken back right after it was sent, if at all. */
const RECENT_RECORDS = 64;

/** Takes back what a failed attempt wrote. */
export class Attempts extends ReaderPart {
  readonly #messages: AssistantMessages;
  readonly #kept = this.writer.remember('attempts', {
    /** The items of the latest records. */
    records: new Map<string, readonly string[]>(),
    /** A call that was abandoned stays in view as interrupted, unless a retry follows. */
    cutCalls: [] as { id: string; parentId?: string }[],
  });

  constructor(writer: Conversation, messages: AssistantMessages) {
    super(writer);
    this.#messages = messages;
  }

  noteRecord(uuid: string, itemIds: readonly string[]): void {
    const { records } = this.#kept;
    const others = records.get(uuid)?.filter((id) => !itemIds.includes(id));
    keepLast(records, uuid, others?.concat(itemIds) ?? itemIds, RECENT_RECORDS);
  }

  supersede(record: Fields): void {
    const named =
      typeof record.supersedes === 'string'
        ? [record.supersedes]
        : asList(record.supersedes ?? record.retracted_message_uuids);
    for (const name of named.filter((each) => typeof each === 'string')) {
      for (const id of this.#kept.records.get(name) ?? this.#messages.itemIdsOf(name)) this.writer.withdraw(id);
    }
  }

  abandon(value: unknown, author: Author): void {
    const streaming = this.#messages.streamingId(author);
    const messageId = asText(asFields(value).api_message_id) ?? streaming;
    if (messageId === undefined || !this.writer.replays.isNew(`abandoned ${messageId}`)) return;
    const from = asNumber(asFields(value).from_block_index) ?? 0;
    const ids =
      messageId === streaming
        ? this.#messages.streamedFrom(from, author)
        : this.#messages.itemIdsOf(messageId).slice(from);
    for (const id of ids) {
      const call = this.writer.calls.get(id);
      if (!call) this.writer.withdraw(id);
      else if (!call.result) {
        this.writer.cutOff(call);
        this.#kept.cutCalls.push({ id, parentId: author.parentId });
      }
    }
  }

  /** The author starts a message, which is a retry if it has not been seen before. */
  noteMessage(id: string, { parentId }: Author): void {
    if (this.#kept.cutCalls.length === 0 || this.writer.progress.knows(id)) return;
    for (const cut of this.#kept.cutCalls)
      if (cut.parentId === parentId && !this.writer.calls.get(cut.id)?.result) this.writer.withdraw(cut.id);
    this.#kept.cutCalls = this.#kept.cutCalls.filter((cut) => cut.parentId !== parentId);
  }

  /** The run was stopped, so what it cut off stays. */
  noteStop(): void {
    this.#kept.cutCalls = [];
  }
}
