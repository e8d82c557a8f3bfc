import type { ReactiveController, ReactiveElement } from 'lit';

const unmeasured: (() => void)[] = [];

/** Still before the paint, but after the hosts beside it have drawn, so that one layout serves them all. */
function measureSoon(measure: () => void): void {
  if (unmeasured.push(measure) === 1) queueMicrotask(() => unmeasured.splice(0).forEach((each) => each()));
}

/** Tells whether its host is at least so wide, and updates it when that changes. It measures only while that `matters`. */
export class Room implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #width: number;
  readonly #matters: () => boolean;
  #observer?: ResizeObserver;
  #isWide = false;

  constructor(host: ReactiveElement, width: number, matters: () => boolean) {
    this.#host = host;
    this.#width = width;
    this.#matters = matters;
    host.addController(this);
  }

  isWide(): boolean {
    if (!this.#matters()) {
      this.hostDisconnected();
      return false;
    }
    if (!this.#observer && this.#host.isConnected) {
      measureSoon(this.#measure);
      // A change of height inside the observer's own callback would be reported as a loop.
      this.#observer = new ResizeObserver(() => requestAnimationFrame(this.#measure));
      this.#observer.observe(this.#host);
    }
    return this.#isWide;
  }

  hostConnected(): void {
    if (this.#matters()) this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  readonly #measure = (): void => {
    const { clientWidth } = this.#host;
    if (clientWidth === 0 || clientWidth >= this.#width === this.#isWide) return;
    this.#isWide = !this.#isWide;
    this.#host.requestUpdate();
  };
}
