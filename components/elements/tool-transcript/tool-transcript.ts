import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import arrowDown from 'lucide/dist/esm/icons/arrow-down.mjs';
import { icon } from '../../content/icon.js';
import { Place } from '../../context/place.js';
import { Scope } from '../../context/scope.js';
import { withKind, type Fold } from '../../queries/view.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import { Announcer } from '../../controllers/announcer.js';
import { bringIntoView } from '../../controllers/search/bring-into-view.js';
import { entriesAround } from '../../controllers/search/entries.js';
import { ViewChangeEvent, type ViewSettings } from '../../controllers/events.js';
import { reflectedText, textFrom } from '../../controllers/values.js';
import { Follow } from '../../controllers/follow.js';
import { toolTranscriptStyles } from './tool-transcript.styles.js';

/**
 * The root of a transcript. It holds the view settings, pairs results with calls, and scrolls when given a height.
 *
 * @tagname tool-transcript
 * @slot - Messages, calls and results, or a toolbar and a feed.
 * @fires {ViewChangeEvent} tb-view-change - A control asks for other settings. Cancel it to keep them as they are.
 * @csspart jump - The "Jump to latest" button.
 */
export class ToolTranscript extends LitElement {
  static override styles = [baseStyles, toolTranscriptStyles];

  /** How much of each block shows: `line`, `header` or `full`. */
  @property(reflectedText) fold: Fold = 'header';
  /** Kinds of block to hide: `thinking`, `subagent-prompt`, `subagent-activity`, `notices`. */
  @property(reflectedText) hide = '';
  /** Kinds of block to show, though a root around this one hides them. */
  @property(reflectedText) show = '';
  /** Keeps the view at the bottom, until the reader scrolls up or opens a block. */
  @property({ type: Boolean, reflect: true }) follow = false;
  /** Loads remote images and media without asking. */
  @property({ type: Boolean, reflect: true, attribute: 'remote-media' }) remoteMedia = false;
  /** Makes paths buttons, which send `tb-open-path`. */
  @property({ type: Boolean, reflect: true, attribute: 'path-links' }) pathLinks = false;
  /** Approvals offer no buttons: for a recording, or a run that someone else answers. */
  @property({ type: Boolean, reflect: true, attribute: 'read-only' }) readOnly = false;
  /** Rows and messages show their time, where the source gives it. */
  @property({ type: Boolean, reflect: true }) times = false;
  /** Paths under this folder are shown relative to it. A feed finds it by itself. */
  @property() cwd = '';

  readonly #scope = new Scope();
  readonly #place: Place = new Place(this, { provides: true, scope: this.#scope, overrides: () => this });
  readonly #language = new NearestLanguage(this);
  readonly #announcer = new Announcer(this, this.#language);
  readonly #following = new Follow(this);

  constructor() {
    super();
    this.#scope.following = this.#following;
    this.#scope.announce = this.#announcer.announce;
  }

  /** Opens a call and the path to it, and scrolls there. Resolves to whether the call exists. */
  async reveal(callId: string): Promise<boolean> {
    await this.updateComplete;
    for (const entry of entriesAround(this.#place)) {
      if (entry.callId !== callId) continue;
      if (entry.isHidden) this.requestView(withKind(this, 'subagent-activity', true));
      this.#following.pause();
      const call = (await entry.reveal())?.element;
      if (call) bringIntoView(call, () => call.getBoundingClientRect());
      return true;
    }
    return false;
  }

  /** @internal Takes other settings unless a listener cancels that, and says whether it did. */
  requestView(change: Partial<ViewSettings>): boolean {
    const settings = { fold: this.#place.view.fold, hide: textFrom(this.hide), show: textFrom(this.show), ...change };
    if (!this.dispatchEvent(new ViewChangeEvent(settings))) return false;
    Object.assign(this, change);
    return true;
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.get('follow') !== undefined) this.#following.resume();
  }

  protected override render(): unknown {
    const jump = html`<button type="button" part="jump" class="jump" @click=${() => this.#following.resume()}>
      ${icon(arrowDown)}${this.#language.words.say('jumpToLatest')}
    </button>`;
    return html`<div class="content"><slot></slot></div>
      <div class="dock">${this.#following.isBehind ? jump : nothing}</div>
      ${this.#announcer.render()}`;
  }
}
