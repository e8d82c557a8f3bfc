import { html, LitElement, nothing } from 'lit';
import { OnDemand } from '../content/on-demand.js';
import { shownText } from '../content/shown-text.js';
import { NearestLanguage } from '../language/nearest-language.js';

type Details = typeof import('./details.js');

/** Laying out more in one piece would block the page. */
const LONGEST_PLAIN_TEXT = 50_000;

export const details = new OnDemand(() => import('./details.js'));

/** An element that draws something from `details.ts`, which a page of closed rows does not load. */
export abstract class DetailedElement extends LitElement {
  /** @internal */
  readonly nearestLanguage = new NearestLanguage(this);

  /** Draws nothing until the details are here. If they cannot be fetched, it says why and shows `plain` as text. */
  protected withDetails(draw: (details: Details) => unknown, ...plain: unknown[]): unknown {
    const module = details.moduleFor(this);
    if (module) return draw(module);
    if (!details.failure) return nothing;
    const failure = this.nearestLanguage.words.say('loadFailed', { source: 'tool-blocks', cause: details.failure });
    const texts = plain.map(shownText).filter(Boolean);
    return html`<p role="alert">${failure}</p>
      ${texts.map((text) => html`<pre class="unstyled">${text.slice(0, LONGEST_PLAIN_TEXT)}${text[LONGEST_PLAIN_TEXT] && '…'}</pre>`)}`;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await details.awaitedBy(this);
    return super.getUpdateComplete();
  }
}
