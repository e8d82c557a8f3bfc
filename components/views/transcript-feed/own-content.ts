import { disclosureOf } from '../../controllers/disclosure.js';
import type { Item } from '../../model/items.js';
import type { Row } from '../../queries/row.js';
import { HookOutput, type SlotName } from './hook-output.js';
import type { RenderHooks } from './render-hooks.js';

interface Placing {
  readonly hook: keyof RenderHooks;
  readonly slot: SlotName;
  /** The item that the hook is asked about, if this row has such a place. */
  itemOf(row: Row, element: HTMLElement): Item | false | undefined;
}

const PLACINGS: readonly Placing[] = [
  { hook: 'renderHeader', slot: 'header', itemOf: ({ opener }) => opener },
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
  readonly #outputs = new Map(PLACINGS.map((placing) => [placing, new Map<HTMLElement, HookOutput>()]));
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
    for (const [placing, outputs] of this.#outputs) {
      const hook = this.#hooks[placing.hook];
      const left = new Map(outputs);
      for (const [row, element] of hook ? drawn : []) {
        const item = placing.itemOf(row, element);
        if (!item || !hook) continue;
        let output = outputs.get(element);
        if (output?.item !== item) {
          output?.remove();
          outputs.set(element, (output = new HookOutput(item, element, placing.slot)));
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
