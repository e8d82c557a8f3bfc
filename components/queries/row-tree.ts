import type { Call, Change, Item, Message, Owner } from '../model/items.js';
import type { Transcript } from '../transcript/transcript.js';
import { Alternatives, type Fork } from './alternatives.js';
import { CallGroups, type OpenGroup } from './call-groups.js';
import { ChangesDigest } from './changed-files.js';
import { StepTitles } from './plan.js';
import { Turn, upFrom, weightOf, type Row } from './row.js';
import { countIn, reportOf } from './tally.js';
import { TurnFooters } from './turn-footers.js';
import { closesTurn, TurnRows } from './turn-rows.js';

/** One agent's list of items, as far as it has been turned into rows. */
interface Run extends OpenGroup {
  readonly holder: Row;
  taken: number;
}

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
  readonly #groups = new CallGroups({
    add: (parent, type, key, item) => this.#add(parent, type, key, item),
    touch: (row) => this.#touch(row),
    noteGathered: (gathered) => {
      if (!this.#earlierRows?.has(gathered.key)) this.onGroup?.(gathered);
    },
    noteJoined: (row, gathered) => {
      const former = this.#formerParents.get(row);
      if (former?.type === gathered.type && former !== gathered) this.onRegroup?.(former, gathered);
    },
  });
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
    for (const item of this.#changedItems) this.#needsRebuild ||= this.#groups.changesGroup(this.rowOf(item));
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
      stretch: undefined,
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
      const row = run.holder === this.root ? this.#placeAtTop(item, run) : this.#groups.place(item, run, run.holder);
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
    const row = this.#groups.place(item, run, footer ?? this.#turnRows.holderFor(item));
    if (opens && holdsHeader && this.#hasHeaders) row.opener = item;
    this.#turnRows.note(item, row);
    this.#footers.note(item, row);
    return row;
  }

  #sumUpTurn(): void {
    const turn = this.#turn;
    if (turn) turn.row = this.#add(this.root, 'changes', turn.row?.key ?? `changes:${this.root.children?.at(-1)?.key}`);
  }

  #update(item: Item): void {
    const row = this.rowOf(item);
    if (row && item.kind === 'call') this.#count(row, item);
    this.#turnRows.noteChanged(row);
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
