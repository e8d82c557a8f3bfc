import type { ReactiveController, ReactiveElement } from 'lit';
import type { ToolTranscript } from '../../elements/tool-transcript/tool-transcript.js';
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
  readonly #findRoot: () => Partial<ToolTranscript> | undefined;
  #undock?: () => void;

  constructor(host: ReactiveElement, findRoot: () => Partial<ToolTranscript> | undefined) {
    (this.#host = host).addController(this);
    this.#findRoot = findRoot;
  }

  hostUpdated(): void {
    const host = this.#host;
    const shadow = host.parentElement?.shadowRoot;
    if (this.#undock || !shadow || !host.isConnected) return;
    const root = this.#findRoot();
    if (shadow.host !== root) return;
    const sheet = new CSSStyleSheet();
    const fit = (): void => {
      if (!shadow.adoptedStyleSheets.includes(sheet)) return;
      sheet.replaceSync(rootRules(host.offsetHeight));
      root.noteCover?.(host.offsetHeight);
    };
    // In the next frame, so that the root's own observer is not set off in the middle of a delivery.
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    setState(host, 'docked', true);
    shadow.adoptedStyleSheets.push(sheet);
    fit();
    observer.observe(host);
    this.#undock = () => {
      observer.disconnect();
      root.noteCover?.(0);
      shadow.adoptedStyleSheets = shadow.adoptedStyleSheets.filter((each) => each !== sheet);
      setState(host, 'docked', false);
    };
  }

  hostDisconnected(): void {
    this.#undock?.();
    this.#undock = undefined;
  }
}
