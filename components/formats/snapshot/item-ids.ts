/** Which item each of a source's keys stands for. Several may stand for one, as a source renames its messages. */
export class ItemIds {
  readonly #byKey = new Map<string, string>();
  readonly #keys = new Map<string, string[]>();
  readonly #latestCalls = new Map<string, string>();
  #serial = 1;

  get all(): string[] {
    return [...this.#keys.keys()];
  }

  has(id: string): boolean {
    return this.#keys.has(id);
  }

  get(key: string): string | undefined {
    return this.#byKey.get(key);
  }

  set(key: string, id: string): void {
    if (this.#byKey.get(key) === id) return;
    this.#byKey.set(key, id);
    if (!this.#keys.get(id)?.push(key)) this.#keys.set(id, [key]);
  }

  /** The id of the item that `key` stands for. A new call gets its source's own id, unless another call holds that. */
  take(key: string, sourceId?: string): string {
    let id = this.get(key);
    if (id === undefined) {
      id = sourceId ?? key;
      while (this.has(id)) id = `${sourceId ?? key}#${++this.#serial}`;
      this.set(key, id);
    }
    if (sourceId !== undefined) this.#latestCalls.set(sourceId, id);
    return id;
  }

  /** The call that the source means by an id at this point, as in a result. */
  latestCall(sourceId: string): string {
    const id = this.#latestCalls.get(sourceId);
    return id !== undefined && this.has(id) ? id : sourceId;
  }

  /** Keys that one list holds side by side stand for two items, whatever they stood for before. */
  keepApart(keys: readonly string[]): void {
    const claimed = new Set<string | undefined>();
    for (const key of keys) {
      if (claimed.has(this.get(key))) this.#byKey.delete(key);
      else claimed.add(this.get(key));
    }
  }

  free(id: string): void {
    for (const key of this.#keys.get(id) ?? []) if (this.#byKey.get(key) === id) this.#byKey.delete(key);
    this.#keys.delete(id);
  }
}
