import type { SearchAction } from '../model/action.js';
import { PATH_KEYS, type Arguments } from './arguments.js';

const LISTS = new Map<unknown, SearchAction['lists']>([
  ['content', 'lines'],
  ['count', 'counts'],
]);

export function searchAction(args: Arguments): SearchAction {
  // How the answer is laid out shows in the answer.
  args.take(['-n'], (numbered) => numbered === true || undefined);
  return {
    kind: 'search',
    query: args.text('pattern', 'query', 'regex', 'glob_pattern'),
    path: args.text(...PATH_KEYS, 'dir_path'),
    lists: LISTS.get(args.text('output_mode')),
  };
}

export const listAction = (args: Arguments): SearchAction => ({
  kind: 'search',
  path: args.text(...PATH_KEYS, 'dir_path'),
  lists: 'entries',
});

export const NOTHING_FOUND = /^No (?:matches|files|results) found\b/;
/** A line about the matches, and not one of them. */
export const REMARK = /^(?:Found \d+ |\(Results are truncated|\[Showing results|NOTE: |--$)/;
const MATCH = /^(?:((?:[a-z]:[\\/])?[^:]+):)??(\d+):/i;
const UNNUMBERED_MATCH = /^((?:[a-z]:[\\/])?[^:\s]*[./][^:\s]*):/i;

/** A line of output: a match, a line of context around one, or anything else. */
interface Hit {
  readonly path?: string;
  readonly number?: string;
  readonly text: string;
}

function matchIn(line: string): Hit | undefined {
  const head = line.slice(0, 500);
  const found = MATCH.exec(head) ?? UNNUMBERED_MATCH.exec(head);
  // Context, `path-12-text`, can itself hold something like `12:30:`.
  if (!found || /(?:^|-)\d+-[^/\\]*\s/.test(found[1] ?? '')) return undefined;
  return { path: found[1] ?? '', number: found[2], text: line.slice(found[0].length) };
}

function contextIn(line: string, path: string | undefined): Hit | undefined {
  if (path === undefined || (path && !line.startsWith(`${path}-`))) return undefined;
  const rest = line.slice(path ? path.length + 1 : 0);
  const number = /^(\d+)-/.exec(rest);
  return path || number ? { path, number: number?.[1], text: rest.slice(number?.[0].length) } : undefined;
}

/** A path may hold dashes, so a line of context is known only by the path of the match before or after it. */
export function hitsIn(lines: readonly string[]): Hit[] {
  const matches = lines.map(matchIn);
  const nextPaths: (string | undefined)[] = [];
  for (let index = lines.length - 1; index >= 0; index--) nextPaths.push(matches[index]?.path ?? nextPaths.at(-1));
  let path: string | undefined;
  return lines.map((line, index) => {
    path = matches[index]?.path ?? path;
    return matches[index] ?? contextIn(line, path) ?? contextIn(line, nextPaths.at(-1 - index)) ?? { text: line };
  });
}

/** How much a search found, and of what. Nothing, if its answer is JSON or prose. */
export function countFindings(
  text: string,
  { lists }: SearchAction,
): { count: number; of: 'entries' | 'matches' | 'files' } | undefined {
  if (!text || /^\s*[[{]/.test(text)) return undefined;
  const lines = NOTHING_FOUND.test(text)
    ? []
    : text.split('\n').filter((line) => line.trim() && !REMARK.test(line.trimEnd()));
  if (lists === 'entries') return { count: lines.length, of: 'entries' };
  if (lists === 'counts') {
    const count = lines.reduce((sum, line) => sum + (Number(line.slice(line.lastIndexOf(':') + 1)) || 0), 0);
    return { count, of: 'matches' };
  }
  const matches = lines.filter(matchIn).length;
  if (matches || lists === 'lines' || lines.length === 0) return { count: matches || lines.length, of: 'matches' };
  const arePaths = lines.every((line) => !line.includes(' ') || /[\\/]/.test(line));
  return arePaths ? { count: lines.length, of: 'files' } : undefined;
}
