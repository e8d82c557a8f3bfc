import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { Place, placeOf } from '../context/place.js';
import type { Scope } from '../context/scope.js';
import { textFrom } from '../dom/converters.js';
import type { ToolTranscript } from '../elements/tool-transcript/tool-transcript.js';
import { NearestLanguage } from '../language/nearest-language.js';
import type { Item } from '../model/items.js';
import { LiveDigest, type Digest, type Run } from '../queries/digest.js';
import type { RenderContext } from '../renderers/renderer.js';
import type { Transcript } from '../transcript/transcript.js';
import { isPartOfRun, MarkupRun } from './markup-run.js';
import { runViewStyles } from './run-view.styles.js';

/** A view is drawn again no more often than this, however fast events come. */
const REDRAW_MS = 100;

/** A view of a whole run: it finds its transcript, follows it through a digest, and leads the reader to the feed. */
export abstract class RunView<Kind extends Digest> extends LitElement {
  static override styles = [runViewStyles];

  /** The run to show. Without it, that of the feed or the tags in the root that this is in, or that `for` names. */
  @property({ attribute: false }) transcript?: Transcript;
  /** The `id` of a `tool-transcript`, or of a feed in one. */
  @property() for = '';

  /** The view shows where the reader is, and so is drawn again as they scroll. */
  protected readonly marksScreen: boolean = false;

  readonly #place: Place = new Place(this, { provides: true });
  readonly #language = new NearestLanguage(this);
  #scope?: Scope;
  #leaveScope?: () => void;
  #followed?: { readonly run: Transcript | MarkupRun; readonly live: LiveDigest<Kind>; readonly stop?: () => void };
  #markup?: MarkupRun;
  /** The tags under the root may have changed since they were read. */
  #isMarkupStale = true;
  #awaitingRoot?: MutationObserver;
  #timer?: ReturnType<typeof setTimeout>;
  #isBehind = false;

  protected abstract createDigest(run: Run): Kind;

  /** Nothing, until there is a transcript. */
  protected get digest(): Kind | undefined {
    return this.#followed?.live.digest;
  }

  protected get run(): Transcript | MarkupRun | undefined {
    return this.#followed?.run;
  }

  /** The run, unless it is read from tags. */
  protected get shownTranscript(): Transcript | undefined {
    const { run } = this;
    return run instanceof MarkupRun ? undefined : run;
  }

  protected get root(): Partial<ToolTranscript> | undefined {
    return this.#rootPlace?.host;
  }

  /** Set while the run is read from tags. */
  protected get markup(): MarkupRun | undefined {
    return this.#markup;
  }

  protected get context(): RenderContext {
    const view = this.#rootPlace?.view ?? this.#place.view;
    return { words: this.#language.words, cwd: view.cwd ?? this.#followed?.run.cwd, pathLinks: view.pathLinks };
  }

  /** The item at the top of the feed's screen. */
  protected get itemOnScreen(): Item | undefined {
    return this.#scope?.shown.topItem;
  }

  get #named(): Element | null {
    return (this.getRootNode() as Partial<Document>).getElementById?.(textFrom(this.for)) ?? null;
  }

  /** A view that names no run, in the slot of another view, shows that one's. */
  get #outerView(): RunView<Digest> | undefined {
    const outer = this.for || this.transcript ? undefined : this.#place.ancestors[0]?.host;
    return outer instanceof RunView ? outer : undefined;
  }

  get #rootPlace(): Place | undefined {
    const outer = this.#outerView;
    if (outer) return outer.#rootPlace;
    const from = this.for ? this.#named : (this.#place.ancestors.at(-1)?.host ?? this.#feedOfOwnTranscript());
    const place = from ? placeOf(from) : undefined;
    return place?.isRoot ? place : (place?.ancestors.at(-1) ?? place);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watch(undefined);
    this.#follow(undefined, undefined);
    this.#awaitingRoot?.disconnect();
  }

  /** Shows an item in the feed, and moves focus there. */
  protected reveal(id: string): void {
    const { root } = this;
    const place = this.#markup?.placeOf(id);
    if (place) void root?.revealBlock?.(place.host);
    else void root?.reveal?.(id, { focus: true });
  }

  protected renderEmpty(text: string): TemplateResult {
    return html`<p part="empty" class="empty">${text}</p>`;
  }

  /** Called when another run is shown, so that what the reader chose in the last one can be dropped. */
  protected forgetRun(): void {}

  /** Called before each drawing, once the run has been found. */
  protected willDraw(): void {}

  protected override update(changed: PropertyValues): void {
    const scope = this.isConnected ? this.#rootPlace?.scope : undefined;
    this.#watch(scope);
    const given = this.isConnected
      ? (this.transcript ?? this.#outerView?.transcript ?? scope?.shown.transcript)
      : undefined;
    const markup = scope && !given ? this.#readMarkup() : undefined;
    this.#follow(given, markup);
    this.#awaitRoot(this.isConnected && Boolean(this.for) && !scope);
    this.willDraw();
    super.update(changed);
  }

  #feedOfOwnTranscript(): Element | undefined {
    if (!this.transcript) return undefined;
    const feeds = (this.getRootNode() as ParentNode).querySelectorAll('transcript-feed');
    return [...feeds].find((feed) => feed.transcript === this.transcript);
  }

  #watch(scope: Scope | undefined): void {
    if (scope === this.#scope) return;
    this.#leaveScope?.();
    this.#leaveScope = this.#markup = undefined;
    this.#scope = scope;
    if (!scope) return;
    const stop = scope.shown.subscribe((change) => (change === 'transcript' || this.marksScreen) && this.#redrawSoon());
    scope.watchers.add(this.#noteElement);
    this.#leaveScope = () => {
      stop();
      scope.watchers.delete(this.#noteElement);
    };
  }

  readonly #noteElement = (element: Element): void => {
    if (!isPartOfRun(element) || this.transcript || this.#scope?.shown.transcript) return;
    this.#isMarkupStale = true;
    this.#redrawSoon();
  };

  #readMarkup(): MarkupRun | undefined {
    const root = this.#rootPlace;
    if (this.#markup && !this.#isMarkupStale) return this.#markup;
    this.#isMarkupStale = false;
    return root?.isRoot ? MarkupRun.under(root) : undefined;
  }

  #follow(transcript: Transcript | undefined, markup: MarkupRun | undefined): void {
    const run = transcript ?? markup;
    if (run === this.#followed?.run) return;
    this.#followed?.stop?.();
    this.#followed = undefined;
    for (const { host } of this.#place.children) if (host instanceof RunView) host.requestUpdate();
    // Tags that have changed are still the same run.
    if (!markup || !this.#markup) this.forgetRun();
    this.#markup = markup;
    if (!run) return;
    const live = new LiveDigest(run, (each) => this.createDigest(each));
    this.#followed = {
      run,
      live,
      stop: transcript?.subscribe((change) => live.note(change) && this.#redrawSoon()),
    };
  }

  /** The element that `for` names may be parsed, rendered or defined after this one. */
  #awaitRoot(isMissing: boolean): void {
    this.#awaitingRoot?.disconnect();
    if (!isMissing) return;
    this.#awaitingRoot ??= new MutationObserver(this.#redrawSoon);
    this.#awaitingRoot.observe(this.getRootNode(), { subtree: true, childList: true, attributeFilter: ['id'] });
    if (!customElements.get('tool-transcript'))
      void customElements.whenDefined('tool-transcript').then(this.#redrawSoon);
  }

  /** The first change is drawn at once, and those that follow it closely together. */
  readonly #redrawSoon = (): void => {
    if (this.#timer !== undefined) return void (this.#isBehind = true);
    this.requestUpdate();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#isBehind) this.#redrawSoon();
      this.#isBehind = false;
    }, REDRAW_MS);
  };
}
