import { asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { tokensOf, TurnUsage } from '../anthropic/usage.js';

/** Ends turns. A live run has a `result` for each; a saved log has only hints. */
export class Turns {
  readonly #writer: TranscriptWriter;
  readonly #usage = new TurnUsage();
  readonly #costStates = new Set<string>();
  readonly #costsBySession = new Map<unknown, number>();
  #lastMessageId?: string;
  #turnsSinceCost = 0;

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  readResult(record: Fields, id: string): void {
    const costUsd = this.#costSince(record.session_id, record.total_cost_usd ?? record.cost_usd);
    if (this.#writer.item(`turn:${id}`)) return;
    this.#writer.stop();
    this.#showOutcome(record, id);
    this.#writer.endTurn({
      id: `turn:${id}`,
      durationMs: asNumber(record.duration_ms),
      ...tokensOf(record.usage),
      costUsd,
    });
  }

  /** A message of the main agent in a saved log. */
  noteSaved(messageId: string, message: Fields, endsInText: boolean): void {
    this.#usage.note((this.#lastMessageId = messageId), message.usage);
    if (message.stop_reason === 'end_turn' && endsInText) this.closeSaved();
  }

  closeSaved(figures: { durationMs?: number; costUsd?: number } = {}): void {
    const messageId = this.#lastMessageId;
    if (messageId === undefined) return;
    if (!this.#writer.endTurn({ id: `turn:${messageId}`, ...this.#usage.close(messageId), ...figures })) return;
    this.#turnsSinceCost++;
    this.#writer.stop();
  }

  /** A prompt also ends the turn before it. */
  notePrompt(isNew: boolean): void {
    if (isNew) this.closeSaved();
    this.#lastMessageId = undefined;
  }

  readCostState(record: Fields, id: string): void {
    if (this.#costStates.has(id)) return;
    this.#costStates.add(id);
    const costUsd = this.#costSince(record.sessionId, record.totalCostUSD);
    this.closeSaved();
    // The total of several turns cannot be shared out among them.
    if (this.#turnsSinceCost === 1) this.closeSaved({ costUsd });
    this.#turnsSinceCost = 0;
  }

  /** The source gives a running total, which starts again with each process. */
  #costSince(session: unknown, value: unknown): number | undefined {
    const total = asNumber(value);
    if (total === undefined) return undefined;
    const before = this.#costsBySession.get(session) ?? 0;
    this.#costsBySession.set(session, total);
    return Number((total >= before ? total - before : total).toFixed(8));
  }

  /** The result repeats the turn's last words, which are shown only if nothing else has. */
  #showOutcome(record: Fields, id: string): void {
    const { items } = this.#writer;
    const turn = items.slice(
      items.findLastIndex((item) => item.kind === 'turn-end' || (item.kind === 'message' && item.from === 'user')) + 1,
    );
    const text = asText(record.result) ?? '';
    const subtype = asText(record.subtype) ?? '';
    const hasNotice = (topic: string): boolean => turn.some((item) => item.kind === 'notice' && item.topic === topic);
    if (asText(record.terminal_reason)?.startsWith('aborted')) {
      if (!hasNotice('interrupt')) this.#writer.addNotice({ id, topic: 'interrupt' });
    } else if (record.is_error === true || subtype.startsWith('error')) {
      const errors = asList(record.errors).filter((error) => typeof error === 'string');
      if (!hasNotice('error') && !hasNotice('interrupt'))
        this.#writer.addNotice({ id, topic: 'error', text: text || errors.join('\n') || subtype });
    } else if (
      !turn.some((item) => item.kind === 'message' || (item.kind === 'notice' && item.text.includes(text.trim())))
    ) {
      this.#writer.writeMessage({ id, text });
    }
  }
}
