/** Claude Code and the Agent SDK: the live stream, and saved logs of every generation. */
import { authorKey, type Author } from '../../model/nesting.js';
import { fingerprint } from '../../text/fingerprint.js';
import { asFields, asText, isFields, type Fields } from '../../text/narrow.js';
import { blocksOf, isResultBlock, stopNotice, TURN_GOES_ON } from '../anthropic/blocks.js';
import { AssistantMessages } from '../anthropic/messages.js';
import { proseOf } from '../anthropic/prose.js';
import { ReaderPart } from '../conversation/conversation.js';
import type { Format, FormatReader, Marks } from '../format.js';
import { ControlMessages } from './approvals.js';
import { Attempts } from './attempts.js';
import { BackgroundTasks } from './background.js';
import { SlashCommands } from './commands.js';
import { logs } from './logs.js';
import { attachmentNotice, errorNotice, recordNotice, syntheticNotice, systemNotice } from './notices.js';
import { ToolResults } from './results.js';
import { isCompactionAgent, Sidechains } from './sidechains.js';
import { closeSavedTurn, isSaved, readCostState, readDuration, readRequest, readResult, timeOf } from './turns.js';
import { UserRecords } from './user-records.js';
import { summaryIn, type Aside } from './user-text.js';

/** Bookkeeping is known by these fields, whatever its type. The last is that of a subagent's `.meta.json`. */
const OWN_FIELDS = ['sessionId', 'session_id', 'leafUuid', 'isSnapshotUpdate', 'agentType'];

const OWN_TYPES =
  /^(?:control_(?:request|response|cancel_request)|tool_progress|call-started|cost-state|queue-operation|rate_limit_event|auth_status|conversation_reset|active_goal)$/;

/** The bookkeeping with which a saved log may start. */
const SESSION_NOTES = /^(?:permission-mode|last-prompt|(?:ai|custom)-title|agent-name|worktree-state)$/;

const isClaudeCode: Marks = (event) => {
  const { type, message, subtype } = event;
  if ('role' in event) return false;
  if (type === 'assistant' || type === 'user') return isFields(message);
  if (type === 'system') return (subtype ?? event.content) !== undefined;
  // Copilot CLI's `result` has a `usage` too, beside its exit code.
  if (type === 'result')
    return (subtype ?? event.result ?? event.is_error ?? ('exitCode' in event ? undefined : event.usage)) !== undefined;
  if (type === 'stream_event') return isFields(event.event);
  if (type === 'attachment') return isFields(event.attachment);
  if (type === 'progress') return 'toolUseID' in event || 'parentToolUseID' in event;
  // Other agents name their session in the same way, so that alone is no mark.
  const hasOwnIds =
    'parentUuid' in event ||
    ('uuid' in event && 'session_id' in event) ||
    'leafUuid' in event ||
    'isSnapshotUpdate' in event;
  return (
    hasOwnIds ||
    OWN_TYPES.test(asText(type) ?? '') ||
    SESSION_NOTES.test(asText(type) ?? '') ||
    (type === undefined && 'agentType' in event)
  );
};

const inMs = (seconds: unknown): number | undefined =>
  typeof seconds === 'number' ? Math.round(seconds * 1000) : undefined;

export class ClaudeCodeReader extends ReaderPart implements FormatReader {
  readonly messages = new AssistantMessages(this.writer, { isClaudeCode: true });
  readonly #sidechains = new Sidechains(this.writer);
  readonly #tasks = new BackgroundTasks(this.writer);
  readonly #results = new ToolResults(this.writer, this.#tasks, this.#sidechains);
  readonly #commands = new SlashCommands(this.writer);
  readonly #users: UserRecords = new UserRecords(this.writer, this.#tasks, this.#commands, () => this.#titles.lastId);
  readonly #controls = new ControlMessages(this.writer, this.messages);
  readonly #attempts = new Attempts(this.writer, this.messages);
  readonly #titles: { summaries: Map<string, string>; lastId?: string; own?: string } = this.writer.remember('titles', {
    summaries: new Map(),
  });

  read(record: Fields, author: Author = this.#sidechains.authorOf(record)): boolean {
    const { type, message } = record;
    if (type === 'stream_event' && isFields(record.event)) this.#readStreamEvent(record, record.event, author);
    else if (type === 'assistant' && isFields(message)) this.#readAssistant(record, message, author);
    else if (type === 'user' && isFields(message)) this.#readUser(record, message.content, author);
    else if (type === 'system' && (record.subtype ?? record.content) !== undefined) this.#readSystem(record, author);
    else if (type === 'result' && (record.subtype ?? record.result ?? record.usage ?? record.is_error) !== undefined)
      this.#readResult(record, author);
    else if (type === 'attachment') this.#readAttachment(record, asFields(record.attachment), author);
    else if (type === 'progress')
      this.#readProgress(asText(record.parentToolUseID) ?? '', asFields(record.data), author);
    else if (type === 'tool_progress')
      this.writer.setProgress(this.#callId(record.tool_use_id, author), {
        durationMs: inMs(record.elapsed_time_seconds),
      });
    else if (type === 'control_request') this.#controls.readRequest(record);
    else if (type === 'control_response') this.#controls.readResponse(record);
    else if (type === 'control_cancel_request') this.#controls.cancel(record);
    else if (type === 'call-started') this.#results.noteStart(this.#callId(record.toolUseId, author), record);
    else if (type === 'cost-state') readCostState(this.writer, record, fingerprint(JSON.stringify(record)));
    else if (type === 'queue-operation') this.#users.readQueue(record, this.writer.replays.name(undefined, record));
    else if (isClaudeCode(record) || (!('role' in record) && OWN_FIELDS.some((field) => field in record)))
      this.#tell(recordNotice(record), record, author);
    else return type === 'keep_alive';
    if (typeof record.cwd === 'string') this.writer.cwd ??= record.cwd;
    if (!authorKey(author) && type !== 'stream_event') this.#describe(record);
    return true;
  }

  /** The user's own title is better than the model's. A `summary` may be another session's, so it must name a record of this. */
  #describe(record: Fields): void {
    const { uuid, leafUuid, summary, customTitle, aiTitle } = record;
    const titles = this.#titles;
    if (typeof summary === 'string' && typeof leafUuid === 'string') titles.summaries.set(leafUuid, summary);
    const leaf = asText(uuid) ?? (leafUuid === titles.lastId ? titles.lastId : undefined);
    titles.lastId = asText(uuid) ?? titles.lastId;
    titles.own = asText(customTitle) ?? titles.own;
    const summed = titles.summaries.size ? titles.summaries.get(leaf ?? '') : undefined;
    this.writer.describe({
      agent: 'claude-code',
      title: titles.own ?? asText(aiTitle) ?? summed,
      sessionId: asText(record.sessionId ?? record.session_id),
      branch: asText(record.gitBranch),
      commands: record.slash_commands ?? (record.subtype === 'commands_changed' ? record.commands : undefined),
    });
  }

  #callId(sourceId: unknown, author: Author): string {
    return this.writer.ids.callId(asText(sourceId) ?? '', author);
  }

  #tell(notice: Aside | undefined, record: Fields, author: Author, id?: string): void {
    if (notice) this.#users.addNotice(notice, id ?? this.writer.replays.name(record.uuid, record), author, record);
  }

  #noteMessage(id: string, author: Author): void {
    this.#attempts.noteMessage(id, author);
    if (!authorKey(author)) this.#commands.noteReply(id);
  }

  #readStreamEvent(record: Fields, event: Fields, author: Author): void {
    const starts = event.type === 'message_start';
    const named = asText(asFields(event.message).id ?? record.api_message_id);
    // A reconnect may repeat deltas without the start of their block.
    if (typeof record.uuid === 'string' && !this.writer.replays.isNew(fingerprint(record.uuid + JSON.stringify(event))))
      return;
    const current = this.messages.streamingId(author);
    if (starts || current === undefined || (named ?? current) !== current) {
      const id = this.writer.replays.name(named ?? record.uuid, event);
      this.#noteMessage(id, author);
      this.messages.start(id, { ...author, model: asText(asFields(event.message).model) });
      if (starts) this.messages.writeWhole(id, blocksOf(asFields(event.message).content), author);
      if (starts) readRequest(this.writer, id, asFields(event.message), this.#sidechains.agentBehind(author));
    }
    this.messages.stream(event, author);
    if (event.type === 'message_delta') {
      const id = this.messages.streamingId(author) ?? '';
      this.#tell(stopNotice(asFields(event.delta)), record, author, `${id}:stop`);
      readRequest(this.writer, id, event, this.#sidechains.agentBehind(author));
    }
    const abandoned = record.abandoned_blocks ?? event.abandoned_blocks;
    if (abandoned) this.#attempts.abandon(abandoned, author);
  }

  #readAssistant(record: Fields, message: Fields, author: Author): void {
    const blocks = blocksOf(message.content);
    const uuid = this.writer.replays.name(record.uuid, message);
    const id = asText(message.id) ?? this.messages.streamingId(author) ?? uuid;
    if (record.supersedes) this.#attempts.supersede(record);
    const notice = syntheticNotice(record, blocks);
    if (notice) return this.#tell(notice, record, author, uuid);
    if (isCompactionAgent(author) && blocks.every(({ type }) => type === 'text'))
      return this.#tell({ topic: 'compaction', text: summaryIn(blocks.map(proseOf).join('\n')) }, record, author, uuid);
    this.#noteMessage(id, author);
    const model = message.model === '<synthetic>' ? undefined : asText(message.model);
    const time = timeOf(record);
    const itemIds = this.messages.writeWhole(id, blocks, { model, startedAt: time, ...author }, uuid);
    this.#attempts.noteRecord(uuid, itemIds);
    for (const itemId of itemIds) {
      const call = this.writer.calls.get(itemId);
      if (call) this.#sidechains.noteCall(itemId, call.input);
      this.#results.noteStart(itemId, record);
    }
    this.#tell(stopNotice(message) ?? errorNotice(record), record, author, `${id}:stop`);
    if (!authorKey(author)) this.#users.noteReply(record);
    readRequest(this.writer, id, message, this.#sidechains.agentBehind(author), time);
    if (!isSaved(record)) return;
    // A log that says no more of a call does not say that it was cut off.
    for (const itemId of itemIds) this.writer.handOver(itemId);
    if (!this.writer.progress.isAt(id)) return;
    if (blocks.at(-1)?.type === 'text' && !TURN_GOES_ON.includes(message.stop_reason)) closeSavedTurn(this.writer);
    else this.writer.expectMore(Boolean(message.stop_reason));
  }

  #readUser(record: Fields, content: unknown, author: Author): void {
    const blocks = blocksOf(content);
    const id = this.writer.replays.name(record.uuid ?? record._nonce ?? blocks[0]?.tool_use_id, content);
    this.#results.read(record, blocks, author);
    if (blocks.every(isResultBlock) || !this.#users.read(record, blocks, author, id)) return;
    this.#attempts.noteStop();
    this.writer.stop(author);
  }

  #readResult(record: Fields, author: Author): void {
    const id = this.writer.replays.name(record.uuid, record);
    const isNew = author.parentId ? this.writer.replays.isNew(id) : !this.writer.item(`turn:${id}`);
    if (isNew) this.#attempts.noteStop();
    if (isNew) this.messages.closeSnapshots(author);
    if (isNew && !author.parentId) this.#commands.forget();
    if (!author.parentId) readResult(this.writer, record, id);
    else if (isNew) this.writer.stop(author);
  }

  #readSystem(record: Fields, author: Author): void {
    const { subtype, tool_use_id: sourceId, task_id: taskId } = record;
    if (subtype === 'init' && !authorKey(author)) this.writer.startTurn(asText(record.uuid));
    if (record.retracted_message_uuids) this.#attempts.supersede(record);
    if (subtype === 'task_notification') {
      const isShown =
        this.#tasks.readNotification(record) || record.skip_transcript === true || record.ambient === true;
      if (!isShown) this.#tell({ topic: 'task', text: asText(record.summary) ?? '' }, record, author);
    } else if (subtype === 'task_updated') this.#tasks.readUpdate(record);
    else if (subtype === 'task_started' && typeof sourceId === 'string' && typeof taskId === 'string') {
      const callId = this.writer.ids.callId(sourceId, author, asText(record.uuid));
      this.#sidechains.link(taskId, callId);
      this.#tasks.readStart(record, callId, taskId);
    } else if (subtype === 'permission_denied' && typeof sourceId === 'string') {
      const parentId = this.#sidechains.callOf(asText(record.agent_id) ?? '');
      const callId = this.writer.ids.callId(sourceId, { parentId }, asText(record.uuid));
      this.writer.decide(callId, { decision: 'deny', reason: asText(record.message) });
    } else if (subtype === 'turn_duration' && !author.agentId)
      readDuration(this.writer, record, this.writer.replays.name(record.uuid, record));
    else if (subtype === 'local_command') this.#readUser({ ...record, isMeta: true }, record.content, author);
    else this.#tell(systemNotice(record), record, author);
  }

  #readAttachment(record: Fields, attachment: Fields, author: Author): void {
    const { type, isMeta, commandMode, prompt, data } = attachment;
    const origin = attachment.origin ?? (commandMode === 'task-notification' ? { kind: commandMode } : undefined);
    if (type === 'queued_command') this.#readUser({ ...record, isMeta, origin }, prompt, author);
    else if (type === 'structured_output')
      this.writer.writeData({
        ...author,
        id: this.writer.replays.name(record.uuid, record),
        label: type,
        value: data,
      });
    else this.#tell(attachmentNotice(attachment), record, author);
  }

  #readProgress(sourceId: string, data: Fields, author: Author): void {
    const callId =
      data.type === 'agent_progress' ? this.#sidechains.delegation(sourceId) : this.#callId(sourceId, author);
    if (data.type === 'bash_progress') {
      const durationMs = inMs(data.elapsedTimeSeconds);
      const isReplay = (durationMs ?? Infinity) < (this.writer.calls.get(callId)?.durationMs ?? 0);
      if (!isReplay)
        this.writer.setProgress(callId, {
          output: asText(data.fullOutput) || asText(data.output) || undefined,
          durationMs,
        });
    } else if (data.type === 'agent_progress' && callId) {
      if (typeof data.agentId === 'string') this.#sidechains.link(data.agentId, callId);
      this.read({ ...asFields(data.message), isSidechain: true }, { parentId: callId });
    }
  }
}

export const claudeCode: Format<'claude-code'> = {
  name: 'claude-code',
  marks: isClaudeCode,
  reader: (writer) => new ClaudeCodeReader(writer),
  logs,
};
