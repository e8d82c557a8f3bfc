import { asWords } from '../text/narrow.js';
import { isSameValue } from '../text/same-value.js';
import { addCircumstances } from './circumstances.js';
import { toBlocks } from './content-blocks.js';
import type { History } from './history.js';
import type { Circumstances, ContentBlock, Message, Thinking } from './items.js';
import type { Author, Nesting } from './nesting.js';
import { isOwnMedia } from './media-source.js';
import type { Store } from './store.js';

export interface TextFields extends Author, Circumstances {
  readonly id: string;
  /** All the text so far. */
  readonly text: string;
  /** More is coming. */
  readonly streaming?: boolean;
}

/** Text that is only the start of what an item holds is a replay. */
function isStale(item: Message | Thinking, text: string, streaming: boolean): boolean {
  return streaming ? text.length <= item.text.length : text.length < item.text.length && item.text.startsWith(text);
}

/** Messages and phases of thinking, whose text grows. */
export class Prose {
  readonly #store: Store;
  readonly #nesting: Nesting;
  readonly #history: History;

  constructor(store: Store, nesting: Nesting, history: History) {
    this.#store = store;
    this.#nesting = nesting;
    this.#history = history;
  }

  writeMessage(fields: TextFields & { from?: Message['from']; attachments?: readonly unknown[] }): void {
    const { id, from = 'assistant', streaming = false } = fields;
    const text = this.#history.makeRoomForText(id, asWords(fields.text) ?? '');
    const known = this.#store.blocks.get(id);
    const attachments = this.#newerAttachments(fields.attachments, known?.kind === 'message' ? known.attachments : []);
    if (known?.kind === 'message') {
      addCircumstances(known, fields, this.#store);
      if (attachments) this.#store.update(known, { attachments });
      if (isStale(known, text, streaming)) return;
      if (known.stopped) this.#store.update(known, { stopped: undefined });
      this.#store.update(known, { text, streaming }, streaming && known.streaming ? 'delta' : 'update');
    } else if (attachments || text.trim())
      this.#nesting.add({ kind: 'message', id, from, text, streaming, attachments }, fields);
  }

  writeThinking(fields: TextFields & { durationMs?: number }): void {
    const { id, streaming = false, durationMs } = fields;
    const text = this.#history.makeRoomForText(id, asWords(fields.text) ?? '');
    const known = this.#store.blocks.get(id);
    const withheld = (!streaming && !text.trim()) || undefined;
    if (known?.kind === 'thinking') addCircumstances(known, fields, this.#store);
    if (known?.kind !== 'thinking')
      this.#nesting.add({ kind: 'thinking', id, text, streaming, withheld, durationMs }, fields);
    else if (!isStale(known, text, streaming)) {
      const fresh = { text, streaming, withheld, durationMs: durationMs ?? known.durationMs };
      this.#store.update(known, fresh, streaming && known.streaming ? 'delta' : 'update');
    }
  }

  /** Runs `stop`, and marks the main agent's answers that it cuts off. */
  markCutOffBy(stop: () => void): void {
    const answers = [...this.#store.unfinished].filter((item) => item.kind === 'message');
    stop();
    for (const item of answers)
      if (!item.streaming && !this.#store.ownerOf(item)) this.#store.update(item, { stopped: true });
  }

  /** Attachments only grow: in number, or in what they say, as when a source is cited again. */
  #newerAttachments(
    given: readonly unknown[] | undefined,
    held: readonly ContentBlock[] = [],
  ): readonly ContentBlock[] | undefined {
    if (!given?.length || given.length < held.length) return undefined;
    const blocks = toBlocks(this.#store.bounded(given));
    if (blocks.length > held.length) return blocks;
    if (held.some(isOwnMedia) || isSameValue(blocks, held)) return undefined;
    return JSON.stringify(blocks).length > JSON.stringify(held).length ? blocks : undefined;
  }
}
