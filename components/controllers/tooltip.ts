import { addStyles } from '../styles/add-styles.js';
import { floatBeside } from './floating.js';
import { tooltipStyles } from './tooltip.styles.js';

/** Long enough that a pointer passing over the rows, or a tap, raises nothing. */
const POINTER_DELAY_MS = 350;

let current: AbortController | undefined;

const isCutOff = (part: Element): boolean =>
  part.scrollWidth > part.clientWidth || (part.matches('.figures') && part.scrollHeight > part.clientHeight * 1.5);

function show(row: HTMLElement, signal: AbortSignal): boolean {
  const parts = [...row.querySelectorAll('.label, .summary, .figures')].filter(isCutOff);
  if (!parts[0] || !row.isConnected) return false;
  const tooltip = document.createElement('div');
  Object.assign(tooltip, { id: 'tooltip', className: 'tooltip', role: 'tooltip', popover: 'manual', dir: 'auto' });
  tooltip.part.add('tooltip');
  tooltip.textContent = parts.map((part) => part.textContent.trim()).join('\n');
  addStyles(row.getRootNode(), tooltipStyles);
  row.getRootNode().appendChild(tooltip);
  tooltip.showPopover();
  signal.addEventListener('abort', () => tooltip.remove());
  void floatBeside(parts[0], tooltip, 'bottom-start', signal);
  return true;
}

/** Shows a row's cut-off text in full: on hover, on keyboard focus, or on a long press. */
export function offerTooltip(event: Event): void {
  const row = event.currentTarget as HTMLElement;
  const byKeyboard = event.type === 'focus';
  if (byKeyboard && !row.matches(':focus-visible')) return;
  current?.abort();
  const offer = (current = new AbortController());
  const options = { signal: offer.signal, capture: true };
  const withdraw = (): void => offer.abort();
  let shown = false;
  const timer = setTimeout(() => (shown = show(row, offer.signal)), byKeyboard ? 0 : POINTER_DELAY_MS);
  offer.signal.addEventListener('abort', () => clearTimeout(timer));
  const byTouch = (event as PointerEvent).pointerType === 'touch';
  // A lifted finger leaves the row, so after a long press the tooltip stays until the next touch.
  const leave = (): void =>
    byTouch && shown ? document.addEventListener('pointerdown', withdraw, options) : withdraw();
  row.addEventListener(byKeyboard ? 'blur' : 'pointerleave', leave, { signal: offer.signal });
  if (!byTouch) row.addEventListener('click', withdraw, options);
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && withdraw(), options);
}
