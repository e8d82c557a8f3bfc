import type { FileEdit } from '../model/action.js';
import type { DiffComment } from '../queries/comments.js';

interface Written {
  list: readonly DiffComment[];
  /** What is being typed, by id: a new comment, or the next text of one in the list. */
  readonly drafts: Map<string, DiffComment>;
}

/** The comments under one root. Kept outside the diffs, so that they outlive them. */
export class Comments {
  /** The root, while it has `comments`. */
  root?: HTMLElement;
  readonly listeners = new Set<() => void>();
  readonly #byRun = new WeakMap<object, Written>();
  #written: Written = { list: [], drafts: new Map() };
  #hasRun = false;
  #isSupplied = false;

  get list(): readonly DiffComment[] {
    return this.#written.list;
  }

  get drafts(): Map<string, DiffComment> {
    return this.#written.drafts;
  }

  /** Takes the app's list. From then on it is for the app to change the list with the run. */
  supply(list: readonly DiffComment[]): void {
    this.#isSupplied = true;
    this.replace(list);
  }

  replace(list: readonly DiffComment[]): void {
    this.#written.list = list;
    this.notify();
  }

  /** Puts the comments aside, and takes up this run's. The first run keeps those that were there before it. */
  switchTo(run: object): void {
    if (this.#isSupplied) return;
    this.#written = this.#byRun.get(run) ?? (this.#hasRun ? { list: [], drafts: new Map() } : this.#written);
    this.#byRun.set(run, this.#written);
    this.#hasRun = true;
    this.notify();
  }

  notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

/** What a diff cannot learn from the elements around it. */
export interface DiffOrigin {
  /** Those of the root that a view stands outside of. */
  readonly comments?: Comments | undefined;
  readonly callId?: string | undefined;
  /** The edits that a net change is composed of. */
  readonly edits?: readonly { readonly callId: string | undefined; readonly edit: FileEdit }[];
  /** The same call has other diffs of this file. */
  readonly hasSiblings?: boolean;
}
