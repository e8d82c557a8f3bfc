/** All that the page can ask for. Nothing here chooses a command, a folder or a method of the protocol. */
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { readBody, Refusal, type Route } from '../../components/cli/loopback.js';
import { asFields, parseJson } from '../../components/text/narrow.js';
import type { Bridge } from './bridge.js';

const MAX_PROMPT_BYTES = 20e6;
const MAX_REPLY_BYTES = 1e6;

const FILES = new Map([
  ['/', { path: 'index.html', type: 'text/html' }],
  ['/page.js', { path: 'page.js', type: 'text/javascript' }],
  ['/tool-blocks.js', { path: '../../dist/tool-blocks.js', type: 'text/javascript' }],
]);

/** Server-sent events. An event's id is the length of the log so far, which a browser sends back when it reconnects. */
function follow(bridge: Bridge, request: IncomingMessage, response: ServerResponse): void {
  const send = (data: unknown): boolean =>
    response.write(`id: ${bridge.log.length}\ndata: ${JSON.stringify(data)}\n\n`);
  const sendState = (): boolean => response.write(`event: state\ndata: ${JSON.stringify(bridge.state)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write('retry: 500\n\n');
  // As one list, a transcript takes it for history, and does not read it all out to a screen reader.
  const missed = bridge.log.slice(Number(request.headers['last-event-id'] ?? 0));
  if (missed.length) send(missed);
  sendState();
  bridge.on('message', send).on('state', sendState);
  response.on('close', () => bridge.off('message', send).off('state', sendState));
}

async function takePrompt(bridge: Bridge, request: IncomingMessage): Promise<void> {
  const headers = { 'content-type': request.headers['content-type'] ?? '' };
  const form = await new Response(await readBody(request, MAX_PROMPT_BYTES), { headers }).formData().catch(() => {
    throw new Refusal(400, 'A message is sent as a form, with its text and files.');
  });
  const text = form.get('text');
  const files = form.getAll('file').filter((file) => typeof file !== 'string');
  // A form writes every line's end as CRLF.
  await bridge.prompt(typeof text === 'string' ? text.replaceAll('\r\n', '\n') : '', files);
}

export function routesOf(bridge: Bridge): Route {
  const actions = new Map<string, (request: IncomingMessage) => void | Promise<void>>([
    ['/prompt', (request) => takePrompt(bridge, request)],
    ['/reply', async (request) => bridge.answer(asFields(parseJson(String(await readBody(request, MAX_REPLY_BYTES)))))],
    ['/stop', () => bridge.cancel()],
    ['/start', () => bridge.start()],
  ]);
  return async (path, request, response) => {
    const [file, action] = [FILES.get(path), actions.get(path)];
    if (request.method === 'GET' && path === '/events') follow(bridge, request, response);
    else if (request.method === 'GET' && file) {
      const body = await readFile(new URL(file.path, import.meta.url));
      response.writeHead(200, { 'content-type': `${file.type}; charset=utf-8` }).end(body);
    } else if (request.method === 'POST' && action) {
      await action(request);
      response.writeHead(204).end();
    } else throw new Refusal(404, 'There is no such page.');
  };
}
