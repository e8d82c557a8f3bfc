import { html } from 'lit';
import Folder from 'lucide/dist/esm/icons/folder.mjs';
import Search from 'lucide/dist/esm/icons/search.mjs';
import { countFindings, hitsIn, NOTHING_FOUND, REMARK } from '../../actions/search.js';
import type { SearchAction } from '../../model/action.js';
import { asFields } from '../../text/narrow.js';
import { relativePath } from '../../text/paths.js';
import { hasSucceeded, resultTextOf } from '../outcome.js';
import { renderArguments, renderNote, renderOthers, renderOutput, renderText } from '../parts.js';
import { renderOutcome } from '../render-outcome.js';
import type { ActionRenderer, RenderContext } from '../renderer.js';

const COUNTS = { entries: 'countEntries', matches: 'countMatches', files: 'countFiles' } as const;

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

export const search: ActionRenderer<SearchAction> = {
  row(action, call, { words, cwd }) {
    const found = hasSucceeded(call) ? countFindings(resultTextOf(call), action) : undefined;
    return {
      icon: action.lists === 'entries' ? Folder : Search,
      summary: action.query ?? relativePath(action.path ?? '', cwd),
      summaryKind: 'code',
      figures: found ? [{ text: words.say(COUNTS[found.of], { count: found.count }) }] : [],
    };
  },

  body({ query, path, lists }, open) {
    const { call } = open;
    if ((query ?? path) === undefined) return undefined;
    const scope = { path: path && relativePath(path, open.cwd), ...asFields(open.others) };
    return html`${hasSucceeded(call) ? renderOthers(scope) : renderArguments(call.input)}
    ${renderOutcome(open, (text) => (lists === 'entries' ? renderText(text) : renderFindings(text, open)))}`;
  },
};
