import type { Fields } from '../text/narrow.js';
import type { Conversation } from './conversation/conversation.js';
import type { Logs } from './logs.js';

/** Reads one wire format into one transcript. */
export interface FormatReader {
  /** Writes the event if it has this format's shape, and says whether it had. */
  read(event: Fields): boolean;
  /** Whether an event that follows this format's is its own too, though it bears another's mark. */
  keeps?(event: Fields): boolean;
  /** @internal Takes a pushed array whole if it is a list of this format's messages, and says whether it was. */
  readList?(messages: readonly Fields[]): boolean;
  /** A source starts, or a pushed array of these events. It may repeat what came before. */
  restart?(events?: readonly unknown[]): void;
  /** @internal Another file is read for a while. Returns the function that brings the reader back to its place in this one. */
  bookmark?(): () => void;
  /** @internal It takes events in any order, so an older page is only more of them. */
  sorts?(event: Fields): boolean;
  /** @internal It has read events that it has not written yet, since writing after each would cost too much. */
  readonly isBehind?: boolean;
  /** @internal The source has ended or paused, so a reader that is behind catches up. */
  flush?(): void;
  /** No more is coming. */
  end?(): void;
}

export type CreateReader = (writer: Conversation) => FormatReader;

/** Whether an event bears a mark that only this format has. One with no mark goes to the format of the event before. */
export type Marks = (event: Fields) => boolean;

export interface Format<Name extends string = string> {
  /** What `new Transcript({ format })` and the command's `--from` call it. */
  readonly name: Name;
  /** Without marks, the reader is offered every event before any other is. */
  readonly marks?: Marks;
  /** Runs once for each transcript, and again when `prepend` reads a page. */
  readonly reader: CreateReader;
  /** @internal The format whose events this one wraps. The two share one conversation. */
  readonly wraps?: string;
  /** For an agent that keeps logs: how to know a session, and find its subagents' files. */
  readonly logs?: Logs;
}
