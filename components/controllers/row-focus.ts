/** Marks the empty element that stands for rows which the feed has not drawn. */
export const SPACER_ATTRIBUTE = 'data-spacer';

export const rowButtonOf = (host: Element): HTMLElement | undefined =>
  host.shadowRoot?.querySelector<HTMLElement>('button.row') ?? undefined;

/** Each look past a spacer draws another screenful, so this bounds how much prose one key press can cross. */
const MOST_LOOKS = 50;

export const nextFrame = (): Promise<unknown> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** The first row or spacer after `from` in the given direction, or from that end of `root` without it. */
function findStop(root: Element, from: Element | undefined, forward: boolean): Element | undefined {
  const elements = [root, ...root.querySelectorAll('*')];
  if (!forward) elements.reverse();
  return elements.slice(from ? elements.indexOf(from) + 1 : 0).find((element) => {
    if (element.hasAttribute(SPACER_ATTRIBUTE)) return element.clientHeight > 0;
    return (
      element.closest('tool-transcript') === root.closest('tool-transcript') && rowButtonOf(element)?.checkVisibility()
    );
  });
}

export async function focusStop(root: Element, from: Element | undefined, forward: boolean): Promise<void> {
  for (let look = 0; look < MOST_LOOKS; look++) {
    const stop = findStop(root, from, forward);
    if (!stop) return;
    const row = rowButtonOf(stop);
    if (row) {
      row.focus({ preventScroll: true });
      return row.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    }
    stop.scrollIntoView({ block: forward ? 'start' : 'end', behavior: 'instant' });
    await nextFrame();
    // What lies between has been looked at, and may be windowed out again by the next step.
    const near = forward ? stop.previousElementSibling : stop.nextElementSibling;
    if (!findStop(root, from, forward)?.shadowRoot && stop.isConnected && near) from = near;
  }
}
