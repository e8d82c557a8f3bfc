import type { RenderedCall, ToolRenderer } from './renderer.js';

interface Registration {
  readonly renderer: ToolRenderer;
  readonly fallback?: boolean;
}

interface Registry {
  /** The first that matches wins. Each is a box of its own, so that one renderer may be registered twice. */
  readonly registrations: Registration[];
  readonly listeners: Set<() => void>;
}

// A page may load two copies of the library. The tags belong to the first, and must hear of the renderers of both.
const shared = globalThis as unknown as Record<symbol, Registry | undefined>;
const registry = (shared[Symbol.for('tool-blocks.renderers')] ??= { registrations: [], listeners: new Set() });
const { registrations } = registry;

export const rendererListeners = registry.listeners;

/** Has every call ask again for its renderer. */
export function notifyRendererListeners(): void {
  for (const listener of [...rendererListeners]) listener();
}

/**
 * Draws the calls that `renderer.match` accepts, also those already on the page, and returns the function that undoes
 * it. The latest match wins. A `fallback` yields to the built-in views and every other renderer, whenever that one is registered.
 */
export function registerToolRenderer(
  renderer: ToolRenderer,
  options: { readonly fallback?: boolean } = {},
): () => void {
  if (typeof (renderer as Partial<ToolRenderer> | undefined)?.match !== 'function') {
    throw new TypeError('A tool renderer needs a match(name) function.');
  }
  const registration = { renderer, fallback: options.fallback };
  if (options.fallback) registrations.push(registration);
  else registrations.unshift(registration);
  notifyRendererListeners();
  return () => {
    const index = registrations.indexOf(registration);
    if (index < 0) return;
    registrations.splice(index, 1);
    notifyRendererListeners();
  };
}

const reported = new WeakSet<object>();

/** Gives `undefined` when the renderer throws. Its author hears of that once, not once a token. */
export function attempt<Value>(renderer: object, use: () => Value): Value | undefined {
  try {
    return use();
  } catch (error) {
    if (!reported.has(renderer)) {
      reported.add(renderer);
      console.warn('A tool renderer threw, so the call is drawn without it.', error);
    }
    return undefined;
  }
}

/** The app's own renderer for a call, if it has one. */
export function rendererFor(call: RenderedCall): ToolRenderer | undefined {
  const isUnknown = call.action.kind === 'other' && !call.action.managesTask;
  return registrations.find(
    ({ renderer, fallback }) => (isUnknown || !fallback) && attempt(renderer, () => renderer.match(call.name, call)),
  )?.renderer;
}
