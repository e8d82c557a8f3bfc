/** The AG-UI protocol: its events, their chunk forms, and its messages. */
import { asFields, asList, asNumber, asText, parseJson, type Fields } from '../../text/narrow.js';
import type { Action } from '../../model/action.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { EVENT, isOwnMessage } from './marks.js';
import { blocksOf, promptOf } from '../anthropic/blocks.js';
import type { Format, FormatReader } from '../format.js';
import { fingerprint } from '../../text/fingerprint.js';

const PROSE = /^(TEXT_MESSAGE|REASONING_MESSAGE|THINKING_TEXT_MESSAGE)_(START|CONTENT|END|CHUNK)$/;

interface OpenProse {
  readonly id: string;
  readonly role: unknown;
  readonly author: Author;
  text: string;
}

const total = (usage: unknown, key: string): number | undefined =>
  asList(usage).reduce<number>((sum, entry) => sum + (asNumber(asFields(entry)[key]) ?? 0), 0) || undefined;

class AgUiReader implements FormatReader {
  readonly #writer: TranscriptWriter;
  readonly #open = new Map<string, OpenProse>();
  readonly #uses = new Map<string, number>();
  /** What each author's chunks add to, until a chunk names something else. */
  readonly #chunked = new Map<string | undefined, { readonly type: string; readonly id: string }>();
  readonly #chunkedCalls = new Map<string, string | undefined>();
  readonly #subagentCalls = new Map<string, string>();
  #runId = '';

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  read(event: Fields): boolean {
    const type = asText(event.type) ?? '';
    if (!EVENT.test(type)) {
      if (type || !isOwnMessage(event)) return false;
      this.#readMessage(event);
      return true;
    }
    const author = { agentId: asText(event.subagentRunId) };
    const prose = PROSE.exec(type);
    if (type.endsWith('_CHUNK')) this.#readChunk(type, event, author);
    else if (/^(TEXT|TOOL|REASONING|RUN|SUBAGENT|STEP)/.test(type)) this.#closeChunks(author.agentId);
    if (prose && prose[2] !== 'CHUNK') this.#readProse(prose[1] ?? '', prose[2], event, author);
    else if (type.startsWith('TOOL_CALL')) this.#readTool(type, event, author);
    else if (type.startsWith('RUN')) this.#readRun(type, event);
    else if (type.startsWith('SUBAGENT')) this.#readSubagent(type, event, author.agentId ?? '');
    else if (type === 'MESSAGES_SNAPSHOT')
      for (const message of asList(event.messages)) this.#readMessage(asFields(message));
    else if (type === 'ACTIVITY_SNAPSHOT') this.#readMessage({ ...event, id: event.messageId, role: 'activity' });
    else if (type === 'REASONING_ENCRYPTED_VALUE' && event.subtype === 'message') {
      const id = asText(event.entityId) ?? '';
      if (!this.#writer.item(`${id}:reasoning`) && !this.#writer.item(id))
        this.#write({ id: `${id}:reasoning`, role: 'reasoning', author, text: '' }, false);
    }
    return true;
  }

  #write({ id, role, author, text }: OpenProse, streaming: boolean): void {
    if (role === 'reasoning') this.#writer.writeThinking({ ...author, id, text, streaming });
    else if (role !== 'system' && role !== 'developer')
      this.#writer.writeMessage({ ...author, id, from: role === 'user' ? role : 'assistant', text, streaming });
    else if (!streaming) this.#writer.addNotice({ ...author, id, topic: 'context', text });
  }

  #readProse(family: string, stage: string | undefined, event: Fields, author: Author): void {
    const isText = family === 'TEXT_MESSAGE';
    const key = (asText(event.messageId) ?? this.#runId) + (isText ? '' : ':reasoning');
    let open = this.#open.get(key);
    if (!open || stage === 'START') {
      // Some servers give one id to the text before a call and the text after it.
      const uses = open ? (this.#uses.get(key) ?? 1) - 1 : (this.#uses.get(key) ?? 0);
      this.#uses.set(key, uses + 1);
      this.#open.set(
        key,
        (open = { id: uses ? `${key}#${uses}` : key, role: isText ? event.role : 'reasoning', author, text: '' }),
      );
    }
    open.text += asText(event.delta) ?? '';
    if (stage === 'END') this.#open.delete(key);
    this.#write(open, stage !== 'END');
  }

  #readChunk(type: string, event: Fields, author: Author): void {
    const current = this.#chunked.get(author.agentId);
    const isCall = type === 'TOOL_CALL_CHUNK';
    const id =
      asText(isCall ? event.toolCallId : event.messageId) ?? (current?.type === type ? current.id : this.#runId);
    if (current?.type !== type || current.id !== id) {
      // Chunks of two calls may take turns, so a call's input is closed only by another kind of event.
      if (!isCall || current?.type !== type) this.#closeChunks(author.agentId);
      this.#chunked.set(author.agentId, { type, id });
    }
    if (!isCall) return this.#readProse(type.replace('_CHUNK', ''), 'CONTENT', { ...event, messageId: id }, author);
    if (!this.#chunkedCalls.has(id))
      this.#writer.writeCall({ ...author, id, name: asText(event.toolCallName) ?? '', streaming: true });
    this.#chunkedCalls.set(id, author.agentId);
    this.#writer.appendInput(id, asText(event.delta) ?? '');
  }

  #closeChunks(agentId: string | undefined): void {
    const current = this.#chunked.get(agentId);
    if (!current) return;
    this.#chunked.delete(agentId);
    if (current.type !== 'TOOL_CALL_CHUNK')
      return this.#readProse(current.type.replace('_CHUNK', ''), 'END', { messageId: current.id }, { agentId });
    for (const [id, owner] of this.#chunkedCalls) if (owner === agentId) this.#writer.endInput(id);
  }

  #readTool(type: string, event: Fields, author: Author): void {
    const id = asText(event.toolCallId);
    if (id === undefined) return;
    if (type === 'TOOL_CALL_START')
      this.#writer.writeCall({ ...author, id, name: asText(event.toolCallName) ?? '', streaming: true });
    else if (type === 'TOOL_CALL_ARGS') this.#writer.appendInput(id, asText(event.delta) ?? '');
    else if (type === 'TOOL_CALL_END') this.#writer.endInput(id);
    else if (type === 'TOOL_CALL_RESULT') this.#writer.addResult(id, { ...author, content: event.content });
  }

  #readRun(type: string, event: Fields): void {
    if (type === 'RUN_STARTED') return this.#startRun(event);
    for (const agentId of [...this.#chunked.keys()]) this.#closeChunks(agentId);
    const outcome = asFields(event.outcome);
    const id = `run:${asText(event.runId) ?? this.#runId}`;
    if (this.#writer.item(id)) return;
    if (type === 'RUN_ERROR')
      this.#writer.addNotice({ id: `${id}:error`, topic: 'error', text: asText(event.message) });
    else if (outcome.type === 'cancelled') this.#writer.addNotice({ id: `${id}:cancelled`, topic: 'interrupt' });
    const interrupts = asList(outcome.interrupts).map(asFields);
    for (const interrupt of interrupts) this.#ask(interrupt);
    const pending = asList(outcome.pendingToolCallIds);
    // An interrupted run goes on in the next, with all that it had started.
    this.#writer.stop(
      {},
      (call) => pending.includes(call.id) || (interrupts.length > 0 && call.status !== 'streaming'),
    );
    this.#writer.endTurn({
      id,
      inputTokens: total(event.usage, 'inputTokens'),
      outputTokens: total(event.usage, 'outputTokens'),
    });
  }

  #startRun(event: Fields): void {
    this.#runId = asText(event.runId) ?? '';
    for (const state of [this.#open, this.#uses, this.#chunked, this.#chunkedCalls]) state.clear();
    const input = asFields(event.input);
    for (const { interruptId, status, payload } of asList(input.resume).map(asFields)) {
      const call = [...this.#writer.calls.values()].find(
        ({ approval }) => approval && approval.requestId === interruptId,
      );
      if (!call) continue;
      const isRefused = payload === false || asFields(payload).approved === false;
      this.#writer.decide(call.id, { decision: status === 'cancelled' ? status : isRefused ? 'deny' : 'allow' });
      if (call.id === interruptId && status !== 'cancelled') this.#writer.addResult(call.id, { content: payload });
    }
    for (const message of asList(input.messages)) this.#readMessage(asFields(message));
  }

  /** An interrupt that is about no call is drawn as a call of its own: a question, if it asks for input. */
  #ask({ id, toolCallId, message, reason, subagentRunId }: Fields): void {
    const requestId = asText(id) ?? '';
    const callId = asText(toolCallId) ?? requestId;
    const isQuestion = reason === 'input_required' && !this.#writer.calls.has(callId);
    const question: Action = { kind: 'ask', questions: [{ text: asText(message) ?? '', choices: [] }] };
    const call = { name: asText(reason) ?? '', action: isQuestion ? question : undefined };
    if (!this.#writer.calls.has(callId))
      this.#writer.writeCall({ id: callId, agentId: asText(subagentRunId), ...call });
    this.#writer.requestApproval(callId, { requestId, description: isQuestion ? undefined : asText(message) });
  }

  /** A subagent that no tool call started gets a call of its own to stand in. */
  #readSubagent(type: string, event: Fields, agentId: string): void {
    if (type === 'SUBAGENT_STARTED') {
      const callId = asText(event.parentToolCallId) ?? `subagent:${agentId}`;
      const name = asText(event.name) ?? '';
      const title = asText(event.description);
      const action: Action = title ? { kind: 'delegate', title, agent: name } : { kind: 'delegate', title: name };
      if (!event.parentToolCallId)
        this.#writer.writeCall({ id: callId, name, action, agentId: asText(event.parentSubagentRunId) });
      this.#subagentCalls.set(agentId, callId);
      return this.#writer.linkAgent(agentId, { callId, title: asText(event.name) });
    }
    if (asFields(event.outcome).type === 'suspended') return;
    const error = type === 'SUBAGENT_ERROR';
    const callId = this.#subagentCalls.get(agentId);
    if (callId === `subagent:${agentId}` || (callId && error && !this.#writer.calls.get(callId)?.result)) {
      this.#writer.addResult(callId, { content: error ? event.message : event.result, error });
    }
    if (error) this.#writer.addNotice({ agentId, id: `${agentId}:error`, topic: 'error', text: asText(event.message) });
    this.#writer.stop({ agentId });
  }

  #readMessage(message: Fields): void {
    const { role, content, toolCallId, error } = message;
    const id = asText(message.id) ?? fingerprint(JSON.stringify(message));
    const author = { agentId: asText(message.subagentRunId) };
    const { text, attachments } = promptOf(blocksOf(content));
    if (role === 'activity')
      this.#writer.writeData({ ...author, id, label: asText(message.activityType) ?? '', value: content });
    else if (typeof toolCallId === 'string') {
      const words =
        typeof error === 'string' && typeof content === 'string' && content !== error
          ? `${error}\n${content}`.trim()
          : content;
      this.#writer.addResult(toolCallId, { ...author, content: words, error: Boolean(error) });
    } else if (role === 'user') this.#writer.writeMessage({ ...author, id, from: role, text, attachments });
    else if (!this.#writer.item(`${id}#1`))
      this.#write({ id: role === 'reasoning' ? `${id}:reasoning` : id, role, author, text }, false);
    for (const call of asList(message.toolCalls).map(asFields)) {
      const { name, arguments: json } = asFields(call.function);
      const input = typeof json === 'string' ? (parseJson(json) ?? (json || undefined)) : json;
      if (typeof call.id === 'string')
        this.#writer.writeCall({ ...author, id: call.id, name: asText(name) ?? '', input });
    }
  }
}

export const agUi: Format = (writer) => new AgUiReader(writer);
