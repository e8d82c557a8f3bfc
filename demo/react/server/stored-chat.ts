import { isToolUIPart, type ToolSet, type UIMessage, type UIMessageChunk } from 'ai';
import type { Answer, Page } from '../api.js';
import type { Wording } from './language.js';
import { startRun, type Run } from './run.js';

const PAGE_SIZE = 20;
const STOCK = ['mugs', 'spoons', 'bowls', 'plates', 'jugs', 'trays'];
const STOCK_IN_CHINESE = ['杯子', '勺子', '碗', '盘子', '水罐', '托盘'];

/** Every chat starts with a past, so that there is something to scroll back to. */
function earlierMessages(t: Wording): UIMessage[] {
  return Array.from({ length: 60 }, (_, index): UIMessage => {
    const number = Math.floor(index / 2) + 1;
    const item = t(STOCK[number % STOCK.length]!, STOCK_IN_CHINESE[number % STOCK.length]!);
    const [role, text] =
      index % 2
        ? ([
            'assistant',
            t(`Shelf ${number} holds ${number + 3} ${item}.`, `${number} 号货架上有 ${number + 3} 个${item}。`),
          ] as const)
        : (['user', t(`What is on shelf ${number}?`, `${number} 号货架上有什么？`)] as const);
    return {
      id: `earlier-${index}`,
      role,
      parts: [{ type: 'text', text }],
      metadata: { createdAt: Date.now() - (60 - index) * 60_000 },
    };
  });
}

/** One chat, kept in memory. A real app has a database here. */
export class StoredChat {
  #messages: UIMessage[];
  #run: Run | undefined;
  #isRunning = false;

  constructor(t: Wording) {
    this.#messages = earlierMessages(t);
  }

  /** The latest messages, or those before a given one. */
  page(before: string | null): Page {
    const end =
      before === null
        ? this.#messages.length
        : Math.max(
            this.#messages.findIndex(({ id }) => id === before),
            0,
          );
    const start = Math.max(end - PAGE_SIZE, 0);
    return { messages: this.#messages.slice(start, end), hasOlder: start > 0, isRunning: this.#isRunning };
  }

  /** The page sends the messages that it has loaded, which replace the stored ones from the first of them on. */
  async send(messages: UIMessage[], tools: ToolSet): Promise<void> {
    await this.stop();
    const first = this.#messages.findIndex(({ id }) => id === messages[0]?.id);
    this.#messages = [...(first < 0 ? this.#messages : this.#messages.slice(0, first)), ...messages];
    this.#run = await startRun(this.#messages, tools);
    this.#isRunning = true;
    void this.#run.ended.then((all) => ([this.#messages, this.#isRunning] = [all, false]));
  }

  watch(): ReadableStream<UIMessageChunk> | undefined {
    return this.#run?.watch();
  }

  async stop(): Promise<void> {
    this.#run?.stop();
    await this.#run?.ended;
  }

  async answer(answer: Answer): Promise<void> {
    await this.#run?.ended;
    const part = this.#messages.at(-1)?.parts.find((each) => isToolUIPart(each) && each.approval?.id === answer.id);
    if (!part || !isToolUIPart(part)) throw new Error('That request is no longer open.');
    Object.assign(part, { state: 'approval-responded', approval: { ...part.approval, ...answer } });
  }
}
