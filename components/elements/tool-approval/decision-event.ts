import type { Answers, Decision } from '../../model/items.js';

export interface DecisionDetail {
  callId: string;
  decision: Decision;
  answers?: Answers;
  reason?: string;
}

/** The reader allowed, denied or answered a call. */
export class DecisionEvent extends CustomEvent<DecisionDetail> {
  constructor(detail: DecisionDetail) {
    super('tb-decision', { detail, bubbles: true, composed: true });
  }

  /** The `call-id` or `id` of the call around the approval; empty when there is none. */
  get callId(): string {
    return this.detail.callId;
  }

  get decision(): Decision {
    return this.detail.decision;
  }

  /** By question text, when the call asked questions. */
  get answers(): Answers | undefined {
    return this.detail.answers;
  }

  /** Why it was denied, if the reader said. */
  get reason(): string | undefined {
    return this.detail.reason;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-decision': DecisionEvent;
  }
}
