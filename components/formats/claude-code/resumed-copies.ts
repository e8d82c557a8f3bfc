import { fingerprint } from '../../text/fingerprint.js';
import { asText, type Fields } from '../../text/narrow.js';
import { isResultBlock } from '../anthropic/blocks.js';
import { proseOf } from '../anthropic/prose.js';
import { timeOf } from './record-time.js';

/** A resumed session copies the user's earlier records with their old times, but under new ids and one block to a record. */
export class ResumedCopies {
  readonly #originals = new Map<string, { id: string; session: unknown }>();
  #latest = 0;

  noteTime(record: Fields): void {
    this.#latest = Math.max(this.#latest, timeOf(record) ?? 0);
  }

  isCopy(record: Fields, blocks: readonly Fields[], id: string): boolean {
    const [time, session] = [timeOf(record), record.sessionId];
    if (time === undefined || session === undefined || record.isSidechain === true) return false;
    this.noteTime(record);
    const repeated = blocks
      .filter((block) => !isResultBlock(block))
      .map((block) => {
        const key = `${time} ${fingerprint(proseOf(block))} ${asText(block.type)}`;
        const original = this.#originals.get(key) ?? { id, session };
        this.#originals.set(key, original);
        return original.id !== id && (original.session !== session || time < this.#latest);
      });
    return repeated.every(Boolean);
  }
}
