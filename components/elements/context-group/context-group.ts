import { html, nothing } from 'lit';
import { statusOfCounts } from '../../queries/tally.js';
import { Container } from '../container.js';
import { StatusMotion } from '../../controllers/status-motion.js';
import { contextRow } from '../../renderers/block-rows.js';

/**
 * A run of reads and searches as one row, with counts by kind and a status of its own.
 *
 * @tagname context-group
 * @slot - The calls.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @csspart row - The button that stands for the block.
 * @csspart icon - Its icon.
 * @csspart label - Its name.
 * @csspart summary - The text after the name.
 * @csspart figures - The small facts at the end of the row.
 * @csspart tooltip - Cut-off text in full.
 * @csspart body - What it holds, while open.
 * @cssstate open - What it holds is shown.
 * @csspart status - The status word and icon.
 * @cssstate running - The status that stands for its calls. Each of the other statuses is a state too.
 */
export class ContextGroup extends Container {
  constructor() {
    super('context');
    new StatusMotion(this, () => statusOfCounts(this.tally));
  }

  protected override render(): unknown {
    return html`${this.renderHeading(contextRow)}
    ${this.disclosure.open ? html`<div part="body" class="rule"><slot></slot></div>` : nothing}`;
  }
}
