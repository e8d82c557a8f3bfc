import { css, html, nothing, type ReactiveElement } from 'lit';
import closeIcon from 'lucide/dist/esm/icons/x.mjs';
import { icon } from '../../content/icon.js';
import type { Words } from '../../language/words.js';
import * as tb from '../../styles/tokens.js';
import type { Problem } from '../../model/items.js';
import { countSkippedLines } from '../../model/problems.js';
import { problemText } from '../../queries/notice-line.js';
import type { Transcript } from '../../transcript/transcript.js';

const MOST_LISTED = 50;

export const problemStyles = css`
  .problems {
    display: flex;
    align-items: start;
    gap: ${tb.spaces(2)};
    margin-block-start: ${tb.spaces(2)};
    padding: ${tb.spaces(1)} ${tb.spaces(1)} ${tb.spaces(1)} ${tb.spaces(3)};
    border: ${tb.borderWidth} solid ${tb.border};
    border-radius: ${tb.radius};
    background: ${tb.background};
    color: ${tb.muted};
  }
  .pinned {
    position: sticky;
    inset-block-end: ${tb.spaces(2)};
    z-index: 1;
    box-shadow: ${tb.shadow};
  }
  .list {
    flex: 1;
    min-inline-size: 0;
  }
  .pinned .list {
    max-block-size: 10em;
    overflow: auto;
  }
  .problem {
    margin: 0;
    padding-block: 1px;
    overflow-wrap: anywhere;
  }
  .problem[role='alert'] {
    color: ${tb.danger};
  }
  .dismiss:hover {
    background: ${tb.hoverBackground};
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
  @media print {
    .pinned {
      position: static;
    }
  }
`;

function renderProblems(problems: readonly Problem[], words: Words): unknown {
  const skipped = problems.filter(({ line }) => line !== undefined);
  const count = countSkippedLines(problems);
  const listed = skipped.slice(0, MOST_LISTED).map((problem) => problemText(problem, words));
  if (count > listed.length) listed.push(words.say('announceMore', { count: count - listed.length }));
  return html`${problems.map((problem) => (problem.line === undefined ? html`<p part="problem" class="problem" role="status">${problemText(problem, words)}</p>` : nothing))}
  ${
    skipped.length
      ? html`<details part="problem" class="problem">
          <summary>${words.say('linesSkipped', { count })}</summary>
          <ul>
            ${listed.map((text) => html`<li>${text}</li>`)}
          </ul>
        </details>`
      : nothing
  }`;
}

/** What went wrong in reading a run. It stays on the screen until the reader dismisses it, and then stands at the run's end. */
export class Problems {
  readonly #host: ReactiveElement;
  #dismissed?: { readonly transcript: WeakRef<Transcript>; readonly failure: string | undefined };

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  /** `failure` says why the source itself could not be loaded. */
  render(transcript: Transcript | undefined, failure: string | undefined, words: Words): unknown {
    if (!transcript || !(failure || transcript.problems.length)) return nothing;
    const isPinned = this.#dismissed?.transcript.deref() !== transcript || this.#dismissed.failure !== failure;
    const dismiss = (): void => {
      this.#dismissed = { transcript: new WeakRef(transcript), failure };
      this.#host.requestUpdate();
    };
    const label = words.say('dismissProblems');
    return html`<div class=${isPinned ? 'problems pinned' : 'problems'}>
      <div class="list" tabindex=${isPinned ? 0 : -1}>
        ${failure ? html`<p part="problem" class="problem" role="alert">${failure}</p>` : nothing}
        ${renderProblems(transcript.shownProblems, words)}
      </div>
      ${isPinned ? html`<button type="button" class="icon-button dismiss" aria-label=${label} title=${label} @click=${dismiss}>${icon(closeIcon)}</button>` : nothing}
    </div>`;
  }
}
