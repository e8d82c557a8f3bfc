import { html, nothing } from 'lit';
import { StatusMotion } from '../../controllers/status-motion.js';
import { OnDemand } from '../../language/on-demand.js';
import { screenshotsOf, type Screenshot } from '../../queries/computer-use.js';
import { statusOfCounts } from '../../queries/tally.js';
import { computerRow } from '../../renderers/block-rows.js';
import { rowStyles } from '../../templates/row.styles.js';
import { Container } from '../container.js';
import { styles } from './computer-group.styles.js';
import type { ScreenshotStrip } from './screenshot-strip.js';

const stripCode = new OnDemand(() => import('./screenshot-strip.js'));

/**
 * Steps in a browser or on a desktop as one row, with their screenshots as a strip and each click marked.
 *
 * @tagname computer-group
 * @slot - The calls.
 * @fires {BlockToggleEvent} tb-toggle - The reader opened or closed it.
 * @csspart row - The button that stands for the block.
 * @csspart icon - Its icon.
 * @csspart label - Its name.
 * @csspart summary - The text after the name.
 * @csspart figures - The small facts at the end of the row.
 * @csspart tooltip - Cut-off text in full.
 * @csspart strip - The screenshots and their controls.
 * @csspart body - What it holds, while open.
 * @cssstate open - What it holds is shown.
 * @csspart status - The status word and icon.
 * @cssstate running - The status that stands for its calls. Each of the other statuses is a state too.
 */
export class ComputerGroup extends Container {
  static override styles = [rowStyles, styles];

  #strip?: ScreenshotStrip;

  constructor() {
    super('computer');
    new StatusMotion(this, () => statusOfCounts(this.tally));
  }

  protected override render(): unknown {
    const { disclosure } = this;
    const steps = this.counts?.steps ?? this.counter.reportsInside();
    return html`${this.renderHeading((holding) => computerRow({ ...holding, counts: { ...holding.counts, steps } }))}
    ${disclosure.open || !disclosure.slim ? this.#renderStrip(screenshotsOf(steps)) : nothing}
    ${disclosure.open ? html`<div part="body" class="rule"><slot></slot></div>` : nothing}`;
  }

  #renderStrip(screenshots: readonly Screenshot[]): unknown {
    const code = screenshots.length > 0 && stripCode.moduleFor(this);
    if (!code) return nothing;
    this.#strip ??= new code.ScreenshotStrip(this, this.place, () => this.blockId || this.id);
    return this.#strip.render(screenshots, this.language.words);
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await stripCode.fetched;
    return super.getUpdateComplete();
  }
}
