/** An element that moves, as narration does into its turn's work, loses the focus and the selection. This gives them back. */

function deepestFocus({ activeElement }: DocumentOrShadowRoot): Element | null {
  return (activeElement?.shadowRoot && deepestFocus(activeElement.shadowRoot)) ?? activeElement;
}

function selectedIn(feed: Element): StaticRange | undefined {
  const selection = getSelection();
  if (selection?.type !== 'Range') return undefined;
  const shadowRoots = [...feed.querySelectorAll('transcript-message, thinking-row')].flatMap(
    ({ shadowRoot }) => shadowRoot ?? [],
  );
  try {
    return selection.getComposedRanges({ shadowRoots })[0];
  } catch {
    // Older browsers lack the method, or take other arguments. There the selection is lost.
    return undefined;
  }
}

/** Notes what the reader holds. Returns the function that restores it, if the drawing since then has taken it away. */
export function noteHold(feed: Element): () => void {
  const focused = feed.matches(':focus-within') && deepestFocus(document);
  const range = selectedIn(feed);
  const rows = range ? [...feed.children] : [];
  return () => {
    if (focused instanceof HTMLElement && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
    const hasMoved = rows.some((row) => row.isConnected && row.parentNode !== feed);
    if (!range?.startContainer.isConnected || !range.endContainer.isConnected || !hasMoved) return;
    const { startContainer, startOffset, endContainer, endOffset } = range;
    // Offsets into a list of rows no longer hold.
    if (startContainer instanceof Text && endContainer instanceof Text)
      getSelection()?.setBaseAndExtent(
        startContainer,
        Math.min(startOffset, startContainer.length),
        endContainer,
        Math.min(endOffset, endContainer.length),
      );
  };
}
