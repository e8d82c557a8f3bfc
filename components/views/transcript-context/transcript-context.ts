import { css, html, nothing } from 'lit';
import '../../language/en/views.js';
import type { Digest } from '../../queries/digest.js';
import { baseStyles } from '../../styles/base.styles.js';
import { setState } from '../../styles/dynamic-styles.js';
import * as tb from '../../styles/tokens.js';
import { RunView } from '../run-view.js';

/** From this share on, the ring asks for attention. */
const NEARLY_FULL = 0.85;

const contextStyles = css`
  :host {
    position: relative;
    display: inline-block;
    vertical-align: middle;
  }
  :host(:not(:state(stated))) {
    display: none;
  }
  .context {
    display: flex;
    align-items: center;
    gap: ${tb.spaces(1.5)};
    color: ${tb.muted};
    font-size: ${tb.fontSizeSmall};
    font-variant-numeric: tabular-nums;
  }
  .nearly-full {
    color: ${tb.warning};
  }
  .icon {
    rotate: -90deg;
    stroke-width: 4;
    stroke-linecap: butt;
  }
  .track {
    opacity: 0.25;
  }
`;

/**
 * How full the model's context is, as far as the source says: a share if it states the size, and otherwise tokens.
 * It takes no room while the source states nothing.
 *
 * @tagname transcript-context
 * @csspart ring - The ring that fills.
 * @csspart text - The share, or the tokens.
 */
export class TranscriptContext extends RunView<Digest> {
  static override styles = [baseStyles, contextStyles];

  /** The model keeps the figures, so no item is read. */
  protected override createDigest(): Digest {
    return { take: () => undefined };
  }

  protected override updated(): void {
    setState(this, 'stated', this.renderRoot.querySelector('.context') !== null);
  }

  protected override render(): unknown {
    const { words } = this.context;
    const { used, size } = this.shownTranscript?.context ?? {};
    if (used === undefined || used < 0) return nothing;
    if (!size || size < 0) {
      const tokens = words.say('contextTokens', { used: words.number(used, { notation: 'compact' }) });
      return html`<span part="text" class="context" title=${words.say('contextTokens', { used })}>${tokens}</span>`;
    }
    const share = used / size;
    const percent = (value: number): string => words.number(value, { style: 'percent' });
    const exact = words.say('contextOfSize', { used, size });
    const text = words.say('contextShare', { share: used && share < 0.005 ? `<${percent(0.01)}` : percent(share) });
    return html`<span class="context ${share >= NEARLY_FULL ? 'nearly-full' : ''}" title=${exact}>
      <svg part="ring" class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <circle class="track" cx="12" cy="12" r="9" />
        <circle cx="12" cy="12" r="9" pathLength="100" stroke-dasharray="${100 * share} 100" />
      </svg>
      <span part="text">${text}</span>
      <meter
        class="spoken"
        aria-label=${words.say('contextName')}
        aria-valuetext=${exact}
        max=${size}
        value=${used}
      ></meter>
    </span>`;
  }
}
