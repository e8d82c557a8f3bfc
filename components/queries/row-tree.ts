import type { Call, Change, Item, Message, Owner } from '../model/items.js';
import type { Transcript } from '../transcript/transcript.js';
import { Alternatives, type Fork } from './alternatives.js';
import { ChangesDigest } from './changed-files.js';
import { StepTitles } from './plan.js';
import { Turn, upFrom, weightOf, type Row } from './row.js';
import { contextKindOf, countIn, editedFileOf, reportOf } from './tally.js';
import { TurnFooters } from './turn-footers.js';
import { closesTurn, TurnRows } from './turn-rows.js';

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

/** One agent's list of items, as far as it has been turned into rows. */
interface Run {
  readonly holder: Row;
  taken: number;
  group?: Row;
}

const isAgent = (call: Call): boolean => call.items.length > 0 || call.action.kind === 'delegate';

/** These stay inside a run of actions, but start none. */
const isAside = (item: Item): boolean =>
  item.kind === 'thinking' || (item.kind === 'notice' && (item.topic === 'context' || item.topic === 'info'));

const isAsideRow = ({ item }: Row): boolean => item !== undefined && isAside(item);

/** What an agent says or thinks between two calls. */
const isRemark = (row: Row): boolean =>
  isAsideRow(row) || (row.item?.kind === 'message' && row.item.from === 'assistant');

function partyOf(item: Item): Message['from'] | undefined {
  if (item.kind === 'message') return item.from;
  return item.kind === 'thinking' || item.kind === 'call' || item.kind === 'data' ? 'assistant' : undefined;
}

/** Groups a transcript's items into rows. It needs no DOM, and a change costs only the rows that it touches. */
export class RowTree {
  readonly root: Row = { type: 'root', key: '', children: [] };
  /** The calls that wait for the reader. */
  readonly pending = new Set<Row>();
  /** Called for each row whose content has changed, and for the rows around it. */
  onChange?: (row: Row) => void;
  /** Called when calls that stood alone have been gathered in one row. */
  onGroup?: (group: Row) => void;
  /** Called when a call has passed from one group to another of the same type, as when older calls join it. */
  onRegroup?: (from: Row, to: Row) => void;
  /** Whether the page leaves a running call to the reader. */
  waitsForUser?: (call: Call) => boolean;
  /** The app says that the request has failed, so the last turn is at rest whatever the source says. */
  hasFailed = false;
  readonly #transcript: Transcript;
  readonly #runs = new Map<Owner | undefined, Run>();
  #rows = new Map<Item | string, Row>();
  #earlierRows?: Map<Item | string, Row>;
  /** During a rebuild: the row that each call was in. */
  readonly #formerParents = new Map<Row, Row>();
  readonly #changedItems = new Set<Item>();
  readonly #grownLists = new Set<Owner | undefined>([undefined]);
  #needsRebuild = false;
  #changes: ChangesDigest;
  #turnRows = this.#newTurnRows();
  readonly #stepTitles = new StepTitles();
  #turn?: Turn;
  #party?: Message['from'];
  #hasHeaders = false;
  #hasFooters = false;
  readonly #alternatives: Alternatives | undefined;
  #footers: TurnFooters;
  /** The footers of a turn that may yet go on. */
  #lastFooters: Row[] = [];

  /** With `chosenVersions`, rewound turns are alternatives, of which one is drawn. Without it each is a folded row. */
  constructor(transcript: Transcript, chosenVersions?: Set<string>) {
    this.#transcript = transcript;
    this.#alternatives = chosenVersions && new Alternatives(transcript, chosenVersions);
    this.#footers = this.#newFooters();
    this.#changes = new ChangesDigest(transcript);
  }

  get size(): number {
    return this.#rows.size;
  }

  /** What all the rows cost to draw. It takes a pass over them. */
  get weight(): number {
    let total = 0;
    for (const row of this.#rows.values()) total += weightOf(row);
    return total;
  }

  get promptCount(): number {
    return this.#footers.promptCount;
  }

  /** No earlier version of a turn is drawn. */
  get isLatest(): boolean {
    return this.#alternatives?.isLatest ?? true;
  }

  rowOf(item: Item): Row | undefined {
    return this.#rows.get(item);
  }

  /** The rows whose choice is remembered by this key. A call and a block may share an id. */
  rowsWithKey(key: string): Row[] {
    const names = [key, this.#transcript.item(key), this.#transcript.calls.get(key)];
    return names.flatMap((name) => (name && this.#rows.get(name)) || []);
  }

  has(row: Row): boolean {
    return this.#rows.get(row.item ?? row.key) === row;
  }

  /** Whether a turn that starts with a call or a thought gets a row for its header. A message has room for its own. */
  setHeaders(hasHeaders: boolean): void {
    this.#needsRebuild ||= hasHeaders !== this.#hasHeaders;
    this.#hasHeaders = hasHeaders;
  }

  /** Whether every turn gets a row under its answer. One that has several versions always does. */
  setFooters(hasFooters: boolean): void {
    this.#needsRebuild ||= hasFooters !== this.#hasFooters;
    this.#hasFooters = hasFooters;
  }

  showVersion(fork: Fork, index: number): void {
    this.#alternatives?.step(fork, index);
    this.#needsRebuild = true;
  }

  showVersionWith(item: Item): void {
    this.#alternatives?.leadTo(item);
    this.#needsRebuild = true;
  }

  /** Takes note of a change. The rows follow at the next `refresh`. */
  note(change: Change): void {
    if (change.type === 'rearrange' || this.#alternatives?.note(change)) this.#needsRebuild = true;
    else if (change.type === 'append') this.#grownLists.add(change.owner);
    else if (change.type !== 'state' && this.#rows.has(change.item)) this.#changedItems.add(change.item);
  }

  /** Says whether rows may have moved, and not only grown at the end. */
  refresh(): boolean {
    // A call that turns out to have a subagent leaves its group.
    for (const owner of this.#grownLists)
      this.#needsRebuild ||=
        owner?.kind === 'call' && /group|context|edits|computer/.test(this.rowOf(owner)?.parent?.type ?? '');
    for (const item of this.#changedItems) this.#needsRebuild ||= this.#changesGroup(item);
    const isRebuilt = this.#needsRebuild;
    if (isRebuilt) this.#forget();
    const top = this.root.children ?? [];
    for (const footer of this.#lastFooters.toReversed()) if (top.at(-1) === footer) top.pop();
    if (this.#turn?.row && top.at(-1) === this.#turn.row) top.pop();
    for (const item of this.#changedItems) this.#update(item);
    for (const owner of this.#grownLists) if (!owner || this.#rows.has(owner)) this.#extend(owner);
    const isRunning = this.#transcript.status !== 'idle' && this.isLatest && !this.hasFailed;
    this.#turnRows.settle(isRunning);
    if (!isRunning) this.#sumUpTurn();
    this.#lastFooters = isRunning ? [] : this.#footers.addLast();
    this.root.height = undefined;
    this.#changedItems.clear();
    this.#grownLists.clear();
    this.#earlierRows = undefined;
    this.#formerParents.clear();
    return isRebuilt;
  }

  /** A source may say only with its result that a command was a read, and an edit's file is known once its input is whole. */
  #changesGroup(item: Item): boolean {
    const row = this.rowOf(item);
    if (item.kind !== 'call' || !row?.parent || isAgent(item) || row.sort === sortOf(item)) return false;
    const wasSorted = row.sort !== undefined;
    row.sort = sortOf(item);
    const { type, children = [] } = row.parent;
    const at = children.lastIndexOf(row);
    const isCall = (each: Row): boolean => !isAsideRow(each);
    const neighbours = [children.slice(0, at).findLast(isCall), children.slice(at + 1).find(isCall)];
    return wasSorted || type !== 'group' || neighbours.some((each) => each?.sort === row.sort);
  }

  #newTurnRows(): TurnRows {
    return new TurnRows({
      root: this.root,
      add: (parent, type, key) => this.#add(parent, type, key),
      touch: (row) => this.#touch(row),
    });
  }

  #newFooters(): TurnFooters {
    return new TurnFooters(this.#alternatives, this.#hasFooters, (key) => this.#add(this.root, 'footer', key));
  }

  /** The rows themselves are used again, so that their elements and measurements stay. */
  #forget(): void {
    this.#earlierRows = this.#rows;
    this.#rows = new Map();
    this.#needsRebuild = false;
    this.#changes = new ChangesDigest(this.#transcript);
    this.#turnRows = this.#newTurnRows();
    this.#alternatives?.choosePath();
    this.#footers = this.#newFooters();
    this.#turn = this.#party = undefined;
    this.root.children = [];
    this.root.tally = undefined;
    for (const state of [this.#runs, this.pending, this.#changedItems, this.#grownLists, this.#stepTitles])
      state.clear();
    this.#grownLists.add(undefined);
  }

  #add(parent: Row, type: Row['type'], key: string, item?: Item): Row {
    const name = item ?? key;
    const turn = parent.turn ?? this.#turn;
    const blank: Row = {
      type,
      key,
      item,
      parent,
      children: undefined,
      tally: undefined,
      report: undefined,
      turn,
      exchange: undefined,
      opener: undefined,
      state: undefined,
      timedWork: undefined,
      action: undefined,
      sort: undefined,
      actions: 0,
      height: undefined,
    };
    // Only a turn's summary and its footer are added twice between rebuilds.
    const earlier =
      (type === 'changes' || type === 'footer' ? this.#rows.get(name) : undefined) ?? this.#earlierRows?.get(name);
    if (earlier?.parent?.type === parent.type && earlier.parent !== parent) this.onRegroup?.(earlier.parent, parent);
    if (earlier?.parent && earlier.parent.type !== parent.type) this.#formerParents.set(earlier, earlier.parent);
    const row = earlier ? Object.assign(earlier, blank) : blank;
    this.#rows.set(name, row);
    (parent.children ??= []).push(row);
    this.#touch(earlier ?? parent);
    return row;
  }

  #touch(from: Row | undefined): void {
    for (let row = from; row && row !== this.root; row = row.parent) {
      row.height = undefined;
      this.onChange?.(row);
    }
  }

  #extend(owner: Owner | undefined): void {
    let run = this.#runs.get(owner);
    if (!run) {
      const row = (owner && this.rowOf(owner)) ?? this.root;
      const holder = owner?.kind === 'call' ? this.#add(row, 'activity', `activity:${owner.id}`) : row;
      this.#runs.set(owner, (run = { holder, taken: 0 }));
    }
    const { items } = owner ?? this.#alternatives ?? this.#transcript;
    for (let item; (item = items[run.taken]); run.taken++) {
      const row = run.holder === this.root ? this.#placeAtTop(item, run) : this.#place(item, run, run.holder);
      if (item.kind === 'call') this.#count(row, item);
      if ('items' in item && item.items.length) this.#extend(item);
    }
  }

  /** The main agent's items also start and end turns. */
  #placeAtTop(item: Item, run: Run): Row {
    const party = partyOf(item);
    if (closesTurn(item) || party === 'user') {
      this.#sumUpTurn();
      this.#turn = undefined;
    } else if ('items' in item) this.#turn ??= new Turn(this.#changes);
    const footer = this.#footers.before(item);
    const opens = party !== undefined && party !== this.#party;
    const holdsHeader = item.kind === 'message' || item.kind === 'data';
    this.#party = closesTurn(item) ? undefined : (party ?? this.#party);
    if (opens && !holdsHeader && this.#hasHeaders) this.#add(this.root, 'header', `header:${item.id}`).opener = item;
    const row = this.#place(item, run, footer ?? this.#turnRows.holderFor(item));
    if (opens && holdsHeader && this.#hasHeaders) row.opener = item;
    this.#turnRows.note(item, row);
    this.#footers.note(item, row);
    return row;
  }

  #place(item: Item, run: Run, holder: Row): Row {
    if (item.kind === 'call' && !isAgent(item)) return this.#placeAction(item, run, holder);
    if (run.group && isAside(item)) return this.#add(run.group, 'item', item.id, item);
    run.group = undefined;
    return this.#add(holder, item.kind === 'activity' ? 'activity' : 'item', item.id, item);
  }

  #placeAction(call: Call, run: Run, holder: Row): Row {
    const sort = sortOf(call);
    if (sort === COMPUTER) run.group ??= this.#resumeSteps(holder);
    const group = (run.group ??= this.#add(holder, 'group', `group:${call.id}`));
    group.actions = (group.actions ?? 0) + 1;
    const row = this.#add(group, 'item', call.id, call);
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
    const gathered = isNew ? this.#add(group, type, `${type}:${first.key}`) : first;
    if (!isNew) group.children?.push(gathered);
    gathered.sort = first.sort;
    group.actions = (group.actions ?? 0) - joining.filter(({ sort }) => sort).length + 1;
    for (const row of isNew ? joining : joining.slice(1)) {
      const former = this.#formerParents.get(row);
      if (former?.type === type && former !== gathered) this.onRegroup?.(former, gathered);
      row.parent = gathered;
      (gathered.children ??= []).push(row);
      if (row.report) countIn([gathered], row.report, 1);
    }
    this.#touch(gathered);
    if (isNew && !this.#earlierRows?.has(gathered.key)) this.onGroup?.(gathered);
  }

  #sumUpTurn(): void {
    const turn = this.#turn;
    if (turn) turn.row = this.#add(this.root, 'changes', turn.row?.key ?? `changes:${this.root.children?.at(-1)?.key}`);
  }

  #update(item: Item): void {
    const row = this.rowOf(item);
    if (row && item.kind === 'call') this.#count(row, item);
    this.#turnRows.noteChanged(item);
    this.#touch(row);
  }

  #count(row: Row, call: Call): void {
    if (row.report) countIn(upFrom(row.parent), row.report, -1);
    const reported = this.waitsForUser?.(call) ? { ...call, waitsForUser: true } : call;
    row.report = reportOf(reported, call.approval !== undefined && !call.approval.decision);
    countIn(upFrom(row.parent), row.report, 1);
    if (row.report.pending) this.pending.add(row);
    else this.pending.delete(row);
    row.action = this.#stepTitles.fillIn(call.action);
    if (call.action.kind !== 'edit') return;
    row.turn?.note(call);
    this.#touch(row.turn?.row);
  }
}
