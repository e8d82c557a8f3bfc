import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { placeOf } from '../../context/place.js';
import type { ToolTranscript } from '../../elements/tool-transcript/tool-transcript.js';
import { addressOf, itemNamedBy } from '../../export/address.js';

/** Browsers limit how often a page may change its address. This is also time enough for a jump to come to rest. */
const SETTLE_MS = 400;

/** Keeps the page's address on the item in view, and goes to the item that an address names. */
export class PageAddress implements ReactiveController {
  readonly #root: ToolTranscript;
  #unsubscribe?: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  /** What the reader was just taken to. Near the end of a run, it cannot get to the top of the screen. */
  #destination?: string;

  constructor(host: ReactiveControllerHost, root: ToolTranscript) {
    this.#root = root;
    host.addController(this);
  }

  hostConnected(): void {
    window.addEventListener('hashchange', this.#goToNamed);
    this.#unsubscribe = placeOf(this.#root)?.scope.shown.subscribe((change) => {
      if (change === 'transcript') queueMicrotask(this.#goToNamed);
      else this.#writeSoon();
    });
  }

  hostDisconnected(): void {
    window.removeEventListener('hashchange', this.#goToNamed);
    this.#unsubscribe?.();
    clearTimeout(this.#timer);
  }

  noteArrival(id: string): void {
    this.#destination = id;
    this.#write(id);
    this.#writeSoon();
  }

  readonly #goToNamed = (): void => {
    const id = itemNamedBy(location.hash);
    if (id) void this.#root.reveal(id);
  };

  #writeSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const { topItem, transcript } = placeOf(this.#root)?.scope.shown ?? {};
      const isAtStart = topItem === transcript?.items[0] && !itemNamedBy(location.hash);
      if (topItem && !isAtStart && this.#destination === undefined) this.#write(topItem.id);
      this.#destination = undefined;
    }, SETTLE_MS);
  }

  #write(id: string): void {
    try {
      history.replaceState(history.state, '', `#${addressOf(id)}`);
    } catch {
      // A sandboxed frame has no address of its own to change.
    }
  }
}
