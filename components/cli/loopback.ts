/** A server that only the page at its printed address can use: not another machine, another user or another site. */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';

const HOST = '127.0.0.1';
const TICKET_MS = 60_000;

const SAFE_HEADERS = new Map([
  ['cache-control', 'no-store'],
  [
    'content-security-policy',
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' data: blob:; " +
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  // The address holds the key. Under `no-referrer`, the page's own forms and beacons would have `Origin: null`.
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

/** Thrown by a route to answer with this status, and with the message as text. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** `path` is what follows the key, without the query: `/` for the printed address. */
export type Route = (path: string, request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

/** As a `Route`, for a request to open a WebSocket. */
export type Upgrade = (path: string, request: IncomingMessage, socket: Duplex, head: Buffer) => void;

export interface Loopback {
  /** The key is its first folder, so a page's relative addresses carry it. A cookie would go to every port. */
  readonly url: string;
  /** An address that leads to `url` once, within a minute: for a command line, which other users can read. */
  ticket(): string;
  close(): void;
}

const newKey = (): string => randomBytes(24).toString('base64url');

function isKey(given: string, key: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(key)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function refuseForeign({ headers, socket }: IncomingMessage): void {
  // A site can point a name of its own at this machine, but the browser then sends that name.
  const own = new URL(`http://${HOST}:${socket.localPort}`);
  if (headers.host !== own.host) throw new Refusal(403, 'This server answers only at the address that it printed.');
  if (headers.origin !== undefined && headers.origin !== own.origin)
    throw new Refusal(403, 'This server answers only its own page.');
}

/** The path under the key. */
function pathOf({ url = '' }: IncomingMessage, key: string): string {
  const [, given = '', path = ''] = /^\/([^/?]*)(\/[^?]*)/.exec(url) ?? [];
  if (!isKey(given, key))
    throw new Refusal(403, 'Open the whole address that the server printed, with its last slash.');
  return path;
}

function refuse(response: ServerResponse, error: unknown): void {
  const isRefusal = error instanceof Refusal;
  if (!isRefusal) console.error(error);
  if (response.headersSent) return void response.destroy();
  response.writeHead(isRefusal ? error.status : 500, { 'content-type': 'text/plain; charset=utf-8' });
  response.end(isRefusal ? error.message : 'The server failed. Its terminal has the cause.');
}

/** Listens on `port`, by default any that is free. `route` and `upgrade` get only the requests that pass the guard. */
export async function listenOnLoopback(route: Route, port = 0, upgrade?: Upgrade): Promise<Loopback> {
  const key = newKey();
  let ticket: { readonly path: string; readonly until: number } | undefined;
  const upgraded = new Set<Duplex>();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    refuseForeign(request);
    if (!ticket || Date.now() > ticket.until || !isKey(request.url ?? '', ticket.path))
      return route(pathOf(request, key), request, response);
    ticket = undefined;
    response.writeHead(303, { location: `/${key}/` }).end();
  }

  const server = createServer((request, response) => {
    response.setHeaders(SAFE_HEADERS);
    serve(request, response).catch((error: unknown) => refuse(response, error));
  });
  if (upgrade)
    server.on('upgrade', (request, socket, head) => {
      upgraded.add(socket);
      socket.on('error', () => socket.destroy()).on('close', () => upgraded.delete(socket));
      try {
        refuseForeign(request);
        upgrade(pathOf(request, key), request, socket, head);
      } catch (error) {
        const status = error instanceof Refusal ? error.status : 500;
        socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`, () => socket.destroy());
      }
    });
  await once(server.listen(port, HOST), 'listening');
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/${key}/`,
    ticket() {
      ticket = { path: `/${newKey()}`, until: Date.now() + TICKET_MS };
      return origin + ticket.path;
    },
    close() {
      server.close();
      server.closeAllConnections();
      for (const socket of upgraded) socket.destroy();
    },
  };
}

/** A request's body, of at most `limit` bytes. What is over is read and dropped, so that the sender hears the refusal. */
export async function readBody(request: IncomingMessage, limit: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of request as AsyncIterable<Buffer>) if ((size += chunk.length) <= limit) chunks.push(chunk);
  } catch {
    throw new Refusal(400, 'The request was cut off.');
  }
  if (size > limit) throw new Refusal(413, `This is too large to send. The limit is ${limit / 1e6} MB.`);
  return Buffer.concat(chunks);
}
