import type { Call, DataItem, Message, Thinking } from '../../model/items.js';

/** One place for the app's content. A hook is given the same object each time that it is asked about that place. */
export interface Outlet {
  /** Aborts when the place leaves the page. */
  readonly signal: AbortSignal;
}

/** Returns a DOM node, a Lit template or text. `undefined`, `null` and `false` leave the place as it is by default. */
export type RenderHook<Subject> = (item: Subject, outlet: Outlet) => unknown;

/** The items that a party's turn can start with. */
export type TurnOpener = Message | Thinking | Call | DataItem;

export interface RenderHooks {
  readonly renderHeader?: RenderHook<TurnOpener> | undefined;
  readonly renderActions?: RenderHook<Message | Call> | undefined;
  readonly renderCall?: RenderHook<Call> | undefined;
  readonly renderData?: RenderHook<DataItem> | undefined;
}
