import { html } from 'lit';
import circleAlert from 'lucide/dist/esm/icons/circle-exclamation-point.mjs';
import { icon } from '../../content/icon.js';
import type { Place } from '../../context/place.js';
import { FOLDS, withKind, type Kind } from '../../context/view.js';
import { bringIntoView } from '../../search/bring-into-view.js';
import { entriesUnder } from '../../search/entries.js';
import { Search } from '../../search/search.js';
import { addStyles } from '../../styles/add-styles.js';
import { ViewChangeEvent, type ViewSettings } from '../events.js';
import { rowButtonOf } from '../row-keys.js';
import type { ToolTranscript } from '../tool-transcript/tool-transcript.js';
import { textFrom } from '../values.js';
import { renderSearchField } from './search-field.js';
import { renderShowMenu } from './show-menu.js';
import { storeView } from './stored-view.js';
import { toolbarViewStyles } from './toolbar-view.styles.js';
import type { TranscriptToolbar } from './transcript-toolbar.js';

const FOLD_NAMES = { line: 'foldLine', header: 'foldHeader', full: 'foldFull' } as const;

/** The controls of a `transcript-toolbar`. */
export class ToolbarView {
  readonly #host: TranscriptToolbar;
  readonly #place: Place;
  readonly #root: () => ToolTranscript | undefined;
  readonly #search: Search;
  #failure?: { readonly position: number; readonly count: number };
  #lastFailure?: object;

  constructor(host: TranscriptToolbar, place: Place, root: () => ToolTranscript | undefined) {
    this.#host = host;
    this.#place = place;
    this.#root = root;
    this.#search = new Search(place, () => root() ?? host.parentElement ?? undefined);
    addStyles(host.renderRoot, toolbarViewStyles);
  }

  get #settings(): ViewSettings {
    return { fold: this.#place.view.fold, hide: textFrom(this.#root()?.hide), show: textFrom(this.#root()?.show) };
  }

  #request(change: Partial<ViewSettings>): void {
    const root = this.#root();
    const wanted = { ...this.#settings, ...change };
    if (!root) this.#host.dispatchEvent(new ViewChangeEvent(wanted));
    else if (root.requestView(change) && this.#host.storageKey) storeView(textFrom(this.#host.storageKey), wanted);
    // A switch that the root refused goes back.
    this.#host.requestUpdate();
  }

  #setShown(kind: Kind, shown: boolean): void {
    const change = withKind(this.#settings, kind, shown);
    const isHiddenAbove = this.#place.ancestors.at(-1)?.parent?.view.hidden.includes(kind);
    this.#request(shown && isHiddenAbove ? { ...change, show: `${change.show} ${kind}`.trim() } : change);
  }

  async #showNextFailure(): Promise<void> {
    const root = this.#root() ?? this.#host.parentElement;
    const failures = root
      ? [...entriesUnder(root, { withHidden: true })].filter(({ status }) => status === 'error')
      : [];
    const index = (failures.findIndex(({ subject }) => subject === this.#lastFailure) + 1) % failures.length;
    const next = failures[index];
    this.#failure = { position: index + 1, count: failures.length };
    this.#host.requestUpdate();
    this.#lastFailure = next?.subject;
    if (!next) return;
    if (next.isHidden) this.#setShown('subagent-activity', true);
    this.#place.scope.following?.pause();
    const call = await next.reveal();
    if (call) bringIntoView(call, () => (rowButtonOf(call) ?? call).getBoundingClientRect());
  }

  get #remark(): string {
    const { words } = this.#host.nearestLanguage;
    const failure = this.#failure;
    if (!failure || this.#search.query) return '';
    return failure.count ? words.say('failurePosition', failure) : words.say('noFailures');
  }

  render(): unknown {
    const { words } = this.#host.nearestLanguage;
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
