import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { FormatName } from '../../formats/registry.js';
import type { Transcript } from '../../transcript/transcript.js';
import { Announcer } from '../../controllers/announcer.js';
import type { DecisionEvent } from '../../elements/tool-approval/decision-event.js';
import { textFrom } from '../../controllers/values.js';
import { Drawing } from './drawing.js';
import { entriesOf } from './item-entries.js';
import { Loading } from './loading.js';
import { problemStyles, renderProblems } from './problems.js';

/**
 * Draws a `Transcript` as the other tags, which it writes into its own light DOM. Give it no children.
 *
 * @tagname transcript-feed
 * @csspart problem - Word of a source that failed, or of lines that were skipped.
 */
export class TranscriptFeed extends LitElement {
  static override styles = [baseStyles, problemStyles];

  /** The URL of a log or a stream, in any known format. It is read as it arrives. */
  @property() src = '';
  /** The name of the format that `src` is in. Without it, the format is told from the events. */
  @property() format: FormatName | '' = '';
  /** The least time between two paints of streaming text, in milliseconds. 0 paints every frame. */
  @property({ type: Number, useDefault: true }) throttle = 100;
  /** Holds a turn's first text until it has 40 words, or for 2.5 seconds. */
  @property({ type: Boolean }) buffer = false;
  /** The languages of the code fences that release the buffer at once, separated by spaces. */
  @property({ attribute: 'buffer-fences', useDefault: true }) bufferFences = 'show-widget batch-plan image-gen-request';

  readonly #place: Place = new Place(this, {
    provides: true,
    overrides: () => ({ cwd: this.#inheritedCwd ?? this.transcript?.cwd }),
  });
  readonly #language = new NearestLanguage(this);
  readonly #announcer = new Announcer(this, this.#language);
  #given?: Transcript;
  #loading?: Loading;
  #drawing?: Drawing;

  constructor() {
    super();
    this.#place.searchable = {
      coversChildren: true,
      entries: () =>
        entriesOf(this.transcript?.items ?? [], this.#place.view.hidden, async (item) => this.#drawing?.draw(item)),
      subscribe: (listener) => this.transcript?.subscribe(listener),
    };
    this.addEventListener('tb-decision', ({ callId, detail }: DecisionEvent) =>
      this.transcript?.decide(callId, detail),
    );
  }

  /** What is drawn. After `src` is set, it is the transcript that the feed reads into. */
  get transcript(): Transcript | undefined {
    return this.#given ?? this.#loading?.transcript;
  }

  @property({ attribute: false })
  set transcript(transcript: Transcript | undefined) {
    this.#given = transcript ?? undefined;
  }

  get #inheritedCwd(): string | undefined {
    return this.#place.parent?.view.cwd;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A feed that is only being moved goes on.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#loading?.pause();
      this.#drawing?.stop();
      this.#drawing = undefined;
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const src = textFrom(this.src);
    const format = this.format || undefined;
    if (
      (changed.has('src') && src !== (this.#loading?.src ?? '')) ||
      (this.#loading && format !== this.#loading.format)
    ) {
      this.#loading?.pause();
      this.#loading = src ? new Loading(src, format, () => this.requestUpdate()) : undefined;
      if (src && changed.has('src') && !changed.has('transcript')) this.#given = undefined;
    }
    if (this.transcript !== this.#loading?.transcript) this.#loading?.pause();
    else if (this.isConnected) this.#loading?.start();
  }

  protected override updated(): void {
    const transcript = this.isConnected ? this.transcript : undefined;
    if (transcript !== this.#drawing?.transcript) {
      if (this.#drawing) this.replaceChildren();
      this.#drawing?.stop();
      const announce = (text: string): void => (this.#place.scope.announce ?? this.#announcer.announce)(text);
      this.#drawing =
        transcript &&
        new Drawing(transcript, { place: this.#place, language: this.#language, settings: this, announce });
    }
    this.#drawing?.noteSettings();
  }

  protected override render(): unknown {
    const { words } = this.#language;
    const { transcript } = this;
    const cause = transcript === this.#loading?.transcript ? this.#loading?.failure : undefined;
    const failure = cause && words.say('loadFailed', { source: textFrom(this.src).slice(0, 200), cause });
    return html`<slot></slot>${renderProblems(transcript?.problems ?? [], words)}
      ${failure ? html`<p part="problem" class="problem" role="alert">${failure}</p>` : nothing}
      ${this.#place.scope.announce ? nothing : this.#announcer.render()}`;
  }
}
