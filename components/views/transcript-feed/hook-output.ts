import { render, type RootPart } from 'lit';
import type { Item } from '../../model/items.js';
import { isActive } from '../../queries/tally.js';
import type { Outlet, RenderHook } from './render-hooks.js';

export type SlotName = 'header' | 'actions' | 'detail';

/** The state in which an item's text is growing, if it is. */
function growthOf(item: Item): string | undefined {
  if (item.kind === 'call') return isActive(item.status) ? item.status : undefined;
  return 'streaming' in item && item.streaming ? 'streaming' : undefined;
}

/** What one hook has put into one slot of a row. */
export class HookOutput {
  readonly item: Item;
  /** The item has changed since the hook was asked. */
  isStale = true;
  readonly #host: HTMLElement;
  readonly #slot: SlotName;
  readonly #life = new AbortController();
  readonly #outlet: Outlet = { signal: this.#life.signal };
  #hook?: RenderHook<never>;
  #growth?: string;
  #content?: unknown;
  #box?: HTMLElement;
  #part?: RootPart;
  #hasThrown = false;

  constructor(item: Item, host: HTMLElement, slot: SlotName) {
    this.item = item;
    this.#host = host;
    this.#slot = slot;
  }

  update(hook: RenderHook<never>): void {
    if (!this.isStale && hook === this.#hook) return;
    const growth = growthOf(this.item);
    const wasGrowing = hook === this.#hook && this.#growth !== undefined;
    const hasOnlyGrown = wasGrowing && growth === this.#growth;
    this.isStale = false;
    this.#hook = hook;
    this.#growth = growth;
    try {
      const content = hook(this.item as never, this.#outlet);
      if (content === undefined || content === null || content === false) this.#empty();
      else if (!(hasOnlyGrown && this.#isKeptOver(content)) && !(wasGrowing && this.#isTypedIn(content)))
        this.#show(content);
    } catch (error) {
      this.#empty();
      if (!this.#hasThrown) console.error(`The ${this.#slot} of "${this.item.id}" could not be drawn.`, error);
      this.#hasThrown = true;
    }
  }

  remove(): void {
    this.#life.abort();
    this.#empty();
  }

  /** A hook that makes a new node each time would reset it with every token. A body must show them, unless it is in use. */
  #isKeptOver(content: unknown): boolean {
    if (!(content instanceof Node && this.#content instanceof Node)) return false;
    return this.#slot !== 'detail' || this.#box?.matches(':focus-within') === true;
  }

  /** The end of a stream must not take a field from under the reader's hands, only to put the same one there. */
  #isTypedIn(content: unknown): boolean {
    const isSame = content instanceof Node && this.#content instanceof Node && content.isEqualNode(this.#content);
    return isSame && Boolean(this.#box?.querySelector(':is(input, textarea, select):focus'));
  }

  #show(content: unknown): void {
    const box = (this.#box ??= Object.assign(document.createElement('div'), { slot: this.#slot }));
    if (!box.parentNode) this.#host.append(box);
    this.#content = content;
    this.#part = render(content, box);
  }

  #empty(): void {
    this.#part?.setConnected(false);
    this.#box?.remove();
    this.#box = this.#part = this.#content = undefined;
  }
}
