import type { Action } from './action.js';
import { addCircumstances, circumstancesIn } from './circumstances.js';
import { toAction } from './to-action.js';
import { toContent } from './content-blocks.js';
import type { Answers, Approval, Call, Circumstances, Decision, Result, ResultDetails, Status } from './items.js';
import { parseJson, withoutGaps } from '../text/narrow.js';
import type { Author, Nesting } from './nesting.js';
import { PartialJson } from '../text/partial-json.js';
import { toDetails } from './result-details.js';
import { isUnfinished, NO_ITEMS, type Store } from './store.js';

/** Says what a call means where its source does not. */
export type DeriveAction = (call: Pick<Call, 'name' | 'input' | 'result'>) => Action;

export interface CallFields extends Author, Circumstances {
  readonly id: string;
  readonly name: string;
  readonly input?: unknown;
  /** Leave it out to have it derived from the name and the input. */
  readonly action?: Action;
  /** The source's own id, if it is not `id`. */
  readonly sourceId?: string;
  /** The input is still arriving, through `appendInput` or as later values of `input`. */
  readonly streaming?: boolean;
}

export interface ResultFields extends Author, Pick<Circumstances, 'endedAt'> {
  /** What the call turned out to mean, such as an edit's real diff. */
  readonly action?: Action;
  /** Text, content blocks, or any other value. */
  readonly content?: unknown;
  readonly error?: boolean;
  readonly details?: ResultDetails;
  /** Where `done` or `error` would be untrue. `background` makes the result a receipt, which a later one replaces. */
  readonly status?: 'background' | 'denied' | 'interrupted';
  readonly durationMs?: number;
}

export interface Verdict {
  readonly decision: Decision | 'cancelled';
  readonly reason?: string;
  readonly answers?: Answers;
  /** Which of the request's `options` was chosen. */
  readonly optionId?: string;
}

interface Arriving {
  readonly json: PartialJson;
  text: string;
  /** How far the stream is. After a reconnect that is short of `text`. */
  position: number;
}

const isSameResult = (a: Result, b: Result): boolean =>
  a.error === b.error &&
  (a.content === b.content || JSON.stringify(a.content) === JSON.stringify(b.content)) &&
  (!b.details || JSON.stringify(a.details) === JSON.stringify(b.details));

/** The life of each call, from its first piece of input to its result. Told something twice, it changes once. */
export class CallLedger {
  /** The calls whose input is not known to be whole. */
  readonly arriving = new Map<string, Arriving>();
  /** The calls whose source said what they mean. */
  readonly stated = new Set<string>();
  /** The calls that someone other than the source is to answer. */
  readonly handedOver = new Set<string>();
  readonly deriveAction: DeriveAction;
  readonly #store: Store;
  readonly #nesting: Nesting;
  readonly #early = new Map<string, ResultFields>();
  readonly #requests = new Set<string>();

  constructor(store: Store, nesting: Nesting, deriveAction: DeriveAction) {
    this.deriveAction = deriveAction;
    this.#store = store;
    this.#nesting = nesting;
  }

  expectInput(id: string): void {
    const arriving = this.arriving.get(id) ?? { json: new PartialJson(), text: '' };
    this.arriving.set(id, { ...arriving, position: 0 });
  }

  write(fields: CallFields): void {
    const { id, name, streaming } = fields;
    const known = this.#store.calls.get(id);
    if (this.#store.withdrawn.has(id)) return;
    if (known) addCircumstances(known, fields, this.#store);
    if (known && fields.action && !known.result) this.setAction(id, fields.action);
    if (known && !this.arriving.has(id)) return;
    const input = this.#store.bounded(fields.input ?? known?.input ?? {});
    if (streaming) this.expectInput(id);
    else this.arriving.delete(id);
    if (known) return this.#update(known, streaming ? { input } : { input, status: this.#resumed(known) });
    const parentId = this.#nesting.parentIdOf(fields);
    const status = streaming ? 'streaming' : 'running';
    const stated = toAction(fields.action);
    if (stated) this.stated.add(id);
    const action = stated ?? this.deriveAction({ name, input });
    const call: Call = { kind: 'call', id, name, input, action, status, parentId, result: undefined, items: NO_ITEMS };
    const sourceId = fields.sourceId === id ? undefined : fields.sourceId;
    this.#nesting.append(Object.assign(call, circumstancesIn(fields, this.#store), withoutGaps({ sourceId })), fields);
    const unmatched = this.#store.hasStrays ? this.#store.blocks.get(`result:${id}`) : undefined;
    if (unmatched?.kind !== 'result') return;
    this.#store.remove(unmatched);
    this.addResult(id, this.#early.get(id) ?? unmatched.result);
    this.#early.delete(id);
  }

  setAction(id: string, given: Action): void {
    const call = this.#store.calls.get(id);
    const action = toAction(given);
    if (!call || !action) return;
    this.stated.add(id);
    if (JSON.stringify(action) !== JSON.stringify(call.action)) this.#store.update(call, { action });
  }

  appendInput(id: string, piece: string): void {
    const call = this.#store.calls.get(id);
    const arriving = this.arriving.get(id);
    if (!call || !arriving) return;
    const fresh = piece.slice(arriving.text.length - arriving.position);
    arriving.position += piece.length;
    if (!fresh) return;
    arriving.text += fresh;
    arriving.json.push(fresh);
    if (call.status === 'interrupted' && !call.result) this.#store.update(call, { status: 'streaming' });
    this.#update(call, { input: arriving.json.value ?? call.input }, 'delta');
  }

  endInput(id: string): void {
    const call = this.#store.calls.get(id);
    const arriving = this.arriving.get(id);
    if (!call || !arriving) return;
    if (arriving.json.isCutOff) return this.interrupt(call);
    const { text } = arriving;
    this.write({ id, name: call.name, input: text.trim() ? (parseJson(text) ?? text) : undefined });
  }

  /** True if that finished the call. */
  addResult(id: string, fields: ResultFields): boolean {
    if (this.#store.withdrawn.has(id)) return false;
    const content = toContent(this.#store.bounded(fields.content));
    const details = fields.details && toDetails(fields.details);
    const error = fields.error === true;
    const result = details ? { content, error, details } : { content, error };
    const call = this.#store.calls.get(id);
    if (!call) return this.#keepUnmatched(id, result, fields);
    if (fields.action) this.setAction(id, fields.action);
    addCircumstances(call, { endedAt: fields.endedAt }, this.#store);
    const isReceipt = fields.status === 'background';
    if (
      call.result &&
      (isReceipt || (isSameResult(call.result, result) && !isUnfinished(call) && call.status !== 'unanswered'))
    )
      return false;
    const isRefused = result.error && (call.status === 'denied' || call.approval?.decision === 'deny');
    const status = fields.status ?? (isRefused ? 'denied' : result.error ? 'error' : 'done');
    const durationMs = fields.durationMs ?? (call.result && call.durationMs);
    const fresh: Partial<Call> = { result, status, ...this.#closedApproval(call, status) };
    this.#update(call, durationMs === call.durationMs ? fresh : { ...fresh, durationMs });
    return !isReceipt;
  }

  /** A call's live output and time count only until its outcome is known. */
  progress(id: string, fields: (call: Call) => Pick<Call, 'output' | 'durationMs'>): void {
    const call = this.#store.calls.get(id);
    if (call && (!call.result || call.status === 'background')) this.#store.update(call, fields(call), 'delta');
  }

  requestApproval(id: string, request: Omit<Approval, keyof Verdict>): void {
    const call = this.#store.calls.get(id);
    const key = `${id} ${request.requestId}`;
    if (!call || this.#requests.has(key) || call.approval?.requestId === request.requestId) return;
    this.#requests.add(key);
    const { requestId, description, warning, blockedPath, options, rule } = request;
    const approval = withoutGaps({
      requestId,
      description,
      warning,
      blockedPath,
      options,
      rule,
      suggestions: this.#store.bounded(request.suggestions),
    });
    if (!call.result) this.#store.update(call, { approval, status: 'awaiting' });
    else this.#store.update(call, this.#closedApproval({ ...call, approval }, call.status));
  }

  decide(id: string, { decision, reason, answers, optionId }: Verdict): void {
    const call = this.#store.calls.get(id);
    const earlier = call?.approval?.decision;
    // The source may still report what was decided after the connection was given up.
    if (!call || (earlier && (earlier !== 'cancelled' || decision === 'cancelled'))) return;
    const approval = call.approval && withoutGaps({ ...call.approval, decision, reason, answers, optionId });
    let { status } = call;
    if (decision === 'deny' && (!call.result || call.result.error)) status = 'denied';
    else if (status === 'awaiting') status = decision === 'cancelled' ? 'interrupted' : 'running';
    this.#store.update(call, { approval, status });
  }

  /** The source has ended. True if the call was waiting for someone else. */
  leaveUnanswered(call: Call): boolean {
    const { id, status } = call;
    const waited =
      status === 'awaiting' || status === 'background' || (status === 'running' && this.handedOver.has(id));
    if (waited) this.#store.update(call, { status: 'unanswered' });
    return waited;
  }

  interrupt(call: Call): void {
    if (!isUnfinished(call)) return;
    this.#store.update(call, { status: 'interrupted', ...this.#closedApproval(call, 'interrupted') });
  }

  /** A new input or result may change what the call is taken to mean. */
  #update(call: Call, fields: Partial<Call>, type?: 'delta'): void {
    const { name, input, result } = { ...call, ...fields };
    const isSettled = this.stated.has(call.id) || (input === call.input && result === call.result);
    this.#store.update(
      call,
      isSettled ? fields : { ...fields, action: this.deriveAction({ name, input, result }) },
      type,
    );
  }

  #resumed({ status, result }: Call): Status {
    return status === 'streaming' || (status === 'interrupted' && !result) ? 'running' : status;
  }

  /** A call that has an outcome waits for nobody. */
  #closedApproval({ approval }: Call, status: Status): Pick<Call, 'approval'> {
    if (!approval || (approval.decision && approval.decision !== 'cancelled')) return {};
    const decision = status === 'denied' ? 'deny' : status === 'interrupted' ? 'cancelled' : 'allow';
    return approval.decision === decision ? {} : { approval: { ...approval, decision } };
  }

  #keepUnmatched(callId: string, result: Result, fields: ResultFields): false {
    const id = `result:${callId}`;
    const known = this.#store.blocks.get(id);
    if (known && fields.status === 'background') return false;
    this.#early.set(callId, fields);
    if (known?.kind !== 'result') this.#nesting.append({ kind: 'result', id, callId, result }, fields);
    else if (!isSameResult(known.result, result)) this.#store.update(known, { result });
    return false;
  }
}
