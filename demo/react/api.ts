import { DefaultChatTransport, type UIMessage } from 'ai';
import { t } from '../frameworks/words.js';
import type { Changes, Page } from './server/stored-chat.js';

/** The page's side of server/chat-route.ts. */
export function chatApi(id: string, lang: string) {
  const address = (action: string, more = {}) => `/api/chat?${new URLSearchParams({ id, lang, do: action, ...more })}`;

  async function request(url: string, init?: RequestInit): Promise<Page> {
    const response = await fetch(url, init);
    if (response.status === 404) throw new Error(t('The chat needs its server, which `npm start` runs.'));
    if (!response.ok) throw new Error((await response.text()) || `HTTP ${response.status}`);
    return (await response.json()) as Page;
  }

  return {
    id,
    /** It only watches the reply, so a request that is cut off or repeated runs nothing. */
    transport: new DefaultChatTransport<UIMessage>({
      api: address('watch'),
      prepareSendMessagesRequest: () => ({ body: {} }),
    }),
    load: (range: { from: string } | { before: string }) => request(address('load', range)),
    change: <Name extends keyof Changes>(name: Name, body: Changes[Name], from = '', signal?: AbortSignal) =>
      request(address(name, { from }), { method: 'POST', body: JSON.stringify(body), signal: signal ?? null }),
  };
}

export type ChatApi = ReturnType<typeof chatApi>;
