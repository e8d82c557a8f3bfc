import { ContextEvent, createContext } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import { asFold, DEFAULT_VIEW, isSameView, override, type Fold, type Overrides, type View } from '../queries/view.js';
import { tick } from './choices.js';
import { letDefer } from './deferring.js';
import { takeOverChoices } from './plain-choices.js';
import { documentScope, type Scope } from './scope.js';
import type { Searchable } from './searchable.js';

const placeContext = createContext<Place>(Symbol('tool-blocks place'));

interface PlaceOptions {
  /** Elements inside the host take this place as their parent. */
  readonly provides?: boolean;
  /** Makes the host a root. */
  readonly scope?: Scope;
  readonly overrides?: () => Overrides;
  /** Joins whatever depends on the ancestors, and returns the function that leaves it again. */
  readonly onLink?: () => (() => void) | undefined;
}

const placesByHost = new WeakMap<Element, Place>();

export const placeOf = (element: Element): Place | undefined => placesByHost.get(element);

/**
 * Lit's provider announces itself when it connects, and the provider above then re-dispatches every subscription:
 * quadratic in a long transcript. A place never changes identity, so it only has to answer requests.
 */
function provide(this: Element, request: HTMLElementEventMap['context-request']): void {
  if (request.context !== placeContext || request.contextTarget === this) return;
  request.stopPropagation();
  request.callback(placeOf(this));
}

const linked = new Set<Place>();
const waiting = new Set<Place>();

/**
 * Links all the elements that have connected since the last time. Doing it for all at once, just before the first of
 * them draws, lets a call know its result from its first paint and makes the order of definition irrelevant.
 */
function linkWaiting(): void {
  if (waiting.size === 0) return;
  const places = [...waiting];
  waiting.clear();
  for (const place of places) place.findParent();
  for (const place of places) place.join();
}

/** All the places that share a root, in no particular order. */
export function placesIn(scope: Scope): Place[] {
  linkWaiting();
  return [...linked].filter((place) => place.scope === scope);
}

/** A tag that is defined or hydrated late may stand between elements that are already linked. */
function relinkAll(): void {
  for (const place of [...linked]) {
    place.hostDisconnected();
    place.hostConnected();
  }
}

/** An element's place in the transcript: its parent, its root's scope and the view that flows down to it. */
export class Place implements ReactiveController {
  readonly host: ReactiveElement;
  parent?: Place;
  searchable?: Searchable;
  readonly #options: PlaceOptions;
  #children?: Set<Place>;
  #scope?: Scope;
  #view?: View;
  #ownFold?: Fold;
  #foldChangedAt = 0;
  #leave?: () => void;

  constructor(host: ReactiveElement, options: PlaceOptions = {}) {
    this.host = host;
    this.#options = options;
    host.addController(this);
    placesByHost.set(host, this);
    if (options.provides) host.addEventListener('context-request', provide);
  }

  get children(): Iterable<Place> {
    linkWaiting();
    return this.#children ?? [];
  }

  get isRoot(): boolean {
    return this.#options.scope !== undefined;
  }

  get scope(): Scope {
    linkWaiting();
    return (this.#scope ??= this.#options.scope ?? this.parent?.scope ?? documentScope);
  }

  get view(): View {
    linkWaiting();
    return (this.#view ??= this.#computeView());
  }

  /** The places around this one, nearest first, up to and including its root. */
  get ancestors(): Place[] {
    linkWaiting();
    const { parent } = this;
    return !parent || this.isRoot ? [] : [parent, ...parent.ancestors];
  }

  hostConnected(): void {
    waiting.add(this);
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    waiting.delete(this);
    linked.delete(this);
    this.#leave?.();
    this.#tellWatchers(this.#scope);
    if (this.parent) this.parent.#children?.delete(this);
    this.#leave = this.parent = this.#scope = this.#view = undefined;
  }

  hostUpdate(): void {
    linkWaiting();
    if (linked.has(this)) this.#tellWatchers(this.scope);
    if (!this.host.hasUpdated) takeOverChoices(this.host, this.scope.choices);
    if (!this.#options.overrides) return;
    const fold = asFold(this.#options.overrides().fold);
    if (fold !== this.#ownFold && this.host.hasUpdated) this.#foldChangedAt = tick();
    this.#ownFold = fold;
    this.#refreshView();
  }

  findParent(): void {
    this.#scope = this.#view = undefined;
    const adopt = (parent: Place): void => {
      this.parent = parent;
      (parent.#children ??= new Set()).add(this);
    };
    // Nearly always the provider is the parent element, and then the request need not travel.
    const direct = this.host.parentElement && placesByHost.get(this.host.parentElement);
    if (direct && direct.#options.provides) adopt(direct);
    else this.host.dispatchEvent(new ContextEvent(placeContext, this.host, adopt));
    linked.add(this);
  }

  /** Runs `onLink` anew: after linking, and when an id that it depends on has changed. */
  join(): void {
    if (!linked.has(this)) return;
    this.#leave?.();
    this.#leave = this.#options.onLink?.();
  }

  #tellWatchers(scope: Scope | undefined): void {
    for (const watcher of scope?.watchers ?? []) watcher(this.host);
  }

  #computeView(): View {
    const inherited = this.parent?.view ?? DEFAULT_VIEW;
    const own = this.#options.overrides?.();
    return own ? override(inherited, own, this.#foldChangedAt) : inherited;
  }

  #refreshView(): void {
    // Where nobody has read the view yet, nobody below has either.
    if (!this.#view) return;
    const view = this.#computeView();
    if (isSameView(view, this.#view)) return;
    this.#view = view;
    this.host.requestUpdate();
    for (const child of this.#children ?? []) child.#refreshView();
  }
}

/** Registers a tag, unless another copy of the library already has. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (typeof customElements === 'undefined' || customElements.get(tag)) return;
  letDefer(element, relinkAll);
  customElements.define(tag, element);
  relinkAll();
}
