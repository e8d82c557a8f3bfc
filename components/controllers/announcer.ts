import { html, type ReactiveElement, type TemplateResult } from 'lit';
import type { Announcement } from '../context/scope.js';
import { chinese, type NearestLanguage } from '../language/nearest-language.js';
import type { Words } from '../language/words.js';
import { markDirectionControls } from '../text/invisible.js';

/** Announcements that come this close together are spoken as one. */
const GATHER_MS = 150;
/** Of more calls than this, only the last are named. An answer or an error is always spoken. */
const MOST_CALLS = 5;
const ANSWER_LENGTH = 400;

const neverCounted = new WeakSet<() => string>();

/** Marks an announcement that is never only counted. Like a call's, it is worded once its language has been fetched. */
export function alwaysSpoken(say: () => string): Announcement {
  neverCounted.add(say);
  return say;
}

export function answerAnnouncement(text: string, words: Words): Announcement {
  const start = text.slice(0, ANSWER_LENGTH).replace(/[*`#]+/g, '');
  return alwaysSpoken(() => words.say('announceAnswer', { text: text.length > ANSWER_LENGTH ? `${start}…` : start }));
}

/** A polite live region. */
export class Announcer {
  readonly #host: ReactiveElement;
  readonly #language: NearestLanguage;
  #waiting: Announcement[] = [];

  constructor(host: ReactiveElement, language: NearestLanguage) {
    this.#host = host;
    this.#language = language;
  }

  readonly announce = (text: Announcement): void => {
    if (this.#waiting.push(text) === 1) setTimeout(() => void this.#speak(), GATHER_MS);
  };

  render(): TemplateResult {
    return html`<div class="spoken" aria-live="polite"></div>`;
  }

  async #speak(): Promise<void> {
    // A request may come while the page's language is still loading.
    await chinese.fetched;
    const unnamed = new Set<Announcement>(
      this.#waiting.filter((text) => typeof text !== 'string' && !neverCounted.has(text)).slice(0, -MOST_CALLS),
    );
    const texts = this.#waiting
      .filter((text) => !unnamed.has(text))
      .map((text) => markDirectionControls(typeof text === 'string' ? text : text()));
    const count = unnamed.size;
    if (count) texts.push(this.#language.words.say('announceMore', { count }));
    this.#waiting = [];
    // New nodes, so that the same words twice are spoken twice.
    const lines = texts.map((textContent) => Object.assign(document.createElement('div'), { textContent }));
    this.#host.renderRoot.querySelector('[aria-live]')?.replaceChildren(...lines);
  }
}
