import type { Painter } from '../text-box/painter.js';
import type { Piece } from '../text-box/pieces.js';
import { splitLines, type Line } from '../text-box/runs.js';
import { unhighlighted, type Highlight } from './highlighting.js';

/** Highlights code piece by piece, and numbers its lines from `startLine` if there is one. */
export class CodePainter implements Painter {
  readonly highlight: Highlight;
  readonly startLine?: number;
  /** What each piece left open for the next. */
  readonly #openers = new Map<number, string>();

  constructor(highlight = unhighlighted, startLine?: number) {
    this.highlight = highlight;
    this.startLine = startLine;
  }

  paint({ index, text, line, continues }: Piece): Line[] {
    const { runs, opener } = (continues ? unhighlighted : this.highlight)(text, this.#openers.get(index - 1));
    this.#openers.set(index, opener);
    const { startLine } = this;
    return splitLines(runs).map((runs, at) => ({
      runs,
      gutter: startLine === undefined ? undefined : continues && at === 0 ? '' : String(startLine + line + at),
    }));
  }
}
