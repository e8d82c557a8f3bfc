/** The Chat Completions API: its chunks, and whole completions. Of several choices, the first is the conversation. */
import { keepLast } from '../../model/memory.js';
import { authorKey } from '../../model/nesting.js';
import { fingerprint } from '../../text/fingerprint.js';
import { exactJson } from '../../text/json-text.js';
import { asFields, asList, asText, isFields, textUnder, wordsIn, type Fields } from '../../text/narrow.js';
import { partsOf, stopNotice } from '../chat-model/parts.js';
import { ReplyNames } from '../chat-model/reply-names.js';
import {
  addDelta,
  finishReply,
  isEmpty,
  leaveReply,
  newReply,
  type Delta,
  type StreamedReply,
} from '../chat-model/streamed-reply.js';
import type { Thread } from '../chat-model/thread.js';
import { usageOf } from '../chat-model/usage.js';
import { isEntry } from '../conversation/entries.js';
import { circumstancesOf, errorText, executedLines, linesOf, reasoningIn, toolCallsIn } from './items.js';

const firstChoice = ({ choices }: Fields): Fields =>
  asFields(asList(choices).find((choice) => isFields(choice) && !choice.index));

/** Groq keeps these under a name of its own, and Moonshot its usage in the choice. */
const statedUsage = (reply: Fields): unknown => reply.usage ?? firstChoice(reply).usage ?? asFields(reply.x_groq).usage;
const errorIn = (reply: Fields): unknown => reply.error ?? firstChoice(reply).error ?? asFields(reply.x_groq).error;

/** Some providers give no finish reason. The usage of a whole request comes in a chunk with no choices, after all others. */
const isLastChunk = (chunk: Fields): boolean =>
  Boolean(firstChoice(chunk).finish_reason || errorIn(chunk)) ||
  (asList(chunk.choices).length === 0 && Boolean(usageOf(statedUsage(chunk)).outputTokens));

/** Perplexity lists the addresses of its sources beside the choices, in every chunk. */
const citationsIn = ({ citations }: Fields): Fields[] => asList(citations).map((url) => ({ url }));

const deltaOf = (delta: Fields): Delta & { executed: readonly unknown[] } => ({
  executed: asList(delta.executed_tools),
  thinking: reasoningIn(delta),
  text: [...partsOf(delta.content), ...partsOf(asFields(delta.audio).transcript)]
    .map((part) => wordsIn(part.text))
    .join(''),
  refusal: asText(delta.refusal),
  annotations: asList(delta.annotations),
  parts: asList(delta.images).filter(isFields),
  calls: toolCallsIn(delta).map((call) => {
    const { name, arguments: json } = asFields(call.function);
    const text = isFields(json) ? exactJson(json, 0) : wordsIn(json);
    return { index: call.index, id: asText(call.id), name: asText(name), json: text };
  }),
});

const RECENT_REPLIES = 4;

export class Completions {
  readonly #thread: Thread;
  readonly #handsOver: boolean;
  readonly #names: ReplyNames;
  readonly #kept: {
    /** By the completion's id, which some providers give to all. The latest is last. */
    replies: Map<string, StreamedReply>;
    /** The ids under which chunks have added something since the last finish reason. */
    unfinished: Set<string>;
  };

  /** `handsOver`: the source does not run the tools that the model calls. */
  constructor(thread: Thread, handsOver: boolean) {
    this.#thread = thread;
    this.#handsOver = handsOver;
    const name = `completions of ${authorKey(thread.place.author ?? {})}`;
    this.#names = new ReplyNames(thread.writer, name);
    this.#kept = thread.writer.remember(name, { replies: new Map(), unfinished: new Set() });
  }

  readChunk(chunk: Fields): void {
    const { replays } = this.#thread.writer;
    const { unfinished } = this.#kept;
    const { delta, finish_reason: reason } = firstChoice(chunk);
    const added = deltaOf(asFields(delta));
    const adds = !isEmpty(added);
    const [hasRole, isLast] = [Boolean(asFields(delta).role), isLastChunk(chunk)];
    const isOnlyUsage = !adds && !reason && Boolean(usageOf(statedUsage(chunk)).outputTokens);
    const tells = adds || isLast || Boolean(statedUsage(chunk)) || asList(chunk.warnings).length > 0;
    if (!tells && !hasRole) return;
    const { last } = this.#names;
    const name = this.#names.nameOf({ id: asText(chunk.id) || undefined, hasRole, isOnlyUsage, isLast, delta: added });
    const opens = adds && !unfinished.has(name);
    if (isLast) unfinished.delete(name);
    else if (opens) unfinished.add(name);
    if (name !== last) replays.restartAt(name);
    if (!tells) return;
    for (const { event, run } of replays.unseen(name, chunk, opens))
      this.#take(event, name, run > 1 ? `${name}#${run}` : name, run === 1 && opens);
  }

  /** The reply of the last chunk is whole. In a replay, a later one may still be open. */
  finish(): void {
    const name = this.#names.last ?? '';
    const reply = this.#kept.replies.get(name);
    this.#names.close();
    this.#kept.unfinished.delete(name);
    if (!reply?.open) return;
    finishReply(this.#thread, reply, this.#handsOver);
    this.#close(reply.id, {}, reply.calls.size > 0);
  }

  /** A message, a request or an error has come after the last chunk. */
  noteBreak(): void {
    this.#names.close();
  }

  end(): void {
    for (const reply of this.#kept.replies.values()) leaveReply(this.#thread, reply);
  }

  readCompletion(completion: Fields, key: string): void {
    const given = asFields(firstChoice(completion).message);
    const isCited = asList(completion.citations).length > 0 && asList(given.annotations).length === 0;
    const message = { role: 'assistant', ...given, ...(isCited && { annotations: citationsIn(completion) }) };
    const lines = linesOf(message, key).filter(isEntry);
    for (const line of lines) this.#thread.write({ ...circumstancesOf(completion), ...line });
    this.#close(key, completion, toolCallsIn(message).length > 0);
  }

  #take(chunk: Fields, name: string, id: string, isFirst: boolean): void {
    const { replies } = this.#kept;
    const { delta } = firstChoice(chunk);
    let reply = replies.get(name);
    if (reply?.id !== id || isFirst) {
      for (const other of replies.values()) finishReply(this.#thread, other, this.#handsOver);
      reply = keepLast(replies, name, newReply(id, circumstancesOf(chunk)), RECENT_REPLIES);
    }
    const added = deltaOf(asFields(delta));
    if (reply.open && asList(chunk.citations).length) reply.open.citations = citationsIn(chunk);
    addDelta(this.#thread, reply, added);
    for (const line of executedLines(added.executed, id)) this.#thread.write({ ...reply.circumstances, ...line });
    if (isLastChunk(chunk)) finishReply(this.#thread, reply, this.#handsOver);
    if (!reply.open) return this.#close(id, chunk, reply.calls.size > 0);
    this.#warn(id, chunk);
    // Some providers give a running count in every chunk.
    if (statedUsage(chunk)) this.#count(id, chunk, false);
  }

  #close(replyId: string, reply: Fields, hasCalls: boolean): void {
    const { finish_reason: reason } = firstChoice(reply);
    const stops = stopNotice(replyId, reason);
    const hasFailed = reason === 'error' || Boolean(errorIn(reply));
    this.#warn(replyId, reply);
    for (const stop of stops) this.#thread.write(stop);
    if (hasFailed) this.#thread.failRequest(`${replyId}:error`, errorText(errorIn(reply)));
    this.#count(replyId, reply, !hasCalls || stops.length > 0 || hasFailed);
  }

  #warn(replyId: string, { warnings }: Fields): void {
    for (const text of asList(warnings).flatMap((warning) => textUnder(warning, ['message']) ?? []))
      this.#thread.write({ kind: 'notice', key: `${replyId}:${fingerprint(text)}`, topic: 'info', text });
  }

  #count(replyId: string, reply: Fields, endsTurn: boolean): void {
    const usage = usageOf(statedUsage(reply));
    this.#thread.write({ kind: 'reply-end', replyId, endsTurn, ...circumstancesOf(reply), usage });
  }
}
