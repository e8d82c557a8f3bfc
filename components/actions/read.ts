import type { ReadAction } from '../model/action.js';
import { asNumber, withoutGaps } from '../text/narrow.js';
import { PATH_KEYS, type Arguments } from './arguments.js';

export function readAction(args: Arguments): ReadAction {
  const offset = args.take(['offset'], asNumber);
  const limit = args.take(['limit'], asNumber);
  const first = Math.max(1, offset ?? 1);
  const range = offset || limit ? withoutGaps({ first, last: limit ? first + limit - 1 : undefined }) : undefined;
  return { kind: 'read', path: args.text(...PATH_KEYS) ?? '', range };
}

export interface Excerpt {
  readonly lines: readonly string[];
  readonly first: number;
  /** Whatever follows the numbered lines, such as word of a truncation. */
  readonly remark: string;
}

/** Trimming takes the tab off a last line that is empty. */
const LINE_NUMBER = /^ *(\d+)(?:→|\t|\r?$)/;

/** The lines, without their numbers, for as long as those count up from `first`. */
function numberedFrom(first: number, all: readonly string[]): string[] {
  const lines: string[] = [];
  for (const line of all) {
    const number = LINE_NUMBER.exec(line);
    if (Number(number?.[1]) !== first + lines.length) break;
    lines.push(line.slice(number?.[0].length));
  }
  return lines;
}

/** What a read gave, without the numbers that some tools put before each line. */
export function excerptOf(text: string, { range }: ReadAction): Excerpt {
  const all = text.split('\n');
  const start = /^ *(\d+)[→\t]/.exec(text);
  const first = start ? Number(start[1]) : (range?.first ?? 1);
  const lines = start ? numberedFrom(first, all) : all;
  const remark = all.slice(lines.length).join('\n');
  // The line break that ends a file does not start another line.
  if (lines.length > 1 && lines.at(-1) === '') lines.pop();
  return { lines, first, remark };
}
