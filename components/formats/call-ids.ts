/** Gives each call an id of its own, though some providers number their calls anew in every step. */
export class CallIds {
  readonly #byScope = new Map<string, string>();
  readonly #latest = new Map<string, string>();
  readonly #uses = new Map<string, number>();

  /** The id for a call that the source makes in `scope`, such as a message or a step. A replay gets the same one. */
  open(sourceId: string, scope: string): string {
    const key = `${scope} ${sourceId}`;
    let id = this.#byScope.get(key);
    if (id === undefined) {
      const use = (this.#uses.get(sourceId) ?? 0) + 1;
      this.#uses.set(sourceId, use);
      this.#byScope.set(key, (id = use === 1 ? sourceId : `${sourceId}#${use}`));
    }
    this.#latest.set(sourceId, id);
    return id;
  }

  /** The call that the source means by an id at this point, as in a result. */
  latest(sourceId: string): string {
    return this.#latest.get(sourceId) ?? sourceId;
  }
}
