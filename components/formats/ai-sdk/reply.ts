import type { Circumstances } from '../../model/items.js';
import { asText, type Fields } from '../../text/narrow.js';
import type { Entry } from '../snapshot/entries.js';
import { attachmentOf, isAttachment, partEntry } from './parts.js';
import { isToolPart, toolEntries } from './tool-parts.js';

export type Part = Record<string, unknown>;

function kindOf(part: Fields): string {
  const type = asText(part.type) ?? '';
  if (isToolPart(part)) return `tool:${part.toolCallId}`;
  if (isAttachment(part)) return 'attachments';
  if (type.startsWith('data-')) return typeof part.id === 'string' ? `${type}:${part.id}` : 'data';
  return type;
}

/** The parts of one of the assistant's messages. Each is named by its kind and order, the same in a stream as in a list. */
export class Reply {
  readonly id: string;
  readonly parts: Part[] = [];
  /** Where among the parts a stream began, or may have. */
  readonly starts = new Set([0]);
  metadata: unknown;
  readonly #keys: string[] = [];
  readonly #counts = new Map<string, number>();

  constructor(id: string, parts: readonly Fields[] = []) {
    this.id = id;
    for (const part of parts) {
      if (part.type === 'step-start') this.starts.add(this.parts.length);
      this.add(part);
    }
  }

  /** Sources and files in a row are one item. */
  add(part: Part): void {
    const kind = kindOf(part);
    const count = this.#counts.get(kind) ?? 0;
    const joined = isAttachment(part) && isAttachment(this.parts.at(-1) ?? {}) ? this.#keys.at(-1) : undefined;
    if (joined === undefined) this.#counts.set(kind, count + 1);
    this.#keys.push(joined ?? `${this.id}:${kind}:${count}`);
    this.parts.push(part);
  }

  /** Gives a part the next name of its kind, since the reply has earlier parts that are not among these. */
  renumber(index: number): void {
    const kind = kindOf(this.parts[index] ?? {});
    const count = this.#counts.get(kind) ?? 0;
    this.#counts.set(kind, count + 1);
    this.#keys[index] = `${this.id}:${kind}:${count}`;
  }

  truncate(length: number): void {
    this.parts.splice(length);
    this.#keys.splice(length);
    this.#counts.clear();
    this.parts.forEach((part, index) =>
      this.#counts.set(kindOf(part), Number(this.#keys[index]?.split(':').at(-1)) + 1),
    );
    for (const start of this.starts) if (start > length) this.starts.delete(start);
  }

  /** Of a row of attachments, the last speaks for all. */
  entriesAt(index: number, circumstances: Circumstances): Entry[] {
    const [part, key] = [this.parts[index], this.#keys[index]];
    if (!part?.type || key === undefined || part.type === 'step-start' || key === this.#keys[index + 1]) return [];
    if (isToolPart(part)) return toolEntries(part, key, circumstances);
    if (!isAttachment(part)) return [partEntry(part, key, circumstances)];
    let first = index;
    while (this.#keys[first - 1] === key) first--;
    const attachments = this.parts.slice(first, index + 1).map(attachmentOf);
    return [{ kind: 'message', key, from: 'assistant', text: '', attachments, ...circumstances }];
  }
}
