import { textOf } from '../../model/content-blocks.js';
import type { Call } from '../../model/items.js';
import { asFields } from '../../text/narrow.js';
import type { Thread } from '../chat-model/thread.js';

/** A graph that runs inside a tool. A stream seldom says inside which call. */
interface Subagent {
  readonly agentId: string;
  readonly parent: Thread;
  readonly candidates: readonly Call[];
  lastReplyId?: string;
}

/** A namespace lists the nodes around a graph. A number after a node tells apart the graphs that it runs. */
const parentOf = (namespace: readonly string[]): readonly string[] =>
  namespace.slice(
    0,
    Math.max(
      0,
      namespace.findLastIndex((segment) => !/^\d+$/.test(segment)),
    ),
  );

/** Whose work a namespace holds. A graph that runs while a call is open is its subagent; any other is part of its parent. */
export class Subgraphs {
  readonly #main: Thread;
  readonly #threads = new Map<string, Thread>();
  readonly #unlinked = new Map<Thread, Subagent>();
  /** The calls whose subagents have not given their prompts yet. */
  readonly #unprompted = new Map<Thread, Call>();
  readonly #onToolRun: (graph: string) => void;

  /** `onToolRun` is told of each graph in which a tool is seen to run. */
  constructor(main: Thread, onToolRun: (graph: string) => void) {
    this.#main = main;
    this.#onToolRun = onToolRun;
  }

  threadOf(namespace: readonly string[]): Thread {
    if (namespace.length === 0) return this.#main;
    const agentId = namespace.join('|');
    let thread = this.#threads.get(agentId);
    if (thread) return thread;
    const parent = this.threadOf(parentOf(namespace));
    const candidates = parent.openCalls.filter((call) => call.name !== 'interrupt');
    this.#threads.set(agentId, (thread = candidates.length ? parent.subagent({ agentId }) : parent.aside()));
    if (candidates.length === 0) return thread;
    this.#onToolRun(parentOf(namespace).join('|'));
    this.#unlinked.set(thread, { agentId, parent, candidates });
    this.#link(thread, () => true);
    return thread;
  }

  /** The server names the call. */
  noteCall(thread: Thread, sourceId: unknown): void {
    const named = this.#unlinked.get(thread)?.parent.call(sourceId);
    this.#link(thread, (call) => call === named);
  }

  /** Of several calls, a subagent's is the one that holds its prompt. */
  notePrompt(thread: Thread, prompt: string): void {
    this.#link(thread, (call) => Object.values(asFields(call.input)).includes(prompt));
    const call = this.#unprompted.get(thread);
    this.#unprompted.delete(thread);
    if (call?.action.kind === 'delegate' && call.action.prompt === undefined)
      thread.writer.setAction(call.id, { ...call.action, prompt });
  }

  noteReply(thread: Thread, replyId: string): void {
    const subagent = this.#unlinked.get(thread);
    if (subagent) subagent.lastReplyId = replyId;
  }

  /** Or else it is the one that returned its last words. */
  noteResults(): void {
    for (const [thread, { lastReplyId = '', candidates }] of this.#unlinked) {
      const last = this.#main.writer.item(lastReplyId);
      const words = last?.kind === 'message' ? last.text : undefined;
      this.#link(thread, ({ result }) => result !== undefined && textOf(result.content) === words);
      if (candidates.every((call) => call.result)) this.#unlinked.delete(thread);
    }
  }

  #link(thread: Thread, fits: (call: Call) => boolean): void {
    const subagent = this.#unlinked.get(thread);
    const [call, other] = subagent?.candidates.filter(fits) ?? [];
    if (!subagent || !call || other) return;
    const { writer } = this.#main;
    this.#unlinked.delete(thread);
    if (call.action.kind === 'other') writer.setAction(call.id, { kind: 'delegate', title: call.name });
    this.#unprompted.set(thread, call);
    writer.linkAgent(subagent.agentId, { callId: call.id });
  }
}
