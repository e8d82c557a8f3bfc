/**
 * The messages between a client and an agent. Those that are not named are bookkeeping: signing in, modes, lists of
 * sessions, MCP traffic, and the client's reading and writing of files, which the calls tell of too.
 */
import { asCommand } from '../../actions/shell.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { asFields, asList, asText, type Fields } from '../../text/narrow.js';
import { CallIds } from '../call-ids.js';
import { asRpcId, errorText, OpenRequests } from '../json-rpc.js';
import { questionsFor } from '../request-forms.js';
import { ask, elicitation } from '../rpc-approvals.js';
import { methodOf } from './marks.js';
import { permissionRequest, subjectOf } from './permissions.js';
import { Session } from './session.js';

const KEYS_OF_OTHER_RESULTS = ['outcome', 'action', 'content', 'terminalId', 'output', 'exitCode', 'stopReason'];

export class Connection {
  readonly #writer: TranscriptWriter;
  readonly #requests = new OpenRequests();
  readonly #ids = new CallIds();
  readonly #sessions = new Map<string, Session>();
  /** The calls that started subagents, by the subagent's session. */
  readonly #subagents = new Map<string, string>();
  /** A result does not name its session. Without its request, it is taken for that of the last message. */
  #latest?: Session;

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  read(message: Fields, name: string): void {
    const method = methodOf(message);
    if (method === undefined) {
      if (!this.#requests.answer(message)) this.#readStrayResponse(message, name);
      return;
    }
    const params = asFields(message.params ?? message);
    const session = this.#session(params.sessionId);
    if (method === 'session/update') return this.#readUpdate(session, name, asFields(params.update ?? params));
    const id = asRpcId(message.id) ?? null;
    if (method === 'session/request_permission') {
      const callId = session.readCall(name, subjectOf(params));
      ask(this.#writer, this.#requests, { callId, ...permissionRequest(id, params) });
    } else if (method === 'elicitation/create') {
      const asking = elicitation(id, params);
      const questions = questionsFor(asking.replies.form?.fields ?? []);
      const action = questions.length ? ({ kind: 'ask', questions } as const) : undefined;
      const input = { message: params.message, url: params.url };
      session.prose.close();
      this.#writer.writeCall({ id: name, name: 'elicitation', input, action, ...session.author });
      ask(this.#writer, this.#requests, { callId: name, ...asking });
    } else if (method.startsWith('terminal/')) this.#readTerminalRequest(session, method, id, params);
    else this.#readClientRequest(session, name, method, id, params);
  }

  #session(id: unknown): Session {
    const key = asText(id) ?? this.#latest?.sessionId ?? '';
    const session = this.#sessions.get(key) ?? new Session(this.#writer, this.#ids, key, this.#subagents.has(key));
    this.#sessions.set(key, session);
    return (this.#latest = session);
  }

  #readStrayResponse(message: Fields, name: string): void {
    const result = asFields(message.result ?? message);
    const session = this.#session(result.sessionId);
    session.readSettings(result);
    if ('stopReason' in result) session.endTurn(name, result);
  }

  #readClientRequest(session: Session, name: string, method: string, id: unknown, params: Fields): void {
    const failed = (error: Fields): void => session.notice(`${name}:error`, 'error', errorText(error));
    const fits = (result: Fields): boolean => !KEYS_OF_OTHER_RESULTS.some((key) => key in result);
    if (method === 'session/cancel') session.calls.isCancelling = true;
    else if (method === 'session/prompt') {
      session.startTurn(name, params.prompt);
      this.#requests.add(id, {
        fits: (result) => 'stopReason' in result,
        answered: (result) => session.endTurn(name, result),
        failed: (error) => session.endTurn(name, { error }),
      });
    } else if (/^session\/(?:new|load|resume|fork|set_model|set_config_option)$/.test(method)) {
      const loads = method === 'session/load' || method === 'session/resume';
      this.#writer.cwd = asText(params.cwd) ?? this.#writer.cwd;
      if (loads) session.startLoading();
      const answered = (result: Fields): void => {
        if (loads) session.endLoading();
        this.#session(result.sessionId ?? params.sessionId).readSettings({ ...params, ...result });
      };
      this.#requests.add(id, { fits, answered, failed });
    } else if (method === 'authenticate' || method === 'auth/login') {
      this.#requests.add(id, { fits, answered: () => undefined, failed });
    } else if (method.startsWith('fs/')) {
      // Its failure must not be taken for that of a prompt with the same id.
      this.#requests.add(id, { fits: (result) => !('stopReason' in result), answered: () => undefined });
    }
  }

  #readTerminalRequest({ calls }: Session, method: string, id: unknown, params: Fields): void {
    const args = asList(params.args);
    const command =
      method === 'terminal/create' ? asCommand(args.length ? [params.command, ...args] : params.command) : undefined;
    this.#requests.add(id, {
      fits: (result) => !('stopReason' in result),
      answered: (result) => calls.readTerminal(result.terminalId ?? params.terminalId, { ...result, command }),
    });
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
      if (kind !== 'session' || typeof sessionId !== 'string' || this.#subagents.has(sessionId)) continue;
      this.#writer.setAction(callId, {
        kind: 'delegate',
        title: asText(update.title) ?? this.#writer.calls.get(callId)?.name ?? '',
      });
      this.#link(sessionId, callId);
    }
  }

  #link(sessionId: string, callId: string): void {
    this.#subagents.set(sessionId, callId);
    this.#writer.linkAgent(sessionId, { callId });
  }

  #readSubagent(parent: Session, name: string, { sessionId, title, description, state }: Fields): void {
    const childId = asText(sessionId) ?? name;
    if (!this.#subagents.has(childId)) {
      const id = `subagent:${childId}`;
      const action = { kind: 'delegate', title: asText(title) ?? '', prompt: asText(description) } as const;
      parent.prose.close();
      this.#writer.writeCall({ id, name: 'subagent', input: { title, description }, action, ...parent.author });
      this.#writer.addResult(id, { status: 'background' });
      this.#link(childId, id);
    }
    this.#readSubagentState(childId, asFields(state));
  }

  #readSubagentState(childId: string, { state, stopReason, error }: Fields): void {
    const id = `subagent:${childId}`;
    const prose = this.#sessions.get(childId)?.prose;
    if (state !== 'idle' || !this.#writer.calls.has(id) || (!stopReason && !prose)) return;
    prose?.close();
    const content = error ? errorText(asFields(error)) : prose?.lastAnswer;
    const status = stopReason === 'cancelled' ? 'interrupted' : undefined;
    this.#writer.addResult(id, { content, error: stopReason === 'error', status });
  }
}
