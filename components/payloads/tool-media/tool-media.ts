import { html, LitElement, nothing, svg, type TemplateResult } from 'lit';
import cross from 'lucide/dist/esm/icons/x.mjs';
import { resolveUrl } from '../../content/allow-urls.js';
import { ExtensionWatch } from '../../content/extensions.js';
import { icon } from '../../content/icon.js';
import { isOwnMedia, mediaSource } from '../../model/media-source.js';
import { allowedBy, urlRules } from '../../text/safe-url.js';
import { MEDIA_KINDS } from './media-kinds.js';
import { styles } from './tool-media.styles.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Point } from '../../model/action.js';
import type { MediaBlock } from '../../model/items.js';

/**
 * An image, a sound, a video or a document from an untrusted source. A remote one is a placeholder that names its
 * host, until it is clicked, the root has `remote-media` or the app allows its address.
 *
 * @internal
 * @tagname tool-media
 */
export class ToolMedia extends LitElement {
  static override styles = [baseStyles, styles];

  @property({ attribute: false }) block?: MediaBlock;

  /** An image is drawn small, until it is enlarged. */
  @property({ type: Boolean, reflect: true }) thumbnail = false;

  /** Places to ring on an image, in its own pixels. */
  @property({ attribute: false }) marks: readonly Point[] = [];

  readonly #extensions = new ExtensionWatch(this);
  readonly #language = new NearestLanguage(this);
  readonly #place = new Place(this);
  #block?: MediaBlock;
  #source = mediaSource(undefined);
  /** Consent and failure belong to one address, not to the element, which may be given another. */
  #allowedUrl?: string;
  #brokenUrl?: string;
  #enlarged = false;
  #loaded?: { readonly url: string; readonly width: number; readonly height: number };

  get #name(): string {
    return this.#source.name ?? this.#language.words.say(MEDIA_KINDS[this.#source.kind].word);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#enlarge(false);
  }

  protected override render(): TemplateResult {
    if (this.#extensions.takeChange() || this.#block !== this.block) {
      const block = (this.#block = this.block);
      this.#source = mediaSource(block, (address) =>
        isOwnMedia(block) ? resolveUrl(address)?.href : allowedBy(urlRules.media, address),
      );
    }
    const { words } = this.#language;
    const { kind, url, host, fileName, isAllowed } = this.#source;
    if (!url) return html`<span class="chip">${this.#caption()}</span>`;
    if (url === this.#brokenUrl) return html`<span class="chip">${this.#caption(words.say('mediaBroken'))}</span>`;
    if (kind === 'document') {
      return host
        ? html`<a class="chip" href=${url} target="_blank" rel="noopener noreferrer">${this.#caption(host)}</a>`
        : html`<a class="chip" href=${url} download=${fileName ?? ''}>${this.#caption(words.say('mediaDownload'))}</a>`;
    }
    if (host && !isAllowed && url !== this.#allowedUrl && !this.#place.view.remoteMedia) {
      return html`<button class="chip" @click=${this.#allow}>
        ${this.#caption(words.say('mediaLoad', { host }))}
      </button>`;
    }
    if (kind === 'image') return this.#image(url);
    return kind === 'audio'
      ? html`<audio controls preload="metadata" aria-label=${this.#name} src=${url} @error=${this.#fail}></audio>`
      : html`<video controls preload="metadata" aria-label=${this.#name} src=${url} @error=${this.#fail}></video>`;
  }

  protected override updated(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    if (dialog && !dialog.open && this.isConnected) dialog.showModal();
  }

  #caption(note?: string): TemplateResult {
    return html`${icon(MEDIA_KINDS[this.#source.kind].shape)}
      <span><bdi>${this.#name}</bdi> <span class="note">${note}</span></span>`;
  }

  #image(url: string): TemplateResult {
    const { words } = this.#language;
    const picture = html`<img
        referrerpolicy="no-referrer"
        decoding="async"
        alt=${this.#name}
        src=${url}
        @load=${this.#measure}
        @error=${this.#fail}
      />${this.#renderMarks(url)}`;
    return html`<button
        class="picture"
        aria-haspopup="dialog"
        aria-label=${words.say('mediaEnlarge', { name: this.#name })}
        @click=${() => this.#enlarge(true)}
      >
        ${picture}
      </button>
      ${
        this.#enlarged
          ? html`<dialog aria-label=${this.#name} @click=${this.#close} @close=${() => this.#enlarge(false)}>
              <button class="close" aria-label=${words.say('mediaClose')}>${icon(cross)}</button>${picture}
            </dialog>`
          : nothing
      }`;
  }

  /** The drawing has the image's proportions, so it is scaled and centred as the image is. */
  #renderMarks(url: string): unknown {
    if (this.#loaded?.url !== url) return nothing;
    const { width, height } = this.#loaded;
    const rings = this.marks
      .filter(({ x, y }) => x >= 0 && y >= 0 && x <= width && y <= height)
      .map(({ x, y }) => svg`<circle cx=${x} cy=${y} r=${Math.max(width, height) / 50}></circle>`);
    if (rings.length === 0) return nothing;
    return html`<svg class="marks" viewBox="0 0 ${width} ${height}" aria-hidden="true">${rings}</svg>`;
  }

  readonly #measure = ({ target }: Event): void => {
    const { naturalWidth: width, naturalHeight: height } = target as HTMLImageElement;
    this.#loaded = { url: this.#source.url ?? '', width, height };
    if (this.marks.length) this.requestUpdate();
  };

  #enlarge(enlarged: boolean): void {
    this.#enlarged = enlarged;
    this.requestUpdate();
  }

  readonly #allow = async (): Promise<void> => {
    this.#allowedUrl = this.#source.url;
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('button, audio, video')?.focus();
  };

  readonly #fail = (): void => {
    this.#brokenUrl = this.#source.url;
    this.requestUpdate();
  };

  #close(event: Event): void {
    (event.currentTarget as HTMLDialogElement).close();
  }
}
