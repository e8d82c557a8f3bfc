/** Claude Code's permission requests, and the replies that it accepts. */
import type { Verdict } from '../../model/call-ledger.js';
import type { Answers, Call } from '../../model/items.js';
import { asFields, asList, asText, isFields, withoutGaps, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';

/** What the Agent SDK's `canUseTool` returns. `Update` is its `PermissionUpdate`. */
export type PermissionResult<Update = unknown> =
  | { behavior: 'allow'; updatedInput: Record<string, unknown>; updatedPermissions?: Update[] }
  | { behavior: 'deny'; message: string };

export interface ControlResponse {
  type: 'control_response';
  response: { subtype: 'success'; request_id: string; response: PermissionResult };
}

const STOCK_DENIAL = 'The user denied this call.';

/** Turns the reader's decision into the result of `canUseTool`, given that callback's `input` and `suggestions`. */
export function toPermissionResult<Update = never>(
  { decision, reason, answers }: Verdict,
  input: unknown,
  suggestions?: readonly Update[],
): PermissionResult<Update> {
  // The decision may have come over the network, so anything unexpected denies.
  if (decision !== 'allow' && decision !== 'always')
    return { behavior: 'deny', message: asText(reason) || STOCK_DENIAL };
  const updatedInput = isFields(answers) ? { ...asFields(input), answers } : { ...asFields(input) };
  const updatedPermissions = decision === 'always' && suggestions?.length ? [...suggestions] : undefined;
  return withoutGaps({ behavior: 'allow', updatedInput, updatedPermissions });
}

/** The line to write to Claude Code's standard input, for a call that a `control_request` asked about. */
export function toControlResponse(
  verdict: Verdict,
  call: Pick<Call, 'input' | 'approval'> | undefined,
): ControlResponse {
  if (!call?.approval) throw new TypeError('No approval was requested for this call.');
  const response = toPermissionResult(verdict, call.input, asList(call.approval.suggestions));
  return { type: 'control_response', response: { subtype: 'success', request_id: call.approval.requestId, response } };
}

/** All that "Always allow" would grant, in the notation of Claude Code's settings. */
export function describeSuggestions(suggestions: unknown): string | undefined {
  const ruleOf = ({ toolName, ruleContent }: Fields): string =>
    (asText(toolName) ?? '') + (asText(ruleContent) ? `(${asText(ruleContent)})` : '');
  const grants = asList(suggestions)
    .map(asFields)
    .flatMap(({ type, rules, mode, directories }) => {
      const named = [...asList(rules).map(asFields).map(ruleOf), mode, ...asList(directories)].filter(
        (grant) => typeof grant === 'string',
      );
      return named.length ? named : (asText(type) ?? []);
    });
  return grants.join(', ') || undefined;
}

export class ControlMessages {
  readonly #writer: TranscriptWriter;
  readonly #callIds = new Map<unknown, string>();

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  readRequest(record: Fields): void {
    const request = asFields(record.request);
    const requestId = asText(record.request_id);
    const name = asText(request.tool_name) ?? '';
    if (request.subtype !== 'can_use_tool' || requestId === undefined) return;
    // Older clients do not say which call they ask about.
    const isAsked = (call: Call): boolean =>
      call.name === name &&
      !call.result &&
      !call.approval &&
      JSON.stringify(call.input) === JSON.stringify(request.input);
    const id =
      asText(request.tool_use_id) ??
      this.#callOf(requestId)?.id ??
      [...this.#writer.calls.values()].find(isAsked)?.id ??
      requestId;
    const suggestions = request.permission_suggestions ?? undefined;
    this.#writer.writeCall({
      id,
      name,
      input: request.input,
      agentId: this.#writer.calls.has(id) ? undefined : asText(request.agent_id),
    });
    const description = asText(request.description ?? request.title ?? request.decision_reason);
    this.#writer.requestApproval(id, { requestId, description, rule: describeSuggestions(suggestions), suggestions });
    this.#callIds.set(requestId, id);
  }

  readResponse(record: Fields): void {
    const envelope = asFields(record.response);
    const { behavior, message, updatedInput, updatedPermissions } = asFields(envelope.response);
    const { answers } = asFields(updatedInput);
    if (behavior === 'deny')
      this.#decide(envelope.request_id, {
        decision: 'deny',
        reason: message === STOCK_DENIAL ? undefined : asText(message),
      });
    else if (behavior === 'allow') {
      const decision = asList(updatedPermissions).length ? 'always' : 'allow';
      this.#decide(envelope.request_id, { decision, answers: isFields(answers) ? (answers as Answers) : undefined });
    } else if (envelope.subtype === 'error') this.cancel(envelope);
  }

  cancel(record: Fields): void {
    this.#decide(record.request_id, { decision: 'cancelled' });
  }

  #callOf(requestId: unknown): Call | undefined {
    const id = this.#callIds.get(requestId);
    // A transcript that was restored holds requests that this reader never saw.
    const calls = id === undefined ? [...this.#writer.calls.values()] : [this.#writer.calls.get(id)];
    return calls.find((call) => call?.approval && call.approval.requestId === requestId);
  }

  #decide(requestId: unknown, verdict: Verdict): void {
    const call = this.#callOf(requestId);
    if (call) this.#writer.decide(call.id, verdict);
  }
}
