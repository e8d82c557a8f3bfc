import { withoutEscapes } from './ansi.js';

/** Far more than a row can show, and little enough to lay out at no cost. */
const LONGEST = 500;

export function oneLine(text: unknown): string {
  if (typeof text !== 'string' && typeof text !== 'number') return '';
  const whole = withoutEscapes(String(text)).trim();
  const line = whole.slice(0, LONGEST).replace(/[\t\r\n]\s*/g, ' ');
  return whole.length > LONGEST ? `${line}…` : line;
}
