import type { Scope } from '../../context/scope.js';
import type { Entry } from '../../context/searchable.js';
import { rowButtonOf } from '../row-focus.js';
import { bringToTop } from './bring-into-view.js';

/** A block with no row, such as a message, takes the focus itself for as long as it has it. */
function focusBlock(block: HTMLElement): void {
  const row = rowButtonOf(block);
  if (!row && !block.hasAttribute('tabindex')) {
    block.tabIndex = 0;
    block.addEventListener('focusout', () => block.removeAttribute('tabindex'), { once: true });
  }
  (row ?? block).focus({ preventScroll: true });
}

export function showBlock(block: HTMLElement, scope: Scope, takesFocus: boolean): void {
  bringToTop(block, scope.toolbar);
  if (takesFocus) focusBlock(block);
}

/** Opens a block and the path to it, and scrolls there. */
export async function goTo(entry: Entry, scope: Scope, takesFocus: boolean): Promise<void> {
  scope.following?.pause();
  const block = await entry.reveal();
  if (block) showBlock(block.element, scope, takesFocus);
}
