import { html, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { textFrom } from '../../dom/converters.js';
import { ViewChangeEvent, type ViewSettings } from '../../dom/events.js';
import { stopOf } from '../../dom/focus.js';
import type { ToolTranscript } from '../../elements/tool-transcript/tool-transcript.js';
import '../../language/en/toolbar.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { asFold, kindsIn, withKinds, type Fold, type Kind } from '../../queries/view.js';
import { goTo } from '../../search/entries.js';
import { Search } from '../../search/search.js';
import { baseStyles } from '../../styles/base.styles.js';
import { asFields, parseJson } from '../../text/narrow.js';
import { renderFailureButton, renderSearchField, renderViewMenu } from './controls.js';
import { Failures } from './failures.js';
import { TabExit } from './tab-exit.js';
import { transcriptToolbarStyles } from './transcript-toolbar.styles.js';

const VERSION = 1;

/** Storage may be blocked or full. The toolbar then works without it. */
function readView(key: string): ViewSettings | undefined {
  try {
    const stored = asFields(parseJson(localStorage.getItem(key) ?? ''));
    const fold = asFold(stored.fold);
    return fold && { fold, hide: kindsIn(stored.hide).join(' '), show: kindsIn(stored.show).join(' ') };
  } catch {
    return undefined;
  }
}

function storeView(key: string, settings: ViewSettings): void {
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...settings }));
  } catch {
    // Storage is blocked or full, so the settings last only as long as the page.
  }
}

/**
 * Search, "Next failure" and the View menu for the root around it. It shows what the root holds, and only asks for
 * changes.
 *
 * @tagname transcript-toolbar
 * @slot - Controls of your own, at the end of the bar.
 * @csspart bar - The row of controls.
 * @csspart button - Each button.
 * @csspart menu - The View menu: the fold level and the visibility switches.
 * @csspart search - The search field.
 */
export class TranscriptToolbar extends LitElement {
  static override styles = [baseStyles, transcriptToolbarStyles];

  /** Keeps the reader's settings in `localStorage` under this key. */
  @property({ attribute: 'storage-key' }) storageKey = '';

  readonly #place: Place = new Place(this, { onLink: () => this.#link() });
  readonly #language = new NearestLanguage(this);
  readonly #exit = new TabExit(this);
  readonly #search = new Search(
    this.#place,
    () => this.#language.words,
    (stops) => (this.#exit.stops = stops),
  );
  readonly #failures = new Failures(this.#place);
  #restored?: { readonly key: string; readonly root: Element };
  /** The settings when the toolbar connected. A write since then beats what was stored. */
  #initial?: string;

  get #root(): ToolTranscript | undefined {
    return this.#place.ancestors.map(({ host }) => host).find((host): host is ToolTranscript => 'requestView' in host);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#initial = this.#writtenSettings();
  }

  #writtenSettings(): string | undefined {
    const root = this.closest('tool-transcript');
    return root?.hasUpdated === undefined ? undefined : [root.fold, root.hide, root.show].join();
  }

  protected override updated(changed: PropertyValues): void {
    const key = textFrom(this.storageKey);
    const root = this.#root;
    if (!key || !root || (key === this.#restored?.key && root === this.#restored.root)) return;
    const wasWritten =
      !this.#restored &&
      changed.get('storageKey') === undefined &&
      (this.#initial ?? this.#writtenSettings()) !== this.#writtenSettings();
    this.#restored = { key, root };
    const stored = readView(key);
    if (stored && !wasWritten) root.requestView(stored);
  }

  get #settings(): ViewSettings {
    return { fold: this.#place.view.fold, hide: textFrom(this.#root?.hide), show: textFrom(this.#root?.show) };
  }

  #request(change: Partial<ViewSettings>): void {
    const root = this.#root;
    const wanted = { ...this.#settings, ...change };
    if (!root) this.dispatchEvent(new ViewChangeEvent(wanted));
    else if (root.requestView(change) && this.storageKey) storeView(textFrom(this.storageKey), wanted);
    // If the root refuses the change, drawing again resets the checkbox.
    this.requestUpdate();
  }

  #setShown(kinds: readonly Kind[], shown: boolean): void {
    this.#request(withKinds(this.#settings, kinds, shown, this.#place.ancestors.at(-1)?.parent?.view));
  }

  async #showNextFailure(): Promise<void> {
    const next = this.#failures.next();
    if (!next) return;
    if (next.hiddenBy.length) this.#setShown(next.hiddenBy, true);
    // The focus stays on the button, to be pressed again.
    const block = await goTo(next, this.#place.scope, false);
    if (block) this.#exit.stops = [stopOf(block), block];
  }

  #link(): () => void {
    const { scope } = this.#place;
    scope.toolbar ??= this;
    const stopCounting = this.#failures.start();
    return () => {
      stopCounting();
      if (scope.toolbar === this) scope.toolbar = undefined;
    };
  }

  protected override render(): unknown {
    const { words } = this.#language;
    const { fold, hidden } = this.#place.view;
    const setFold = (level: Fold): void => this.#request({ fold: level });
    const setShown = (kind: Kind, shown: boolean): void => this.#setShown([kind], shown);
    const isOnFailures = this.renderRoot.querySelector('.failure:focus') !== null;
    return html`<div class="room">
      <div part="bar" class="bar" role="group" aria-label=${words.say('toolbar')}>
        ${renderSearchField(this.#search, words)}
        ${renderFailureButton(this.#failures, isOnFailures, () => void this.#showNextFailure(), words)}
        ${renderViewMenu({ fold, hidden, setFold, setShown }, words)}
        <slot></slot>
        ${this.#exit.render()}
      </div>
    </div>`;
  }
}
