import type { ReactiveControllerHost } from 'lit';

const underWay = new Set<Promise<void>>();

/** Resolves once the modules that are being fetched have come or failed. Nothing, if there are none. */
export const fetchesUnderWay = (): Promise<unknown> | undefined => (underWay.size ? Promise.all(underWay) : undefined);

/** A module that is fetched when it is first needed. */
export class OnDemand<Module> {
  module?: Module;
  /** Once the module has been asked for. It resolves whether or not the module comes. */
  fetched?: Promise<void>;
  readonly #load: () => Promise<Module>;
  readonly #waiting = new Set<ReactiveControllerHost>();

  constructor(load: () => Promise<Module>) {
    this.#load = load;
  }

  /** The module, if it is here. Otherwise the host is updated once it has come. If it never does, the host goes without. */
  moduleFor(host: ReactiveControllerHost): Module | undefined {
    if (this.module) return this.module;
    this.#waiting.add(host);
    void this.fetch();
    return undefined;
  }

  fetch(): Promise<void> {
    if (this.fetched) return this.fetched;
    const fetched: Promise<void> = this.#fetch().finally(() => underWay.delete(fetched));
    underWay.add(fetched);
    return (this.fetched = fetched);
  }

  async #fetch(): Promise<void> {
    this.module = await this.#load().catch(() => undefined);
    if (this.module) for (const host of this.#waiting) host.requestUpdate();
    this.#waiting.clear();
  }
}
