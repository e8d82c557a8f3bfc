import { css, LitElement, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Status } from '../../model/items.js';
import { sketched } from '../../content/sketch.js';
import { asStatus, statusSketch } from '../../templates/status.js';
import { StatusMotion } from '../../controllers/status-motion.js';
import { statusStyles } from '../../templates/status.styles.js';

/**
 * A status as an icon and a word, for custom renderers.
 *
 * @tagname tool-status
 * @csspart status - The word and the icon.
 * @cssstate running - Its status. Each of the other statuses is a state too.
 */
export class ToolStatus extends LitElement {
  static override styles = [
    baseStyles,
    statusStyles,
    css`
      :host {
        display: inline-flex;
        vertical-align: middle;
      }
    `,
  ];

  /** The status to show. An unknown one shows nothing. */
  @property() status: Status | '' = '';

  readonly #language = new NearestLanguage(this);

  constructor() {
    super();
    new StatusMotion(this, () => asStatus(this.status));
  }

  protected override render(): unknown {
    const status = asStatus(this.status);
    return status ? sketched(statusSketch(status, this.#language.words, true)) : nothing;
  }
}
