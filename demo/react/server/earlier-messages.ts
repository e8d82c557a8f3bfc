import type { UIMessage } from 'ai';
import type { Wording } from './language.js';

const STOCK = ['mugs', 'spoons', 'bowls', 'plates', 'jugs', 'trays'];
const STOCK_IN_CHINESE = ['杯子', '勺子', '碗', '盘子', '水罐', '托盘'];

/** Every chat starts with a past, so that there is something to scroll back to. */
export function earlierMessages(t: Wording): UIMessage[] {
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
