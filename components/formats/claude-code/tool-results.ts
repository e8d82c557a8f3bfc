import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, asText, type Fields } from '../../text/narrow.js';
import { isResultBlock } from '../anthropic/blocks.js';
import type { ScopedCalls } from '../anthropic/scoped-calls.js';
import type { BackgroundTasks } from './background.js';
import { timeOf } from './record-time.js';
import { claudeResultOf } from './results.js';
import type { SavedTurns } from './saved-turns.js';
import type { Sidechains } from './sidechains.js';

interface Parts {
  readonly calls: ScopedCalls;
  readonly tasks: BackgroundTasks;
  readonly sidechains: Sidechains;
  readonly savedTurns: SavedTurns;
}

/** Gives each result in a `user` record to its call. */
export class ToolResults {
  readonly #writer: TranscriptWriter;
  readonly #parts: Parts;
  readonly #startTimes = new Map<string, number | undefined>();

  constructor(writer: TranscriptWriter, parts: Parts) {
    this.#writer = writer;
    this.#parts = parts;
  }

  /** No record says how long a command took, but those before and after it carry the time. */
  noteStart(callId: string, record: Fields): void {
    const call = this.#writer.calls.get(callId);
    if (record.timestamp && call && !call.result && call.action.kind === 'shell')
      this.#startTimes.set(callId, timeOf(record));
  }

  read(record: Fields, blocks: readonly Fields[], author: Author): void {
    const { calls, tasks, sidechains, savedTurns } = this.#parts;
    const results = blocks.filter(isResultBlock);
    const extra = asFields(results.length === 1 && (record.toolUseResult ?? record.tool_use_result));
    const time = timeOf(record);
    for (const block of results) {
      const callId = calls.find(block.tool_use_id, author, asText(record.uuid));
      const call = this.#writer.calls.get(callId);
      const result = claudeResultOf(record, block, extra, call, tasks.announcedTask(callId));
      const { action, content, error, details, status, subagentId, taskId } = result;
      const started = this.#startTimes.get(callId);
      // The time would include the wait for the reader.
      const elapsed = started && time && !call?.approval && !result.status ? time - started : 0;
      this.#startTimes.delete(callId);
      if (subagentId) sidechains.link(subagentId, callId);
      if (subagentId && extra.usage) savedTurns.noteReport(callId, extra);
      const durationMs = result.durationMs ?? (elapsed > 0 ? elapsed : undefined);
      const endedAt = taskId === undefined ? time : undefined;
      this.#writer.addResult(callId, { action, content, error, details, status, durationMs, endedAt, ...author });
      if (result.error && call?.action.kind === 'other' && call.action.managesTask)
        tasks.readPollFailure(asText(result.content) ?? '');
      if (taskId !== undefined) tasks.launch(callId, taskId);
    }
    tasks.readPoll(extra);
  }
}
