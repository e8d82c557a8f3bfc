/** The views that run, each kept for its call while the call's body comes and goes. */
import { placeOf } from '../context/place.js';
import '../language/en/apps.js';
import type { Words } from '../language/words.js';
import type { RenderedCall } from '../renderers/renderer.js';
import type { TranscriptFeed } from '../views/transcript-feed/transcript-feed.js';
import type { Connection, Failure, ViewHost } from './connection.js';
import { Frame, type Seat } from './frame.js';
import type { AppTool } from './servers.js';

interface Settings {
  readonly sandbox: URL;
  readonly maxViews: number;
  readonly timeout: number;
}

/** The body that shows a view at present. */
export interface Viewer {
  readonly isNear: boolean;
  readonly isOnScreen: boolean;
  /** The reader has asked for its view. */
  readonly insists: boolean;
  requestUpdate(): void;
}

/** How much a body needs a running view. It takes the place only of one that is needed less. */
const needOf = (viewer: Viewer | undefined): number =>
  viewer?.insists ? 3 : viewer?.isOnScreen ? 2 : viewer?.isNear ? 1 : 0;

const transcriptOf = (home: HTMLElement): TranscriptFeed['transcript'] => (home as Partial<TranscriptFeed>).transcript;

export class View implements ViewHost {
  readonly home: HTMLElement;
  readonly tool: AppTool;
  readonly frame: Frame;
  call: RenderedCall;
  lang: string;
  state: 'starting' | 'ready' | 'stopped' | Failure = 'starting';
  viewer?: Viewer;
  readonly #transcript: TranscriptFeed['transcript'];
  readonly #wasInTranscript: boolean;
  #connection?: Connection;

  constructor(home: HTMLElement, tool: AppTool, call: RenderedCall, lang: string) {
    this.home = home;
    this.tool = tool;
    this.call = call;
    this.lang = lang;
    this.#transcript = transcriptOf(home);
    this.#wasInTranscript = Boolean(this.#transcript?.calls.has(call.id));
    this.frame = new Frame(home, { onChange: () => this.#tell(), onHeight: () => this.viewer?.requestUpdate() });
  }

  get isLive(): boolean {
    return this.state === 'starting' || this.state === 'ready';
  }

  /** Its home has left the page or shows another run, or its call has been removed. */
  get isOrphan(): boolean {
    const transcript = transcriptOf(this.home);
    if (!this.home.isConnected || transcript !== this.#transcript) return true;
    return transcript ? this.#wasInTranscript && !transcript.calls.has(this.call.id) : false;
  }

  async start({ sandbox, timeout }: Settings): Promise<void> {
    try {
      const { Connection } = await import('./connection.js');
      if (this.isLive) await (this.#connection = new Connection(this, sandbox, timeout)).open();
    } catch (error) {
      this.fail('appFailedStart', error);
    }
  }

  show(call: RenderedCall, words: Words, title: string, seat: Seat | undefined): void {
    this.call = call;
    this.lang = words.lang;
    if (!this.isLive) return;
    this.frame.setLabels(title, words.say('appExitFullScreen'));
    this.frame.setSeat(seat);
    this.#tell();
  }

  onReady(): void {
    if (this.isLive) this.state = 'ready';
    this.viewer?.requestUpdate();
  }

  fail(reason: Failure, cause?: unknown): void {
    if (cause) console.warn(`The MCP App ${this.tool.uri} failed.`, cause);
    if (this.isLive) this.stop(reason);
  }

  stop(state: 'stopped' | Failure = 'stopped'): void {
    const { isLive } = this;
    this.state = state;
    if (isLive) this.frame.remove(this.#connection?.close());
    this.viewer?.requestUpdate();
  }

  #tell(): void {
    try {
      this.#connection?.update();
    } catch (error) {
      // A hand-written tag may be given a value that cannot be written as JSON.
      this.fail('appFailedStart', error);
    }
  }
}

export class LiveViews {
  readonly #settings: Settings;
  /** The one that was seen longest ago comes first. One that failed stays, so that it is not tried at every scroll. */
  readonly #views = new Set<View>();
  readonly #waiting = new Set<Viewer>();
  #isSweepDue = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  find(home: HTMLElement, tool: AppTool, call: RenderedCall): View | undefined {
    this.#sweep();
    return [...this.#views].find(
      (view) =>
        view.home === home &&
        view.call.id === call.id &&
        view.tool.server === tool.server &&
        view.tool.name === tool.name,
    );
  }

  /** A body has moved or left, so those that got no view ask again. */
  noteMove(): void {
    for (const viewer of this.#waiting) viewer.requestUpdate();
    this.#waiting.clear();
  }

  noteSeen(view: View): void {
    if (this.#views.delete(view)) this.#views.add(view);
  }

  /** Gives nothing at the limit, unless a view that is needed less can make room. */
  start(viewer: Viewer, home: HTMLElement, tool: AppTool, call: RenderedCall, lang: string): View | undefined {
    const live = [...this.#views].filter((view) => view.isLive);
    if (live.length >= this.#settings.maxViews) {
      const [leaving] = live
        .filter((view) => view.frame.displayMode === 'inline' && needOf(view.viewer) < needOf(viewer))
        .sort((one, other) => needOf(one.viewer) - needOf(other.viewer));
      if (!leaving) {
        this.#waiting.add(viewer);
        return undefined;
      }
      this.remove(leaving);
    }
    const view = new View(home, tool, call, lang);
    this.#views.add(view);
    placeOf(home)?.scope.watchers.add(this.#sweepSoon);
    void view.start(this.#settings);
    return view;
  }

  remove(view: View): void {
    this.#views.delete(view);
    view.stop();
  }

  clear(): void {
    for (const view of this.#views) this.remove(view);
  }

  #sweep(): void {
    this.#isSweepDue = false;
    for (const view of this.#views) if (view.isOrphan) this.remove(view);
  }

  readonly #sweepSoon = (): void => {
    if (this.#isSweepDue || this.#views.size === 0) return;
    this.#isSweepDue = true;
    queueMicrotask(() => this.#sweep());
  };
}
