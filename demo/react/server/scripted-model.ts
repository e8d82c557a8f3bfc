import { generateId } from 'ai';
import { MockLanguageModelV3, simulateReadableStream } from 'ai/test';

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

const SCRIPTS = [
  {
    asked: /order|订购/i,
    calls: () => [
      ...call('order', '{"item": "mug", "quantity": 3}'),
      ...call('order', '{"item": "spoon", "quantity": 3}'),
    ],
    answer: 'I ordered only what you allowed.',
  },
  {
    asked: /deliver|配送/i,
    calls: () => [
      ...say('text', 'There are three ways to get it to you.'),
      ...call('chooseDelivery', '{"item": "mug"}'),
    ],
    answer: 'Thank you. I have noted your choice.',
  },
  {
    asked: /"type":"file"/,
    calls: () => call('quote', '{"item": "mug", "quantity": 1}'),
    answer: 'Your file arrived. The nearest thing that we sell is a mug, at **4.50**.',
  },
];

const QUOTING = {
  calls: () => [
    ...say('reasoning', '**Checking the prices** Each item needs a look-up.'),
    ...call('quote', '{"item": "mug", "quantity": 3}'),
    ...call('quote', '{"item": "teapot", "quantity": 1}'),
  ],
  answer: 'Three mugs cost **13.50**. The shop has no teapot. Say "order" to buy some, or ask about delivery.',
};

/** Gives scripted turns, so that the example needs no key. Put a real model in its place. */
export const model = new MockLanguageModelV3({
  modelId: 'scripted',
  async doStream({ prompt }) {
    const text = JSON.stringify(prompt.filter(({ role }) => role === 'user').at(-1)?.content);
    const { calls, answer } = SCRIPTS.find(({ asked }) => asked.test(text)) ?? QUOTING;
    const chunks =
      prompt.at(-1)?.role === 'tool' ? [...say('text', answer), finish('stop')] : [...calls(), finish('tool-calls')];
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 20 }) };
  },
});
