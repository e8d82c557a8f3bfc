/** What a view asks of the page. Nothing happens unless a listener does it. */

/** The call whose view asks. */
export interface AppSource {
  readonly callId: string;
  readonly server: string;
  readonly tool: string;
}

export class AppRequestEvent<Request> extends CustomEvent<AppSource & Request> {
  #answer: boolean | PromiseLike<boolean> = false;

  constructor(type: 'tb-app-link' | 'tb-app-message', detail: AppSource & Request) {
    super(type, { detail, bubbles: true, composed: true, cancelable: true });
  }

  /** Tells the view whether it was done. Without this, or once the event is cancelled, the view is refused. */
  respondWith(done: boolean | PromiseLike<boolean>): void {
    this.#answer = done;
  }

  /** @internal */
  async wasDone(): Promise<boolean> {
    return (await Promise.resolve(this.#answer).catch(() => false)) && !this.defaultPrevented;
  }
}

/** A view asks to open an `http` or `https` address. */
export type AppLinkEvent = AppRequestEvent<{ readonly url: string }>;

/** A view asks to send a message as the user. `content` is its MCP blocks, and `text` their words. */
export type AppMessageEvent = AppRequestEvent<{ readonly text: string; readonly content: readonly unknown[] }>;

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-app-link': AppLinkEvent;
    'tb-app-message': AppMessageEvent;
  }
}
