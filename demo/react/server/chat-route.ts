import { pipeUIMessageStreamToResponse } from 'ai';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { wordingFor } from './language.js';
import { CHANGES, StoredChat } from './stored-chat.js';

/** Serves `/api/chat?id=…&do=…`, which api.ts calls. All but `watch` respond with the messages as they then are. */
export function chatRoute(lookUp: () => Promise<unknown> = () => delay(1200)) {
  const chats = new Map<string, StoredChat>();

  async function respond(request: IncomingMessage, response: ServerResponse) {
    const query = new URLSearchParams(request.url?.split('?')[1]);
    const [id, action] = [query.get('id') ?? '', query.get('do')];
    const chat = chats.get(id) ?? new StoredChat(wordingFor(query.get('lang')?.startsWith('zh') ?? false), lookUp);
    chats.set(id, chat);

    const body: unknown = request.method === 'POST' ? await json(request) : undefined;
    const stream = action === 'watch' && chat.watch();
    if (stream) return pipeUIMessageStreamToResponse({ response, stream });
    if (action === 'send') chat.send(CHANGES.send.parse(body));
    else if (action === 'edit') chat.edit(CHANGES.edit.parse(body));
    else if (action === 'retry') chat.retry(CHANGES.retry.parse(body));
    else if (action === 'answer') await chat.answer(CHANGES.answer.parse(body));
    else if (action === 'choose') await chat.choose(CHANGES.choose.parse(body));
    else if (action === 'stop') await chat.stop();
    else if (action !== 'load') throw new Error(`There is nothing to ${action}.`);
    const page = chat.page(query.get('from'), query.get('before'));
    return response.setHeader('content-type', 'application/json').end(JSON.stringify(page));
  }

  return (request: IncomingMessage, response: ServerResponse): void =>
    void respond(request, response).catch((error: Error) => {
      if (!response.headersSent) response.writeHead(400, { 'content-type': 'text/plain; charset=utf-8' });
      response.end(error.message);
    });
}
