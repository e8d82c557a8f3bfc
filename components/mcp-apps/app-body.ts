import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { nearScreen } from '../dom/scrolling.js';
import '../language/en/apps.js';
import { renderBuiltInBody } from '../renderers/call-body.js';
import type { RenderContext, RenderedCall } from '../renderers/renderer.js';
import { addStyles, cssProperties } from '../styles/dynamic-styles.js';
import { asText } from '../text/narrow.js';
import { FIRST_HEIGHT } from './frame.js';
import type { LiveViews, View, Viewer } from './live-views.js';
import { seatStyles } from './mcp-apps.styles.js';
import type { AppTool } from './servers.js';

export interface AppCall {
  readonly views: LiveViews;
  readonly tool: AppTool;
  readonly call: RenderedCall;
  readonly output: string | undefined;
  readonly context: RenderContext;
}

const neverRan = ({ status }: RenderedCall): boolean => status === 'denied' || status === 'skipped';

/** The body of a call that has an app: the seat of its view, or else the plain result with the reason. */
export class AppBody extends LitElement implements Viewer {
  @property({ attribute: false }) app!: AppCall;

  isNear = false;
  isOnScreen = false;
  insists = false;
  #view?: View;
  #height = FIRST_HEIGHT;
  /** It came on the screen and got no view. That holds while it is near, or the change of height could undo it. */
  #isLeftOut = false;
  #isPrinting = false;
  #stopWatching?: () => void;

  /** The plain result needs the styles of the call. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addStyles(this.getRootNode(), seatStyles);
    const stopWatchingNearness = nearScreen.watch(this, (isNear) => {
      this.isNear = isNear;
      this.#noteMove();
    });
    const screen = new IntersectionObserver((entries) => {
      this.isOnScreen = Boolean(entries.at(-1)?.isIntersecting);
      this.#noteMove();
    });
    screen.observe(this);
    this.#stopWatching = () => {
      stopWatchingNearness();
      screen.disconnect();
    };
    window.addEventListener('beforeprint', this.#notePrinting);
    window.addEventListener('afterprint', this.#notePrinting);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching?.();
    this.isNear = this.isOnScreen = false;
    this.app.views.noteMove();
    window.removeEventListener('beforeprint', this.#notePrinting);
    window.removeEventListener('afterprint', this.#notePrinting);
    this.#setView(undefined);
  }

  get #title(): string {
    const { tool, context } = this.app;
    return context.words.say('appTitle', {
      tool: asText(tool.definition.title) ?? tool.name,
      server: tool.server.name,
    });
  }

  protected override willUpdate(): void {
    if (!this.isConnected) return;
    const { views, tool, call, context } = this.app;
    const element = (this.getRootNode() as ShadowRoot).host as HTMLElement;
    const home = (call.id && element.closest<HTMLElement>('transcript-feed')) || element;
    let view = views.find(home, tool, call);
    if (!view && (this.isNear || this.isOnScreen) && !neverRan(call))
      view = views.start(this, home, tool, call, context.words.lang);
    this.insists = false;
    this.#isLeftOut = !view && (this.isOnScreen || (this.#isLeftOut && this.isNear));
    this.#setView(view);
    if (view && this.isOnScreen) views.noteSeen(view);
    if (view) this.#height = view.frame.height;
  }

  protected override render(): unknown {
    const { call, output, context } = this.app;
    const { words } = context;
    const plain = (): TemplateResult => renderBuiltInBody(call, output, context);
    const state = this.#view?.state;
    if (this.#isPrinting || (!state && neverRan(call))) return plain();
    if (state === 'starting' || state === 'ready' || (!state && !this.#isLeftOut))
      return html`${this.#renderSeat()}${call.status === 'error' || neverRan(call) ? plain() : nothing}`;
    const hasFailed = state !== undefined && state !== 'stopped';
    return html`<div class="app-note">
        ${words.say(hasFailed ? state : 'appTooMany')}
        <button type="button" class="quiet" @click=${this.#start}>
          ${words.say(hasFailed ? 'appRetry' : 'appShow')}
        </button>
      </div>
      ${plain()}`;
  }

  protected override updated(): void {
    const { call, context } = this.app;
    const [room, start, end] = this.querySelectorAll<HTMLElement>('.app-room, .app-stop');
    this.#view?.show(call, context.words, this.#title, room && start && end ? { room, start, end } : undefined);
  }

  #renderSeat(): TemplateResult {
    const { words } = this.app.context;
    return html`<div class="app-room" ${cssProperties({ height: `${this.#height}px` })}>
      <div class="app-stop" role="group" tabindex="0" aria-label=${this.#title}></div>
      ${this.#view?.state === 'ready' ? nothing : words.say('appLoading')}
      <div class="app-stop" role="group" tabindex="0" aria-label=${words.say('appEnd')}></div>
    </div>`;
  }

  #noteMove(): void {
    this.requestUpdate();
    this.app.views.noteMove();
  }

  #setView(view: View | undefined): void {
    if (this.#view !== view && this.#view?.viewer === this) {
      this.#view.viewer = undefined;
      this.#view.frame.setSeat(undefined);
    }
    this.#view = view;
    if (view) view.viewer = this;
  }

  readonly #start = async (): Promise<void> => {
    if (this.#view) this.app.views.remove(this.#view);
    this.insists = true;
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector<HTMLElement>('.app-stop')?.focus({ preventScroll: true });
  };

  /** Paper is laid out anew, and a frame cannot follow its seat there. */
  readonly #notePrinting = ({ type }: Event): void => {
    this.#isPrinting = type === 'beforeprint';
    this.requestUpdate();
  };
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'tool-app-body': AppBody;
  }
}
