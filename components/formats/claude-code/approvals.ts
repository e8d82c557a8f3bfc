/** Claude Code's permission requests, and the replies that it accepts. */
import {
  inEnglish,
  listed,
  worded,
  type SentenceKey,
  type Wording,
  type WordingValue,
} from '../../language/wording.js';
import type { Verdict } from '../../model/approvals.js';
import type { Answers, Approval, Call } from '../../model/items.js';
import { withoutEscapes } from '../../text/ansi.js';
import { asFields, asList, asText, isFields, withoutGaps, type Fields } from '../../text/narrow.js';
import { callEntry } from '../anthropic/blocks.js';
import type { AssistantMessages } from '../anthropic/messages.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import { askingFor, toElicitationForm, toElicitationResult, verdictInResult } from '../elicitation.js';

const REACH = new Map<unknown, SentenceKey>([
  ['session', 'ruleForSession'],
  ['cliArg', 'ruleUntilExit'],
  ['localSettings', 'ruleInProjectForYou'],
  ['projectSettings', 'ruleInProjectForAll'],
  ['userSettings', 'ruleInAllProjects'],
]);

const MODES = new Map<unknown, SentenceKey>([
  ['default', 'ruleModeDefault'],
  ['acceptEdits', 'ruleModeAcceptEdits'],
  ['bypassPermissions', 'ruleModeBypass'],
  ['plan', 'ruleModePlan'],
  ['dontAsk', 'ruleModeDontAsk'],
  ['auto', 'ruleModeAuto'],
]);

const EDITS = new Map<unknown, 'Add' | 'Replace' | 'Remove'>([
  ['addRules', 'Add'],
  ['replaceRules', 'Replace'],
  ['removeRules', 'Remove'],
]);
const BEHAVIORS = new Map<unknown, 'Allow' | 'Deny' | 'Ask'>([
  ['allow', 'Allow'],
  ['deny', 'Deny'],
  ['ask', 'Ask'],
]);

function callsOf({ toolName, ruleContent }: Fields): WordingValue {
  const [tool, pattern] = [asText(toolName), asText(ruleContent)];
  return pattern ? `${tool ?? '?'}(${pattern})` : worded('ruleEveryUse', { tool: tool ?? worded('ruleUnnamedTool') });
}

function grantOf(update: Fields): Wording {
  const { type, rules, mode, directories } = update;
  const [edit, behavior, knownMode] = [EDITS.get(type), BEHAVIORS.get(update.behavior), MODES.get(mode)];
  const each = asList(rules).map(asFields).map(callsOf);
  const calls = each.length ? listed('ruleListSeparator', each) : worded('ruleNoCalls');
  const folders = listed(
    'ruleListSeparator',
    asList(directories).map((folder) => asText(folder) ?? ''),
  );
  if (edit && behavior) return worded(`rule${edit}${behavior}`, { calls });
  if (type === 'setMode') return knownMode ? worded(knownMode) : worded('ruleModeOther', { mode: asText(mode) ?? '' });
  if (type === 'addDirectories') return worded('ruleAddFolders', { folders });
  if (type === 'removeDirectories') return worded('ruleRemoveFolders', { folders });
  // What is not understood would be granted all the same, so it is shown whole.
  return worded('ruleOther', { update: JSON.stringify(update) });
}

function sentenceOf(update: Fields): Wording {
  const [grant, place] = [grantOf(update), asText(update.destination)];
  const reach = place ? REACH.get(place) : 'ruleWithoutPlace';
  return reach ? worded(reach, { grant }) : worded('ruleInPlace', { grant, place: place ?? '' });
}

/** What "Always allow" would change, where, and for how long. A sentence for each suggestion. */
function ruleOf(suggestions: unknown): { rule?: string; wording?: Wording } {
  const wording = listed('sentenceSeparator', asList(suggestions).map(asFields).map(sentenceOf));
  return wording.parts?.length ? { rule: inEnglish(wording), wording } : {};
}

/** The English of that rule. */
export const describeSuggestions = (suggestions: unknown): string | undefined => ruleOf(suggestions).rule;

/** What the Agent SDK's `canUseTool` returns. `Update` is its `PermissionUpdate`. */
export type PermissionResult<Update = unknown> =
  | { behavior: 'allow'; updatedInput: Record<string, unknown>; updatedPermissions?: Update[] }
  | { behavior: 'deny'; message: string };

export interface ControlResponse<Result = PermissionResult> {
  type: 'control_response';
  response: { subtype: 'success'; request_id: string; response: Result };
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

/**
 * The line to write to Claude Code's standard input, for a call that a `control_request` asked about. For a form,
 * `Result` is an `ElicitationResult`.
 */
export function toControlResponse<Result = PermissionResult>(
  verdict: Verdict,
  call: Pick<Call, 'input' | 'approval'> | undefined,
): ControlResponse<Result> {
  if (!call?.approval) throw new TypeError('No approval was requested for this call.');
  const { requestId, form, suggestions } = call.approval;
  const result = form
    ? toElicitationResult(verdict, form)
    : toPermissionResult(verdict, call.input, asList(suggestions));
  return {
    type: 'control_response',
    response: { subtype: 'success', request_id: requestId, response: result as Result },
  };
}

const plain = (value: unknown): string | undefined => withoutEscapes(asText(value) ?? '').trim() || undefined;

export function approvalOf(request: Fields, requestId: string): Omit<Approval, keyof Verdict> {
  // Where auto mode could not check the call, a rule that is sent with the answer is dropped.
  const isOnceOnly = request.suppress_always_allow_rule === true || request.auto_mode_unchecked === true;
  const suggestions = isOnceOnly ? undefined : (request.permission_suggestions ?? undefined);
  return {
    requestId,
    description: [...new Set([request.title, request.description].map(plain))].filter(Boolean).join('\n') || undefined,
    warning: plain(request.decision_reason),
    blockedPath: plain(request.blocked_path),
    ...ruleOf(suggestions),
    suggestions,
  };
}

/** A client that joins a session is told of the requests that wait, in the reply to its `initialize`. */
const PENDING = ['pending_permission_requests', 'pending_user_dialog_requests', 'pending_elicitation_requests'];

/** Requests between Claude Code and its host. All but those that ask the user something are bookkeeping. */
export class ControlMessages extends ReaderPart {
  readonly #messages: AssistantMessages;

  constructor(writer: Conversation, messages: AssistantMessages) {
    super(writer);
    this.#messages = messages;
  }

  readRequest(record: Fields): void {
    const request = asFields(record.request);
    const requestId = asText(record.request_id);
    if (requestId === undefined) return;
    const id = `request:${requestId}`;
    if (request.subtype === 'can_use_tool') this.#askPermission(request, requestId);
    else if (request.subtype === 'request_user_dialog')
      this.writer.writeData({ id, label: asText(request.dialog_kind) ?? request.subtype, value: request.payload });
    else if (request.subtype === 'elicitation') this.#askForm(request, requestId, id);
  }

  readResponse(record: Fields): void {
    const envelope = asFields(record.response);
    for (const request of PENDING.flatMap((name) => asList(envelope[name]))) this.readRequest(asFields(request));
    const { action, behavior, message, updatedInput, updatedPermissions } = asFields(envelope.response);
    const { answers } = asFields(updatedInput);
    if (typeof action === 'string') this.#readFormResult(envelope.request_id, asFields(envelope.response));
    else if (behavior === 'deny')
      this.#decide(envelope.request_id, {
        decision: 'deny',
        reason: message === STOCK_DENIAL ? undefined : asText(message),
      });
    else if (behavior === 'allow') {
      const decision = asList(updatedPermissions).length ? 'always' : 'allow';
      if (!isFields(answers)) this.#replaceInput(envelope.request_id, asFields(updatedInput));
      this.#decide(envelope.request_id, { decision, answers: isFields(answers) ? (answers as Answers) : undefined });
    } else if (envelope.subtype === 'error') this.cancel(envelope);
  }

  cancel(record: Fields): void {
    this.#decide(record.request_id, { decision: 'cancelled' });
  }

  #askPermission(request: Fields, requestId: string): void {
    const { tool_name: name, tool_use_id: sourceId, input } = request;
    // Older clients do not say which call they ask about.
    const isAsked = (call: Call): boolean =>
      call.name === name && !call.result && !call.approval && JSON.stringify(call.input) === JSON.stringify(input);
    const { calls, ids } = this.writer;
    const shown =
      this.writer.callAsking(requestId) ??
      (typeof sourceId === 'string'
        ? calls.get(ids.callIdWhere(sourceId, isAsked))
        : [...calls.values()].find(isAsked));
    const block = { id: asText(sourceId) ?? requestId, name, input };
    const isShown = shown && (!shown.result || shown.approval?.requestId === requestId);
    const id = isShown ? shown.id : this.#messages.announce(block, requestId, {});
    const agentId = this.writer.calls.has(id) ? undefined : asText(request.agent_id);
    if (!this.writer.calls.get(id)?.result) this.writer.writeCall({ ...callEntry(block, requestId, { agentId }), id });
    this.writer.requestApproval(id, approvalOf(request, requestId));
  }

  /** The request does not say which call it interrupts, so it stands as one of its own. */
  #askForm(request: Fields, requestId: string, id: string): void {
    if (this.writer.callAsking(requestId)) return;
    const { mode, message, url, requested_schema: requestedSchema, property_order: propertyOrder } = request;
    const serverName = plain(request.mcp_server_name);
    const form = toElicitationForm({ serverName, mode, url, requestedSchema, propertyOrder });
    const description = [...new Set([request.title, message, request.description].map(plain))]
      .filter(Boolean)
      .join('\n');
    const input = withoutGaps({ serverName, message, url });
    this.writer.writeCall({ id, name: 'elicitation', input, action: askingFor(form, description) });
    this.writer.requestApproval(id, {
      requestId,
      description: description || undefined,
      form,
      endsCall: true,
      noReason: true,
    });
  }

  #readFormResult(requestId: unknown, result: Fields): void {
    const call = this.writer.callAsking(requestId);
    if (call?.approval?.form) this.writer.decide(call.id, verdictInResult(result, call.approval.form));
  }

  /** The host may allow another input than the one that was asked about. An empty one changes nothing. */
  #replaceInput(requestId: unknown, input: Fields): void {
    const call = this.writer.callAsking(requestId);
    if (call && Object.keys(input).length) this.writer.writeCall({ id: call.id, name: call.name, input });
  }

  #decide(requestId: unknown, verdict: Verdict): void {
    const call = this.writer.callAsking(requestId);
    if (call) this.writer.decide(call.id, verdict);
  }
}
