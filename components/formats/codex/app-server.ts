/**
 * The app server's JSON-RPC, in both directions or only from the server. What is not named here or in notices.ts is
 * bookkeeping: accounts, settings, goals, queues, files, the state of threads, realtime audio, the client's own
 * processes, and `turn/diff/updated` and `rawResponse…`, which repeat the items.
 */
import { asFields, asList, asNumber, asText, isFields, type Fields } from '../../text/narrow.js';
import { fingerprint } from '../../text/fingerprint.js';
import { asRpcId, errorText, OpenRequests } from '../json-rpc.js';
import { patchAction, stepsIn } from './call-items.js';
import { Deltas } from './deltas.js';
import { writeItem } from './items.js';
import { writeAnswer, writePrompt } from './messages.js';
import { readNotice } from './notices.js';
import { readRequest } from './requests.js';
import { pathIn, wordsIn } from './spelling.js';
import { parentIn, type Thread, type Threads } from './thread.js';
import { fromSeconds } from './turns.js';

export class AppServer {
  readonly #threads: Threads;
  readonly #requests = new OpenRequests();
  readonly #deltas = new Deltas();
  /** The calls by turn and item. */
  readonly #callIds = new Map<string, string>();
  /** The calls that are nothing but a request, by its id. */
  readonly #askings = new Map<unknown, string>();
  /** The commands whose process may outlive its turn. */
  readonly #processes = new Map<string, Thread>();
  readonly #lastAnswers = new Map<Thread, string>();
  /** The turns whose items came one by one. */
  readonly #watched = new Set<string>();
  /** Counts each turn's plans and typed inputs, as they have no ids. */
  readonly #unnamed = new Map<string, { count: number; last: string }>();

  constructor(threads: Threads) {
    this.#threads = threads;
  }

  read(message: Fields): void {
    const { method, id } = message;
    if (typeof method !== 'string') {
      this.#requests.answer(message);
      return this.#readResult(asFields(message.result ?? message));
    }
    const params = asFields(message.params);
    if (method === 'thread/started') return this.#readThread(params);
    if (/^(?:turn\/start|thread\/resume)$/.test(method)) this.#threads.open(params.threadId, false);
    if (/^thread\/(?:read|fork|status\/changed)$/.test(method)) return;
    const thread = this.#threads.get(params.threadId ?? params.conversationId);
    thread.turns.enter(params.turnId);
    const rpcId = asRpcId(id);
    if (rpcId === undefined) return this.#readNotification(thread, method, params);
    const asking = readRequest(thread, this.#requests, method, rpcId, params);
    if (asking) this.#askings.set(rpcId, asking);
    else this.#readOtherRequest(thread, method, rpcId, params);
  }

  #readOtherRequest(thread: Thread, method: string, id: string | number, params: Fields): void {
    const name = fingerprint(JSON.stringify([id, params]));
    const onResult = (key: string, answered: (result: Fields) => void): void =>
      this.#requests.add(id, {
        fits: (result) => key in result,
        answered,
        failed: (error) => thread.notice(`${name}:error`, 'error', errorText(error)),
      });
    switch (method) {
      case 'turn/start':
      case 'turn/steer':
        thread.model = asText(params.model) ?? thread.model;
        // The turn has no id until the server answers.
        if (method === 'turn/start') thread.turns.id = '';
        writePrompt(thread, { teller: 'request', id: name }, params.input);
        return onResult(method === 'turn/start' ? 'turn' : 'turnId', () => undefined);
      case 'thread/rollback':
        return onResult('thread', () => thread.turns.rollBack(`${name}:rewound`, params.numTurns));
      case 'thread/revert':
        return onResult('thread', () => thread.turns.revertTo(wordsIn(params.beforeTurnId)));
      case 'thread/turns/list':
        return onResult('data', ({ data }) => this.#readHistory(thread, data));
      case 'thread/items/list':
        return onResult('data', ({ data }) => {
          const entries = asList(data).map(asFields);
          for (const entry of params.sortDirection === 'desc' ? entries.toReversed() : entries) {
            thread.turns.enter(entry.turnId, asNumber(entry.startedAtMs));
            this.#readItem(thread, entry, 'listed');
          }
          thread.turns.putInOrder();
        });
      case 'item/tool/call':
        return thread.writer.handOver(thread.callId(wordsIn(params.callId)));
    }
  }

  #readResult(result: Fields): void {
    if (isFields(result.thread)) this.#readThread(result);
  }

  #readThread(holder: Fields): void {
    const { id, cwd, model, turns, agentNickname } = asFields(holder.thread);
    const thread = this.#threads.open(id, parentIn(holder.thread) !== undefined);
    const { agentId } = thread.author;
    thread.model = asText(holder.model ?? model) ?? thread.model;
    if (agentId === undefined) thread.writer.cwd = pathIn(cwd) || thread.writer.cwd;
    else thread.writer.linkAgent(agentId, { title: asText(agentNickname) });
    this.#readHistory(thread, turns);
  }

  #readHistory(thread: Thread, turns: unknown): void {
    if (asList(turns).length === 0) return;
    for (const turn of asList(turns).map(asFields)) this.#readTurn(thread, turn);
    thread.turns.putInOrder();
  }

  #readTurn(thread: Thread, turn: Fields): void {
    const { status, error, items } = turn;
    thread.turns.enter(turn.id, fromSeconds(turn.startedAt));
    // Older servers number the items of a history anew, so these could not be told from those that were watched.
    const isRenumbered = (item: unknown): boolean => /^item-\d+$/.test(wordsIn(asFields(item).id));
    for (const item of asList(items)) {
      if (!isRenumbered(item) || !this.#watched.has(thread.turns.id)) this.#readItem(thread, { item }, 'listed');
    }
    if (status === 'inProgress') return;
    for (const [id, owner] of this.#processes) {
      if (owner !== thread) continue;
      this.#processes.delete(id);
      if (status === 'completed') thread.settle(id, { status: 'background' });
    }
    thread.turns.end({
      outcome: status === 'failed' || status === 'interrupted' ? status : undefined,
      error: errorText(asFields(error)),
      report: this.#lastAnswers.get(thread),
      endedAt: fromSeconds(turn.completedAt),
      durationMs: asNumber(turn.durationMs),
    });
    this.#lastAnswers.delete(thread);
  }

  #readItem(thread: Thread, params: Fields, phase: 'started' | 'completed' | 'listed'): void {
    const item = asFields(params.item);
    const sourceId = asText(item.id);
    if (sourceId === undefined) return;
    const id = `${thread.turns.id}:${sourceId}`;
    const startedAt = asNumber(item.startedAtMs ?? params.startedAtMs);
    const isComplete = phase === 'completed' || (phase === 'listed' && item.status !== 'inProgress');
    const callId = (): string => {
      const opens = phase === 'started' || (phase === 'listed' && !this.#callIds.has(id));
      const known = this.#callIds.get(id);
      const opened = opens
        ? thread.openCall('item', sourceId, `${id} ${startedAt}`)
        : (known ?? thread.callId(sourceId));
      this.#callIds.set(id, opened);
      if (item.processId && !isComplete) this.#processes.set(opened, thread);
      else this.#processes.delete(opened);
      return opened;
    };
    if (phase !== 'listed') this.#watched.add(thread.turns.id);
    if (phase === 'started') this.#deltas.start(id, startedAt);
    else if (isComplete) this.#deltas.end(id);
    if (item.type === 'agentMessage' && isComplete) this.#lastAnswers.set(thread, wordsIn(item.text));
    const endedAt = asNumber(params.completedAtMs);
    writeItem(thread, item, { id, teller: 'item', callId, isComplete, startedAt, endedAt });
  }

  #readNotification(thread: Thread, method: string, params: Fields): void {
    if (readNotice(thread, method, params)) return;
    switch (method) {
      case 'turn/started': {
        const { id, startedAt, rootTurnId } = asFields(params.turn);
        this.#unnamed.delete(wordsIn(id));
        return thread.turns.start(id, fromSeconds(startedAt), rootTurnId);
      }
      case 'turn/completed':
        return this.#readTurn(thread, { status: 'completed', ...asFields(params.turn) });
      case 'item/started':
      case 'item/completed':
        return this.#readItem(thread, params, method === 'item/started' ? 'started' : 'completed');
      case 'turn/plan/updated':
        return this.#readPlan(thread, params);
      case 'thread/tokenUsage/updated': {
        const { last, total } = asFields(params.tokenUsage);
        return thread.turns.count(last, asFields(total).totalTokens ?? total);
      }
      case 'thread/compacted': {
        const { id } = thread.echoes.tell('event', 'compaction', `${thread.turns.id}:compaction`);
        return thread.notice(id, 'compaction');
      }
      case 'thread/settings/updated':
        thread.model = asText(asFields(params.threadSettings).model) ?? thread.model;
        return;
      case 'thread/realtime/transcript/done': {
        const told = { teller: 'event', id: `${thread.turns.id}:${fingerprint(JSON.stringify(params))}` } as const;
        return (params.role === 'user' ? writePrompt : writeAnswer)(thread, told, wordsIn(params.text));
      }
      case 'serverRequest/resolved':
        return this.#resolve(thread, params.requestId);
      default:
        if (typeof params.itemId === 'string') this.#readProgress(thread, method, params.itemId, params);
    }
  }

  #readProgress(thread: Thread, method: string, sourceId: string, params: Fields): void {
    const id = `${thread.turns.id}:${sourceId}`;
    switch (method) {
      case 'item/agentMessage/delta':
        return this.#deltas.addWords(thread, id, 'message', params);
      case 'item/reasoning/summaryTextDelta':
      case 'item/reasoning/textDelta':
        return this.#deltas.addWords(thread, id, 'thinking', params);
      case 'item/plan/delta':
        return this.#deltas.addToPlan(thread, id, thread.callId(sourceId), params);
      case 'item/commandExecution/outputDelta':
        return this.#deltas.addOutput(thread, id, thread.callId(sourceId), params);
      case 'item/commandExecution/terminalInteraction':
        if (params.stdin) this.#writeDone(thread, 'write_stdin', { chars: params.stdin });
        return;
      case 'item/mcpToolCall/progress':
        return thread.writer.setProgress(thread.callId(sourceId), { output: wordsIn(params.message) });
      case 'item/fileChange/patchUpdated': {
        const call = thread.writer.calls.get(thread.callId(sourceId));
        const action = patchAction(params.changes);
        if (call && !call.result && action) thread.writer.setAction(call.id, action);
      }
    }
  }

  #readPlan(thread: Thread, { plan, explanation }: Fields): void {
    this.#writeDone(thread, 'update_plan', explanation ? { explanation, plan } : { plan });
  }

  /** A call that the server tells of only once it is made. */
  #writeDone(thread: Thread, name: string, input: Fields): void {
    const { writer, turns, author } = thread;
    const last = JSON.stringify(input);
    const before = this.#unnamed.get(turns.id);
    if (name === 'update_plan' && before?.last === last) return;
    const count = (before?.count ?? 0) + 1;
    this.#unnamed.set(turns.id, { count, last });
    const id = `${turns.id}:${name}:${count}:${fingerprint(last)}`;
    const action = input.plan ? ({ kind: 'plan', steps: stepsIn(input.plan) } as const) : undefined;
    writer.writeCall({ id, name, input, action: action ?? { kind: 'other', managesTask: true }, ...author });
    writer.addResult(id, {});
    turns.note(id);
  }

  /** Without the client's messages, this is all that tells that a question was answered. */
  #resolve(thread: Thread, requestId: unknown): void {
    const call = thread.writer.calls.get(this.#askings.get(requestId) ?? '');
    this.#askings.delete(requestId);
    if (call && call.status !== 'interrupted') thread.settle(call.id, { error: call.status === 'denied' });
  }
}
