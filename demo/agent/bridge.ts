/** The ACP client. It holds one session with the agent, and a log of its messages from which any page can catch up. */
import { PROTOCOL_VERSION, type InitializeRequest } from '@agentclientprotocol/sdk';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { Refusal } from '../../components/cli/loopback.js';
import { errorText } from '../../components/formats/json-rpc.js';
import { asFields, asList, asText, isFields, type Fields } from '../../components/text/narrow.js';
import { AgentProcess, type AgentCommand } from './agent-process.js';
import { acceptedTypes, toBlocks } from './prompt.js';

/** What a page needs to know beside the messages. */
export interface BridgeState {
  readonly isStarting?: boolean;
  /** Why no agent is running. */
  readonly error?: string;
  /** The files that the agent takes, as an `accept` attribute. Absent if it takes none. */
  readonly accept?: string;
}

const INITIALIZE: InitializeRequest = {
  protocolVersion: PROTOCOL_VERSION,
  clientInfo: { name: 'tool-blocks', version: '1' },
  clientCapabilities: { elicitation: { form: {}, url: {} } },
};

/** The requests that the reader answers, each with the result that it gets after Stop. */
const CANCELLED_RESULTS = new Map<unknown, Fields>([
  ['session/request_permission', { outcome: { outcome: 'cancelled' } }],
  ['elicitation/create', { action: 'cancel' }],
]);

const LOGIN_NEEDED = -32000;
const NO_SUCH_METHOD = -32601;
const MAX_STRAY_LINES = 3;
const SLOW_START_MS = 20_000;
const STOP_WAIT_MS = 2000;

export class Bridge extends EventEmitter<{ message: [Fields]; state: [] }> {
  /** The messages of both directions, in order. */
  readonly log: Fields[] = [];
  state: BridgeState = {};
  readonly #command: AgentCommand;
  #agent?: AgentProcess;
  /** The agent's answer to `initialize`. */
  #about: Fields = {};
  #sessionId?: string;
  /** The id of the prompt that the agent works on. */
  #promptId?: string;
  #isClosed = false;
  #strayLines = 0;
  #slowStart?: NodeJS.Timeout;
  /** What to do with the response to each of our requests. */
  readonly #sent = new Map<unknown, (response: Fields) => void>();
  /**
   * The agent's requests that wait for the reader, by their id in the log. That id is ours: an agent may use one twice,
   * and a tab that is behind must not allow a request that it has not shown.
   */
  readonly #waiting = new Map<unknown, Fields>();

  constructor(command: AgentCommand) {
    super();
    this.#command = command;
    this.setMaxListeners(0);
  }

  /** Starts the agent, unless it runs. */
  start(): void {
    if (this.#agent || this.#isClosed) return;
    this.#strayLines = 0;
    this.#setState({ isStarting: true });
    this.#agent = new AgentProcess(this.#command, {
      message: (message) => this.#receive(message),
      strayLine: (line) => this.#reportStray(line),
      ended: (cause) => void this.#end(cause),
    });
    this.#slowStart = setTimeout(
      () => this.#warn(`${this.#command.name} has not answered yet. Does it need an argument to speak ACP?`),
      SLOW_START_MS,
    );
    this.#setUp('initialize', INITIALIZE, (about) => this.#openSession(about));
  }

  /** Returns once the agent has the prompt. Its answer comes through the log. */
  async prompt(text: string, files: readonly File[]): Promise<void> {
    while (this.state.isStarting) await once(this, 'state');
    const prompt = await toBlocks(text, files, this.#fileSupport);
    // The reader writes past a request, and the protocol takes a prompt only between turns.
    if (this.#promptId && this.#waiting.size) await this.#stopTurn();
    if (this.state.error || this.state.isStarting || this.#isClosed)
      throw new Refusal(409, 'The agent is not running.');
    if (this.#promptId) throw new Refusal(409, 'The agent is still working on another message.');
    this.#promptId = this.#request('session/prompt', { sessionId: this.#sessionId, prompt }, (response) => {
      this.#promptId = undefined;
      if (!isFields(response.error)) return this.#record(response);
      const message = this.#explain(response.error);
      console.error(message);
      this.#record({ ...response, error: { code: response.error.code, message } });
    });
  }

  /** Takes a reply of `toAcpReply`. The first for a request stands. */
  answer({ id, result }: Fields): void {
    if (!isFields(result)) throw new Refusal(400, 'A reply needs a result.');
    const request = this.#waiting.get(id);
    if (!request) throw new Refusal(409, 'The agent no longer waits for this answer.');
    this.#waiting.delete(id);
    this.#agent?.send({ jsonrpc: '2.0', id: request.id, result });
    this.#record({ jsonrpc: '2.0', id, result });
  }

  /** Stops the turn. The protocol has the client answer what still waits. */
  cancel(): void {
    if (this.#promptId) this.#send({ method: 'session/cancel', params: { sessionId: this.#sessionId } });
    for (const [id, { method }] of this.#waiting) this.answer({ id, result: CANCELLED_RESULTS.get(method) });
  }

  /** Stops the turn first, since only the agent can end the commands that it runs in process groups of their own. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#stopTurn();
    await this.#end('The server was stopped.');
  }

  async #stopTurn(): Promise<void> {
    this.cancel();
    const signal = AbortSignal.timeout(STOP_WAIT_MS);
    while (this.#promptId && !signal.aborted) await once(this, 'message', { signal }).catch(() => {});
  }

  /** Ends the agent and its turn, and tells the pages and the terminal why. */
  async #end(cause: string): Promise<void> {
    const agent = this.#agent;
    console.error(cause);
    clearTimeout(this.#slowStart);
    for (const requestId of this.#waiting.keys()) this.#withdraw(requestId);
    if (this.#promptId)
      this.#record({ jsonrpc: '2.0', id: this.#promptId, error: { message: 'The agent ended in mid-turn.' } });
    this.#sent.clear();
    this.#agent = this.#promptId = undefined;
    this.#setState({ error: cause });
    await agent?.end();
  }

  get #fileSupport(): Fields {
    return asFields(asFields(this.#about.agentCapabilities).promptCapabilities);
  }

  #openSession(about: Fields): void {
    const { name, cwd } = this.#command;
    this.#about = about;
    if (about.protocolVersion !== PROTOCOL_VERSION)
      return void this.#end(`${name} does not speak version ${PROTOCOL_VERSION} of ACP.`);
    this.#setUp('session/new', { cwd, mcpServers: [] }, ({ sessionId }) => {
      if (typeof sessionId !== 'string') return void this.#end(`${name} opened no session.`);
      clearTimeout(this.#slowStart);
      const isRestart = this.#sessionId !== undefined;
      this.#sessionId = sessionId;
      if (isRestart) this.#notice('info', 'This is a new session. The agent does not remember what is above.');
      this.#setState({ accept: acceptedTypes(this.#fileSupport) });
    });
  }

  /** A request without which there is no session. */
  #setUp(method: string, params: object, next: (result: Fields) => void): void {
    this.#request(method, params, (response) => {
      if (response.error != null) return void this.#end(this.#explain(asFields(response.error)));
      this.#record(response);
      next(asFields(response.result));
    });
  }

  #explain(error: Fields): string {
    const { name } = this.#command;
    if (error.code !== LOGIN_NEEDED) return `${name} failed: ${errorText(error)}`;
    const ways = asList(this.#about.authMethods)
      .map(asFields)
      .flatMap((way) => asText(way.description) ?? asText(way.name) ?? []);
    return [`${name} needs a login. Log in with it in a terminal, and try again.`, errorText(error), ...ways].join(
      '\n',
    );
  }

  #receive(message: Fields): void {
    const { id, method, params } = message;
    if (method === undefined) {
      const handle = this.#sent.get(id);
      this.#sent.delete(id);
      if (handle) handle(message);
      else if (isFields(message.error)) this.#warn(this.#explain(message.error));
    } else if (method === '$/cancel_request') {
      for (const [ours, request] of this.#waiting)
        if (request.id === asFields(params).requestId)
          this.answer({ id: ours, result: CANCELLED_RESULTS.get(request.method) });
    } else if (id === undefined) this.#record(message);
    else if (CANCELLED_RESULTS.has(method)) {
      const ours = randomUUID();
      this.#waiting.set(ours, message);
      this.#record({ ...message, id: ours });
    } else this.#agent?.send({ jsonrpc: '2.0', id, error: { code: NO_SUCH_METHOD, message: 'Method not found' } });
  }

  #withdraw(requestId: unknown): void {
    this.#waiting.delete(requestId);
    this.#record({ jsonrpc: '2.0', method: '$/cancel_request', params: { requestId } });
  }

  #request(method: string, params: object, handle: (response: Fields) => void): string {
    const id = randomUUID();
    this.#sent.set(id, handle);
    this.#send({ id, method, params });
    return id;
  }

  #send(fields: Fields): void {
    const message = { jsonrpc: '2.0', ...fields };
    this.#agent?.send(message);
    this.#record(message);
  }

  #reportStray(line: string): void {
    const text = `${this.#command.name} printed a line that is not ACP's JSON: ${line.slice(0, 200)}`;
    if (++this.#strayLines <= MAX_STRAY_LINES) this.#warn(text);
    else console.error(text);
  }

  #warn(text: string): void {
    console.error(text);
    this.#notice('error', text);
  }

  #notice(severity: 'info' | 'error', title: string): void {
    const update = { sessionUpdate: 'notice', severity, title };
    this.#record({ jsonrpc: '2.0', method: 'session/update', params: { sessionId: this.#sessionId, update } });
  }

  #record(message: Fields): void {
    this.log.push(message);
    this.emit('message', message);
  }

  #setState(state: BridgeState): void {
    this.state = state;
    this.emit('state');
  }
}
