import type { Placement } from '@floating-ui/dom';

/** Keeps an open popover beside its anchor until `signal` aborts. floating-ui loads with the first one. */
export async function floatBeside(
  anchor: Element,
  popover: HTMLElement,
  placement: Placement,
  signal: AbortSignal,
): Promise<void> {
  popover.style.opacity = '0';
  const { autoUpdate, computePosition, flip, offset, shift } = await import('@floating-ui/dom');
  if (signal.aborted) return;
  const place = async (): Promise<void> => {
    const middleware = [offset(6), flip(), shift({ padding: 8 })];
    const { x, y } = await computePosition(anchor, popover, { placement, middleware, strategy: 'fixed' });
    Object.assign(popover.style, { left: `${x}px`, top: `${y}px`, opacity: '' });
  };
  signal.addEventListener(
    'abort',
    autoUpdate(anchor, popover, () => void place()),
  );
}
