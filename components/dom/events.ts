import type { Fold } from '../queries/view.js';

/** The reader opened or closed a block. */
export class BlockToggleEvent extends CustomEvent<{ id: string; open: boolean }> {
  constructor(id: string, open: boolean) {
    super('tb-toggle', { detail: { id, open }, bubbles: true, composed: true });
  }

  /** The block's `call-id`, `block-id` or `id`; empty when it has none. */
  get id(): string {
    return this.detail.id;
  }

  get open(): boolean {
    return this.detail.open;
  }
}

/** A root's `fold`, `hide` and `show`, as its attributes hold them. */
export interface ViewSettings {
  fold: Fold;
  hide: string;
  show: string;
}

/** A control asks the root for other settings. Cancel it to keep the root as it is. */
export class ViewChangeEvent extends CustomEvent<ViewSettings> {
  constructor(settings: ViewSettings) {
    super('tb-view-change', { detail: settings, bubbles: true, composed: true, cancelable: true });
  }

  get fold(): Fold {
    return this.detail.fold;
  }

  get hide(): string {
    return this.detail.hide;
  }

  get show(): string {
    return this.detail.show;
  }
}

/** The reader nears the first row of a feed: the time to `prepend` older history. */
export class ReachStartEvent extends CustomEvent<null> {
  constructor() {
    super('tb-reach-start', { bubbles: true, composed: true });
  }
}

/** The reader wants to review the files that a turn changed. */
export class ReviewEvent extends CustomEvent<{ paths: readonly string[] }> {
  constructor(paths: readonly string[]) {
    super('tb-review', { detail: { paths }, bubbles: true, composed: true });
  }

  get paths(): readonly string[] {
    return this.detail.paths;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'tb-reach-start': ReachStartEvent;
    'tb-review': ReviewEvent;
    'tb-toggle': BlockToggleEvent;
    'tb-view-change': ViewChangeEvent;
  }
}
