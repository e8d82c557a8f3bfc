import { html, nothing, type TemplateResult } from 'lit';
import '../language/en/viewer.js';
import type { Words } from '../language/words.js';
import type { Problem } from '../model/items.js';
import { countSkippedLines } from '../model/problems.js';

/** More than this are folded under their count. */
const MOST_UNFOLDED = 3;

function renderProblem({ source, line, message, wording }: Problem, words: Words): TemplateResult {
  const values = { line: String(line), message: words.translate(message, wording) };
  return html`<li>
    <code>${source ?? words.say('viewerChosen')}</code
    >${words.say(line === undefined ? 'viewerAfterFile' : 'viewerAfterFileLine', values)}
  </li>`;
}

function renderList(problems: readonly Problem[], summary: string, mostUnfolded: number, words: Words): unknown {
  if (problems.length === 0) return nothing;
  const list = html`<ul>
    ${problems.map((problem) => renderProblem(problem, words))}
  </ul>`;
  return problems.length > mostUnfolded
    ? html`<details>
        <summary>${summary}</summary>
        ${list}
      </details>`
    : list;
}

export function renderProblems(problems: readonly Problem[], words: Words): unknown {
  const general = problems.filter(({ line, unlistedLines }) => line === undefined && !unlistedLines);
  const count = countSkippedLines(problems) + general.length;
  const files = [...new Set(problems.map(({ source }) => source))].join(', ');
  return renderList(problems, words.say('viewerProblems', { count, files }), MOST_UNFOLDED, words);
}

/** A project's folder holds much besides logs, which is worth a line but no more. */
export const renderRefused = (files: readonly Problem[], hasOthers: boolean, words: Words): unknown =>
  renderList(files, words.say('viewerLeftOut', { count: files.length }), hasOthers ? 1 : MOST_UNFOLDED, words);

/** What the server could not read in full. The rest of such a file may still be listed. */
export const renderDamaged = (files: readonly Problem[], words: Words): unknown =>
  renderList(files, words.say('viewerDamaged', { count: files.length }), 1, words);
