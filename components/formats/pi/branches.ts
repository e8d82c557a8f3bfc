import type { Item } from '../../model/items.js';
import { walk } from '../../model/walk.js';
import { ReaderPart } from '../conversation/conversation.js';

interface Node {
  readonly parentId: string | undefined;
  readonly itemIds: readonly string[];
}

const isRewound = (item: Item): boolean => item.kind === 'activity' && item.rewound === true;

/** No entry makes these, so they go with the item before them. */
const follows = (item: Item): boolean => item.kind === 'turn-end' || item.kind === 'result' || isRewound(item);

/** A saved session is a tree, and its last entry ends the live branch. What is not on that branch is shown as rewound. */
export class Branches extends ReaderPart {
  readonly #kept: { nodes: Map<string, Node>; leafId?: string } = this.writer.remember('branches', {
    nodes: new Map<string, Node>(),
  });

  /** A log starts, and its first entry leaves nothing behind. */
  restart(): void {
    this.#kept.leafId = undefined;
  }

  /** Goes to an entry's place in the tree, and has `write` give its items there. */
  add(id: string, statedParent: unknown, write: () => readonly string[]): void {
    const { nodes, leafId } = this.#kept;
    const known = nodes.get(id);
    const isPlaced = typeof statedParent === 'string' && nodes.has(statedParent);
    // A parent that is missing was on a damaged line, which is no reason to think that the user went back.
    const parentId = isPlaced ? statedParent : statedParent === null ? undefined : leafId;
    if (!known && leafId !== undefined && parentId !== leafId) this.#move(leafId, parentId);
    nodes.set(id, { parentId: known && !isPlaced ? known.parentId : parentId, itemIds: write() });
    this.#kept.leafId = id;
  }

  #itemsUpTo(id: string | undefined): Set<string> {
    const path = new Set<Node>();
    const { nodes } = this.#kept;
    for (let node = nodes.get(id ?? ''); node && !path.has(node); node = nodes.get(node.parentId ?? '')) path.add(node);
    return new Set([...path].flatMap(({ itemIds }) => itemIds));
  }

  #move(fromId: string, toId: string | undefined): void {
    const { writer } = this;
    const live = this.#itemsUpTo(toId);
    const left = this.#itemsUpTo(fromId);
    writer.stop();
    writer.closeTurn();
    const isResumed = (item: Item): boolean => isRewound(item) && [...walk([item])].some(({ id }) => live.has(id));
    this.#rewind(left, live);
    for (let resumed; (resumed = writer.items.find(isResumed)); this.#rewind(left, live)) {
      for (const { id } of walk([resumed])) left.add(id);
      writer.resumeBranch(resumed);
    }
  }

  #rewind(left: ReadonlySet<string>, live: ReadonlySet<string>): void {
    const { writer } = this;
    const stretches: string[][] = [];
    let stretch: string[] | undefined;
    for (const item of writer.items) {
      if (follows(item)) stretch?.push(item.id);
      else if (live.has(item.id) || !left.has(item.id)) stretch = undefined;
      else if (stretch) stretch.push(item.id);
      else stretches.push((stretch = [item.id]));
    }
    for (const itemIds of stretches) writer.rewind(`rewound:${itemIds[0]}`, itemIds);
  }
}
