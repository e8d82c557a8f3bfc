import type { ReactiveController, ReactiveElement } from 'lit';
import type { ChoiceKey } from '../context/choices.js';
import type { Place } from '../context/place.js';
import type { Fold } from '../context/view.js';
import { BlockToggleEvent } from './events.js';
import { setState } from './states.js';

interface DisclosureOptions {
  /** The id that the reader's choice is remembered by. */
  readonly id: () => string;
  /** Whether the block is open until the reader chooses. By default, only at `full`. */
  readonly opensAt?: (fold: Fold) => boolean;
  /** Open whatever the reader chose. */
  readonly held?: () => boolean;
  /** Closing it takes the blocks inside it out of sight. */
  readonly encloses?: boolean;
}

const disclosures = new WeakMap<Element, Disclosure>();

export const disclosureOf = (element: Element): Disclosure | undefined => disclosures.get(element);

/** Whether a block is open: by the reader's choice, which the root remembers, or else by the fold level. */
export class Disclosure implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #place: Place;
  readonly #options: DisclosureOptions;

  constructor(host: ReactiveElement, place: Place, options: DisclosureOptions) {
    this.#host = host;
    this.#place = place;
    this.#options = options;
    host.addController(this);
    disclosures.set(host, this);
  }

  get choice(): boolean | undefined {
    return this.#place.scope.choices.get(this.#key, this.#place.view);
  }

  get open(): boolean {
    const { fold } = this.#place.view;
    return this.#options.held?.() || (this.choice ?? this.#options.opensAt?.(fold) ?? fold === 'full');
  }

  /** Closed at `fold="line"`. */
  get slim(): boolean {
    return this.#place.view.fold === 'line' && !this.open;
  }

  get #key(): ChoiceKey {
    return this.#options.id() || this.#host;
  }

  choose(open: boolean): void {
    this.#place.scope.choices.set(this.#key, open);
    this.#host.requestUpdate();
  }

  /** Opens every container around the block, and keeps it from closing by itself. */
  openPath(): void {
    for (const { host } of this.#place.ancestors) {
      const around = disclosures.get(host);
      if (around && around.#options.encloses && around.choice !== true) around.choose(true);
    }
  }

  toggle(): void {
    if (this.#options.held?.()) return;
    const open = !this.open;
    if (open) {
      this.#place.scope.following?.pause();
      this.openPath();
    }
    this.choose(open);
    this.#host.dispatchEvent(new BlockToggleEvent(this.#options.id(), open));
  }

  hostUpdated(): void {
    setState(this.#host, 'open', this.open);
  }
}
