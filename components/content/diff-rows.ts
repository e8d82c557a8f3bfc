import { withoutReturn, type Hunk } from '../text/hunks.js';
import { asFields, asList, asNumber } from '../text/narrow.js';

/** Signs besides those of a unified diff. A gap stands between two hunks. */
export const GAP = '@';
/** Side by side: the old side's copy of an unchanged line, and the space opposite a line that has no partner. */
export const ECHO = '=';
export const BLANK = '.';

/** The width in pixels from which each side has room for about 50 characters. */
export const SPLIT_WIDTH = 880;

/** How far the partner of a changed line is looked for. */
const PARTNER_REACH = 200;

/** Keeps what has the shape of a hunk, with each line signed and free of line feeds. */
export function asHunks(value: unknown): Hunk[] {
  return asList(value).map((entry) => {
    const { oldStart, newStart, lines } = asFields(entry);
    const signed = (line: unknown): string => {
      const text = typeof line === 'string' ? line : '';
      return (/^[ +\\-]/.test(text) ? text : ` ${text}`).replace(/\n$/, '').replaceAll('\n', ' ');
    };
    return { oldStart: asNumber(oldStart) ?? 1, newStart: asNumber(newStart) ?? 1, lines: asList(lines).map(signed) };
  });
}

export function unifiedDiff(hunks: readonly Hunk[], isNumbered: boolean): string {
  return hunks
    .map(({ oldStart, newStart, lines }) => {
      const size = (sign: string): number => lines.filter((line) => line[0] === ' ' || line[0] === sign).length;
      const header = isNumbered ? `@@ -${oldStart},${size('-')} +${newStart},${size('+')} @@` : '@@';
      return `${header}\n${lines.join('\n')}\n`;
    })
    .join('');
}

/** A hunk's lines as pairs, the old side first. */
function inPairs(lines: readonly string[]): string[] {
  const old: string[] = [];
  const next: string[] = [];
  const level = (): void => {
    while (old.length !== next.length) (old.length < next.length ? old : next).push(BLANK);
  };
  let side = next;
  for (const line of lines) {
    if (line[0] === ' ') {
      level();
      old.push(ECHO + line.slice(1));
    }
    // "No newline at end of file" is about the line before it.
    if (line[0] !== '\\') side = line[0] === '-' ? old : next;
    side.push(line);
  }
  level();
  return old.flatMap((line, row) => [line, next[row]!]);
}

/** The lines of a diff, each with its sign, which is drawn in the gutter. If it is split, each two make a row. */
export class DiffRows {
  readonly isSplit: boolean;
  readonly text: string;
  readonly lines: string[] = [];
  readonly numbers: number[] = [];
  /** On the old side, which for an unchanged line may differ from the number that is drawn. */
  readonly oldNumbers: number[] = [];
  /** Of the highest line number, or 0 if the lines have none. */
  readonly digits: number;

  constructor(hunks: readonly Hunk[], isSplit = false, isNumbered = true) {
    this.isSplit = isSplit;
    let highest = 0;
    for (const hunk of hunks) {
      let { oldStart: oldLine, newStart: newLine } = hunk;
      if (this.lines.length > 0) for (const gap of isSplit ? [GAP, GAP] : [GAP]) this.#add(gap, 0);
      for (const line of isSplit ? inPairs(hunk.lines) : hunk.lines) {
        const sign = line[0];
        this.oldNumbers[this.lines.length] = oldLine;
        this.#add(line, sign === '-' || sign === ECHO ? oldLine++ : sign === '+' || sign === ' ' ? newLine++ : 0);
        if (sign === ' ' && !isSplit) oldLine++;
      }
      highest = Math.max(highest, oldLine - 1, newLine - 1);
    }
    this.digits = isNumbered ? String(highest).length : 0;
    this.text = this.lines.length > 0 ? `${this.lines.join('\n')}\n` : '';
  }

  #add(line: string, number: number): void {
    this.lines.push(withoutReturn(line));
    this.numbers.push(number);
  }

  /** The line that a removed one became, or that an added one was: the one at the same place in the other group. */
  partnerOf(row: number): string | undefined {
    const isAdded = this.lines[row]?.[0] === '+';
    if (this.isSplit) {
      const opposite = this.lines[isAdded ? row - 1 : row + 1];
      return opposite?.[0] === (isAdded ? '-' : '+') ? opposite.slice(1) : undefined;
    }
    const span = (from: number, step: number, sign: string): number => {
      let count = 0;
      while (count < PARTNER_REACH && this.lines[from + count * step]?.[0] === sign) count++;
      return count;
    };
    const firstAdded = isAdded ? row - span(row, -1, '+') + 1 : row + span(row, 1, '-');
    const removed = span(firstAdded - 1, -1, '-');
    const place = isAdded ? row - firstAdded : row - firstAdded + removed;
    if (place >= removed || place >= span(firstAdded, 1, '+')) return undefined;
    return this.lines[isAdded ? row - removed : row + removed]?.slice(1);
  }
}
