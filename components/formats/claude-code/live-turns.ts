import type { Item, Notice } from '../../model/items.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import { callOf } from '../anthropic/blocks.js';
import type { ScopedCalls } from '../anthropic/scoped-calls.js';
import { stopNotice } from '../anthropic/stop-reasons.js';
import { tokensOf, type Figures } from '../anthropic/usage.js';
import { timeOf } from './record-time.js';
import { RunningTotals } from './running-totals.js';

/** A turn that ends for one of these reasons shows why by itself. */
const PLAIN_ENDINGS: readonly unknown[] = ['completed', 'background_requested', undefined];

/** Ends each turn of a live run at its `result`. */
export class LiveTurns {
  readonly #writer: TranscriptWriter;
  readonly #calls: ScopedCalls;
  readonly #totals = new RunningTotals();
  readonly #figures = new Map<string, Figures>();

  constructor(writer: TranscriptWriter, calls: ScopedCalls) {
    this.#writer = writer;
    this.#calls = calls;
  }

  readResult(record: Fields, id: string): void {
    const cost = record.total_cost_usd ?? record.cost_usd;
    const figures =
      this.#figures.get(id) ?? this.#totals.advance(record.session_id, cost, record.modelUsage, tokensOf(record.usage));
    this.#figures.set(id, figures);
    if (this.#writer.item(`turn:${id}`)) return;
    for (const denial of asList(record.permission_denials)) this.#deny(asFields(denial));
    this.#defer(asFields(record.deferred_tool_use));
    this.#writer.stop();
    this.#showOutcome(record, id);
    if (record.structured_output != null)
      this.#writer.writeData({ id: `${id}:output`, label: 'structured_output', value: record.structured_output });
    this.#writer.endTurn({
      id: `turn:${id}`,
      durationMs: asNumber(record.duration_ms),
      endedAt: timeOf(record),
      ...figures,
    });
  }

  /** A hook's refusal looks like any other failure until this list names it. */
  #deny({ tool_use_id: sourceId, tool_input: input }: Fields): void {
    const call = this.#writer.calls.get(this.#calls.findWithInput(asText(sourceId) ?? '', input));
    if (call && call.status !== 'interrupted' && call.status !== 'denied' && call.result?.error !== false)
      this.#writer.decide(call.id, { decision: 'deny' });
  }

  /** A hook has put the call off until the session is resumed. */
  #defer(block: Fields): void {
    if (typeof block.id !== 'string') return;
    const id = this.#calls.find(block.id);
    if (!this.#writer.calls.has(id)) this.#writer.writeCall(callOf({ ...block, id: block.id }, id, {}));
    this.#writer.leaveUnanswered(id);
  }

  /** The result repeats the turn's last words, which are shown only if nothing else has. */
  #showOutcome(record: Fields, id: string): void {
    const { items } = this.#writer;
    const turn = items.slice(items.findLastIndex((item) => item.kind === 'turn-end') + 1);
    const notices = turn.filter((item) => item.kind === 'notice');
    const tell = (topic: Notice['topic'], text?: string): boolean => this.#writer.addNotice({ id, topic, text });
    const has = (topic: string): boolean => notices.some((notice) => notice.topic === topic);
    const isTold = (text: string): boolean => notices.some((notice) => notice.text.includes(text.trim()));
    const [text = '', subtype = '', ending] = [record.result, record.subtype, record.terminal_reason].map(asText);
    const stop = stopNotice(record);
    if (ending?.startsWith('aborted')) {
      if (!has('interrupt')) tell('interrupt');
    } else if (record.is_error === true || subtype.startsWith('error')) {
      const errors = asList(record.errors).filter((error) => typeof error === 'string');
      const cause = text || errors.join('\n') || (asText(record.startup_failure_reason) ?? subtype);
      if (!isTold(cause) && !(has('interrupt') && subtype === 'error_during_execution')) tell('error', cause);
    } else {
      if (!turn.some(isAnswer) && !isTold(text)) this.#writer.writeMessage({ id: `${id}:answer`, text });
      if (stop && !has(stop.topic)) tell(stop.topic, stop.text);
      else if (!PLAIN_ENDINGS.includes(ending)) tell('info', ending);
    }
  }
}

const isAnswer = (item: Item): boolean => item.kind === 'message' && item.from === 'assistant';
