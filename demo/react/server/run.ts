import {
  convertToModelMessages,
  generateId,
  isToolUIPart,
  readUIMessageStream,
  stepCountIs,
  streamText,
  type ToolSet,
  type UIMessage,
  type UIMessageChunk,
} from 'ai';
import { model } from './scripted-model.js';

/** A model refuses a history with a call that has no result. Stop leaves such calls, and so does writing past a request. */
function withoutAbandonedCalls(messages: UIMessage[]): UIMessage[] {
  const isAbandoned = (part: UIMessage['parts'][number]) => isToolUIPart(part) && !part.state.startsWith('output-');
  return messages.map((message) =>
    message === messages.at(-1) ? message : { ...message, parts: message.parts.filter((part) => !isAbandoned(part)) },
  );
}

/** One response of the model. It belongs to the chat and not to a connection, so a page that is reloaded finds it again. */
export interface Run {
  /** All its chunks, from the first. */
  watch(): ReadableStream<UIMessageChunk>;
  stop(): void;
  /** The messages, with as much of the reply as there was when it ended or was stopped. */
  readonly ended: Promise<UIMessage[]>;
}

export async function startRun(messages: UIMessage[], tools: ToolSet): Promise<Run> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const history = await convertToModelMessages(withoutAbandonedCalls(messages), { ignoreIncompleteToolCalls: true });
  const begun = messages.at(-1)?.role === 'assistant' ? messages.at(-1) : undefined;
  const metadata = begun?.metadata ?? { createdAt: Date.now(), model: model.modelId };
  let chunks: ReadableStream<UIMessageChunk> = streamText({
    model,
    tools,
    messages: history,
    stopWhen: stepCountIs(4),
    abortSignal: signal,
  })
    .toUIMessageStream({
      originalMessages: messages,
      generateMessageId: generateId,
      messageMetadata: ({ part }) => (part.type === 'start' ? metadata : undefined),
      onError: (error) => (error instanceof Error ? error.message : String(error)),
    })
    // A tool that is under way would keep the stream open after Stop.
    .pipeThrough(
      new TransformStream({ start: (stream) => signal.addEventListener('abort', () => stream.terminate()) }),
    );

  function watch(): ReadableStream<UIMessageChunk> {
    const [kept, copy] = chunks.tee();
    chunks = kept;
    return copy;
  }

  async function record(): Promise<UIMessage[]> {
    let reply = begun;
    for await (reply of readUIMessageStream({ stream: watch(), ...(begun && { message: structuredClone(begun) }) }));
    return reply ? [...messages.filter((message) => message !== begun), reply] : messages;
  }

  return { watch, stop: () => stopping.abort(), ended: record() };
}
