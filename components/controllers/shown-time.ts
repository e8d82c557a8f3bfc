import { asNumber } from '../text/narrow.js';

const MINUTE = 60_000;

export interface ShownTime {
  /** Epoch milliseconds. */
  readonly at: number;
  /** The block before it shows the same minute. */
  readonly isRepeat: boolean;
}

type Block = Element & { readonly time?: unknown };

/** An open group has no time of its own: what the reader saw last is its last row's. */
const lastRowOf = (block: Element | null): Element | null =>
  (block?.matches('tool-group:is([flat], :state(open))') && block.lastElementChild) || block;

/** The time of the nearest block before this one in its list, or else before that list. */
function timeBefore(block: Element): number | undefined {
  for (let at: Block | null = block; at && at.localName !== 'tool-transcript';) {
    at = lastRowOf(at.previousElementSibling) ?? at.parentElement;
    const time = asNumber(at?.time);
    if (time && !at?.matches(':state(concealed)')) return time;
  }
  return undefined;
}

/** A block's time, under a root with `times`. */
export function shownTime(block: Block): ShownTime | undefined {
  const at = asNumber(block.time);
  return at ? { at, isRepeat: Math.floor(at / MINUTE) === Math.floor((timeBefore(block) ?? NaN) / MINUTE) } : undefined;
}
