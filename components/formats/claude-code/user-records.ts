import { asFields, asText, type Fields } from '../../text/narrow.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { isResultBlock, promptOf } from '../anthropic/blocks.js';
import { fingerprint } from '../../text/fingerprint.js';
import { BackgroundTasks } from './background.js';
import { claudeResultOf } from './results.js';
import type { Sidechains } from './sidechains.js';
import type { Turns } from './turns.js';
import { splitUserText, type Aside } from './user-text.js';

const timeOf = (record: Fields): number => Date.parse(asText(record.timestamp) ?? '');

/** `user` records, which hold results, prompts and notices. */
export class UserRecords {
  readonly tasks: BackgroundTasks;
  readonly #writer: TranscriptWriter;
  readonly #sidechains: Sidechains;
  readonly #turns: Turns;
  readonly #startTimes = new Map<string, number>();
  readonly #sessionsByPrompt = new Map<string, unknown>();
  #boundaryId?: string;

  constructor(writer: TranscriptWriter, sidechains: Sidechains, turns: Turns) {
    this.#writer = writer;
    this.#sidechains = sidechains;
    this.#turns = turns;
    this.tasks = new BackgroundTasks(writer);
  }

  /** No record says how long a command took, but those before and after it carry the time. */
  noteStart(callId: string, record: Fields): void {
    const call = this.#writer.calls.get(callId);
    if (record.timestamp && call && !call.result && call.action.kind === 'shell')
      this.#startTimes.set(callId, timeOf(record));
  }

  readResults(record: Fields, blocks: readonly Fields[], author: Author): void {
    const results = blocks.filter(isResultBlock);
    const extra = asFields(results.length === 1 && (record.toolUseResult ?? record.tool_use_result));
    for (const block of results) {
      const callId = block.tool_use_id;
      const call = this.#writer.calls.get(callId);
      const result = claudeResultOf(record, block, extra, call?.action.kind);
      const started = this.#startTimes.get(callId);
      // The time would include the wait for the reader.
      const elapsed = started && !call?.approval && !result.status ? timeOf(record) - started : 0;
      this.#startTimes.delete(callId);
      if (result.subagentId) this.#sidechains.link(result.subagentId, callId);
      const { content, error, details, status, durationMs = elapsed > 0 ? elapsed : undefined } = result;
      this.#writer.addResult(callId, { content, error, details, status, durationMs, ...author });
      if (result.taskId !== undefined) this.tasks.launch(callId, result.taskId);
    }
    this.tasks.readPoll(extra);
  }

  /** True if it tells of a new interruption. */
  readText(record: Fields, blocks: readonly Fields[], author: Author, id: string): boolean {
    const split = blocks.flatMap((block) =>
      block.type === 'text' ? splitUserText(asText(block.text) ?? '', record) : [],
    );
    const text = split.flatMap(({ said }) => (said.trim() ? said : [])).join('\n\n');
    const { text: whole, attachments } = promptOf(blocks);
    if (this.#isResumedCopy(record, whole)) return false;
    const asides = split.flatMap((part) => part.asides);
    const fresh = asides.filter((aside, index) => this.addNotice(aside, `${id}:${index}`, author));
    if (text || attachments.length) {
      const nonce = asText(record._nonce ?? asFields(record.message)._nonce);
      const promptId = nonce === undefined ? id : `prompt:${nonce}`;
      // A file that a tool fetched comes in a record of the user's, but is not theirs.
      const from = record.isMeta === true || record.isSynthetic === true ? 'assistant' : 'user';
      const opensTurn =
        from === 'user' &&
        record.type === 'user' &&
        !(author.parentId ?? author.agentId) &&
        !blocks.some(isResultBlock);
      if (opensTurn) this.#turns.notePrompt(!this.#writer.item(promptId));
      this.#writer.writeMessage({ ...author, id: promptId, from, text, attachments });
    }
    return fresh.some(({ topic }) => topic === 'interrupt');
  }

  addNotice({ topic, text, task }: Aside, id: string, author: Author): boolean {
    if (task) this.tasks.readNotificationText(task);
    if (topic === 'compaction') {
      // A boundary and the summary that follows it are one event.
      const boundaryId = this.#boundaryId;
      this.#boundaryId = text ? undefined : id;
      if (text) id = boundaryId ?? id;
    }
    return this.#writer.addNotice({ ...author, id, topic, text });
  }

  /** A resumed session copies earlier records under new ids, but with their old times. */
  #isResumedCopy(record: Fields, text: string): boolean {
    if (typeof record.timestamp !== 'string' || record.sessionId === undefined || record.isSidechain === true)
      return false;
    const key = record.timestamp + fingerprint(text);
    if (!this.#sessionsByPrompt.has(key)) this.#sessionsByPrompt.set(key, record.sessionId);
    return this.#sessionsByPrompt.get(key) !== record.sessionId;
  }
}
