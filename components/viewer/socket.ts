import { asFields, parseJson } from '../text/narrow.js';
import type { Messages } from './messages.js';

/**
 * The server's answers to a question, until the signal aborts or the connection ends. A WebSocket does not count among
 * the six connections that a browser allows all its tabs for one host.
 */
export async function* ask<Name extends keyof Messages>(
  name: Name,
  query: Record<string, string>,
  signal: AbortSignal,
): AsyncGenerator<Messages[Name] | Uint8Array, void, void> {
  if (signal.aborted) return;
  const address = new URL(`${name}?${new URLSearchParams(query)}`, location.href);
  address.protocol = 'ws:';
  const socket = Object.assign(new WebSocket(address), { binaryType: 'arraybuffer' });
  const waiting: unknown[] = [];
  let wake = (): void => undefined;
  const close = (): void => {
    socket.close();
    wake();
  };
  socket.onmessage = ({ data }) => {
    waiting.push(data);
    wake();
  };
  socket.onclose = close;
  signal.addEventListener('abort', close);
  try {
    while (!signal.aborted && (waiting.length || socket.readyState <= WebSocket.OPEN)) {
      const data = waiting.shift();
      if (data instanceof ArrayBuffer) yield new Uint8Array(data);
      // The server is the program that served this script, so the two agree on the messages.
      else if (typeof data === 'string') yield asFields(parseJson(data)) as unknown as Messages[Name];
      else await new Promise<void>((done) => (wake = done));
    }
  } finally {
    signal.removeEventListener('abort', close);
    socket.close();
  }
}
