import { css, html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { Foldable } from '../../queries/openness.js';
import * as tb from '../../styles/tokens.js';
import { asNumber } from '../../text/narrow.js';
import { Container } from '../container.js';
import { workRow } from '../../renderers/block-rows.js';
import { expanded } from '../../templates/row.styles.js';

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
      .row${expanded}:not(:hover) > span.label {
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

  protected override render(): unknown {
    const state = { isWorking: this.working, isStopped: this.stopped, durationMs: asNumber(this.duration) };
    return html`${this.renderHeading((holding) => workRow(state, holding))}
    ${this.disclosure.open ? html`<div part="body"><slot></slot></div>` : nothing}`;
  }
}
