import type { Circumstances } from '../../model/items.js';
import type { Conversation } from '../snapshot/conversation.js';
import { agrees, isAhead } from './chunks.js';
import type { Part, Reply } from './reply.js';

/**
 * One stream's parts, and their place in its message. A second stream under one id may repeat an earlier one, after a
 * reconnect, or go on with the reply, after the page ran a tool. Only what it says can tell: it counts as a repeat for as
 * long as it agrees with what is there.
 */
export class PlacedParts {
  readonly parts: Part[] = [];
  circumstances: Circumstances = {};
  /** Where in the reply the first part is. */
  offset = 0;
  readonly #reply: Reply;
  readonly #conversation: Conversation;

  constructor(reply: Reply, conversation: Conversation) {
    this.#reply = reply;
    this.#conversation = conversation;
    reply.starts.add(reply.parts.length);
  }

  /** Whether the reply shows this very part, and not an earlier telling of it. */
  leads(index: number): boolean {
    return this.#reply.parts[this.offset + index] === this.parts[index];
  }

  /** A part is new, or has changed. */
  show(index: number): void {
    const part = this.parts[index];
    const known = this.#reply.parts[this.offset + index];
    if (!part) return;
    if (!known) this.#reply.add(part);
    else if (known !== part) {
      if (!agrees(part, known)) return this.#moveOn();
      if (!isAhead(part, known)) return;
      this.#reply.parts[this.offset + index] = part;
    }
    this.write(this.offset + index);
  }

  /** Writes the reply's part at `position`, and returns the id of its item. */
  write(position: number): string | undefined {
    const entries = this.#reply.entriesAt(position, this.circumstances);
    if (!entries[0] || !this.#conversation.wouldOverwrite(entries[0]))
      return entries.map((entry) => this.#conversation.write(entry))[0];
    this.#reply.renumber(position);
    return this.write(position);
  }

  /** A part of an earlier stream has changed. A stream that starts so is no repeat of that one. */
  goOnWith(position: number): void {
    if (this.parts.length === 0) this.offset = [...this.#reply.starts].find((start) => start > position) ?? 0;
    this.write(position);
  }

  /** A repeat ends where the first telling did. What stops short of that only began with the same words. */
  finish(): void {
    const { parts, starts } = this.#reply;
    const isWhole = (end: number): boolean => end >= parts.length || starts.has(end);
    if (this.parts.length === 0) this.offset = parts.length;
    while (!isWhole(this.offset + this.parts.length)) this.#moveOn();
  }

  /** Takes back the parts from `length` on. They may be all that made a repeat look like something new. */
  truncate(length: number): void {
    this.parts.length = length;
    const earlier = [...this.#reply.starts].find((start) => start < this.offset && this.#agreesAt(start));
    const kept = this.offset + (earlier === undefined ? length : 0);
    for (let position = this.#reply.parts.length - 1; position >= kept; position--) {
      const [entry] = this.#reply.entriesAt(position, {});
      if (entry) this.#conversation.remove(this.#conversation.idFor(entry.key));
    }
    this.#reply.truncate(kept);
    this.offset = earlier ?? this.offset;
  }

  #agreesAt(start: number): boolean {
    return this.parts.every((part, index) => agrees(part, this.#reply.parts[start + index] ?? part));
  }

  #moveOn(): void {
    const { parts, starts } = this.#reply;
    this.offset = [...starts].find((start) => start > this.offset && this.#agreesAt(start)) ?? parts.length;
    starts.add(this.offset);
    this.parts.forEach((_, index) => this.show(index));
  }
}
