import { html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { plainFormsIn } from '../context/plain-choices.js';
import { focusInPlace, stopOf } from '../dom/focus.js';
import { nearScreen } from '../dom/scrolling.js';

/** So many hand-written blocks are built at once. Their author may expect to find them drawn. */
const BUILT_AT_ONCE = 300;
/** So many of the others have a stand-in, and so many get theirs in one frame. The rest are blank lines. */
const MOST_STAND_INS = 700;
const SLICE = 60;

const waiting = new Set<LateBuild>();
const queued = new Set<LateBuild>();
let builtAtOnce = 0;

/**
 * Builds a hand-written block of a very long page only once the screen nears it. Until then a stand-in, which the
 * browser does not lay out, lets its find and screen readers reach the block. A feed has stand-ins of its own.
 */
export class LateBuild implements ReactiveController {
  readonly #host: ReactiveElement;
  #isBuilt = false;
  #isCounted = false;
  #hasStandIn = false;
  #unwatch?: () => void;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  /** What to draw in place of the block, if it is to wait: the plain form that a server wrote, or else `draw`'s line. */
  standIn(isNeeded: boolean, draw: () => unknown): TemplateResult | undefined {
    if (!this.#isBuilt && !this.#unwatch && this.#host.isConnected) this.#decide();
    if (isNeeded) this.#markBuilt();
    if (this.#isBuilt) return undefined;
    if (plainFormsIn(this.#host).length > 0) return html`<slot name="static"></slot>`;
    return html`<div class="unbuilt">${this.#hasStandIn ? draw() : nothing}</div>`;
  }

  build(): void {
    if (this.#isBuilt) return;
    const host = this.#host;
    this.#markBuilt();
    host.requestUpdate();
    if (host.shadowRoot?.activeElement) void host.updateComplete.then(() => focusInPlace(stopOf(host)));
  }

  hostDisconnected(): void {
    this.#stopWaiting();
    if (this.#isCounted) builtAtOnce--;
    this.#isCounted = false;
  }

  static #fillSlice(): void {
    let count = 0;
    for (const block of queued) {
      if (count++ === SLICE) return void requestAnimationFrame(LateBuild.#fillSlice);
      queued.delete(block);
      block.#hasStandIn = true;
      block.#host.requestUpdate();
    }
  }

  #decide(): void {
    if (this.#host.closest('transcript-feed')) return this.#markBuilt();
    if (builtAtOnce < BUILT_AT_ONCE) {
      builtAtOnce++;
      this.#isCounted = true;
      return this.#markBuilt();
    }
    if (waiting.size === 0) window.addEventListener('beforeprint', buildAll);
    waiting.add(this);
    const isQueued = waiting.size <= MOST_STAND_INS && plainFormsIn(this.#host).length === 0;
    if (isQueued && queued.add(this).size === 1) requestAnimationFrame(LateBuild.#fillSlice);
    this.#unwatch = nearScreen.watch(this.#host, (isNear) => isNear && this.build());
  }

  #markBuilt(): void {
    this.#isBuilt = true;
    this.#stopWaiting();
  }

  #stopWaiting(): void {
    waiting.delete(this);
    queued.delete(this);
    this.#unwatch?.();
    this.#unwatch = undefined;
  }
}

function buildAll(): void {
  for (const block of waiting) block.build();
}
