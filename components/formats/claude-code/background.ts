import type { ResultFields } from '../../model/call-ledger.js';
import { asFields, asNumber, asText, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { tagText } from './user-text.js';

interface Outcome {
  readonly status?: string;
  readonly text?: string;
  readonly durationMs?: number;
  /** It was learnt from another tool's answer, and yields to the task's own notification. */
  readonly isFromPoll?: boolean;
}

const ENDINGS = new Map<unknown, Pick<ResultFields, 'error' | 'status'>>([
  ['completed', {}],
  ['failed', { error: true }],
  ['error', { error: true }],
  ['stopped', { status: 'interrupted' }],
  ['killed', { status: 'interrupted' }],
]);

/** Joins the receipt for background work to its outcome, whichever comes first. */
export class BackgroundTasks {
  readonly #writer: TranscriptWriter;
  readonly #callsByTask = new Map<string, string>();
  readonly #launched = new Set<string>();
  /** By call id or by task id, as the source gave it. */
  readonly #outcomes = new Map<string, Outcome>();

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  launch(callId: string, taskId: string): void {
    if (this.#launched.has(callId)) return;
    this.#launched.add(callId);
    this.#callsByTask.set(taskId, callId);
    const outcome = this.#outcomes.get(callId) ?? this.#outcomes.get(taskId);
    if (outcome) this.#apply(callId, outcome);
  }

  readNotification(record: Fields): void {
    const durationMs = asNumber(record.duration_ms ?? asFields(record.usage).duration_ms);
    this.#finish(asText(record.tool_use_id), asText(record.task_id), {
      status: asText(record.status),
      text: asText(record.summary),
      durationMs,
    });
  }

  readNotificationText(body: string): void {
    const text = tagText(body, 'result') ?? tagText(body, 'summary');
    const outcome = {
      status: tagText(body, 'status'),
      text,
      durationMs: Number(tagText(body, 'duration_ms')) || undefined,
    };
    this.#finish(tagText(body, 'tool-use-id'), tagText(body, 'task-id'), outcome);
  }

  /** The tools that poll or stop a task also say how it ended. */
  readPoll(extra: Fields): void {
    const task = extra.task ? asFields(extra.task) : extra;
    const taskId = asText(task.task_id ?? task.shellId ?? task.shell_id);
    if (!taskId) return;
    const status = /^Successfully (killed|stopped)/.exec(asText(extra.message) ?? '')?.[1] ?? asText(task.status);
    this.#finish(undefined, taskId, {
      status: task.exitCode && status === 'completed' ? 'failed' : status,
      text: asText(task.output) || undefined,
      isFromPoll: true,
    });
  }

  #finish(namedCall: string | undefined, taskId: string | undefined, outcome: Outcome): void {
    const callId = namedCall ?? this.#callsByTask.get(taskId ?? '');
    const key = callId ?? taskId;
    if (key === undefined || !ENDINGS.has(outcome.status)) return;
    const earlier = this.#outcomes.get(key);
    if (earlier && (!earlier.isFromPoll || outcome.isFromPoll)) return;
    this.#outcomes.set(key, outcome);
    // Work in the foreground is reported too, just before its real result.
    if (callId && (this.#launched.has(callId) || this.#writer.calls.get(callId)?.status === 'background'))
      this.#apply(callId, outcome);
  }

  #apply(callId: string, { status, text, durationMs }: Outcome): void {
    const content = text ?? this.#writer.calls.get(callId)?.result?.content;
    this.#writer.addResult(callId, { content, durationMs, ...ENDINGS.get(status) });
  }
}
