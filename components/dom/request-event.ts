/** An event that asks the app to do something which may take time, and may fail. */
export class RequestEvent<Detail> extends CustomEvent<Detail> {
  readonly #promises: PromiseLike<unknown>[] = [];

  constructor(type: string, detail: Detail) {
    super(type, { detail, bubbles: true, composed: true });
  }

  /** The request counts as under way until `promise` settles. If it rejects, the reader gets it back, with the cause. */
  waitUntil(promise: PromiseLike<unknown>): void {
    if (this.eventPhase === Event.NONE) throw new Error('Call waitUntil() in the listener itself, before any await.');
    this.#promises.push(promise);
  }

  /** @internal Dispatches it, and gives what the listeners asked to wait for, if anything. */
  sendFrom(target: EventTarget): Promise<unknown> | undefined {
    target.dispatchEvent(this);
    return this.#promises.length ? Promise.all(this.#promises) : undefined;
  }
}
