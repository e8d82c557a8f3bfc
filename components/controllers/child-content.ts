import type { ReactiveController, ReactiveElement } from 'lit';
import { textFrom } from '../dom/converters.js';

/** Takes off the blank first and last lines and the common indentation that come from laying out HTML. */
export function dedent(text: string): string {
  if (!text.includes('\n')) return text.trim();
  const [first = '', ...rest] = text.trimEnd().split('\n');
  let margin = Infinity;
  for (const line of rest) if (line.trim()) margin = Math.min(margin, line.search(/\S/));
  return [first.trimStart(), ...rest.map((line) => line.slice(margin))].join('\n').replace(/^\n+/, '');
}

/**
 * Reads what the author wrote between the host's tags. It watches for changes, because the parser may add children
 * after the first render and frameworks change text nodes without a `slotchange`.
 */
export class ChildContent implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #onChange?: () => void;
  #observer?: MutationObserver;
  #text?: string;

  constructor(host: ReactiveElement, onChange?: () => void) {
    this.#host = host;
    this.#onChange = onChange;
    host.addController(this);
  }

  /** The text, dedented. */
  get text(): string {
    this.#watch();
    return (this.#text ??= dedent(this.#ownText));
  }

  /** What the host shows: its `content` exactly, or else its children's text, dedented unless `verbatim`. */
  textUnless(content: unknown, verbatim: boolean): string {
    if (content !== undefined && content !== null) return textFrom(content);
    this.#watch();
    return verbatim ? this.#ownText : this.text;
  }

  get hasElements(): boolean {
    this.#watch();
    return this.#host.firstElementChild !== null;
  }

  /** What is in a named slot is the author's own content, and no part of the text. */
  get #ownText(): string {
    const own = [...this.#host.childNodes].filter(
      (node) => node instanceof Text || (node instanceof Element && !node.slot),
    );
    return own.map((node) => node.textContent).join('');
  }

  /** Starts only once the children are asked for, so an element that is given `content` pays nothing. */
  #watch(): void {
    if (this.#observer) return;
    this.#observer = new MutationObserver((records) => {
      if (records.every(({ type, target }) => type === 'attributes' && target === this.#host)) return;
      this.#text = undefined;
      this.#host.requestUpdate();
      this.#onChange?.();
    });
    this.#observer.observe(this.#host, { subtree: true, childList: true, characterData: true, attributes: true });
  }

  hostConnected(): void {
    this.#text = undefined;
  }
}
