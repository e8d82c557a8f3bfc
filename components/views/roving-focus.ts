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
