/** Groups the calls that follow each other, and within a group gathers those of one sort in a row of their own. */
import type { Call, Item } from '../model/items.js';
import type { Row } from './row.js';
import { contextKindOf, countIn, editedFileOf } from './tally.js';

const CONTEXT = 'context';
const COMPUTER = 'computer';

/**
 * Three calls in succession that gather context become one row, and so do two edits of one file or two steps on a
 * computer. A path that still streams names no file.
 */
function sortOf({ action, status }: Call): string | undefined {
  if (contextKindOf(action)) return CONTEXT;
  if (action.kind === 'computer') return COMPUTER;
  const file = status === 'streaming' ? undefined : editedFileOf(action);
  return file && `edits:${file.path}`;
}

const isAgent = (call: Call): boolean => call.items.length > 0 || call.action.kind === 'delegate';

/** These stay inside a run of actions, but start none. */
const isAside = (item: Item): boolean =>
  item.kind === 'thinking' || (item.kind === 'notice' && (item.topic === 'context' || item.topic === 'info'));

const isAsideRow = ({ item }: Row): boolean => item !== undefined && isAside(item);

/** What an agent says or thinks between two calls. */
const isRemark = (row: Row): boolean =>
  isAsideRow(row) || (row.item?.kind === 'message' && row.item.from === 'assistant');

/** Where one agent's rows stand. */
export interface OpenGroup {
  /** The group that its next call joins. */
  group?: Row;
}

interface Builder {
  add(parent: Row, type: Row['type'], key: string, item?: Item): Row;
  touch(row: Row): void;
  noteGathered(gathered: Row): void;
  noteJoined(row: Row, gathered: Row): void;
}

export class CallGroups {
  readonly #tree: Builder;

  constructor(tree: Builder) {
    this.#tree = tree;
  }

  /** A source may say only with its result that a command was a read, and an edit's file is known once its input is whole. */
  changesGroup(row: Row | undefined): boolean {
    const item = row?.item;
    if (item?.kind !== 'call' || !row?.parent || isAgent(item) || row.sort === sortOf(item)) return false;
    const wasSorted = row.sort !== undefined;
    row.sort = sortOf(item);
    const { type, children = [] } = row.parent;
    const at = children.lastIndexOf(row);
    const isCall = (each: Row): boolean => !isAsideRow(each);
    const neighbours = [children.slice(0, at).findLast(isCall), children.slice(at + 1).find(isCall)];
    return wasSorted || type !== 'group' || neighbours.some((each) => each?.sort === row.sort);
  }

  /** Adds an item's row: to the run's open group if it belongs there, or else to `holder`. */
  place(item: Item, run: OpenGroup, holder: Row): Row {
    if (item.kind === 'call' && !isAgent(item)) return this.#placeAction(item, run, holder);
    if (run.group && isAside(item)) return this.#tree.add(run.group, 'item', item.id, item);
    run.group = undefined;
    return this.#tree.add(holder, item.kind === 'activity' ? 'activity' : 'item', item.id, item);
  }

  #placeAction(call: Call, run: OpenGroup, holder: Row): Row {
    const sort = sortOf(call);
    if (sort === COMPUTER) run.group ??= this.#resumeSteps(holder);
    const group = (run.group ??= this.#tree.add(holder, 'group', `group:${call.id}`));
    group.actions = (group.actions ?? 0) + 1;
    const row = this.#tree.add(group, 'item', call.id, call);
    row.sort = sort;
    const rows = group.children ?? [];
    // A thought between two edits of a file does not part them.
    const at = sort === CONTEXT ? rows.length - 2 : rows.findLastIndex((each) => each !== row && !isRemark(each));
    if (!sort || rows[at]?.sort !== sort) return row;
    if (sort !== CONTEXT || rows[at]?.type === 'context') this.#gather(group, at);
    else if (rows[at - 1]?.sort === sort) this.#gather(group, at - 1);
    return row;
  }

  /** An agent that works a computer remarks on nearly every step, so its words do not end the run of them. */
  #resumeSteps({ children = [] }: Row): Row | undefined {
    const at = children.findLastIndex((row) => !isRemark(row));
    const group = children[at];
    if (group?.type !== 'group' || group.children?.findLast((row) => !isRemark(row))?.sort !== COMPUTER)
      return undefined;
    for (const row of children.splice(at + 1)) {
      row.parent = group;
      group.children.push(row);
    }
    return group;
  }

  /** Makes one row of a group's rows from this index on. The first may be such a row already. */
  #gather(group: Row, start: number): void {
    const joining = group.children?.splice(start) ?? [];
    const [first] = joining;
    if (!first) return;
    const type = first.sort === CONTEXT || first.sort === COMPUTER ? first.sort : 'edits';
    const isNew = first.type !== type;
    const gathered = isNew ? this.#tree.add(group, type, `${type}:${first.key}`) : first;
    if (!isNew) group.children?.push(gathered);
    gathered.sort = first.sort;
    group.actions = (group.actions ?? 0) - joining.filter(({ sort }) => sort).length + 1;
    for (const row of isNew ? joining : joining.slice(1)) {
      this.#tree.noteJoined(row, gathered);
      row.parent = gathered;
      (gathered.children ??= []).push(row);
      if (row.report) countIn([gathered], row.report, 1);
    }
    this.#tree.touch(gathered);
    if (isNew) this.#tree.noteGathered(gathered);
  }
}
