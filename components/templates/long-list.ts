import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { ref } from 'lit/directives/ref.js';
import { nearScreen } from '../dom/scrolling.js';

/** A list of up to twice this is drawn whole. A longer one is cut into this many pieces, and those again. */
const PIECE = 25;
/** Browsers cannot scroll much further than twice this many pixels. */
const MOST_GUESSED = 8_000_000;

/** Draws its content while it is near the screen, and otherwise only keeps its room. */
class Piece extends AsyncDirective {
  #draw: () => unknown = () => nothing;
  #guessedHeight = 0;
  #measuredHeight?: number;
  #isDrawn?: boolean;
  #element?: HTMLElement;
  #unwatch?: () => void;

  render(draw: () => unknown, guessedHeight: number, isFirst: boolean): unknown {
    this.#draw = draw;
    this.#guessedHeight = guessedHeight;
    this.#isDrawn ??= isFirst;
    return this.#template();
  }

  #template(): unknown {
    this.#keepRoom();
    return html`<div class="list-piece" ${ref(this.#watch)}>${this.#isDrawn ? this.#draw() : nothing}</div>`;
  }

  /** A Content-Security-Policy forbids the style attribute, but not the CSSOM. */
  #keepRoom(): void {
    if (this.#element)
      this.#element.style.blockSize = this.#isDrawn ? '' : `${this.#measuredHeight ?? this.#guessedHeight}px`;
  }

  readonly #watch = (element: Element | undefined): void => {
    this.#unwatch?.();
    this.#element = element as HTMLElement | undefined;
    this.#keepRoom();
    this.#unwatch =
      element && nearScreen.watch(element, (isNear) => this.#setDrawn(isNear || element.matches(':focus-within')));
  };

  #setDrawn(isDrawn: boolean): void {
    if (isDrawn === this.#isDrawn || !this.isConnected) return;
    if (!isDrawn) this.#measuredHeight = this.#element?.offsetHeight || undefined;
    this.#isDrawn = isDrawn;
    this.setValue(this.#template());
  }
}

const piece = directive(Piece);

/**
 * A list of any length, of which only what is near the screen is in the page. `draw` is given stretches of it, each with
 * the index at which it starts, and `itemHeight` is a guess in pixels.
 */
export function longList<Item>(
  items: readonly Item[],
  draw: (stretch: readonly Item[], start: number) => unknown,
  itemHeight = 24,
): unknown {
  const height = Math.min(itemHeight, MOST_GUESSED / items.length);
  const drawRange = (start: number, end: number): unknown => {
    if (end - start <= PIECE) return draw(items.slice(start, end), start);
    // Sizes are powers of PIECE, so that pieces keep their bounds while the list grows.
    let size = PIECE;
    while (size * PIECE < end - start) size *= PIECE;
    return Array.from({ length: Math.ceil((end - start) / size) }, (_, index) => {
      const from = start + index * size;
      const to = Math.min(from + size, end);
      return piece(() => drawRange(from, to), (to - from) * height, index === 0);
    });
  };
  return items.length <= 2 * PIECE ? draw(items, 0) : drawRange(0, items.length);
}
