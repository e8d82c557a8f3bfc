import { css, html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { workLine } from '../../queries/group-line.js';
import type { Foldable } from '../../queries/openness.js';
import { callTitle } from '../../renderers/call-announcement.js';
import * as tb from '../../styles/tokens.js';
import type { RowParts } from '../../templates/row.js';
import { asNumber } from '../../text/narrow.js';
import { Container } from '../container.js';

/**
 * All that a turn did before its answer, under one heading. At `fold="line"` a finished one is only that heading.
 *
 * @tagname turn-work
 * @slot - Calls, groups, thinking and narration.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @csspart row - The button that stands for the block.
 * @csspart label - How long it took, or that it goes on.
 * @csspart figures - How many calls it made, and how many failed.
 * @csspart status - The sign that it goes on.
 * @csspart tooltip - Cut-off text in full.
 * @csspart body - What it holds, while open.
 * @cssstate open - What it holds is shown.
 */
export class TurnWork extends Container {
  static override styles = [
    ...Container.styles,
    css`
      .row {
        font-size: ${tb.fontSize};
      }
      button.row[aria-expanded='true']:not(:hover) .label {
        color: inherit;
      }
      .lead {
        display: none;
      }
      .figures {
        flex-shrink: 1;
      }
      .activity {
        font-size: ${tb.fontSizeSmall};
      }
    `,
  ];

  /** How long the turn took, in milliseconds. */
  @property({ type: Number }) duration?: number;
  /** The turn goes on, also while none of its calls runs. */
  @property({ type: Boolean, reflect: true }) working = false;
  /** The turn was cut off. */
  @property({ type: Boolean, reflect: true }) stopped = false;

  constructor() {
    super('work');
  }

  protected override get block(): Foldable {
    return { type: 'work', counts: this.tally, streaming: this.working };
  }

  get #heading(): RowParts {
    const { words } = this.language;
    const { tally, disclosure } = this;
    const state = { isWorking: this.working, isStopped: this.stopped, durationMs: asNumber(this.duration) };
    const line = workLine(tally, state, words);
    const activity = line.status && tally.latest && callTitle(tally.latest, { words, cwd: this.place.view.cwd });
    return { ...line, activity, statusWord: '', slim: false, disclosure };
  }

  protected override render(): unknown {
    return html`${this.renderHeading(() => this.#heading)}
    ${this.disclosure.open ? html`<div part="body"><slot></slot></div>` : nothing}`;
  }
}
