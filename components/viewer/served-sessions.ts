/** The sessions that the server has found, and the search of them. */
import type { FoundSession, SessionSummary } from '../sessions/summary.js';
import type { FileProblem, Place } from './messages.js';
import { ask } from './socket.js';

/** A search reads every log, so it waits for a pause in typing. */
const TYPING_PAUSE_MS = 200;
/** The list sorts all its hits for each change, and a common word has thousands. */
const GATHER_MS = 100;

export interface SessionSearch {
  hits: readonly FoundSession[];
  state: 'searching' | 'done' | 'failed';
}

export class ServedSessions {
  sessions: readonly SessionSummary[] = [];
  /** Where the server looked, once it has listed all. */
  places?: readonly Place[];
  problems: readonly FileProblem[] = [];
  isDisconnected = false;
  search?: SessionSearch | undefined;
  readonly #signal: AbortSignal;
  readonly #onChange: () => void;
  #searching = new AbortController();

  constructor(signal: AbortSignal, onChange: () => void) {
    this.#onChange = onChange;
    signal.addEventListener('abort', () => this.#searching.abort());
    this.#signal = signal;
    void this.#list();
  }

  reconnect(): void {
    if (this.isDisconnected) void this.#list();
  }

  /** Cancels the search that is under way. With no text, it starts no other. */
  async find(text: string): Promise<void> {
    this.#searching.abort();
    const { signal } = (this.#searching = new AbortController());
    const search: SessionSearch = { hits: [], state: 'searching' };
    this.search = text ? search : undefined;
    this.#onChange();
    if (!text) return;
    await new Promise((done) => setTimeout(done, TYPING_PAUSE_MS));
    const hits: FoundSession[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const showHits = (): void => {
      clearTimeout(timer);
      timer = undefined;
      search.hits = [...hits];
      this.#onChange();
    };
    let end: SessionSearch['state'] = 'failed';
    for await (const message of ask('search', { text }, signal)) {
      if (message instanceof Uint8Array) continue;
      if (message.type === 'done') [end, this.problems] = ['done', message.problems];
      else {
        hits.push(message.hit);
        timer ??= setTimeout(showHits, GATHER_MS);
      }
    }
    search.state = end;
    showHits();
  }

  async #list(): Promise<void> {
    const byId = new Map<string, SessionSummary>();
    this.isDisconnected = false;
    for await (const message of ask('sessions', {}, this.#signal)) {
      if (message instanceof Uint8Array) continue;
      if (message.type === 'listed') ({ places: this.places, problems: this.problems } = message);
      else {
        if (message.type === 'gone') byId.delete(message.id);
        else for (const session of message.sessions) byId.set(session.id, session);
        this.sessions = [...byId.values()];
      }
      this.#onChange();
    }
    this.isDisconnected = true;
    this.#onChange();
  }
}
