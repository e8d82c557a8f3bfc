/** Shows an agent's JSON-RPC request as an approval, and the response to it as the decision. */
import type { Verdict } from '../model/call-ledger.js';
import type { Approval } from '../model/items.js';
import type { TranscriptWriter } from '../model/writer.js';
import { asText, type Fields } from '../text/narrow.js';
import { optionsOf, type OpenRequests, type Replies } from './json-rpc.js';
import { answersFrom, fieldsInSchema } from './request-forms.js';

export interface Asking extends Pick<Approval, 'description' | 'warning' | 'blockedPath' | 'rule'> {
  readonly callId: string;
  readonly replies: Replies;
  /** A key that only the results of this kind of request have. */
  readonly resultKey: string;
  /** What a result decided. */
  readonly verdictIn: (result: Fields) => Verdict;
  /** The call is nothing but this request, so the answer ends it. */
  readonly endsCall?: boolean;
}

export function ask(writer: TranscriptWriter, requests: OpenRequests, asking: Asking): void {
  const { callId, replies, resultKey, verdictIn, endsCall, ...shown } = asking;
  const { id, form } = replies;
  const requestId = String(id ?? callId);
  writer.requestApproval(callId, { ...shown, requestId, options: optionsOf(replies), suggestions: replies });
  const decide = (verdict: Verdict): void => {
    // A replay may answer a request that a later one has replaced.
    if (writer.calls.get(callId)?.approval?.requestId !== requestId) return;
    writer.decide(callId, verdict);
    if (!endsCall || verdict.decision === 'cancelled') return;
    writer.addResult(callId, verdict.decision === 'deny' ? { error: true, status: 'denied' } : {});
  };
  requests.add(id, {
    fits: (result) => resultKey in result,
    answered: (result) => decide({ ...verdictIn(result), answers: form && answersFrom(form.fields, result[form.key]) }),
    failed: () => decide({ decision: 'cancelled' }),
  });
}

/** The replies to a request for a form or a visit to an address, which MCP defines and others have taken over. */
export function elicitation(id: Replies['id'], params: Fields, always: Fields = {}): Omit<Asking, 'callId'> {
  const fields = fieldsInSchema(params.requestedSchema);
  return {
    description: [asText(params.message), asText(params.url)].filter(Boolean).join('\n'),
    replies: {
      id,
      offers: [
        { id: 'accept', decision: 'allow', result: { ...always, action: 'accept' } },
        { id: 'decline', decision: 'deny', result: { ...always, action: 'decline' } },
      ],
      refusal: { ...always, action: 'cancel' },
      ...(params.mode !== 'url' && { form: { key: 'content', fields } }),
    },
    resultKey: 'action',
    verdictIn: ({ action }) => ({
      decision: action === 'accept' ? 'allow' : action === 'decline' ? 'deny' : 'cancelled',
    }),
    endsCall: true,
  };
}
