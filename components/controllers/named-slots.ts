import { html, type ReactiveElement, type TemplateResult } from 'lit';

const isFilled = (host: Element, name: string): boolean => host.querySelector(`:scope > [slot="${name}"]`) !== null;

/** A slot for the author's nodes, in place of what the host would draw. That is built only while the slot is empty. */
export const renderSlotOr = (host: ReactiveElement, name: string, draw: () => unknown): TemplateResult =>
  html`<slot name=${name} @slotchange=${() => host.requestUpdate()}></slot
    >${isFilled(host, name) ? undefined : draw()}`;
