import { html } from 'lit';
import Folder from 'lucide/dist/esm/icons/folder.mjs';
import Search from 'lucide/dist/esm/icons/search.mjs';
import { textUnder } from '../../rows/file-changes.js';
import { asFields, isFields } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { renderArguments, renderNote, renderOutput, renderText } from '../blocks.js';
import { expectShape, otherArguments, pathSummary, relativePath } from '../input.js';
import { hasSucceeded, renderOutcome, resultTextOf } from '../outcome.js';
import type { RenderContext, RenderedCall, ToolRenderer } from '../renderer.js';

const PATTERN_KEYS = ['pattern', 'query', 'regex', 'glob_pattern'];
const NOTHING_FOUND = /^No (?:matches|files|results) found\b/;
const REMARK = /^(?:Found \d+ |\(Results are truncated|\[Showing results|NOTE: |--$)/;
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
function hitsIn(lines: readonly string[]): Hit[] {
  const matches = lines.map(matchIn);
  const nextPaths: (string | undefined)[] = [];
  for (let index = lines.length - 1; index >= 0; index--) nextPaths.push(matches[index]?.path ?? nextPaths.at(-1));
  let path: string | undefined;
  return lines.map((line, index) => {
    path = matches[index]?.path ?? path;
    return matches[index] ?? contextIn(line, path) ?? contextIn(line, nextPaths.at(-1 - index)) ?? { text: line };
  });
}

const styled = (code: number, text: string): string => `\x1b[${code}m${text}\x1b[0m`;

/** Lays matches out under their files as terminal text, which clamps, copies and scales like any other output. */
function byFile(text: string, { cwd }: RenderContext): string {
  const hits = hitsIn(text.split(/\r?\n/));
  const width = hits.reduce((widest, hit) => Math.max(widest, hit.number?.length ?? 0), 0);
  let current = '';
  return hits
    .map(({ path, number = '', text: line }) => {
      if (path === undefined) return REMARK.test(line) ? styled(2, line) : relativePath(line, cwd);
      const heading = path && path !== current ? `${styled(1, relativePath(path, cwd))}\n` : '';
      current = path;
      return `${heading}${styled(2, number.padStart(width))}  ${line}`;
    })
    .join('\n');
}

function renderFindings(text: string, context: RenderContext): unknown {
  if (NOTHING_FOUND.test(text)) return renderNote(text);
  return /^\s*[[{]/.test(text) ? renderText(text) : renderOutput(byFile(text, context));
}

function countOf(call: RenderedCall, { words }: RenderContext): string | undefined {
  const text = resultTextOf(call);
  if (!text || /^\s*[[{]/.test(text)) return undefined;
  const lines = NOTHING_FOUND.test(text) ? [] : text.split('\n').filter((line) => line.trim() && !REMARK.test(line));
  if (familyOf(call.name) === 'list') return words.say('countEntries', { count: lines.length });
  const mode = asFields(call.input).output_mode;
  if (mode === 'count') {
    const count = lines.reduce((sum, line) => sum + (Number(line.slice(line.lastIndexOf(':') + 1)) || 0), 0);
    return words.say('countMatches', { count });
  }
  const matches = lines.flatMap((line) => matchIn(line) ?? []);
  if (matches.length || mode === 'content' || lines.length === 0) {
    return words.say('countMatches', { count: matches.length || lines.length });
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
  renderDetail(call, output, context) {
    const { input } = call;
    const isList = familyOf(call.name) === 'list';
    expectShape(call, isList ? isFields(input) : textUnder(input, PATTERN_KEYS) !== undefined);
    const others = otherArguments(input, [...PATTERN_KEYS, 'output_mode', '-n']);
    const scope =
      typeof others.path === 'string' ? { ...others, path: relativePath(others.path, context.cwd) } : others;
    return html`${renderArguments(hasSucceeded(call) ? scope : input)}
    ${renderOutcome(call, output, context, (text) => (isList ? renderText(text) : renderFindings(text, context)))}`;
  },
};
