import { tool } from 'ai';
import { z } from 'zod';
import { inLanguageOf } from './language.js';

const PRICES = new Map([
  ['mug', 4.5],
  ['杯子', 4.5],
]);
const inputSchema = z.object({ item: z.string(), quantity: z.number() });

/** Calls `place` only the first time for a call, and gives its outcome every time. */
export type PlaceOnce = (callId: string, place: () => Promise<string>) => Promise<string>;

/** `lookUp` stands for the time that a database would take. */
export const toolsWith = (lookUp: () => Promise<unknown>, placeOnce: PlaceOnce) => ({
  quote: tool({
    inputSchema,
    async *execute({ item, quantity }) {
      const t = inLanguageOf(item);
      const price = PRICES.get(item);
      if (price === undefined) throw new Error(t(`No price for ${item}`, `没有${item}的价格`));
      yield t('Asking the warehouse', '正在询问仓库');
      await lookUp();
      yield { total: price * quantity };
    },
  }),
  order: tool({
    inputSchema,
    needsApproval: true,
    execute: ({ item }, { toolCallId }) =>
      placeOnce(toolCallId, () => lookUp().then(() => inLanguageOf(item)('Ordered', '已订购'))),
  }),
  /** It has no `execute`: the page answers it. */
  chooseDelivery: tool({ inputSchema: z.object({ item: z.string() }), outputSchema: z.string() }),
});
