/** The files in `~/.codex/sessions`, one for each thread. */
import { fingerprint } from '../../text/fingerprint.js';
import { asFields, asList, asNumber, asText, asTime, wordsIn, type Fields } from '../../text/narrow.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import { webAction } from './call-items.js';
import { writeItem } from './items.js';
import { isBareHeader } from './marks.js';
import {
  agentMessageIn,
  readAgentMessage,
  readGoal,
  usersParts,
  withoutSummaryOpening,
  writeAnswer,
  writePrompt,
  writeThinking,
  type Told,
} from './messages.js';
import { ModelCalls } from './model-calls.js';
import { readNotice, turnErrorText } from './notices.js';
import { pathIn, respelled, textsIn, word } from './spelling.js';
import { parentIn, type RecordKind, type Thread, type Threads } from './thread.js';
import { commandIn } from './tools.js';
import { fromSeconds, type Ending } from './turns.js';

/** Which record this is, and when it was written. */
interface Stamp {
  readonly name: string;
  readonly time?: number;
}

/** The events that older versions write where newer ones write an item. */
const ITEM_EVENTS = new Map([
  ['exec_command', 'command_execution'],
  ['patch_apply', 'file_change'],
  ['mcp_tool_call', 'mcp_tool_call'],
  ['web_search', 'web_search'],
  ['image_generation', 'image_generation'],
  ['view_image_tool_call', 'image_view'],
  ['context_compacted', 'context_compaction'],
  ['entered_review_mode', 'entered_review_mode'],
  ['exited_review_mode', 'exited_review_mode'],
]);

class RolloutThread {
  readonly thread: Thread;
  readonly #calls: ModelCalls;
  readonly #kept: {
    /** The oldest logs do not mark their turns, so each lasts from one prompt to the next. */
    turn: 'none' | 'marked' | 'implied';
    lastAnswer?: string;
    lastTime?: number;
  };

  constructor(thread: Thread) {
    this.thread = thread;
    this.#kept = thread.remember('rollout', { turn: 'none' });
    this.#calls = new ModelCalls(thread);
  }

  /** The turn that the log itself names. */
  get markedTurn(): string {
    return this.#kept.turn === 'marked' ? this.thread.turns.id : '';
  }

  restart(): void {
    this.#kept.turn = 'none';
    this.thread.isReviewing = false;
    this.thread.turns.leave();
  }

  /** No more is coming. */
  end(): void {
    this.#calls.release(false);
    const isSubagent = this.thread.author.agentId !== undefined;
    if (isSubagent && this.#kept.turn === 'implied' && this.#kept.lastAnswer !== undefined) this.#endTurn();
  }

  readModelItem(item: Fields, { name, time }: Stamp): void {
    const { thread } = this;
    const told: Told = { by: 'model', id: name, startedAt: time };
    const type = wordsIn(item.type);
    if (type === 'message' && item.role === 'user') this.#prompt(told, usersParts(thread, name, item.content));
    else if (type === 'message' && item.role === 'assistant') this.#answer(told, textsIn(item.content).join(''));
    else if (type === 'reasoning') writeThinking(thread, told, [item.summary, item.content].flatMap(textsIn));
    else if (type === 'agent_message') readAgentMessage(thread, told, item);
    else if (type === 'web_search_call' || type === 'image_generation_call') {
      const hosted = { ...item, type: type.replace(/_call$/, ''), id: item.id ?? name };
      this.#readItem(hosted, 'model', { name, time });
    } else if (type.endsWith('_call')) {
      this.#kept.lastAnswer = undefined;
      this.#calls.readCall(item, name, time);
    } else if (type === 'function_call_output' && item.name && !item.call_id) {
      // Codex or the app gives the model input in this form too. A goal is shown when it is set.
      if (item.name !== 'goal_objective') this.#readItem(item, 'model', { name, time });
    } else if (type.endsWith('_output')) this.#calls.readOutput(item, time);
    else if (!/^(?:message|additional_tools|ghost_snapshot|configuration_update|other)$|compaction/.test(type)) {
      thread.writer.writeData({ id: name, label: type || 'item', value: item, ...thread.author });
    }
    this.#kept.lastTime = time;
  }

  /** The history that replaces the old one only repeats it. */
  readCompaction({ message }: Fields, { name, time }: Stamp): void {
    const { id } = this.thread.tell('model', 'compaction', name);
    const summary = withoutSummaryOpening(wordsIn(message));
    // The model's history has just told the summary as an answer.
    const { writer } = this.thread;
    const last = summary === message || writer.item(id) ? undefined : writer.items.at(-1);
    if (last?.kind === 'message' && last.from === 'assistant' && last.text === summary) writer.withdraw(last.id);
    this.thread.notice(id, 'compaction', summary, { startedAt: time });
  }

  readUsage({ usage, response_id: responseId, thread_token_usage: total, model }: Fields, { name, time }: Stamp): void {
    const record = { responseId: asText(responseId) || name, model: asText(model) };
    this.thread.turns.count({ usage, total, ...record, endedAt: time });
  }

  /** What is not named is bookkeeping, or repeats the model's history: deltas, settings, plans, diffs of a whole turn. */
  readEvent(event: Fields, stamp: Stamp): void {
    const { thread } = this;
    const { name, time } = stamp;
    const type = wordsIn(event.type);
    const told: Told = { by: 'event', id: name, startedAt: time };
    switch (type) {
      case 'task_started':
      case 'turn_started':
        return this.#startTurn(event.turn_id ?? name, fromSeconds(event.started_at) ?? time);
      case 'task_complete':
      case 'turn_complete':
      case 'turn_aborted':
        return this.#readEnding(event, stamp);
      case 'item_completed':
        thread.turns.enter(this.#kept.turn === 'none' ? event.turn_id : undefined);
        return this.#readItem(asFields(event.item), 'item', stamp, event);
      case 'user_message':
        return this.#prompt(told, /^(?:plain|)$/.test(wordsIn(event.kind)) ? partsOfPrompt(event) : []);
      case 'agent_message':
        return this.#answer(told, wordsIn(event.message));
      case 'agent_reasoning':
      case 'agent_reasoning_raw_content':
        return writeThinking(thread, told, [wordsIn(event.text)]);
      case 'token_count': {
        const { last_token_usage: last, total_token_usage: total, model_context_window: size } = asFields(event.info);
        return thread.turns.count({ usage: last ?? event, total: total ?? name, contextSize: size, endedAt: time });
      }
      case 'thread_goal_updated':
        return readGoal(thread, event, time);
      case 'thread_rolled_back':
        if (this.#kept.turn === 'implied') this.#endTurn();
        return thread.turns.rollBack(name, event.num_turns);
      default:
        if (!readNotice(thread, type, event)) this.#readOlderItem(event, type, stamp);
    }
  }

  #readOlderItem(event: Fields, type: string, stamp: Stamp): void {
    const { subagents } = this.thread;
    if (type === 'collab_agent_spawn_end' && event.new_thread_id) {
      const item = { type: 'collab_tool_call', tool: 'spawn_agent', receiver_thread_ids: [event.new_thread_id] };
      return this.#readItem({ ...item, id: event.call_id, prompt: event.prompt }, 'item', stamp);
    }
    if (type === 'collab_waiting_end') return subagents.readStates(event.statuses);
    if (type === 'collab_close_end') {
      for (const state of [event.status, 'shutdown'])
        subagents.readStates({ [wordsIn(event.receiver_thread_id)]: state });
    }
    const kind = ITEM_EVENTS.get(type.replace(/_(?:begin|end)$/, ''));
    if (!kind || type === 'web_search_begin') return;
    const item = { ...event, type: kind, id: event.call_id ?? stamp.name };
    this.#readItem(item, 'event', stamp, {}, !type.endsWith('_begin'));
  }

  #readItem(given: Fields, by: RecordKind, { name, time }: Stamp, event: Fields = {}, isComplete = true): void {
    const { thread } = this;
    const item = respelled(given);
    const type = word(item.type);
    const id = `${thread.turns.id}:${asText(item.id) ?? name}`;
    // It tells of a look at a running command, whose own item has the whole output.
    if (word(item.source) === 'unifiedExecInteraction' || type === '') return;
    if (word(item.source) === 'userShell') thread.tell('item', `user command ${commandIn(item.command)}`, id);
    // A hosted search has no id in the model's history.
    if (type === 'webSearch' && thread.tell(by, JSON.stringify(webAction(item)), id).isEcho) return;
    const callId = (): string => this.#calls.callIdOf({ id: name, ...item });
    const times = {
      startedAt: asNumber(event.started_at_ms) ?? time,
      endedAt: asNumber(event.completed_at_ms) ?? time,
    };
    const beforePrompt = type === 'enteredReviewMode' ? (prompt: string) => this.#implyTurn(prompt, time) : undefined;
    writeItem(thread, given, { id, by, callId, isComplete, keepsInput: true, beforePrompt, ...times });
  }

  #prompt(told: Told, parts: unknown): void {
    writePrompt(this.thread, { ...told, beforePrompt: (id) => this.#implyTurn(id, told.startedAt) }, parts);
  }

  #startTurn(id: unknown, startedAt?: number): void {
    // `/review` is told before its turn starts.
    const { isReviewing } = this.thread;
    if (this.#kept.turn === 'implied' && !isReviewing) this.#endTurn();
    this.#kept.turn = 'marked';
    this.thread.turns.start(id, startedAt);
    this.thread.isReviewing = isReviewing;
  }

  #implyTurn(promptId: string, startedAt?: number): void {
    if (this.#kept.turn === 'marked') return;
    if (this.#kept.turn === 'implied') this.#endTurn();
    this.#kept.turn = 'implied';
    this.thread.turns.enter(promptId, startedAt);
  }

  #answer(told: Told, text: string): void {
    const message = told.by === 'model' && agentMessageIn(text);
    if (message) return readAgentMessage(this.thread, told, message);
    this.#kept.lastAnswer = text;
    writeAnswer(this.thread, told, text);
    if (this.#kept.turn === 'implied') this.thread.turns.countAnswer(told.startedAt);
  }

  #readEnding(event: Fields, { name, time }: Stamp): void {
    const error = event.error ? turnErrorText(event.error) : undefined;
    if (this.#kept.turn !== 'implied') this.thread.turns.enter(event.turn_id ?? (this.thread.turns.id || name));
    this.#endTurn({
      outcome: event.type === 'turn_aborted' ? 'interrupted' : error === undefined ? undefined : 'failed',
      error,
      report: asText(event.last_agent_message) ?? this.#kept.lastAnswer,
      endedAt: fromSeconds(event.completed_at) ?? time,
      durationMs: asNumber(event.duration_ms),
    });
  }

  #endTurn(ending: Ending = { report: this.#kept.lastAnswer, endedAt: this.#kept.lastTime }): void {
    this.#calls.release(true);
    this.thread.turns.end(ending);
    this.#kept.turn = 'none';
    this.#kept.lastAnswer = undefined;
  }
}

const partsOfPrompt = ({ message, images, local_images: files }: Fields): unknown[] => [
  wordsIn(message),
  ...asList(images).map((url) => ({ type: 'image', url })),
  ...asList(files).map((path) => ({ type: 'local_image', path })),
];

const BARE_ITEM = /^(?:message|reasoning|(?:function|custom_tool|local_shell|web_search)_call(?:_output)?)$/;
const SORTS_BY_TIME = /^\w{8}-\w{4}-7/;

export class Rollout extends ReaderPart {
  readonly #threads: Threads;
  readonly #readers = new Map<Thread, RolloutThread>();
  readonly #kept = this.writer.remember('file', {
    /** Of the file that is being read. */
    header: asFields({}),
    followsHeader: false,
    /** A subagent that was forked from its parent starts with a copy of the parent's records. */
    isInherited: false,
    /** The threads whose files have been read. */
    threadIds: new Set<unknown>(),
  });

  constructor(writer: Conversation, threads: Threads) {
    super(writer);
    this.#threads = threads;
  }

  get #reader(): RolloutThread {
    return this.#readerOf(this.#threads.open(this.#kept.header.id, false));
  }

  /** A record does not name its thread: only the header of its file does. */
  bookmark(): () => void {
    const place = { ...this.#kept };
    return () => void Object.assign(this.#kept, place);
  }

  readHeader(header: Fields): void {
    const { forked_from_id: origin } = this.#kept.header;
    if (origin && this.#kept.followsHeader && header.id !== this.#kept.header.id) return;
    const parent = parentIn(header);
    const thread = this.#threads.open(header.id, parent !== undefined || 'subagent' in asFields(header.source));
    const { agentId } = thread.author;
    const { base_instructions, instructions, dynamic_tools, ...kept } = header;
    this.#kept.header = { ...kept, ...('instructions' in header && { instructions: '' }) };
    this.#kept.threadIds.add(header.id);
    this.#kept.followsHeader = true;
    this.#kept.isInherited =
      parent !== undefined && Boolean(header.forked_from_id) && SORTS_BY_TIME.test(agentId ?? '');

    this.#reader.restart();
    thread.writer.replays.name(wordsIn(header.id), header, 'rollout');
    if (agentId === undefined) thread.writer.describe({ branch: asFields(header.git).branch });
    if (agentId === undefined) thread.writer.cwd = pathIn(header.cwd) || thread.writer.cwd;
    else {
      const title = asText(header.agent_nickname ?? header.agent_path ?? asFields(header.source).subagent);
      thread.writer.linkAgent(agentId, { title });
    }
  }

  /** Other records are bookkeeping: `world_state`, `inter_agent_communication_metadata`. */
  readRecord(record: Fields): void {
    const { type } = record;
    const payload = asFields(record.payload);
    if (type === 'session_meta') return this.readHeader(payload);
    this.#kept.followsHeader = false;
    if (this.#isParents(record, payload)) return;
    const reader = this.#reader;
    if (type === 'response_item') reader.readModelItem(payload, this.#stamp(record));
    else if (type === 'event_msg') reader.readEvent(payload, this.#stamp(record));
    else if (type === 'compacted') reader.readCompaction(payload, this.#stamp(record));
    else if (type === 'token_usage_record') reader.readUsage(payload, this.#stamp(record));
    else if (type === 'inter_agent_communication')
      reader.readModelItem({ ...payload, type: 'agent_message' }, this.#stamp(record));
    else if (type === 'turn_context') reader.thread.model = asText(payload.model) ?? reader.thread.model;
  }

  /** The oldest logs hold the model's history with no envelope, and the oldest streams hold events in `msg`. */
  readBare(record: Fields): boolean {
    if (record.msg) this.#reader.readEvent(asFields(record.msg), this.#stamp(record));
    else if (BARE_ITEM.test(wordsIn(record.type))) this.#reader.readModelItem(record, this.#stamp(record));
    else return 'record_type' in record;
    return true;
  }

  /** Bare items have the shapes of OpenAI's Responses, so only the header before them says whose they are. */
  keeps({ type }: Fields): boolean {
    return isBareHeader(this.#kept.header) && BARE_ITEM.test(wordsIn(type));
  }

  end(): void {
    for (const id of [undefined, ...this.#kept.threadIds]) this.#readerOf(this.#threads.open(id, false)).end();
  }

  #isParents({ ordinal }: Fields, payload: Fields): boolean {
    const start = asNumber(this.#kept.header.subagent_history_start_ordinal);
    if (start !== undefined && typeof ordinal === 'number') return ordinal < start;
    const isOwnTurn = typeof payload.turn_id === 'string' && payload.turn_id >= wordsIn(this.#kept.header.id);
    return (this.#kept.isInherited &&= !isOwnTurn);
  }

  #stamp(record: Fields): Stamp {
    const time = asTime(record.timestamp);
    if (time === undefined) return { name: this.writer.replays.name(undefined, record, 'rollout') };
    const { thread, markedTurn } = this.#reader;
    return { name: fingerprint(`${thread.author.agentId} ${markedTurn} ${JSON.stringify(record)}`), time };
  }

  #readerOf(thread: Thread): RolloutThread {
    const reader = this.#readers.get(thread) ?? new RolloutThread(thread);
    this.#readers.set(thread, reader);
    return reader;
  }
}
