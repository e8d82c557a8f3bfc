/** What the page may ask: for the sessions, for a search of them, and for one to follow. None takes a path. */
import { WebSocketServer, type WebSocket } from 'ws';
import type { SessionSummary } from '../../sessions/summary.js';
import type { Messages } from '../../viewer/messages.js';
import type { Catalogue } from '../catalogue.js';
import { Refusal, type Upgrade } from '../loopback.js';
import { Channel } from './channel.js';
import { follow } from './follow.js';

/** The page sorts its list for each batch, so each is twice the last. */
const FIRST_BATCH = 16;
const LONGEST_BATCH_MS = 200;

async function list(catalogue: Catalogue, channel: Channel<Messages['sessions']>): Promise<void> {
  /** Until all are listed, the sessions that have changed: what the listing has of them may be older. */
  let changed: Set<string> | undefined = new Set();
  let told = '';
  const tellPlaces = (): void => {
    const message = { type: 'listed', places: catalogue.places, problems: catalogue.problems } as const;
    if (told !== (told = JSON.stringify(message))) void channel.send(message);
  };
  const stop = catalogue.watch(({ id, session }) => {
    void channel.send(session ? { type: 'sessions', sessions: [session] } : { type: 'gone', id });
    if (changed) changed.add(id);
    else tellPlaces();
  });
  try {
    const batch: SessionSummary[] = [];
    const flush = (): Promise<void> =>
      channel.send({ type: 'sessions', sessions: batch.splice(0).filter(({ id }) => !changed?.has(id)) });
    let [size, due] = [FIRST_BATCH, performance.now() + LONGEST_BATCH_MS];
    for await (const session of catalogue.list()) {
      if (channel.signal.aborted) return;
      if (batch.push(session) < size && performance.now() < due) continue;
      await flush();
      [size, due] = [size * 2, performance.now() + LONGEST_BATCH_MS];
    }
    await flush();
    changed = undefined;
    tellPlaces();
    await channel.closed();
  } finally {
    stop();
  }
}

async function search(catalogue: Catalogue, text: string, channel: Channel<Messages['search']>): Promise<void> {
  for await (const hit of catalogue.search(text, channel.signal)) await channel.send({ type: 'hit', hit });
  await channel.send({ type: 'done', problems: catalogue.problems });
}

export function answerQuestions(catalogue: Catalogue): Upgrade {
  // The page only listens.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1, clientTracking: false });
  const answers = new Map<string, (socket: WebSocket, query: URLSearchParams) => Promise<void>>([
    ['/sessions', (socket) => list(catalogue, new Channel(socket))],
    ['/search', (socket, query) => search(catalogue, query.get('text') ?? '', new Channel(socket))],
    ['/follow', (socket, query) => follow(catalogue, query.get('id') ?? '', new Channel(socket))],
  ]);
  return (path, request, connection, head) => {
    const answer = answers.get(path);
    if (!answer) throw new Refusal(404, 'There is no such question.');
    const query = new URLSearchParams(/\?.*/.exec(request.url ?? '')?.[0]);
    sockets.handleUpgrade(request, connection, head, (socket) => {
      void answer(socket, query)
        .catch(console.error)
        .finally(() => socket.close());
    });
  };
}
