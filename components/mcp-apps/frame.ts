/**
 * The iframe of one view. An iframe loads again when it is moved, and the feed moves and removes rows. So it stays in
 * the shadow root of its home (the feed, or a hand-written call) and is laid over a seat that the call's body keeps free.
 */
import { autoUpdate } from '@floating-ui/dom';
import type { McpUiHostContext, McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge';
import { isTab } from '../dom/focus.js';
import { addStyles } from '../styles/dynamic-styles.js';
import { frameStyles } from './mcp-apps.styles.js';

const MIN_HEIGHT = 32;
const MAX_HEIGHT = 800;
export const FIRST_HEIGHT = 160;

/** The room for a view in its call's body, between two Tab stops. */
export interface Seat {
  readonly room: HTMLElement;
  readonly start: HTMLElement;
  readonly end: HTMLElement;
}

interface FrameListener {
  /** What `describe` gives may have changed. */
  readonly onChange: () => void;
  readonly onHeight: () => void;
}

function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, name: string): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className: `app-${name}` });
}

export class Frame {
  height = FIRST_HEIGHT;
  readonly #home: HTMLElement;
  readonly #onChange: () => void;
  readonly #onHeight: () => void;
  readonly #layer = create('div', 'layer');
  readonly #box = create('div', 'box');
  readonly #iframe = create('iframe', 'frame');
  readonly #bar = create('div', 'bar');
  readonly #title = create('span', 'title');
  readonly #exit = create('button', 'exit');
  /** They catch the focus as it leaves the iframe. */
  readonly #before = create('span', 'guard');
  readonly #after = create('span', 'guard');
  /** Its styles are the theme's colours, resolved. They have a transition, whose end tells of a new theme. */
  readonly #swatch = create('span', 'swatch');
  readonly #removal = new AbortController();
  #seat?: Seat;
  #stopFollowing?: () => void;
  #width = 0;
  #isEntering = false;
  #wasDismissed = false;

  constructor(home: HTMLElement, { onChange, onHeight }: FrameListener) {
    this.#home = home;
    this.#onChange = onChange;
    this.#onHeight = onHeight;
    this.#iframe.setAttribute('sandbox', 'allow-scripts allow-same-origin allow-forms');
    this.#iframe.referrerPolicy = 'no-referrer';
    this.#bar.append(this.#title, this.#exit);
    this.#box.append(this.#before, this.#bar, this.#after);
    this.#layer.append(this.#swatch, this.#box);
    this.#setTabbable(true);
    addStyles(home.shadowRoot, frameStyles);
    // Lit owns all that follows its marker.
    home.shadowRoot?.prepend(this.#layer);
    this.#swatch.addEventListener('transitionend', onChange);
    this.#exit.addEventListener('click', () => this.dismissFullScreen());
    for (const guard of [this.#before, this.#after]) guard.addEventListener('focus', () => this.#leaveBy(guard));
    const { signal } = this.#removal;
    window.addEventListener('keydown', (event) => this.#noteKey(event), { capture: true, signal });
    window.addEventListener('resize', onChange, { signal });
  }

  get window(): Window | null {
    return this.#iframe.contentWindow;
  }

  get displayMode(): 'inline' | 'fullscreen' {
    return this.#box.popover ? 'fullscreen' : 'inline';
  }

  get eventTarget(): EventTarget {
    return this.#seat?.room ?? this.#home;
  }

  get #hasFocus(): boolean {
    return this.#box.contains(this.#home.shadowRoot?.activeElement ?? null);
  }

  load(sandbox: URL, allow: string, hasBorder: boolean): void {
    this.#iframe.allow = allow;
    this.#iframe.src = sandbox.href;
    this.#box.classList.toggle('bordered', hasBorder);
    this.#after.before(this.#iframe);
  }

  setLabels(title: string, exit: string): void {
    this.#iframe.title = this.#title.textContent = title;
    this.#exit.textContent = exit;
  }

  /** Without a seat the view is hidden, and goes on running. */
  setSeat(seat: Seat | undefined): void {
    if (seat?.room !== this.#seat?.room) {
      this.#stopFollowing?.();
      this.#seat = seat;
      this.#stopFollowing = seat && autoUpdate(seat.room, this.#layer, () => this.#place());
    }
    this.#place();
  }

  askHeight(height: number | undefined): void {
    if (!height || !Number.isFinite(height) || this.displayMode === 'fullscreen') return;
    this.height = Math.min(Math.max(Math.ceil(height), MIN_HEIGHT), MAX_HEIGHT);
    this.#onHeight();
  }

  describe(): McpUiHostContext {
    const style = getComputedStyle(this.#swatch);
    const variables: Partial<McpUiStyles> = {
      '--color-text-primary': style.color,
      '--color-text-secondary': style.borderLeftColor,
      '--color-background-primary': style.backgroundColor,
      '--color-background-secondary': style.borderRightColor,
      '--color-border-primary': style.borderBottomColor,
      '--font-sans': style.fontFamily,
    };
    const { clientWidth: width, clientHeight: height } = this.#iframe;
    const { displayMode } = this;
    return {
      theme: style.borderTopColor === 'rgb(0, 0, 0)' ? 'dark' : 'light',
      styles: { variables: variables as McpUiStyles },
      displayMode,
      containerDimensions: displayMode === 'inline' ? { width: this.#width, maxHeight: MAX_HEIGHT } : { width, height },
    };
  }

  /** Not for a view that is hidden, nor for one that the reader sent back and has not returned to. */
  enterFullScreen(): void {
    const isUnwanted = !this.#box.classList.contains('seated') || (this.#wasDismissed && !this.#hasFocus);
    if (this.#box.popover || isUnwanted) return;
    // The top layer takes an element without moving it.
    Object.assign(this.#box, { popover: 'manual', role: 'dialog', ariaModal: 'true', ariaLabel: this.#iframe.title });
    this.#box.showPopover();
    this.#exit.focus();
    this.#onChange();
  }

  leaveFullScreen(): void {
    if (!this.#box.popover) return;
    const hadFocus = this.#hasFocus;
    Object.assign(this.#box, { popover: null, role: null, ariaModal: null, ariaLabel: null });
    if (hadFocus) this.#seat?.start.focus({ preventScroll: true });
    this.#onChange();
  }

  dismissFullScreen(): void {
    this.#wasDismissed ||= this.displayMode === 'fullscreen';
    this.leaveFullScreen();
  }

  /** It is hidden at once, and leaves the page when `closed` settles. */
  remove(closed: Promise<void> | undefined): void {
    this.leaveFullScreen();
    this.setSeat(undefined);
    this.#removal.abort();
    void Promise.resolve(closed).finally(() => this.#layer.remove());
  }

  #place(): void {
    const room = this.#seat?.room.getBoundingClientRect();
    this.#box.classList.toggle('seated', Boolean(room?.width));
    if (!room?.width) return;
    const layer = this.#layer.getBoundingClientRect();
    // Boxes are measured after any transform around them, such as that of a dialog that is opening.
    const scale = Math.abs(layer.width - this.#layer.offsetWidth) > 1 ? layer.width / this.#layer.offsetWidth : 1;
    const lengths = {
      top: room.top - layer.top,
      left: room.left - layer.left,
      width: room.width,
      height: room.height,
    };
    for (const [name, length] of Object.entries(lengths)) this.#box.style.setProperty(name, `${length / scale}px`);
    const width = Math.round(room.width / scale);
    if (width === this.#width) return;
    this.#width = width;
    this.#onChange();
  }

  /** Tab reaches the view from its seat, and passes over the place where the iframe really is. */
  #noteKey(event: KeyboardEvent): void {
    if (event.key === 'Escape' && this.#box.popover) {
      event.preventDefault();
      this.dismissFullScreen();
    }
    if (!isTab(event) || this.#box.popover) return;
    const stop = event.shiftKey ? this.#seat?.end : this.#seat?.start;
    if (stop?.matches(':focus')) {
      // The browser then moves on from the guard, to the view's first or last control.
      this.#isEntering = true;
      this.#setTabbable(true);
      (event.shiftKey ? this.#after : this.#before).focus({ preventScroll: true });
      this.#isEntering = false;
    } else {
      this.#setTabbable(false);
      setTimeout(() => this.#setTabbable(true));
    }
  }

  #leaveBy(guard: HTMLElement): void {
    if (this.#isEntering) return;
    const isForward = guard === this.#after;
    if (this.#box.popover) (isForward ? this.#exit : this.#iframe).focus();
    else (isForward ? this.#seat?.end : this.#seat?.start)?.focus({ preventScroll: true });
  }

  #setTabbable(isTabbable: boolean): void {
    for (const stop of [this.#before, this.#iframe, this.#after]) stop.tabIndex = isTabbable ? 0 : -1;
  }
}
