import type { RenderContext } from '../../renderers/renderer.js';
import type { Change, Item } from '../../transcript/items.js';
import type { Transcript } from '../../transcript/transcript.js';
import { answerNews } from '../announcer.js';
import { callNews } from '../tool-call/call-news.js';

/** More items than this between two paints are history arriving, and not the agent at work. */
const MOST_NEWS = 20;

/** Tells what has just happened from what has only just been loaded. */
export class News {
  readonly #transcript: Transcript;
  readonly #changed = new Set<Item>();
  readonly #told = new WeakMap<Item, unknown>();
  #isHistory: boolean;
  #wasReading: boolean;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#isHistory = this.#wasReading = transcript.reading;
  }

  note(change: Change): void {
    const { reading } = this.#transcript;
    // Whatever a source gives at once is its past.
    if (reading && !this.#wasReading) this.#isHistory = true;
    this.#wasReading = reading;
    if ((change.type === 'append' || change.type === 'update') && this.#changed.size <= MOST_NEWS)
      this.#changed.add(change.item);
  }

  /** What to announce of the changes since the last time, or `undefined` if they were history. */
  take(context: RenderContext): string[] | undefined {
    const items = [...this.#changed];
    const isHistory = (this.#isHistory && items.length > 0) || items.length > MOST_NEWS;
    this.#changed.clear();
    if (items.length || !this.#transcript.reading) this.#isHistory = false;
    return isHistory ? undefined : items.flatMap((item) => this.#newsOf(item, context) ?? []);
  }

  #newsOf(item: Item, context: RenderContext): string | undefined {
    const state = item.kind === 'call' ? item.status : item.kind === 'message' && item.streaming;
    if (this.#told.get(item) === state) return undefined;
    this.#told.set(item, state);
    if (item.kind === 'call') return callNews(item, context);
    if (this.#transcript.ownerOf(item)) return undefined;
    if (item.kind === 'notice' && item.topic === 'error')
      return `${context.words.say('noticeError')} ${item.text.slice(0, 200)}`;
    return item.kind === 'message' && item.from === 'assistant' && item.text && !item.streaming
      ? answerNews(item.text, context.words)
      : undefined;
  }
}
