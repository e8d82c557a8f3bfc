import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import file from 'lucide/dist/esm/icons/file-text.mjs';
import film from 'lucide/dist/esm/icons/film.mjs';
import image from 'lucide/dist/esm/icons/image.mjs';
import sound from 'lucide/dist/esm/icons/audio-lines.mjs';
import cross from 'lucide/dist/esm/icons/x.mjs';
import { icon } from '../../content/icon.js';
import { mediaSource } from '../../content/media-source.js';
import { Place } from '../../context/place.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { MediaBlock } from '../../transcript/items.js';
import { styles } from './tool-media.styles.js';

const KINDS = {
  image: { shape: image, word: 'mediaImage' },
  audio: { shape: sound, word: 'mediaAudio' },
  video: { shape: film, word: 'mediaVideo' },
  document: { shape: file, word: 'mediaDocument' },
} as const;

/**
 * An image, a sound, a video or a document from an untrusted source. A remote one is a placeholder that names its
 * host, until it is clicked or the root has `remote-media`.
 *
 * @internal
 * @tagname tool-media
 */
export class ToolMedia extends LitElement {
  static override styles = [baseStyles, styles];

  @property({ attribute: false }) block?: MediaBlock;

  /** Consent and failure belong to one address, not to the element, which may be given another. */
  @state() private allowedUrl?: string;
  @state() private brokenUrl?: string;
  @state() private enlarged = false;

  readonly #place = new Place(this);
  readonly #lang = new NearestLanguage(this);
  #source = mediaSource(undefined);

  get #name(): string {
    return this.#source.name ?? this.#lang.words.say(KINDS[this.#source.kind].word);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.enlarged = false;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('block')) this.#source = mediaSource(this.block);
  }

  protected override render(): TemplateResult {
    const { words } = this.#lang;
    const { kind, url, host, fileName } = this.#source;
    if (!url) return html`<span class="chip">${this.#caption()}</span>`;
    if (url === this.brokenUrl) return html`<span class="chip">${this.#caption(words.say('mediaBroken'))}</span>`;
    if (kind === 'document') {
      return host
        ? html`<a class="chip" href=${url} target="_blank" rel="noopener noreferrer">${this.#caption(host)}</a>`
        : html`<a class="chip" href=${url} download=${fileName ?? ''}>${this.#caption(words.say('mediaDownload'))}</a>`;
    }
    if (host && url !== this.allowedUrl && !this.#place.view.remoteMedia) {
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
    return html`${icon(KINDS[this.#source.kind].shape)}
      <span><bdi>${this.#name}</bdi> <span class="note">${note}</span></span>`;
  }

  #image(url: string): TemplateResult {
    const { words } = this.#lang;
    const picture = html`<img
      referrerpolicy="no-referrer"
      decoding="async"
      alt=${this.#name}
      src=${url}
      @error=${this.#fail}
    />`;
    return html`<button
        class="picture"
        aria-haspopup="dialog"
        aria-label=${words.say('mediaEnlarge', { name: this.#name })}
        @click=${() => (this.enlarged = true)}
      >
        ${picture}
      </button>
      ${
        this.enlarged
          ? html`<dialog aria-label=${this.#name} @click=${this.#close} @close=${() => (this.enlarged = false)}>
              <button class="close" aria-label=${words.say('mediaClose')}>${icon(cross)}</button>${picture}
            </dialog>`
          : nothing
      }`;
  }

  async #allow(): Promise<void> {
    this.allowedUrl = this.#source.url;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('button, audio, video')?.focus();
  }

  #fail(): void {
    this.brokenUrl = this.#source.url;
  }

  #close(event: Event): void {
    (event.currentTarget as HTMLDialogElement).close();
  }
}
