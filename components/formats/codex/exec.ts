/** `codex exec --json`, and the SDK's events. */
import { asFields, asText, type Fields } from '../../text/narrow.js';
import { RepeatedRuns } from '../repeated-runs.js';
import { writeItem } from './items.js';
import { wordsIn } from './spelling.js';
import type { Thread } from './thread.js';

const RUN_OF_ITEM = /^(exec-\w+):/;

export class ExecEvents {
  readonly #thread: Thread;
  readonly #runs = new RepeatedRuns((event, name) => this.#take(event, name));
  readonly #names = new Set<string>();
  /** Items are numbered anew each time a thread is resumed, so their ids start with the name of their run. */
  #run?: string;
  #isBetweenRuns = false;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  restart(): void {
    this.#runs.restart();
  }

  read(event: Fields): void {
    this.#runs.read(event, event.type === 'thread.started');
  }

  #take(event: Fields, name: string): void {
    const thread = this.#thread;
    const { type, message } = event;
    if (type === 'thread.started' || (type === 'turn.started' && thread.turns.isEnded)) this.#isBetweenRuns = true;
    if (type === 'turn.started') thread.writer.startTurn();
    if (type === 'thread.started' || type === 'turn.started') return;
    const run = this.#runOf(name);
    thread.turns.enter(run);
    if (type === 'turn.completed') {
      thread.turns.count(event.usage, run);
      thread.turns.end();
    } else if (type === 'turn.failed') {
      thread.turns.end({ outcome: 'failed', error: wordsIn(asFields(event.error).message) });
    } else if (type !== 'error') this.#readItem(event, run);
    else if (wordsIn(message).startsWith('Reconnecting')) thread.notice(`${run}:${name}`, 'retry', wordsIn(message));
    else thread.turns.fail(wordsIn(message));
  }

  #readItem({ type, item }: Fields, run: string): void {
    const { id: sourceId, type: kind } = asFields(item);
    if (asText(sourceId) === undefined) return;
    const id = `${run}:${wordsIn(sourceId)}`;
    // A to-do list stays open for the whole turn, though each change to it is done at once.
    const isComplete = type === 'item.completed' || kind === 'todo_list';
    writeItem(this.#thread, item, { id, teller: 'event', callId: () => id, isComplete });
  }

  #runOf(name: string): string {
    if (!this.#isBetweenRuns) {
      // A restored transcript goes on with the run that it ends in.
      this.#run ??= RUN_OF_ITEM.exec(this.#thread.writer.items.at(-1)?.id ?? '')?.[1];
      if (this.#run) return this.#run;
    }
    this.#isBetweenRuns = false;
    this.#run = `exec-${name}${this.#names.has(`exec-${name}`) ? this.#names.size : ''}`;
    this.#names.add(this.#run);
    return this.#run;
  }
}
