import { render, type RootPart } from 'lit';
import { disclosureOf } from '../../controllers/disclosure.js';
import type { Call, DataItem, Item, Message, Thinking } from '../../model/items.js';
import type { Row } from '../../queries/row.js';
import { isActive } from '../../queries/tally.js';

/** One place for the app's content. A hook is given the same object each time that it is asked about that place. */
export interface Outlet {
  /** Aborts when the place leaves the page. */
  readonly signal: AbortSignal;
}

/** Returns a DOM node, a Lit template or text. `undefined`, `null` and `false` leave the place as it is by default. */
export type RenderHook<Subject> = (item: Subject, outlet: Outlet) => unknown;

/** The items that a party's turn can start with. */
export type TurnOpener = Message | Thinking | Call | DataItem;

export interface RenderHooks {
  readonly renderHeader?: RenderHook<TurnOpener> | undefined;
  readonly renderActions?: RenderHook<Message | Call> | undefined;
  readonly renderFooter?: RenderHook<Item> | undefined;
  readonly renderCall?: RenderHook<Call> | undefined;
  readonly renderData?: RenderHook<DataItem> | undefined;
}

type SlotName = 'header' | 'actions' | 'footer' | 'detail';

/** The state in which an item's text is growing, if it is. */
function growthOf(item: Item): string | undefined {
  if (item.kind === 'call') return isActive(item.status) ? item.status : undefined;
  return 'streaming' in item && item.streaming ? 'streaming' : undefined;
}

/** What one hook has put into one slot of a row. */
class HookOutput {
  readonly item: Item;
  /** The item has changed since the hook was asked. */
  isStale = true;
  readonly #host: HTMLElement;
  readonly #slot: SlotName;
  readonly #removal = new AbortController();
  readonly #outlet: Outlet = { signal: this.#removal.signal };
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
      else if (!(hasOnlyGrown && this.#keepsOldNode(content)) && !(wasGrowing && this.#hasFocusedField(content)))
        this.#show(content);
    } catch (error) {
      this.#empty();
      if (!this.#hasThrown) console.error(`The ${this.#slot} of "${this.item.id}" could not be drawn.`, error);
      this.#hasThrown = true;
    }
  }

  remove(): void {
    this.#removal.abort();
    this.#empty();
  }

  /** A hook that makes a new node each time would reset it with every token. A body must show them, unless it is in use. */
  #keepsOldNode(content: unknown): boolean {
    if (!(content instanceof Node && this.#content instanceof Node)) return false;
    return this.#slot !== 'detail' || this.#box?.matches(':focus-within') === true;
  }

  /** The end of a stream must not take a field from under the reader's hands, only to put the same one there. */
  #hasFocusedField(content: unknown): boolean {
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

interface HookSlot {
  readonly hook: keyof RenderHooks;
  readonly slot: SlotName;
  /** The item that the hook is asked about, if this row has such a place. */
  itemOf(row: Row, element: HTMLElement): Item | false | undefined;
}

const HOOK_SLOTS: readonly HookSlot[] = [
  { hook: 'renderHeader', slot: 'header', itemOf: ({ opener }) => opener },
  {
    hook: 'renderFooter',
    slot: 'footer',
    itemOf: ({ type, exchange }) => type === 'footer' && (exchange?.answer.at(-1) ?? exchange?.reply),
  },
  { hook: 'renderData', slot: 'detail', itemOf: ({ item }) => item?.kind === 'data' && item },
  {
    hook: 'renderCall',
    slot: 'detail',
    itemOf: ({ item }, element) => item?.kind === 'call' && disclosureOf(element)?.open && item,
  },
  {
    hook: 'renderActions',
    slot: 'actions',
    itemOf: ({ item }) => (item?.kind === 'message' || item?.kind === 'call') && item,
  },
];

/** Puts what the app's hooks return into the rows that are drawn, and takes it out when its place goes. */
export class OwnContent {
  readonly #hooks: RenderHooks;
  readonly #outputs = new Map(HOOK_SLOTS.map((hookSlot) => [hookSlot, new Map<HTMLElement, HookOutput>()]));
  readonly #changed = new Set<Item>();

  constructor(hooks: RenderHooks) {
    this.#hooks = hooks;
  }

  noteChanged(item: Item): void {
    this.#changed.add(item);
  }

  fill(drawn: Iterable<[Row, HTMLElement]>): void {
    const changed = new Set(this.#changed);
    this.#changed.clear();
    for (const [hookSlot, outputs] of this.#outputs) {
      const hook = this.#hooks[hookSlot.hook];
      const left = new Map(outputs);
      for (const [row, element] of hook ? drawn : []) {
        const item = hookSlot.itemOf(row, element);
        if (!item || !hook) continue;
        let output = outputs.get(element);
        if (output?.item !== item) {
          output?.remove();
          outputs.set(element, (output = new HookOutput(item, element, hookSlot.slot)));
        }
        output.isStale ||= changed.has(item);
        output.update(hook);
        left.delete(element);
      }
      for (const [element, output] of left) {
        outputs.delete(element);
        output.remove();
      }
    }
  }
}
