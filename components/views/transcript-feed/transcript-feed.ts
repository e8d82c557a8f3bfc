import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import { spaces } from '../../styles/tokens.js';
import type { Announcement, Scope } from '../../context/scope.js';
import type { Call, DataItem, Item, Message } from '../../model/items.js';
import type { FormatName } from '../../formats/registry.js';
import type { Transcript } from '../../transcript/transcript.js';
import { Announcer } from '../../controllers/announcer.js';
import type { DecisionEvent } from '../../elements/tool-approval/decision-event.js';
import type { TurnActionEvent } from '../../elements/turn-actions/turn-events.js';
import { textFrom } from '../../dom/converters.js';
import { Drawing } from './drawing.js';
import { entriesOf } from './item-entries.js';
import { Loading } from './loading.js';
import type { MarkSettings } from './new-mark.js';
import { Problems, problemStyles } from './problems.js';
import type { RenderHook, TurnOpener } from './own-content.js';
import { renderError, Visit } from './turn-controls.js';
import { renderWorkingSign, workingSignStyles } from './working-sign.js';

/** The properties that add to the rows. */
const ADDITIONS = [
  'renderHeader',
  'renderActions',
  'renderFooter',
  'renderCall',
  'renderData',
  'turnActions',
  'error',
  'newMark',
];

/**
 * Draws a `Transcript` as the other tags, which it writes into its own light DOM.
 *
 * @tagname transcript-feed
 * @slot - The rows. Nodes of your own among them are left where they are.
 * @fires {ReachStartEvent} tb-reach-start - The reader nears the first row: the time to `prepend` older history.
 * @fires {TurnActionEvent} tb-turn-action - The reader asks to retry, edit, rate or rewind a turn.
 * @cssstate filling - The screen is drawn, and rows beyond it are still being added.
 * @csspart working - The sign of work, while no row shows any.
 * @csspart error - Why the request failed.
 * @csspart problem - Word of a source that failed, or of lines that were skipped.
 */
export class TranscriptFeed extends LitElement {
  static override styles = [
    baseStyles,
    problemStyles,
    workingSignStyles,
    css`
      ::slotted([data-header]:not(:empty)) {
        display: flow-root;
        padding-block: ${spaces(2)} ${spaces(1)};
      }
    `,
  ];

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
  /** What each turn offers, separated by spaces: `copy`, `retry`, `edit`, `rate` and `rewind`. */
  @property({ attribute: 'turn-actions', useDefault: true }) turnActions = '';
  /** A request that failed. It is shown at the end, with Retry, until this is unset. */
  @property() error?: Error | string | undefined;
  /** Draws controls in the row under a turn's answer. It is given the answer's last message, or else the turn's first reply. */
  @property({ attribute: false }) renderFooter?: RenderHook<Item> | undefined;
  /** Draws what stands where a party's turn starts, such as an avatar and a name. It is given the turn's first item. */
  @property({ attribute: false }) renderHeader?: RenderHook<TurnOpener> | undefined;
  /** Draws controls under a message, or at the end of a call's row. */
  @property({ attribute: false }) renderActions?: RenderHook<Message | Call> | undefined;
  /** Draws the body of an open call, in place of its renderer's. */
  @property({ attribute: false }) renderCall?: RenderHook<Call> | undefined;
  /** Draws a data item. */
  @property({ attribute: false }) renderData?: RenderHook<DataItem> | undefined;

  readonly #place: Place = new Place(this, {
    provides: true,
    overrides: () => ({ cwd: this.#inheritedCwd ?? this.transcript?.cwd }),
  });
  readonly #language = new NearestLanguage(this);
  readonly #announcer = new Announcer(this, this.#language);
  /** @internal A page that lists the problems above the run turns this off. */
  listsProblems = true;
  /** @internal Where the reader left off. */
  @state() newMark: MarkSettings['newMark'];

  /** Until then it shows the plain form that a server wrote into it. */
  @state() private hasTakenOver = false;

  readonly #problems = new Problems(this);
  readonly #visits = new WeakMap<Transcript, Visit>();
  #scope?: Scope;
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
    this.addEventListener('tb-decision', (event) => this.#decide(event));
    this.addEventListener('tb-turn-action', (event) => this.#keepAlternative(event));
    this.addEventListener('tb-alternative', ({ target, detail }) =>
      this.#drawing?.showVersion(target, detail.position),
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
    // A feed that is only being moved in the DOM keeps loading.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#loading?.pause();
      this.#drawing?.stop();
      this.#drawing = undefined;
      this.#share(undefined);
    });
  }

  /** A decision that is being sent counts only once it has arrived. */
  #decide(event: DecisionEvent): void {
    const { transcript } = this;
    const { callId, detail } = event;
    transcript?.decide(callId, detail);
    // An event that the app made itself has no such method.
    if (!('onSending' in event)) return;
    event.onSending((sent) => {
      transcript?.reopenApproval(callId);
      // The approval shows a failure itself.
      sent.then(
        () => transcript?.decide(callId, detail),
        () => undefined,
      );
    });
  }

  #keepAlternative(event: TurnActionEvent): void {
    const { action, id } = event.detail;
    const cancel = action === 'rate' ? undefined : this.transcript?.keepAlternative(id);
    if (cancel && 'onRejected' in event) event.onRejected(cancel);
  }

  #visitTo(transcript: Transcript): Visit {
    const visit = this.#visits.get(transcript) ?? new Visit();
    this.#visits.set(transcript, visit);
    return visit;
  }

  /** Tells the root, and through it the toolbar and the views, which run is shown. */
  #share(transcript: Transcript | undefined): void {
    const scope = transcript && this.#place.scope;
    if (scope !== this.#scope) this.#scope?.shown.setTranscript(this, undefined);
    (this.#scope = scope)?.shown.setTranscript(this, transcript);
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

  protected override updated(changed: PropertyValues): void {
    const transcript = this.isConnected ? this.transcript : undefined;
    if (transcript !== this.#drawing?.transcript) {
      this.#drawing?.stop();
      const announce = (text: Announcement): void => (this.#place.scope.announce ?? this.#announcer.announce)(text);
      this.#drawing =
        transcript &&
        new Drawing(transcript, {
          place: this.#place,
          language: this.#language,
          settings: this,
          visit: this.#visitTo(transcript),
          announce,
          onTakeOver: () => (this.hasTakenOver = true),
        });
    }
    if (ADDITIONS.some((name) => changed.has(name))) this.#drawing?.noteHooks();
    this.#drawing?.noteSettings();
    this.#share(transcript);
  }

  protected override render(): unknown {
    const { words } = this.#language;
    const { transcript } = this;
    const cause = transcript === this.#loading?.transcript ? this.#loading?.failure : undefined;
    const failure = cause ? words.say('loadFailed', { source: textFrom(this.src).slice(0, 200), cause }) : undefined;
    const isWorking = this.#drawing?.transcript === transcript && this.#drawing?.needsWorkingSign;
    return html`${this.hasTakenOver || (transcript?.ended && transcript.items.length === 0) ? nothing : html`<slot name="static"></slot>`}<slot
      ></slot>${isWorking ? renderWorkingSign(words) : nothing}
      ${renderError(this.error, transcript?.items ?? [], words)}
      ${this.#problems.render(this.listsProblems ? transcript : undefined, failure, words)}
      ${this.#place.scope.announce ? nothing : this.#announcer.render()}`;
  }
}
