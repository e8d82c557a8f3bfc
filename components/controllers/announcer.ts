import { html, type ReactiveElement, type TemplateResult } from 'lit';
import type { NearestLanguage } from '../language/nearest-language.js';
import type { Words } from '../language/words.js';

/** Announcements that come this close together are spoken as one. */
const GATHER_MS = 150;
const MOST_SPOKEN = 5;
const ANSWER_LENGTH = 400;

export function answerAnnouncement(text: string, words: Words): string {
  const start = text.slice(0, ANSWER_LENGTH).replace(/[*`#]+/g, '');
  return words.say('announceAnswer', { text: text.length > ANSWER_LENGTH ? `${start}…` : start });
}

/** A polite live region. */
export class Announcer {
  readonly #host: ReactiveElement;
  readonly #language: NearestLanguage;
  #waiting: string[] = [];

  constructor(host: ReactiveElement, language: NearestLanguage) {
    this.#host = host;
    this.#language = language;
  }

  readonly announce = (text: string): void => {
    if (this.#waiting.push(text) === 1) setTimeout(() => this.#speak(), GATHER_MS);
  };

  render(): TemplateResult {
    return html`<div class="spoken" aria-live="polite"></div>`;
  }

  #speak(): void {
    const texts = this.#waiting.slice(-MOST_SPOKEN);
    const count = this.#waiting.length - texts.length;
    if (count) texts.push(this.#language.words.say('announceMore', { count }));
    this.#waiting = [];
    // New nodes, so that the same words twice are spoken twice.
    const lines = texts.map((textContent) => Object.assign(document.createElement('div'), { textContent }));
    this.#host.renderRoot.querySelector('[aria-live]')?.replaceChildren(...lines);
  }
}
