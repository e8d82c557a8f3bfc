/** Turns rows of a diff into the place of a comment, and finds a comment's rows again. */
import { ECHO, GAP, type DiffRows } from '../../content/diff-rows.js';
import type { DiffComment } from '../../queries/comments.js';
import { fingerprint } from '../../text/fingerprint.js';

type Side = DiffComment['side'];

interface SideLine {
  readonly row: number;
  readonly number: number;
  readonly text: string;
}

/** Consecutive lines of one side, of which there is at least one. */
export interface Span {
  readonly side: Side;
  readonly lines: readonly SideLine[];
}

export class CommentLines {
  readonly rows: DiffRows;
  readonly #sides: Record<Side, SideLine[]> = { old: [], new: [] };
  /** The same in either layout. */
  readonly #hash: string;

  constructor(rows: DiffRows) {
    this.rows = rows;
    rows.lines.forEach((line, row) => {
      const [sign, text] = [line[0], line.slice(1)];
      if (sign === '+' || sign === ' ') this.#sides.new.push({ row, text, number: rows.numbers[row]! });
      if (sign === '-' || sign === (rows.isSplit ? ECHO : ' '))
        this.#sides.old.push({ row, text, number: rows.oldNumbers[row]! });
    });
    this.#hash = rows.digits ? '' : fingerprint(codeOf([...this.#sides.old, ...this.#sides.new]));
  }

  /** Nothing for a row that is no line of the file. */
  sideOf(row: number): Side | undefined {
    const sign = this.rows.lines[row]?.[0];
    return sign === '-' || sign === ECHO ? 'old' : sign === '+' || sign === ' ' ? 'new' : undefined;
  }

  /** The lines from one row to another. They keep to one side, and stop where the diff leaves lines out. */
  between(from: number, to: number): Span | undefined {
    const { lines, isSplit } = this.rows;
    let end = from;
    while (end !== to && lines[end + Math.sign(to - from)]?.[0] !== GAP) end += Math.sign(to - from);
    const side = this.sideOf(!isSplit && lines[from]?.[0] === ' ' && this.sideOf(end) ? end : from);
    if (!side) return undefined;
    let [first, last] = [Math.min(from, end), Math.max(from, end)];
    if (isSplit) [first, last] = [first - (first % 2), last - (last % 2) + 1];
    return { side, lines: this.#sides[side].filter(({ row }) => row >= first && row <= last) };
  }

  placeOf({ side, lines }: Span): Pick<DiffComment, 'side' | 'line' | 'endLine' | 'code' | 'anchor'> {
    const place = this.rows.digits
      ? { line: lines[0]!.number, endLine: lines.at(-1)!.number }
      : { anchor: `${this.#hash}:${this.#sides[side].indexOf(lines[0]!)}` };
    return { side, code: codeOf(lines), ...place };
  }

  /** With `mayHaveMoved`, lines that are not where they were are looked for by their code, if only one place has it. */
  find({ side, line, endLine = line, code, anchor }: DiffComment, mayHaveMoved: boolean): Span | undefined {
    const all = this.#sides[side];
    const wanted = code?.split('\n');
    const count = wanted?.length ?? (line && endLine ? endLine - line + 1 : 1);
    const fits = (at: number): boolean => at >= 0 && (wanted ?? []).every((text, n) => all[at + n]?.text === text);
    const [hash, offset] = anchor?.split(':') ?? [];
    let start = this.rows.digits ? all.findIndex(({ number }) => number === line) : -1;
    if (hash && hash === this.#hash) start = Number(offset);
    if (!fits(start)) {
      const places = wanted && (mayHaveMoved || !(line || anchor)) ? [...all.keys()].filter(fits) : [];
      if (places.length !== 1) return undefined;
      start = places[0]!;
    }
    const lines = all.slice(start, start + count);
    return lines.length ? { side, lines } : undefined;
  }
}

const codeOf = (lines: readonly SideLine[]): string => lines.map(({ text }) => text).join('\n');
