import { asFields, asList, asText, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { isUiMessage } from './marks.js';
import { attachmentOf, PartNames, writeDenial, writeOutput } from './parts.js';

const SETTLED: readonly unknown[] = ['output-available', 'output-error', 'output-denied'];

/** The messages that `useChat` holds. They come again on every change, so what is finished is not looked at twice. */
export class UiMessages {
  readonly #writer: TranscriptWriter;
  /** In the order of the conversation. */
  readonly #known = new Map<string, { message: Fields; itemIds: string[] }>();
  readonly #settledCalls = new Set<string>();
  #latestItemIds: readonly string[] = [];

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  /** Regenerating or editing drops the end of the conversation. An array that starts elsewhere only adds to it. */
  prune(messages: readonly unknown[]): void {
    this.#latestItemIds = [];
    const [firstId] = this.#known.keys();
    if (!isUiMessage(messages[0]) || asFields(messages[0]).id !== firstId) return;
    const kept = new Set(messages.map((message) => asFields(message).id));
    for (const [id, { itemIds }] of this.#known) {
      if (kept.has(id)) continue;
      this.#known.delete(id);
      for (const itemId of [...itemIds, `turn:${id}`]) {
        this.#writer.remove(itemId);
        this.#settledCalls.delete(itemId);
      }
    }
  }

  read(message: Fields, id: string): void {
    const parts = asList(message.parts);
    const known = this.#known.get(id);
    if (known?.message === message && message.role !== 'assistant') return;
    if (!known && message.role === 'user') this.#abandonReply();
    const itemIds =
      message.role === 'assistant'
        ? this.#readReply(parts.map(asFields), id)
        : this.#readPrompt(message, parts.map(asFields), id);
    this.#known.set(id, { message, itemIds });
    this.#latestItemIds = itemIds;
  }

  /** The SDK takes results and approvals only for the last message, so what a prompt follows will never finish. */
  #abandonReply(): void {
    for (const id of this.#latestItemIds) {
      const call = this.#writer.calls.get(id);
      if (call) this.#writer.cutOff(call);
    }
  }

  #readPrompt(message: Fields, parts: readonly Fields[], id: string): string[] {
    const text = parts.flatMap((part) => (part.type === 'text' ? (asText(part.text) ?? '') : [])).join('\n\n');
    if (message.role !== 'user') this.#writer.addNotice({ id, topic: 'context', text });
    else
      this.#writer.writeMessage({
        id,
        from: 'user',
        text,
        attachments: parts.flatMap((part) => attachmentOf(part) ?? []),
      });
    return [id];
  }

  #readReply(parts: readonly Fields[], messageId: string): string[] {
    const names = new PartNames(messageId);
    return parts.flatMap((part) => {
      const type = asText(part.type) ?? '';
      const attachment = attachmentOf(part);
      if (attachment) return names.attach(this.#writer, attachment);
      if (type === 'text' || type === 'reasoning') return this.#readProse(part, names.next(type));
      if (typeof part.toolCallId === 'string') {
        names.next('tool');
        return this.#readTool(part, part.toolCallId);
      }
      if (type === 'step-start') return [];
      const id = names.forData(part);
      this.#writer.writeData({ id, label: type, value: type.startsWith('data-') ? part.data : part });
      return id;
    });
  }

  #readProse(part: Fields, id: string): string {
    const fields = { id, text: asText(part.text) ?? '', streaming: part.state === 'streaming' };
    const item = this.#writer.item(id);
    // Comparing the text itself would cost as much as the whole history, on every change.
    if (item && 'streaming' in item && !item.streaming && item.text.length === fields.text.length) return id;
    if (part.type === 'text') this.#writer.writeMessage(fields);
    else this.#writer.writeThinking(fields);
    return id;
  }

  #readTool(part: Fields, id: string): string {
    if (this.#settledCalls.has(id)) return id;
    const writer = this.#writer;
    const { state } = part;
    const name = asText(part.toolName) ?? (asText(part.type) ?? '').replace(/^tool-/, '');
    writer.writeCall({ id, name, input: part.input ?? part.rawInput, streaming: state === 'input-streaming' });
    const { id: requestId, approved, reason } = asFields(part.approval);
    if (typeof requestId === 'string') writer.requestApproval(id, { requestId });
    if (typeof approved === 'boolean')
      writer.decide(id, { decision: approved ? 'allow' : 'deny', reason: asText(reason) });
    if (state === 'output-available') writeOutput(writer, id, part);
    else if (state === 'output-error') writer.addResult(id, { content: part.errorText, error: true });
    else if (state === 'output-denied') writeDenial(writer, id, asText(reason));
    if (SETTLED.includes(state) && part.preliminary !== true) this.#settledCalls.add(id);
    return id;
  }
}
