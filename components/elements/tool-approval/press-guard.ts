import type { ReactiveControllerHost } from 'lit';

const GUARD_MS = 500;

/** Ignores presses on a request that has only just appeared: they were meant for what stood there before. */
export class PressGuard {
  isNew = false;
  readonly #host: ReactiveControllerHost;
  #shown: string | false = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  /** `request` names what can be answered now, if anything can. */
  noteShown(request: string | false): void {
    if (request === this.#shown) return;
    this.#shown = request;
    this.isNew = request !== false;
    clearTimeout(this.#timer);
    if (!this.isNew) return;
    this.#timer = setTimeout(() => {
      this.isNew = false;
      this.#host.requestUpdate();
    }, GUARD_MS);
  }

  /** A press by key or by `click()` has no `detail`. It is always deliberate, because a new request never takes the focus. */
  accepts(press: UIEvent): boolean {
    return !this.isNew || press.detail === 0;
  }
}
