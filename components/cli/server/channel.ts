import type { WebSocket } from 'ws';

/** The answers to one question of the page's. */
export class Channel<Message> {
  /** Aborts when the page no longer listens. */
  readonly signal: AbortSignal;
  readonly #socket: WebSocket;

  constructor(socket: WebSocket) {
    const closing = new AbortController();
    this.#socket = socket.on('close', () => closing.abort()).on('error', () => socket.terminate());
    this.signal = closing.signal;
  }

  /** Resolves once the system has taken it, so a slow page slows the reading. What a page has left is dropped. */
  send(message: Message | Uint8Array): Promise<void> {
    const data = message instanceof Uint8Array ? message : JSON.stringify(message);
    return new Promise((done) => this.#socket.send(data, () => done()));
  }

  async closed(): Promise<void> {
    if (!this.signal.aborted) await new Promise((done) => this.signal.addEventListener('abort', done));
  }
}
