import {
  convertToModelMessages,
  createUIMessageStream,
  generateId,
  isToolUIPart,
  readUIMessageStream,
  stepCountIs,
  streamText,
  type ToolSet,
  type UIMessage,
  type UIMessageChunk,
} from 'ai';
import { CONTEXT_SIZE, model } from './scripted-model.js';

/** A model refuses a history with a call that has no result. Stop leaves such calls, and so does another tab that writes past a request. */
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
  /** The messages, with as much of the reply as there was when it ended or was stopped, and why it failed if it did. */
  readonly ended: Promise<{ messages: UIMessage[]; error: string | undefined }>;
}

const onError = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function startRun(messages: UIMessage[], tools: ToolSet): Run {
  const stopping = new AbortController();
  const { signal } = stopping;
  const begun = messages.at(-1)?.role === 'assistant' ? messages.at(-1) : undefined;
  const metadata = begun?.metadata ?? { createdAt: Date.now(), model: model.modelId, contextSize: CONTEXT_SIZE };
  let chunks: ReadableStream<UIMessageChunk> = createUIMessageStream({
    onError,
    async execute({ writer }) {
      const history = await convertToModelMessages(withoutAbandonedCalls(messages), {
        ignoreIncompleteToolCalls: true,
      });
      const result = streamText({ model, tools, messages: history, stopWhen: stepCountIs(4), abortSignal: signal });
      writer.merge(
        result.toUIMessageStream({
          originalMessages: messages,
          generateMessageId: generateId,
          messageMetadata: ({ part }) =>
            part.type === 'start'
              ? metadata
              : part.type === 'finish-step'
                ? { contextUsed: part.usage.totalTokens }
                : undefined,
          onError,
        }),
      );
    },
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

  async function record(): Run['ended'] {
    let reply = begun;
    let error: string | undefined;
    for await (reply of readUIMessageStream({
      stream: watch(),
      ...(begun && { message: structuredClone(begun) }),
      onError: (cause) => (error = onError(cause)),
    }));
    return { messages: reply ? [...messages.filter((message) => message !== begun), reply] : messages, error };
  }

  return { watch, stop: () => stopping.abort(), ended: record() };
}
