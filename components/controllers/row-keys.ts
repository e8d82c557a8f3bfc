import { focusStop } from './row-focus.js';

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
