import type { Call } from '../../model/items.js';
import { withMcpParsed } from '../../model/tool-output.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asText, type Fields } from '../../text/narrow.js';
import { isSameValue } from '../../text/same-value.js';
import type { Conversation } from '../snapshot/conversation.js';
import { agentOf, metadataOf, timeOf } from './event-fields.js';
import { callKey } from './messages.js';

interface OpenCall {
  readonly key: string;
  readonly id: string;
  readonly name: string;
  /** The call that had the same id before and still waits, which this one may turn out to repeat. */
  readonly earlier?: Call;
}

/** Streamed tool calls. An id may come again for another call, or for the same one, when a run resumes. */
export class Calls {
  /** The ids of the calls that this run has made. */
  readonly ofRun = new Set<string>();
  readonly #writer: TranscriptWriter;
  readonly #conversation: Conversation;
  readonly #open = new Map<string, OpenCall>();
  readonly #uses = new Map<string, number>();
  #runId = '';

  constructor(writer: TranscriptWriter, conversation: Conversation) {
    this.#writer = writer;
    this.#conversation = conversation;
  }

  startRun(runId: string): void {
    this.#runId = runId;
    for (const state of [this.#open, this.#uses, this.ofRun]) state.clear();
  }

  read(stage: string, event: Fields): void {
    const sourceId = asText(event.toolCallId);
    if (sourceId === undefined) return;
    if (stage === 'START') return this.#start(sourceId, event);
    const open = this.#open.get(sourceId);
    if (open && stage === 'ARGS') this.#writer.appendInput(open.id, asText(event.delta) ?? '');
    else if (open) this.#end(sourceId, open, event);
    if (stage !== 'RESULT') return;
    const fields = { content: withMcpParsed(event.content), agentId: agentOf(event), endedAt: timeOf(event) };
    this.#writer.addResult(this.#conversation.latestCall(sourceId), fields);
  }

  #start(sourceId: string, event: Fields): void {
    const name = asText(event.toolCallName) ?? '';
    const use = (this.#uses.get(sourceId) ?? 0) + (this.#open.has(sourceId) ? 0 : 1);
    const key = `${this.#runId}:${asText(event.parentMessageId)}:call:${sourceId}:${use}`;
    const latest = this.#writer.calls.get(this.#conversation.latestCall(sourceId));
    const isNew = !this.#conversation.knows(key);
    const earlier = isNew && latest?.name === name && !latest.result ? latest : undefined;
    const listed = callKey(asText(event.parentMessageId) ?? '', sourceId);
    if (earlier?.approval) this.#conversation.alias(key, earlier.id);
    else if (isNew && use === 1 && this.#conversation.knows(listed))
      this.#conversation.alias(key, this.#conversation.idFor(listed));
    const fields = { key, sourceId, name, agentId: agentOf(event), startedAt: timeOf(event), metadata: event.metadata };
    const id = this.#conversation.write({ kind: 'call', ...fields, streaming: true });
    this.#uses.set(sourceId, use);
    this.#open.set(sourceId, { key, id, name, earlier: earlier?.id === id ? undefined : earlier });
    this.ofRun.add(id);
  }

  #end(sourceId: string, { key, id, name, earlier }: OpenCall, event: Fields): void {
    this.#open.delete(sourceId);
    this.#writer.endInput(id);
    const call = this.#writer.calls.get(id);
    const metadata = metadataOf(event, call);
    if (call?.status === 'running' && metadata) this.#writer.writeCall({ id, name, input: call.input, metadata });
    if (!earlier || !isSameValue(earlier.input, call?.input)) return;
    this.#conversation.remove(id);
    this.#conversation.alias(key, earlier.id);
    this.ofRun.add(this.#conversation.idFor(key, sourceId));
  }
}
