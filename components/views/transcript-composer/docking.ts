import type { ReactiveController, ReactiveElement } from 'lit';
import { setState } from '../../styles/dynamic-styles.js';

/** The root's content fills its height, and its floating buttons and whatever it scrolls to stay clear of the composer. */
const rootRules = (height: number): string => `
  :host { scroll-padding-block-end: ${height}px }
  .frame { min-block-size: 100% }
  .content { flex-grow: 1; display: flex; flex-direction: column; padding-block-end: 0 }
  .dock { inset-block-end: ${height}px }`;

/** Keeps a composer that is a child of a root at its bottom. It brings the rules, so a root without one pays nothing. */
export class Docking implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #findRoot: () => unknown;
  #undock?: () => void;

  constructor(host: ReactiveElement, findRoot: () => unknown) {
    (this.#host = host).addController(this);
    this.#findRoot = findRoot;
  }

  hostUpdated(): void {
    const host = this.#host;
    const shadow = host.parentElement?.shadowRoot;
    if (this.#undock || !shadow || !host.isConnected || shadow.host !== this.#findRoot()) return;
    const sheet = new CSSStyleSheet();
    // In the next frame, so that the root's own observer is not set off in the middle of a delivery.
    const fit = (): void => sheet.replaceSync(rootRules(host.offsetHeight));
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    setState(host, 'docked', true);
    fit();
    shadow.adoptedStyleSheets.push(sheet);
    observer.observe(host);
    this.#undock = () => {
      observer.disconnect();
      shadow.adoptedStyleSheets = shadow.adoptedStyleSheets.filter((each) => each !== sheet);
      setState(host, 'docked', false);
    };
  }

  hostDisconnected(): void {
    this.#undock?.();
    this.#undock = undefined;
  }
}
