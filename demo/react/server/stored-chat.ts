import { isFileUIPart, isToolUIPart, type FileUIPart, type ToolSet, type UIMessage, type UIMessageChunk } from 'ai';
import { z } from 'zod';
import { earlierMessages } from './earlier-messages.js';
import type { Wording } from './language.js';
import { startRun, type Run } from './run.js';
import { toolsWith } from './tools.js';

const PAGE_SIZE = 20;

export interface Page {
  /** While a reply is `running`, they are as they were when it began. */
  messages: UIMessage[];
  hasOlder: boolean;
  state: 'running' | 'waiting' | 'ended';
  /** Why the last reply failed. */
  error: string | undefined;
}

const file = z.object({
  type: z.literal('file'),
  mediaType: z.string(),
  filename: z.string().default(''),
  url: z.string().startsWith('data:'),
});
/** `id` is a prompt's, and `seen` that of the last message on the page. */
const turn = z.object({ id: z.string(), seen: z.string().optional() });

/** All that a page may ask for. It never sends the history, which may be behind another tab's or behind a reply. */
export const CHANGES = {
  send: z.object({ prompt: z.object({ id: z.string(), text: z.string(), files: z.array(file) }) }),
  edit: turn.extend({ text: z.string() }),
  retry: turn,
  answer: z.object({ callId: z.string(), approved: z.boolean(), reason: z.string().optional() }),
  choose: z.object({ callId: z.string(), output: z.string() }),
  stop: z.object({}),
};
export type Changes = { [Name in keyof typeof CHANGES]: z.input<(typeof CHANGES)[Name]> };

type Part = UIMessage['parts'][number];

const waitsForReader = (part: Part): boolean =>
  isToolUIPart(part) &&
  (part.state === 'approval-requested' || (part.type === 'tool-chooseDelivery' && part.state === 'input-available'));

const promptOf = (id: string, text: string, files: FileUIPart[]): UIMessage => ({
  id,
  role: 'user',
  parts: text.trim() ? [...files, { type: 'text', text }] : files,
  metadata: { createdAt: Date.now() },
});

/** One chat, kept in memory. A real app has a database here. */
export class StoredChat {
  readonly #t: Wording;
  readonly #tools: ToolSet;
  /** By the id of the call. In a database, that id is the order's unique key. */
  readonly #orders = new Map<string, Promise<string>>();
  #messages: UIMessage[];
  #run: Run | undefined;
  #isRunning = false;
  /** Stop also closes the requests that wait for the reader. */
  #isStopped = false;
  #error: string | undefined;

  constructor(t: Wording, lookUp: () => Promise<unknown>) {
    this.#t = t;
    this.#messages = earlierMessages(t);
    this.#tools = toolsWith(lookUp, async (callId, place) => {
      const order = this.#orders.get(callId) ?? place();
      this.#orders.set(callId, order);
      const output = await order;
      // Stop does not take an order back, so it is recorded though its run may be over.
      void this.#run?.ended.then(() =>
        Object.assign(this.#callOf(callId) ?? {}, { state: 'output-available', output }),
      );
      return output;
    });
  }

  /** The messages `before` one, or `from` one on, or else the latest. */
  page(from: string | null, before: string | null): Page {
    const end = before === null ? this.#messages.length : Math.max(this.#indexOf(before), 0);
    const start = this.#indexOf(from) < 0 ? Math.max(end - PAGE_SIZE, 0) : this.#indexOf(from);
    const state = this.#isRunning ? 'running' : this.#isWaiting() ? 'waiting' : 'ended';
    return { messages: this.#messages.slice(start, end), hasOlder: start > 0, state, error: this.#error };
  }

  watch(): ReadableStream<UIMessageChunk> | undefined {
    return this.#run?.watch();
  }

  send({ prompt: { id, text, files } }: z.output<typeof CHANGES.send>): void {
    if (this.#indexOf(id) < 0) this.#start([...this.#messages, promptOf(id, text, files)]);
  }

  edit({ id, text, seen }: Changes['edit']): void {
    const index = this.#promptIndex(id, seen);
    this.#spareOrders(index);
    const files = this.#messages[index]!.parts.filter(isFileUIPart);
    this.#start([...this.#messages.slice(0, index), promptOf(id, text, files)]);
  }

  /** The steps up to the last order stay, so the model knows of it. Only what follows is asked for again. */
  retry({ id, seen }: Changes['retry']): void {
    const index = this.#promptIndex(id, seen);
    const reply = this.#messages[index + 1];
    const lastOrder = reply?.parts.findLastIndex(this.#isOrder) ?? -1;
    this.#spareOrders(index + 2);
    const kept = this.#messages.slice(0, index + 1);
    if (reply && lastOrder >= 0) {
      const nextStep = reply.parts.findIndex(({ type }, at) => at > lastOrder && type === 'step-start');
      kept.push({ ...reply, parts: nextStep < 0 ? reply.parts : reply.parts.slice(0, nextStep) });
    }
    this.#start(kept);
  }

  async answer({ callId, approved, reason }: Changes['answer']): Promise<void> {
    if (this.#callOf(callId)?.approval?.approved === undefined) await this.#run?.ended;
    const approval = this.#callOf(callId)?.approval;
    // The same answer again, after a lost response or from another tab.
    if (approval?.approved === approved) return;
    this.#settle(callId, 'approval-requested', {
      state: 'approval-responded',
      approval: { ...approval, approved, reason },
    });
  }

  async choose({ callId, output }: Changes['choose']): Promise<void> {
    await this.#run?.ended;
    if (this.#callOf(callId)?.output !== output)
      this.#settle(callId, 'input-available', { state: 'output-available', output });
  }

  /** The reply ends at once. This resolves when the orders that were under way are on record too. */
  async stop(): Promise<void> {
    const run = this.#run;
    this.#isStopped = true;
    run?.stop();
    await Promise.allSettled(this.#orders.values());
    await run?.ended;
  }

  /** The reply goes on once nothing in it waits for the reader. */
  #settle(callId: string, state: string, fields: object): void {
    const call = this.#callOf(callId);
    if (
      this.#isStopped ||
      call?.state !== state ||
      !waitsForReader(call) ||
      !this.#messages.at(-1)?.parts.includes(call)
    )
      throw new Error(this.#t('That request is no longer open.', '该请求已关闭。'));
    Object.assign(call, fields);
    if (!this.#isWaiting()) this.#start(this.#messages);
  }

  #start(messages: UIMessage[]): void {
    if (this.#isRunning) throw new Error(this.#t('A reply is still under way.', '回复仍在进行中。'));
    [this.#messages, this.#error, this.#isRunning, this.#isStopped] = [messages, undefined, true, false];
    this.#run = startRun(messages, this.#tools);
    void this.#run.ended.then(
      (end) => ([this.#messages, this.#error, this.#isRunning] = [end.messages, end.error, false]),
    );
  }

  /** A page may replace only what it has shown. */
  #promptIndex(id: string, seen: string | undefined): number {
    const index = this.#indexOf(id);
    if (this.#messages[index]?.role === 'user' && seen === this.#messages.at(-1)?.id) return index;
    throw new Error(
      this.#t('The chat has changed meanwhile. Read it, then try again.', '对话已有变化，请先查看再重试。'),
    );
  }

  #spareOrders(from: number): void {
    if (this.#messages.slice(from).some(({ parts }) => parts.some(this.#isOrder)))
      throw new Error(
        this.#t(
          'That would erase an order that was placed. Write a new message.',
          '这会抹去已下的订单，请另写一条消息。',
        ),
      );
  }

  readonly #isOrder = (part: Part): boolean => isToolUIPart(part) && this.#orders.has(part.toolCallId);

  #isWaiting(): boolean {
    return !this.#isStopped && Boolean(this.#messages.at(-1)?.parts.some(waitsForReader));
  }

  #indexOf(id: string | null): number {
    return this.#messages.findIndex((message) => message.id === id);
  }

  #callOf(callId: string) {
    return this.#messages.flatMap(({ parts }) => parts.filter(isToolUIPart)).find((part) => part.toolCallId === callId);
  }
}
