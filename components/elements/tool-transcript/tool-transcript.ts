import {
  html,
  LitElement,
  nothing,
  type PropertyValues,
  type ReactiveController,
  type ReactiveElement,
  type TemplateResult,
} from 'lit';
import { property } from 'lit/decorators.js';
import arrowDown from 'lucide/dist/esm/icons/arrow-down.mjs';
import shieldQuestion from 'lucide/dist/esm/icons/shield-question-mark.mjs';
import { icon } from '../../content/icon.js';
import { Place } from '../../context/place.js';
import { Scope, type Requests } from '../../context/scope.js';
import type { Entry } from '../../context/searchable.js';
import { Announcer } from '../../controllers/announcer.js';
import { Follow } from '../../controllers/follow.js';
import { reflectedText, textFrom } from '../../dom/converters.js';
import { ViewChangeEvent, type ViewSettings } from '../../dom/events.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import type { Usage } from '../../model/items.js';
import { toComments, type DiffComment } from '../../queries/comments.js';
import { asFold, withKinds, type Fold } from '../../queries/view.js';
import { byReadingOrder, entriesAround, goTo, showBlock } from '../../search/entries.js';
import { baseStyles } from '../../styles/base.styles.js';
import { asFields, asText, withoutGaps } from '../../text/narrow.js';
import { RootFocus } from './root-focus.js';
import { toolTranscriptStyles } from './tool-transcript.styles.js';

/** Knows which of the requests that wait for the reader are off the screen. */
class UnseenRequests implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #requests: Requests;
  /** For the screen, and for the root's own box while its bottom is covered: the requests that are outside it. */
  readonly #outside = new Map<IntersectionObserver, Set<Element>>();
  #covered = 0;

  constructor(host: ReactiveElement, requests: Requests) {
    this.#host = host;
    this.#requests = requests;
    host.addController(this);
    requests.onChange = (approval, isWaiting) => {
      for (const [observer, outside] of this.#outside) {
        if (isWaiting) observer.observe(approval);
        else observer.unobserve(approval);
        if (outside.delete(approval)) host.requestUpdate();
      }
    };
  }

  /** In reading order. */
  get approvals(): Element[] {
    return [...new Set([...this.#outside.values()].flatMap((outside) => [...outside]))].sort(byReadingOrder);
  }

  cover(height: number): void {
    if (height === this.#covered) return;
    this.#covered = height;
    this.hostDisconnected();
    if (this.#host.isConnected) this.hostConnected();
  }

  hostConnected(): void {
    for (const root of this.#covered ? [null, this.#host] : [null]) {
      const outside = new Set<Element>();
      const note = (records: IntersectionObserverEntry[]): void => {
        for (const { target, isIntersecting } of records) {
          if (!isIntersecting && this.#requests.waiting.has(target)) outside.add(target);
          else outside.delete(target);
        }
        this.#host.requestUpdate();
      };
      const observer = new IntersectionObserver(note, { root, rootMargin: `0px 0px ${-this.#covered}px` });
      this.#outside.set(observer, outside);
      for (const approval of this.#requests.waiting) observer.observe(approval);
    }
  }

  hostDisconnected(): void {
    for (const observer of this.#outside.keys()) observer.disconnect();
    this.#outside.clear();
  }
}

/**
 * The root of a transcript. It holds the view settings, pairs results with calls, and scrolls when given a height.
 *
 * @tagname tool-transcript
 * @slot - Messages, calls and results, or a toolbar and a feed.
 * @fires {ViewChangeEvent} tb-view-change - A control asks for other settings. Cancel it to keep them as they are.
 * @fires {CommentEvent} tb-comment - The reader saved a comment on a diff, new or edited.
 * @fires {CommentDeleteEvent} tb-comment-delete - The reader deleted a comment.
 * @csspart jump - The "Jump to latest" button.
 * @csspart waiting - The button that leads to a request which waits off the screen.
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
  /** Rows and messages show their time, where the source gives it. Each minute is said once. */
  @property({ type: Boolean, reflect: true }) times = false;
  /** A turn's changed files offer Review, which sends `tb-review`. */
  @property({ type: Boolean, reflect: true }) reviewable = false;
  /** Lets the reader comment on the lines of diffs, which sends `tb-comment`. */
  @property({ type: Boolean, reflect: true }) comments = false;
  /** Paths under this folder are shown relative to it. A feed finds it by itself. */
  @property() cwd = '';
  /** What the whole run took, if its `turn-summary` tags do not hold all of it. `transcript-usage` shows it. JSON as an attribute. */
  @property({ type: Object }) usage?: Usage;

  readonly #scope = new Scope();
  readonly #place: Place = new Place(this, { provides: true, scope: this.#scope, overrides: () => this });
  readonly #language = new NearestLanguage(this);
  readonly #announcer = new Announcer(this, this.#language);
  readonly #following = new Follow(this, this.#scope.requests.waiting);
  readonly #unseen = new UnseenRequests(this, this.#scope.requests);
  readonly #focus = new RootFocus(this, this.#scope);
  /** The event that the root itself is sending. */
  #ownRequest?: Event;
  #lastShown?: WeakRef<object>;

  constructor() {
    super();
    this.#scope.following = this.#following;
    this.#scope.announce = this.#announcer.announce;
    this.#scope.shown.subscribe((change) => change === 'transcript' && this.#noteTranscript());
    this.addEventListener('tb-view-change', (event) => this.#applyViewChange(event));
  }

  /** The comments that are shown: those that were set here, with the reader's changes since. */
  get commentList(): readonly DiffComment[] {
    return this.#scope.comments.list;
  }

  @property({ attribute: false })
  set commentList(list: readonly DiffComment[] | undefined) {
    if (list || this.commentList.length) this.#scope.comments.supply(toComments(list));
  }

  /**
   * Opens a call or any other block and the path to it, and scrolls there. With `focus`, the keyboard goes there too.
   * Resolves to whether anything has that id.
   */
  async reveal(id: string, { focus = false }: { focus?: boolean } = {}): Promise<boolean> {
    await this.updateComplete;
    return this.#revealFirst((entry) => entry.id === id, focus);
  }

  /** @internal As `reveal` with `focus`, for a hand-written block, which may have no id. */
  async revealBlock(block: HTMLElement): Promise<void> {
    if (!(await this.#revealFirst(({ subject }) => subject === block, true))) showBlock(block, this.#scope, true);
  }

  async #revealFirst(isWanted: (entry: Entry) => boolean, focus: boolean): Promise<boolean> {
    for (const entry of entriesAround(this.#place)) {
      if (!isWanted(entry)) continue;
      if (entry.hiddenBy.length) this.requestView(withKinds(this, entry.hiddenBy, true, this.#place.parent?.view));
      await goTo(entry, this.#scope, focus);
      return true;
    }
    return false;
  }

  /** Goes to the end. With `follow`, the view then stays there. */
  scrollToEnd(): void {
    this.#following.goToEnd();
  }

  /** @internal A composer hides this many pixels at the bottom. */
  noteCover(height: number): void {
    this.#unseen.cover(height);
  }

  /** @internal Takes other settings unless a listener cancels that, and says whether it did. */
  requestView(change: Partial<ViewSettings>): boolean {
    const settings = { fold: this.#place.view.fold, hide: textFrom(this.hide), show: textFrom(this.show), ...change };
    if (!this.dispatchEvent((this.#ownRequest = new ViewChangeEvent(settings)))) return false;
    Object.assign(this, change);
    return true;
  }

  /** A control of the app's asks in the same way as the toolbar, and may name only some of the settings. */
  #applyViewChange(event: ViewChangeEvent): void {
    if (event === this.#ownRequest || event.composedPath().find((at) => at instanceof ToolTranscript) !== this) return;
    const { fold, hide, show } = asFields(event.detail);
    const change = withoutGaps({ fold: asFold(fold), hide: asText(hide), show: asText(show) });
    // Listeners further up have yet to say whether they cancel it.
    queueMicrotask(() => event.defaultPrevented || Object.assign(this, change));
  }

  /** Another run is followed afresh. If the reader has been in it, the feed then finds their place. */
  #noteTranscript(): void {
    const { transcript } = this.#scope.shown;
    if (!transcript) return;
    if (this.#lastShown && this.#lastShown.deref() !== transcript) this.#following.resume();
    this.#lastShown = new WeakRef(transcript);
  }

  #jumpToLatest(): void {
    void this.#focus.focusLastInView();
    this.scrollToEnd();
  }

  #jumpTo(approval: Element): void {
    this.#following.pause();
    showBlock(approval.closest('tool-call') ?? (approval as HTMLElement), this.#scope, true);
  }

  protected override updated(changed: PropertyValues<this>): void {
    const { comments } = this.#scope;
    if (Boolean(this.comments) !== Boolean(comments.root)) {
      comments.root = this.comments ? this : undefined;
      comments.notify();
    }
    if (changed.get('follow') !== undefined) this.#following.resume();
  }

  /** The dock comes first for the keyboard, which could never get past the rows of a long run. */
  protected override render(): unknown {
    return html`<div class="frame">
        <div class="dock">${this.#renderWaiting()}${this.#following.isBehind ? this.#renderJump() : nothing}</div>
        <div class="content">
          <slot></slot>
          <div class="end" tabindex="-1"></div>
        </div>
      </div>
      ${this.#announcer.render()}`;
  }

  #renderJump(): TemplateResult {
    return html`<button type="button" part="jump" class="jump" @click=${() => this.#jumpToLatest()}>
      ${icon(arrowDown)}<span>${this.#language.words.say('jumpToLatest')}</span>
    </button>`;
  }

  #renderWaiting(): unknown {
    const { approvals } = this.#unseen;
    const [first] = approvals;
    if (!first) return nothing;
    return html`<button type="button" part="waiting" class="waiting" @click=${() => this.#jumpTo(first)}>
      ${icon(shieldQuestion)}<span>${this.#language.words.say('requestsWaiting', { count: approvals.length })}</span>
    </button>`;
  }
}
