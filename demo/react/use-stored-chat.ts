import { Chat, useChat } from '@ai-sdk/react';
import type { UIMessage } from 'ai';
import { useEffect, useRef, useState } from 'react';
import { Transcript } from 'tool-blocks/transcript';
import type { ChatApi } from './api.js';
import { restoreVersions, saveVersions } from './kept-versions.js';
import type { Changes, Page } from './server/stored-chat.js';

const isBehind = (last: UIMessage | undefined, shown: UIMessage | undefined): boolean =>
  shown?.role === 'assistant' &&
  (last?.id === shown.id ? JSON.stringify(last).length < JSON.stringify(shown).length : last?.role === 'user');

/** Mirrors the server's chat in `useChat` and a transcript. The page shows a change only once the server has stored it. */
export function useStoredChat(api: ChatApi) {
  const [transcript] = useState(() => new Transcript());
  const [error, setError] = useState<Error | string>();
  const [olderError, setOlderError] = useState<Error>();
  const [chat] = useState(
    () =>
      new Chat({
        id: api.id,
        transport: api.transport,
        onError: setError,
        // Another tab may have written meanwhile.
        onFinish: ({ isAbort, isError }): void => void (isAbort || isError || catchUp()),
      }),
  );
  const { messages, status } = useChat({ chat });
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const hasOlder = useRef(false);
  /** A reply that is watched again comes from its start. The transcript keeps this one until that has caught up. */
  const shown = useRef<UIMessage>(undefined);
  const firstId = () => chat.messages[0]?.id ?? '';

  /** One request at a time, so that a late response never undoes a newer one. */
  function inOrder<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = queue.current.then(task);
    queue.current = result.catch(() => {});
    return result;
  }

  async function show(page: Page, isAgain = false): Promise<Page> {
    await chat.stop();
    if (transcript.items.length === 0) restoreVersions(api.id, transcript);
    shown.current = isAgain && page.state === 'running' ? (shown.current ?? chat.lastMessage) : undefined;
    setError(page.error);
    hasOlder.current = page.hasOlder;
    chat.messages = page.state === 'running' ? page.messages.slice(0, -1) : page.messages;
    // Unlike `resumeStream`, this also follows a reply that goes on after an approval.
    if (page.state === 'running') void chat.sendMessage(page.messages.at(-1));
    else transcript.push(page.messages);
    // Messages do not say that a reply was stopped.
    if (page.state === 'ended') transcript.stop();
    return page;
  }

  const catchUp = (): Promise<Page | void> =>
    inOrder(() => api.load({ from: firstId() }).then((page) => show(page, true), setError));

  const change = <Name extends keyof Changes>(name: Name, body: Changes[Name], signal?: AbortSignal) =>
    inOrder(() => api.change(name, body, firstId(), signal).then(show)).catch(async (cause: unknown) => {
      // The server may have taken it, and only its response was lost. Or it refused because this page was behind.
      const page = await catchUp();
      if (!('prompt' in body && page?.messages.some(({ id }) => id === body.prompt.id))) throw cause;
    });

  const loadOlder = () =>
    inOrder(async () => {
      if (!hasOlder.current) return;
      const older = await api.load({ before: firstId() });
      hasOlder.current = older.hasOlder;
      chat.messages = [...older.messages, ...chat.messages];
    }).then(() => setOlderError(undefined), setOlderError);

  useEffect(() => void catchUp(), []);
  useEffect(() => {
    const save = () => saveVersions(api.id, transcript);
    addEventListener('pagehide', save);
    return () => removeEventListener('pagehide', save);
  }, [api.id, transcript]);
  useEffect(() => {
    if (isBehind(chat.lastMessage, shown.current)) return;
    shown.current = undefined;
    transcript.push(chat.messages);
  }, [transcript, chat, messages]);

  // Nor do they say that a reply is under way. When it ends, the calls that wait for the reader are spared.
  const isReplying = status === 'submitted' || status === 'streaming';
  useEffect(() => {
    if (!isReplying) return;
    transcript.startTurn();
    return () => transcript.stop({}, () => true);
  }, [transcript, isReplying]);

  return { transcript, messages, error, setError, olderError, change, catchUp, loadOlder };
}
