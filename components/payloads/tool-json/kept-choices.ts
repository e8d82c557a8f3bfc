/** Keeps a reader's folds and sort for a call's data, whose element goes when the call is closed or scrolled far away. */
import type { Place } from '../../context/place.js';
import type { Scope } from '../../context/scope.js';
import type { Sort } from './json-table.js';

interface DataChoices {
  readonly folds: Map<string, boolean>;
  readonly sort: Sort | undefined;
}

const kept = new WeakMap<Scope, Map<string, DataChoices>>();

/** The call whose body holds the element, and which of that body's values it is. */
function keyOf({ host }: Place): string | undefined {
  const body = host.getRootNode();
  if (!(body instanceof ShadowRoot) || body.host.localName !== 'tool-call') return undefined;
  const id = body.host.getAttribute('call-id') || body.host.id;
  return id ? `data:${[...body.querySelectorAll<Element>('tool-json')].indexOf(host)}:${id}` : undefined;
}

export function keptChoices(place: Place): DataChoices | undefined {
  const key = keyOf(place);
  return key && place.scope.choices.get(key, place.view) ? kept.get(place.scope)?.get(key) : undefined;
}

export function keepChoices(place: Place, choices: DataChoices): void {
  const key = keyOf(place);
  if (!key) return;
  const { scope, view } = place;
  const isKept = scope.choices.get(key, view);
  if (!isKept && !choices.sort && choices.folds.size === 0) return;
  kept.set(scope, (kept.get(scope) ?? new Map<string, DataChoices>()).set(key, choices));
  // The root knows when a choice lapses: in another run, whose ids may be the same, or at another fold level.
  if (!isKept) scope.choices.set(key, true);
}
