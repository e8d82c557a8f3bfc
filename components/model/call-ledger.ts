import { parseJson } from '../text/narrow.js';
import { PartialJson } from '../text/partial-json.js';
import { isSameValue } from '../text/same-value.js';
import { toAction, type Action } from './action.js';
import { Approvals } from './approvals.js';
import { addCircumstances, circumstancesIn } from './circumstances.js';
import type { Call, Circumstances, Result, ResultDetails, Status } from './items.js';
import type { Author, Nesting } from './nesting.js';
import { fromOutput, toDetails } from './tool-output.js';
import { isUnfinished, NO_ITEMS, type Store } from './store.js';

/** An input with no more entries than this is shown anew after every piece. */
const SMALL_INPUT = 200;

/** A call's input while its JSON text arrives in pieces. */
class ArrivingInput {
  readonly #json = new PartialJson();
  #text = '';
  /** How far the stream is. After a reconnect that is short of the text. */
  #position = 0;
  #shownLength = 0;

  get text(): string {
    return this.#text;
  }

  get isCutOff(): boolean {
    return this.#json.isCutOff;
  }

  /** The input, given that no more is coming. Text that is not JSON is the input itself. */
  get whole(): unknown {
    return this.#text.trim() ? (parseJson(this.#text) ?? this.#text) : undefined;
  }

  /** Showing an input copies its entries, so a large one waits for as many new characters. That keeps the work linear. */
  get isWorthShowing(): boolean {
    return this.#json.entries <= SMALL_INPUT + this.#text.length - this.#shownLength;
  }

  /** The pieces start again from the first. */
  restart(): void {
    this.#position = 0;
  }

  /** True if the piece held anything new. */
  push(piece: string): boolean {
    const fresh = piece.slice(this.#text.length - this.#position);
    this.#position += piece.length;
    this.#text += fresh;
    this.#json.push(fresh);
    return fresh !== '';
  }

  /** All that has arrived, as a new value, or `undefined` if nothing has since the last time. */
  show(): unknown {
    if (this.#shownLength === this.#text.length) return undefined;
    this.#shownLength = this.#text.length;
    return this.#json.value;
  }
}

/** Says what a call means where its source does not. `soFar` is what it said of the same input, before the result. */
export type DeriveAction = (call: Pick<Call, 'name' | 'input' | 'result'>, soFar?: Action) => Action;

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
  /** Text, content blocks, an MCP result, or any other value. */
  readonly content?: unknown;
  readonly error?: boolean;
  readonly details?: ResultDetails;
  /** Where `done` or `error` would be untrue. `background` makes the result a receipt, which a later one replaces. */
  readonly status?: 'background' | 'denied' | 'interrupted' | 'skipped';
  readonly durationMs?: number;
}

const isSameResult = (a: Result, b: Result): boolean =>
  a.error === b.error && isSameValue(a.content, b.content) && (!b.details || isSameValue(a.details, b.details));

/** The life of each call, from its first piece of input to its result. Told something twice, it changes once. */
export class CallLedger {
  /** The calls whose input is not known to be whole. */
  readonly arriving = new Map<string, ArrivingInput>();
  /** The calls whose source said what they mean. */
  readonly stated = new Set<string>();
  /** The calls that someone other than the source is to answer. */
  readonly handedOver = new Set<string>();
  /** By call id: all that was said with a result whose call has not turned up. */
  readonly earlyResults = new Map<string, ResultFields>();
  readonly approvals: Approvals;
  readonly deriveAction: DeriveAction;
  readonly #store: Store;
  readonly #nesting: Nesting;
  /** The inputs that were corrected before the call had its result. After it, they can only be replays. */
  readonly #formerInputs = new WeakMap<Call, unknown[]>();
  readonly #adoptedResults = new WeakMap<Call, ResultFields>();
  /** By the source's id: early results that a call took, until its own came. They belong to an older call with that id. */
  readonly #displacedResults = new Map<string, ResultFields>();

  constructor(store: Store, nesting: Nesting, deriveAction: DeriveAction) {
    this.deriveAction = deriveAction;
    this.approvals = new Approvals(store);
    this.#store = store;
    this.#nesting = nesting;
  }

  expectInput(id: string): void {
    const arriving = this.arriving.get(id);
    if (arriving) arriving.restart();
    else this.arriving.set(id, new ArrivingInput());
  }

  write(fields: CallFields): void {
    const { id, streaming } = fields;
    if (this.#store.withdrawn.has(id)) return;
    const known = this.#store.calls.get(id);
    if (known) addCircumstances(known, fields, this.#store);
    if (known && fields.action && !known.result) this.setAction(id, fields.action);
    if (known && !known.name) this.#update(known, { name: fields.name });
    if (known && !this.arriving.has(id)) return streaming ? undefined : this.#correct(known, fields);
    const input = this.#store.bounded(fields.input ?? this.arriving.get(id)?.show() ?? known?.input ?? {});
    if (streaming) this.expectInput(id);
    else this.arriving.delete(id);
    if (!known) this.#add(fields, input);
    else this.#update(known, streaming ? { input } : { input, status: this.#statusWithWholeInput(known) });
  }

  setAction(id: string, given: Action): void {
    const call = this.#store.calls.get(id);
    const action = call && this.#statedAction(given, call);
    if (!call || !action) return;
    this.stated.add(id);
    if (!isSameValue(action, call.action)) this.#store.update(call, { action });
  }

  appendInput(id: string, piece: string): void {
    const call = this.#store.calls.get(id);
    const arriving = this.arriving.get(id);
    if (!call || !arriving?.push(piece)) return;
    if (call.status === 'interrupted' && !call.result) this.#store.update(call, { status: 'streaming' });
    if (arriving.isWorthShowing) this.showInput(id);
  }

  /** Brings a call's `input` up to the last piece that has arrived. */
  showInput(id: string): void {
    const call = this.#store.calls.get(id);
    const input = this.arriving.get(id)?.show();
    if (call && input !== undefined) this.#update(call, { input }, 'delta');
  }

  endInput(id: string): void {
    const call = this.#store.calls.get(id);
    const arriving = this.arriving.get(id);
    if (!call || !arriving) return;
    if (arriving.isCutOff) this.interrupt(call);
    else this.write({ id, name: call.name, input: arriving.whole });
  }

  /** True if that finished the call. */
  addResult(id: string, fields: ResultFields): boolean {
    if (this.#store.withdrawn.has(id)) return false;
    const result = this.#resultIn(fields);
    const call = this.#store.calls.get(id);
    if (!call) return this.#keepUnmatched(id, result, fields);
    this.showInput(id);
    if (fields.action) this.setAction(id, fields.action);
    if (fields.endedAt !== undefined) addCircumstances(call, { endedAt: fields.endedAt }, this.#store);
    const isReceipt = fields.status === 'background';
    const isOver = !isUnfinished(call) && call.status !== 'unanswered';
    if (call.result && (isReceipt || (isOver && isSameResult(call.result, result)))) return false;
    const adopted = call.result && isOver ? this.#adoptedResults.get(call) : undefined;
    if (adopted && this.#adoptedResults.delete(call)) this.#displacedResults.set(call.sourceId ?? id, adopted);
    const isRefused = result.error && (call.status === 'denied' || call.approval?.decision === 'deny');
    const status = fields.status ?? (isRefused ? 'denied' : result.error ? 'error' : 'done');
    const durationMs = fields.durationMs ?? (call.result && call.durationMs);
    const fresh: Partial<Call> = { result, status };
    if (call.approval) Object.assign(fresh, this.approvals.closedBy({ ...call, result }, status));
    this.#update(call, durationMs === call.durationMs ? fresh : { ...fresh, durationMs });
    this.approvals.lineUp(call);
    return !isReceipt;
  }

  /** Gives a call the result that came before it, under `sourceId`. */
  adoptResult(id: string, sourceId = id): void {
    const unmatched = this.#store.blocks.get(`result:${sourceId}`);
    if (unmatched?.kind !== 'result') return;
    this.#store.remove(unmatched);
    const fields = this.earlyResults.get(sourceId) ?? unmatched.result;
    this.earlyResults.delete(sourceId);
    this.addResult(id, fields);
    const call = this.#store.calls.get(id);
    if (call) this.#adoptedResults.set(call, fields);
  }

  adoptDisplacedResult(id: string, sourceId: string): void {
    const fields = this.#displacedResults.get(sourceId);
    if (fields && this.#displacedResults.delete(sourceId)) this.addResult(id, fields);
  }

  /** A result has come whose call has not. */
  hasResultFor(sourceId: string): boolean {
    return this.#store.blocks.has(`result:${sourceId}`) || this.#displacedResults.has(sourceId);
  }

  /** A call's live output and time count only until its outcome is known. */
  progress(id: string, fieldsOf: (call: Call) => Pick<Call, 'output' | 'durationMs'>): void {
    const call = this.#store.calls.get(id);
    if (!call || (call.result && call.status !== 'background' && call.status !== 'unanswered')) return;
    if (this.#store.update(call, fieldsOf(call), 'delta')) this.#store.resume(call);
  }

  /** The source has ended. True if the call was waiting for someone else. */
  leaveUnanswered(call: Call): boolean {
    const { id, status } = call;
    const waited =
      status === 'awaiting' ||
      status === 'queued' ||
      status === 'background' ||
      (status === 'running' && this.handedOver.has(id));
    if (waited) this.#store.update(call, { status: 'unanswered' });
    return waited;
  }

  interrupt(call: Call): void {
    if (!isUnfinished(call)) return;
    this.showInput(call.id);
    const status = call.status === 'queued' ? 'skipped' : 'interrupted';
    this.#store.update(call, { status, ...this.approvals.closedBy(call, status) });
  }

  /** Notes under `id` what another ledger knows of the call that it has under `formerId`. */
  takeOver(other: CallLedger, formerId: string, id: string): void {
    if (other.stated.has(formerId)) this.stated.add(id);
    if (other.handedOver.has(formerId)) this.handedOver.add(id);
    const arriving = other.arriving.get(formerId);
    if (arriving) this.arriving.set(id, arriving);
  }

  /** The call is gone, and one with the same id starts afresh. */
  forget(id: string): void {
    for (const marked of [this.arriving, this.stated, this.handedOver, this.approvals.local]) marked.delete(id);
  }

  #add(fields: CallFields, input: unknown): void {
    const { id, name, sourceId } = fields;
    const parentId = this.#nesting.parentIdOf(fields);
    const status = fields.streaming ? 'streaming' : 'running';
    const stated = fields.action && this.#statedAction(fields.action, { name, input });
    if (stated) this.stated.add(id);
    const action = stated ?? this.deriveAction({ name, input });
    const call: Call = { kind: 'call', id, name, input, action, status, parentId, result: undefined, items: NO_ITEMS };
    if (sourceId !== undefined && sourceId !== id) Object.assign(call, { sourceId });
    this.#nesting.append(Object.assign(call, circumstancesIn(fields, this.#store)), fields);
    if (this.#store.hasStrays) this.adoptResult(id);
  }

  #correct(call: Call, fields: CallFields): void {
    if (fields.input == null || isSameValue(call.input, fields.input)) return;
    const former = this.#formerInputs.get(call) ?? [];
    if (call.result && former.some((input) => isSameValue(input, fields.input))) return;
    if (!call.result) former.push(call.input);
    this.#formerInputs.set(call, former);
    this.#update(call, { input: this.#store.bounded(fields.input) });
  }

  #resultIn(fields: ResultFields): Result {
    const output = fromOutput(this.#store.bounded(fields.content));
    const given = fields.details && toDetails(fields.details, (value) => this.#store.bounded(value));
    const details = output.details ? { ...output.details, ...given } : given;
    const { content } = output;
    const error = fields.error === true || output.error;
    return details ? { content, error, details } : { content, error };
  }

  /** A new name, input or result may change what the call is taken to mean. */
  #update(call: Call, fields: Partial<Call>, type?: 'delta'): void {
    const { name = call.name, input = call.input, result = call.result } = fields;
    const isSameCall = name === call.name && input === call.input;
    const isSettled = this.stated.has(call.id) || (isSameCall && result === call.result);
    const soFar = isSameCall && !call.result ? call.action : undefined;
    const action = isSettled ? call.action : this.deriveAction({ name, input, result }, soFar);
    this.#store.update(call, action === call.action ? fields : { action, ...fields }, type);
  }

  /** A source that knows a browser's tool only as some server's says less than the tool's name does. */
  #statedAction(given: Action, { name, input }: Pick<Call, 'name' | 'input'>): Action | undefined {
    const action = toAction(given);
    return action?.kind === 'other' && this.deriveAction({ name, input }).kind === 'computer' ? undefined : action;
  }

  #statusWithWholeInput({ status, result }: Call): Status {
    return status === 'streaming' || (status === 'interrupted' && !result) ? 'running' : status;
  }

  #keepUnmatched(callId: string, result: Result, fields: ResultFields): false {
    const id = `result:${callId}`;
    const known = this.#store.blocks.get(id);
    if (known && fields.status === 'background') return false;
    this.earlyResults.set(callId, fields);
    if (known?.kind !== 'result') this.#nesting.append({ kind: 'result', id, callId, result }, fields);
    else if (!isSameResult(known.result, result)) this.#store.update(known, { result });
    return false;
  }
}
