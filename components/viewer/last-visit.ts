/** Remembers how far each session had come when the reader last had it on the screen. */
import type { Item } from '../model/items.js';
import { asFields, asList, parseJson } from '../text/narrow.js';
import type { Transcript } from '../transcript/transcript.js';

const KEY = 'tool-blocks:visits';
const VERSION = 1;
const MOST_SESSIONS = 500;

/** A turn's end may be there on one visit and not on the next, and a subagent's activity moves once its call is known. */
const counts = ({ kind }: Item): boolean => kind !== 'turn-end' && kind !== 'activity';

/** The id of the last item seen, by session, the latest visit last. */
function readVisits(): Map<unknown, unknown> {
  try {
    const { version, seen } = asFields(parseJson(localStorage.getItem(KEY) ?? ''));
    return new Map(version === VERSION ? asList(seen).map((pair) => [asList(pair)[0], asList(pair)[1]]) : []);
  } catch {
    return new Map();
  }
}

/** The first item that has come since the last visit. */
function firstUnseen(session: string, { items }: Transcript): Item | undefined {
  const seen = readVisits().get(session);
  const index = items.findLastIndex(({ id }) => id === seen);
  return index < 0 ? undefined : items.slice(index + 1).find(counts);
}

function noteSeen(session: string, { items }: Transcript): void {
  const visits = readVisits();
  const last = items.findLast(counts)?.id;
  if (last === undefined || visits.get(session) === last) return;
  visits.delete(session);
  const seen = [...visits.set(session, last)].slice(-MOST_SESSIONS);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, seen }));
  } catch {
    // Storage is blocked or full, so the next visit has no mark.
  }
}

/** One session on the screen. What comes while its tab is hidden has not been seen. */
export class Visit {
  /** The first item that the reader had not seen when they came, or came back to the tab. */
  firstNew: Item | undefined;

  constructor(session: string, transcript: Transcript, signal: AbortSignal, onChange: () => void) {
    const note = (): void => {
      if (!document.hidden) noteSeen(session, transcript);
    };
    const arrive = (): void => {
      if (document.hidden) return;
      this.firstNew = firstUnseen(session, transcript) ?? this.firstNew;
      note();
      onChange();
    };
    this.firstNew = firstUnseen(session, transcript);
    note();
    let isDue = false;
    const stop = transcript.subscribe(({ type }) => {
      if (type !== 'append' || isDue) return;
      isDue = true;
      requestAnimationFrame(() => {
        isDue = false;
        if (!signal.aborted) note();
      });
    });
    document.addEventListener('visibilitychange', arrive, { signal });
    signal.addEventListener('abort', stop);
  }
}
