import { css, LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import { Canvas } from '../../content/sketch.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Status } from '../../transcript/items.js';
import { asStatus, statusSketch } from './status-mark.js';
import { StatusMotion } from './status-motion.js';
import { statusStyles } from './status.styles.js';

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
      .mark {
        display: contents;
      }
    `,
  ];

  /** The status to show. An unknown one shows nothing. */
  @property() status: Status | '' = '';

  readonly #language = new NearestLanguage(this);
  #canvas?: Canvas;

  constructor() {
    super();
    new StatusMotion(this, () => asStatus(this.status));
  }

  protected override render(): unknown {
    const status = asStatus(this.status);
    this.#canvas ??= new Canvas('mark');
    this.#canvas.draw(status ? [statusSketch(status, this.#language.words, true)] : []);
    return this.#canvas.element;
  }
}
