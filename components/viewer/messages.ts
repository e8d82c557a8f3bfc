/** What the server tells its page. Each question is a WebSocket of its own, and closing it cancels the question. */
import type { FoundSession, SessionSummary } from '../sessions/summary.js';

export interface Place {
  readonly agent?: string | undefined;
  readonly path: string;
  readonly exists: boolean;
  readonly note?: string | undefined;
}

export interface FileProblem {
  readonly path: string;
  readonly message: string;
}

export interface Messages {
  /** It stays open, for the sessions that come, change and go. */
  sessions:
    | { readonly type: 'sessions'; readonly sessions: readonly SessionSummary[] }
    | { readonly type: 'gone'; readonly id: string }
    /** All have been listed. It comes again when the problems change. */
    | { readonly type: 'listed'; readonly places: readonly Place[]; readonly problems: readonly FileProblem[] };
  search:
    | { readonly type: 'hit'; readonly hit: FoundSession }
    | { readonly type: 'done'; readonly problems: readonly FileProblem[] };
  /** A binary message holds the next bytes, unpacked, of the file that was last named. */
  follow:
    | { readonly type: 'file'; readonly key: string; readonly name: string; readonly isFromStart: boolean }
    | { readonly type: 'progress'; readonly share: number }
    | CaughtUp;
}

/** All that is on the disk has been sent. */
export interface CaughtUp {
  readonly type: 'caught-up';
  /** When any of the files was last written, in epoch milliseconds. */
  readonly modifiedAt: number;
  readonly isGone: boolean;
  readonly problems: readonly FileProblem[];
}
