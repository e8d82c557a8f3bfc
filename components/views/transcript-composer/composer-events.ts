import { RequestEvent } from '../../dom/request-event.js';

export interface SendDetail {
  text: string;
  files: File[];
}

/** A message goes out: at once, or from the queue. */
export class SendEvent extends RequestEvent<SendDetail> {
  constructor(detail: SendDetail) {
    super('tb-send', detail);
  }

  /** Empty if the message is only files. */
  get text(): string {
    return this.detail.text;
  }

  get files(): File[] {
    return this.detail.files;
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
