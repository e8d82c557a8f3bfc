import type { TranscriptWriter } from '../../model/writer.js';
import { fingerprint } from '../../text/fingerprint.js';
import { asFields, asList, asText, isFields, textUnder, type Fields } from '../../text/narrow.js';
import type { Line } from '../chat-model/lines.js';
import { partsOf } from '../chat-model/parts.js';
import { Replays } from '../chat-model/replays.js';
import { Thread } from '../chat-model/thread.js';
import { EventIds } from '../event-ids.js';
import type { FormatReader } from '../format.js';
import { AgentRun } from './agents.js';
import { Completions } from './completions.js';
import { isItem, linesOf, sourceIdOf, unwrapped } from './items.js';
import { isChunk, isResponseEvent, isRunEvent } from './marks.js';
import { Responses } from './responses.js';

/** What names an item that has no id. Apps add and drop its other fields from one request to the next. */
const gistOf = (item: Fields): unknown => [
  item.role ?? item.type,
  sourceIdOf(item),
  partsOf(item.content ?? item.summary).map((part) => part.text ?? part),
  item.tool_calls ?? item.function_call ?? item.arguments ?? item.action ?? item.operation ?? item.input,
];

export class OpenAiReader implements FormatReader {
  readonly #thread: Thread;
  readonly #responses: Responses;
  readonly #completions: Completions;
  readonly #agents: AgentRun;
  readonly #ids = new EventIds();
  readonly #replays = new Replays();
  #lastReply = '';
  readonly #asked = new Set<unknown>();
  /** The items of a list that has been read whole, which are still to be offered one by one. */
  #listed = new Set<unknown>();

  constructor(writer: TranscriptWriter) {
    this.#thread = Thread.main(writer, { renames: true });
    this.#responses = new Responses(this.#thread, true);
    this.#completions = new Completions(this.#thread, true);
    this.#agents = new AgentRun(this.#thread);
  }

  restart(events?: readonly unknown[]): void {
    for (const each of [this.#ids, this.#replays, this.#completions, this.#agents]) each.restart();
    const isList = events?.every((event) => isFields(event) && isItem(event));
    this.#listed = new Set(isList ? events : []);
    if (events && isList) this.#thread.take(this.#linesOf(events));
  }

  read(event: Fields): boolean {
    if (this.#listed.delete(event)) return true;
    if (isResponseEvent(event)) this.#responses.readEvent(event);
    else if (event.object === 'response') this.#responses.readResponse(event);
    else if (isChunk(event)) this.#completions.readChunk(event);
    else if (Array.isArray(event.choices)) this.#completions.readCompletion(event, this.#ids.name(event.id, event));
    else if (isRunEvent(event)) this.#agents.read(event);
    else if (isFields(event.rawItem)) this.#agents.readItem(event);
    else if (isItem(event)) this.#thread.add(this.#linesOf([event]));
    else if (event.type === 'error' || isFields(event.error)) this.#fail(event);
    else if (event.object === 'list') this.#thread.take(this.#linesOf(asList(event.data)));
    else return event.type === undefined && this.#readRequest(event);
    this.#follow(event);
    return true;
  }

  end(): void {
    this.#thread.end();
  }

  /** The same words, given after another reply, are another message. */
  #follow(event: Fields): void {
    const inner = asFields(event.response ?? asFields(event.data).response ?? (event.choices ? event : undefined));
    if (asText(inner.id)) this.#lastReply = this.#ids.name(inner.id, undefined);
  }

  #linesOf(items: readonly unknown[]): Line[] {
    const wasAsked = (id: string): boolean => this.#asked.has(id) || this.#thread.call(id)?.approval !== undefined;
    return items.filter(isFields).flatMap((given) => {
      const item = unwrapped(given);
      if (item.type === 'mcp_approval_request') this.#asked.add(item.id);
      return linesOf(item, this.#ids.name(item.id, gistOf(item)), wasAsked);
    });
  }

  #fail(event: Fields): void {
    const text = textUnder(event.error ?? event, ['message', 'code', 'type']) ?? '';
    this.#thread.failRequest(`${this.#lastReply}:${fingerprint(text)}`, text);
  }

  /** A request holds the whole conversation, unless it goes on from one that OpenAI keeps. */
  #readRequest(body: Fields): boolean {
    const { instructions, input, messages } = body;
    const items = messages ?? (typeof input === 'string' ? [{ role: 'user', content: input }] : input);
    if (!Array.isArray(items)) return false;
    const follows = body.previous_response_id ?? body.conversation;
    if (follows) this.#thread.add(this.#linesOf(items));
    else if (!this.#replays.has(items)) {
      this.#ids.restart();
      const system = instructions ? [{ role: 'system', content: instructions }] : [];
      this.#thread.replace(this.#linesOf([...system, ...asList(items)]));
    }
    return true;
  }
}
