import type { Problem } from '../model/items.js';
import type { Transcript } from '../transcript/transcript.js';

/** A session that the page has opened, from the server or from picked files. */
export interface OpenRun {
  readonly id: string;
  /** None, while it is being read or if it has nothing to show. */
  readonly transcript: Transcript | undefined;
  readonly problems: readonly Problem[];
  /** From 0 to 1, while it is being read. */
  readonly progress?: number | undefined;
  /** The names of its files, the log's first. */
  readonly files: readonly string[];
  /** It has been written lately, so more may come. */
  readonly isLive?: boolean;
  /** Why it is no longer followed: its files are gone, or the server does not answer. */
  readonly loss?: 'gone' | 'disconnected' | undefined;
  /** Asks the server again, after it did not answer. */
  reconnect?(): void;
}
