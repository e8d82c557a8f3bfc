import type { View } from '../queries/view.js';

let clock = 0;

/** Orders choices and fold changes against each other. */
export const tick = (): number => ++clock;

/** A block's id, or the element itself when it has none. */
export type ChoiceKey = string | object;

interface Choice {
  readonly open: boolean;
  readonly madeAt: number;
}

/** Which blocks the reader opened or closed. Kept outside the elements, so that it outlives them. */
export class Choices {
  #byId = new Map<string, Choice | undefined>();
  readonly #byRun = new WeakMap<object, Map<string, Choice | undefined>>();
  #hasRun = false;
  readonly #byElement = new WeakMap<object, Choice | undefined>();
  #clearedAt = 0;
  #trial?: Map<ChoiceKey, Choice | undefined>;
  readonly listeners = new Set<(key: ChoiceKey) => void>();

  get(key: ChoiceKey, view: View): boolean | undefined {
    const choice = this.#lookUp(key);
    return choice && choice.madeAt > view.foldChangedAt ? choice.open : undefined;
  }

  set(key: ChoiceKey, open: boolean): void {
    this.#trial?.set(key, this.#trial.has(key) ? this.#trial.get(key) : this.#lookUp(key));
    this.#put(key, { open, madeAt: tick() });
  }

  /** For another run, whose ids may be the same. */
  clear(): void {
    this.#byId = new Map();
    this.#trial?.clear();
    this.#clearedAt = tick();
  }

  /** Puts the choices aside, and takes up those that were made in this run. The first run keeps what was chosen before it. */
  switchTo(run: object): void {
    const known = this.#byRun.get(run);
    if (known === this.#byId) return;
    if (this.#hasRun) this.clear();
    this.#hasRun = true;
    this.#byRun.set(run, (this.#byId = known ?? this.#byId));
  }

  /** A group that forms around a block which the reader opened must not close over it. */
  keepOpenAround(group: ChoiceKey, inside: readonly ChoiceKey[], view: View): void {
    if (this.get(group, view) === undefined && inside.some((key) => this.get(key, view))) this.set(group, true);
  }

  /** Runs `work`, and returns the function that takes back the choices it made. */
  async tryOut(work: () => Promise<unknown>): Promise<() => void> {
    const trial = (this.#trial = new Map<ChoiceKey, Choice | undefined>());
    await work();
    if (this.#trial === trial) this.#trial = undefined;
    const doneAt = tick();
    return () => {
      if (this.#clearedAt > doneAt) return;
      for (const [key, before] of trial) if ((this.#lookUp(key)?.madeAt ?? 0) < doneAt) this.#put(key, before);
    };
  }

  #lookUp(key: ChoiceKey): Choice | undefined {
    return typeof key === 'string' ? this.#byId.get(key) : this.#byElement.get(key);
  }

  #put(key: ChoiceKey, choice: Choice | undefined): void {
    if (typeof key === 'string') this.#byId.set(key, choice);
    else this.#byElement.set(key, choice);
    for (const listener of this.listeners) listener(key);
  }
}
