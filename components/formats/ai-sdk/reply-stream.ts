import type { NoticeTopic } from '../../model/items.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import { fingerprint } from '../../text/fingerprint.js';
import { extended } from '../../text/model-words.js';
import { asFields, asText, asWords, type Fields } from '../../text/narrow.js';
import { isSameValue } from '../../text/same-value.js';
import { mergedMetadata, PlacedParts, stageOf, toolFieldsOf, type StreamState } from './placed-parts.js';
import { circumstancesOf, contextOf, isSettled, isToolPart, toolEntries } from './parts.js';
import type { Part, Reply } from './reply.js';

/** The other reasons (`stop`, `tool-calls`, `other`) are no news to the reader. */
const FINISH_TOPICS = new Map<unknown, NoticeTopic>([
  ['length', 'limit'],
  ['content-filter', 'refusal'],
  ['error', 'error'],
]);

/** One response of the UI message stream, from its `start` to its `finish`. */
export class ReplyStream extends ReaderPart {
  readonly #reply: Reply;
  readonly #placed: PlacedParts;
  readonly #stream: StreamState;

  constructor(writer: Conversation, stream: StreamState) {
    super(writer);
    this.#reply = stream.reply;
    this.#stream = stream;
    this.#placed = new PlacedParts(writer, stream);
  }

  read(chunk: Fields): void {
    const type = asText(chunk.type) ?? '';
    if (chunk.messageMetadata != null) this.#addMetadata(chunk.messageMetadata);
    if (/^(text|reasoning)-(start|delta|end)$/.test(type)) return this.#readProse(type, chunk);
    if (type.startsWith('tool-')) return this.#readTool(type, chunk);
    if (type.startsWith('data-')) return this.#readData(type, chunk);
    switch (type) {
      case 'start':
        this.writer.passOverRequests();
        return this.writer.startTurn();
      case 'message-metadata':
      case 'finish-step':
        return;
      case 'start-step':
        this.#stream.stepStart = this.#add({ type: 'step-start' }) + 1;
        return;
      case 'reset-step':
        return this.#resetStep();
      case 'error':
      case 'abort':
        return this.#fail(type === 'error' ? 'error' : 'interrupt', asText(chunk.errorText ?? chunk.reason) ?? '');
      case 'finish':
        return this.#finish(chunk.finishReason);
    }
    this.#add({ ...chunk });
  }

  #add(part: Part, name?: string): number {
    const index = this.#placed.parts.push(part) - 1;
    if (name !== undefined) this.#stream.indexes.set(name, index);
    this.#placed.show(index);
    return index;
  }

  #partNamed(name: string): Part | undefined {
    return this.#placed.parts[this.#stream.indexes.get(name) ?? -1];
  }

  /** A part of this stream by its name, or else one that an earlier stream left open. True if there was one. */
  #change(name: string, fieldsOf: (part: Part) => Fields, isLeftOpen: (part: Part) => boolean): boolean {
    const own = this.#partNamed(name);
    const position = own ? -1 : this.#reply.parts.findLastIndex(isLeftOpen);
    const part = own ?? this.#reply.parts[position];
    if (!part) return false;
    Object.assign(part, fieldsOf(part));
    if (own) this.#placed.show(this.#stream.indexes.get(name) ?? -1);
    else this.#placed.goOnWith(position);
    return true;
  }

  #addMetadata(metadata: unknown): void {
    this.#reply.metadata = mergedMetadata(this.#reply.metadata, metadata);
    const context = contextOf({ id: this.#reply.id, metadata: this.#reply.metadata });
    if (context) this.writer.addUsage(context);

    this.#placed.parts.forEach((_, index) => this.#placed.leads(index) && this.#placed.show(index));
  }

  #readProse(chunkType: string, { id, delta, citations }: Fields): void {
    const [type, stage] = chunkType.split('-');
    const name = `${type} ${asText(id)}`;
    const state = stage === 'end' ? 'done' : 'streaming';
    const fieldsOf = ({ text }: Fields): Fields => ({
      state,
      citations,
      text: extended(asText(text) ?? '', asWords(delta) ?? ''),
    });
    const own = this.#partNamed(name);
    const isOpen = (part: Part): boolean => part.type === type && (part.id ?? id) === id && part.state === 'streaming';
    const isNew = own?.state === 'done' ? stage !== 'end' : stage === 'start' && own?.text !== '';
    if (own?.state === 'done' && !isNew) return;
    if (!isNew && this.#change(name, fieldsOf, isOpen)) return;
    const text = isNew ? undefined : this.#restoredText(`${this.#reply.id}:${type}:`);
    if (stage !== 'end' || text) this.#add({ type, id, ...fieldsOf({ text }) }, name);
  }

  /** The words so far of a part whose start only a saved transcript has seen. */
  #restoredText(idStart: string): string | undefined {
    const last = this.writer.items.at(-1);
    return last?.id.startsWith(idStart) && 'streaming' in last && last.streaming ? last.text : undefined;
  }

  /** Transient data is for the app's `onData` alone, and is no part of the message. */
  #readData(type: string, { id, data, transient }: Fields): void {
    if (transient === true) return;
    const name = `${type} ${asText(id)}`;
    const isSame = (part: Part): boolean => part.type === type && part.id === id;
    const isKnown =
      typeof id === 'string' &&
      this.#change(
        name,
        () => ({ data }),
        (part) => isSame(part) && !this.#repeats(part),
      );
    if (!isKnown) this.#add({ type, id, data }, name);
  }

  /** Whether a part of the reply is the one that this stream says next, if it is a repeat. */
  #repeats(part: Part): boolean {
    return this.#reply.parts[this.#stream.offset + this.#placed.parts.length] === part;
  }

  #readTool(type: string, chunk: Fields): void {
    const isAsked = (part: Part): boolean => asFields(part.approval).id === chunk.approvalId;
    const toolCallId = asText(chunk.toolCallId ?? this.#reply.parts.findLast(isAsked)?.toolCallId);
    if (toolCallId === undefined) return;
    const name = `tool ${toolCallId}`;
    const own = this.#partNamed(name);
    if (type === 'tool-input-delta') return this.#appendInput(name, toolCallId, chunk);
    if (type.startsWith('tool-input') && !this.#isSameCall(name, chunk))
      return void this.#add({ type: 'dynamic-tool', toolCallId, ...toolFieldsOf(chunk, {}) }, name);
    const told: Fields & { toolCallId: string } = { toolCallId, ...toolFieldsOf(chunk, {}) };
    const isNews = (part: Part): boolean => stageOf(told) >= stageOf(part) && stageOf(told) > 0;
    const isCall = (part: Part): boolean => part.toolCallId === toolCallId;
    const isRepeated = (part: Part): boolean =>
      isCall(part) && isSettled(part) && part.state === told.state && isSameValue(part.output, chunk.output);
    if (own ? !isNews(own) : this.#reply.parts.some(isRepeated)) return;
    const fieldsOf = (part: Part): Fields => (isNews(part) ? toolFieldsOf(chunk, part) : {});
    if (this.#change(name, fieldsOf, isCall)) return;
    const [, result] = toolEntries(told, `${this.#reply.id}:${toolCallId}`, {});
    if (result) this.writer.write(result);
  }

  /** Some providers number their calls anew in each step, and a stream need not mark its steps. */
  #isSameCall(name: string, { type, input }: Fields): boolean {
    const part = this.#partNamed(name);
    if (!part || (this.#stream.indexes.get(name) ?? 0) < this.#stream.stepStart)
      return part?.state === 'input-streaming';
    return !isSettled(part) || (type !== 'tool-input-start' && isSameValue(part.input, input));
  }

  #appendInput(name: string, toolCallId: string, chunk: Fields): void {
    const part = this.#partNamed(name);
    if (part && part.state !== 'input-streaming') return;
    if (part && part.inputEncoding !== 'text' && this.#placed.leads(this.#stream.indexes.get(name) ?? -1)) {
      Object.assign(part, toolFieldsOf(chunk, part));
      return this.writer.appendInput(this.writer.ids.callId(toolCallId), asText(chunk.inputTextDelta) ?? '');
    }
    const isOpen = (each: Part): boolean => each.toolCallId === toolCallId && each.state === 'input-streaming';
    this.#change(name, (each) => toolFieldsOf(chunk, each), isOpen);
  }

  /** The step failed, and is tried again. */
  #resetStep(): void {
    for (const [name, index] of this.#stream.indexes)
      if (index >= this.#stream.stepStart) this.#stream.indexes.delete(name);
    this.#placed.truncate(this.#stream.stepStart);
  }

  get #name(): string {
    return this.#stream.offset ? `${this.#reply.id}:${this.#stream.offset}` : this.#reply.id;
  }

  #addNotice(topic: NoticeTopic, text: string): boolean {
    const id = this.writer.accompany(`${this.#name}:${topic}:${fingerprint(text)}`);
    return this.writer.addNotice({ id, topic, text });
  }

  #endTurn(): void {
    const { model, metadata } = circumstancesOf({ metadata: this.#reply.metadata });
    this.writer.endTurn({ id: `turn:${this.#name}`, model, metadata });
  }

  #fail(topic: NoticeTopic, text: string): void {
    this.#stream.hasFailed = true;
    this.#placed.finish();
    if (!this.#addNotice(topic, text)) return;
    this.writer.leaveHandedOver();
    this.writer.stop();
    this.#endTurn();
  }

  /**
   * A call that has its input and no output is for the page to run or approve. After a limit, a filter or an error, it may
   * also be one of the server's, which the SDK then does not run.
   */
  #finish(reason: unknown): void {
    const placed = this.#placed;
    placed.finish();
    const isWaiting = (part: Part): boolean => isToolPart(part) && !isSettled(part) && stageOf(part) > 0;
    const positions = placed.parts.map((_, index) => this.#stream.offset + index);
    for (const position of positions) {
      const part = this.#reply.parts[position] ?? {};
      if (this.#stream.hasFailed || (stageOf(part) > 0 && !isWaiting(part))) continue;
      const item = this.writer.item(placed.write(position) ?? '');
      if (item && isWaiting(part)) this.writer.handOver(item.id);
      else if (item) this.writer.cutOff(item);
    }
    const topic = FINISH_TOPICS.get(reason);
    if (topic && !this.#stream.hasFailed) this.#addNotice(topic, topic === 'error' ? '' : String(reason));
    if (topic) this.writer.leaveHandedOver();
    const goesOn = placed.parts.some((part) => isWaiting(part) && (!topic || part.approval));
    if (this.#stream.hasFailed || !goesOn) this.#endTurn();
    else this.writer.stop({}, () => true);
  }
}
