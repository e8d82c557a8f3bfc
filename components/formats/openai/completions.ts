/** The Chat Completions API: its chunks, and whole completions. Of several choices, the first is the conversation. */
import { asFields, asList, asText, isFields, textUnder, type Fields } from '../../text/narrow.js';
import { isEntry, stopNotice } from '../chat-model/lines.js';
import { wordsIn, partsOf } from '../chat-model/parts.js';
import { isEmpty, StreamedReply, type Delta } from '../chat-model/streamed-reply.js';
import type { Thread } from '../chat-model/thread.js';
import { linesOf, reasoningIn, toolCallsIn } from './items.js';
import { circumstancesOf, usageOf } from './usage.js';

const firstChoice = ({ choices }: Fields): Fields =>
  asFields(asList(choices).find((choice) => isFields(choice) && !choice.index));

const deltaOf = (delta: Fields): Delta => ({
  thinking: reasoningIn(delta),
  text: [...partsOf(delta.content), ...partsOf(asFields(delta.audio).transcript)]
    .map((part) => wordsIn(part.text))
    .join(''),
  refusal: asText(delta.refusal),
  annotations: asList(delta.annotations),
  parts: asList(delta.images).filter(isFields),
  calls: toolCallsIn(delta).map((call) => {
    const { name, arguments: json } = asFields(call.function);
    const text = isFields(json) ? JSON.stringify(json) : wordsIn(json);
    return { index: call.index, id: asText(call.id), name: asText(name), json: text };
  }),
});

export class Completions {
  readonly #thread: Thread;
  readonly #handsOver: boolean;
  /** Some providers give every completion the same id, or none. */
  readonly #replies = new Map<string, StreamedReply[]>();
  #reply?: StreamedReply;
  #name?: string;
  /** The chunks since the last finish reason have added nothing. */
  #isBetween = true;
  /** How many replies of this name the chunks have proved not to repeat. */
  #passed = 0;

  /** `handsOver`: the source does not run the tools that the model calls. */
  constructor(thread: Thread, handsOver: boolean) {
    this.#thread = thread;
    this.#handsOver = handsOver;
  }

  restart(): void {
    this.#reply?.mayRepeat();
  }

  readChunk(chunk: Fields): void {
    const choice = firstChoice(chunk);
    const delta = deltaOf(asFields(choice.delta));
    const name = asText(chunk.id) || (this.#name ?? 'completion');
    if (!isEmpty(delta)) {
      if (this.#isBetween || name !== this.#name) this.#start(name, chunk);
      this.#push(delta, chunk);
    } else if (choice.finish_reason && name !== this.#name) this.#start(name, chunk);
    const reply = this.#reply;
    if (!reply || name !== this.#name) return;
    if (choice.finish_reason) this.finish();
    // Some providers give a running count in every chunk.
    if (this.#isBetween) this.#close(reply.id, chunk, reply.hasCalls);
  }

  /** The reply that was streaming is whole. */
  finish(): void {
    this.#reply?.finish(this.#handsOver);
    this.#isBetween = true;
  }

  readCompletion(completion: Fields, key: string): void {
    const message = { role: 'assistant', ...asFields(firstChoice(completion).message) };
    const lines = linesOf(message, key).filter(isEntry);
    for (const line of lines) this.#thread.write({ ...circumstancesOf(completion), ...line });
    this.#close(key, completion, toolCallsIn(message).length > 0);
  }

  #start(name: string, chunk: Fields): void {
    // A reply that is known is a replay, after which the open one may go on.
    if (!this.#isBetween && !this.#replies.has(name)) this.#reply?.finish(this.#handsOver);
    [this.#name, this.#isBetween, this.#passed] = [name, false, 0];
    this.#open(chunk);
  }

  #open(chunk: Fields): void {
    const name = this.#name ?? '';
    const replies = this.#replies.get(name) ?? [];
    const id = this.#passed ? `${name}#${this.#passed + 1}` : name;
    this.#reply = replies[this.#passed] ??= new StreamedReply(this.#thread, id, circumstancesOf(chunk));
    this.#reply.mayRepeat();
    this.#replies.set(name, replies);
  }

  #push(first: Delta, chunk: Fields): void {
    const waiting = [first];
    for (let delta = waiting.shift(); delta && this.#reply; delta = waiting.shift()) {
      const unseen = this.#reply.isFinished ? this.#reply.unseen(delta) : [];
      this.#reply.push(delta);
      if (unseen.length === 0) continue;
      this.#passed++;
      this.#open(chunk);
      waiting.unshift(...unseen);
    }
  }

  #close(replyId: string, reply: Fields, hasCalls: boolean): void {
    const { finish_reason: reason, error } = firstChoice(reply);
    const stops = stopNotice(replyId, reason);
    for (const stop of stops) this.#thread.write(stop);
    if (reason === 'error')
      this.#thread.failRequest(`${replyId}:error`, textUnder(reply.error ?? error, ['message']) ?? '');
    const endsTurn = !hasCalls || stops.length > 0 || reason === 'error';
    this.#thread.write({
      kind: 'reply-end',
      replyId,
      endsTurn,
      ...circumstancesOf(reply),
      usage: usageOf(reply.usage),
    });
  }
}
