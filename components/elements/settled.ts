import { ReactiveElement } from 'lit';

/** Elements draw in microtasks, and what they draw may be elements again. */
const MOST_ROUNDS = 8;

function collectPending(root: Element | ShadowRoot, pending: Promise<unknown>[]): void {
  for (const element of root.querySelectorAll('*')) {
    if (element instanceof ReactiveElement && element.isUpdatePending) pending.push(element.updateComplete);
  }
}

/** Resolves, before the next paint, once the elements under `root` have drawn what they were given. */
export async function settled(root: Element): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const pending: Promise<unknown>[] = [];
    collectPending(root, pending);
    if (pending.length === 0) return;
    await Promise.allSettled(pending);
    // The parts inside their shadow roots take a few more turns.
    for (let turn = 0; turn < MOST_ROUNDS; turn++) await Promise.resolve();
  }
}
