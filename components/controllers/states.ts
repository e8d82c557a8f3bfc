const statesByElement = new WeakMap<HTMLElement, CustomStateSet>();

/** Sets a name for `:state()` in CSS. An element that never has one pays nothing. */
export function setState(element: HTMLElement, name: string, on: boolean): void {
  let states = statesByElement.get(element);
  if (on && !states) statesByElement.set(element, (states = element.attachInternals().states));
  if (on) states?.add(name);
  else states?.delete(name);
}

/** Replaces one state of a family, such as the statuses, by another. */
export function swapState(element: HTMLElement, from: string | undefined, to: string | undefined): void {
  if (from === to) return;
  if (from) setState(element, from, false);
  if (to) setState(element, to, true);
}
