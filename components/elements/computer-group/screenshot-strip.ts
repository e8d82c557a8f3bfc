import { html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import chevronLeft from 'lucide/dist/esm/icons/chevron-left.mjs';
import chevronRight from 'lucide/dist/esm/icons/chevron-right.mjs';
import { icon } from '../../content/icon.js';
import type { Place } from '../../context/place.js';
import type { Words } from '../../language/words.js';
import type { MediaBlock } from '../../model/items.js';
import { mediaSource } from '../../model/media-source.js';
import { captionOf, type Screenshot } from '../../queries/computer-use.js';
import { markDirectionControls } from '../../text/invisible.js';

/** Only this many small pictures are drawn, around the one that is shown. */
const THUMBNAILS = 5;

/** By root and block id, so that a group that leaves a feed's window comes back at the same screenshot. */
const positions = new WeakMap<object, Map<string, number | undefined>>();

/** A remote picture is its number, since only the large one asks before it loads. */
function renderThumbnail(image: MediaBlock, number: string): unknown {
  const { url, host } = mediaSource(image);
  return url && !host ? html`<img alt="" loading="lazy" decoding="async" src=${url} />` : number;
}

/** One screenshot of many, and the controls that step through them. */
export class ScreenshotStrip {
  readonly #host: ReactiveElement;
  readonly #place: Place;
  readonly #id: () => string;

  constructor(host: ReactiveElement, place: Place, id: () => string) {
    this.#host = host;
    this.#place = place;
    this.#id = id;
  }

  get #positions(): Map<string, number | undefined> {
    const owner = this.#id() ? this.#place.scope : this;
    const known = positions.get(owner) ?? new Map<string, number | undefined>();
    positions.set(owner, known);
    return known;
  }

  render(screenshots: readonly Screenshot[], words: Words): TemplateResult | typeof nothing {
    const last = screenshots.length - 1;
    const index = Math.min(this.#positions.get(this.#id()) ?? last, last);
    const shown = screenshots[index];
    if (!shown) return nothing;
    const caption = markDirectionControls(captionOf(shown, words));
    return html`<div part="strip" class="strip" role="group" aria-label=${words.say('screenshots')}>
      <tool-media .block=${shown.image} .marks=${shown.clicks.map(({ at }) => at)}></tool-media>
      <div class="caption" dir="auto">${caption}</div>
      ${last > 0 ? this.#renderControls(screenshots, index, caption, words) : nothing}
    </div>`;
  }

  #renderControls(screenshots: readonly Screenshot[], index: number, caption: string, words: Words): TemplateResult {
    const total = screenshots.length;
    const show = (next: number): void => {
      // At the end, it follows the screenshots that are still to come.
      this.#positions.set(this.#id(), next < total - 1 ? Math.max(0, next) : undefined);
      this.#host.requestUpdate();
    };
    const nameOf = (at: number): string => words.say('screenshotOf', { number: at + 1, total });
    const first = Math.max(0, Math.min(index - Math.floor(THUMBNAILS / 2), total - THUMBNAILS));
    const near = screenshots
      .slice(first, first + THUMBNAILS)
      .map(({ image }, offset) => ({ image, at: first + offset }));
    const onKey = (event: KeyboardEvent): void => {
      const forward = this.#host.matches(':dir(rtl)') ? -1 : 1;
      const next = { ArrowLeft: index - forward, ArrowRight: index + forward, Home: 0, End: total }[event.key];
      if (next === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      show(next);
      // The small picture that has the focus may be about to leave.
      if ((event.target as Element).matches('.thumbnail')) this.#host.renderRoot.querySelector('input')?.focus();
    };
    return html`<div @keydown=${onKey}>
      <div class="thumbnails">
        ${repeat(
          near,
          ({ at }) => at,
          ({ image, at }) =>
            html`<button
              type="button"
              class="thumbnail"
              tabindex="-1"
              aria-label=${nameOf(at)}
              aria-current=${at === index ? 'true' : 'false'}
              @click=${() => show(at)}
            >
              ${guard([image], () => renderThumbnail(image, words.number(at + 1)))}
            </button>`,
        )}
      </div>
      <div class="steps">
        <button
          type="button"
          aria-label=${words.say('screenshotPrevious')}
          aria-disabled=${index === 0 ? 'true' : 'false'}
          @click=${() => show(index - 1)}
        >
          ${icon(chevronLeft)}
        </button>
        <input
          type="range"
          min="1"
          max=${total}
          aria-label=${words.say('screenshots')}
          aria-valuetext="${nameOf(index)}. ${caption}"
          .value=${live(String(index + 1))}
          @input=${(event: Event) => show((event.target as HTMLInputElement).valueAsNumber - 1)}
        />
        <button
          type="button"
          aria-label=${words.say('screenshotNext')}
          aria-disabled=${index === total - 1 ? 'true' : 'false'}
          @click=${() => show(index + 1)}
        >
          ${icon(chevronRight)}
        </button>
        <span role="status" dir="ltr">${words.number(index + 1)} / ${words.number(total)}</span>
      </div>
    </div>`;
  }
}
