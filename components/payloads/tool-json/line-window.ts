import { html, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { linesMovedBy } from '../../dom/line-keys.js';
import { LONGEST, WHOLE_UP_TO } from '../../queries/data-tree.js';

const BEYOND_VIEW = 8;
/** Browsers cannot scroll much further than twice this many pixels. */
const MOST_HEIGHT = 8_000_000;

/** A box that scrolls through any number of lines. It is one Tab stop, and the arrow keys move between its lines. */
export class LineWindow implements ReactiveController {
  /** The line that has the focus, or had it last. */
  active = 0;
  readonly #host: ReactiveElement;
  readonly #box = createRef<HTMLElement>();
  #count = 0;
  #start = 0;
  #end = 0;
  #lineHeight = 24;
  #viewHeight = 512;
  #scrollTop = 0;
  #hadFocus = false;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  get isWindowed(): boolean {
    return this.#count > WHOLE_UP_TO;
  }

  get #height(): number {
    return Math.min(this.#count * this.#lineHeight, MOST_HEIGHT);
  }

  /** Pixels of lines for each pixel of scrolling. It is 1, until there are more lines than a browser can scroll. */
  get #scale(): number {
    return (this.#count * this.#lineHeight - this.#viewHeight) / (this.#height - this.#viewHeight) || 1;
  }

  /** Call it before the lines are drawn. */
  setCount(count: number): void {
    this.#count = count;
    this.active = Math.max(0, Math.min(this.active, count - 1));
    const shown = Math.ceil(this.#viewHeight / this.#lineHeight);
    const first = Math.min(Math.floor((this.#scrollTop * this.#scale) / this.#lineHeight), count - shown);
    this.#start = this.isWindowed ? Math.max(0, first - BEYOND_VIEW) : 0;
    this.#end = this.isWindowed ? Math.min(count, first + shown + BEYOND_VIEW) : count;
  }

  /** As much of a text as a line has room for. */
  cut(text: string): string {
    const start = this.isWindowed
      ? text.slice(0, LONGEST.line).replace(/[\r\n][^]*/, '')
      : text.slice(0, LONGEST.wrapped);
    return start === text ? text : `${start.replace(/[\ud800-\udbff]$/, '')}…`;
  }

  /** `draw` gives a line with `data-line` set to its index, and with the `tabIndex` that it is given. */
  renderLines(draw: (index: number, tabIndex: number) => TemplateResult): unknown {
    const stop =
      this.active >= this.#start && this.active < this.#end
        ? this.active
        : this.#start + BEYOND_VIEW * Number(this.#start > 0);
    const indexes = Array.from({ length: this.#end - this.#start }, (_, at) => this.#start + at);
    return repeat(indexes, String, (index) => draw(index, index === stop ? 0 : -1));
  }

  /** Its content has a `.before` and an `.after`, which take the room of the lines that are not drawn. */
  renderBox(content: TemplateResult, onKey: (event: KeyboardEvent) => void): TemplateResult {
    return html`<div
      class="box ${this.isWindowed ? 'windowed' : ''}"
      tabindex="-1"
      ${ref(this.#box)}
      @scroll=${this.#noteScroll}
      @focusin=${this.#noteFocus}
      @keydown=${(event: KeyboardEvent) => this.#move(event, onKey)}
    >
      ${content}
    </div>`;
  }

  /** Draws a line, scrolls to it within the box, and gives its element. */
  async show(index: number): Promise<HTMLElement | undefined> {
    this.active = Math.max(0, Math.min(index, this.#count - 1));
    const box = this.#box.value;
    if (box && !this.#lineAt(this.active))
      box.scrollTop = (this.active * this.#lineHeight - this.#viewHeight / 2) / this.#scale;
    this.#scrollTop = box?.scrollTop ?? 0;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    return this.#lineAt(this.active);
  }

  async focus(index: number): Promise<void> {
    const line = await this.show(index);
    line?.focus({ preventScroll: true });
    // A wide line would pull the box back to its start.
    const { scrollLeft = 0 } = this.#box.value ?? {};
    line?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    this.#box.value?.scrollTo({ left: scrollLeft });
  }

  hostUpdate(): void {
    this.#hadFocus = this.#box.value?.matches(':focus-within') ?? false;
  }

  hostUpdated(): void {
    const box = this.#box.value;
    if (!box) return;
    if (this.#hadFocus && !box.matches(':focus-within')) box.focus({ preventScroll: true });
    if (!this.isWindowed) return;
    const before = Math.max(0, this.#scrollTop * (1 - this.#scale) + this.#start * this.#lineHeight);
    const after = Math.max(0, this.#height - before - (this.#end - this.#start) * this.#lineHeight);
    // A Content-Security-Policy forbids the style attribute, but not the CSSOM.
    box.style.setProperty('--before', `${before}px`);
    box.style.setProperty('--after', `${this.#end === this.#count ? 0 : after}px`);
    const lineHeight = this.#lineAt(this.#start)?.getBoundingClientRect().height;
    const isSame = Math.abs((lineHeight ?? 0) - this.#lineHeight) < 0.5 && box.clientHeight <= this.#viewHeight;
    if (!lineHeight || isSame) return;
    this.#lineHeight = lineHeight;
    this.#viewHeight = Math.max(this.#viewHeight, box.clientHeight);
    queueMicrotask(() => this.#host.requestUpdate());
  }

  #lineAt(index: number): HTMLElement | undefined {
    return this.#box.value?.querySelector<HTMLElement>(`[data-line="${index}"]`) ?? undefined;
  }

  readonly #noteScroll = (): void => {
    this.#scrollTop = this.#box.value?.scrollTop ?? 0;
    if (this.isWindowed) this.#host.requestUpdate();
  };

  readonly #noteFocus = ({ target }: FocusEvent): void => {
    const { line } = (target as HTMLElement).dataset;
    if (line === undefined) return;
    this.active = Number(line);
    this.#host.requestUpdate();
  };

  #move(event: KeyboardEvent, onKey: (event: KeyboardEvent) => void): void {
    if (event.altKey || event.shiftKey || event.target instanceof HTMLButtonElement) return;
    const page = Math.max(1, Math.floor((this.#box.value?.clientHeight ?? 0) / this.#lineHeight) - 2);
    const step = linesMovedBy(event.key, page);
    if (!step) return onKey(event);
    event.preventDefault();
    void this.focus(this.active + step);
  }
}
