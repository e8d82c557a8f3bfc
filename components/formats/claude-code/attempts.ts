import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import type { AssistantMessages } from '../anthropic/messages.js';

/** Takes back what a failed attempt wrote. */
export class Attempts {
  readonly #writer: TranscriptWriter;
  readonly #messages: AssistantMessages;
  readonly #itemsByRecord = new Map<string, Set<string>>();
  /** Few runs take anything back, so records are indexed only when one does. */
  readonly #unindexed: { uuid: string; itemId: string }[] = [];
  readonly #abandoned = new Set<string>();
  /** A call that was abandoned stays in view as interrupted, unless a retry follows. */
  #cutCalls: { id: string; parentId?: string }[] = [];

  constructor(writer: TranscriptWriter, messages: AssistantMessages) {
    this.#writer = writer;
    this.#messages = messages;
  }

  noteRecord(uuid: string, itemIds: readonly string[]): void {
    for (const itemId of itemIds) this.#unindexed.push({ uuid, itemId });
  }

  supersede(record: Fields): void {
    for (const { uuid, itemId } of this.#unindexed.splice(0))
      this.#itemsByRecord.set(uuid, (this.#itemsByRecord.get(uuid) ?? new Set<string>()).add(itemId));
    const named =
      typeof record.supersedes === 'string'
        ? [record.supersedes]
        : asList(record.supersedes ?? record.retracted_message_uuids);
    for (const name of named.filter((each) => typeof each === 'string')) {
      for (const id of this.#itemsByRecord.get(name) ?? this.#messages.itemIdsOf(name))
        this.#messages.calls.withdraw(id);
    }
  }

  abandon(value: unknown, author: Author): void {
    const streaming = this.#messages.streamingId(author);
    const messageId = asText(asFields(value).api_message_id) ?? streaming;
    if (messageId === undefined || this.#abandoned.has(messageId)) return;
    this.#abandoned.add(messageId);
    const from = asNumber(asFields(value).from_block_index) ?? 0;
    const ids =
      messageId === streaming
        ? this.#messages.streamedFrom(from, author)
        : this.#messages.itemIdsOf(messageId).slice(from);
    for (const id of ids) {
      const call = this.#writer.calls.get(id);
      if (!call) this.#messages.calls.withdraw(id);
      else if (!call.result) {
        this.#writer.cutOff(call);
        this.#cutCalls.push({ id, parentId: author.parentId });
      }
    }
  }

  /** The message streams again, and may be abandoned again. */
  forget(messageId: string): void {
    this.#abandoned.delete(messageId);
  }

  /** The author starts a message that has not been seen before. */
  noteNewMessage({ parentId }: Author): void {
    if (this.#cutCalls.length === 0) return;
    for (const cut of this.#cutCalls)
      if (cut.parentId === parentId && !this.#writer.calls.get(cut.id)?.result) this.#messages.calls.withdraw(cut.id);
    this.#cutCalls = this.#cutCalls.filter((cut) => cut.parentId !== parentId);
  }

  /** The run was stopped, so what it cut off stays. */
  noteStop(): void {
    this.#cutCalls = [];
  }
}
