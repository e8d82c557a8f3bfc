import { Choices } from './choices.js';
import { Pairing } from './pairing.js';

/** Keeps a root at its latest row. */
export interface Following {
  /** True while the view sticks to the bottom. It first takes note of any scrolling by the reader. */
  isActive(): boolean;
  stick(): void;
  pause(): void;
}

/** What the elements under one root share. */
export class Scope {
  readonly pairing = new Pairing();
  readonly choices = new Choices();
  following?: Following;
  /** Speaks through the root's live region. */
  announce?: (text: string) => void;
}

/** The scope of elements that have no root. */
export const documentScope = new Scope();
