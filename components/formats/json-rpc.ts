/** JSON-RPC as agents speak it: both sides make requests, and some of the agent's are for the reader to answer. */
import type { Verdict } from '../model/approvals.js';
import type { Form } from '../model/form.js';
import type { Approval, ApprovalOption, Call } from '../model/items.js';
import { asFields, asText, withoutGaps, type Fields } from '../text/narrow.js';
import type { Conversation } from './conversation/conversation.js';
import { toElicitationForm, toElicitationResult, verdictInResult } from './elicitation.js';
import { answersFrom, filledIn, type FormField } from './request-forms.js';

export type RpcId = string | number;

export const asRpcId = (id: unknown): RpcId | undefined =>
  typeof id === 'string' || typeof id === 'number' ? id : undefined;

export interface OpenRequest {
  /** Whether a result has the shape that this request's has. */
  fits(result: Fields): boolean;
  answered(result: Fields): void;
  failed?(error: Fields): void;
  /** Its response is not due at once: it comes when the reader has answered, or the agent has done its work. */
  readonly waitsFor?: 'reader' | 'agent' | undefined;
}

/** JSON-RPC's own codes, and that of a cancelled request. An agent's failures mostly have others. */
const isStandard = (code: unknown): boolean => typeof code !== 'number' || (code <= -32600 && code >= -32800);

/** An error has no shape to tell it by. It is the newer request's, unless that waits for the reader and the other need not. */
function failedAmong([newer, older]: readonly (OpenRequest | undefined)[], { code }: Fields): 0 | 1 {
  return newer?.waitsFor === 'reader' && older?.waitsFor !== 'reader' && !(older?.waitsFor && isStandard(code)) ? 1 : 0;
}

/**
 * The requests that await a response. Each side numbers its own, so an id alone does not say which one is answered.
 * What is kept of each is plain data, so that a response that comes after a save still finds it.
 */
export class OpenRequests<Request> {
  /** The newer first. `null` stands for one whose response means nothing here, but must not be taken for the other's. */
  readonly #byId: Map<unknown, (Request | null)[]>;
  readonly #awaited: (request: Request) => OpenRequest | undefined;

  constructor(writer: Conversation, awaited: (request: Request) => OpenRequest | undefined) {
    this.#byId = writer.remember('open requests', new Map<unknown, (Request | null)[]>());
    this.#awaited = awaited;
  }

  add(id: unknown, request: Request): void {
    if (asRpcId(id) === undefined) return;
    this.#byId.set(id, [this.#awaited(request) ? request : null, ...(this.#byId.get(id) ?? []).slice(0, 1)]);
  }

  /** The open request with this id, unless both sides have one. */
  only(id: unknown): Request | undefined {
    const open = this.#byId.get(id);
    return (open?.length === 1 && open[0]) || undefined;
  }

  /** True if nothing is left to read of the message: it is an open request's error, or a result that was awaited. */
  answer({ id, result, error }: Fields): boolean {
    const open = this.#byId.get(id) ?? [];
    if (open.length === 0) return false;
    const handlers = open.map((request) => (request === null ? undefined : this.#awaited(request)));
    const fitting = handlers.findIndex((each) => each?.fits(asFields(result)));
    const answered = fitting < 0 ? open.indexOf(null) : fitting;
    const index = error == null ? answered : open.length > 1 ? failedAmong(handlers, asFields(error)) : 0;
    if (index < 0) return false;
    open.splice(index, 1);
    if (open.length === 0) this.#byId.delete(id);
    if (error != null) handlers[index]?.failed?.(asFields(error));
    else handlers[index]?.answered(asFields(result));
    return error != null || fitting >= 0;
  }
}

/** One answer that a request takes, with the result that gives it. */
export interface Offer extends ApprovalOption {
  readonly result: Fields;
  /** It does more than its decision says, so it is sent only when it is chosen by its id. */
  readonly isByIdOnly?: boolean;
}

/** All that a reply needs. It is kept in an approval's `suggestions`, so that a saved transcript can still answer. */
export interface Replies {
  readonly id: RpcId | null;
  readonly offers: readonly Offer[];
  /** The result that refuses when no offer does. */
  readonly refusal: Fields;
  /** What the reader's answers fill in, and under which key of the result. */
  readonly form?: { readonly key: string; readonly fields: readonly FormField[] };
}

const optionsOf = ({ offers }: Replies): ApprovalOption[] =>
  offers.map(({ id, decision, label, wording }) => withoutGaps({ id, decision, label: label || undefined, wording }));

function offerFor({ decision, optionId }: Fields, offers: readonly Offer[]): Offer | undefined {
  const first = (wanted: unknown): Offer | undefined =>
    offers.find((offer) => offer.decision === wanted && !offer.isByIdOnly);
  if (decision === 'cancelled') return undefined;
  const chosen =
    optionId == null
      ? (first(decision) ?? (decision === 'always' ? first('allow') : undefined))
      : offers.find((offer) => offer.id === optionId && offer.decision === decision);
  return chosen ?? first('deny');
}

/** The response to a call's request. The verdict may have come over the network, so anything unexpected refuses. */
export function responseTo(
  verdict: Verdict,
  call: Pick<Call, 'approval'> | undefined,
): { id: RpcId | null; result: Fields } {
  const kept = asFields(call?.approval?.suggestions);
  if (!Array.isArray(kept.offers)) throw new TypeError('No approval was requested for this call in this protocol.');
  const { id, offers, refusal, form } = kept as unknown as Replies;
  if (call?.approval?.form) return { id, result: { ...refusal, ...toElicitationResult(verdict, call.approval.form) } };
  const offer = offerFor(asFields(verdict), offers);
  const result = structuredClone(offer?.result ?? refusal);
  if (!form || !offer || offer.decision === 'deny') return { id, result };
  return { id, result: { ...result, [form.key]: filledIn(form.fields, verdict) } };
}

/** An error's message, with the cause that many agents put beside it. */
export function errorText({ message, data, additionalDetails }: Fields): string {
  const { details, message: inner, error } = asFields(data);
  const all = [message, data, details, inner, asFields(error).message ?? error, additionalDetails];
  return [...new Set(all.map(asText))].filter(Boolean).join('\n');
}

export interface Asking extends Pick<
  Approval,
  'description' | 'warning' | 'blockedPath' | 'rule' | 'noReason' | 'form'
> {
  readonly callId: string;
  /** Tells this request from an earlier one about the same call, where its JSON-RPC id does not. */
  readonly requestId?: string | undefined;
  readonly replies: Replies;
  /** A key that only the results of this kind of request have. */
  readonly resultKey: string;
  /** What a result decided. */
  readonly verdictIn: (result: Fields) => Verdict;
  /** The call is nothing but this request, so the answer ends it. */
  readonly endsCall?: boolean;
}

const requestIdOf = ({ requestId, replies, callId }: Asking): string => requestId ?? String(replies.id ?? callId);

/** Shows an agent's request as an approval. Its replies are fixed in advance, so they hold no reason. */
export function ask(writer: Conversation, asking: Asking): void {
  const { callId, replies } = asking;
  writer.requestApproval(callId, {
    noReason: true,
    ...asking,
    requestId: requestIdOf(asking),
    options: optionsOf(replies),
    suggestions: replies,
  });
}

/** Shows the response to it as the decision. */
export function awaitedAnswer(writer: Conversation, asking: Asking): OpenRequest {
  const { callId, resultKey, verdictIn, endsCall } = asking;
  const { form } = asking.replies;
  const decide = (verdict: Verdict): void => {
    // A replay may answer a request that a later one has replaced.
    if (writer.calls.get(callId)?.approval?.requestId !== requestIdOf(asking)) return;
    writer.decide(callId, verdict);
    if (!endsCall || verdict.decision === 'cancelled') return;
    writer.addResult(callId, verdict.decision === 'deny' ? { error: true, status: 'denied' } : {});
  };
  return {
    fits: (result) => resultKey in result,
    answered: (result) => decide({ answers: form && answersFrom(form.fields, result[form.key]), ...verdictIn(result) }),
    failed: (error) => decide({ decision: 'cancelled', reason: errorText(error) || undefined }),
    waitsFor: 'reader',
  };
}

/** The replies to a request for a form or a visit to an address, which MCP defines and others have taken over. */
export function elicitation(
  id: Replies['id'],
  params: Fields,
  always: Fields = {},
): Omit<Asking, 'callId'> & { form: Form } {
  const form = toElicitationForm(params);
  return {
    description: asText(params.message),
    form,
    replies: {
      id,
      offers: [
        { id: 'accept', decision: 'allow', result: { ...always, action: 'accept' } },
        { id: 'decline', decision: 'deny', result: { ...always, action: 'decline' } },
      ],
      refusal: { ...always, action: 'cancel' },
    },
    resultKey: 'action',
    verdictIn: (result) => verdictInResult(result, form),
    endsCall: true,
  };
}
