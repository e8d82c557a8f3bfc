import { placeOf } from '../../context/place.js';
import type { Contents, Entry } from '../../context/searchable.js';
import type { Item } from '../../model/items.js';
import { isHidden } from '../../queries/openness.js';
import type { Kind } from '../../queries/view.js';

function contentsOf(item: Item): Contents {
  if (item.kind === 'data') return { input: item.value };
  return item.kind === 'activity' || item.kind === 'turn-end' ? {} : item;
}

/** A feed's items as search sees them. To reveal one, the feed draws it, and its element does the rest. */
export function* entriesOf(
  items: readonly Item[],
  hidden: readonly Kind[],
  draw: (item: Item) => Promise<HTMLElement | undefined>,
  isInHidden = false,
): Generator<Entry> {
  for (const item of items) {
    const isCall = item.kind === 'call';
    yield {
      subject: item,
      contents: contentsOf(item),
      callId: isCall ? item.id : undefined,
      status: isCall ? item.status : undefined,
      isHidden: isInHidden || isHidden({ type: 'item', kind: item.kind }, hidden),
      async reveal() {
        const element = await draw(item);
        const [drawn] = (element && placeOf(element)?.searchable?.entries?.()) ?? [];
        return drawn?.reveal();
      },
    };
    if ('items' in item && item.items.length)
      yield* entriesOf(
        item.items,
        hidden,
        draw,
        isInHidden || isHidden({ type: 'activity', rewound: !isCall && item.rewound }, hidden),
      );
  }
}
