import type { Fields } from '../narrow.js';
import type { TranscriptWriter } from '../writer.js';

/** Reads one wire format into one transcript. */
export interface FormatReader {
  /** Writes the event if it has this format's shape, and says whether it had. */
  read(event: Fields): boolean;
  /** A source or a pushed array starts. It may repeat what came before. */
  restart?(events?: readonly unknown[]): void;
  /** No more is coming. */
  end?(): void;
}

export type Format = (writer: TranscriptWriter) => FormatReader;
