/** The Anthropic Messages API: stream events, whole messages, and request bodies. */
import { asFields, asList, asText, isFields, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { blocksOf, isResultBlock, promptOf, writeBlock } from './blocks.js';
import { AssistantMessages } from './messages.js';
import { TurnUsage } from './usage.js';
import type { Format, FormatReader } from '../format.js';
import { fingerprint } from '../../text/fingerprint.js';
import { EventIds } from '../event-ids.js';

const BLOCK_EVENTS = [
  'content_block_start',
  'content_block_delta',
  'content_block_stop',
  'message_delta',
  'message_stop',
];
const TURN_GOES_ON: readonly unknown[] = ['tool_use', 'pause_turn', 'compaction', undefined, null];

/** Enough of a reply to know it again when the app sends it back in `messages`, where it has no id. */
const printOf = (text: string, callIds: readonly unknown[]): string => fingerprint(text.trim() + callIds.join());

class MessagesApiReader implements FormatReader {
  readonly #writer: TranscriptWriter;
  readonly #messages: AssistantMessages;
  readonly #usage = new TurnUsage();
  readonly #eventIds = new EventIds();
  readonly #repliesByPrint = new Map<string, string[]>();
  readonly #repliesByPlace = new Map<string, string>();
  readonly #remembered = new Set<string>();
  #reply = { text: '', callIds: [] as unknown[], stop: {} as Fields };

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
    this.#messages = new AssistantMessages(writer, { joinsAllText: true });
  }

  restart(): void {
    this.#eventIds.restart();
  }

  read(event: Fields): boolean {
    const { type, role, content } = event;
    if (type === 'message_start') this.#start(asFields(event.message));
    else if (BLOCK_EVENTS.includes(asText(type) ?? '')) this.#stream(event);
    else if (type === 'error' && isFields(event.error)) this.#fail(event.error);
    else if (typeof role === 'string' && (typeof content === 'string' || Array.isArray(content)))
      this.#readMessage(event);
    else if (Array.isArray(event.messages) && type === undefined) {
      this.restart();
      if (event.system)
        this.#writer.addNotice({ id: 'system', topic: 'context', text: promptOf(blocksOf(event.system)).text });
      return (
        asList(event.messages).filter((message) => isFields(message) && 'role' in message && this.read(message))
          .length > 0
      );
    } else return type === 'ping';
    return true;
  }

  #start(message: Fields): void {
    const id = this.#eventIds.name(message.id, message);
    const blocks = blocksOf(message.content);
    this.#messages.start(id, {});
    this.#usage.note(id, message.usage);
    this.#reply = { text: '', callIds: [], stop: message };
    blocks.forEach((block, index) =>
      this.#stream({ type: 'content_block_start', index: index - blocks.length, content_block: block }),
    );
  }

  #stream(event: Fields): void {
    if (this.#messages.streamingId({}) === undefined) this.#start({});
    const id = this.#messages.streamingId({}) ?? '';
    const [block, delta] = [asFields(event.content_block), asFields(event.delta)];
    this.#reply.text += asText(delta.text ?? block.text) ?? '';
    if (block.id) this.#reply.callIds.push(block.id);
    this.#messages.stream(event, {});
    if (event.type === 'message_delta') {
      this.#usage.note(id, event.usage);
      this.#reply.stop = delta;
    } else if (event.type === 'message_stop')
      this.#finish(id, printOf(this.#reply.text, this.#reply.callIds), this.#reply.stop);
  }

  #finish(id: string, print: string, { stop_reason: reason, stop_details: details }: Fields): void {
    if (!this.#remembered.has(id)) this.#repliesByPrint.set(print, [...(this.#repliesByPrint.get(print) ?? []), id]);
    this.#remembered.add(id);
    if (TURN_GOES_ON.includes(reason)) return;
    if (reason === 'refusal' || reason === 'max_tokens') {
      const text = [reason, asText(asFields(details).explanation)].filter(Boolean).join(': ');
      this.#writer.addNotice({ id: `${id}:stop`, topic: reason === 'refusal' ? 'error' : 'interrupt', text });
    }
    if (this.#writer.endTurn({ id: `turn:${id}`, ...this.#usage.close(id) })) this.#writer.stop();
  }

  #fail(error: Fields): void {
    const text = asText(error.message) ?? asText(error.type);
    if (this.#writer.addNotice({ id: this.#eventIds.name(undefined, error), topic: 'error', text }))
      this.#writer.stop();
  }

  #readMessage(message: Fields): void {
    const blocks = blocksOf(message.content);
    // Apps move `cache_control` from message to message, so it must not count in a message's name.
    const gist = blocks.map((block) => block.text ?? block.id ?? block.tool_use_id ?? block.type);
    const id = this.#eventIds.name(message.id, [message.role, gist]);
    if (message.role === 'assistant') return this.#readReply(message, id, blocks);
    for (const block of blocks.filter(isResultBlock)) writeBlock(this.#writer, block, {}, id);
    const prompt = promptOf(blocks);
    if (message.role === 'user') this.#writer.writeMessage({ id, from: 'user', ...prompt });
    else this.#writer.addNotice({ id, topic: 'context', text: prompt.text });
  }

  #readReply(message: Fields, place: string, blocks: readonly Fields[]): void {
    const text = blocks.map((block) => asText(block.text) ?? '').join('');
    const print = printOf(
      text,
      blocks.flatMap((block) => block.id ?? []),
    );
    const id = message.id
      ? place
      : (this.#repliesByPlace.get(place) ?? this.#repliesByPrint.get(print)?.shift() ?? place);
    this.#repliesByPlace.set(place, this.#eventIds.name(id, undefined));
    this.#usage.note(id, message.usage);
    if (id === place) this.#messages.writeWhole(id, blocks, {});
    if (message.id) this.#finish(id, print, message);
  }
}

export const messagesApi: Format = (writer) => new MessagesApiReader(writer);
