import { beginsWith } from '../sketch.js';
import type { Line } from './runs.js';

const PIECE_LINES = 50;
const PIECE_CHARACTERS = 4000;
const FULL_PIECE = new RegExp(`^(?:[^\n]*\n){${PIECE_LINES}}`);

/** Up to this many pieces stand in the page. Longer text scrolls in a box that draws only what is in view. */
export const MAX_WHOLE_PIECES = 40;
/** Clamped text shows at most this many characters for each line that it is allowed. */
export const CHARACTERS_PER_LINE = 200;

/** How much of a text shows while it is clamped to its start. `stop` is an offset, which may lie inside a line. */
export function clampedStart(text: string, maxLines: number): { lineCount: number; stop: number } {
  const head = text.slice(0, Math.max(maxLines, 10) * CHARACTERS_PER_LINE);
  const lines = head.split('\n', maxLines);
  return { lineCount: lines.length, stop: Math.min(lines.join('\n').length + 1, head.length) };
}

export interface Piece {
  readonly index: number;
  readonly text: string;
  /** Its offset in the whole text. */
  readonly start: number;
  /** The line that it starts in, counted from 0. */
  readonly line: number;
  /** It starts in the middle of a line. */
  readonly continues: boolean;
}

function countBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Where to cut a line that is longer than a piece: not inside an escape, a character or, if it can be, a word. */
function cutIn(line: string): number {
  const from = line.length - 64;
  const end = line.slice(from);
  const escape = end.lastIndexOf('\x1b');
  if (escape >= 0) return from + escape;
  const space = end.lastIndexOf(' ');
  if (space >= 0) return from + space + 1;
  return line.length - Number(/[\ud800-\udbff]$/.test(end));
}

/** Divides text into pieces that are each quick to style and lay out. When text grows, only its end is read again. */
export class Pieces {
  /** A piece ends only after a whole row, if one fits in it. */
  readonly linesPerRow: number;
  text = '';
  lineCount = 0;
  /** Some line is longer than a piece. */
  hasCutLine = false;
  #starts: number[] = [];
  #lines: number[] = [];

  constructor(linesPerRow = 1) {
    this.linesPerRow = linesPerRow;
  }

  get count(): number {
    return this.#starts.length;
  }

  at(index: number): Piece {
    const start = this.#starts[index] ?? this.text.length;
    const text = this.text.slice(start, this.#starts[index + 1]);
    const continues = start > 0 && this.text[start - 1] !== '\n';
    return { index, text, start, line: this.#lines[index] ?? this.lineCount, continues };
  }

  /** Returns how many pieces stayed as they were. */
  update(text: string): number {
    if (text === this.text) return this.count;
    const kept = beginsWith(text, this.text) ? Math.max(0, this.count - 1) : 0;
    let start = this.#starts[kept] ?? 0;
    let line = this.#lines[kept] ?? 0;
    this.#starts.length = this.#lines.length = kept;
    this.hasCutLine &&= kept > 0;
    this.text = text;
    while (start < text.length) {
      this.#starts.push(start);
      this.#lines.push(line);
      const ahead = text.slice(start, start + PIECE_CHARACTERS);
      const breaks = ahead.includes('\n');
      const full = breaks ? FULL_PIECE.exec(ahead) : null;
      line += full ? PIECE_LINES : countBreaks(ahead);
      if (full) start += full[0].length;
      else if (start + ahead.length === text.length) break;
      else if (breaks) {
        let end = ahead.lastIndexOf('\n');
        for (; line % this.linesPerRow > 0 && ahead.indexOf('\n') < end; line--) end = ahead.lastIndexOf('\n', end - 1);
        start += end + 1;
      } else {
        start += cutIn(ahead);
        this.hasCutLine = true;
      }
    }
    this.lineCount = line + Number(text !== '' && !text.endsWith('\n'));
    return kept;
  }
}

/** Gives one kind of text its look. A painter is replaced, never changed, when the same text should look different. */
export interface Painter {
  /** One entry for each line, or part of a line, in the piece. */
  paint(piece: Piece, pieces: Pieces): Line[];
  /** The piece's text as it will be drawn, where that differs from its source. */
  read?(piece: Piece): string;
}
