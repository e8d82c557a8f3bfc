import { Choices } from './choices.js';
import { Pairing } from './pairing.js';
import { Requests } from './requests.js';
import { ShownRun } from './shown-run.js';

/** A function is asked for its words only when they are spoken. */
export type Announcement = string | (() => string);

/** Keeps a root at its latest row. */
export interface Following {
  /** True while the view sticks to the bottom. It first takes note of any scrolling by the reader. */
  isActive(): boolean;
  stick(): void;
  pause(): void;
  /** The content has just been drawn, and the root may have to start or stop scrolling. */
  noteSize(): void;
}

/** What the elements under one root share. */
export class Scope {
  readonly pairing = new Pairing();
  readonly choices = new Choices();
  readonly requests = new Requests();
  readonly shown = new ShownRun();
  following?: Following;
  /** It may cover the top of the screen. */
  toolbar?: HTMLElement;
  /** Speaks through the root's live region. */
  announce?: (text: Announcement) => void;
}

/** The scope of elements that have no root. */
export const documentScope = new Scope();
