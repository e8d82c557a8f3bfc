/** Claude Code and the Agent SDK: the live stream, and saved logs of every generation. */
import { asFields, asNumber, asText, isFields, type Fields } from '../../text/narrow.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { blocksOf, isCallBlock, isResultBlock } from '../anthropic/blocks.js';
import { AssistantMessages } from '../anthropic/messages.js';
import { ControlMessages } from './approvals.js';
import { Attempts } from './attempts.js';
import { attachmentNotice, syntheticNotice, systemNotice } from './notices.js';
import { OWN_FIELDS } from './marks.js';
import { Sidechains } from './sidechains.js';
import { Turns } from './turns.js';
import { UserRecords } from './user-records.js';
import type { FormatReader } from '../format.js';
import { fingerprint } from '../../text/fingerprint.js';
import { EventIds } from '../event-ids.js';

const inMs = (seconds: unknown): number | undefined =>
  typeof seconds === 'number' ? Math.round(seconds * 1000) : undefined;

class ClaudeCodeReader implements FormatReader {
  readonly messages: AssistantMessages;
  readonly #writer: TranscriptWriter;
  readonly #sidechains: Sidechains;
  readonly #turns: Turns;
  readonly #users: UserRecords;
  readonly #controls: ControlMessages;
  readonly #attempts: Attempts;
  readonly #eventIds = new EventIds();
  readonly #messageIds = new Set<string>();
  readonly #streamEvents = new Set<string>();

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
    this.messages = new AssistantMessages(writer, { joinsAllText: false });
    this.#sidechains = new Sidechains(writer);
    this.#turns = new Turns(writer);
    this.#users = new UserRecords(writer, this.#sidechains, this.#turns);
    this.#controls = new ControlMessages(writer);
    this.#attempts = new Attempts(writer, this.messages);
  }

  restart(): void {
    this.#eventIds.restart();
  }

  read(record: Fields, author: Author = this.#sidechains.authorOf(record)): boolean {
    const { type, message } = record;
    if (type === 'stream_event' && isFields(record.event)) this.#readStreamEvent(record, record.event, author);
    else if (type === 'assistant' && isFields(message)) this.#readAssistant(record, message, author);
    else if (type === 'user' && isFields(message)) this.#readUser(record, message.content, author);
    else if (type === 'system' && (record.subtype ?? record.content) !== undefined) this.#readSystem(record, author);
    else if (type === 'result' && (record.subtype ?? record.result ?? record.usage ?? record.is_error) !== undefined)
      this.#readResult(record, author);
    else if (type === 'attachment') this.#readAttachment(record, asFields(record.attachment), author);
    else if (type === 'progress') this.#readProgress(asText(record.parentToolUseID) ?? '', asFields(record.data));
    else if (type === 'tool_progress')
      this.#writer.setProgress(asText(record.tool_use_id) ?? '', { durationMs: inMs(record.elapsed_time_seconds) });
    else if (type === 'control_request') this.#controls.readRequest(record);
    else if (type === 'control_response') this.#controls.readResponse(record);
    else if (type === 'control_cancel_request') this.#controls.cancel(record);
    else if (type === 'call-started') this.#users.noteStart(asText(record.toolUseId) ?? '', record);
    else if (type === 'cost-state') this.#turns.readCostState(record, fingerprint(JSON.stringify(record)));
    else if ('role' in record || !OWN_FIELDS.some((field) => field in record)) return false;
    if (typeof record.cwd === 'string') this.#writer.cwd ??= record.cwd;
    return true;
  }

  #noteMessage(id: string, author: Author): void {
    if (this.#messageIds.has(id)) return;
    this.#messageIds.add(id);
    this.#attempts.noteNewMessage(author);
  }

  #readStreamEvent(record: Fields, event: Fields, author: Author): void {
    if (typeof record.uuid === 'string') {
      // A reconnect may repeat deltas without the start of their block.
      const print = fingerprint(record.uuid + JSON.stringify(event));
      if (this.#streamEvents.has(print)) return;
      this.#streamEvents.add(print);
    }
    const starts = event.type === 'message_start';
    const current = this.messages.streamingId(author);
    const named = asText(asFields(event.message).id ?? record.api_message_id);
    if (starts || current === undefined || (named ?? current) !== current) {
      const id = this.#eventIds.name(named ?? record.uuid, event);
      this.#noteMessage(id, author);
      this.messages.start(id, author);
      if (starts) this.messages.writeWhole(id, blocksOf(asFields(event.message).content), author);
    }
    this.messages.stream(event, author);
    const abandoned = record.abandoned_blocks ?? event.abandoned_blocks;
    if (abandoned) this.#attempts.abandon(abandoned, author);
  }

  #readAssistant(record: Fields, message: Fields, author: Author): void {
    const blocks = blocksOf(message.content);
    const uuid = this.#eventIds.name(record.uuid, message);
    const id = asText(message.id) ?? this.messages.streamingId(author) ?? uuid;
    if (record.supersedes) this.#attempts.supersede(record);
    const notice = syntheticNotice(record, blocks);
    if (notice) return void this.#writer.addNotice({ ...author, id: uuid, ...notice });
    this.#noteMessage(id, author);
    this.#attempts.noteRecord(uuid, this.messages.writeWhole(id, blocks, author, uuid));
    for (const block of blocks.filter(isCallBlock)) {
      this.#sidechains.noteCall(block.id, block.input);
      this.#users.noteStart(block.id, record);
    }
    if (record.isSidechain === false) this.#turns.noteSaved(id, message, blocks.at(-1)?.type === 'text');
  }

  #readUser(record: Fields, content: unknown, author: Author): void {
    const blocks = blocksOf(content);
    const id = this.#eventIds.name(record.uuid ?? record._nonce ?? blocks[0]?.tool_use_id, content);
    this.#users.readResults(record, blocks, author);
    if (blocks.every(isResultBlock) || !this.#users.readText(record, blocks, author, id)) return;
    this.#attempts.noteStop();
    this.#writer.stop(author);
  }

  #readResult(record: Fields, author: Author): void {
    const id = this.#eventIds.name(record.uuid, record);
    const key = `result:${id}`;
    if (this.#messageIds.has(key)) return;
    this.#messageIds.add(key);
    this.#attempts.noteStop();
    this.messages.closeSnapshots(author);
    if (author.parentId) this.#writer.stop(author);
    else this.#turns.readResult(record, id);
  }

  #readSystem(record: Fields, author: Author): void {
    const callId = asText(record.tool_use_id);
    const { subtype } = record;
    if (record.retracted_message_uuids) this.#attempts.supersede(record);
    if (subtype === 'task_notification') this.#users.tasks.readNotification(record);
    else if (subtype === 'task_started' && callId && typeof record.task_id === 'string')
      this.#sidechains.link(record.task_id, callId);
    else if (subtype === 'permission_denied' && callId)
      this.#writer.decide(callId, { decision: 'deny', reason: asText(record.message) });
    else if (subtype === 'turn_duration' && !author.agentId)
      this.#turns.closeSaved({ durationMs: asNumber(record.durationMs) });
    else if (subtype === 'local_command') this.#readUser({ ...record, isMeta: true }, record.content, author);
    else {
      const notice = systemNotice(record);
      if (notice) this.#users.addNotice(notice, this.#eventIds.name(record.uuid, record), author);
    }
  }

  #readAttachment(record: Fields, attachment: Fields, author: Author): void {
    if (attachment.type === 'queued_command')
      return this.#readUser({ ...record, isMeta: attachment.isMeta }, attachment.prompt, author);
    const notice = attachmentNotice(attachment);
    if (notice) this.#users.addNotice(notice, this.#eventIds.name(record.uuid, record), author);
  }

  #readProgress(callId: string, data: Fields): void {
    if (data.type === 'bash_progress') {
      const durationMs = inMs(data.elapsedTimeSeconds);
      const isReplay = (durationMs ?? Infinity) < (this.#writer.calls.get(callId)?.durationMs ?? 0);
      if (!isReplay)
        this.#writer.setProgress(callId, {
          output: asText(data.fullOutput) || asText(data.output) || undefined,
          durationMs,
        });
    } else if (data.type === 'agent_progress' && callId) {
      if (typeof data.agentId === 'string') this.#sidechains.link(data.agentId, callId);
      this.read(asFields(data.message), { parentId: callId });
    }
  }
}

const readers = new WeakMap<TranscriptWriter, ClaudeCodeReader>();

/** nanocode wraps these records, and shares the reader so that both know the same messages. */
export function claudeCode(writer: TranscriptWriter): FormatReader & { readonly messages: AssistantMessages } {
  let reader = readers.get(writer);
  if (!reader) readers.set(writer, (reader = new ClaudeCodeReader(writer)));
  return reader;
}
