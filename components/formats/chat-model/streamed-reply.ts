import type { Circumstances, Item } from '../../model/items.js';
import { fingerprint } from '../../text/fingerprint.js';
import { messageEntries } from './parts.js';
import type { Fields } from '../../text/narrow.js';
import type { Thread } from './thread.js';

export interface CallPiece {
  /** Which of the reply's calls it adds to. Only a call's first piece has an `id` and a `name`. */
  readonly index?: unknown;
  readonly id?: string;
  readonly name?: string;
  readonly json: string;
}

export interface Delta {
  readonly thinking?: string;
  readonly text?: string;
  readonly refusal?: string;
  readonly calls?: readonly CallPiece[];
  readonly annotations?: readonly unknown[];
  /** Parts of the message that are not text. */
  readonly parts?: readonly Fields[];
}

const printOf = (delta: Delta): string => fingerprint(JSON.stringify(delta));

export const isEmpty = (delta: Delta): boolean =>
  Object.values(delta).every((piece?: { length: number }) => !piece?.length);

export const thinkingKey = (replyId: string): string => `${replyId}:thinking`;

export const callKey = (replyId: string, sourceId: string): string => `${replyId} ${sourceId}`;

/** One reply of a model, which arrives as pieces that have no ids of their own. */
export class StreamedReply {
  readonly id: string;
  readonly #thread: Thread;
  readonly #circumstances: Circumstances;
  readonly #prints: string[] = [];
  /** The pieces that have so far only repeated the reply's start. */
  #held?: Delta[];
  readonly #calls = new Map<unknown, { readonly id: string; readonly sourceId: string }>();
  readonly #items = new Set<Item | undefined>();
  readonly #annotations: unknown[] = [];
  readonly #parts: Fields[] = [];
  #text = '';
  #thinking = '';
  #refusal = '';
  #isFinished = false;

  constructor(thread: Thread, id: string, circumstances: Circumstances = {}) {
    this.#thread = thread;
    this.id = id;
    this.#circumstances = circumstances;
  }

  get isFinished(): boolean {
    return this.#isFinished;
  }

  get hasStarted(): boolean {
    return this.#prints.length > 0;
  }

  get hasCalls(): boolean {
    return this.#calls.size > 0;
  }

  /** The next pieces may go on from here, or start over. */
  mayRepeat(): void {
    if (!this.#isFinished) this.#release();
    this.#held = this.hasStarted ? [] : undefined;
  }

  /** The pieces that are known to be new, now that this one has come. */
  unseen(delta: Delta): Delta[] {
    const held = this.#held;
    if (isEmpty(delta)) return [];
    if (!held) return [delta];
    const repeats = this.#prints[held.push(delta) - 1] === printOf(delta);
    if (repeats && held.length < this.#prints.length) return [];
    this.#held = undefined;
    return repeats ? [] : held;
  }

  push(delta: Delta): void {
    if (!this.#isFinished) for (const each of this.unseen(delta)) this.#write(each);
  }

  /** `handsOver`: someone other than the source is to run the calls. */
  finish(handsOver: boolean): void {
    if (!this.#isFinished) {
      this.#release();
      this.#settle(handsOver);
    }
    this.#isFinished = true;
    this.mayRepeat();
  }

  #release(): void {
    for (const delta of this.#held?.splice(0) ?? []) this.#write(delta);
  }

  #settle(handsOver: boolean): void {
    const { writer } = this.#thread;
    const parts = [
      { type: 'text', text: this.#text, annotations: this.#annotations },
      { type: 'refusal', refusal: this.#refusal },
      ...this.#parts,
    ];
    for (const entry of messageEntries(this.id, 'assistant', parts))
      this.#thread.write({ ...this.#circumstances, ...entry });
    for (const item of this.#items) {
      if (item?.kind === 'call') writer.endInput(item.id);
      else if (item && writer.item(item.id) === item) writer.cutOff(item);
      if (item?.kind === 'call' && handsOver) writer.handOver(item.id);
    }
  }

  #write(delta: Delta): void {
    const fields = { ...this.#circumstances, streaming: true };
    if (this.#prints.push(printOf(delta)) === 1) this.#thread.startReply(this.id);
    this.#refusal += delta.refusal ?? '';
    this.#annotations.push(...(delta.annotations ?? []));
    this.#parts.push(...(delta.parts ?? []));
    if (delta.thinking) {
      const text = (this.#thinking += delta.thinking);
      this.#items.add(this.#thread.write({ ...fields, kind: 'thinking', key: thinkingKey(this.id), text }));
    }
    if (delta.text) {
      const text = (this.#text += delta.text);
      this.#thread.write({ ...fields, kind: 'message', key: this.id, from: 'assistant', text });
    }
    for (const piece of delta.calls ?? []) this.#writeCall(piece);
  }

  /** Some providers give every call the index 0, or none, and some repeat the id in every piece. */
  #writeCall({ index, id, name, json }: CallPiece): void {
    let call = this.#calls.get(index);
    if (name && (!call || (id && id !== call.sourceId))) {
      const sourceId = id || `${name}:${this.#calls.size}`;
      const key = callKey(this.id, sourceId);
      const item = this.#thread.write({ ...this.#circumstances, kind: 'call', key, sourceId, name, streaming: true });
      this.#items.add(item);
      if (item) this.#calls.set(index, (call = { id: item.id, sourceId }));
    }
    if (call) this.#thread.writer.appendInput(call.id, json);
  }
}
