import { generateId } from 'ai';
import { MockLanguageModelV3, simulateReadableStream } from 'ai/test';
import { inLanguageOf, type Wording } from './language.js';

type Part = Awaited<ReturnType<MockLanguageModelV3['doStream']>>['stream'] extends ReadableStream<infer P> ? P : never;

const words = (text: string) => text.split(/(?<=[ ，。])/);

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

export const CONTEXT_SIZE = 16_000;

/** About four characters make a token. */
const tokensIn = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);

const finish = (unified: 'stop' | 'tool-calls', input: number, output: number): Part => ({
  type: 'finish',
  finishReason: { unified, raw: unified },
  usage: {
    inputTokens: { total: input, noCache: input, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: output, text: output, reasoning: 0 },
  },
});

const scripts = (t: Wording) => [
  {
    asked: /order|订购/i,
    calls: () => [
      ...call('order', `{"item": "${t('mug', '杯子')}", "quantity": 3}`),
      ...call('order', `{"item": "${t('spoon', '勺子')}", "quantity": 3}`),
    ],
    answer: t('I ordered only what you allowed.', '我只订购了你允许的商品。'),
  },
  {
    asked: /deliver|配送/i,
    calls: () => [
      ...say('text', t('There are three ways to get it to you.', '有三种配送方式。')),
      ...call('chooseDelivery', `{"item": "${t('mug', '杯子')}"}`),
    ],
    answer: t('Thank you. I have noted your choice.', '谢谢，已记下你的选择。'),
  },
  {
    asked: /"type":"file"/,
    calls: () => call('quote', `{"item": "${t('mug', '杯子')}", "quantity": 1}`),
    answer: t(
      'Your file arrived. The nearest thing that we sell is a mug, at **4.50**.',
      '文件已收到。我们卖的商品里最接近的是杯子，售价 **4.50**。',
    ),
  },
];

const quoting = (t: Wording) => ({
  calls: () => [
    ...say('reasoning', t('**Checking the prices** Each item needs a look-up.', '**查询价格** 每件商品都要查一次。')),
    ...call('quote', `{"item": "${t('mug', '杯子')}", "quantity": 3}`),
    ...call('quote', `{"item": "${t('teapot', '茶壶')}", "quantity": 1}`),
  ],
  answer: t(
    'Three mugs cost **13.50**. The shop has no teapot. Say "order" to buy some, or ask about delivery.',
    '三个杯子共 **13.50**。店里没有茶壶。想买就说“订购”，也可以问问配送。',
  ),
});

/** Gives scripted turns, so that the example needs no key. Put a real model in its place. */
export const model = new MockLanguageModelV3({
  modelId: 'scripted',
  async doStream({ prompt }) {
    const text = JSON.stringify(prompt.filter(({ role }) => role === 'user').at(-1)?.content);
    const t = inLanguageOf(text);
    const { calls, answer } = scripts(t).find(({ asked }) => asked.test(text)) ?? quoting(t);
    const isAnswer = prompt.at(-1)?.role === 'tool';
    const parts = isAnswer ? say('text', answer) : calls();
    const chunks = [...parts, finish(isAnswer ? 'stop' : 'tool-calls', tokensIn(prompt), parts.length)];
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 20 }) };
  },
});
