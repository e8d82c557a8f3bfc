import type { Hunk } from '../text/hunks.js';
import { asFields, asList, asNumber } from '../text/narrow.js';
import { markChangedWords } from './changed-words.js';
import type { Language } from './highlight/grammars.js';
import { highlight } from './highlight/highlighter.js';
import type { Painter } from './text-box/painter.js';
import type { Piece } from './text-box/pieces.js';
import { splitLines, type Line, type Run } from './text-box/runs.js';

/** Stands between two hunks. */
const GAP = '@';
const CLASSES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', [GAP]: 'gap', '\\': 'note' };

/** Keeps what has the shape of a hunk, with each line signed and free of line breaks. */
export function asHunks(value: unknown): Hunk[] {
  return asList(value).map((entry) => {
    const { oldStart, newStart, lines } = asFields(entry);
    const signed = (line: unknown): string => {
      const text = typeof line === 'string' ? line : '';
      return (/^[ +\\-]/.test(text) ? text : ` ${text}`).replace(/\r?\n?$/, '').replaceAll('\n', ' ');
    };
    return { oldStart: asNumber(oldStart) ?? 1, newStart: asNumber(newStart) ?? 1, lines: asList(lines).map(signed) };
  });
}

export function unifiedDiff(hunks: readonly Hunk[]): string {
  return hunks
    .map(({ oldStart, newStart, lines }) => {
      const size = (sign: string): number => lines.filter((line) => line[0] === ' ' || line[0] === sign).length;
      return `@@ -${oldStart},${size('-')} +${newStart},${size('+')} @@\n${lines.join('\n')}\n`;
    })
    .join('');
}

/** The rows of a diff. Their text keeps each line's sign, which is drawn in the gutter. */
export class DiffRows {
  readonly text: string;
  readonly lines: string[] = [];
  readonly numbers: number[] = [];
  readonly digits: number;

  constructor(hunks: readonly Hunk[]) {
    let highest = 0;
    for (const hunk of hunks) {
      let { oldStart: oldLine, newStart: newLine } = hunk;
      if (this.lines.length > 0) this.#add(GAP, 0);
      for (const line of hunk.lines) {
        const sign = line[0];
        this.#add(line, sign === '\\' ? 0 : sign === '-' ? oldLine : newLine);
        if (sign === ' ' || sign === '-') oldLine++;
        if (sign === ' ' || sign === '+') newLine++;
      }
      highest = Math.max(highest, oldLine - 1, newLine - 1);
    }
    this.digits = String(highest).length;
    this.text = this.lines.length > 0 ? `${this.lines.join('\n')}\n` : '';
  }

  #add(line: string, number: number): void {
    this.lines.push(line);
    this.numbers.push(number);
  }

  /** The line that a removed one became, or that an added one was: the one at the same place in the other group. */
  partnerOf(row: number): string | undefined {
    const span = (from: number, step: number, sign: string): number => {
      let count = 0;
      while (count < 200 && this.lines[from + count * step]?.[0] === sign) count++;
      return count;
    };
    const isAdded = this.lines[row]?.[0] === '+';
    const firstAdded = isAdded ? row - span(row, -1, '+') + 1 : row + span(row, 1, '-');
    const removed = span(firstAdded - 1, -1, '-');
    const place = isAdded ? row - firstAdded : row - firstAdded + removed;
    if (place >= removed || place >= span(firstAdded, 1, '+')) return undefined;
    return this.lines[isAdded ? row - removed : row + removed]?.slice(1);
  }
}

const unsigned = ({ text, continues }: Piece): string[] =>
  text.split(/(?<=\n)/).map((line, at) => (continues && at === 0 ? line : line.slice(1)));

export class DiffPainter implements Painter {
  readonly rows: DiffRows;
  readonly language?: Language;

  constructor(rows: DiffRows, language?: Language) {
    this.rows = rows;
    this.language = language;
  }

  read(piece: Piece): string {
    return unsigned(piece).join('');
  }

  paint(piece: Piece): Line[] {
    const { rows } = this;
    const texts = unsigned(piece);
    const signs = texts.map((_, at) => rows.lines[piece.line + at]?.[0] ?? ' ');
    const highlighted = this.#highlight(texts, signs, piece.continues ? undefined : this.language);
    return signs.map((sign, at) => {
      const row = piece.line + at;
      const isChange = sign === '+' || sign === '-';
      const isRest = piece.continues && at === 0;
      const runs = highlighted[at] ?? [{ text: texts[at] ?? '' }];
      const partner = isChange && !isRest ? rows.partnerOf(row) : undefined;
      const number = sign === GAP ? '⋯' : rows.numbers[row] || '';
      return {
        runs: partner === undefined ? runs : markChangedWords(runs, partner, sign === '+'),
        className: CLASSES[sign],
        gutter: isRest ? '' : `${number} ${isChange ? sign.replace('-', '−') : ' '}`,
      };
    });
  }

  /** The old and the new side of each hunk are highlighted apart, since together they are not valid code. */
  #highlight(texts: string[], signs: string[], language: Language | undefined): Run[][] {
    const lines: Run[][] = [];
    for (let start = 0, end; language && start < signs.length; start = end + 1) {
      end = signs.includes(GAP, start) ? signs.indexOf(GAP, start) : signs.length;
      for (const side of signs.slice(start, end).includes('-') ? '-+' : '+') {
        const own = [...signs.keys()].slice(start, end).filter((at) => signs[at] === ' ' || signs[at] === side);
        const { runs } = highlight(own.map((at) => texts[at]).join(''), language);
        splitLines(runs).forEach((line, index) => (lines[own[index]!] = line));
      }
    }
    return lines;
  }
}
