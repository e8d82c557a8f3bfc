import { css, html, nothing } from 'lit';
import type { Words } from '../../language/words.js';
import * as tb from '../../styles/tokens.js';
import type { Problem } from '../../model/items.js';

const MOST_LISTED = 50;

export const problemStyles = css`
  .problem {
    margin-block: ${tb.spaces(2)};
    padding: ${tb.spaces(1.5)} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    color: ${tb.muted};
    overflow-wrap: anywhere;
  }
  .problem[role='alert'] {
    border-color: ${tb.danger};
    color: ${tb.danger};
  }
  summary {
    min-block-size: ${tb.rowHeightSlim};
    cursor: pointer;
  }
  ul {
    margin-block: ${tb.spaces(1)};
    padding-inline-start: ${tb.indent};
    font-size: ${tb.fontSizeSmall};
  }
`;

export function renderProblems(problems: readonly Problem[], words: Words): unknown {
  const skipped = problems.filter(({ line }) => line !== undefined);
  const listed = skipped
    .slice(0, MOST_LISTED)
    .map(({ line, message }) => words.say('problemAtLine', { line: String(line), message }));
  if (skipped.length > MOST_LISTED) listed.push(words.say('announceMore', { count: skipped.length - MOST_LISTED }));
  return html`${problems.map(({ line, message }) => (line === undefined ? html`<p part="problem" class="problem" role="status">${message}</p>` : nothing))}
  ${
    skipped.length
      ? html`<details part="problem" class="problem">
          <summary>${words.say('linesSkipped', { count: skipped.length })}</summary>
          <ul>
            ${listed.map((text) => html`<li>${text}</li>`)}
          </ul>
        </details>`
      : nothing
  }`;
}
