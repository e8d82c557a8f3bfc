import { RequestEvent } from '../../dom/request-event.js';
import type { Answers, Decision } from '../../model/items.js';
import { type Verdict } from '../../model/approvals.js';

export interface DecisionDetail {
  callId: string;
  /** Only a form can be `cancelled`. */
  decision: Decision | 'cancelled';
  /** What a form was filled in with, by field name. */
  values?: Verdict['values'];
  answers?: Answers;
  /** By question text: each choice by itself, where the joined answer could be read in another way. */
  choices?: Verdict['choices'];
  reason?: string;
  /** Which of the request's `options` was chosen. */
  optionId?: string;
}

/** The reader allowed, denied or answered a call. */
export class DecisionEvent extends RequestEvent<DecisionDetail> {
  readonly #onSending: ((sent: Promise<unknown>) => void)[] = [];

  constructor(detail: DecisionDetail) {
    super('tb-decision', detail);
  }

  /** The `call-id` or `id` of the call around the approval; empty when there is none. */
  get callId(): string {
    return this.detail.callId;
  }

  get decision(): Decision | 'cancelled' {
    return this.detail.decision;
  }

  /** What a form was filled in with, by field name. */
  get values(): Verdict['values'] {
    return this.detail.values;
  }

  /** By question text, when the call asked questions. */
  get answers(): Answers | undefined {
    return this.detail.answers;
  }

  /** Each choice by itself, for the answers that could be read in another way. */
  get choices(): Verdict['choices'] {
    return this.detail.choices;
  }

  /** Why it was denied, if the reader said. */
  get reason(): string | undefined {
    return this.detail.reason;
  }

  /** Which of the request's `options` was chosen, if it listed any. */
  get optionId(): string | undefined {
    return this.detail.optionId;
  }

  /** @internal `listener` is called after the dispatch, if anyone asked to wait. */
  onSending(listener: (sent: Promise<unknown>) => void): void {
    this.#onSending.push(listener);
  }

  /** @internal */
  dispatchOn(target: EventTarget): void {
    const sent = this.sendFrom(target);
    if (!sent) return;
    for (const listener of this.#onSending) listener(sent);
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-decision': DecisionEvent;
  }
}
