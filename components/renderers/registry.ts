import type { ToolRenderer } from './renderer.js';

interface Registry {
  /** The first that matches wins. Each is a box of its own, so that one renderer may be registered twice. */
  readonly registrations: { readonly renderer: ToolRenderer }[];
  readonly listeners: Set<() => void>;
}

// A page may load two copies of the library. The tags belong to the first, and must hear of the renderers of both.
const shared = globalThis as unknown as Record<symbol, Registry | undefined>;
const registry = (shared[Symbol.for('tool-blocks.renderers')] ??= { registrations: [], listeners: new Set() });
const { registrations } = registry;

export const rendererListeners = registry.listeners;

function notify(): void {
  for (const listener of [...rendererListeners]) listener();
}

/**
 * Draws the calls that `renderer.match` accepts, also those already on the page, and returns the function that undoes
 * it. The latest match wins. A `fallback` yields to every other renderer, whenever that one is registered.
 */
export function registerToolRenderer(
  renderer: ToolRenderer,
  options: { readonly fallback?: boolean } = {},
): () => void {
  if (typeof (renderer as Partial<ToolRenderer> | undefined)?.match !== 'function') {
    throw new TypeError('A tool renderer needs a match(name) function.');
  }
  const registration = { renderer };
  if (options.fallback) registrations.push(registration);
  else registrations.unshift(registration);
  notify();
  return () => {
    const index = registrations.indexOf(registration);
    if (index < 0) return;
    registrations.splice(index, 1);
    notify();
  };
}

/** Thrown by a built-in renderer whose input is not what its tool takes. */
export class WrongShape extends Error {}

const reported = new WeakSet<ToolRenderer>();

/** Gives `undefined` when the renderer throws. Its author hears of that once, not once a token. */
export function attempt<Value>(renderer: ToolRenderer, use: () => Value): Value | undefined {
  try {
    return use();
  } catch (error) {
    if (!(error instanceof WrongShape) && !reported.has(renderer)) {
      reported.add(renderer);
      console.warn('A tool renderer threw, so the call is drawn without it.', error);
    }
    return undefined;
  }
}

export function rendererFor(name: string): ToolRenderer | undefined {
  return registrations.find(({ renderer }) => attempt(renderer, () => renderer.match(name)))?.renderer;
}
