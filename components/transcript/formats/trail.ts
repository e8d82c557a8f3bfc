/** A short name for some text. It has 53 bits, so two texts of one run do not share one by chance. */
export function fingerprint(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code ^ (high >>> 15), 0x5bd1e995);
  }
  return ((high >>> 11) * 2 ** 32 + (low >>> 0)).toString(36);
}

/** Names events that have no id after what came before them, so that a replay gives each the same name again. */
export class Trail {
  #last = '';

  /** The event's own id, or else one made from its content and its place. */
  name(id: unknown, content: unknown): string {
    return (this.#last = typeof id === 'string' && id ? id : fingerprint(this.#last + JSON.stringify(content)));
  }

  restart(): void {
    this.#last = '';
  }
}
