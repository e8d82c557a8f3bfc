import type { Piece, Pieces } from './pieces.js';
import type { Line } from './runs.js';

/** Gives one kind of text its look. A painter is replaced, never changed, when the same text should look different. */
export interface Painter {
  /** One entry for each line, or part of a line, in the piece. */
  paint(piece: Piece, pieces: Pieces): Line[];
  /** The piece's text as it will be drawn, where that differs from its source. */
  read?(piece: Piece): string;
}
