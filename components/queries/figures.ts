/** The counts after the words of a row, for the feed and the exports alike. */
import { excerptOf } from '../actions/read.js';
import { countFindings } from '../actions/search.js';
import { splitExitLine } from '../actions/shell.js';
import { findingsIn } from '../actions/web.js';
import type { Words } from '../language/words.js';
import type { EditAction, ReadAction, SearchAction } from '../model/action.js';
import type { Usage } from '../model/items.js';
import { countLines, sumLines, type LineCounts } from './changed-files.js';
import { attachmentsOf, hasFailed, hasSucceeded, resultTextOf, wasStopped, type Outcome } from './outcome.js';

export interface Figure {
  readonly text: string;
  readonly tone?: 'added' | 'removed' | 'failed' | undefined;
}

const FINDINGS = { entries: 'countEntries', matches: 'countMatches', files: 'countFiles' } as const;

export const figuresOf = (...texts: (string | false | 0 | undefined)[]): Figure[] =>
  texts.flatMap((text) => (text ? { text } : []));

/** Less than a second is not worth a reader's glance. */
export const durationText = (ms: number | undefined, words: Words): string | undefined =>
  ms && Math.round(ms) >= 1000 ? words.duration(ms) : undefined;

/** The failures inside a block. While it is open they show themselves, so the count does not stand out. */
export const failureFigures = (count: number, isOpen: boolean, words: Words): Figure[] =>
  count ? [{ text: words.say('countError', { count }), tone: isOpen ? undefined : 'failed' }] : [];

/** What a turn took, as the line that closes it says it. */
export const turnFigures = (turn: Usage & { readonly durationMs?: number }, words: Words): Figure[] =>
  figuresOf(
    durationText(turn.durationMs, words),
    turn.inputTokens && words.say('tokensIn', { amount: turn.inputTokens }),
    turn.outputTokens && words.say('tokensOut', { amount: turn.outputTokens }),
    turn.costUsd && words.dollars(turn.costUsd),
  );

export function lineFigures({ added, removed }: LineCounts, words: Words): Figure[] {
  const figures: Figure[] = [];
  if (added) figures.push({ text: `+${words.number(added)}`, tone: 'added' });
  if (removed) figures.push({ text: `−${words.number(removed)}`, tone: 'removed' });
  return figures;
}

/** Counts would claim a change that was not made, and while the input streams they would mean a diff for each token. */
export function editFigures({ files }: EditAction, call: Outcome, words: Words): Figure[] {
  const isCounted =
    call.status !== 'streaming' && call.status !== 'unanswered' && !hasFailed(call) && !wasStopped(call);
  return isCounted ? lineFigures(sumLines(files.map(countLines)), words) : [];
}

/** How much was read, or else how much was asked for. */
export function readFigures(action: ReadAction, call: Outcome, words: Words): Figure[] {
  const { width, height, totalLines = 0 } = call.result?.details ?? {};
  if (width && height) return figuresOf(`${width} × ${height}`);
  // The words that come with a picture are no lines of its file.
  if (attachmentsOf(call).some((block) => block.type === 'media' && block.kind === 'image')) return [];
  const text = hasSucceeded(call) ? resultTextOf(call) : '';
  if (!text.trim()) {
    const { first = 1, last } = action.range ?? {};
    return figuresOf(last && !call.result && words.say('lineRange', { first, last }));
  }
  const { first, lines } = excerptOf(text, action);
  const last = first + lines.length - 1;
  const isPart = first > 1 || last + 1 < totalLines;
  return figuresOf(isPart ? words.say('lineRange', { first, last }) : words.say('countLines', { count: last }));
}

export function searchFigures(action: SearchAction, call: Outcome, words: Words): Figure[] {
  const found = hasSucceeded(call) ? countFindings(resultTextOf(call), action) : undefined;
  return figuresOf(found && words.say(FINDINGS[found.of], { count: found.count }));
}

/** Nothing, for a code of 0. */
export function exitText(call: Outcome, words: Words): string | undefined {
  const code = call.result?.details?.exitCode ?? (hasFailed(call) && splitExitLine(resultTextOf(call)).exitCode);
  return code ? words.say('exitCode', { code: String(code) }) : undefined;
}

export function sourceFigures(call: Outcome, words: Words): Figure[] {
  const blocks = hasSucceeded(call) ? [...findingsIn(resultTextOf(call)), ...attachmentsOf(call)] : [];
  const count = blocks.filter(({ type }) => type === 'source').length;
  return figuresOf(count && words.say('countSources', { count }));
}
