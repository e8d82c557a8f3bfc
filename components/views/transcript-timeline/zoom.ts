import type { ReactiveControllerHost } from 'lit';

const STEP = 2;
/** A pointer that has moved this many pixels is dragging, and not choosing. */
const DRAG_FROM = 4;

/** Which part of an axis is shown, and the keys and gestures that change it. */
export class Zoom {
  readonly #host: ReactiveControllerHost;
  readonly #axis: () => { readonly length: number; readonly narrowest: number; readonly box?: DOMRect };
  /** Unset while all of the axis is shown, which then grows with the run. */
  #window?: { readonly start: number; readonly end: number };

  constructor(host: ReactiveControllerHost, axis: () => { length: number; narrowest: number; box?: DOMRect }) {
    this.#host = host;
    this.#axis = axis;
  }

  get isWhole(): boolean {
    return !this.#window;
  }

  get window(): { readonly start: number; readonly end: number } {
    return this.#window ?? { start: 0, end: this.#axis().length || 1 };
  }

  show(start: number, end: number): void {
    const { length, narrowest } = this.#axis();
    const width = Math.max(end - start, narrowest);
    const from = Math.max(0, Math.min((start + end - width) / 2, length - width));
    this.#window = width < length ? { start: from, end: from + width } : undefined;
    this.#host.requestUpdate();
  }

  reset(): void {
    this.#window = undefined;
    this.#host.requestUpdate();
  }

  /** Zooms in by so many steps, or out. What lies `share` of the way across the window stays where it is. */
  zoom(steps: number, share = 0.5): void {
    const { start, end } = this.window;
    const width = (end - start) / STEP ** steps;
    const from = start + (end - start - width) * share;
    this.show(from, from + width);
  }

  #pan(share: number): void {
    const { start, end } = this.window;
    const distance = (end - start) * share;
    if (this.#window) this.show(start + distance, end + distance);
  }

  #shareAt(clientX: number): number {
    const { left = 0, width = 1 } = this.#axis().box ?? {};
    return Math.max(0, Math.min((clientX - left) / width, 1));
  }

  /** `+` and `-` zoom around what has focus, `0` shows all, and Shift with Left or Right moves along. */
  readonly onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { left, right } = (event.target as Element).getBoundingClientRect();
    const share = this.#shareAt((left + right) / 2);
    if (event.key === '+' || event.key === '=') this.zoom(1, share);
    else if (event.key === '-') this.zoom(-1, share);
    else if (event.key === '0') this.reset();
    else if (event.shiftKey && event.key === 'ArrowLeft') this.#pan(-0.25);
    else if (event.shiftKey && event.key === 'ArrowRight') this.#pan(0.25);
    else return;
    event.preventDefault();
  };

  /** A pinch arrives as a wheel with Ctrl. A plain wheel is left to the page, except sideways. */
  readonly onWheel = (event: WheelEvent): void => {
    const { deltaX, deltaY, clientX } = event;
    if (event.ctrlKey || event.metaKey) this.zoom(Math.max(-1, Math.min(-deltaY / 50, 1)), this.#shareAt(clientX));
    else if (this.#window && Math.abs(deltaX) > Math.abs(deltaY)) this.#pan(deltaX / (this.#axis().box?.width ?? 1));
    else return;
    event.preventDefault();
  };

  readonly onPointerDown = (down: PointerEvent): void => {
    if (!this.#window || down.button !== 0) return;
    const surface = down.currentTarget as HTMLElement;
    const drag = new AbortController();
    let lastX = down.clientX;
    const move = ({ clientX, pointerId }: PointerEvent): void => {
      if (!surface.hasPointerCapture(pointerId) && Math.abs(clientX - down.clientX) < DRAG_FROM) return;
      // The click that ends the drag then goes to the surface, and not to a bar.
      surface.setPointerCapture(pointerId);
      this.#pan((lastX - clientX) / (this.#axis().box?.width ?? 1));
      lastX = clientX;
    };
    surface.addEventListener('pointermove', move, drag);
    for (const type of ['pointerup', 'pointercancel']) window.addEventListener(type, () => drag.abort(), drag);
  };
}
