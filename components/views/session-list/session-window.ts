import { html, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { linesMovedBy } from '../../dom/line-keys.js';
import type { SessionLine } from '../../queries/session-lines.js';
import { countWhile } from '../../queries/sorted.js';
import { cssProperties } from '../../styles/dynamic-styles.js';

/** How far beyond the box lines are drawn, in pixels. */
const MARGIN = 300;

const isStop = ({ kind }: SessionLine): boolean => kind !== 'day';

/**
 * The box that scrolls through the lines, as one Tab stop. It knows a line by its key and not by its place, so focus and
 * scroll stay while sessions arrive and reorder. All lines of a kind are of one height.
 */
export class SessionWindow implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #box = createRef<HTMLElement>();
  /** Guessed until one of the kind is drawn. */
  readonly #heights = { day: 34, session: 52, match: 44 };
  #lines: readonly SessionLine[] = [];
  #indexes = new Map<string, number>();
  /** Where each line starts, and then where the last one ends. */
  #tops = [0];
  /** The line that has the focus, or had it last. It is drawn wherever it is. */
  #activeKey?: string;
  #scrollTop = 0;
  #mustScroll = false;
  #hadFocus = false;
  #resizes?: ResizeObserver;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  setLines(lines: readonly SessionLine[]): void {
    const [before, tops] = [this.#lines, this.#tops];
    const first = this.#indexAt(this.#scrollTop);
    const active = this.#indexes.get(this.#activeKey ?? '');
    this.#lines = lines;
    this.#indexes = new Map(lines.map(({ key }, index) => [key, index]));
    this.#tops = [0];
    for (const [index, { kind }] of lines.entries()) this.#tops.push(this.#topOf(index) + this.#heights[kind]);
    if (active !== undefined && !this.#indexes.has(this.#activeKey ?? ''))
      this.#activeKey = this.#hadFocus ? (lines.slice(active).find(isStop) ?? lines.at(-1))?.key : undefined;
    // At the very top the reader watches sessions arrive.
    if (this.#scrollTop === 0) return;
    // A session whose time has changed has moved by itself, and must not take the view along.
    const held = before.findIndex(
      (line, index) =>
        index >= first &&
        isStop(line) &&
        this.#lineOf(line.key)?.session.time === line.session.time &&
        this.#indexes.has(line.key),
    );
    const now = this.#indexes.get(before[held]?.key ?? '');
    this.#scrollTo(now === undefined ? 0 : this.#scrollTop + this.#topOf(now) - (tops[held] ?? 0));
  }

  scrollToStart(): void {
    this.#activeKey = undefined;
    this.#scrollTo(0);
  }

  /** Scrolls no further than it takes to show the line. */
  show(key: string): void {
    const index = this.#indexes.get(key);
    if (index === undefined) return;
    const top = this.#topOf(this.#lines[index - 1]?.kind === 'day' ? index - 1 : index);
    this.#scrollTo(Math.min(top, Math.max(this.#scrollTop, this.#topOf(index + 1) - this.#viewHeight)));
  }

  focusFirst(): void {
    this.#focus(0, 1);
  }

  /** `draw` gives a line's content, with the `tabIndex` for its button. Tab goes to `preferredKey` until a line has had focus. */
  render(label: string, preferredKey: string, draw: (line: SessionLine, tabIndex: number) => unknown): TemplateResult {
    const lines = this.#lines;
    const stop = this.#indexes.get(this.#activeKey ?? preferredKey) ?? lines.findIndex(isStop);
    const start = this.#indexAt(this.#scrollTop - MARGIN);
    const near = lines.slice(start, this.#indexAt(this.#scrollTop + this.#viewHeight + MARGIN) + 1);
    const far = lines.slice(stop, stop + 1).filter((line) => !near.includes(line));
    const drawLine = (line: SessionLine): TemplateResult => {
      const index = this.#indexes.get(line.key) ?? 0;
      return html`<li
        class=${line.kind}
        data-key=${line.key}
        aria-posinset=${index + 1}
        aria-setsize=${lines.length}
        ${cssProperties({ 'inset-block-start': `${this.#topOf(index)}px` })}
      >
        ${draw(line, index === stop ? 0 : -1)}
      </li>`;
    };
    return html`<div
      part="list"
      class="box"
      tabindex="-1"
      ${ref(this.#box)}
      @scroll=${this.#redraw}
      @focusin=${this.#noteFocus}
      @keydown=${this.#move}
    >
      <ul
        aria-label=${label}
        ?hidden=${lines.length === 0}
        ${cssProperties({ 'block-size': `${this.#topOf(lines.length)}px` })}
      >
        ${repeat(stop < start ? [...far, ...near] : [...near, ...far], ({ key }) => key, drawLine)}
      </ul>
    </div>`;
  }

  /** Call it before the lines change. */
  noteState(): void {
    const box = this.#box.value;
    if (!box) return;
    this.#hadFocus ||= box.querySelector(':focus') !== null;
    if (!this.#mustScroll && box.clientHeight) this.#scrollTop = box.scrollTop;
  }

  hostConnected(): void {
    this.#resizes = new ResizeObserver(this.#redraw);
    this.#resizes.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#resizes?.disconnect();
  }

  hostUpdated(): void {
    const box = this.#box.value;
    if (!box) return;
    // A box that is hidden cannot scroll, so that waits until it is shown.
    if (this.#mustScroll && box.clientHeight) {
      box.scrollTop = this.#scrollTop;
      this.#mustScroll = false;
    }
    if (this.#hadFocus) (box.querySelector<HTMLElement>('[tabindex="0"]') ?? box).focus({ preventScroll: true });
    this.#hadFocus = false;
    if (!this.#measure(box)) return;
    this.setLines(this.#lines);
    queueMicrotask(this.#redraw);
  }

  get #viewHeight(): number {
    // Before its first lines are drawn, the box has no height yet.
    return this.#box.value?.clientHeight || innerHeight;
  }

  /** Says whether any height was not as it was taken to be. */
  #measure(box: HTMLElement): boolean {
    let hasChanged = false;
    for (const kind of ['day', 'session', 'match'] as const) {
      const height = box.querySelector<HTMLElement>(`li.${kind}`)?.offsetHeight;
      // Rounding may differ from one line to the next.
      if (!height || Math.abs(height - this.#heights[kind]) <= 1) continue;
      this.#heights[kind] = height;
      hasChanged = true;
    }
    return hasChanged;
  }

  #lineOf(key: string): SessionLine | undefined {
    return this.#lines[this.#indexes.get(key) ?? -1];
  }

  #topOf(index: number): number {
    return this.#tops[index] ?? 0;
  }

  #indexAt(offset: number): number {
    return Math.max(0, countWhile(this.#tops, (top) => top <= offset) - 1);
  }

  #scrollTo(top: number): void {
    // Setting a position that has not changed would end the reader's own scrolling.
    this.#mustScroll ||= top !== this.#scrollTop;
    this.#scrollTop = Math.max(0, top);
  }

  /** From a day's line, focus goes on in the direction of `step`. */
  #focus(index: number, step: number): void {
    const at = Math.max(1, Math.min(index, this.#lines.length - 1));
    const line = this.#lines[this.#lines[at]?.kind === 'day' ? at + Math.sign(step) : at];
    if (!line) return;
    this.noteState();
    this.#activeKey = line.key;
    this.#hadFocus = true;
    this.show(line.key);
    this.#redraw();
  }

  readonly #redraw = (): void => this.#host.requestUpdate();

  readonly #noteFocus = ({ target }: FocusEvent): void => {
    const key = (target as Element).closest('li')?.dataset.key;
    if (key === undefined || key === this.#activeKey) return;
    this.#activeKey = key;
    this.#redraw();
  };

  readonly #move = (event: KeyboardEvent): void => {
    const page = Math.max(1, Math.floor(this.#viewHeight / this.#heights.session) - 1);
    const step = linesMovedBy(event.key, page);
    if (!step || event.altKey || event.shiftKey) return;
    event.preventDefault();
    this.#focus((this.#indexes.get(this.#activeKey ?? '') ?? 0) + step, step);
  };
}
