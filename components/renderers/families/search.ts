import Folder from 'lucide/dist/esm/icons/folder.mjs';
import Search from 'lucide/dist/esm/icons/search.mjs';
import { textUnder } from '../../rows/file-changes.js';
import { asFields } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { hasSucceeded, resultTextOf } from '../outcome.js';
import { pathSummary } from '../paths.js';
import type { RenderContext, RenderedCall, ToolRenderer } from '../renderer.js';

export const PATTERN_KEYS = ['pattern', 'query', 'regex', 'glob_pattern'];
export const NOTHING_FOUND = /^No (?:matches|files|results) found\b/;
export const REMARK = /^(?:Found \d+ |\(Results are truncated|\[Showing results|NOTE: |--$)/;
const MATCH = /^(?:((?:[a-z]:[\\/])?[^:]+):)??(\d+):/i;
const UNNUMBERED_MATCH = /^((?:[a-z]:[\\/])?[^:\s]*[./][^:\s]*):/i;
/** Whole lines in the usual form, `path:12:text`. One pass counts them, with no `matchIn` for each. */
const PLAIN_MATCH = /(?<![^\n])[^\s:]{1,400}:\d{1,9}:[^\n]*/;

/** A line of output: a match, a line of context around one, or anything else. */
export interface Hit {
  readonly path?: string;
  readonly number?: string;
  readonly text: string;
}

export function matchIn(line: string): Hit | undefined {
  const head = line.slice(0, 500);
  const found = MATCH.exec(head) ?? UNNUMBERED_MATCH.exec(head);
  // Context, `path-12-text`, can itself hold something like `12:30:`.
  if (!found || /(?:^|-)\d+-[^/\\]*\s/.test(found[1] ?? '')) return undefined;
  return { path: found[1] ?? '', number: found[2], text: line.slice(found[0].length) };
}

const entriesIn = (text: string): string[] =>
  text.match(/[^\n]+/g)?.filter((line) => line.trim() && !REMARK.test(line)) ?? [];

function countOf(call: RenderedCall, { words }: RenderContext): string | undefined {
  const whole = resultTextOf(call);
  if (!whole || /^\s*[[{]/.test(whole)) return undefined;
  const text = NOTHING_FOUND.test(whole) ? '' : whole;
  if (familyOf(call.name) === 'list') return words.say('countEntries', { count: entriesIn(text).length });
  const mode = asFields(call.input).output_mode;
  if (mode === 'count') {
    const count = entriesIn(text).reduce((sum, line) => sum + (Number(line.slice(line.lastIndexOf(':') + 1)) || 0), 0);
    return words.say('countMatches', { count });
  }
  const betweenPlain = text.split(PLAIN_MATCH);
  const lines = entriesIn(betweenPlain.join(''));
  const matches = betweenPlain.length - 1 + lines.filter(matchIn).length;
  if (matches || mode === 'content' || lines.length === 0) {
    return words.say('countMatches', { count: matches || lines.length });
  }
  // Prose from a search tool of another kind is not a list of files.
  const arePaths = lines.every((line) => !line.includes(' ') || /[\\/]/.test(line));
  return arePaths ? words.say('countFiles', { count: lines.length }) : undefined;
}

export const search: ToolRenderer = {
  match: (name) => familyOf(name) === 'search' || familyOf(name) === 'list',
  icon: ({ name }) => (familyOf(name) === 'list' ? Folder : Search),
  summaryKind: 'code',
  getSummary: (input, context) => textUnder(input, PATTERN_KEYS) ?? pathSummary(input, context),
  getFigures(call, context) {
    const text = hasSucceeded(call) ? countOf(call, context) : undefined;
    return text ? [{ text }] : [];
  },
};
