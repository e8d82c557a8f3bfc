import type { ChoiceKey } from '../context/choices.js';
import type { Place } from '../context/place.js';

/** A small choice within a call, such as its raw view. The root remembers it, as it does folds. */
export class Switch {
  readonly #place: Place;
  readonly #id: () => string;

  constructor(place: Place, id: () => string) {
    this.#place = place;
    this.#id = id;
  }

  get on(): boolean {
    return this.#place.scope.choices.get(this.#key, this.#place.view) ?? false;
  }

  set on(on: boolean) {
    this.#place.scope.choices.set(this.#key, on);
    this.#place.host.requestUpdate();
  }

  get #key(): ChoiceKey {
    return this.#id() || this;
  }

  readonly toggle = (): void => {
    this.#place.scope.following?.pause();
    this.on = !this.on;
  };
}
