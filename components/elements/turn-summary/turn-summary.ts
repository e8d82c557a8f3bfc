import { css, html, LitElement, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { Place } from '../../context/place.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { turnFigures } from '../../queries/figures.js';
import { baseStyles } from '../../styles/base.styles.js';
import * as tb from '../../styles/tokens.js';
import { asNumber } from '../../text/narrow.js';

/**
 * What a finished turn took: time, tokens and money. A figure that is not given is left out, and at `fold="line"` all are.
 *
 * @tagname turn-summary
 * @csspart figures - The line of figures.
 */
export class TurnSummary extends LitElement {
  static override styles = [
    baseStyles,
    css`
      div {
        padding-block: ${tb.spaces(1)} ${tb.spaces(2)};
        color: ${tb.muted};
        font-size: ${tb.fontSizeSmall};
        font-variant-numeric: tabular-nums;
        text-wrap: balance;
      }
      bdi {
        white-space: nowrap;
      }
    `,
  ];

  /** Milliseconds. */
  @property({ type: Number }) duration?: number;
  /** Leaves the time to a `turn-work` that says it. The views still count it. */
  @property({ type: Boolean, attribute: 'hide-duration' }) hideDuration = false;
  /** Tokens that the model read. */
  @property({ type: Number, attribute: 'input-tokens' }) inputTokens?: number;
  /** Tokens that the model wrote. */
  @property({ type: Number, attribute: 'output-tokens' }) outputTokens?: number;
  /** US dollars. */
  @property({ type: Number }) cost?: number;

  /** The id of the turn's end in its transcript. */
  @property({ attribute: 'block-id' }) blockId = '';

  readonly #language = new NearestLanguage(this);
  readonly #place = new Place(this);

  protected override render(): unknown {
    const { words } = this.#language;
    if (this.#place.view.fold === 'line') return nothing;
    const turn = {
      durationMs: this.hideDuration ? undefined : asNumber(this.duration),
      inputTokens: asNumber(this.inputTokens),
      outputTokens: asNumber(this.outputTokens),
      costUsd: asNumber(this.cost),
    };
    const figures = turnFigures(turn, words);
    const drawn = figures.map(({ text }, index) => html`${index ? ' · ' : nothing}<bdi>${text}</bdi>`);
    return figures.length ? html`<div part="figures">${drawn}</div>` : nothing;
  }
}
