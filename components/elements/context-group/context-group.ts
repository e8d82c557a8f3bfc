import { html, nothing } from 'lit';
import folderSearch from 'lucide/dist/esm/icons/folder-search.mjs';
import { contextLine } from '../../queries/group-line.js';
import { statusOfCounts } from '../../queries/tally.js';
import { Container } from '../container.js';
import type { RowParts } from '../../templates/row.js';
import { StatusMotion } from '../../controllers/status-motion.js';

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

  get #heading(): RowParts {
    const { disclosure } = this;
    return { icon: folderSearch, ...contextLine(this.tally, disclosure.open, this.language.words), disclosure };
  }

  protected override render(): unknown {
    return html`${this.renderHeading(() => this.#heading)}
    ${this.disclosure.open ? html`<div part="body" class="rule"><slot></slot></div>` : nothing}`;
  }
}
