import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { repeat } from 'lit/directives/repeat.js';
import saveIcon from 'lucide/dist/esm/icons/download.mjs';
import closeIcon from 'lucide/dist/esm/icons/x.mjs';
import { icon } from '../../content/icon.js';
import '../../language/en/views.js';
import '../../language/en/review.js';
import { focusInPlace } from '../../dom/focus.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { OnDemand } from '../../language/on-demand.js';
import type { Fold } from '../../queries/view.js';
import { baseStyles } from '../../styles/base.styles.js';
import { asFields, asList } from '../../text/narrow.js';
import type { Transcript } from '../../transcript/transcript.js';
import type { TranscriptFeed } from '../transcript-feed/transcript-feed.js';
import type { TranscriptHeader } from '../transcript-header/transcript-header.js';
import { OfferedViews, type View } from './offered-views.js';
import { PageAddress } from './page-address.js';
import type { PageComments } from './page-comments.js';
import type { PageAssets } from './save-dialog.js';
import { transcriptPageStyles } from './transcript-page.styles.js';

type Pane = View | 'run';

const TAB_NAMES = {
  run: 'pageRun',
  changes: 'pageChanges',
  timeline: 'timeline',
  usage: 'usage',
  outline: 'outline',
  plan: 'plan',
} as const;

/** In pixels. Below it, the tabs stand under the header. */
const NARROW_BELOW = 800;

const pageComments = new OnDemand(() => import('./page-comments.js'));

const SCROLL_KEYS = ['PageDown', 'PageUp', 'ArrowDown', 'ArrowUp', 'Home', 'End', ' '];

let pageCount = 0;

/**
 * A whole run as a page: its header, and a tab for the run and for each view that has something to show. It fills the
 * height that it is given, and keeps the document's address on the item in view.
 *
 * With `comments`, the reader comments on diffs, and the page keeps those comments under `storageKey`. With `saves`, it
 * has a Save button. That offers HTML only if `loadAssets` is set, since the page itself makes no request:
 *
 * ```js
 * page.loadAssets = async () => ({ script: await textOf('tool-blocks.js'), styles: [await textOf('static.css')] });
 * ```
 *
 * @internal
 * @tagname transcript-page
 * @slot start - The document's own buttons, before the header.
 * @slot end - The document's own buttons, at the end of the top bar.
 * @slot problems - What could not be read of the run, which is left to the document to list.
 */
export class TranscriptPage extends LitElement {
  static override styles = [baseStyles, transcriptPageStyles];

  @property({ attribute: false }) transcript?: Transcript;
  /** The fold level to start at. */
  @property() fold: Fold = 'header';

  /** Lets the reader comment on diffs, and copy the comments as a prompt. */
  @property({ type: Boolean }) comments = false;
  /** Names the session whose comments are kept in this browser. Without it, they last as long as the page. */
  @property({ attribute: 'storage-key' }) storageKey = '';
  /** Offers to save the run as a file. */
  @property({ type: Boolean }) saves = false;
  /** The saved file's name, without its extension. */
  @property({ attribute: 'save-name' }) saveName = '';
  /** Gives the text of `dist/tool-blocks.js`, and of `themes/static.css` and any theme, for a run that is saved as HTML. */
  @property({ attribute: false }) loadAssets?: () => Promise<PageAssets>;

  @state() private cannotSave = false;
  @state() private isNarrow?: boolean;
  @state() private problems: 'none' | 'shown' | 'dismissed' = 'none';
  @state() private chosen: Pane = 'run';

  readonly header: TranscriptHeader = Object.assign(document.createElement('transcript-header'), {
    slot: 'header',
    level: 1,
  });
  /** The root that holds the toolbar and the feed. */
  readonly root = document.createElement('tool-transcript');
  readonly #feed: TranscriptFeed = Object.assign(document.createElement('transcript-feed'), { listsProblems: false });
  readonly #offered = new OfferedViews(this);
  readonly #language = new NearestLanguage(this);
  readonly #address = new PageAddress(this, this.root);
  readonly #resizes = new ResizeObserver(() => {
    // A new layout changes sizes again, which must not happen while they are being reported.
    requestAnimationFrame(() => (this.isNarrow = this.clientWidth < NARROW_BELOW));
  });
  #comments?: PageComments;
  #isOpeningSave = false;

  constructor() {
    super();
    const { root } = this;
    Object.assign(root, { id: `transcript-page-${++pageCount}`, slot: 'run', readOnly: true });
    root.setAttribute('reviewable', '');
    root.append(document.createElement('transcript-toolbar'), this.#feed);
    root.addEventListener('tb-review', (event) => void this.#review(event));
    // The views lead to the feed through `reveal`, which can neither scroll nor focus behind another tab.
    const reveal = root.reveal.bind(root);
    root.reveal = async (id, options) => {
      this.chosen = 'run';
      await this.updateComplete;
      const isFound = await reveal(id, options);
      if (isFound) this.#address.noteArrival(id);
      return isFound;
    };
  }

  get #panes(): readonly Pane[] {
    return ['run', ...this.#offered.views];
  }

  /** The chosen view may have lost what it showed, as when a turn is rewound. */
  get #selected(): Pane {
    return this.#panes.includes(this.chosen) ? this.chosen : 'run';
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    document.addEventListener('keydown', this.#aimScrollKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    document.removeEventListener('keydown', this.#aimScrollKey);
  }

  /** While nothing has the focus, these keys would scroll the document, which is only as tall as the window. */
  readonly #aimScrollKey = ({ key, target }: KeyboardEvent): void => {
    if (target !== document.body || !SCROLL_KEYS.includes(key)) return;
    const pane =
      this.#selected === 'run' ? this.root : this.renderRoot.querySelector<HTMLElement>(`#${this.#selected}`);
    if (pane) focusInPlace(pane);
  };

  async #review(event: Event): Promise<void> {
    const paths = asList(asFields((event as CustomEvent<unknown>).detail).paths).map(String);
    this.chosen = 'changes';
    await this.updateComplete;
    await this.querySelector('transcript-changes')?.showFiles(paths);
  }

  async #openSaveDialog(): Promise<void> {
    if (this.#isOpeningSave) return;
    this.#isOpeningSave = true;
    const module = await import('./save-dialog.js').catch(() => undefined);
    this.#isOpeningSave = false;
    this.cannotSave = !module;
    const { transcript, loadAssets } = this;
    const name = this.saveName || 'transcript';
    if (transcript)
      module?.openSaveDialog(this.renderRoot, { transcript, name, loadAssets, words: this.#language.words });
  }

  /** A view reads the whole run, so it is made only when it is first shown. */
  #addView(name: View): void {
    if (this.querySelector(`:scope > transcript-${name}`)) return;
    const view = Object.assign(document.createElement(`transcript-${name}`), { slot: name, for: this.root.id });
    view.toggleAttribute('open', name === 'changes');
    this.append(view);
  }

  #moveBetweenTabs(event: KeyboardEvent): void {
    const panes = this.#panes;
    const at = panes.indexOf(this.#selected);
    const onward = this.matches(':dir(rtl)') ? -1 : 1;
    const index = { ArrowRight: at + onward, ArrowLeft: at - onward, Home: 0, End: -1 }[event.key];
    const pane = index === undefined || event.altKey || event.metaKey ? undefined : panes.at(index % panes.length);
    if (!pane) return;
    event.preventDefault();
    this.chosen = pane;
    this.renderRoot.querySelector<HTMLElement>(`#${pane}-tab`)?.focus();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.isNarrow ??= this.clientWidth < NARROW_BELOW;
    // On a phone, a row needs the room for what it is about.
    this.root.times = !this.isNarrow;
    if (changed.has('fold')) this.root.fold = this.fold;
    if (changed.has('transcript')) this.chosen = 'run';
    const module = this.comments ? pageComments.moduleFor(this) : undefined;
    if (module) this.#comments ??= new module.PageComments(this);
    this.root.comments = Boolean(module);
    this.#feed.transcript = this.header.transcript = this.transcript;
  }

  protected override updated(): void {
    if (this.root.parentNode !== this) this.append(this.header, this.root);
    if (this.#selected !== 'run') this.#addView(this.#selected);
  }

  protected override render(): unknown {
    const panes = this.#panes;
    const hasTabs = panes.length > 1;
    return html`<div class="page ${this.isNarrow ? 'narrow' : ''}">
      <div class="top">
        <slot name="start"></slot><slot name="header"></slot>${hasTabs ? this.#renderTabs() : nothing}
        ${this.saves && this.transcript ? this.#renderSave() : nothing}<slot name="end"></slot>
      </div>
      ${this.#renderProblems()} ${repeat(panes, String, (pane) => this.#renderPane(pane, hasTabs))}
      ${this.comments ? this.#comments?.render(this.#language.words) : nothing}
    </div>`;
  }

  #renderSave(): TemplateResult {
    const { words } = this.#language;
    const label = words.say('saveOpen');
    return html`<button type="button" class="action save" title=${label} @click=${this.#openSaveDialog}>
        ${icon(saveIcon)}<span class=${this.isNarrow ? 'spoken' : ''}>${label}</span>
      </button>
      ${this.cannotSave ? html`<span class="unkept" role="alert">${words.say('saveUnavailable')}</span>` : nothing}`;
  }

  #renderProblems(): TemplateResult {
    const label = this.#language.words.say('dismissProblems');
    const note = ({ target }: Event): void => {
      this.problems = (target as HTMLSlotElement).assignedElements().length ? 'shown' : 'none';
    };
    const dismiss = (): void => {
      this.problems = 'dismissed';
      this.renderRoot.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
    };
    return html`<div class="problems ${this.problems}">
      <slot name="problems" @slotchange=${note}></slot>
      <button type="button" aria-label=${label} title=${label} @click=${dismiss}>${icon(closeIcon)}</button>
    </div>`;
  }

  #renderTabs(): TemplateResult {
    const { words } = this.#language;
    const renderTab = (pane: Pane): TemplateResult =>
      html`<button
        type="button"
        role="tab"
        id="${pane}-tab"
        aria-controls=${pane}
        aria-selected=${pane === this.#selected}
        tabindex=${pane === this.#selected ? 0 : -1}
        @click=${() => (this.chosen = pane)}
      >
        ${words.say(TAB_NAMES[pane])}
        ${pane === 'changes' ? html`<span class="count">${words.number(this.#offered.changedFiles)}</span>` : nothing}
      </button>`;
    return html`<div role="tablist" aria-label=${words.say('pageViews')} @keydown=${this.#moveBetweenTabs}>
      ${repeat(this.#panes, String, renderTab)}
    </div>`;
  }

  #renderPane(pane: Pane, isTab: boolean): TemplateResult {
    const isBehind = pane !== this.#selected;
    return html`<div
      id=${pane}
      class="pane ${isBehind ? 'behind' : ''}"
      role=${isTab ? 'tabpanel' : 'group'}
      aria-label=${this.#language.words.say(TAB_NAMES[pane])}
      tabindex=${ifDefined(pane === 'run' ? undefined : 0)}
      ?inert=${isBehind}
    >
      <slot name=${pane}></slot>
    </div>`;
  }
}
