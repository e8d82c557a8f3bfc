import type { ResultFields } from '../../model/call-ledger.js';
import type { Call, NoticeTopic } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, asText } from '../../text/narrow.js';
import { CallIds } from '../call-ids.js';
import { Echoes, type Teller } from './echoes.js';
import { respelled } from './spelling.js';
import { Subagents } from './subagents.js';
import { Turns } from './turns.js';

/** A call whose outcome the source has told. */
export const isSettled = (call: Call | undefined): boolean =>
  call?.result !== undefined && call.status !== 'background' && call.status !== 'unanswered';

/** The thread that started this one, from a rollout's `session_meta` or the app server's `Thread`. */
export function parentIn(description: unknown): string | undefined {
  const { parentThreadId, source } = respelled(description);
  const { subagent, subAgent } = asFields(source);
  return asText(parentThreadId) ?? asText(asFields(asFields(subagent ?? subAgent).thread_spawn).parent_thread_id);
}

/** One agent's conversation, in whichever form it is told. */
export class Thread {
  readonly writer: TranscriptWriter;
  readonly subagents: Subagents;
  readonly author: Author;
  readonly echoes = new Echoes();
  readonly turns: Turns;
  model?: string;
  readonly #callIds: CallIds;
  readonly #latestCalls = new Map<string, string>();

  constructor(writer: TranscriptWriter, subagents: Subagents, callIds: CallIds, agentId?: string, main?: Thread) {
    this.writer = writer;
    this.subagents = subagents;
    this.author = agentId === undefined ? {} : { agentId };
    this.turns = new Turns(this, main?.turns);
    this.#callIds = callIds;
  }

  /** The id for a call that starts. Some providers reuse ids, so `occasion` tells a new call from a replay. */
  openCall(teller: Teller, sourceId: string, occasion: string): string {
    const { id: scope } = this.echoes.tell(teller, `call ${sourceId}`, `${sourceId} ${occasion}`);
    const id = this.#callIds.open(sourceId, `${this.author.agentId} ${scope}`);
    this.#latestCalls.set(sourceId, id);
    return id;
  }

  /** The call that the source means by an id at this point. */
  callId(sourceId: string): string {
    const known = this.#latestCalls.get(sourceId);
    if (known !== undefined) return known;
    // A restored transcript holds calls that this reader never saw start.
    const restored = this.writer.calls.get(sourceId);
    const isOwn = restored && (restored.parentId === undefined) === (this.author.agentId === undefined);
    return isOwn ? sourceId : this.openCall('item', sourceId, this.turns.id);
  }

  /** From now on `sourceId` means a call that is shown already. */
  alias(sourceId: string, callId: string): void {
    this.#latestCalls.set(sourceId, callId);
  }

  /** Gives a call its result, unless it has one: the first telling is the better. */
  settle(callId: string, result: ResultFields): void {
    if (!isSettled(this.writer.calls.get(callId))) this.writer.addResult(callId, { ...result, ...this.author });
  }

  notice(id: string, topic: NoticeTopic, text = '', more: { sender?: string; startedAt?: number } = {}): void {
    this.writer.addNotice({ id, topic, text, ...more, ...this.author });
    this.turns.note(id);
  }
}

/** The main agent's thread, which a resumed or forked one goes on with, and each subagent's. */
export class Threads {
  readonly main: Thread;
  readonly #callIds = new CallIds();
  readonly #byId = new Map<string, Thread>();
  #hasMain = false;

  constructor(writer: TranscriptWriter) {
    this.main = new Thread(writer, new Subagents(writer), this.#callIds);
  }

  /** A stream may tell of a subagent's thread before it says whose it is, so only the first is taken for the main one. */
  get(id: unknown): Thread {
    if (typeof id !== 'string') return this.main;
    const { subagents, writer } = this.main;
    return this.#byId.get(id) ?? this.open(id, (this.#hasMain && writer.items.length > 0) || subagents.has(id));
  }

  open(id: unknown, isSubagent: boolean): Thread {
    if (typeof id !== 'string') return this.main;
    const { writer, subagents } = this.main;
    const thread =
      this.#byId.get(id) ?? (isSubagent ? new Thread(writer, subagents, this.#callIds, id, this.main) : this.main);
    this.#byId.set(id, thread);
    this.#hasMain ||= thread === this.main;
    return thread;
  }
}
