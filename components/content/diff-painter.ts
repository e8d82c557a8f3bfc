import { markChangedWords } from './changed-words.js';
import { BLANK, ECHO, GAP, type DiffRows } from './diff-rows.js';
import { unhighlighted, type Highlight } from './highlight/highlighting.js';
import type { Painter } from './text-box/painter.js';
import type { Piece } from './text-box/pieces.js';
import { splitLines, type Line, type Run } from './text-box/runs.js';

const CLASSES: Readonly<Record<string, string>> = {
  '+': 'added',
  '-': 'removed',
  '\\': 'note',
  [GAP]: 'gap',
  [ECHO]: 'echo',
  [BLANK]: 'blank',
};

const unsigned = ({ text, continues }: Piece): string[] =>
  text.split(/(?<=\n)/).map((line, at) => (continues && at === 0 ? line : line.slice(1)));

export class DiffPainter implements Painter {
  readonly rows: DiffRows;
  readonly highlight: Highlight;

  constructor(rows: DiffRows, highlight = unhighlighted) {
    this.rows = rows;
    this.highlight = highlight;
  }

  /** An unchanged line counts once, though it is drawn on both sides. */
  read(piece: Piece): string {
    return unsigned(piece)
      .filter((_, at) => this.rows.lines[piece.line + at]?.[0] !== ECHO)
      .join('');
  }

  paint(piece: Piece): Line[] {
    const { rows } = this;
    const texts = unsigned(piece);
    const signs = texts.map((_, at) => rows.lines[piece.line + at]?.[0] ?? ' ');
    const highlighted = piece.continues || this.highlight === unhighlighted ? [] : this.#highlightSides(texts, signs);
    return signs.map((sign, at) => {
      const row = piece.line + at;
      const isChange = sign === '+' || sign === '-';
      const isRest = piece.continues && at === 0;
      const runs = highlighted[at] ?? [{ text: texts[at] ?? '' }];
      const partner = isChange && !isRest ? rows.partnerOf(row) : undefined;
      const number = sign === GAP ? '⋯' : rows.numbers[row] || '';
      return {
        runs: partner === undefined ? runs : markChangedWords(runs, partner, sign === '+'),
        className: `${CLASSES[sign] ?? ''} ${rows.isSplit ? (row % 2 ? 'new' : 'old') : ''}`,
        gutter: isRest ? '' : `${number} ${isChange ? sign.replace('-', '−') : ' '}`,
      };
    });
  }

  /** The old and the new side of each hunk are highlighted apart, since together they are not valid code. */
  #highlightSides(texts: string[], signs: string[]): Run[][] {
    const lines: Run[][] = [];
    for (let start = 0, end; start < signs.length; start = end + 1) {
      end = signs.includes(GAP, start) ? signs.indexOf(GAP, start) : signs.length;
      const old = this.rows.isSplit ? [`-${ECHO}`] : signs.slice(start, end).includes('-') ? ['- '] : [];
      for (const side of [...old, '+ ']) {
        const own = [...signs.keys()].slice(start, end).filter((at) => side.includes(signs[at]!));
        if (own.length === 0) continue;
        const { runs } = this.highlight(own.map((at) => texts[at]).join(''));
        splitLines(runs).forEach((line, index) => (lines[own[index]!] = line));
      }
    }
    return lines;
  }
}
