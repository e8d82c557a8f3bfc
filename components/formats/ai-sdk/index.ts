/** The Vercel AI SDK: its UI message stream, and the `UIMessage`s that are made from it. */
import type { Item } from '../../model/items.js';
import { asFields, asText, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { attachmentOf, PartNames, writeDenial, writeOutput } from './parts.js';
import { ReplayGuard } from './replay-guard.js';
import { isChunk, isUiMessage } from './marks.js';
import { UiMessages } from './ui-messages.js';
import type { Format, FormatReader } from '../format.js';
import { EventIds } from '../event-ids.js';

class AiSdkReader implements FormatReader {
  readonly #writer: TranscriptWriter;
  readonly #messages: UiMessages;
  readonly #guard = new ReplayGuard();
  readonly #eventIds = new EventIds();
  /** By the stream's own ids, which are used again in each step. */
  readonly #open = new Map<string, { readonly id: string; text: string }>();
  /** By call id: the names given out by the stream that made the call. */
  readonly #namesByCall = new Map<string, PartNames>();
  #names?: PartNames;
  #unnamed = 0;
  #lastPrompt?: Item;

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
    this.#messages = new UiMessages(writer);
  }

  restart(events: readonly unknown[] = []): void {
    this.#eventIds.restart();
    this.#messages.prune(events);
  }

  read(event: Fields): boolean {
    if (isUiMessage(event)) {
      this.#messages.read(event, this.#eventIds.name(event.id, event.role));
      return true;
    }
    if (Array.isArray(event.messages) && event.messages.length && event.messages.every(isUiMessage)) {
      this.restart(event.messages);
      return event.messages.every((message) => this.read(asFields(message)));
    }
    if (!isChunk(event)) return false;
    if (event.type === 'start') {
      const prompt = this.#writer.items.findLast((item) => item.kind === 'message' && item.from === 'user');
      this.#guard.start({ hasId: event.messageId !== undefined, followsPrompt: prompt !== this.#lastPrompt });
      this.#lastPrompt = prompt;
    }
    for (const chunk of this.#guard.pass(event)) this.#readChunk(chunk);
    return true;
  }

  #start(messageId: unknown): PartNames {
    this.#open.clear();
    if (typeof messageId === 'string') return (this.#names = new PartNames(messageId));
    const isTaken = (id: string): boolean =>
      ['text', 'reasoning', 'attachments', 'data'].some((kind) => this.#writer.item(`${id}:${kind}:0`));
    do this.#unnamed++;
    while (isTaken(`stream:${this.#unnamed}`));
    return (this.#names = new PartNames(`stream:${this.#unnamed}`));
  }

  #readChunk(chunk: Fields): void {
    const writer = this.#writer;
    const type = asText(chunk.type) ?? '';
    if (type === 'start') return void this.#start(chunk.messageId);
    const names = this.#names ?? this.#start(undefined);
    if (typeof chunk.toolCallId === 'string') {
      // The stream that follows an approval has the same message id, and goes on where the one with the call stopped.
      const paused =
        type.startsWith('tool-output') && names.isUnused ? this.#namesByCall.get(chunk.toolCallId) : undefined;
      if (paused?.messageId === names.messageId) this.#names = paused.copy();
      else if (type.startsWith('tool-input')) this.#namesByCall.set(chunk.toolCallId, names);
      if (type === 'tool-input-start' || type === 'tool-input-available') names.next('tool');
      return this.#readToolChunk(type, chunk, chunk.toolCallId);
    }
    const attachment = attachmentOf(chunk);
    if (attachment) names.attach(writer, attachment);
    else if (/^(text|reasoning)-/.test(type)) this.#readProseChunk(type, chunk, names);
    else if (type.startsWith('data-') && chunk.transient !== true)
      writer.writeData({ id: names.forData(chunk), label: type, value: chunk.data });
    else if (type === 'error' || type === 'abort') {
      const notice = { id: names.next(type), text: asText(chunk.errorText ?? chunk.reason) };
      if (writer.addNotice({ ...notice, topic: type === 'error' ? 'error' : 'interrupt' })) writer.stop();
    } else if (type === 'finish') this.#finish(chunk, names);
  }

  #finish({ finishReason }: Fields, names: PartNames): void {
    // The app itself runs a tool that has no output yet, or answers for it.
    const waits = [...this.#writer.calls.values()].some(({ status }) => status === 'awaiting');
    if (finishReason === 'tool-calls' || waits) return;
    if (this.#writer.endTurn({ id: `turn:${names.messageId}` })) this.#writer.stop();
  }

  #readProseChunk(type: string, chunk: Fields, names: PartNames): void {
    const [kind = '', stage] = type.split('-');
    const key = `${kind}:${asText(chunk.id)}`;
    let open = this.#open.get(key);
    if (!open || stage === 'start') this.#open.set(key, (open = { id: names.next(kind), text: '' }));
    open.text += asText(chunk.delta) ?? '';
    if (stage === 'end') this.#open.delete(key);
    if (kind === 'text') this.#writer.writeMessage({ ...open, streaming: stage !== 'end' });
    else this.#writer.writeThinking({ ...open, streaming: stage !== 'end' });
  }

  #readToolChunk(type: string, chunk: Fields, id: string): void {
    const writer = this.#writer;
    if (type === 'tool-input-delta') writer.appendInput(id, asText(chunk.inputTextDelta) ?? '');
    else if (type.startsWith('tool-input'))
      writer.writeCall({
        id,
        name: asText(chunk.toolName) ?? '',
        input: chunk.input,
        streaming: type === 'tool-input-start',
      });
    if (type.endsWith('-error')) writer.addResult(id, { content: chunk.errorText, error: true });
    else if (type === 'tool-output-available') writeOutput(writer, id, chunk);
    else if (type === 'tool-output-denied') writeDenial(writer, id);
    else if (type === 'tool-approval-request')
      writer.requestApproval(id, { requestId: asText(chunk.approvalId) ?? id });
  }
}

export const aiSdk: Format = (writer) => new AiSdkReader(writer);
