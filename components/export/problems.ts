import type { Words } from '../language/words.js';
import type { Problem } from '../model/items.js';
import { countSkippedLines } from '../model/problems.js';
import { problemText } from '../queries/notice-line.js';
import { maskSecrets } from '../queries/redaction/redact.js';

/** A few more fit at the top of a page before the run is pushed off the screen. */
const MOST_SHOWN_OPEN = 5;

/** Release 0.1 quoted a piece of a bad line, which is too little to be known for a secret. Its saved transcripts still do. */
const OLD_QUOTE = /(?<=not valid JSON)(?:: [^"]*|\. It begins (?:with [a-z ]+: )?)"[^]*/;

export const discreet = (message: string): string => maskSecrets(message.replace(OLD_QUOTE, '.'));

interface ProblemLines {
  readonly general: string[];
  /** The lines that were skipped, which fold under the heading. */
  readonly skipped: string[];
  readonly heading: string;
  readonly isOpen: boolean;
}

/** What could not be read of a log. */
export function problemLines(problems: readonly Problem[], words: Words): ProblemLines {
  const say = (problem: Problem): string => discreet(problemText(problem, words));
  const skipped = problems.filter(({ line }) => line !== undefined).map(say);
  return {
    general: problems.filter(({ line }) => line === undefined).map(say),
    skipped,
    heading: words.say('linesSkipped', { count: countSkippedLines(problems) }),
    isOpen: skipped.length <= MOST_SHOWN_OPEN,
  };
}
