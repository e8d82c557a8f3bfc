import { wordsFor } from '../language/words.js';
import type { Fold } from '../queries/view.js';
import type { Transcript } from '../transcript/transcript.js';
import { markupOf, openingTag } from './markup.js';
import { rowsOf, shownRun, shownUsage } from '../export/shown-run.js';
import { problemsHtml } from './problems.js';
import { writingSetting } from './write-html.js';

export interface HTMLOptions {
  readonly fold?: Fold;
  /** Puts a `transcript-toolbar` first. */
  readonly toolbar?: boolean;
  /** The language of our own words: `en`, which is the default, `zh`, or one that is registered. Any other throws. */
  readonly lang?: string | undefined;
}

/** The transcript as a `tool-transcript` of declarative tags. What still runs is written as `interrupted`. */
export function toHTML(transcript: Transcript, { fold, toolbar, lang }: HTMLOptions = {}): string {
  const words = wordsFor(lang);
  const run = shownRun(transcript, { isFragment: true });
  const { cwd } = run;
  const controls = toolbar ? '\n<transcript-toolbar></transcript-toolbar>' : '';
  const problems = problemsHtml(run.problems, words);
  const note = problems && `\n<div class="tb-static problems">${problems}</div>`;
  const tags = markupOf(rowsOf(run), writingSetting(words, { fold: fold ?? 'header', cwd }));
  // Work in the background, or a subagent's own log, may belong to no turn's summary.
  const usage = shownUsage(run.usage);
  const total = Object.keys(usage).length ? usage : undefined;
  return `${openingTag('tool-transcript', { fold, cwd, usage: total, lang: lang && words.lang })}${controls}${note}${tags}</tool-transcript>\n`;
}
