import { deepestFocus } from '../../dom/focus.js';

function selectedIn(feed: Element): StaticRange | undefined {
  const selection = getSelection();
  if (selection?.type !== 'Range') return undefined;
  const shadowRoots = [...feed.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? []);
  try {
    return selection.getComposedRanges({ shadowRoots })[0];
  } catch {
    // Older browsers lack the method, or take other arguments. There the selection is lost.
    return undefined;
  }
}

/** The reader's focus and selection in a feed. An element that moves, as narration does into its turn's work, loses both. */
export class ReaderHold {
  readonly focused: Element | undefined;
  /** The nodes in which the selection starts and ends. */
  readonly ends: readonly (Node | null)[];
  readonly #feed: Element;
  readonly #range: StaticRange | undefined;

  constructor(feed: Element) {
    this.#feed = feed;
    this.focused = (feed.matches(':focus-within') && deepestFocus(document)) || undefined;
    const range = (this.#range = selectedIn(feed));
    const selection = getSelection();
    if (range) this.ends = [range.startContainer, range.endContainer];
    else this.ends = selection?.isCollapsed === false ? [selection.anchorNode, selection.focusNode] : [];
  }

  /** Gives back what the drawing since then has taken away. */
  restore(): void {
    const { focused } = this;
    if (focused instanceof HTMLElement && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
    if (!this.#range) return;
    const { startContainer: start, startOffset, endContainer: end, endOffset } = this.#range;
    // Offsets into a list of rows no longer hold.
    if (!(start instanceof Text && end instanceof Text && start.isConnected && end.isConnected)) return;
    const present = selectedIn(this.#feed);
    if (present?.startContainer === start && present.endContainer === end) return;
    getSelection()?.setBaseAndExtent(start, Math.min(startOffset, start.length), end, Math.min(endOffset, end.length));
  }
}
