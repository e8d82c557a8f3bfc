import { problemOf, worded } from '../language/wording.js';
import { withoutGaps } from '../text/narrow.js';
import type { Problem } from './items.js';
import { MAX_PROBLEMS } from './limits.js';

const CUT_SHORT = problemOf(worded('problemListCutShort', { count: MAX_PROBLEMS }));

/** How many lines were skipped, whether or not they are listed. */
export const countSkippedLines = (problems: readonly Problem[]): number =>
  problems.reduce((sum, { line, unlistedLines = 0 }) => sum + (line === undefined ? unlistedLines : 1), 0);

/** The lines that were skipped in one source. */
interface Skipped {
  /** A bit for each line, in words of 32, so that a replay counts none twice. */
  readonly lines: Map<number, number>;
  counted: number;
  /** Set once the list is cut short. A saved transcript brings its own count, and not the lines behind it. */
  unlisted?: number;
}

/** Lists the first problems, each once, and counts each source's skipped lines past those. */
export class ProblemList {
  #all?: readonly Problem[];
  #listed: readonly Problem[] = [];
  readonly #sources = new Map<string | undefined, Skipped>();
  /** A line's number then means nothing without its source. */
  hasSeveralSources = false;

  /** A new array after every change. */
  get all(): readonly Problem[] {
    if (this.#all) return this.#all;
    const counts: Problem[] = [...this.#sources].flatMap(([source, { unlisted }]) =>
      unlisted === undefined ? [] : withoutGaps({ ...CUT_SHORT, source, unlistedLines: unlisted || undefined }),
    );
    if (counts.length > MAX_PROBLEMS)
      counts.push({ ...CUT_SHORT, unlistedLines: countSkippedLines(counts.splice(MAX_PROBLEMS)) });
    return (this.#all = [...this.#listed, ...counts]);
  }

  /** A source is read, whether or not it will have problems. */
  open(source: string | undefined): Skipped {
    let skipped = this.#sources.get(source);
    if (!skipped) this.#sources.set(source, (skipped = { lines: new Map(), counted: 0 }));
    this.hasSeveralSources ||= this.#sources.size > 1;
    return skipped;
  }

  /** Says whether anything changed. */
  add(problem: Problem): boolean {
    const { source, line, message, unlistedLines = 0 } = problem;
    if (message === CUT_SHORT.message) return this.#cutShort(source, unlistedLines);
    const isNewLine = line !== undefined && this.#mark(source, line);
    const isFull = this.#listed.length >= MAX_PROBLEMS;
    if (isFull && line !== undefined) return isNewLine && this.#cutShort(source, ++this.open(source).counted);
    if (this.#listed.some((each) => each.line === line && each.message === message && each.source === source))
      return false;
    // What is said of a whole source has room of its own, so that bad lines cannot crowd it out.
    if (isFull && this.#listed.filter((each) => each.line === undefined).length >= MAX_PROBLEMS)
      return this.#cutShort(source, 0);
    if (source !== undefined) this.open(source);
    this.#listed = [...this.#listed, problem];
    return this.#changed();
  }

  /** Says whether anything changed. */
  remove(isSolved: (problem: Problem) => boolean): boolean {
    if (!this.#listed.some(isSolved)) return false;
    this.#listed = this.#listed.filter((problem) => !isSolved(problem));
    return this.#changed();
  }

  /** All that was added of its one source, for another list to take. A line that is only counted has lost its message. */
  *replay(source: string | undefined): Generator<Problem, void, void> {
    yield* this.#listed;
    const { lines, unlisted } = this.open(source);
    if (unlisted === undefined) return;
    const listed = new Set(this.#listed.map(({ line }) => line));
    for (const [word, bits] of lines)
      for (let bit = 0, line = word * 32; bit < 32; bit++, line++)
        if (bits & (1 << bit) && !listed.has(line)) yield withoutGaps({ source, line, message: '' });
  }

  #mark(source: string | undefined, line: number): boolean {
    const { lines } = this.open(source);
    const [word, bit] = [Math.floor(line / 32), 1 << (line % 32)];
    const bits = lines.get(word) ?? 0;
    lines.set(word, bits | bit);
    return !(bits & bit);
  }

  #cutShort(source: string | undefined, unlisted: number): boolean {
    const skipped = this.open(source);
    if (unlisted <= (skipped.unlisted ?? -1)) return false;
    skipped.unlisted = unlisted;
    return this.#changed();
  }

  #changed(): true {
    this.#all = undefined;
    return true;
  }
}
