import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { live } from 'lit/directives/live.js';
import arrowUp from 'lucide/dist/esm/icons/arrow-up.mjs';
import plus from 'lucide/dist/esm/icons/plus.mjs';
import cross from 'lucide/dist/esm/icons/x.mjs';
import '../../language/en/composer.js';
import { icon } from '../../content/icon.js';
import { dataFrom, textFrom } from '../../dom/converters.js';
import { hasScreenKeyboard, isComposing, isSendKey } from '../../dom/send-key.js';
import type { Change, Command, RunStatus } from '../../model/items.js';
import { toAbout } from '../../model/saving.js';
import type { Run } from '../../queries/digest.js';
import { HeadingDigest } from '../../queries/heading.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Transcript } from '../../transcript/transcript.js';
import { RunView } from '../run-view.js';
import { FilePreviews, folderNamesIn, refusalOf } from './attachments.js';
import { SendEvent, StopEvent } from './composer-events.js';
import { Docking } from './docking.js';
import { sizedFor } from './text-box.js';
import { Outbox, type Fault, type Message } from './outbox.js';
import { renderQueue } from './queue-view.js';
import { Suggestions, type Suggest } from './suggestions.js';
import { composerStyles } from './transcript-composer.styles.js';

/** Stop takes the place of Send, and a second tap this soon was meant for Send. */
const DOUBLE_CLICK_MS = 500;
const STATUSES: readonly RunStatus[] = ['idle', 'working', 'waiting'];

/**
 * Where the user writes: text and files, commands and mentions, Send and Stop. What is sent while the agent works waits
 * in a queue. It holds no connection: it reads the run's status, and sends events.
 *
 * @tagname transcript-composer
 * @slot controls - The app's own controls, beside Send.
 * @fires {SendEvent} tb-send - A message goes out. If the promise given to `waitUntil` rejects, it comes back.
 * @fires {StopEvent} tb-stop - The user wants the agent to stop.
 * @csspart box - The frame around the text and the buttons.
 * @csspart input - The text box.
 * @csspart attach - The button that adds files.
 * @csspart file - Each file of the draft.
 * @csspart send - The Send button.
 * @csspart stop - The Stop button.
 * @csspart queue - The messages that wait.
 * @csspart queued - Each message that waits.
 * @csspart suggestions - The list of commands or mentions.
 * @csspart suggestion - Each command or mention.
 * @csspart starter - Each text that is offered in an empty chat.
 * @csspart error - Why a message was not sent, or a file not attached.
 */
export class TranscriptComposer extends RunView<HeadingDigest> {
  static override styles = [baseStyles, composerStyles];

  /** `idle`, `working` or `waiting`, in place of the run's own status. */
  @property() status?: RunStatus;
  /** What `/` offers, in place of the commands that the source lists. JSON as an attribute. */
  @property({ type: Array }) commands?: readonly Command[];
  /** Gives what `@` offers for the text that follows it. */
  @property({ attribute: false }) suggest?: Suggest;
  /** Texts to offer in an empty chat. Choosing one puts it in the box. JSON as an attribute. */
  @property({ type: Array }) starters?: readonly string[];
  /** The types of file that may be attached, as on a file input. */
  @property() accept = '';
  /** The size of the largest file that may be attached, in bytes. 0 is no limit. */
  @property({ type: Number, attribute: 'max-size', useDefault: true }) maxSize = 20_000_000;
  /** Takes no files. */
  @property({ type: Boolean, attribute: 'no-files' }) noFiles = false;
  /** Keeps the draft and the queue in `localStorage` under this key. */
  @property({ attribute: 'storage-key' }) storageKey = '';
  /** What the empty box says. */
  @property() placeholder = '';
  /** The box's name for a screen reader. */
  @property() label = '';
  /** Nothing can be written or sent, and the queue waits. Stop still works. */
  @property({ type: Boolean, reflect: true }) disabled = false;

  #outbox = new Outbox();
  /** A `value` that waits for the next update, since `storageKey` may change with it. */
  #givenValue?: string;
  #watched?: { readonly transcript: Transcript; readonly stop: () => void };
  #drawnStatus: RunStatus = 'idle';
  #clickedSendAt = -Infinity;
  #isDraggedOver = false;
  #announcement = '';
  readonly #previews = new FilePreviews(this);
  readonly #suggestions = new Suggestions(this, {
    commands: () => this.#commands,
    suggest: () => this.suggest,
    onPick: (text) => this.#outbox.change({ text }),
  });

  constructor() {
    super();
    this.addController(new Docking(this, () => this.root));
    this.addEventListener('dragover', (event) => this.#onDragOver(event));
    this.addEventListener('dragleave', () => this.#showDrag(false));
    this.addEventListener('drop', (event) => this.#onDrop(event));
  }

  /** The text of the draft. */
  @property()
  get value(): string {
    return this.#givenValue ?? this.#outbox.text;
  }

  set value(text: string) {
    this.#givenValue = textFrom(text);
  }

  get #input(): HTMLTextAreaElement | null {
    return this.shadowRoot?.querySelector('#input') ?? null;
  }

  /** Nothing, if there is neither a run nor a `status`. */
  get #knownStatus(): RunStatus | undefined {
    return STATUSES.find((status) => status === this.status) ?? this.shownTranscript?.status;
  }

  get #status(): RunStatus {
    return this.#knownStatus ?? 'idle';
  }

  get #commands(): readonly Command[] {
    const own = this.commands && toAbout({ commands: dataFrom(this.commands) }).commands;
    return own ?? this.shownTranscript?.about.commands ?? [];
  }

  get #canSend(): boolean {
    return this.#status === 'idle' && !this.#outbox.isSending && !this.disabled && this.isConnected;
  }

  get #awaitsRun(): boolean {
    return this.#outbox.awaitsRun && this.#knownStatus !== undefined;
  }

  /** Moves focus to the text box. */
  override focus(options?: FocusOptions): void {
    if (this.hasUpdated) this.#input?.focus(options);
    else void this.updateComplete.then(() => this.#input?.focus(options));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#outbox.listeners.add(this.#redraw);
    for (const type of ['storage', 'pagehide']) window.addEventListener(type, this.#keepStored);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#outbox.listeners.delete(this.#redraw);
    for (const type of ['storage', 'pagehide']) window.removeEventListener(type, this.#keepStored);
    this.#watched?.stop();
  }

  protected override createDigest(run: Run): HeadingDigest {
    return new HeadingDigest(run);
  }

  protected override willDraw(): void {
    if (!this.isConnected) return;
    this.#openOutbox();
    this.#watchRun();
    const status = this.#status;
    if (status !== 'idle') this.#outbox.noteRun();
    else if (this.#drawnStatus !== 'idle' && this.#hasRunFailed()) this.#outbox.pause();
    this.#drawnStatus = status;
  }

  protected override updated(): void {
    const { next, editing } = this.#outbox;
    if (next && next !== editing?.message && this.#canSend && !this.#awaitsRun) this.#send(next, 'queue');
  }

  readonly #redraw = (): void => this.requestUpdate();

  /** An app that clears its storage, as on signing out, does not get the draft written back. */
  readonly #keepStored = (event: Event): void => {
    if (!(event instanceof StorageEvent) || (event.key === this.#outbox.key && event.newValue))
      this.#outbox.saveIfMissing();
  };

  #openOutbox(): void {
    const [key, former, given] = [textFrom(this.storageKey), this.#outbox, this.#givenValue];
    this.#givenValue = undefined;
    if (key !== former.key) {
      former.listeners.delete(this.#redraw);
      // What was written before the chat had a key belongs to it.
      const isCarried = !former.key && (former.hasDraft || former.messages.length > 0);
      if (!isCarried) former.pause();
      this.#outbox = isCarried ? former.storeUnder(key) : Outbox.under(key);
      this.#outbox.listeners.add(this.#redraw);
      this.#suggestions.close();
    }
    // A stored draft outranks the text that a chat starts with.
    if (given === undefined || given === this.#outbox.text || (key !== former.key && this.#outbox.text)) return;
    this.#outbox.change({ text: given });
    this.#suggestions.close();
  }

  /** Other views draw late and may skip a status, but the queue must see each one. */
  #watchRun(): void {
    const transcript = this.shownTranscript;
    // What was queued for one run must not go to another unasked.
    if (this.#watched && this.#watched.transcript !== transcript) this.#outbox.pause();
    this.#watched?.stop();
    this.#watched = transcript && { transcript, stop: transcript.subscribe(this.#noteChange) };
  }

  readonly #noteChange = (change: Change): void => {
    const hasEnded = change.type === 'append' && change.item.kind === 'turn-end';
    const status = this.#status;
    if (status !== 'idle' || (hasEnded && !this.status)) this.#outbox.noteRun();
    if (status !== this.#drawnStatus || hasEnded) this.requestUpdate();
  };

  #hasRunFailed(): boolean {
    const state = this.run && this.#outbox.next && this.digest?.describe(this.run).state;
    return state === 'failed' || state === 'limited';
  }

  #submit(): void {
    const outbox = this.#outbox;
    if (this.disabled || !outbox.hasDraft) return;
    const goesNow = this.#canSend && !outbox.next && !(this.#awaitsRun && outbox.expectsRun);
    const message = outbox.enqueue();
    this.#suggestions.close();
    this.#announcement = goesNow ? '' : this.context.words.say('queueQueued');
    if (goesNow) this.#send(message, 'draft');
    // Not when the queue sends by itself, which would pull the reader from their place.
    this.root?.scrollToEnd?.();
  }

  #send(message: Message, from: 'draft' | 'queue'): void {
    const event = new SendEvent({ text: message.text, files: [...message.files] });
    void this.#outbox.send(message, from, () => event.sendFrom(this));
  }

  #onSendClick(event: MouseEvent): void {
    if (event.detail > 0) this.#clickedSendAt = event.timeStamp;
    this.#submit();
    this.focus();
  }

  /** A press by key has no `detail`. */
  #onStopClick({ detail, timeStamp }: MouseEvent): void {
    const isSecondClick = detail > 1 || (detail > 0 && timeStamp - this.#clickedSendAt < DOUBLE_CLICK_MS);
    if (!hasScreenKeyboard()) this.focus();
    if (isSecondClick) return;
    this.#outbox.pause();
    this.dispatchEvent(new StopEvent());
  }

  #onKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (this.#suggestions.takeKey(event, event.target as HTMLTextAreaElement)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (isSendKey(event)) {
      event.preventDefault();
      this.#submit();
    }
  }

  #onInput(event: Event): void {
    this.#announcement = '';
    this.#outbox.change({ text: (event.target as HTMLTextAreaElement).value });
    this.#followCaret(event);
  }

  #followCaret({ target }: Event): void {
    this.#suggestions.follow(target as HTMLTextAreaElement);
  }

  #attach(given: Iterable<File>, folderNames: readonly string[] = []): void {
    const { words } = this.context;
    const rules = { accept: textFrom(this.accept), maxSize: this.maxSize, noFiles: this.noFiles };
    const faults: Fault[] = [];
    const taken: File[] = [];
    for (const file of given) {
      const { name } = file;
      const fault: Fault | undefined = folderNames.includes(name)
        ? { phrase: 'composerFolder', values: { name } }
        : refusalOf(file, rules, words);
      if (fault) faults.push(fault);
      else taken.push(file);
    }
    if (taken.length)
      this.#announcement = words.say('composerAttached', { names: words.list(taken.map(({ name }) => name)) });
    this.#outbox.change({ files: [...new Set([...this.#outbox.files, ...taken])], faults });
    this.focus();
  }

  #onChosen({ target }: Event): void {
    const chooser = target as HTMLInputElement;
    this.#attach([...(chooser.files ?? [])]);
    // So that the same file can be chosen again.
    chooser.value = '';
  }

  #onPaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (!data?.files.length || (data.getData('text/plain') && data.types.includes('text/html'))) return;
    event.preventDefault();
    this.#attach(data.files);
  }

  #onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.#showDrag(!this.disabled && !this.noFiles);
  }

  #onDrop(event: DragEvent): void {
    this.#showDrag(false);
    if (!event.dataTransfer?.files.length) return;
    // Also when disabled, or the browser would leave the page for the file.
    event.preventDefault();
    if (!this.disabled) this.#attach(event.dataTransfer.files, folderNamesIn(event.dataTransfer));
  }

  #showDrag(isOver: boolean): void {
    if (isOver !== this.#isDraggedOver) this.requestUpdate();
    this.#isDraggedOver = isOver;
  }

  /** For a button that disappears when it is pressed. */
  #changeAndFocus(fields: Parameters<Outbox['change']>[0]): void {
    this.#outbox.change(fields);
    this.focus();
  }

  protected override render(): unknown {
    const { words } = this.context;
    const outbox = this.#outbox;
    const count = this.#suggestions.options.length;
    const { next } = outbox;
    const isStalled = next !== undefined && this.#canSend && this.#awaitsRun;
    const isHalted = isStalled || outbox.messages.some(({ state }) => state !== 'queued' && state !== 'sending');
    const removeFile = (file: File): void =>
      this.#changeAndFocus({ files: outbox.files.filter((each) => each !== file) });
    const canPass = next && this.#status === 'waiting' && !outbox.isSending && !outbox.editing && !this.disabled;
    const sendNow = canPass ? (): void => this.#send(next, 'queue') : undefined;
    const queue = renderQueue({ host: this, outbox, words, isHalted, sendNow });
    return html`${this.#renderStarters()}${this.#renderFaults()}${queue}
      <div part="box" class="box ${this.#isDraggedOver ? 'dragged-over' : ''}">
        ${this.#previews.render(outbox.files, words, removeFile)}${this.#renderInput(count > 0)}
        <div class="controls">${this.#renderAttach()}<slot name="controls"></slot>${this.#renderButtons()}</div>
        ${this.#suggestions.render(words, this.#input)}
      </div>
      <p class="spoken" role="status">
        ${count ? words.say('composerSuggestionCount', { count }) : this.#announcement}
      </p>`;
  }

  #renderInput(isSuggesting: boolean): unknown {
    const { words } = this.context;
    const { text } = this.#outbox;
    const hint = this.#commands.length ? 'composerPlaceholderCommands' : 'composerPlaceholder';
    return html`<div class="growing" ${sizedFor(text)}>
      <textarea
        id="input"
        part="input"
        rows="1"
        dir="auto"
        aria-label=${textFrom(this.label) || words.say('composerLabel')}
        aria-autocomplete=${ifDefined(this.#commands.length || this.suggest ? 'list' : undefined)}
        aria-controls=${ifDefined(isSuggesting ? 'suggestions' : undefined)}
        aria-activedescendant=${ifDefined(this.#suggestions.activeId)}
        placeholder=${textFrom(this.placeholder) || words.say(hint)}
        ?disabled=${this.disabled}
        .value=${live(text)}
        @input=${this.#onInput}
        @keydown=${this.#onKey}
        @keyup=${this.#followCaret}
        @click=${this.#followCaret}
        @blur=${() => this.#suggestions.close()}
        @paste=${this.#onPaste}
      ></textarea>
    </div>`;
  }

  #renderAttach(): unknown {
    if (this.noFiles) return nothing;
    const label = this.context.words.say('composerAttach');
    return html`<button
        type="button"
        part="attach"
        class="icon-button round"
        aria-label=${label}
        title=${label}
        ?disabled=${this.disabled}
        @click=${() => this.renderRoot.querySelector('input')?.click()}
      >
        ${icon(plus)}
      </button>
      <input type="file" multiple hidden accept=${textFrom(this.accept)} @change=${this.#onChosen} />`;
  }

  #renderButtons(): unknown {
    const { words } = this.context;
    const isIdle = this.#status === 'idle';
    const { hasDraft } = this.#outbox;
    const [stopLabel, sendLabel] = [
      words.say('composerStop'),
      words.say(isIdle ? 'composerSend' : 'composerSendLater'),
    ];
    const stop = html`<button
      type="button"
      part="stop"
      class="icon-button round ${hasDraft ? 'outlined' : 'filled'}"
      aria-label=${stopLabel}
      title=${stopLabel}
      @click=${this.#onStopClick}
    >
      <span class="square"></span>
    </button>`;
    const send = html`<button
      type="button"
      part="send"
      class="icon-button round filled"
      aria-label=${sendLabel}
      title=${sendLabel}
      ?disabled=${this.disabled || !hasDraft}
      @click=${this.#onSendClick}
    >
      ${icon(arrowUp)}
    </button>`;
    return html`${isIdle ? nothing : stop}${isIdle || hasDraft ? send : nothing}`;
  }

  #renderStarters(): unknown {
    const given = dataFrom(this.starters);
    const { hasDraft, messages, awaitsRun } = this.#outbox;
    const hasBegun = this.run ? this.run.items.length > 0 : awaitsRun;
    if (!Array.isArray(given) || given.length === 0 || hasBegun || hasDraft || messages.length || this.disabled)
      return nothing;
    const renderStarter = (text: string): unknown =>
      html`<button type="button" part="starter" @click=${() => this.#changeAndFocus({ text })}>${text}</button>`;
    return html`<div class="starters" role="group" aria-label=${this.context.words.say('composerStarters')}>
      ${given.map(textFrom).filter(Boolean).map(renderStarter)}
    </div>`;
  }

  #renderFaults(): unknown {
    const { words } = this.context;
    const { faults } = this.#outbox;
    if (faults.length === 0) return nothing;
    const label = words.say('composerDismiss');
    return html`<div part="error" class="faults">
      <div role="alert">${faults.map(({ phrase, values }) => html`<p>${words.say(phrase, values)}</p>`)}</div>
      <button
        type="button"
        class="icon-button"
        aria-label=${label}
        @click=${() => this.#changeAndFocus({ faults: [] })}
      >
        ${icon(cross)}
      </button>
    </div>`;
  }
}
