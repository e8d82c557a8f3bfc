/** Keeps a reader's folds and sort for a call's data, whose element goes when the call is closed or scrolled far away. */
import type { Place } from '../../context/place.js';
import { branchKeyOf } from '../../context/plain-choices.js';
import type { Scope } from '../../context/scope.js';
import type { Sort } from './json-table.js';

interface DataChoices {
  readonly folds: Map<string, boolean>;
  readonly sort: Sort | undefined;
}

const kept = new WeakMap<Scope, Map<string, DataChoices>>();

/** The id of the call whose body holds the element. */
function callIdOf({ host }: Place): string | undefined {
  const call = (host.getRootNode() as Partial<ShadowRoot>).host;
  return call?.localName === 'tool-call' ? call.getAttribute('call-id') || call.id : undefined;
}

/** That call, and which of its body's values the element is. */
function keyOf(place: Place): string | undefined {
  const id = callIdOf(place);
  const body = place.host.getRootNode() as ShadowRoot;
  return id && `data:${[...body.querySelectorAll<Element>('tool-json')].indexOf(place.host)}:${id}`;
}

/** Whether the reader opened this line in the plain form that a server wrote. */
export function wasOpenedPlain(place: Place, path: readonly string[]): boolean {
  const id = callIdOf(place);
  return Boolean(id && place.scope.choices.get(branchKeyOf(id, path), place.view));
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
