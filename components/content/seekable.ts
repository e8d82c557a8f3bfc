/**
 * Implemented by a box that does not keep all of its text in the DOM (clamped, or drawn in pieces), so that search
 * can reach the rest. `pattern` is global; matches are counted in the text as the reader would see it, in order.
 */
export interface Seekable {
  /** Stops counting at `limit`. */
  countMatches(pattern: RegExp, limit?: number): number;
  /** Draws the match with this index, counted from 0, and returns its range. */
  showMatch(pattern: RegExp, index: number): Promise<Range | undefined>;
}

/** The matches that start before `end`, up to `limit` of them. */
export function countIn(text: string, pattern: RegExp, limit: number, end = text.length): number {
  let count = 0;
  for (const match of text.matchAll(pattern)) {
    if (count >= limit || match.index >= end) break;
    if (match[0]) count++;
  }
  return count;
}
