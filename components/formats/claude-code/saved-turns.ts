import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asText, type Fields } from '../../text/narrow.js';
import { TURN_GOES_ON } from '../anthropic/stop-reasons.js';
import { figuresOf, MessageUsage, type Figures } from '../anthropic/usage.js';
import { timeOf } from './record-time.js';
import { RunningTotals } from './running-totals.js';
import type { Sidechains } from './sidechains.js';

interface Turn {
  readonly usage: MessageUsage;
  readonly callIds: string[];
  /** The calls in it, at any depth, that started a subagent. */
  readonly delegations: Set<string>;
  startedAt?: number;
  endedAt?: number;
  durationMs?: number;
  lastMessageId?: string;
  /** The id of its turn end, once it has one. */
  endId?: string;
  /** The log's own totals, which cover more than its messages do. */
  totals?: Figures;
}

const newTurn = (startedAt?: number): Turn => ({
  usage: new MessageUsage(),
  callIds: [],
  delegations: new Set(),
  startedAt,
});

/** Ends the turns of a saved log, which only hints at where, and adds up each turn's tokens with its subagents'. */
export class SavedTurns {
  readonly #writer: TranscriptWriter;
  readonly #sidechains: Sidechains;
  readonly #totals = new RunningTotals();
  readonly #recordsRead = new Set<string>();
  readonly #byMessage = new Map<string, Turn>();
  readonly #byCall = new Map<string, Turn>();
  /** By the call that started the subagent: what its messages took, and what its report says that the last one did. */
  readonly #logged = new Map<string, MessageUsage>();
  readonly #reported = new Map<string, MessageUsage>();
  /** Messages of subagents that are not yet counted in a turn, since files come in any order. */
  readonly #uncounted = new Map<string, { author: Author; messages: Fields[] }>();
  #turn = newTurn();
  #lastClosed?: Turn;
  #turnsSinceCost = 0;

  constructor(writer: TranscriptWriter, sidechains: Sidechains) {
    this.#writer = writer;
    this.#sidechains = sidechains;
  }

  noteMessage(record: Fields, message: Fields & { id: string }, callIds: readonly string[], endsInText: boolean): void {
    const turn = this.#byMessage.get(message.id) ?? this.#turn;
    this.#reopenIfRemoved(turn);
    if (!this.#byMessage.has(message.id)) turn.lastMessageId = message.id;
    this.#byMessage.set(message.id, turn);
    turn.usage.note(message.id, message.usage, asText(message.model));
    if (turn.endId === undefined) turn.endedAt = timeOf(record) ?? turn.endedAt;
    for (const id of callIds.filter((each) => !this.#byCall.has(each))) {
      this.#byCall.set(id, turn);
      turn.callIds.push(id);
    }
    if (turn !== this.#turn) return;
    if (endsInText && !TURN_GOES_ON.includes(message.stop_reason)) this.close();
    else this.#writer.expectMore(Boolean(message.stop_reason));
  }

  noteSubagentMessage(author: Author, { id, usage, model }: Fields, endsInText: boolean): void {
    const key = author.agentId ?? author.parentId ?? '';
    const agent = this.#uncounted.get(key) ?? { author, messages: [] };
    this.#uncounted.set(key, agent);
    agent.messages.push({ id, usage, model });
    if (endsInText) this.#count(key);
  }

  noteReport(callId: string, { usage, resolvedModel }: Fields): void {
    const reported = new MessageUsage();
    reported.note(callId, usage, asText(resolvedModel));
    this.#reported.set(callId, reported);
    this.#turnOf(callId)?.delegations.add(callId);
  }

  /** A new prompt also ends the turn before it. */
  notePrompt(record: Fields): void {
    this.close();
    this.#lastClosed = undefined;
    this.#turn.startedAt = timeOf(record);
  }

  noteDuration(durationMs: number | undefined, recordId: string): void {
    if (this.#recordsRead.has(recordId)) return;
    this.#recordsRead.add(recordId);
    this.close();
    const turn = this.#lastClosed;
    if (turn?.endId !== undefined)
      this.#writer.endTurn({ id: turn.endId, durationMs: (turn.durationMs ??= durationMs) });
  }

  readCostState(record: Fields, id: string): void {
    if (this.#recordsRead.has(id)) return;
    this.#recordsRead.add(id);
    const totals = this.#totals.advance(record.sessionId, record.totalCostUSD, record.modelUsage);
    this.close();
    // The total of several turns cannot be shared out among them.
    if (this.#turnsSinceCost === 1 && this.#lastClosed) this.#revise(Object.assign(this.#lastClosed, { totals }));
    this.#turnsSinceCost = 0;
  }

  end(): void {
    this.close();
    for (const key of [...this.#uncounted.keys()]) this.#count(key);
  }

  close(): void {
    const turn = this.#turn;
    if (turn.lastMessageId === undefined) return;
    this.#turn = newTurn();
    this.#lastClosed = turn;
    this.#turnsSinceCost++;
    for (const callId of turn.callIds)
      if (this.#writer.calls.get(callId)?.status === 'running') this.#writer.leaveUnanswered(callId);
    for (const callId of turn.callIds) this.#count(this.#sidechains.agentOf(callId) ?? callId);
    const { startedAt, endedAt, durationMs } = turn;
    turn.endId = `turn:${turn.lastMessageId}`;
    this.#writer.endTurn({ id: turn.endId, startedAt, endedAt, durationMs, ...this.#figuresOf(turn) });
  }

  /** A turn that the app has removed is being told again, and is to end again. */
  #reopenIfRemoved(turn: Turn): void {
    if (turn.endId === undefined || this.#writer.item(turn.endId) || this.#turn.lastMessageId !== undefined) return;
    turn.endId = undefined;
    this.#turn = turn;
    this.#turnsSinceCost = Math.max(this.#turnsSinceCost - 1, 0);
  }

  #count(key: string): void {
    const agent = this.#uncounted.get(key);
    const callId = agent && (agent.author.parentId ?? this.#sidechains.callOf(key));
    const turn = this.#turnOf(callId);
    if (!agent || callId === undefined || !turn) return;
    this.#uncounted.delete(key);
    const logged = this.#logged.get(callId) ?? new MessageUsage();
    this.#logged.set(callId, logged);
    for (const { id, usage, model } of agent.messages) logged.note(asText(id) ?? '', usage, asText(model));
    turn.delegations.add(callId);
    this.#revise(turn);
  }

  #turnOf(callId: string | undefined): Turn | undefined {
    const seen = new Set<string>();
    for (let id = callId; id !== undefined && !seen.has(id); id = this.#writer.calls.get(id)?.parentId) {
      if (this.#byCall.has(id)) return this.#byCall.get(id);
      seen.add(id);
    }
    return undefined;
  }

  #figuresOf({ usage, delegations, totals }: Turn): Figures {
    const others = [...delegations].flatMap((id) => (this.#logged.get(id) ?? this.#reported.get(id))?.spent ?? []);
    return { ...figuresOf([...usage.spent, ...others]), ...totals };
  }

  #revise(turn: Turn): void {
    if (turn.endId !== undefined) this.#writer.reviseTurn({ id: turn.endId, ...this.#figuresOf(turn) });
  }
}
