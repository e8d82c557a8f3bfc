import type { ResultSource } from './pairing.js';
import type { Place } from './place.js';
import type { Action } from '../model/action.js';
import type { Status } from '../model/items.js';

export interface NestedApproval {
  /** Empty while it waits. `deny` makes the call denied, unless its status is set. */
  readonly decision?: string | null;
  /** Set if it is a form, which is declined and not denied. */
  readonly form?: unknown;
  requestUpdate(): void;
}

/** A call, as the results and approvals nested in it see it. */
export interface EnclosingCall {
  readonly key: string;
  readonly name: string;
  readonly parsedInput: unknown;
  readonly effectiveAction: Action;
  /** What the author set, if anything. */
  readonly status: Status | '';
  readonly effectiveStatus: Status;
  /** Whether this result's own children are to be seen now. */
  showsChildrenOf(result: ResultSource): boolean;
  /** Returns the function that withdraws the result. */
  addResult(result: ResultSource): () => void;
  /** Returns the function that withdraws the approval. */
  addApproval(approval: NestedApproval): () => void;
  requestUpdate(): void;
}

export const callsByPlace = new WeakMap<Place, EnclosingCall>();

/** The call that an element is nested in directly, with no group or activity between. */
export function callAround(place: Place): EnclosingCall | undefined {
  const [parent] = place.ancestors;
  return parent && callsByPlace.get(parent);
}
