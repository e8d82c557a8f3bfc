import type { ReactiveControllerHost } from 'lit';

/** A module that is fetched when it is first needed. */
export class OnDemand<Module> {
  module?: Module;
  /** Why the last fetch failed. */
  failure?: string;
  readonly #load: () => Promise<Module>;
  readonly #waiting = new Set<ReactiveControllerHost>();
  #fetching?: Promise<Module | undefined>;

  constructor(load: () => Promise<Module>) {
    this.#load = load;
  }

  /** The module, if it is here. Otherwise the host is updated once it has come, or has failed to. */
  moduleFor(host: ReactiveControllerHost): Module | undefined {
    if (this.module) return this.module;
    this.#waiting.add(host);
    if (!this.failure) void this.fetch();
    return undefined;
  }

  /** The fetch that the host waits for, if any. */
  awaitedBy(host: ReactiveControllerHost): Promise<unknown> | undefined {
    return this.#waiting.has(host) ? this.#fetching : undefined;
  }

  /** Never rejects. After a failure it tries again. */
  fetch(): Promise<Module | undefined> {
    return (this.#fetching ??= this.#load()
      .then((module) => (this.module = module))
      .catch((error: unknown) => {
        this.failure = String(error);
        return (this.#fetching = undefined);
      })
      .finally(() => {
        for (const host of this.#waiting) host.requestUpdate();
        this.#waiting.clear();
      }));
  }
}
