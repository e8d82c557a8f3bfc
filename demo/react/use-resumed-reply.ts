import { readUIMessageStream, type UIMessage } from 'ai';
import { useEffect, useState } from 'react';
import type { ChatApi, Page } from './api.js';

type SetMessages = (change: (messages: UIMessage[]) => UIMessage[]) => void;

/**
 * Follows the reply that was under way when the page loaded, and says whether it still is. The `resume` option of `useChat`
 * starts a new message, and so fails on a reply that goes on after an approval.
 */
export function useResumedReply(api: ChatApi, { messages, isRunning }: Page, setMessages: SetMessages): boolean {
  const [isResuming, setResuming] = useState(isRunning);

  useEffect(() => {
    if (!isRunning) return;
    const leaving = new AbortController();
    async function follow() {
      const stream = await api.transport.reconnectToStream({ chatId: api.id, abortSignal: leaving.signal });
      if (!stream) return;
      const last = messages.at(-1);
      const begun = last?.role === 'assistant' && { message: structuredClone(last) };
      for await (const reply of readUIMessageStream({ stream, ...begun }))
        setMessages((all) => [...all.filter(({ id }) => id !== reply.id), reply]);
    }
    const finish = () => leaving.signal.aborted || setResuming(false);
    follow().then(finish, finish);
    return () => leaving.abort();
  }, [api, messages, isRunning, setMessages]);

  return isResuming;
}
