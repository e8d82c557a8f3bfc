import { ReactiveElement } from 'lit';

/** Resolves once the next frame has been painted. */
export const nextFrame = (): Promise<unknown> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

let comingFrame: Promise<unknown> | undefined;

/** Resolves at the start of the next frame, for all its callers at once, so that they can go on `inStep`. */
export const frameStart = (): Promise<unknown> =>
  (comingFrame ??= new Promise((done) => requestAnimationFrame(() => done((comingFrame = undefined)))));

/** Elements draw in microtasks, and what they draw may be elements again. */
const MOST_ROUNDS = 8;
/** Enough for an element and the parts inside its shadow root. */
const TURNS_IN_A_ROUND = 16;

const isPending = (element: Element): boolean => element instanceof ReactiveElement && element.isUpdatePending;

const changed = new Set<Element>();
let step: Promise<void> | undefined;

/** `updateComplete` would also wait for the network. */
async function finishStep(): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (let turn = 0; turn < TURNS_IN_A_ROUND; turn++) await Promise.resolve();
    for (const root of changed) if (![...root.querySelectorAll('*')].some(isPending)) changed.delete(root);
    if (changed.size === 0) break;
  }
  changed.clear();
  step = undefined;
}

/**
 * Ends a step of reading the layout, or of changing what is under `root`. It resolves for all its callers at once, before
 * the next paint and after the elements have drawn what they were given. So the page is laid out once for all of them.
 */
export function inStep(root?: Element): Promise<void> {
  if (root) changed.add(root);
  return (step ??= finishStep());
}
