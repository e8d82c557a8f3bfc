/** The AI SDK's own server and client, with a scripted model between them, on loopback. */
import { Chat } from '@ai-sdk/react';
import { convertToModelMessages, DefaultChatTransport, stepCountIs, streamText } from 'ai';
import { MockLanguageModelV3, simulateReadableStream } from 'ai/test';
import { json } from 'node:stream/consumers';
import { Transcript } from '../../components/headless.js';
import { serve } from './page.js';

export const prose = (kind, text) => [
  { type: `${kind}-start`, id: '0' },
  ...text.split(/(?<= )/).map((delta) => ({ type: `${kind}-delta`, id: '0', delta })),
  { type: `${kind}-end`, id: '0' },
];

export function call(toolName, input: unknown = { item: 'mug' }, id = toolName) {
  const text = JSON.stringify(input);
  return [
    { type: 'tool-input-start', id, toolName },
    { type: 'tool-input-delta', id, delta: text.slice(0, -4) },
    { type: 'tool-input-delta', id, delta: text.slice(-4) },
    { type: 'tool-call', toolCallId: id, toolName, input: text },
  ];
}

export const finish = (unified) => ({
  type: 'finish',
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
});

/** A model that answers with each of `steps` in turn. */
export function modelOf(steps) {
  const remaining = [...steps];
  return new MockLanguageModelV3({
    doStream: async () => ({ stream: simulateReadableStream({ chunks: remaining.shift() }) }),
  });
}

/**
 * A chat, read in both ways: `listed` is given its messages on every change, and `streamed` reads each response.
 */
export async function chatWith(steps, { tools = {}, response = {}, answer = undefined, ...options } = {}) {
  const model = modelOf(steps);
  let replies = 0;
  const site = await serve({
    '/chat': async (request, reply) => {
      const { messages } = await json(request);
      if (answer) return answer(reply);
      const history = await convertToModelMessages(messages, { ignoreIncompleteToolCalls: true });
      const result = streamText({ model, tools, messages: history, stopWhen: stepCountIs(4), onError() {} });
      const named = { originalMessages: messages, generateMessageId: () => `m${++replies}` };
      result.pipeUIMessageStreamToResponse(reply, { ...named, onError: String, ...response });
    },
  });
  const [listed, streamed] = [new Transcript(), new Transcript()];
  const bodies = [];
  let reading = Promise.resolve();
  const transport = new DefaultChatTransport({
    api: `${site.url}/chat`,
    async fetch(url, init) {
      const reply = await fetch(url, init);
      const body = reply.clone().text();
      reading = reading.then(async () => streamed.read(bodies[bodies.push(await body) - 1]));
      return reply;
    },
  });
  const chat = new Chat({ transport, ...options });
  chat['~registerMessagesCallback'](() => listed.push(chat.messages));
  const send = async (message?) => {
    if (message?.text) streamed.addPrompt(message.text);
    await chat.sendMessage(message);
    await reading;
  };
  return { chat, send, listed, streamed, bodies, both: [listed, streamed] };
}
