import { html, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { baseStyles } from '../../styles/base.styles.js';
import circleAlert from 'lucide/dist/esm/icons/circle-exclamation-point.mjs';
import { icon } from '../../content/icon.js';
import { FOLDS, withKind, type Kind } from '../../queries/view.js';
import { bringIntoView } from '../../controllers/search/bring-into-view.js';
import { entriesAround } from '../../controllers/search/entries.js';
import { Search } from '../../controllers/search/search.js';
import { ViewChangeEvent, type ViewSettings } from '../../controllers/events.js';
import { rowButtonOf } from '../../controllers/row-focus.js';
import { renderSearchField } from './search-field.js';
import { renderShowMenu } from './show-menu.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import type { ToolTranscript } from '../../elements/tool-transcript/tool-transcript.js';
import { textFrom } from '../../controllers/values.js';
import { readView, storeView } from './stored-view.js';
import { transcriptToolbarStyles } from './transcript-toolbar.styles.js';

const FOLD_NAMES = { line: 'foldLine', header: 'foldHeader', full: 'foldFull' } as const;

/**
 * The fold level, the visibility switches, search and "next failure" for the root around it. It shows what the root
 * holds, and only asks for changes.
 *
 * @tagname transcript-toolbar
 * @slot - Controls of your own, at the end of the bar.
 * @csspart button - Each button.
 * @csspart menu - The list of visibility switches.
 * @csspart search - The search field.
 */
export class TranscriptToolbar extends LitElement {
  static override styles = [baseStyles, transcriptToolbarStyles];

  /** Keeps the reader's settings in `localStorage` under this key. */
  @property({ attribute: 'storage-key' }) storageKey = '';

  readonly #place = new Place(this);
  readonly #language = new NearestLanguage(this);
  readonly #search = new Search(this.#place, () => this.#root ?? this.parentElement ?? undefined);
  #restored?: { readonly key: string; readonly root: Element };
  #failure?: { readonly position: number; readonly count: number };
  #lastFailure?: object;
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
    // A switch that the root refused goes back.
    this.requestUpdate();
  }

  #setShown(kind: Kind, shown: boolean): void {
    const change = withKind(this.#settings, kind, shown);
    const isHiddenAbove = this.#place.ancestors.at(-1)?.parent?.view.hidden.includes(kind);
    this.#request(shown && isHiddenAbove ? { ...change, show: `${change.show} ${kind}`.trim() } : change);
  }

  async #showNextFailure(): Promise<void> {
    const failures = [...entriesAround(this.#place)].filter(({ status }) => status === 'error');
    const index = (failures.findIndex(({ subject }) => subject === this.#lastFailure) + 1) % failures.length;
    const next = failures[index];
    this.#failure = { position: index + 1, count: failures.length };
    this.requestUpdate();
    this.#lastFailure = next?.subject;
    if (!next) return;
    if (next.isHidden) this.#setShown('subagent-activity', true);
    this.#place.scope.following?.pause();
    const call = (await next.reveal())?.element;
    if (call) bringIntoView(call, () => (rowButtonOf(call) ?? call).getBoundingClientRect());
  }

  get #remark(): string {
    const { words } = this.#language;
    const failure = this.#failure;
    if (!failure || this.#search.query) return '';
    return failure.count ? words.say('failurePosition', failure) : words.say('noFailures');
  }

  protected override render(): unknown {
    const { words } = this.#language;
    const { fold, hidden } = this.#place.view;
    const nextFailure = words.say('nextFailure');
    return html`<div class="bar" role="group" aria-label=${words.say('toolbar')}>
      <div class="folds" role="group" aria-label=${words.say('foldLevel')}>
        ${FOLDS.map(
          (level) =>
            html`<button
              type="button"
              part="button"
              aria-pressed=${level === fold}
              @click=${() => this.#request({ fold: level })}
            >
              ${words.say(FOLD_NAMES[level])}
            </button>`,
        )}
      </div>
      ${renderShowMenu(hidden, (kind, shown) => this.#setShown(kind, shown), words)}
      <div class="review">
        ${renderSearchField(this.#search, this.#remark, words)}
        <button
          type="button"
          part="button"
          class="control failure"
          aria-label=${nextFailure}
          title=${nextFailure}
          @click=${() => this.#showNextFailure()}
        >
          ${icon(circleAlert)}
        </button>
      </div>
      <slot></slot>
    </div>`;
  }
}
