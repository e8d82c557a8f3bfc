import type { Item } from '../../model/items.js';

export type Voice = 'user' | 'assistant' | 'thinking';

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** What is shown already of a session that is being told again, in pieces of other sizes and with no ids. */
export class History {
  readonly #said: Record<Voice, string> = { user: '', assistant: '', thinking: '' };
  readonly #passed: Record<Voice, number> = { user: 0, assistant: 0, thinking: 0 };

  constructor(items: Iterable<Item>) {
    for (const item of items) {
      if (item.kind === 'message') this.#said[item.from] += squeezed(item.text);
      else if (item.kind === 'thinking') this.#said.thinking += squeezed(item.text);
    }
  }

  /** Some of what was said has not been told again yet. */
  get isAhead(): boolean {
    return this.#passed.assistant < this.#said.assistant.length || this.#passed.user < this.#said.user.length;
  }

  /** The part of a piece that is not shown yet. */
  newIn(voice: Voice, piece: string): string {
    const said = this.#said[voice];
    const from = this.#passed[voice];
    if (from === said.length) return piece;
    const letters = squeezed(piece);
    const at = said.indexOf(letters, from);
    if (at >= 0) {
      this.#passed[voice] = at + letters.length;
      return '';
    }
    if (!letters.startsWith(said.slice(from))) return piece;
    // The connection was lost in the middle of this piece.
    this.#passed[voice] = said.length;
    let end = 0;
    for (let left = said.length - from; left > 0; end++) if (piece[end]?.trim()) left--;
    return piece.slice(end);
  }
}
