/** What Copilot asks of the reader: leave for a call, an answer, a form, or the approval of a plan. */
import type { Action } from '../../model/action.js';
import type { ApprovalRequest, Verdict } from '../../model/approvals.js';
import type { Form } from '../../model/form.js';
import type { Approval, Call } from '../../model/items.js';
import { asFields, asList, asText, textUnder, withoutGaps, wordsIn, type Fields } from '../../text/narrow.js';
import { ReaderPart } from '../conversation/conversation.js';
import {
  askingFor,
  toElicitationForm,
  toElicitationResult,
  verdictInResult,
  type ElicitationResult,
} from '../elicitation.js';
import type { SessionEvent } from './calls.js';
import { questionsIn } from './tools.js';

/** What "Always allow" grants for the rest of the session. */
type Grant =
  | { kind: 'commands'; commandIdentifiers: string[] }
  | { kind: 'write' }
  | { kind: 'mcp'; serverName: string; toolName: string }
  | { kind: 'custom-tool'; toolName: string };

/** `params` goes to the SDK's method: of `session.rpc.permissions` for a permission, and otherwise of `session.rpc.ui`. */
export type CopilotReply =
  | {
      method: 'handlePendingPermissionRequest';
      params: {
        requestId: string;
        result:
          | { kind: 'approve-once' }
          | { kind: 'approve-for-session'; approval: Grant }
          | { kind: 'reject'; feedback?: string };
      };
    }
  | {
      method: 'handlePendingUserInput';
      params: { requestId: string; response: { answer: string; wasFreeform: boolean } };
    }
  | {
      method: 'handlePendingElicitation';
      params: { requestId: string; result: ElicitationResult };
    }
  | {
      method: 'handlePendingExitPlanMode';
      params: { requestId: string; response: { approved: boolean; selectedAction?: 'interactive'; feedback?: string } };
    };

/** A request that was saved without a form holds its schema. */
const formOf = ({ form, suggestions }: Approval): Form =>
  form ?? toElicitationForm({ requestedSchema: asFields(suggestions).schema });

/** Turns the reader's decision into the reply to its request. Anything unexpected refuses. */
export function toCopilotReply(verdict: Verdict, call: Pick<Call, 'action' | 'approval'> | undefined): CopilotReply {
  const { asked, grant } = asFields(call?.approval?.suggestions);
  if (!call?.approval || !asked) throw new TypeError('No approval was requested for this call in this protocol.');
  const { requestId } = call.approval;
  const { decision, reason, answers } = asFields(verdict);
  const isAllowed = decision === 'allow' || decision === 'always';
  const feedback = asText(reason) || undefined;
  if (asked === 'user_input') {
    const [question] = call.action.kind === 'ask' ? call.action.questions : [];
    const answer = (isAllowed && asText(asFields(answers)[question?.text ?? ''])) || '';
    const wasFreeform = !question?.choices.some(({ label }) => label === answer);
    return { method: 'handlePendingUserInput', params: { requestId, response: { answer, wasFreeform } } };
  }
  if (asked === 'elicitation') {
    const result = toElicitationResult(verdict, formOf(call.approval));
    return { method: 'handlePendingElicitation', params: { requestId, result } };
  }
  if (asked === 'exit_plan_mode') {
    // Its other ways to go on would grant more than the plan.
    const response = withoutGaps(
      isAllowed ? { approved: true, selectedAction: 'interactive' } : { approved: false, feedback },
    );
    return { method: 'handlePendingExitPlanMode', params: { requestId, response } };
  }
  const result = withoutGaps(
    !isAllowed
      ? { kind: 'reject', feedback }
      : decision === 'always' && grant
        ? { kind: 'approve-for-session', approval: structuredClone(grant) as Grant }
        : { kind: 'approve-once' },
  );
  return { method: 'handlePendingPermissionRequest', params: { requestId, result } };
}

function ruleIn(prompt: Fields): { grant: Grant; rule: string } | undefined {
  const { kind, canOfferSessionApproval: canOffer, managedApprovalRequired } = prompt;
  const [serverName, toolName] = [wordsIn(prompt.serverName), wordsIn(prompt.toolName)];
  const commandIdentifiers = asList(prompt.commandIdentifiers).map(wordsIn);
  if (managedApprovalRequired) return undefined;
  if (kind === 'commands' && canOffer === true && commandIdentifiers.length)
    return { grant: { kind, commandIdentifiers }, rule: commandIdentifiers.map((each) => `shell(${each})`).join(', ') };
  if (kind === 'write' && canOffer === true) return { grant: { kind }, rule: kind };
  if (kind === 'mcp' && toolName) return { grant: { kind, serverName, toolName }, rule: `${serverName}(${toolName})` };
  return kind === 'custom-tool' && toolName ? { grant: { kind, toolName }, rule: toolName } : undefined;
}

function verdictOnPermission({ kind, ...result }: Fields): Verdict {
  const reason = textUnder(result, ['feedback', 'message', 'reason']);
  const word = wordsIn(kind);
  if (word.startsWith('approved')) return { decision: word.startsWith('approved-for') ? 'always' : 'allow' };
  return { decision: word.startsWith('denied') ? 'deny' : word === 'cancelled' ? word : 'unknown', reason };
}

function verdictIn(data: Fields, { action, approval }: Call): Verdict {
  const { asked } = asFields(approval?.suggestions);
  if (asked === 'permission') return verdictOnPermission(asFields(data.result));
  if (approval && data.action === 'accept') return verdictInResult(data, formOf(approval));
  if (data.action === 'cancel') return { decision: 'cancelled' };
  if (data.action === 'decline' || data.approved === false) return { decision: 'deny', reason: asText(data.feedback) };
  const answer = asText(data.answer);
  const [question] = action.kind === 'ask' ? action.questions : [];
  if (question && answer) return { decision: 'allow', answers: { [question.text]: answer } };
  return { decision: data.approved === true ? 'allow' : 'unknown' };
}

type Asking = Omit<ApprovalRequest, 'requestId'>;

export class Requests extends ReaderPart {
  askPermission(event: SessionEvent): void {
    const { permissionRequest, promptRequest, resolvedByHook } = event.data;
    if (resolvedByHook === true) return;
    const request = { ...asFields(permissionRequest), ...asFields(promptRequest) };
    const call = this.#callFor(event, request.toolCallId, wordsIn(request.kind), permissionRequest);
    const { grant, rule } = ruleIn(request) ?? {};
    const bypass = request.requestSandboxBypass && (request.requestSandboxBypassReason ?? 'requestSandboxBypass');
    // The intention of a command is its description again.
    const description = textUnder(request, ['hookMessage', 'url', call?.action.kind === 'shell' ? '' : 'intention']);
    this.#ask(event, call, {
      description,
      warning: [request.warning, bypass].map(asText).filter(Boolean).join('\n') || undefined,
      blockedPath: asList(request.paths).map(wordsIn).join(', ') || undefined,
      rule,
      suggestions: withoutGaps({ asked: 'permission', grant }),
    });
  }

  askUser(event: SessionEvent, asked: 'user_input' | 'elicitation'): void {
    const { toolCallId, message, elicitationSource: serverName } = event.data;
    const description = asText(message) || undefined;
    const form = asked === 'elicitation' ? toElicitationForm({ ...event.data, serverName }) : undefined;
    const action = form ? askingFor(form, description) : questionsIn(event.data);
    const known = this.#unanswered(toolCallId);
    // An MCP server's form comes in the middle of a call that means something else.
    const call = known?.action.kind === 'ask' ? known : this.#callFor(event, undefined, asked, {}, action);
    if (call) this.writer.setAction(call.id, action);
    this.#ask(event, call, { description, form, endsCall: call !== known, noReason: true, suggestions: { asked } });
  }

  /** It does not name its call. */
  askAboutPlan(event: SessionEvent): void {
    const action: Action = { kind: 'plan', markdown: wordsIn(event.data.planContent) || wordsIn(event.data.summary) };
    const name = 'exit_plan_mode';
    const known = this.writer.unfinishedCalls.findLast((call) => call.name === name);
    if (known) this.writer.setAction(known.id, action);
    this.#ask(event, known ?? this.#callFor(event, undefined, name, {}, action), { suggestions: { asked: name } });
  }

  readAnswer({ data }: SessionEvent): void {
    const call = this.writer.callAsking(data.requestId);
    if (!call) return;
    const verdict = verdictIn(data, call);
    this.writer.decide(call.id, verdict);
    if (call.id !== data.requestId || verdict.decision === 'cancelled') return;
    const details = { successUnknown: verdict.decision === 'unknown' };
    this.writer.addResult(call.id, { error: verdict.decision === 'deny', details });
  }

  #ask({ data }: SessionEvent, call: Call | undefined, asking: Asking): void {
    const requestId = asText(data.requestId);
    if (call && requestId) this.writer.requestApproval(call.id, { ...asking, requestId });
  }

  #unanswered(sourceId: unknown): Call | undefined {
    return this.writer.calls.get(this.writer.ids.callIdWhere(wordsIn(sourceId), ({ result }) => !result));
  }

  /** A request whose call is not known, or waits for another answer already, stands as a call of its own. */
  #callFor(event: SessionEvent, sourceId: unknown, name: string, input: unknown, action?: Action): Call | undefined {
    const known = this.#unanswered(sourceId);
    const id = asText(event.data.requestId);
    if (!id || (known && (known.status !== 'awaiting' || known.approval?.requestId === id))) return known;
    this.writer.writeCall({ ...event.author, id, name, input, action: action ?? { kind: 'other' } });
    return this.writer.calls.get(id);
  }
}
