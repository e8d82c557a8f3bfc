import { DefaultChatTransport, type UIMessage } from 'ai';

export interface Page {
  messages: UIMessage[];
  hasOlder: boolean;
  /** A reply is under way, and is not among the messages yet. */
  isRunning: boolean;
}

/** The reader's answer to a request for approval. */
export interface Answer {
  id: string;
  approved: boolean;
  reason?: string;
}

/** The page's side of server/chat-route.ts. */
export function chatApi(id: string, lang = 'en') {
  const address = (action: string, more = {}) => `/api/chat?${new URLSearchParams({ id, lang, do: action, ...more })}`;

  async function request(url: string, init?: RequestInit): Promise<Response> {
    const response = await fetch(url, init);
    if (!response.ok) throw new Error((await response.text()) || `HTTP ${response.status}`);
    return response;
  }

  return {
    id,
    transport: new DefaultChatTransport({
      api: address('send'),
      prepareReconnectToStreamRequest: () => ({ api: address('watch') }),
    }),
    load: async (before?: string) => (await (await request(address('load', before ? { before } : {}))).json()) as Page,
    answer: (answer: Answer) => request(address('answer'), { method: 'POST', body: JSON.stringify(answer) }),
    stop: () => request(address('stop'), { method: 'POST' }),
  };
}

export type ChatApi = ReturnType<typeof chatApi>;
