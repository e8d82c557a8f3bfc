import { reportIn } from '../../actions/delegate.js';
import { asStepStatus } from '../../actions/plan.js';
import type { Action } from '../../model/action.js';
import type { ResultFields } from '../../model/call-ledger.js';
import { textOf, toBlocks, toContent } from '../../model/content-blocks.js';
import type { Call } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import { isResultBlock, resultOf } from '../anthropic/blocks.js';
import { tokensOf } from '../anthropic/usage.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import type { BackgroundTasks } from './background.js';
import { patchOf, reportedEdit } from './edits.js';
import type { Sidechains } from './sidechains.js';
import { stopOf, type Stop } from './stops.js';
import { timeOf } from './turns.js';

/** An edit of a settings file may be held for the machine's owner to review. Its result is no failure. */
const HELD_EDIT = /^[^\n]* was NOT modified\./;
const AGENT_RECEIPT = /^Async agent launched successfully[^]{0,400}?\nagentId: (\w+)/;
const SHELL_RECEIPT =
  /^(?:Command (?:running in background|was manually backgrounded by user) with ID: |Command [^\n]{0,100}moved to the background \(ID: |Monitor started \(task )(\w+)/;
const LAUNCHED: readonly unknown[] = ['async_launched', 'remote_launched', 'teammate_spawned'];

export interface ClaudeResult extends Omit<ResultFields, 'status'> {
  readonly status?: Stop | 'background';
  /** The subagent that ran, or still runs. */
  readonly subagentId?: string;
  /** The id by which background work is reported later. */
  readonly taskId?: string;
}

/** If the result is only a receipt, the id of its task, which may be empty. A to-do list has a `taskId` too. */
function launchedTask(extra: Fields, text: string, call: Call | undefined): string | undefined {
  const kind = call?.action.kind;
  const isMonitor = call?.name === 'Monitor' || ('taskId' in extra && 'timeoutMs' in extra);
  const receipt =
    kind === 'delegate' ? AGENT_RECEIPT.exec(text) : kind === 'shell' || isMonitor ? SHELL_RECEIPT.exec(text) : null;
  const isLaunch =
    LAUNCHED.includes(extra.status) || extra.detachedToolCall === true || (isMonitor && 'taskId' in extra);
  return asText(extra.backgroundTaskId) ?? (isLaunch ? (asText(extra.taskId ?? extra.agentId) ?? '') : receipt?.[1]);
}

/** What a call turned out to mean, where its data says more than its input and its text do. */
function reportedAction(action: Action, extra: Fields): Action | undefined {
  if (action.kind === 'edit') return reportedEdit(action, extra);
  if (action.kind !== 'plan') return undefined;
  // The text of a list adds each task's owner and blockers to its subject.
  if (Array.isArray(extra.tasks)) {
    const tasks = asList(extra.tasks).map(asFields);
    return {
      ...action,
      steps: tasks.map(({ id, subject, status }) => ({
        id: asText(id),
        text: asText(subject) ?? '',
        status: asStepStatus(status),
      })),
    };
  }
  const id = asText(asFields(extra.task).id);
  return id === undefined ? undefined : { ...action, steps: action.steps?.map((step) => ({ ...step, id })) };
}

/** A saved log keeps these in `mcpMeta`, and a live run in the result's data. */
function mcpDetails(record: Fields, extra: Fields, { details }: ResultFields): ResultFields['details'] {
  const { structuredContent = details?.structuredContent, _meta = details?._meta } = {
    ...extra,
    ...asFields(record.mcpMeta),
  };
  return { ...details, structuredContent, _meta };
}

/**
 * `extra` is the record's `toolUseResult`, which holds better data than the text that the model was given.
 * `announcedTask` is set if the call is known to have gone to the background.
 */
export function claudeResultOf(
  record: Fields,
  block: Fields,
  extra: Fields,
  call?: Call,
  announcedTask?: string,
): ClaudeResult {
  const kind = call?.action.kind;
  const plain = resultOf(block);
  const content = toContent(plain.content);
  const isText = typeof content === 'string';
  const start = (isText ? content : textOf(content.slice(0, 1))).slice(0, 600);
  const isMcp = call?.action.kind === 'other' && call.action.server !== undefined;
  const details = isMcp || record.mcpMeta ? mcpDetails(record, extra, plain) : plain.details;
  if (plain.error) {
    const status = extra.interrupted === true ? 'interrupted' : stopOf(record, block, start, call);
    return { content, error: true, details, status };
  }
  // A server's data may have any fields, which mean nothing here.
  if (isMcp && announcedTask === undefined) {
    const links = asList(extra.resourceLinks).map((link) => ({ ...asFields(link), type: 'resource_link' }));
    return { content: links.length ? [...toBlocks(content), ...links] : content, details };
  }
  // These tools report a failure in their data alone.
  if (extra.success === false || asText(extra.error)) return { content, error: true };
  if (kind === 'edit' && (extra.staged === true || HELD_EDIT.test(start))) return { content, status: 'skipped' };
  const isFinished = 'totalToolUseCount' in extra;
  const taskId = launchedTask(extra, start, call) ?? (isFinished ? undefined : announcedTask);
  const subagentId = asText(extra.agentId) ?? (kind === 'delegate' ? taskId : undefined);
  if (taskId !== undefined) {
    const receipt = [/^.*?(?:\.(?=\s|$)|$)/m.exec(start)?.[0], asText(extra.warning)].filter(Boolean).join('\n');
    return { content: receipt, status: 'background', subagentId, taskId };
  }
  if (isFinished && extra.content)
    return { content: extra.content, subagentId, durationMs: asNumber(extra.totalDurationMs) };
  if (kind === 'delegate' && isText) {
    const report = reportIn(content);
    return { ...report, subagentId: subagentId ?? report.subagentId };
  }
  if (!Object.keys(extra).length) return { content, details };
  const file = asFields(extra.file);
  const size = asFields(file.dimensions);
  const isShell = typeof extra.stdout === 'string' && 'interrupted' in extra && isText;
  // The file keeps only the start of a huge output, and the text says where the rest went.
  const rest = isShell && extra.persistedOutputPath ? `\n…\n${/^.*/.exec(content)?.[0]}` : '';
  const seconds = asNumber(extra.durationSeconds);
  return {
    action: call && reportedAction(call.action, extra),
    content: isShell ? String(extra.stdout) + rest : content,
    status: extra.interrupted === true ? 'interrupted' : undefined,
    durationMs: kind === 'web' ? (asNumber(extra.durationMs) ?? (seconds && Math.round(seconds * 1000))) : undefined,
    details: {
      stderr: isShell ? asText(extra.stderr) : undefined,
      patch: patchOf(extra),
      created: extra.type === 'create',
      totalLines: asNumber(file.totalLines),
      width: asNumber(size.originalWidth),
      height: asNumber(size.originalHeight),
    },
  };
}

/** Gives each result in a `user` record to its call. */
export class ToolResults extends ReaderPart {
  readonly #tasks: BackgroundTasks;
  readonly #sidechains: Sidechains;
  readonly #startTimes = this.writer.remember('start times', new Map<string, number | undefined>());

  constructor(writer: Conversation, tasks: BackgroundTasks, sidechains: Sidechains) {
    super(writer);
    this.#tasks = tasks;
    this.#sidechains = sidechains;
  }

  /** No record says how long a command took, but those before and after it carry the time. */
  noteStart(callId: string, record: Fields): void {
    const call = record.timestamp ? this.writer.calls.get(callId) : undefined;
    if (call && !call.result && call.action.kind === 'shell') this.#startTimes.set(callId, timeOf(record));
  }

  read(record: Fields, blocks: readonly Fields[], author: Author): void {
    const tasks = this.#tasks;
    const results = blocks.filter(isResultBlock);
    const extra = asFields(results.length === 1 && (record.toolUseResult ?? record.tool_use_result));
    const time = timeOf(record);
    for (const block of results) {
      const callId = this.writer.ids.callId(
        block.tool_use_id,
        author,
        record.uuid ? `${asText(record.uuid)} ${block.tool_use_id}` : undefined,
      );
      const call = this.writer.calls.get(callId);
      const result = claudeResultOf(record, block, extra, call, tasks.announcedTask(callId));
      const { action, content, error, details, status, subagentId, taskId } = result;
      const started = this.#startTimes.get(callId);
      // The time would include the wait for the reader.
      const elapsed = started && time && !call?.approval && !result.status ? time - started : 0;
      this.#startTimes.delete(callId);
      if (subagentId) this.#sidechains.link(subagentId, callId);
      // A report tells only of its subagent's last request.
      if (subagentId && extra.usage)
        this.writer.addUsage({
          id: `report of ${subagentId}`,
          covers: 'request',
          agentId: subagentId,
          model: asText(extra.resolvedModel),
          isStandIn: true,
          ...tokensOf(extra.usage),
        });
      const durationMs = result.durationMs ?? (elapsed > 0 ? elapsed : undefined);
      const endedAt = taskId === undefined ? time : undefined;
      if (status === 'unanswered') this.writer.leaveUnanswered(callId);
      else this.writer.addResult(callId, { action, content, error, details, status, durationMs, endedAt, ...author });
      if (result.error && call?.action.kind === 'other' && call.action.managesTask)
        tasks.readPollFailure(asText(result.content) ?? '');
      if (taskId !== undefined) tasks.launch(callId, taskId);
    }
    tasks.readPoll(extra);
  }
}
