import type { Item } from '../model/items.js';
import type { Transcript } from '../transcript/transcript.js';
import { Choices } from './choices.js';
import { Comments } from './comments.js';
import { Pairing } from './pairing.js';

/** The approvals under one root that wait for the reader. */
export class Requests {
  readonly waiting = new Set<Element>();
  onChange?: (approval: Element, isWaiting: boolean) => void;

  set(approval: Element, isWaiting: boolean): void {
    if (isWaiting === this.waiting.has(approval)) return;
    if (isWaiting) this.waiting.add(approval);
    else this.waiting.delete(approval);
    this.onChange?.(approval, isWaiting);
  }
}

/** `transcript`: another one is shown, or none. `top`: another item is at the top of the screen. */
type ShownChange = 'transcript' | 'top';

/** The run that a root's feed shows, and where the reader is in it. Of several feeds, the first that had a run counts. */
class ShownRun {
  readonly #byFeed = new Map<object, Transcript>();
  readonly #listeners = new Set<(change: ShownChange) => void>();
  #topItem?: Item;

  get transcript(): Transcript | undefined {
    return this.#byFeed.values().next().value;
  }

  /** The item at the top of the screen. It may be a subagent's. */
  get topItem(): Item | undefined {
    return this.#topItem;
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (change: ShownChange) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  setTranscript(feed: object, transcript: Transcript | undefined): void {
    const before = this.transcript;
    if (transcript) this.#byFeed.set(feed, transcript);
    else this.#byFeed.delete(feed);
    if (this.transcript === before) return;
    this.#topItem = undefined;
    this.#notify('transcript');
  }

  setTopItem(transcript: Transcript, item: Item | undefined): void {
    if (transcript !== this.transcript || item === this.#topItem) return;
    this.#topItem = item;
    this.#notify('top');
  }

  #notify(change: ShownChange): void {
    for (const listener of [...this.#listeners]) listener(change);
  }
}

/** A call's is a function, which is asked for its words only if they are spoken: of many calls, most are only counted. */
export type Announcement = string | (() => string);

/** Keeps a root at its latest row. */
export interface Following {
  /** True while the view sticks to the bottom. It first takes note of any scrolling by the reader. */
  isActive(): boolean;
  stick(): void;
  pause(): void;
  resume(): void;
  /** The content has just been drawn, and the root may have to start or stop scrolling. */
  noteSize(): void;
}

/** What the elements under one root share. */
export class Scope {
  readonly pairing = new Pairing();
  readonly choices = new Choices();
  readonly comments = new Comments();
  readonly requests = new Requests();
  readonly shown = new ShownRun();
  /** Each is told of any element under the root that is about to be drawn again, or has left. */
  readonly watchers = new Set<(element: Element) => void>();
  following?: Following;
  /** The root's toolbar, which covers the top of the screen while it is sticky. */
  toolbar?: HTMLElement;
  /** Speaks through the root's live region. */
  announce?: (text: Announcement) => void;

  constructor() {
    this.shown.subscribe((change) => {
      const { transcript } = this.shown;
      if (change !== 'transcript' || !transcript) return;
      this.choices.switchTo(transcript);
      this.comments.switchTo(transcript);
    });
  }
}

/** The scope of elements that have no root. */
export const documentScope = new Scope();
