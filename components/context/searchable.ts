/** What search asks of the elements under a root. Each answers through its `Place`. */
import type { Result, Status } from '../model/items.js';

/** What a block holds, whether or not it is drawn. */
export interface Contents {
  readonly text?: string;
  readonly input?: unknown;
  readonly result?: Result;
  readonly output?: string;
}

/** One match, among those that were counted in a block's contents. */
export interface MatchPosition {
  /** How many there are in the text or the input. */
  readonly early: number;
  /** How many there are in what came back, which is drawn after the input. */
  readonly late: number;
  readonly index: number;
}

export interface RevealedBlock {
  readonly element: HTMLElement;
  /** Draws a match, and gives its range. */
  showMatch(pattern: RegExp, position: MatchPosition): Promise<Range | undefined>;
}

/** A hand-written block, or an item that a feed holds. */
export interface Entry {
  /** The element or the item. It stays the same while the transcript grows. */
  readonly subject: object;
  readonly contents: Contents;
  readonly callId?: string;
  readonly status?: Status;
  readonly isHidden: boolean;
  /** Opens the block and the path to it. */
  reveal(): Promise<RevealedBlock | undefined>;
}

/** Some matches that follow each other in what is drawn. */
export interface DrawnMatches {
  readonly count: number;
  show(index: number): Promise<Range | undefined> | Range;
}

export interface Searchable {
  /** For a block, itself. For a feed, all its items. */
  entries?(): Iterable<Entry>;
  /** The entries stand for the elements inside too, which are therefore not asked. */
  readonly coversChildren?: boolean;
  /** Calls `listener` when the entries change with no change to the page. Returns the function that ends that. */
  subscribe?(listener: () => void): (() => void) | undefined;
  /** For a part of a block, such as a box of code: the matches in what it draws, in reading order. */
  findDrawn?(pattern: RegExp): DrawnMatches[];
}
