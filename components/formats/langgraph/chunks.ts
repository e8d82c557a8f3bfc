import type { Usage } from '../../model/items.js';
import { asNumber, asText, type Fields } from '../../text/narrow.js';
import { stopNotice } from '../chat-model/lines.js';
import { isEmpty, StreamedReply } from '../chat-model/streamed-reply.js';
import type { Thread } from '../chat-model/thread.js';
import { deltaOf, modelOf, providerLines, stopReasonOf, usageIn } from './messages.js';

interface Streaming {
  readonly reply: StreamedReply;
  readonly thread: Thread;
  /** The graph that runs the model, and its step. */
  readonly graph: string;
  readonly step?: number;
  model?: string;
  /** LangChain adds up the usage of a message's chunks. */
  usage: Usage;
  readonly counted: Set<string>;
}

const plus = (a?: number, b?: number): number | undefined => (a === undefined ? b : a + (b ?? 0));

/** The messages that models are streaming. Nodes run side by side, and a stream need not say when a message is whole. */
export class Chunks {
  readonly #all = new Map<string, Streaming>();
  readonly #open = new Set<Streaming>();
  /** The messages that have come whole. */
  readonly #whole = new Set<string>();

  restart(): void {
    for (const { reply } of this.#open) reply.mayRepeat();
  }

  read(chunk: Fields, id: string, thread: Thread, graph: string, metadata: Fields): void {
    if (this.#whole.has(id)) return;
    const streaming = this.#all.get(id) ?? this.#start(id, thread, graph, metadata, modelOf(chunk));
    const { reply } = streaming;
    const delta = deltaOf(chunk);
    const reason = stopReasonOf(chunk);
    const hasUsage = this.#count(streaming, chunk);
    if (!reply.isFinished) for (const line of providerLines(chunk, id)) thread.write(line);
    reply.push(delta);
    const isLast = reason ?? (chunk.chunk_position === 'last' || (hasUsage && isEmpty(delta) && reply.hasStarted));
    if (isLast || reply.isFinished) this.#finish(streaming, reason);
  }

  /** The whole message has come, and says the rest. */
  settle(id: string): void {
    const streaming = this.#all.get(id);
    this.#whole.add(id);
    streaming?.reply.finish(true);
    if (streaming) this.#open.delete(streaming);
  }

  /** A graph has gone on to this step, so the messages of its earlier ones are whole. */
  reach(graph: string, step: number): void {
    for (const each of this.#open) if (each.graph === graph && (each.step ?? -1) < step) this.#finish(each);
  }

  /** A tool runs, so the message that called it is whole. */
  finishCalls(graph: string): void {
    for (const each of this.#open) if (each.graph === graph && each.reply.hasCalls) this.#finish(each);
  }

  finishAll(): void {
    for (const each of this.#open) this.#finish(each);
  }

  #start(id: string, thread: Thread, graph: string, metadata: Fields, named?: string): Streaming {
    const step = asNumber(metadata.langgraph_step);
    const model = named ?? asText(metadata.ls_model_name);
    const reply = new StreamedReply(thread, id, { model });
    const streaming = { reply, thread, graph, step, model, usage: {}, counted: new Set<string>() };
    this.reach(graph, step ?? 0);
    this.#all.set(id, streaming);
    this.#open.add(streaming);
    return streaming;
  }

  /** True if the chunk tells of output that had not been counted. */
  #count(streaming: Streaming, chunk: Fields): boolean {
    const more = usageIn(chunk);
    if (more.outputTokens === undefined) return false;
    const { usage, counted } = streaming;
    const print = JSON.stringify([more, chunk.content]);
    const isNew = !counted.has(print);
    if (isNew) {
      streaming.usage = {
        inputTokens: plus(usage.inputTokens, more.inputTokens),
        outputTokens: plus(usage.outputTokens, more.outputTokens),
        cachedTokens: plus(usage.cachedTokens, more.cachedTokens),
      };
    }
    counted.add(print);
    return isNew && more.outputTokens > 0;
  }

  #finish(streaming: Streaming, reason?: string): void {
    const { reply, thread, model, usage } = streaming;
    this.#open.delete(streaming);
    reply.finish(true);
    for (const notice of stopNotice(reply.id, reason)) thread.write(notice);
    thread.write({ kind: 'reply-end', replyId: reply.id, endsTurn: !reply.hasCalls, model, usage });
  }
}
