import type { Action, FileEdit } from '../model/action.js';
import type { Call, Status } from '../model/items.js';
import { isSuccessUnknown, shownStatus, type StatusOf } from './status-line.js';

export type ContextKind = 'read' | 'search' | 'list';

/** Which way of gathering context an action is, if any. */
export function contextKindOf(action: Action): ContextKind | undefined {
  if (action.kind === 'search') return action.lists === 'entries' ? 'list' : 'search';
  if (action.kind === 'shell') return action.gathers;
  return action.kind === 'read' ? 'read' : undefined;
}

/** The file that an action changes in place, if it changes only one. */
export function editedFileOf(action: Action): FileEdit | undefined {
  const file = action.kind === 'edit' && action.files.length === 1 ? action.files[0] : undefined;
  return file?.path && (file.change === 'changed' || file.change === 'added') ? file : undefined;
}

/** The kinds of call that a group's header counts. */
export type CallKind = ContextKind | 'edit' | 'shell' | 'web' | 'computer';

const kindOf = (action: Action): CallKind | undefined =>
  contextKindOf(action) ??
  (action.kind === 'edit' || action.kind === 'shell' || action.kind === 'web' || action.kind === 'computer'
    ? action.kind
    : undefined);

export const isActive = (status: Status): boolean => status === 'streaming' || status === 'running';

/** What a call tells the blocks around it. */
export interface Report {
  /** As it is shown. */
  readonly status: Status;
  readonly successUnknown: boolean;
  readonly kind?: CallKind;
  /** Read only while the call is active, for an edit, and for a step on a computer. */
  readonly call: Pick<Call, 'id' | 'name' | 'input' | 'action' | 'result'>;
  /** It waits for the reader's decision. */
  readonly pending: boolean;
}

/** A call that has an outcome waits for nobody, even if its approval was never answered. */
export const mayBeAsked = (status: Status): boolean => status === 'awaiting' || isActive(status);

export const reportOf = (call: Report['call'] & StatusOf, hasOpenRequest: boolean): Report => ({
  status: shownStatus(call),
  successUnknown: isSuccessUnknown(call),
  kind: kindOf(call.action),
  call,
  pending: hasOpenRequest && mayBeAsked(call.status),
});

/** A tally at one moment. `allCalls`, `failures` and `pending` reach into subagents; the rest stop at them. */
export interface Counts extends Readonly<
  Record<Status | CallKind | 'calls' | 'allCalls' | 'failures' | 'pending' | 'successUnknown', number>
> {
  /** The call that became active last. */
  readonly latest?: Report['call'];
  /** Of a group of edits: each of them. */
  readonly edits?: readonly Report[];
  /** Of a group of steps on a computer: each of them, in order. */
  readonly steps?: readonly Report[];
}

const ZERO = {
  ...{
    streaming: 0,
    awaiting: 0,
    queued: 0,
    running: 0,
    background: 0,
    done: 0,
    error: 0,
    denied: 0,
    skipped: 0,
    interrupted: 0,
    unanswered: 0,
  },
  ...{
    read: 0,
    search: 0,
    list: 0,
    edit: 0,
    shell: 0,
    web: 0,
    computer: 0,
    calls: 0,
    allCalls: 0,
    failures: 0,
    pending: 0,
    successUnknown: 0,
  },
};

export const NO_COUNTS: Counts = ZERO;

/** Counts the calls inside a block, at a cost that does not grow with their number. */
export class Tally {
  #numbers: { -readonly [Name in keyof Counts]: Counts[Name] } = { ...ZERO };
  #active?: Report[];
  /** The numbers have been handed out, so the next change is made to a copy. */
  #isShared = false;
  readonly #edits?: Set<Report>;
  /** By call, so that a new report takes the place of the last. */
  readonly #steps?: Map<string, Report>;

  constructor(type: Enclosure['type']) {
    if (type === 'edits') this.#edits = new Set();
    if (type === 'computer') this.#steps = new Map();
  }

  /** The same object until something changes. */
  get counts(): Counts {
    if (!this.#isShared && this.#edits) this.#numbers.edits = [...this.#edits];
    if (!this.#isShared && this.#steps) this.#numbers.steps = [...this.#steps.values()];
    this.#isShared = true;
    return this.#numbers;
  }

  /** Adds a report, or with a `step` of -1 takes it back. `direct` is false when a subagent's call lies between. */
  count(report: Report, step: 1 | -1, direct: boolean): void {
    if (this.#isShared) this.#numbers = { ...this.#numbers };
    this.#isShared = false;
    const numbers = this.#numbers;
    numbers.allCalls += step;
    if (report.status === 'error') numbers.failures += step;
    if (report.pending) numbers.pending += step;
    if (!direct) return;
    numbers.calls += step;
    numbers[report.status] += step;
    if (report.successUnknown) numbers.successUnknown += step;
    if (report.kind) numbers[report.kind] += step;
    this.#edits?.[step > 0 ? 'add' : 'delete'](report);
    if (step > 0) this.#steps?.set(report.call.id, report);
    if (!isActive(report.status)) return;
    this.#active ??= [];
    if (step > 0) this.#active.push(report);
    else this.#active.splice(this.#active.lastIndexOf(report), 1);
    numbers.latest = this.#active.at(-1)?.call;
  }
}

/** Something around a call: a row of the feed, or a hand-written tag. Only a call is of the type `item`. */
export interface Enclosure {
  readonly type:
    | 'root'
    | 'item'
    | 'work'
    | 'group'
    | 'context'
    | 'edits'
    | 'computer'
    | 'activity'
    | 'changes'
    | 'header'
    | 'footer';
  /** The calls inside. */
  tally?: Tally;
}

/** Counts a call in all that is around it, nearest first; or with a `step` of -1 takes it out again. */
export function countIn(around: Iterable<Enclosure>, report: Report, step: 1 | -1): void {
  let direct = true;
  for (const enclosure of around) {
    (enclosure.tally ??= new Tally(enclosure.type)).count(report, step, direct);
    if (enclosure.type === 'item') direct = false;
  }
}

const BY_URGENCY = [
  'awaiting',
  'running',
  'streaming',
  'queued',
  'error',
  'background',
  'interrupted',
  'denied',
  'skipped',
  'unanswered',
] as const;

/** The one status that stands for a whole group. */
export function statusOfCounts(counts: Counts): Status {
  const status = BY_URGENCY.find((candidate) => counts[candidate === 'error' ? 'failures' : candidate] > 0) ?? 'done';
  return status === 'streaming' ? 'running' : status;
}
