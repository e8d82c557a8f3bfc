import type { Words } from '../../language/words.js';
import { lex } from '../../queries/markdown/lex.js';

const SAMPLE = '# a\n\n- *b* **c** `d` [e](f)\n\ng';

let isWarm = false;

/**
 * The first use of `Intl` loads its data, and the first Markdown compiles its rules. Together they take as long as a
 * screen of rows, so each gets a task of its own while the feed waits for its events.
 */
export function warmUp(words: Words): void {
  if (isWarm) return;
  isWarm = true;
  setTimeout(() => words.number(0));
  setTimeout(() => lex(SAMPLE, { links: {}, sources: [] }));
}
