/** A row that is not built has its plain form, which the browser does not lay out, but finds, selects and reads aloud. */
import { adoptStyles, css, LitElement } from 'lit';
import { nodeOf, sketch } from '../../content/sketch.js';
import type { Place } from '../../context/place.js';
import type { NearestLanguage } from '../../language/nearest-language.js';
import { OnDemand } from '../../language/on-demand.js';
import type { Item } from '../../model/items.js';
import type { PlainSetting } from '../../plain/form.js';
import { plainStyles } from '../../plain/plain.styles.js';
import { plainRow } from '../../plain/rows.js';
import type { Row } from '../../queries/row.js';
import { timeSketch } from '../../templates/row.js';
import { textFrom } from '../../dom/converters.js';
import type { RenderHooks } from './own-content.js';

type Settings = RenderHooks & { readonly turnActions: string };

export const plainPayloads = new OnDemand(async () => {
  await import('../../payloads/tool-json/index.js');
  return import('../../plain/payloads.js');
});

const standInStyles = css`
  :host([data-stand-in]) {
    overflow: clip;
  }
  /* The element's own rules must not reach it. Padding would be measured as the row's height, and added again. */
  .skipped {
    all: unset;
    display: block;
    content-visibility: auto;
    contain-intrinsic-block-size: inherit;
  }
  /* The browser lays out all that is within a screen and a half, unless it is clipped away. */
  :host([data-stand-in='parked']) > .skipped {
    position: relative;
    inset-inline-start: 101%;
  }
`;

/** A shadow root with the style sheets of the element that has this tag. */
function styledRoot(host: Element, tag = ''): ShadowRoot {
  if (host.shadowRoot) return host.shadowRoot;
  const root = host.attachShadow({ mode: 'open' });
  const { elementStyles = [] } = (customElements.get(tag) ?? LitElement) as typeof LitElement;
  adoptStyles(root, [...elementStyles, plainStyles, standInStyles]);
  return root;
}

export class StandIns {
  readonly #place: Place;
  readonly #language: NearestLanguage;
  readonly #settings: Settings;

  constructor(place: Place, language: NearestLanguage, settings: Settings) {
    this.#place = place;
    this.#language = language;
    this.#settings = settings;
  }

  get #setting(): PlainSetting {
    const { view, scope, host } = this.#place;
    const { words } = this.#language;
    const { renderData, turnActions } = this.#settings;
    return {
      words,
      view,
      payloads: () => plainPayloads.moduleFor(host),
      reader: { choiceOf: (key) => scope.choices.get(key, view), choose: (key, open) => scope.choices.set(key, open) },
      timeSketch: view.times ? (epochMs) => timeSketch(epochMs, words) : undefined,
      hasOwnBody: ({ kind }: Item) => kind === 'data' && renderData !== undefined,
      copiesTurns: textFrom(turnActions).includes('copy'),
      isNarrow: true,
    };
  }

  /** Draws a row in its stand-in. The rows inside it are that element's children. */
  draw(row: Row, standIn: HTMLElement): void {
    const [form] = plainRow(row, () => (row.children ? [sketch('slot')] : []), this.#setting);
    const root = styledRoot(standIn, form?.attributes?.['data-tag']);
    root.replaceChildren(nodeOf(sketch('div', form?.children, 'skipped')));
    for (const payload of root.querySelectorAll<HTMLElement>('.tb-plain'))
      styledRoot(payload, payload.dataset.tag).append(...payload.childNodes);
  }
}
