export interface SendDetail {
  text: string;
  files: File[];
}

/** A message goes out: at once, or from the queue. */
export class SendEvent extends CustomEvent<SendDetail> {
  readonly #promises: PromiseLike<unknown>[] = [];

  constructor(detail: SendDetail) {
    super('tb-send', { detail, bubbles: true, composed: true });
  }

  /** Empty if the message is only files. */
  get text(): string {
    return this.detail.text;
  }

  get files(): File[] {
    return this.detail.files;
  }

  /** `promise` settles when the message has been taken. If it rejects, the message comes back with the cause. */
  waitUntil(promise: PromiseLike<unknown>): void {
    if (this.eventPhase === Event.NONE) throw new Error('Call waitUntil() in the listener itself, before any await.');
    this.#promises.push(promise);
  }

  /** @internal Gives what the listeners asked to wait for, if anything. */
  dispatchOn(target: EventTarget): Promise<unknown> | undefined {
    target.dispatchEvent(this);
    return this.#promises.length ? Promise.all(this.#promises) : undefined;
  }
}

/** The user wants the agent to stop. */
export class StopEvent extends CustomEvent<null> {
  constructor() {
    super('tb-stop', { bubbles: true, composed: true });
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-send': SendEvent;
    'tb-stop': StopEvent;
  }
}
