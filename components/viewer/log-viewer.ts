import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { keyed } from 'lit/directives/keyed.js';
import drawerIcon from 'lucide/dist/esm/icons/panel-left.mjs';
import searchIcon from 'lucide/dist/esm/icons/search.mjs';
import { icon } from '../content/icon.js';
import { roomBelow } from '../dom/scrolling.js';
import { itemNamedBy } from '../export/address.js';
import '../language/en/viewer.js';
import { NearestLanguage } from '../language/nearest-language.js';
import type { Words } from '../language/words.js';
import { headingOf, pageTitle } from '../queries/heading.js';
import { maskSecrets } from '../queries/redaction/redact.js';
import type { ListedSession } from '../queries/session-lines.js';
import { logAt } from '../sessions/log-files.js';
import type { Transcript } from '../transcript/transcript.js';
import type { CompareSessionsEvent, OpenSessionEvent } from '../views/session-list/session-events.js';
import type { TranscriptPage } from '../views/transcript-page/transcript-page.js';
import { HitMark } from './hit-mark.js';
import { Visit } from './last-visit.js';
import { logViewerStyles } from './log-viewer.styles.js';
import { Navigation } from './navigation.js';
import type { OpenRun } from './open-run.js';
import { droppedFiles } from './picked-files.js';
import { renderDamaged, renderProblems, renderRefused } from './problems.js';
import { ServedSessions } from './served-sessions.js';
import { renderPickers, renderWelcome } from './welcome.js';

/** Below it, the sessions are in a drawer. */
const NARROW = '(width < 50rem)';

/**
 * The page of logs: sessions at the left, and a run or a comparison at the right. It opens the files that it is given,
 * and keeps the document's address and title. It is a whole page, so it draws in the light DOM.
 *
 * @internal
 * @tagname log-viewer
 */
export class LogViewer extends LitElement {
  /** The page comes from `tool-blocks serve`, which it asks for sessions. It is read when the element connects. */
  @property({ type: Boolean }) served = false;
  /** How the save dialog gets what a saved page is made of. */
  @property({ attribute: false }) loadAssets: TranscriptPage['loadAssets'];

  @state() private isNarrow = false;
  @state() private query = '';

  readonly #language = new NearestLanguage(this);
  readonly #hitMark = new HitMark();
  #connection = new AbortController();
  #navigation!: Navigation;
  #served?: ServedSessions | undefined;
  #shown?: { readonly transcript: Transcript; readonly visit: Visit; readonly end: AbortController } | undefined;

  get #words(): Words {
    return this.#language.words;
  }

  get #page(): TranscriptPage | null {
    return this.querySelector('transcript-page');
  }

  protected override createRenderRoot(): HTMLElement {
    const { styleSheet } = logViewerStyles;
    if (styleSheet && !document.adoptedStyleSheets.includes(styleSheet)) document.adoptedStyleSheets.push(styleSheet);
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    const update = (): void => this.requestUpdate();
    this.#served = this.served ? new ServedSessions(signal, update) : undefined;
    this.#navigation = new Navigation(this.served, signal, update);
    const narrow = matchMedia(NARROW);
    this.isNarrow = narrow.matches;
    narrow.addEventListener('change', () => (this.isNarrow = narrow.matches), { signal });
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      document.addEventListener(type, (event) => this.#takeDrag(event), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.abort();
    this.#shown?.end.abort();
    this.#shown = undefined;
  }

  #takeDrag(event: DragEvent): void {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') void this.#navigation.pick(droppedFiles(dataTransfer));
  }

  #open(ids: readonly string[], itemId?: string): void {
    this.querySelector<HTMLElement>('nav:popover-open')?.hidePopover();
    if (this.#navigation.open(ids, itemId) && itemId && this.#page) void this.#reveal(this.#page, itemId);
  }

  async #reveal({ root }: TranscriptPage, id: string): Promise<boolean> {
    const isFound = await root.reveal(id);
    if (isFound) await this.#hitMark.show(root, id, this.query, this.#words);
    return isFound;
  }

  #search({ target }: Event): void {
    const query = (target as HTMLInputElement).value.trim();
    if (query === this.query) return;
    this.#hitMark.clear();
    void this.#served?.find((this.query = query));
  }

  /** Asks the server again for whatever it has stopped answering. */
  reconnect(): void {
    this.#served?.reconnect();
    if (this.#served?.search?.state === 'failed') void this.#served.find(this.query);
    for (const run of this.#navigation.runs) run.reconnect?.();
  }

  protected override update(changed: PropertyValues): void {
    const focused = this.contains(document.activeElement) ? document.activeElement : null;
    super.update(changed);
    // The button that opened a run may have gone with the welcome.
    if (focused && !focused.isConnected) this.querySelector('main')?.focus();
  }

  protected override updated(): void {
    const [run, other] = this.#navigation.runs;
    const transcript = other ? undefined : run?.transcript;
    const isNew = transcript !== this.#shown?.transcript;
    if (isNew) this.#show(run, transcript);
    const firstNew = this.#shown?.visit.firstNew;
    const feed = this.#page?.root.querySelector('transcript-feed');
    const label = this.#words.say('viewerNew');
    if (feed && (feed.newMark?.item !== firstNew || feed.newMark?.label !== label))
      feed.newMark = firstNew && { item: firstNew, label };
    if (isNew || !transcript) this.nameDocument();
  }

  /** For a document that has written its own title since. */
  nameDocument(): void {
    const words = this.#words;
    const heading = this.#shown && headingOf(this.#shown.transcript);
    const name = this.#navigation.runs.length > 1 ? 'viewerCompare' : this.served ? 'viewerSessions' : 'viewerOpen';
    // A title goes into the browser's history.
    document.title = heading
      ? pageTitle({ ...heading, title: heading.title && maskSecrets(heading.title) }, words)
      : `${words.say(name)} · tool-blocks`;
  }

  /** A run opens at the item in the address, or else where the reader left off, or else at its end if it is live. */
  #show(run: OpenRun | undefined, transcript: Transcript | undefined): void {
    this.#shown?.end.abort();
    this.#shown = undefined;
    this.#hitMark.clear();
    const page = this.#page;
    if (!run || !transcript || !page) return;
    const end = new AbortController();
    const visit = new Visit(run.id, transcript, end.signal, () => this.requestUpdate());
    this.#shown = { transcript, visit, end };
    page.root.follow = run.isLive === true;
    const start = itemNamedBy(location.hash) ?? visit.firstNew?.id;
    if (start !== undefined) void this.#goToStart(page, start, end.signal);
  }

  /** Going to an item stops the following, which must go on if the run's end is in view from there. */
  async #goToStart(page: TranscriptPage, id: string, signal: AbortSignal): Promise<void> {
    const { root } = page;
    await page.updateComplete;
    if (signal.aborted || !(await this.#reveal(page, id))) return;
    if (root.follow && roomBelow(root) < root.clientHeight / 4) root.scrollToEnd();
  }

  protected override render(): unknown {
    const { runs, picked, progress } = this.#navigation;
    const hasSessions = Boolean(this.#served?.sessions.length || picked);
    const isOpen = runs.length > 0;
    return html`<div class="viewer ${this.isNarrow ? 'narrow' : ''} ${isOpen ? 'open' : ''}">
      ${hasSessions || isOpen ? this.#renderSessions(isOpen) : nothing}
      <main tabindex="-1">
        <progress
          id="progress"
          aria-label=${this.#words.say('viewerReading')}
          .value=${progress ?? 0}
          ?hidden=${progress === undefined}
        ></progress>
        ${this.#renderProblems(hasSessions || isOpen)}
        ${isOpen ? this.#renderRuns(runs) : renderWelcome(this.#navigation, this.#served, this.#words)}
      </main>
    </div>`;
  }

  #listed(): readonly ListedSession[] {
    const picked = [...(this.#navigation.picked?.sessions ?? [])].map(([id, { log, prompt, date }]) => {
      const title = prompt?.trim() || log.path.slice(log.folder.length);
      const { isSubagent, format: agent } = log.identity ?? {};
      return { id, title: isSubagent ? this.#words.say('viewerSubagent', { title }) : title, agent, updatedAt: date };
    });
    return this.#served?.search?.hits ?? [...picked, ...(this.#served?.sessions ?? [])];
  }

  #renderSessions(isOpen: boolean): TemplateResult {
    const words = this.#words;
    const served = this.#served;
    const { picked, runs } = this.#navigation;
    return html`<nav
      id="sessions"
      aria-label=${words.say('viewerSessions')}
      popover=${ifDefined(this.isNarrow && isOpen ? 'auto' : undefined)}
    >
      ${served ? this.#renderSearch(served) : nothing}
      <session-list
        selectable
        .sessions=${guard([picked, served?.sessions, served?.search?.hits, words], () => this.#listed())}
        .current=${runs.length === 1 ? (runs[0]?.id ?? '') : ''}
        .query=${this.query}
        @tb-open-session=${({ detail }: OpenSessionEvent) => this.#open([detail.id], detail.itemId)}
        @tb-compare-sessions=${({ detail }: CompareSessionsEvent) => this.#open(detail.ids)}
        ><span slot="empty"></span
      ></session-list>
      <div class="foot">
        ${this.#renderUnread()}
        <p id="position" role="status">${this.#summary()}</p>
        ${isOpen ? renderPickers(this.#navigation, words) : nothing}
      </div>
    </nav>`;
  }

  #renderSearch({ search }: ServedSessions): TemplateResult {
    const words = this.#words;
    const count = search?.hits.length ?? 0;
    const said = {
      searching: 'viewerSearching',
      failed: 'viewerSearchFailed',
      done: count ? 'viewerHits' : 'viewerNoHits',
    } as const;
    const label = words.say('viewerSearch');
    return html`<label class="search">
        ${icon(searchIcon)}<input type="search" aria-label=${label} placeholder=${label} @input=${this.#search} />
      </label>
      <p class="found" role="status">${search ? words.say(said[search.state], { count }) : nothing}</p>`;
  }

  /** The files that the server found, and could not read. */
  #renderUnread(): unknown {
    const problems = this.#served?.problems.map(({ path, message }) => ({ source: path, message })) ?? [];
    if (problems.length === 0) return nothing;
    return html`<div class="problems" tabindex="0">${renderDamaged(problems, this.#words)}</div>`;
  }

  #summary(): string {
    const words = this.#words;
    const { runs, progress } = this.#navigation;
    const [run, other] = runs;
    if (progress !== undefined) return words.say('viewerReading');
    // The count of a run that grows would be read aloud again and again.
    if (!run?.transcript || other || run.isLive !== undefined) return '';
    const { files, transcript } = run;
    const source = files.length > 1 ? words.say('viewerFileCount', { count: files.length }) : files.join();
    return words.say('viewerCallsFrom', { count: transcript.calls.size, source });
  }

  #renderProblems(hasList: boolean): TemplateResult {
    const words = this.#words;
    const { runs, refused, picked } = this.#navigation;
    const problems = runs.flatMap((run) => run.problems);
    const losses = runs.map(({ loss, transcript }) => (loss === 'gone' && !transcript ? undefined : loss));
    const isDisconnected = this.#served?.isDisconnected || losses.includes('disconnected');
    const parts = [
      isDisconnected
        ? html`<p>
            ${words.say('viewerDisconnected')}
            <button type="button" class="button link" @click=${this.reconnect}>${words.say('viewerRetry')}</button>
          </p>`
        : nothing,
      losses.includes('gone') ? html`<p>${words.say('viewerGone')}</p>` : nothing,
      renderProblems(problems, words),
      renderRefused(refused, refused === picked?.refused, words),
    ];
    const hasAny = parts.some((part) => part !== nothing);
    return html`<div
        id="problems"
        class=${hasAny ? 'problems' : ''}
        role="alert"
        tabindex=${ifDefined(hasAny ? 0 : undefined)}
      >
        ${parts}
      </div>
      ${hasList ? nothing : this.#renderUnread()}`;
  }

  #renderDrawerButton(): unknown {
    if (!this.isNarrow) return nothing;
    const label = this.#words.say('viewerSessions');
    return html`<button
      type="button"
      slot="start"
      class="button drawer"
      popovertarget="sessions"
      aria-label=${label}
      title=${label}
    >
      ${icon(drawerIcon)}
    </button>`;
  }

  #renderRuns(runs: readonly OpenRun[]): unknown {
    const [run, other] = runs;
    if (run?.transcript && !other)
      return keyed(
        run.transcript,
        html`<transcript-page
          comments
          saves
          .storageKey=${run.transcript.about.sessionId ?? run.id}
          .saveName=${logAt(run.files[0] ?? '', undefined).stem}
          .loadAssets=${this.loadAssets}
          .transcript=${run.transcript}
          >${this.#renderDrawerButton()}</transcript-page
        >`,
      );
    const words = this.#words;
    const pair = [run?.transcript, other?.transcript];
    const blank = runs.find(({ transcript }) => !transcript);
    const reason = blank?.loss === 'gone' ? 'viewerNotFound' : blank?.isLive ? 'viewerNothingYet' : undefined;
    const note = blank?.progress === undefined ? reason : 'viewerReading';
    return html`<div class="top">
        ${this.#renderDrawerButton()}
        <h1>${words.say(other ? 'viewerCompare' : 'viewerSessions')}</h1>
      </div>
      ${
        blank
          ? html`<p class="blank">${note ? words.say(note) : nothing}</p>`
          : html`<div class="comparison" role="group" aria-label=${words.say('viewerCompare')} tabindex="0">
              <transcript-compare .transcripts=${guard(pair, () => pair)}></transcript-compare>
            </div>`
      }`;
  }
}
