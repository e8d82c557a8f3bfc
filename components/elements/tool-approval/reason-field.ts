import { html, type ReactiveElement, type TemplateResult } from 'lit';
import { isComposing } from '../../dom/send-key.js';
import type { Words } from '../../language/words.js';

/** The reason for a denial: a quiet button, which gives way to a field when the reader wants one. */
export class ReasonField {
  isOpen = false;
  readonly #host: ReactiveElement;

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  get text(): string {
    return this.#host.renderRoot.querySelector<HTMLInputElement>('#reason')?.value.trim() ?? '';
  }

  render(isPlan: boolean, words: Words): TemplateResult {
    if (!this.isOpen)
      return html`<button type="button" class="explain" part="explain" @click=${() => this.#setOpen(true)}>
        ${words.say(isPlan ? 'approvalExplainPlan' : 'approvalExplain')}
      </button>`;
    const label = words.say(isPlan ? 'approvalReasonPlan' : 'approvalReason');
    return html`<input
      id="reason"
      part="reason"
      type="text"
      dir="auto"
      autocomplete="off"
      enterkeyhint="send"
      aria-label=${label}
      placeholder=${label}
      @keydown=${this.#onKey}
    />`;
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || isComposing(event)) return;
    // Or it would also close a dialog around the transcript.
    event.preventDefault();
    void this.#setOpen(false);
  };

  async #setOpen(isOpen: boolean): Promise<void> {
    this.isOpen = isOpen;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    this.#host.renderRoot.querySelector<HTMLElement>(isOpen ? '#reason' : '.explain')?.focus();
  }
}
