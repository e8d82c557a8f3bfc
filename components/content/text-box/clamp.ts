import type { Pieces } from './pieces.js';
import { sliceRuns, textOf, type Line } from './runs.js';

/** Clamped text shows at most this many characters for each line that it is allowed. */
const CHARACTERS_PER_LINE = 200;

/** The part of a text that shows while it is clamped. */
export interface Clamp {
  /** A range of pieces. */
  readonly first: number;
  readonly end: number;
  /** A range of lines. */
  readonly fromLine: number;
  readonly toLine: number;
  /** The offset in the text at which it stops, even inside a line. */
  readonly stop: number;
}

/** The first `maxLines` lines, or nothing if that is all of the text. */
export function clampToStart(pieces: Pieces, maxLines: number): Clamp | undefined {
  const head = pieces.text.slice(0, Math.max(maxLines, 10) * CHARACTERS_PER_LINE);
  const lines = head.split('\n', maxLines);
  const stop = Math.min(lines.join('\n').length + 1, head.length);
  if (stop >= pieces.text.length) return undefined;
  let end = 1;
  while (pieces.at(end).start < stop) end++;
  return { first: 0, end, fromLine: 0, toLine: lines.length, stop };
}

/** The last `maxLines` lines, or nothing if that is all of the text. */
export function clampToEnd(pieces: Pieces, maxLines: number): Clamp | undefined {
  const fromLine = Math.max(0, pieces.lineCount - maxLines);
  const earliest = pieces.text.length - maxLines * CHARACTERS_PER_LINE;
  let first = Math.max(0, pieces.count - 1);
  for (let piece; first > 0 && (piece = pieces.at(first)).start > earliest; first--) {
    if (piece.line <= fromLine && !piece.continues) break;
  }
  if (first === 0 && fromLine === 0) return undefined;
  return { first, end: pieces.count, fromLine, toLine: Infinity, stop: Infinity };
}

/** Those of a piece's lines that the clamp lets through. */
export function clampLines(lines: Line[], { line, start }: { line: number; start: number }, clamp: Clamp): Line[] {
  let room = clamp.stop - start;
  return lines.slice(Math.max(0, clamp.fromLine - line), clamp.toLine - line).map((shown) => {
    const runs = sliceRuns(shown.runs, 0, room);
    room -= textOf(shown.runs).length;
    return { ...shown, runs };
  });
}
