import { html, nothing } from 'lit';
import { StatusMotion } from '../../controllers/status-motion.js';
import { statusOfCounts } from '../../queries/tally.js';
import { Container } from '../container.js';
import { editsRow } from '../../renderers/block-rows.js';

/**
 * Edits of one file in succession as one row, with the lines that they changed.
 *
 * @tagname edit-group
 * @slot - The calls.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @fires {OpenPathEvent} tb-open-path - The reader pressed a path, under a root with `path-links`.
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
export class EditGroup extends Container {
  constructor() {
    super('edits');
    new StatusMotion(this, () => statusOfCounts(this.tally));
  }

  protected override render(): unknown {
    return html`${this.renderHeading(editsRow)}
    ${this.disclosure.open ? html`<div part="body" class="rule"><slot></slot></div>` : nothing}`;
  }
}
