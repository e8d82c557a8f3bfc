/** Moves the keyboard focus between rows, and between the buttons of a view. */
import { nextFrame } from './frames.js';

/** Marks the empty element that stands for rows which the feed has not drawn. */
export const SPACER_ATTRIBUTE = 'data-spacer';

export const rowButtonOf = (host: Element): HTMLElement | undefined =>
  host.shadowRoot?.querySelector<HTMLElement>('button.row') ?? undefined;

export const deepestFocus = ({ activeElement }: DocumentOrShadowRoot): Element | null =>
  (activeElement?.shadowRoot && deepestFocus(activeElement.shadowRoot)) ?? activeElement;

/** WebKitGTK gives Shift+Tab no `key`. */
export const isTab = ({ key, code }: KeyboardEvent): boolean => key === 'Tab' || code === 'Tab';

/** An element that is no control, such as a message, is a Tab stop for as long as it has the focus. */
export function focusInPlace(element: HTMLElement): void {
  if (element.tabIndex < 0 && !element.hasAttribute('tabindex')) {
    element.tabIndex = 0;
    element.addEventListener('focusout', () => element.removeAttribute('tabindex'), { once: true });
  }
  element.focus({ preventScroll: true });
}

/** What takes the focus for a block: its row, if it has one. */
export const stopOf = (block: HTMLElement): HTMLElement => rowButtonOf(block) ?? block;

/** Each look past a spacer draws another screenful, so this bounds how much prose one key press can cross. */
const MOST_LOOKS = 50;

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

async function focusStop(root: Element, from: Element | undefined, forward: boolean): Promise<void> {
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

/** Up, Down, Home and End move between rows. Left and Right close and open one. */
export function moveBetweenRows(event: KeyboardEvent): void {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const row = event.currentTarget as HTMLElement;
  const { host } = row.getRootNode() as ShadowRoot;
  const { key } = event;
  if (key === 'ArrowLeft' || key === 'ArrowRight') {
    const opens = (key === 'ArrowRight') !== row.matches(':dir(rtl)');
    if (String(opens) !== row.getAttribute('aria-expanded')) row.click();
  } else if (['ArrowDown', 'ArrowUp', 'Home', 'End'].includes(key)) {
    let root = host.closest('tool-transcript') ?? host;
    while (root.localName !== 'tool-transcript' && root.parentElement) root = root.parentElement;
    const from = key.startsWith('Arrow') ? host : undefined;
    void focusStop(root, from, key === 'ArrowDown' || key === 'Home');
  } else return;
  event.preventDefault();
}

const STEPS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1 };

/** Arrows, Home and End move between the buttons that match `selector` inside the element that listens. */
export function moveFocus(event: KeyboardEvent, selector: string): void {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const buttons = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
  const from = buttons.indexOf(event.target as HTMLElement);
  const step = STEPS[event.key];
  const to = step ? from + step : ['Home', 'End'].indexOf(event.key) * (buttons.length - 1);
  if (!step && event.key !== 'Home' && event.key !== 'End') return;
  event.preventDefault();
  buttons[to]?.focus();
}
