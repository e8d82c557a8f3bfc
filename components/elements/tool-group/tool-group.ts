import { css, html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { statusOfCounts } from '../../queries/tally.js';
import * as tb from '../../styles/tokens.js';
import { Container } from '../container.js';
import { StatusMotion } from '../../controllers/status-motion.js';
import { groupRow } from '../../renderers/block-rows.js';
import { expanded } from '../../templates/row.styles.js';

/**
 * A run of actions under a header that counts them.
 *
 * @tagname tool-group
 * @slot - Calls, context groups and thinking.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @csspart row - The button that stands for the block.
 * @csspart icon - Its icon.
 * @csspart label - Its name.
 * @csspart summary - The text after the name.
 * @csspart figures - The small facts at the end of the row.
 * @csspart tooltip - Cut-off text in full.
 * @csspart body - What it holds, while open.
 * @cssstate open - What it holds is shown.
 * @csspart badge - The number of calls.
 * @csspart status - The status word and icon.
 * @cssstate running - The status that stands for its calls. Each of the other statuses is a state too.
 */
export class ToolGroup extends Container {
  static override styles = [
    ...Container.styles,
    css`
      /* A line to the end of the row marks it as the heading of those beneath. */
      .row${expanded}::after {
        content: '';
        flex: 1;
        /* It takes no gap of its own, which a narrow row needs for its counts. */
        margin-inline-start: ${tb.spaces(-2)};
        clip-path: inset(0 ${tb.space});
        border-block-start: ${tb.borderWidth} solid ${tb.border};
      }
      /* In a narrow row, the kinds of call give way to how the calls went. */
      .row > .summary {
        flex: 1000 1 0;
      }
      .header.arriving {
        animation: make-room ${tb.duration};
      }
      @keyframes make-room {
        from {
          margin-block-start: calc(${tb.rowHeight} * -1);
          opacity: 0;
        }
      }
    `,
  ];

  /** Leaves the header out, and so is always open. */
  @property({ type: Boolean, reflect: true }) flat = false;

  constructor() {
    super('group');
    new StatusMotion(this, () => statusOfCounts(this.tally));
  }

  /** A header that comes to a group already in view slides in, so that the rows beneath it do not jump. */
  protected override updated(changed: PropertyValues<this>): void {
    const header = changed.get('flat') === true && this.renderRoot.querySelector('.header');
    if (!header) return;
    header.classList.add('arriving');
    header.addEventListener('animationend', () => header.classList.remove('arriving'), { once: true });
  }

  protected override render(): unknown {
    const { flat } = this;
    const isInWork = this.closest('turn-work') !== null;
    // The calls are not set in, so that they stay where they are when a growing group gets its header.
    const body = html`<div part="body"><slot></slot></div>`;
    return html`${flat ? nothing : html`<div class="header">${this.renderHeading((holding) => groupRow(isInWork, holding))}</div>`}
    ${flat || this.disclosure.open ? body : nothing}`;
  }
}
