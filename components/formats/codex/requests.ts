/** The app server's requests that the reader can answer. */
import { inEnglish, worded, type Wording } from '../../language/wording.js';
import { actionOf } from '../../actions/derive.js';
import type { Action } from '../../model/action.js';
import { asFields, asList, asText, isFields, wordsIn, type Fields } from '../../text/narrow.js';
import { askingFor } from '../elicitation.js';
import { ask, elicitation, type Asking, type Offer, type RpcId } from '../json-rpc.js';
import { patchAction } from './call-items.js';
import { commandIn } from './tools.js';
import type { Thread } from './thread.js';
import { isSameValue } from '../../text/same-value.js';

type Request = Omit<Asking, 'callId'> & { readonly name: string; readonly input: unknown; readonly action?: Action };

const labelled = (wording: Wording): Pick<Offer, 'label' | 'wording'> => ({ label: inEnglish(wording), wording });
const SESSION = labelled(worded('optionSession'));

/** Nothing, for a decision that is not known: the reader could not be told what it grants. */
function offerOf(decision: unknown): Offer | undefined {
  const [id = '', detail] = isFields(decision) ? (Object.entries(decision)[0] ?? []) : [wordsIn(decision)];
  const offer = { id, result: { decision } };
  if (id === 'accept' || id === 'approved') return { ...offer, decision: 'allow' };
  if (id === 'acceptForSession' || id === 'approved_for_session') return { ...offer, decision: 'always', ...SESSION };
  if (id === 'decline' || id === 'denied') return { ...offer, decision: 'deny' };
  if (id === 'cancel' || id === 'abort') return { ...offer, decision: 'deny', ...labelled(worded('optionStop')) };
  const { network_policy_amendment: rule, ...amendments } = asFields(detail);
  const prefix = amendments.execpolicy_amendment ?? amendments.proposed_execpolicy_amendment;
  if (prefix)
    return { ...offer, decision: 'always', ...labelled(worded('optionAllowPrefix', { command: commandOf(prefix) })) };
  const { host, action } = asFields(rule);
  if (typeof host !== 'string') return undefined;
  const named = { ...offer, id: `${id} ${wordsIn(action)} ${host}` };
  return action === 'allow'
    ? { ...named, decision: 'always', ...labelled(worded('optionAllowHost', { host })) }
    : { ...named, decision: 'deny', ...labelled(worded('optionDenyHost', { host })), isByIdOnly: true };
}

const commandOf = (words: unknown): string => asList(words).map(wordsIn).join(' ');

function decisions(id: RpcId, listed: readonly unknown[]): Pick<Asking, 'replies' | 'resultKey' | 'verdictIn'> {
  const offers = listed.flatMap((decision) => offerOf(decision) ?? []);
  const stop = offers.find((offer) => offer.id === 'cancel' || offer.id === 'abort');
  // Without its id, "Deny" lets the turn go on if the request allows that.
  const ordered = [...offers.filter((offer) => offer !== stop), ...(stop ? [stop] : [])];
  return {
    replies: { id, offers: ordered, refusal: stop?.result ?? { decision: 'decline' } },
    resultKey: 'decision',
    verdictIn: ({ decision }) => ({
      decision: offerOf(decision)?.decision ?? 'cancelled',
      reason: asText(asFields(asFields(decision).denied).rejection),
      optionId: offers.find(({ result }) => isSameValue(result.decision, decision))?.id,
    }),
  };
}

function commandRequest(id: RpcId, params: Fields, fallback: readonly unknown[]): Request {
  const { command, cwd, reason, availableDecisions, additionalPermissions, networkApprovalContext } = params;
  const extra = additionalPermissions ?? networkApprovalContext;
  const isForHost = !command && isFields(networkApprovalContext);
  return {
    name: isForHost ? 'network_access' : 'commandExecution',
    input: isForHost ? networkApprovalContext : { command, cwd },
    // What is agreed to is the command itself, even if it only reads.
    action: command ? { kind: 'shell', command: commandIn(command) } : undefined,
    description: asText(reason),
    warning: extra ? JSON.stringify(extra) : undefined,
    ...decisions(id, Array.isArray(availableDecisions) ? availableDecisions : fallback),
  };
}

function patchRequest(id: RpcId, { fileChanges, reason, grantRoot }: Fields, listed: readonly unknown[]): Request {
  const shown = { description: asText(reason), blockedPath: asText(grantRoot) };
  return {
    name: 'fileChange',
    input: fileChanges,
    action: patchAction(fileChanges),
    ...shown,
    ...decisions(id, listed),
  };
}

function questionRequest(id: RpcId, { questions }: Fields): Request {
  const fields = asList(questions)
    .map(asFields)
    .map(({ id: key, question }) => ({ key: wordsIn(key), text: wordsIn(question), type: 'answers', choices: [] }));
  const result = { answers: {} };
  const offers: Offer[] = [
    { id: 'answer', decision: 'allow', result },
    { id: 'skip', decision: 'deny', result },
  ];
  return {
    name: 'request_user_input',
    input: { questions },
    action: actionOf({ name: 'AskUserQuestion', input: { questions } }),
    replies: { id, offers, refusal: result, form: { key: 'answers', fields } },
    resultKey: 'answers',
    verdictIn: ({ answers }) => ({ decision: Object.keys(asFields(answers)).length ? 'allow' : 'deny' }),
    endsCall: true,
  };
}

function permissionsRequest(id: RpcId, params: Fields): Request {
  const permissions = Object.fromEntries(Object.entries(asFields(params.permissions)).filter(([, asked]) => asked));
  const refusal = { permissions: {}, scope: 'turn' };
  const offers: Offer[] = [
    { id: 'turn', decision: 'allow', ...labelled(worded('optionTurn')), result: { permissions, scope: 'turn' } },
    { id: 'session', decision: 'always', ...SESSION, result: { permissions, scope: 'session' } },
    { id: 'decline', decision: 'deny', result: refusal },
  ];
  return {
    name: 'request_permissions',
    input: { permissions },
    description: asText(params.reason),
    replies: { id, offers, refusal },
    resultKey: 'permissions',
    verdictIn: ({ permissions: granted, scope }) => ({
      decision: !Object.values(asFields(granted)).some(Boolean) ? 'deny' : scope === 'session' ? 'always' : 'allow',
    }),
    endsCall: true,
  };
}

export function requestIn(method: string, id: RpcId, params: Fields): Request | undefined {
  const older = ['approved', 'approved_for_session', 'abort'];
  switch (method) {
    case 'item/commandExecution/requestApproval': {
      const prefix = params.proposedExecpolicyAmendment;
      const always = prefix ? { acceptWithExecpolicyAmendment: { execpolicy_amendment: prefix } } : 'acceptForSession';
      return commandRequest(id, params, ['accept', always, 'decline', 'cancel']);
    }
    case 'execCommandApproval':
      return commandRequest(id, params, older);
    case 'item/fileChange/requestApproval':
      return patchRequest(id, params, ['accept', 'acceptForSession', 'decline', 'cancel']);
    case 'applyPatchApproval':
      return patchRequest(id, params, older);
    case 'item/tool/requestUserInput':
      return questionRequest(id, params);
    case 'item/permissions/requestApproval':
      return permissionsRequest(id, params);
    case 'mcpServer/elicitation/request': {
      const asking = elicitation(id, params, { content: null, _meta: null });
      const { serverName, message, url, _meta } = params;
      const { form, description } = asking;
      // Codex asks leave for an MCP tool with an empty form. The tool's arguments are in `_meta`, and must be seen.
      if (form.fields.length === 0 && form.url === undefined && Object.keys(asFields(_meta)).length)
        return { ...asking, name: 'elicitation', input: _meta, action: { kind: 'other', server: form.server } };
      const input = { serverName, message, url, _meta };
      return { ...asking, name: 'elicitation', input, action: askingFor(form, description) };
    }
  }
  return undefined;
}

/** Shows a request that the reader can answer. With `endsCall`, its call is nothing but the request, so no item will end it. */
export function readRequest(
  thread: Thread,
  method: string,
  rpcId: RpcId,
  params: Fields,
): Pick<Asking, 'callId' | 'endsCall'> | undefined {
  const request = requestIn(method, rpcId, params);
  if (!request) return undefined;
  const { name, input, action, ...asking } = request;
  const sourceId = asText(params.itemId ?? params.callId);
  const about = sourceId === undefined ? undefined : thread.callId(sourceId);
  const known = thread.writer.calls.get(about ?? '');
  // A running command may ask about another that it starts, about what is typed into it, or about a host, which no item is.
  const hasNoItem = params.approvalId ? params.kind !== 'humanCommand' : params.networkApprovalContext && !known;
  const id = (hasNoItem ? undefined : about) ?? `${thread.turns.id}:request:${rpcId}`;
  const isApart = id !== about;
  thread.writer.writeCall({ id, name, input: (isApart ? undefined : known?.input) ?? input, action, ...thread.author });
  thread.turns.note(id);
  const asked = { callId: id, endsCall: asking.endsCall || isApart };
  ask(thread.writer, { ...asking, ...asked });
  return asked;
}
