import { html } from 'lit';
import { until } from 'lit/directives/until.js';
import { OnDemand } from '../../language/on-demand.js';

const tag = new OnDemand(() => import('./index.js'));

/** A `tool-json`, which is fetched unless the page has imported it. `renderStandIn` draws until then, or if it never comes. */
export function renderJson(value: unknown, renderStandIn: () => unknown): unknown {
  const json = html`<tool-json exportparts="payload" .value=${value}></tool-json>`;
  if (customElements.get('tool-json')) return json;
  const standIn = renderStandIn();
  return until(
    tag.fetch().then(() => (tag.module ? json : standIn)),
    standIn,
  );
}
