import { convertToModelMessages, generateId, stepCountIs, streamText, tool, type UIMessage } from 'ai';
import { MockLanguageModelV3, simulateReadableStream } from 'ai/test';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';

type Part = Awaited<ReturnType<MockLanguageModelV3['doStream']>>['stream'] extends ReadableStream<infer P> ? P : never;

const words = (text: string) => text.split(/(?<= )/);

const say = (kind: 'text' | 'reasoning', text: string, id = generateId()): Part[] => [
  { type: `${kind}-start`, id },
  ...words(text).map((delta): Part => ({ type: `${kind}-delta`, id, delta })),
  { type: `${kind}-end`, id },
];

const call = (toolName: string, input: string, id = generateId()): Part[] => [
  { type: 'tool-input-start', id, toolName },
  ...words(input).map((delta): Part => ({ type: 'tool-input-delta', id, delta })),
  { type: 'tool-input-end', id },
  { type: 'tool-call', toolCallId: id, toolName, input },
];

const finish = (unified: 'stop' | 'tool-calls'): Part => ({
  type: 'finish',
  finishReason: { unified, raw: unified },
  usage: {
    inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 0, text: 0, reasoning: 0 },
  },
});

const quoting = {
  calls: () => [
    ...say('reasoning', '**Checking the prices** Each item needs a look-up.'),
    ...call('quote', '{"item": "mug", "quantity": 3}'),
    ...call('quote', '{"item": "teapot", "quantity": 1}'),
  ],
  answer: 'Three mugs cost **13.50**. The shop has no teapot. Say "order" to buy some.',
};

const ordering = {
  calls: () => [
    ...call('order', '{"item": "mug", "quantity": 3}'),
    ...call('order', '{"item": "spoon", "quantity": 3}'),
  ],
  answer: 'I ordered only what you allowed.',
};

/** Gives one of two scripted turns, so the example needs no key. */
const model = new MockLanguageModelV3({
  async doStream({ prompt }) {
    const asked = JSON.stringify(prompt.filter(({ role }) => role === 'user').at(-1)?.content);
    const { calls, answer } = /order/i.test(asked) ? ordering : quoting;
    const chunks =
      prompt.at(-1)?.role === 'tool' ? [...say('text', answer), finish('stop')] : [...calls(), finish('tool-calls')];
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 20 }) };
  },
});

const prices = new Map([['mug', 4.5]]);
const inputSchema = z.object({ item: z.string(), quantity: z.number() });

/** A `useChat` route with real tools. `lookUp` stands for the time that a database would take. */
export const chatRoute = (lookUp: () => Promise<unknown> = () => delay(1200)) =>
  async function (request: IncomingMessage, response: ServerResponse) {
    const quote = tool({
      inputSchema,
      async *execute({ item, quantity }) {
        const price = prices.get(item);
        if (price === undefined) throw new Error(`No price for ${item}`);
        yield 'Asking the warehouse';
        await lookUp();
        yield { total: price * quantity };
      },
    });
    const order = tool({ inputSchema, needsApproval: true, execute: () => lookUp().then(() => 'Ordered') });
    try {
      const { messages } = (await json(request)) as { messages: UIMessage[] };
      streamText({
        model,
        tools: { quote, order },
        stopWhen: stepCountIs(2),
        messages: await convertToModelMessages(messages, { ignoreIncompleteToolCalls: true }),
      }).pipeUIMessageStreamToResponse(response, { onError: String });
    } catch (error) {
      response.writeHead(400, { 'content-type': 'text/plain' }).end(String(error));
    }
  };
