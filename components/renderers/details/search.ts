import { html } from 'lit';
import { textUnder } from '../../rows/file-changes.js';
import { isFields } from '../../transcript/narrow.js';
import { familyOf } from '../../transcript/tool-names.js';
import { matchIn, NOTHING_FOUND, PATTERN_KEYS, REMARK, type Hit } from '../families/search.js';
import { hasSucceeded } from '../outcome.js';
import { relativePath } from '../paths.js';
import type { DrawDetail, RenderContext } from '../renderer.js';
import { expectShape, otherArguments } from './arguments.js';
import { renderArguments, renderNote, renderOutput, renderText } from './blocks.js';
import { renderOutcome } from './draw-outcome.js';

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

export const searchDetail: DrawDetail = (call, output, context) => {
  const { input } = call;
  const isList = familyOf(call.name) === 'list';
  expectShape(call, isList ? isFields(input) : textUnder(input, PATTERN_KEYS) !== undefined);
  const others = otherArguments(input, [...PATTERN_KEYS, 'output_mode', '-n']);
  const scope = typeof others.path === 'string' ? { ...others, path: relativePath(others.path, context.cwd) } : others;
  return html`${renderArguments(hasSucceeded(call) ? scope : input)}
  ${renderOutcome(call, output, context, (text) => (isList ? renderText(text) : renderFindings(text, context)))}`;
};
