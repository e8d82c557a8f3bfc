import { ReaderPart } from '../conversation/conversation.js';
import { asFields, asList, type Fields } from '../../text/narrow.js';
import type { CallEntry, Entry } from '../conversation/entries.js';
import { PastMessages } from '../conversation/lists.js';
import { circumstancesOf, contextOf, isAttachment, promptEntry, wordsOf } from './parts.js';
import { entriesAt, newReply, type Reply } from './reply.js';

const partsOf = (message: Fields): Fields[] => asList(message.parts).map(asFields);

/**
 * A list does not say who runs a call that has no output, so it may be the page. Once a prompt follows, nothing more
 * streams into the reply, and the chat has left its calls behind.
 */
function asListed(entry: Entry, next: Entry | undefined, isPast: boolean): Entry {
  if (entry.kind === 'call')
    return next?.kind === 'result' ? entry : { ...entry, handedOver: entry.output === undefined, overtaken: isPast };
  return isPast && 'streaming' in entry ? { ...entry, streaming: false } : entry;
}

const isLeftWaiting = (entry: Entry): entry is Entry & CallEntry =>
  entry.kind === 'call' && Boolean(entry.overtaken && entry.handedOver && entry.request?.waitsForAll);

/** A reply that was left with a request open never sent the answers that it had. */
function withSkipped(entries: Entry[]): Entry[] {
  if (!entries.some((entry) => isLeftWaiting(entry) && !entry.verdict)) return entries;
  return entries.map((entry) =>
    isLeftWaiting(entry) && entry.verdict?.decision === 'allow' ? { ...entry, skipped: true } : entry,
  );
}

function entriesOf(message: Fields, id: string, isPast: boolean): Entry[] {
  const circumstances = circumstancesOf(message);
  const parts = partsOf(message);
  const isReply = message.role === 'assistant';
  const reply = newReply(id, isReply ? parts : parts.filter((part) => part.type !== 'text' && !isAttachment(part)));
  const entries = reply.parts.flatMap((_, index) => entriesAt(reply, index, circumstances));
  if (isReply) return withSkipped(entries.map((entry, index) => asListed(entry, entries[index + 1], isPast)));
  if (message.role === 'user') return [promptEntry(parts, id, circumstances), ...entries];
  return [{ kind: 'notice', key: id, topic: 'context', text: wordsOf(parts), ...circumstances }, ...entries];
}

/** The messages that `useChat` holds. They come again with every token, so only those that changed are read again. */
export class UiMessages extends ReaderPart {
  readonly #past = new PastMessages();
  #held: Fields[] = [];

  /** The reply as far as it is known, for a stream that goes on with it. */
  replyOf(id: string): Reply {
    const message = this.#held.findLast((each) => each.id === id) ?? {};
    const reply = newReply(
      id,
      partsOf(message).map((part) => ({ ...part })),
    );
    reply.metadata = message.metadata;
    return reply;
  }

  add(message: Fields): void {
    if (this.#held.at(-1)?.id === message.id) this.#held.pop();
    this.#held.push(message);
    this.writer.add(entriesOf(message, this.writer.replays.name(message.id, message.role), false));
    if (message.role === 'user') this.writer.passOverRequests();
    this.#noteContext(message);
    this.#noteStep(message);
  }

  replace(messages: readonly Fields[]): void {
    const lastPrompt = messages.findLastIndex(({ role }) => role === 'user');
    this.writer.replays.restartAt('');
    this.#held = [...messages];
    const ids = messages.map(({ id, role }) => this.writer.replays.name(id, role));
    const read = (message: Fields, index: number): Entry[] => entriesOf(message, ids[index] ?? '', index < lastPrompt);
    // One with no id is named after those before it, which may have changed.
    const entries = this.#past.read(messages, messages.every(({ id }) => id) ? lastPrompt : 0, read).flat();
    this.writer.replace(entries);
    this.#noteContext(messages.findLast(contextOf));
    this.#noteStep(messages.at(-1));
  }

  #noteContext(message: Fields = {}): void {
    const record = contextOf(message);
    if (record && !this.writer.progress.knows(record.id)) this.writer.addUsage(record);
  }

  /** A step that has begun says that the reply goes on, before it has anything to show. */
  #noteStep(message: Fields = {}): void {
    const { type, state } = partsOf(message).at(-1) ?? {};
    this.writer.expectMore(type === 'step-start' || state === 'streaming');
  }
}
