/** Reads rewound turns as alternatives: of each turn that has several versions, one is drawn, with the turns that followed it. */
import type { Change, Item } from '../model/items.js';
import { isPrompt, isWork } from '../model/nesting.js';
import { isRewound } from '../model/store.js';
import type { Transcript } from '../transcript/transcript.js';

/** The versions of one turn, oldest first. */
export interface Fork {
  /** The id of each version's rewound activity. The last version has none. */
  readonly ids: readonly (string | undefined)[];
  readonly shown: number;
}

interface Version {
  readonly id?: string;
  readonly turn: readonly Item[];
  /** The turns that followed it are in this list, from `next` on. */
  readonly list: readonly Item[];
  readonly next: number;
}

/** What an agent gives in reply to a prompt. A failure is a reply too. */
export const isReply = (item: Item): boolean =>
  isWork(item) ||
  item.kind === 'data' ||
  (item.kind === 'notice' && ['error', 'interrupt', 'limit', 'refusal'].includes(item.topic));

const isSaid = (item: Item): boolean => isPrompt(item) || isReply(item);

function startsWithPrompt(item: Item): boolean {
  const first = isRewound(item) && item.items.find((each) => isSaid(each) || isRewound(each));
  return first ? startsWithPrompt(first) : isPrompt(item);
}

/** The versions of the turn that starts at `from`. A rewind in mid-turn shares what came before it. */
function versionsAt(list: readonly Item[], from: number, shared: readonly Item[] = [], id?: string): Version[] {
  const earlier: Version[] = [];
  const turn = [...shared];
  let next = from;
  for (let item; (item = list[next]);) {
    if (startsWithPrompt(item) && turn.some(isSaid)) break;
    next++;
    if (isRewound(item)) earlier.push(...versionsAt(item.items, 0, turn, item.id));
    else turn.push(item);
    if (item.kind === 'turn-end' && turn.some(isReply)) break;
  }
  const isBare = id !== undefined && turn.length === shared.length && next === list.length;
  return isBare ? earlier : [...earlier, { id, turn, list, next }];
}

export class Alternatives {
  /** By the index in `items` at which the turn starts. A turn that has yet to come starts at the end. */
  readonly forks = new Map<number, Fork>();
  /** The index in `items` from which they are of an earlier version. */
  earlierFrom = Infinity;
  readonly #transcript: Transcript;
  readonly #chosen: Set<string>;
  /** Unset while the run has no rewinds. */
  #path?: Item[];
  #taken = 0;

  /** `chosen` holds the ids of the earlier versions that the reader has stepped to, and is changed in place. */
  constructor(transcript: Transcript, chosen: Set<string>) {
    this.#transcript = transcript;
    this.#chosen = chosen;
    this.choosePath();
  }

  /** The main agent's items that are to be drawn. */
  get items(): readonly Item[] {
    const { items } = this.#transcript;
    if (!this.#path) return items;
    if (this.isLatest) for (let item; (item = items[this.#taken]); this.#taken++) this.#path.push(item);
    return this.#path;
  }

  get isLatest(): boolean {
    return this.earlierFrom === Infinity;
  }

  /** Says whether the path must be chosen again. New activity returns to the latest version. */
  note(change: Change): boolean {
    if (change.type !== 'append') return false;
    if (isRewound(change.item) || isRewound(change.owner)) return true;
    if (this.#chosen.size === 0 || this.#transcript.takesHistory) return false;
    this.#chosen.clear();
    return true;
  }

  step({ ids }: Fork, index: number): void {
    for (const [at, id] of ids.entries()) {
      if (id !== undefined && at === index) this.#chosen.add(id);
      else if (id !== undefined) this.#chosen.delete(id);
    }
  }

  /** Chooses the versions that hold an item. */
  leadTo(item: Item): void {
    this.#chosen.clear();
    for (let at: Item | undefined = item; at; at = this.#transcript.ownerOf(at))
      if (isRewound(at)) this.#chosen.add(at.id);
  }

  choosePath(): void {
    let list = this.#transcript.items;
    this.forks.clear();
    this.earlierFrom = Infinity;
    this.#taken = list.length;
    const path: Item[] | undefined = (this.#path = list.some(isRewound) ? [] : undefined);
    for (let next = 0; path && next < list.length;) {
      const versions = versionsAt(list, next);
      const ids = versions.map(({ id }) => id);
      const shown = ids.findIndex((id) => id === undefined || this.#chosen.has(id));
      const version = versions[shown];
      if (!version) return;
      if (ids.length > 1) this.forks.set(path.length, { ids, shown });
      if (version.id !== undefined) this.earlierFrom = Math.min(this.earlierFrom, path.length);
      for (const item of version.turn) path.push(item);
      ({ list, next } = version);
    }
  }
}
