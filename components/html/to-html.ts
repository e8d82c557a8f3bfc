import { wordsFor } from '../language/words.js';
import type { Fold } from '../queries/view.js';
import type { Transcript } from '../transcript/transcript.js';
import { FEED_FORM, feedHtml } from './feed-form.js';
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
  /** Writes a `transcript-feed` in place of the tags. It shows the run as it stands, until the page gives it the transcript. */
  readonly feed?: boolean;
  /** The `turn-actions` of that feed. */
  readonly turnActions?: string | undefined;
  /** The root follows the run. A feed that is too long to write whole then has its last rows. */
  readonly follow?: boolean;
  /** The root is `read-only`, so a request that waits has no buttons. */
  readonly readOnly?: boolean;
}

/** The transcript as a `tool-transcript` of declarative tags. What still runs is written as `interrupted`, except in a feed. */
export function toHTML(transcript: Transcript, options: HTMLOptions = {}): string {
  const { fold, toolbar, lang, feed, turnActions, follow, readOnly = false } = options;
  const words = wordsFor(lang);
  const view = { fold: fold ?? 'header', readOnly };
  const settings = { lang: lang && words.lang, follow, 'read-only': readOnly };
  const controls = toolbar ? '\n<transcript-toolbar></transcript-toolbar>' : '';
  if (feed) {
    const rows = feedHtml(transcript, { words, view, turnActions, follows: follow });
    const root = openingTag('tool-transcript', { fold, ...settings });
    const opening = openingTag('transcript-feed', { 'turn-actions': turnActions }) + openingTag('div', FEED_FORM);
    return `${root}${controls}\n${opening}${rows}</div></transcript-feed>\n</tool-transcript>\n`;
  }
  const run = shownRun(transcript, { isFragment: true });
  const { cwd } = run;
  const problems = problemsHtml(run.problems, words);
  const note = problems && `\n<div class="tb-static problems">${problems}</div>`;
  const tags = markupOf(rowsOf(run), writingSetting(words, { ...view, cwd }));
  // Work in the background, or a subagent's own log, may belong to no turn's summary.
  const usage = shownUsage(run.usage);
  const total = Object.keys(usage).length ? usage : undefined;
  return `${openingTag('tool-transcript', { fold, cwd, usage: total, ...settings })}${controls}${note}${tags}</tool-transcript>\n`;
}
