import { html, type ReactiveElement, type TemplateResult } from 'lit';
import { focusInPlace, isTab } from '../../dom/focus.js';
import { isInView } from '../../dom/scrolling.js';

/**
 * Leads Tab from the end of the toolbar to the match or the failure that was last shown, while that is on the screen.
 * The browser would go to the first row that is drawn, however far above that is.
 */
export class TabExit {
  /** What could take the focus there, in order of preference. */
  stops: readonly HTMLElement[] = [];

  constructor(toolbar: ReactiveElement) {
    toolbar.addEventListener('keydown', (event) => {
      const exit = toolbar.renderRoot.querySelector<HTMLElement>('.exit');
      if (!exit || !isTab(event) || event.shiftKey || !this.#stop) return;
      // Only the browser knows which slotted control is the last, so the exit is a stop for this one press.
      exit.tabIndex = 0;
      setTimeout(() => exit.removeAttribute('tabindex'));
    });
  }

  get #stop(): HTMLElement | undefined {
    return this.stops.find(isInView);
  }

  render(): TemplateResult {
    return html`<span class="exit spoken" @focus=${() => this.#stop && focusInPlace(this.#stop)}></span>`;
  }
}
