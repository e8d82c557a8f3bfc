/**
 * The messages between a client and an agent. Those that are not named are bookkeeping: signing in, modes, lists of
 * sessions, MCP traffic, and the client's reading and writing of files, which the calls tell of too.
 */
import { asCommand } from '../../actions/shell.js';
import type { Call, Decision } from '../../model/items.js';
import { asFields, asList, asText, type Fields } from '../../text/narrow.js';
import { ReaderPart } from '../conversation/conversation.js';
import { askingFor, toElicitationForm } from '../elicitation.js';
import {
  ask,
  asRpcId,
  awaitedAnswer,
  elicitation,
  errorText,
  OpenRequests,
  type Asking,
  type Offer,
  type OpenRequest,
  type RpcId,
} from '../json-rpc.js';
import { methodOf } from './marks.js';
import { Session } from './session.js';

const DECISIONS = new Map<unknown, Decision>([
  ['allow_once', 'allow'],
  ['allow_always', 'always'],
  ['reject_once', 'deny'],
  ['reject_always', 'deny'],
]);

/** An option of a kind that is not known is not offered, as nothing says whether it grants or refuses. */
function offerOf({ optionId, name, kind }: Fields): Offer | [] {
  const decision = DECISIONS.get(kind);
  if (!decision || typeof optionId !== 'string') return [];
  const offer = {
    id: optionId,
    decision,
    label: asText(name) ?? optionId,
    result: { outcome: { outcome: 'selected', optionId } },
  };
  return kind === 'reject_always' ? { ...offer, isByIdOnly: true } : offer;
}

function permissionRequest(id: RpcId | null, { options, title, description }: Fields): Omit<Asking, 'callId'> {
  const offers = asList(options).map(asFields).flatMap(offerOf);
  return {
    description: [asText(title), asText(description)].filter(Boolean).join('\n') || undefined,
    replies: { id, offers, refusal: { outcome: { outcome: 'cancelled' } } },
    resultKey: 'outcome',
    verdictIn: ({ outcome }) => {
      const chosen = offers.find((offer) => offer.id === asFields(outcome).optionId);
      return { decision: chosen?.decision ?? 'cancelled', optionId: chosen?.id };
    },
  };
}

/** The call that a request is about, as an update to it. */
function subjectOf({ toolCall, subject, title }: Fields): Fields {
  const { toolCall: nested, command, cwd, toolCallId } = asFields(subject);
  if (toolCall ?? nested) return asFields(toolCall ?? nested);
  return command ? { toolCallId, kind: 'execute', rawInput: { command, cwd } } : { title };
}

/** Gemini CLI makes up a call to ask about a file that is attached to the prompt. */
const isOnlyAsked = ({ toolCallId }: Fields): boolean => (asText(toolCallId) ?? '').startsWith('resolve-prompt-');

const KEYS_OF_OTHER_RESULTS = ['outcome', 'action', 'content', 'terminalId', 'output', 'exitCode', 'stopReason'];

const TERMINAL_RESULTS = new Map([
  ['terminal/create', ['terminalId']],
  ['terminal/output', ['output']],
  ['terminal/wait_for_exit', ['exitCode', 'signal']],
]);

const CLIENT_REQUESTS = /^(?:initialize$|auth|session\/(?!request_permission))/;
/** The request itself was at fault, so no work has failed. */
const REJECTIONS: readonly unknown[] = [-32700, -32600, -32601, -32602, -32002];

/** What is kept of a request until it is answered. */
interface Request {
  readonly method: string;
  readonly id: RpcId | null;
  readonly name: string;
  readonly sessionId: string;
  readonly params: Fields;
  readonly callId?: string;
  readonly requestId?: string;
  /** No update will tell of its call. */
  readonly standsAlone?: boolean;
}

const askingOf = ({ method, id, params, callId = '', requestId, standsAlone }: Request): Asking => ({
  callId,
  requestId,
  endsCall: standsAlone,
  ...(method === 'elicitation/create' ? elicitation(id, params) : permissionRequest(id, params)),
});

const LOADS = /^session\/(?:load|resume)$/;

export class Connection extends ReaderPart {
  readonly #requests: OpenRequests<Request> = new OpenRequests(this.writer, (request) => this.#awaited(request));
  /** By call: its latest request, and the connection that this came on. */
  readonly #lastAsked = this.writer.remember('last asked', new Map<string, { id: RpcId | null; run: number }>());
  readonly #sessions = new Map<string, Session>();
  readonly #kept: {
    /** Whether each session is a subagent's. */
    sessions: Map<string, boolean>;
    /** The calls that started subagents, by the subagent's session. */
    subagents: Map<string, string>;
    /** A result does not name its session. Without its request, it is taken for that of the last message. */
    latestId?: string;
    /** Without the client's messages, every response is the agent's. */
    hearsClient?: boolean;
  } = this.writer.remember('connection', { sessions: new Map(), subagents: new Map() });

  /** `run` counts the connections, each of which numbers its requests anew. */
  read(message: Fields, name: string, run: number): void {
    const method = methodOf(message);
    if (method === undefined) return this.#readResponse(message, name);
    const params = asFields(message.params ?? message);
    const session = this.#session(params.sessionId);
    if (method === 'session/update')
      return this.writer.asHistory(session.isLoading, () =>
        this.#readUpdate(session, name, asFields(params.update ?? params)),
      );
    if (method === '$/cancel_request') return this.#withdraw(this.#requests.only(params.requestId));
    const id = asRpcId(message.id) ?? null;
    if (id !== null && CLIENT_REQUESTS.test(method)) this.#kept.hearsClient = true;
    const { prompt, toolCall, subject, mcpServers, ...kept } = params;
    let request: Request = { method, id, name, sessionId: session.sessionId, params: kept };
    if (method === 'session/request_permission')
      request = { ...request, ...this.#callAskedAbout(session, request, subjectOf(params), run) };
    else if (method === 'elicitation/create') {
      request = { ...request, callId: name, params: { ...kept, serverName: this.#asker(session, params) } };
      const action = askingFor(toElicitationForm(params), asText(params.message));
      const input = { message: params.message, url: params.url };
      session.prose.close();
      this.writer.writeCall({ id: name, name: 'elicitation', input, action, ...session.author });
    } else if (method === 'session/cancel' || method === 'session/close') session.cancel();
    else if (method === 'session/prompt') session.startTurn(name, params, id !== null);
    else if (LOADS.test(method)) session.startLoading();
    if (/^session\/(?:new|load|resume|fork)$/.test(method)) this.writer.cwd = asText(params.cwd) ?? this.writer.cwd;
    if (request.callId !== undefined) ask(this.writer, askingOf(request));
    this.#requests.add(id, request);
  }

  #callAskedAbout(session: Session, { id, name }: Request, subject: Fields, run: number): Partial<Request> {
    // A call that has returned and goes on in the background cannot wait, so its request gets a row of its own.
    const shown = session.calls.shown(subject.toolCallId);
    // Nor can one that waits for another answer. Without the client's messages, that answer may have gone unheard.
    const isSecond =
      shown?.status === 'awaiting' && this.#kept.hearsClient === true && this.#waitsForOther(shown, id, run);
    const isApart = subject.toolCallId == null || shown?.status === 'background' || isSecond;
    const own = isSecond ? { title: subject.title ?? shown.name, rawInput: subject.rawInput } : subject;
    const callId = session.readCall(name, isApart ? { ...own, toolCallId: name } : subject);
    this.#lastAsked.set(callId, { id, run });
    const earlier = this.writer.replays.placeIn(`requests ${callId} ${id}`, id === null ? name : String(run));
    // Leave to run or to change something does not say that it was done.
    const isBare = this.writer.calls.get(callId)?.action.kind === 'other';
    return {
      callId,
      requestId: earlier ? `${id ?? callId}#${earlier + 1}` : undefined,
      standsAlone: (isApart && isBare) || isOnlyAsked(subject),
    };
  }

  /** An elicitation names no server. It is that of the call which it is about, or else the agent asks for itself. */
  #asker(session: Session, { toolCallId }: Fields): string | undefined {
    const action = toolCallId == null ? undefined : session.calls.shown(toolCallId)?.action;
    return (action?.kind === 'other' && action.server) || this.writer.about.agent;
  }

  /** A new connection asks again for what the last one left open. */
  #waitsForOther(call: Call, id: RpcId | null, run: number): boolean {
    const last = this.#lastAsked.get(call.id);
    return id !== null && last?.run === run && last.id !== id;
  }

  /** The agent no longer waits for the reader's answer. */
  #withdraw(request: Request | undefined): void {
    if (request?.callId !== undefined) this.#awaited(request)?.failed?.({});
  }

  #session(id: unknown): Session {
    const { sessions, subagents, latestId } = this.#kept;
    const key = (this.#kept.latestId = asText(id) ?? latestId ?? '');
    if (!sessions.has(key)) {
      sessions.set(key, subagents.has(key));
      if (!subagents.has(key)) this.writer.describe({ sessionId: key });
    }
    return this.#sessionNamed(key);
  }

  #sessionNamed(id: string): Session {
    const session = this.#sessions.get(id) ?? new Session(this.writer, id, this.#kept.sessions.get(id) === true);
    this.#sessions.set(id, session);
    return session;
  }

  #readResponse(message: Fields, name: string): void {
    const { error } = message;
    const isAgentsError = error != null && !this.#kept.hearsClient;
    if (!isAgentsError && this.#requests.answer(message)) return void (this.#kept.hearsClient = true);
    const result = asFields(message.result ?? message);
    const session = this.#session(result.sessionId);
    this.writer.describe({ agent: asFields(result.agentInfo).name });
    session.readSettings(result);
    if ('stopReason' in result) session.endTurn(name, result);
    else if (error == null) return;
    else if (session.awaitsResult || REJECTIONS.includes(asFields(error).code)) session.showError(name, error);
    else session.endTurn(name, { error });
  }

  /** What the response to a request means. */
  #awaited(request: Request): OpenRequest | undefined {
    const { method, name, params } = request;
    if (request.callId !== undefined) return awaitedAnswer(this.writer, askingOf(request));
    const session = this.#sessionNamed(request.sessionId);
    if (method === 'session/prompt') {
      return {
        // In the second version the result only says that the prompt was taken.
        fits: (result) => 'stopReason' in result || 'messageId' in result,
        answered: (result) => ('stopReason' in result ? session.endTurn(name, result) : session.takePrompt(name)),
        failed: (error) => session.failPrompt(name, error),
        waitsFor: 'agent',
      };
    }
    const keys = TERMINAL_RESULTS.get(method);
    if (keys) {
      const args = asList(params.args);
      const command = asCommand(args.length ? [params.command, ...args] : params.command);
      return {
        fits: (result) => keys.some((key) => key in result),
        answered: (result) =>
          session.calls.readTerminal(result.terminalId ?? params.terminalId, { ...result, command }),
      };
    }
    const isSetting = /^session\/(?:new|load|resume|fork|set_mode|set_model|set_config_option)$/.test(method);
    if (!isSetting && !/^(?:initialize|authenticate|auth\/login)$/.test(method)) return undefined;
    return {
      fits: (result) => !KEYS_OF_OTHER_RESULTS.some((key) => key in result),
      answered: (result) => {
        if (LOADS.test(method)) session.endLoading();
        this.writer.describe({ agent: asFields(result.agentInfo).name });
        this.#session(result.sessionId ?? params.sessionId).readSettings({ ...params, ...result });
      },
      failed: (error) => {
        if (LOADS.test(method)) session.endLoading();
        session.showError(`${name}:error`, error);
      },
    };
  }

  #readUpdate(session: Session, name: string, update: Fields): void {
    const { sessionUpdate: type } = update;
    if (type === 'subagent_update') return this.#readSubagent(session, name, update);
    if (type !== 'tool_call' && type !== 'tool_call_update') {
      session.readUpdate(name, update);
      if (type === 'state_update') this.#readSubagentState(session.sessionId, update);
      return;
    }
    const callId = session.readCall(name, update);
    for (const { type: kind, sessionId } of asList(update.content).map(asFields)) {
      if (kind !== 'session' || typeof sessionId !== 'string' || this.#kept.subagents.has(sessionId)) continue;
      this.writer.setAction(callId, {
        kind: 'delegate',
        title: asText(update.title) ?? this.writer.calls.get(callId)?.name ?? '',
      });
      this.#link(sessionId, callId);
    }
  }

  #link(sessionId: string, callId: string): void {
    this.#kept.subagents.set(sessionId, callId);
    this.writer.linkAgent(sessionId, { callId });
  }

  #readSubagent(parent: Session, name: string, { sessionId, title, description, state }: Fields): void {
    const childId = asText(sessionId) ?? name;
    if (!this.#kept.subagents.has(childId)) {
      const id = `subagent:${childId}`;
      const action = { kind: 'delegate', title: asText(title) ?? '', prompt: asText(description) } as const;
      parent.prose.close();
      this.writer.writeCall({ id, name: 'subagent', input: { title, description }, action, ...parent.author });
      this.writer.addResult(id, { status: 'background' });
      this.#link(childId, id);
    }
    this.#readSubagentState(childId, asFields(state));
  }

  #readSubagentState(childId: string, { state, stopReason, error }: Fields): void {
    const id = `subagent:${childId}`;
    const prose = this.#kept.sessions.has(childId) ? this.#sessionNamed(childId).prose : undefined;
    if (state !== 'idle' || !this.writer.calls.has(id) || (!stopReason && !prose)) return;
    prose?.close();
    const content = error ? errorText(asFields(error)) : prose?.kept.lastAnswer;
    const status = stopReason === 'cancelled' ? 'interrupted' : undefined;
    const hasFailed = ['error', 'refusal', 'max_tokens', 'max_turn_requests'].some((each) => each === stopReason);
    const details = hasFailed || status || stopReason === 'end_turn' ? undefined : { successUnknown: true };
    // A snapshot may be repeated without its reason.
    if (details && this.writer.calls.get(id)?.status !== 'background') return;
    this.writer.addResult(id, { content, error: hasFailed, status, details });
  }
}
