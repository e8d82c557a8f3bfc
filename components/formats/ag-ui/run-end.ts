import type { Call, TurnEnd, Usage } from '../../model/items.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { fingerprint } from '../../text/fingerprint.js';
import { asFields, asList, asNumber, asText, withoutGaps, type Fields } from '../../text/narrow.js';
import type { Conversation } from '../snapshot/conversation.js';
import { timeOf } from './event-fields.js';
import type { Interrupts } from './interrupts.js';

function sumOf(entries: readonly Fields[]): Usage {
  const total = (key: string): number | undefined =>
    entries.reduce((sum, entry) => sum + (asNumber(entry[key]) ?? 0), 0) || undefined;
  return withoutGaps({
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    cachedTokens: total('cachedInputTokens'),
  });
}

function usageOf(usage: unknown): Pick<TurnEnd, keyof Usage | 'model' | 'byModel'> {
  const entries = asList(usage).map(asFields);
  const models = [...new Set(entries.flatMap(({ model }) => asText(model) ?? []))];
  const byModel = models.map((name) => [name, sumOf(entries.filter(({ model }) => model === name))] as const);
  return {
    ...sumOf(entries),
    model: models.length === 1 ? models[0] : undefined,
    byModel: models.length ? Object.fromEntries(byModel) : undefined,
  };
}

/** How a run ends: with an error, cancelled, interrupted by a question, or finished, perhaps with calls for the page to run. */
export class RunEnd {
  readonly #writer: TranscriptWriter;
  readonly #conversation: Conversation;
  readonly #interrupts: Interrupts;
  /** The calls that earlier runs left to the page. */
  #waiting: string[] = [];
  #runId = '';
  #startedAt?: number;
  #hasFinished = false;

  constructor(writer: TranscriptWriter, conversation: Conversation, interrupts: Interrupts) {
    this.#writer = writer;
    this.#conversation = conversation;
    this.#interrupts = interrupts;
  }

  startRun(runId: string, startedAt: number | undefined): void {
    [this.#runId, this.#startedAt, this.#hasFinished] = [runId, startedAt, false];
    this.#writer.startTurn();
  }

  /** An error after a run has finished is the next one's, which failed before it started. */
  fail(event: Fields): void {
    const { code, metadata } = event;
    const text = asText(event.message) || (asText(code) ?? '');
    const id = this.#conversation.accompany(`run:${this.#runId}:error:${fingerprint(text)}`);
    const notice = { id, text, startedAt: timeOf(event), metadata: code ? { ...asFields(metadata), code } : metadata };
    if (this.#writer.addNotice({ ...notice, topic: 'error' }))
      this.#writer.stop({}, (call) => this.#waiting.includes(call.id));
    if (this.#hasFinished) this.#startedAt = undefined;
    this.#endTurn(this.#hasFinished ? `${id}:end` : `run:${this.#runId}`, event);
  }

  /** `callIds` are the calls that the run made. */
  finish(event: Fields, callIds: ReadonlySet<string>): void {
    const writer = this.#writer;
    const id = `run:${asText(event.runId) ?? this.#runId}`;
    const outcome = asFields(event.outcome);
    const isReplay = writer.item(id) !== undefined;
    const isCancelled = outcome.type === 'cancelled';
    if (isCancelled) writer.addNotice({ id: this.#conversation.accompany(`${id}:cancelled`), topic: 'interrupt' });
    const asked = asList(outcome.interrupts).map((interrupt) => this.#interrupts.ask(asFields(interrupt)));
    const named = asList(outcome.pendingToolCallIds).map((each) => this.#conversation.latestCall(String(each)));
    const own = [...callIds, ...asked, ...named];
    const earlier = isReplay ? [] : this.#waiting;
    // An interrupted run goes on in the next, with all that it had started.
    const goesOn = (call: Call): boolean =>
      callIds.has(call.id)
        ? !isCancelled && call.status !== 'streaming'
        : isReplay || asked.length > 0 || named.includes(call.id) || earlier.includes(call.id);
    writer.stop({}, goesOn);
    for (const callId of own) writer.handOver(callId);
    const pending = new Set(named.length ? named : own);
    if (asked.length === 0)
      for (const callId of [...earlier, ...own]) if (!pending.has(callId)) writer.leaveUnanswered(callId);
    if (!isReplay) this.#waiting = [...(asked.length ? earlier : []), ...pending];
    if (!isReplay) this.#addResult(`${id}:result`, event.result);
    this.#endTurn(id, event);
    this.#hasFinished = true;
  }

  /** A run's own result, unless it only repeats the answer. */
  #addResult(id: string, value: unknown): void {
    const last = this.#writer.items.at(-1);
    if (value == null || value === '' || (last?.kind === 'message' && last.text === value)) return;
    this.#writer.writeData({ id: this.#conversation.accompany(id), label: 'result', value });
  }

  #endTurn(id: string, event: Fields): void {
    const [startedAt, endedAt] = [this.#startedAt, timeOf(event)];
    const durationMs = startedAt === undefined || endedAt === undefined ? undefined : endedAt - startedAt;
    const fields = { startedAt, endedAt, durationMs, metadata: event.metadata, ...usageOf(event.usage) };
    this.#writer.endTurn({ id: this.#conversation.accompany(id), ...fields });
  }
}
