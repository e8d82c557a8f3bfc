import { tool } from 'ai';
import { z } from 'zod';

const PRICES = new Map([['mug', 4.5]]);
const inputSchema = z.object({ item: z.string(), quantity: z.number() });

/** `lookUp` stands for the time that a database would take. */
export const toolsWith = (lookUp: () => Promise<unknown>) => ({
  quote: tool({
    inputSchema,
    async *execute({ item, quantity }) {
      const price = PRICES.get(item);
      if (price === undefined) throw new Error(`No price for ${item}`);
      yield 'Asking the warehouse';
      await lookUp();
      yield { total: price * quantity };
    },
  }),
  order: tool({ inputSchema, needsApproval: true, execute: () => lookUp().then(() => 'Ordered') }),
  /** It has no `execute`: the page answers it. */
  chooseDelivery: tool({ inputSchema: z.object({ item: z.string() }), outputSchema: z.string() }),
});
