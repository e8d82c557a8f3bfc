/** Who tells of a thing: the client that asked for it, the model's own history, an older event, or an item. */
export type Teller = 'request' | 'model' | 'event' | 'item';

export interface Telling {
  /** The id that the first teller gave it. */
  readonly id: string;
  readonly isEcho: boolean;
}

/**
 * Codex tells most things two or three times, under different ids or none. The nth time that one teller says some words
 * is the same occasion as the nth time that another does.
 */
export class Echoes {
  readonly #occasions = new Map<string, { ids: string[]; counts: Partial<Record<Teller, number>> }>();
  readonly #tellings = new Map<string, Telling>();

  readonly #ids = new Set<string>();

  /** Takes in an item that is shown already though no teller has told of it, as the next one may. */
  adopt(words: string, id: string): void {
    if (!this.#ids.has(id)) this.tell('request', words, id);
  }

  /** `id` names this telling, so that a replay gets the same answer. */
  tell(teller: Teller, words: string, id: string): Telling {
    const known = this.#tellings.get(`${teller} ${id}`);
    if (known) return known;
    this.#ids.add(id);
    const occasions = this.#occasions.get(words) ?? { ids: [], counts: {} };
    this.#occasions.set(words, occasions);
    const nth = occasions.counts[teller] ?? 0;
    occasions.counts[teller] = nth + 1;
    const first = occasions.ids[nth];
    if (first === undefined) occasions.ids.push(id);
    const telling = { id: first ?? id, isEcho: first !== undefined };
    this.#tellings.set(`${teller} ${id}`, telling);
    return telling;
  }
}
