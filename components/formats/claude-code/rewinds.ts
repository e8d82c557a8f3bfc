import type { TranscriptWriter } from '../../model/writer.js';
import { asText, type Fields } from '../../text/narrow.js';

/** A saved log keeps what the user went back on. It shows only in two typed prompts that have the same parent. */
export class Rewinds {
  readonly #writer: TranscriptWriter;
  /** By parent: the first item of the prompt that follows it. */
  readonly #branches = new Map<string, string>();
  #hasParents = false;

  constructor(writer: TranscriptWriter) {
    this.#writer = writer;
  }

  noteRecord(record: Fields): void {
    this.#hasParents ||= typeof record.parentUuid === 'string';
  }

  /** A new prompt, whose items start with `firstId`, has just been written. */
  notePrompt(record: Fields, firstId: string): void {
    const isRoot = record.parentUuid === null;
    const parent = isRoot ? `start of ${asText(record.sessionId)}` : asText(record.parentUuid);
    if (parent === undefined) return;
    const earlierId = this.#branches.get(parent);
    this.#branches.set(parent, firstId);
    if (earlierId === undefined || !this.#hasParents) return;
    const { items } = this.#writer;
    const [start = -1, end] = [earlierId, firstId].map((id) => items.findLastIndex((item) => item.id === id));
    if (start >= 0)
      this.#writer.rewind(
        `rewound:${earlierId}`,
        items.slice(start, end).map(({ id }) => id),
      );
  }
}
