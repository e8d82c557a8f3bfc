/** A row that is not built has its plain form, which the browser does not lay out, but finds, selects and reads aloud. */
import { css, LitElement, type CSSResult } from 'lit';
import { elementOf, sketch, type Sketch } from '../../content/sketch.js';
import type { Place } from '../../context/place.js';
import type { NearestLanguage } from '../../language/nearest-language.js';
import { OnDemand } from '../../language/on-demand.js';
import type { Item } from '../../model/items.js';
import type { PlainSetting } from '../../plain/form.js';
import { plainStyles } from '../../plain/plain.styles.js';
import { plainRow } from '../../plain/rows.js';
import type { Row } from '../../queries/row.js';
import { addStyles } from '../../styles/dynamic-styles.js';
import * as tb from '../../styles/tokens.js';
import { timeSketch } from '../../templates/row.js';
import { textFrom } from '../../dom/converters.js';
import type { RenderHooks } from './own-content.js';
import type { TurnSettings } from './turn-controls.js';

export const plainPayloads = new OnDemand(async () => {
  await import('../../payloads/tool-json/index.js');
  return import('../../plain/payloads.js');
});

const standInStyles = css`
  .skipped,
  :host > .head {
    content-visibility: auto;
  }
  :host > .head {
    contain-intrinsic-block-size: auto ${tb.rowHeight};
  }
`;

/** A shadow root with the style sheets of the element that has this tag. */
function styledRoot(host: Element, tag = ''): ShadowRoot {
  if (host.shadowRoot) return host.shadowRoot;
  const root = host.attachShadow({ mode: 'open' });
  const { elementStyles = [] } = (customElements.get(tag) ?? LitElement) as typeof LitElement;
  addStyles(root, ...(elementStyles as CSSResult[]), plainStyles, standInStyles);
  return root;
}

export class StandIns {
  readonly #place: Place;
  readonly #language: NearestLanguage;
  readonly #settings: RenderHooks & TurnSettings;

  constructor(place: Place, language: NearestLanguage, settings: RenderHooks & TurnSettings) {
    this.#place = place;
    this.#language = language;
    this.#settings = settings;
  }

  get #setting(): PlainSetting {
    const { view, scope, host } = this.#place;
    const { words } = this.#language;
    const { renderCall, renderData, turnActions } = this.#settings;
    return {
      words,
      view,
      payloads: () => plainPayloads.moduleFor(host),
      reader: { choiceOf: (key) => scope.choices.get(key, view), choose: (key, open) => scope.choices.set(key, open) },
      timeSketch: view.times ? (epochMs) => timeSketch(epochMs, words) : undefined,
      hasOwnBody: ({ kind }: Item) => Boolean(kind === 'call' ? renderCall : kind === 'data' && renderData),
      copiesTurns: textFrom(turnActions).includes('copy'),
      isNarrow: true,
    };
  }

  /** Draws a row in its stand-in. The rows inside it are that element's children. `height` is what it is thought to take. */
  draw(row: Row, standIn: HTMLElement, height: number): void {
    let holdsRows = false;
    const inside = (): Sketch[] => ((holdsRows = row.children !== undefined) ? [sketch('slot')] : []);
    const [form] = plainRow(row, inside, this.#setting);
    const content = elementOf(sketch('div', form?.children, 'skipped'));
    for (const payload of content.querySelectorAll<HTMLElement>('.tb-plain'))
      styledRoot(payload, payload.dataset.tag).append(...payload.childNodes);
    const root = styledRoot(standIn, form?.attributes?.['data-tag']);
    if (holdsRows) return root.replaceChildren(...content.childNodes);
    content.style.containIntrinsicBlockSize = `auto ${height}px`;
    root.replaceChildren(content);
  }
}
