import type { Question } from '../../model/action.js';
import type { Verdict } from '../../model/call-ledger.js';
import type { Call } from '../../model/items.js';
import { asFields, asList, asText, withoutGaps } from '../../text/narrow.js';

/** A POST to opencode's server: `body`, as JSON, goes to `path`. */
export interface OpencodeReply {
  readonly path: string;
  readonly body:
    | { readonly reply: 'once' | 'always' | 'reject'; readonly message?: string }
    | { readonly response: 'once' | 'always' | 'reject' }
    | { readonly answers: string[][] }
    | Record<string, never>;
}

/** What a reply needs to know of its request. It is kept in the approval's `suggestions`, and so in a saved transcript. */
export interface ReplyRoute {
  /** Which of the server's three generations of routes asked. */
  readonly api: 'legacy' | 'current' | 'v2';
  readonly sessionId: string;
  /** For a question: whether each takes an answer of the reader's own. */
  readonly takesOwnAnswer?: readonly boolean[];
}

/** Several choices arrive joined with ", ", which a label may hold too. */
function choicesIn(answer: string, { multiple, choices }: Question): string[] {
  if (!multiple) return answer ? [answer] : [];
  const labels = choices.map(({ label }) => label).sort((a, b) => b.length - a.length);
  const chosen: string[] = [];
  for (let rest = answer; rest;) {
    const next = labels.find((label) => label && `${rest}, `.startsWith(`${label}, `)) ?? rest;
    chosen.push(next);
    rest = rest.slice(next.length + 2);
  }
  return chosen;
}

function answersFor(
  verdict: Verdict,
  questions: readonly Question[],
  takesOwn: readonly unknown[],
): string[][] | undefined {
  const answers = questions.map((question) =>
    choicesIn(asText(asFields(verdict.answers)[question.text]) ?? '', question),
  );
  const isOffered = (answer: string, index: number): boolean =>
    takesOwn[index] === true || questions[index]?.choices.some(({ label }) => label === answer) === true;
  const areOffered = answers.every((chosen, index) => chosen.every((answer) => isOffered(answer, index)));
  return verdict.decision === 'allow' && areOffered && answers.flat().length ? answers : undefined;
}

/** Turns the reader's decision into the reply to a permission request or a question. Anything unexpected rejects. */
export function toOpencodeReply(verdict: Verdict, call: Pick<Call, 'action' | 'approval'> | undefined): OpencodeReply {
  if (!call?.approval) throw new TypeError('No approval was requested for this call.');
  const { action, approval } = call;
  const { api, sessionId, takesOwnAnswer } = asFields(approval.suggestions);
  const request = encodeURIComponent(approval.requestId);
  const session = `/session/${encodeURIComponent(asText(sessionId) ?? '')}`;
  const root = api === 'v2' ? `/api${session}` : '';
  if (takesOwnAnswer) {
    const answers = answersFor(verdict, action.kind === 'ask' ? action.questions : [], asList(takesOwnAnswer));
    return { path: `${root}/question/${request}/${answers ? 'reply' : 'reject'}`, body: answers ? { answers } : {} };
  }
  const { id } =
    approval.options?.find(({ id, decision }) => decision === verdict.decision && id === (verdict.optionId ?? id)) ??
    {};
  const reply = id === 'once' || id === 'always' ? id : 'reject';
  if (api === 'legacy') return { path: `${session}/permissions/${request}`, body: { response: reply } };
  const message = (reply === 'reject' && asText(verdict.reason)) || undefined;
  return { path: `${root}/permission/${request}/reply`, body: withoutGaps({ reply, message }) };
}
