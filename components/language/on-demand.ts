import type { ReactiveControllerHost } from 'lit';

/** A module that is fetched when it is first needed. */
export class OnDemand<Module> {
  module?: Module;
  readonly #load: () => Promise<Module>;
  readonly #waiting = new Set<ReactiveControllerHost>();
  #isRequested = false;

  constructor(load: () => Promise<Module>) {
    this.#load = load;
  }

  /** The module, if it is here. Otherwise the host is updated once it has come. If it never does, the host goes without. */
  moduleFor(host: ReactiveControllerHost): Module | undefined {
    if (this.module) return this.module;
    this.#waiting.add(host);
    if (!this.#isRequested) void this.#fetch();
    return undefined;
  }

  async #fetch(): Promise<void> {
    this.#isRequested = true;
    this.module = await this.#load().catch(() => undefined);
    if (this.module) for (const host of this.#waiting) host.requestUpdate();
    this.#waiting.clear();
  }
}
