import FileText from 'lucide/dist/esm/icons/file-text.mjs';
import Image from 'lucide/dist/esm/icons/image.mjs';
import { PATH_KEYS, textUnder } from '../../rows/file-changes.js';
import { asFields, asNumber } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { hasSucceeded, resultTextOf } from '../outcome.js';
import { pathSummary } from '../paths.js';
import type { ToolRenderer } from '../renderer.js';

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

export function excerptOf(text: string, input: unknown): Excerpt {
  const all = text.split('\n');
  const start = /^ *(\d+)[→\t]/.exec(text);
  const first = start ? Number(start[1]) : Math.max(1, asNumber(asFields(input).offset) ?? 1);
  const lines = start ? numberedFrom(first, all) : all;
  const remark = all.slice(lines.length).join('\n');
  // The line break that ends a file does not start another line.
  if (lines.length > 1 && lines.at(-1) === '') lines.pop();
  return { lines, first, remark };
}

/** A row needs only the ends of the excerpt, so it counts lines without splitting the text. */
function rangeOf(text: string, input: unknown): [first: number, last: number] {
  const first = excerptOf(text.slice(0, 20), input).first;
  const lastLine = text.slice(text.lastIndexOf('\n') + 1);
  const number = /^ *\d+[→\t]/.test(text) && LINE_NUMBER.exec(lastLine);
  if (!number) return [first, first + excerptOf(text, input).lines.length - 1];
  return [first, Math.max(first, Number(number[1]) - (number[0] === lastLine ? 1 : 0))];
}

export const read: ToolRenderer = {
  match: (name) => familyOf(name) === 'read',
  icon: ({ input }) =>
    /\.(?:png|jpe?g|gif|webp|avif|bmp)$/i.test(textUnder(input, PATH_KEYS) ?? '') ? Image : FileText,
  summaryKind: 'path',
  getSummary: pathSummary,
  getFigures(call, { words }) {
    const { width, height, totalLines = 0 } = call.result?.details ?? {};
    if (width && height) return [{ text: `${width} × ${height}` }];
    const text = hasSucceeded(call) ? resultTextOf(call) : '';
    const { offset, limit } = asFields(call.input);
    const from = Math.max(1, asNumber(offset) ?? 1);
    const asked = asNumber(limit);
    if (!text.trim())
      return asked && !call.result ? [{ text: words.say('lineRange', { first: from, last: from + asked - 1 }) }] : [];
    const [first, last] = rangeOf(text, call.input);
    const isPart = first > 1 || last + 1 < totalLines;
    return [{ text: isPart ? words.say('lineRange', { first, last }) : words.say('countLines', { count: last }) }];
  },
};
