import { sketch, type Sketch } from '../content/sketch.js';
import { problemLines } from '../export/problems.js';
import type { Words } from '../language/words.js';
import type { Problem } from '../model/items.js';
import { markDirectionControls } from '../text/invisible.js';
import { writeHtml } from './write-html.js';

const paragraph = (text: string): Sketch => ({
  tag: 'p',
  attributes: { dir: 'auto' },
  children: [markDirectionControls(text)],
});

/** What could not be read of a log. It stays above the run once that is live. */
export function problemsHtml(problems: readonly Problem[], words: Words): string {
  const { general, skipped, heading, isOpen } = problemLines(problems, words);
  const summary = sketch('summary', [sketch('span', [sketch('b', [heading])], 'line')]);
  const list = sketch(
    'ul',
    skipped.map((text) => sketch('li', [paragraph(text)])),
  );
  const details = {
    tag: 'details',
    attributes: { open: isOpen ? '' : undefined },
    children: [summary, sketch('div', [list])],
  };
  return writeHtml([skipped.length ? details : '', ...general.map(paragraph)]);
}
