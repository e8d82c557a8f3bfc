export interface TurnActionDetail {
  action: 'retry' | 'edit' | 'rate' | 'rewind';
  /** The id of the turn's prompt. In a turn with no prompt, that of its first item. */
  id: string;
  /** The new text for `edit`. For `rate`: `up`, `down`, or `null` when the rating is taken back. */
  value?: string | null;
}

/** The reader asks to retry, edit, rate or rewind a turn. */
export class TurnActionEvent extends CustomEvent<TurnActionDetail> {
  readonly #promises: PromiseLike<unknown>[] = [];
  readonly #onRejected: (() => void)[] = [];

  constructor(detail: TurnActionDetail) {
    super('tb-turn-action', { detail, bubbles: true, composed: true });
  }

  get action(): TurnActionDetail['action'] {
    return this.detail.action;
  }

  /** The id of the turn's prompt. In a turn with no prompt, that of its first item. */
  get id(): string {
    return this.detail.id;
  }

  /** The new text for `edit`. For `rate`: `up`, `down`, or `null` when the rating is taken back. */
  get value(): string | null | undefined {
    return this.detail.value;
  }

  /** If `promise` rejects, the reader is told why, and gets back the edited text or the former rating. */
  waitUntil(promise: PromiseLike<unknown>): void {
    if (this.eventPhase === Event.NONE) throw new Error('Call waitUntil() in the listener itself, before any await.');
    this.#promises.push(promise);
  }

  /** @internal */
  onRejected(listener: () => void): void {
    this.#onRejected.push(listener);
  }

  /** @internal Settles as the promises that the listeners gave do. */
  async dispatchOn(target: EventTarget): Promise<void> {
    target.dispatchEvent(this);
    try {
      await Promise.all(this.#promises);
    } catch (error) {
      for (const listener of this.#onRejected) listener();
      throw error;
    }
  }
}

/** The reader asks for another version of a turn. */
export class AlternativeEvent extends CustomEvent<{ position: number }> {
  constructor(position: number) {
    super('tb-alternative', { detail: { position }, bubbles: true, composed: true });
  }

  /** Counted from 1. */
  get position(): number {
    return this.detail.position;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-alternative': AlternativeEvent;
    'tb-turn-action': TurnActionEvent;
  }
}
