import { pipeUIMessageStreamToResponse, type UIMessage } from 'ai';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { Answer } from '../api.js';
import { wordingFor } from './language.js';
import { StoredChat } from './stored-chat.js';
import { toolsWith } from './tools.js';

/** Serves `/api/chat?id=…&do=…`, which api.ts calls. */
export function chatRoute(lookUp: () => Promise<unknown> = () => delay(1200)) {
  const chats = new Map<string, StoredChat>();
  const tools = toolsWith(lookUp);

  async function respond(request: IncomingMessage, response: ServerResponse) {
    const query = new URLSearchParams(request.url?.split('?')[1]);
    const [id, action] = [query.get('id') ?? '', query.get('do')];
    const chat = chats.get(id) ?? new StoredChat(wordingFor(query.get('lang')?.startsWith('zh') ?? false));
    chats.set(id, chat);

    if (action === 'load')
      return response.setHeader('content-type', 'application/json').end(JSON.stringify(chat.page(query.get('before'))));
    if (action === 'stop') await chat.stop();
    if (action === 'answer') await chat.answer((await json(request)) as Answer);
    if (action === 'send') await chat.send(((await json(request)) as { messages: UIMessage[] }).messages, tools);
    const stream = action === 'send' || action === 'watch' ? chat.watch() : undefined;
    return stream ? pipeUIMessageStreamToResponse({ response, stream }) : response.writeHead(204).end();
  }

  return (request: IncomingMessage, response: ServerResponse): void =>
    void respond(request, response).catch((error: Error) => {
      if (!response.headersSent) response.writeHead(400, { 'content-type': 'text/plain' });
      response.end(error.message);
    });
}
