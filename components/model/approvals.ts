import { withoutGaps } from '../text/narrow.js';
import { toForm, type FormValues } from './form.js';
import type { Answers, Approval, Call, Decision, Status } from './items.js';
import type { Store } from './store.js';

export interface Verdict {
  readonly decision: Decision | 'cancelled' | 'unknown';
  readonly reason?: string;
  readonly answers?: Answers;
  /** By question text: each choice by itself, where the joined answer could be read in another way. */
  readonly choices?: Readonly<Record<string, readonly string[]>>;
  /** What a form was filled in with. */
  readonly values?: FormValues;
  /** Which of the request's `options` was chosen. */
  readonly optionId?: string;
}

export type ApprovalRequest = Omit<Approval, keyof Verdict>;

const requestIn = (approval: ApprovalRequest): ApprovalRequest => {
  const { requestId, description, warning, blockedPath, options, rule, wording, suggestions } = approval;
  const flags = { noReason: approval.noReason || undefined, waitsForAll: approval.waitsForAll || undefined };
  const form = approval.form && { form: approval.form, endsCall: approval.endsCall || undefined };
  return withoutGaps({
    requestId,
    description,
    warning,
    blockedPath,
    options,
    rule,
    wording,
    suggestions,
    ...flags,
    ...form,
  });
};

const allows = (decision: Approval['decision']): boolean => decision === 'allow' || decision === 'always';

/** The source may yet tell what was decided, after a request was given up or said only to be over. */
const isOpenTo = (held: Approval['decision'], decision: Verdict['decision']): boolean =>
  !held || ((held === 'cancelled' || held === 'unknown') && decision !== 'cancelled' && decision !== 'unknown');

/** What an outcome shows of the answer to its call's request. A failure may be the request's own, such as a time-out. */
function decisionShownBy(status: Status, result: Call['result']): Verdict['decision'] {
  if (status === 'denied') return 'deny';
  if (status === 'interrupted' || status === 'skipped') return 'cancelled';
  return status === 'error' && result?.details?.exitCode === undefined ? 'unknown' : 'allow';
}

function statusAfter({ status, result, approval }: Call, decision: Verdict['decision']): Status {
  if (decision === 'deny' && (!result || result.error)) return 'denied';
  if (result || (status !== 'awaiting' && status !== 'unanswered')) return status;
  if (approval?.endsCall && allows(decision)) return 'done';
  return decision === 'cancelled' ? 'interrupted' : 'running';
}

/** The requests for leave to run a call, and their answers. The source has the last word. */
export class Approvals {
  /** The calls that were decided on this page, which the source has not confirmed. */
  readonly local = new Set<string>();
  /** By request: the call that it is about. */
  readonly asking = new Map<unknown, string>();
  readonly #store: Store;
  readonly #requestIds = new WeakMap<Call, Set<string>>();

  constructor(store: Store) {
    this.#store = store;
  }

  request(id: string, request: ApprovalRequest): void {
    const call = this.#store.calls.get(id);
    if (!call || call.approval?.requestId === request.requestId) return;
    if (!this.#requestIds.get(call)?.has(request.requestId)) this.ask(call, request);
  }

  /** The call waits for an answer, whatever it was given before. */
  ask(call: Call, request: ApprovalRequest): void {
    const { id } = call;
    this.#requestIds.set(call, (this.#requestIds.get(call) ?? new Set<string>()).add(request.requestId));
    this.local.delete(id);
    this.asking.set(request.requestId, id);
    const form = request.form && toForm({ ...request.form });
    const approval = requestIn({ ...request, form, suggestions: this.#store.bounded(request.suggestions) });
    if (!call.result) this.#store.update(call, { approval, status: 'awaiting' });
    else this.#store.update(call, this.closedBy({ ...call, approval }, call.status));
    this.lineUp(call);
  }

  /** The first answer given on this page stands until the source gives its own. */
  decideLocally(id: string, verdict: Verdict): void {
    const call = this.#store.calls.get(id);
    if (!call || !isOpenTo(call.approval?.decision, verdict.decision)) return;
    if (call.approval) this.local.add(id);
    this.#record(call, verdict, call.status);
  }

  decide(id: string, verdict: Verdict): void {
    const call = this.#store.calls.get(id);
    if (!call || (verdict.decision === 'unknown' && this.local.has(id))) return;
    if (!this.local.delete(id)) {
      if (isOpenTo(call.approval?.decision, verdict.decision)) this.#record(call, verdict, call.status);
      return;
    }
    const { decision, reason, answers, values, optionId } = call.approval ?? {};
    // A source that agrees seldom repeats the reader's words.
    const kept = decision === verdict.decision ? { reason, answers, values, optionId } : {};
    this.#record(call, { ...kept, ...withoutGaps(verdict) }, this.#undecidedStatus(call));
  }

  reopen(id: string): void {
    const call = this.#store.calls.get(id);
    if (!call?.approval || call.result || !this.local.delete(id)) return;
    const status = this.#undecidedStatus(call);
    const approval = requestIn(call.approval);
    this.#store.update(call, {
      approval: status === 'awaiting' ? approval : { ...approval, decision: 'cancelled' },
      status,
    });
    this.lineUp(call);
  }

  /** A call has come to wait for an answer, or has got one. That holds back, or lets go, those that are allowed already. */
  lineUp({ approval }: Call): void {
    if (!approval?.waitsForAll || approval.decision === 'cancelled') return;
    const calls = [...this.#store.unfinished].filter(
      (item): item is Call => item.kind === 'call' && (item.status === 'queued' || item.approval?.waitsForAll === true),
    );
    const status = calls.some((call) => call.status === 'awaiting') ? 'queued' : 'running';
    for (const call of calls) {
      const hasBegun = call.output !== undefined || call.items.length > 0;
      if (call.status === 'queued' || (call.status === 'running' && !hasBegun)) this.#store.update(call, { status });
    }
  }

  /** The approval of a call that has reached this outcome, and so waits for nobody. */
  closedBy({ id, approval, result }: Call, status: Status): Pick<Call, 'approval'> {
    if (!approval) return {};
    const decision = decisionShownBy(status, result);
    const isOnlyOver = approval.decision === 'unknown' && result?.details?.successUnknown;
    if (isOpenTo(approval.decision, decision) && !isOnlyOver) return { approval: { ...approval, decision } };
    const isShown = decision === 'allow' || decision === 'deny';
    const isOverruled = isShown && this.local.has(id) && allows(decision) !== allows(approval.decision);
    if (!isOverruled) return {};
    this.local.delete(id);
    return { approval: { ...requestIn(approval), decision } };
  }

  /** What the status would be without the local decision. */
  #undecidedStatus({ status, result, approval }: Call): Status {
    if (result) return status === 'denied' ? 'error' : status;
    return status === 'interrupted' && approval?.decision !== 'cancelled' ? status : 'awaiting';
  }

  #record(call: Call, { decision, reason, answers, values, optionId }: Verdict, status: Status): void {
    const approval =
      call.approval && withoutGaps({ ...requestIn(call.approval), decision, reason, answers, values, optionId });
    this.#store.update(call, { approval, status: statusAfter({ ...call, status }, decision) });
    this.lineUp(call);
  }
}
