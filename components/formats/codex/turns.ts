import type { Item, NoticeTopic, Usage } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import { addUsage } from '../../model/usage-sums.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asNumber, asText } from '../../text/narrow.js';
import { fingerprint } from '../../text/fingerprint.js';
import { respelled } from './spelling.js';
import type { Subagents } from './subagents.js';

/** What turns need of the thread that they belong to. */
interface Thread {
  readonly writer: TranscriptWriter;
  readonly subagents: Subagents;
  readonly author: Author;
  readonly model?: string;
  notice(id: string, topic: NoticeTopic, text?: string): void;
}

interface Turn {
  startedAt?: number;
  isEnded?: boolean;
  rootId?: string;
  usage?: Usage;
  readonly itemIds: Set<string>;
}

export interface Ending {
  readonly outcome?: 'interrupted' | 'failed';
  readonly error?: string;
  /** The turn's last answer, which is a subagent's report. */
  readonly report?: string;
  readonly endedAt?: number;
  readonly durationMs?: number;
}

/** A turn's own times are in seconds. */
export const fromSeconds = (value: unknown): number | undefined => (asNumber(value) ?? 0) * 1000 || undefined;

/** The turns of one thread: what each took, how it ended, and which were taken back. */
export class Turns {
  /** The turn that is being told. */
  id = '';
  readonly #thread: Thread;
  readonly #turns = new Map<string, Turn>();
  readonly #counted = new Set<string>();

  /** For a subagent, the main agent's turns. */
  readonly #main?: Turns;

  constructor(thread: Thread, main?: Turns) {
    this.#main = main;
    this.#thread = thread;
  }

  get #current(): Turn {
    return this.#turn(this.id);
  }

  #turn(id: string): Turn {
    const turn = this.#turns.get(id) ?? { itemIds: new Set() };
    this.#turns.set(id, turn);
    return turn;
  }

  get isEnded(): boolean {
    return this.#current.isEnded === true;
  }

  enter(id: unknown, startedAt?: number): void {
    if (typeof id === 'string' && id) this.id = id;
    this.#current.startedAt ??= startedAt;
  }

  /** A subagent's turn is part of the main agent's that `rootId` names. */
  start(id: unknown, startedAt: number | undefined, rootId: unknown): void {
    this.enter(id, startedAt);
    const { writer } = this.#thread;
    const turn = this.#current;
    if (this.#main) turn.rootId = asText(rootId) ?? this.#main.#idAt(startedAt);
    // A turn that the app has removed is being told again, and is to end again.
    if (!writer.item(`${turn.rootId ?? this.id}:end`)) turn.isEnded = false;
    if (!this.#main && !turn.isEnded) writer.startTurn(this.id);
  }

  #idAt(time = Infinity): string | undefined {
    return [...this.#turns].findLast(([id, { startedAt = 0 }]) => id && startedAt <= time)?.[0];
  }

  note(itemId: string): void {
    this.#current.itemIds.add(itemId);
  }

  /** Adds one request's tokens to the main agent's turn. Codex repeats a count until the next request, so `key` says which one it is. */
  count(usage: unknown, key: unknown): void {
    const { inputTokens, outputTokens, cachedInputTokens } = respelled(usage);
    const name = JSON.stringify(key);
    if ((asNumber(inputTokens) ?? asNumber(outputTokens)) === undefined || this.#counted.has(name)) return;
    this.#counted.add(name);
    const id = this.#main ? this.#current.rootId : this.id;
    if (id === undefined) return;
    const turn = (this.#main ?? this).#turn(id);
    const sum = addUsage((turn.usage ??= {}), {
      inputTokens: asNumber(inputTokens),
      outputTokens: asNumber(outputTokens),
      cachedTokens: asNumber(cachedInputTokens) ?? 0,
    });
    if (turn.isEnded) this.#thread.writer.reviseTurn({ id: `${id}:end`, ...sum });
  }

  /** The same error comes as an event and again with the turn's end. */
  fail(error: string): void {
    this.#thread.notice(`${this.id}:error:${fingerprint(error)}`, 'error', error);
  }

  end({ outcome, error, report, endedAt, durationMs }: Ending = {}): void {
    const { writer, author, subagents, model } = this.#thread;
    const turn = this.#current;
    if (turn.isEnded) return;
    turn.isEnded = true;
    writer.stop(author);
    if (outcome === 'failed') this.fail(error ?? '');
    if (outcome === 'interrupted') this.#thread.notice(`${this.id}:interrupt`, 'interrupt');
    if (author.agentId !== undefined) {
      return subagents.report(author.agentId, { state: outcome ?? 'completed', text: error || report, endedAt });
    }
    const id = `${this.id}:end`;
    writer.endTurn({ id, ...turn.usage, model, startedAt: turn.startedAt, endedAt, durationMs });
    this.note(id);
  }

  /** History may be loaded after the turns that follow it. Ids are UUIDs that sort by time. */
  putInOrder(): void {
    if (this.#thread.author.agentId !== undefined) return;
    const byTime = [...this.#turns].sort(
      ([a, first], [b, second]) => (first.startedAt ?? 0) - (second.startedAt ?? 0) || (a < b ? -1 : 1),
    );
    const told = byTime.filter(([id, { itemIds }]) => id && itemIds.size);
    if (told.every(([, { startedAt }]) => startedAt))
      this.#thread.writer.arrange(told.flatMap(([, turn]) => [...turn.itemIds]));
  }

  /** Takes back the last `count` prompts, with all that followed them. */
  rollBack(id: string, count: unknown): void {
    let left = asNumber(count) ?? 0;
    if (left < 1) return;
    const isFirst = (item: Item): boolean => item.kind === 'message' && item.from === 'user' && --left < 1;
    this.#rewind(id, Math.max(0, this.#thread.writer.items.findLastIndex(isFirst)));
  }

  /** Takes back a turn and all after it. */
  revertTo(turnId: string): void {
    const itemIds = this.#turns.get(turnId)?.itemIds;
    const start = this.#thread.writer.items.findIndex(({ id }) => itemIds?.has(id));
    if (start >= 0) this.#rewind(`${turnId}:rewound`, start);
  }

  #rewind(id: string, start: number): void {
    const { writer, author } = this.#thread;
    const ids = writer.items.slice(start).map((item) => item.id);
    if (author.agentId === undefined) writer.rewind(id, ids);
  }
}
