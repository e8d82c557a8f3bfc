import { css, html, type TemplateResult } from 'lit';
import type { Words } from '../../language/words.js';
import type { Item } from '../../model/items.js';
import * as tb from '../../styles/tokens.js';

export const workingSignStyles = css`
  .working {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1)};
    min-block-size: ${tb.rowHeight};
    color: ${tb.muted};
  }
  .dot {
    border: ${tb.spaces(0.625)} solid;
    border-radius: 50%;
    animation: breathe calc(${tb.duration} * 4) ease-in-out infinite alternate;
  }
  .dot:nth-child(2) {
    animation-delay: ${tb.duration};
  }
  .dot:nth-child(3) {
    animation-delay: calc(${tb.duration} * 2);
  }
  @keyframes breathe {
    to {
      opacity: 0.25;
    }
  }
  @media print {
    .working {
      display: none;
    }
  }
`;

const STALL_MS = 2000;

/** Tells when a run's text has stopped growing, and so no longer shows that the agent is at work. */
export class StallWatch {
  isStalled = false;
  readonly #onStall: () => void;
  #length?: number;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(onStall: () => void) {
    this.#onStall = onStall;
  }

  note(last: Item | undefined): void {
    const length = last?.kind === 'message' && last.streaming ? last.text.length : undefined;
    if (length === this.#length) return;
    this.stop();
    this.#length = length;
    this.isStalled = false;
    if (length === undefined) return;
    this.#timer = setTimeout(() => {
      this.isStalled = true;
      this.#onStall();
    }, STALL_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}

export const renderWorkingSign = (words: Words): TemplateResult =>
  html`<div part="working" class="working" role="progressbar" aria-label=${words.say('feedWorking')}>
    <span class="dot"></span><span class="dot"></span><span class="dot"></span>
  </div>`;
