import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { join } from 'lit/directives/join.js';
import { live } from 'lit/directives/live.js';
import { dataFrom, textFrom } from '../../dom/converters.js';
import '../../language/en/views.js';
import '../../language/en/sessions.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import {
  dayName,
  filterSessions,
  MOST_MATCHES_SHOWN,
  sessionLines,
  snippetPieces,
  toSessions,
  type ListedSession,
  type SessionFilters,
  type SessionLine,
  type ShownSession,
} from '../../queries/session-lines.js';
import { baseStyles } from '../../styles/base.styles.js';
import { CompareSessionsEvent, OpenSessionEvent } from './session-events.js';
import { sessionListStyles } from './session-list.styles.js';
import { SessionWindow } from './session-window.js';

const CHOICE_WORDS = {
  agent: { name: 'sessionsAgent', all: 'sessionsAllAgents' },
  project: { name: 'sessionsProject', all: 'sessionsAllProjects' },
} as const;

type Choice = keyof typeof CHOICE_WORDS;

/**
 * The sessions that it is given, by day and newest first, with filters. Only those in view are drawn.
 *
 * @tagname session-list
 * @slot empty - What is shown while there is no session.
 * @fires {OpenSessionEvent} tb-open-session - The reader pressed a session, or one of its matches.
 * @fires {CompareSessionsEvent} tb-compare-sessions - The reader picked two sessions, with `selectable`.
 * @csspart filters - The filters, and the Compare button.
 * @csspart list - The box that scrolls.
 * @csspart day - The name of a day.
 * @csspart session - The button that stands for a session.
 * @csspart match - The button that stands for a search hit.
 * @csspart empty - What is said when there is nothing to list.
 */
export class SessionList extends LitElement {
  static override styles = [baseStyles, sessionListStyles];

  /** Each is `{ id, title, agent, cwd, updatedAt, isWorking, matches }`, and needs only its `id`. JSON as an attribute. */
  @property() sessions: readonly ListedSession[] | string = [];
  /** The `id` of the session that is open. */
  @property() current = '';
  /** The text that was searched for, which is marked in the snippets of `matches`. */
  @property() query = '';
  /** Offers Compare, with which the reader picks two sessions. */
  @property({ type: Boolean }) selectable = false;

  readonly #language = new NearestLanguage(this);
  readonly #window = new SessionWindow(this);
  #all: readonly ShownSession[] = [];
  #names: Record<Choice, string[]> = { agent: [], project: [] };
  #filters: SessionFilters = { text: '', agent: '', project: '' };
  #shownCount = 0;
  /** Set while the reader picks sessions to compare. */
  #picking?: { readonly first?: string };
  #midnight?: ReturnType<typeof setTimeout>;

  get #currentKey(): string {
    return `session ${textFrom(this.current)}`;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#redrawEachMidnight();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#midnight);
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#window.noteState();
    if (!this.selectable) this.#picking = undefined;
    if (changed.has('sessions')) this.#takeSessions();
    if (changed.has('query')) this.#window.scrollToStart();
    if (changed.has('current')) this.#window.show(this.#currentKey);
  }

  protected override render(): unknown {
    const { words } = this.#language;
    const isEmpty = this.#all.length === 0;
    const hint = this.#picking && words.say(this.#picking.first ? 'sessionsPickSecond' : 'sessionsPickFirst');
    const note = this.#shownCount === 0 ? words.say('sessionsNoneMatch') : hint;
    return html`${isEmpty ? nothing : this.#renderFilters()}
      <p class="note" role="status">${isEmpty ? nothing : (note ?? nothing)}</p>
      ${isEmpty ? html`<slot name="empty"><p part="empty" class="empty">${words.say('sessionsEmpty')}</p></slot>` : nothing}
      ${this.#window.render(words.say('sessionsName'), this.#currentKey, (line, tabIndex) => this.#renderLine(line, tabIndex))}`;
  }

  #takeSessions(): void {
    const all = (this.#all = toSessions(dataFrom(this.sessions)));
    const { compare } = new Intl.Collator(this.#language.words.lang);
    const namesOf = (choice: Choice): string[] =>
      [...new Set(all.map((each) => each[choice]))].filter(Boolean).sort(compare);
    this.#names = { agent: namesOf('agent'), project: namesOf('project') };
    this.#layOut();
  }

  #layOut(): void {
    const shown = filterSessions(this.#all, this.#filters);
    this.#shownCount = shown.length;
    this.#window.setLines(sessionLines(shown));
  }

  #filter(name: keyof SessionFilters, { target }: Event): void {
    this.#filters = { ...this.#filters, [name]: (target as HTMLInputElement | HTMLSelectElement).value };
    this.#window.noteState();
    this.#layOut();
    this.#window.scrollToStart();
    this.requestUpdate();
  }

  #renderFilters(): TemplateResult {
    const { words } = this.#language;
    const label = words.say('sessionsFilter');
    const canCompare = this.selectable && (this.#all.length > 1 || this.#picking);
    return html`<div part="filters" class="filters" @keydown=${this.#cancelOnEscape}>
      <div class="text">
        <input
          type="search"
          aria-label=${label}
          placeholder=${label}
          .value=${live(this.#filters.text)}
          @input=${(event: Event) => this.#filter('text', event)}
          @keydown=${this.#enterList}
        />
        ${
          canCompare
            ? html`<button
                type="button"
                class="compare"
                aria-pressed=${this.#picking !== undefined}
                @click=${() => this.#setPicking(this.#picking ? undefined : {})}
              >
                ${words.say('sessionsCompare')}
              </button>`
            : nothing
        }
      </div>
      ${this.#renderChoice('agent')} ${this.#renderChoice('project')}
    </div>`;
  }

  #renderChoice(choice: Choice): unknown {
    const { words } = this.#language;
    const chosen = this.#filters[choice];
    const known = this.#names[choice];
    if (known.length === 0 && !chosen) return nothing;
    // A choice stays on offer after its last session has gone, so that the reader sees why nothing is listed.
    const names = !chosen || known.includes(chosen) ? known : [chosen, ...known];
    return html`<select
      class=${chosen ? 'chosen' : ''}
      aria-label=${words.say(CHOICE_WORDS[choice].name)}
      @change=${(event: Event) => this.#filter(choice, event)}
    >
      <option value="" .selected=${live(!chosen)}>${words.say(CHOICE_WORDS[choice].all)}</option>
      ${names.map((name) => html`<option value=${name} .selected=${live(name === chosen)}>${name}</option>`)}
    </select>`;
  }

  #renderLine(line: SessionLine, tabIndex: number): TemplateResult {
    const { kind, session, match } = line;
    if (kind === 'day') return html`<p part="day">${dayName(session.time, Date.now(), this.#language.words)}</p>`;
    const isSession = kind === 'session';
    const pieces = match && snippetPieces(match.snippet, textFrom(this.query));
    const snippet = pieces?.map((piece, index) => (index % 2 ? html`<mark>${piece}</mark>` : piece));
    return html`<button
      type="button"
      part=${kind}
      tabindex=${tabIndex}
      aria-current=${line.key === this.#currentKey ? 'true' : 'false'}
      aria-pressed=${ifDefined(isSession && this.#picking ? this.#picking.first === session.id : undefined)}
      @click=${() => this.#press(line)}
      @keydown=${this.#cancelOnEscape}
    >
      ${isSession ? this.#renderSession(session) : html`<span class="snippet" dir="auto">${snippet}</span>`}
    </button>`;
  }

  #renderSession({ title, agent, project, time, isWorking, matches }: ShownSession): TemplateResult {
    const { words } = this.#language;
    const clock = time !== undefined && html`<time datetime=${new Date(time).toISOString()}>${words.time(time)}</time>`;
    const names = [agent, project].map((name) => name && html`<bdi>${name}</bdi>`);
    const count = matches.length > MOST_MATCHES_SHOWN && words.say('countMatches', { count: matches.length });
    const facts = isWorking
      ? [html`<span class="dot"></span>${words.say('stateWorking')}`, ...names, clock, count]
      : [clock, ...names, count];
    return html`<span class="title" title=${title}><bdi>${title || words.say('sessionsUntitled')}</bdi></span>
      <span class="facts">${join(facts.filter(Boolean), ' · ')}</span>`;
  }

  #press({ session: { id, given, matches }, match = matches[0] }: SessionLine): void {
    if (this.#picking) return this.#pick(id, this.#picking.first);
    const itemId = match?.itemId;
    this.dispatchEvent(new OpenSessionEvent({ id, session: given, ...(itemId && { itemId }) }));
  }

  #pick(id: string, first: string | undefined): void {
    if (first === undefined || first === id) return this.#setPicking(first ? {} : { first: id });
    this.#setPicking(undefined);
    this.dispatchEvent(new CompareSessionsEvent([first, id]));
  }

  #setPicking(picking: { readonly first?: string } | undefined): void {
    this.#picking = picking;
    this.requestUpdate();
  }

  readonly #cancelOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !this.#picking) return;
    event.preventDefault();
    event.stopPropagation();
    this.#setPicking(undefined);
  };

  readonly #enterList = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowDown' || event.isComposing) return;
    event.preventDefault();
    this.#window.focusFirst();
  };

  /** Today becomes Yesterday. */
  #redrawEachMidnight(): void {
    this.requestUpdate();
    this.#midnight = setTimeout(() => this.#redrawEachMidnight(), new Date().setHours(24, 0, 1) - Date.now());
  }
}
