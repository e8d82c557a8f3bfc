/**
 * Implemented by a box that does not keep all of its text in the DOM (clamped, or drawn in pieces), so that search
 * can reach the rest. `pattern` is global; matches are counted in the text as the reader would see it, in order.
 */
export interface Seekable {
  countMatches(pattern: RegExp): number;
  /** Draws the match with this index, counted from 0, and returns its range. */
  showMatch(pattern: RegExp, index: number): Promise<Range | undefined>;
}
