import type { ApprovalRequest } from '../../model/approvals.js';
import type { Call, Item } from '../../model/items.js';
import { orphansIn } from '../../model/kept-answers.js';
import type { Memory } from '../../model/memory.js';
import type { Model } from '../../model/model.js';
import { authorKey, isPrompt } from '../../model/nesting.js';
import { startAlike } from '../../model/history.js';
import { isRewound } from '../../model/store.js';
import type { UsageRecord } from '../../model/usage.js';
import { TranscriptWriter } from '../../model/writer.js';
import { isSameValue } from '../../text/same-value.js';
import { isEntry, sortOf, withOwnKeys, withThinkingApart, writeEntry, type Entry, type Line } from './entries.js';
import { Ids } from './ids.js';
import { findRenamed, inLostTurns, orderWith, overlaps } from './lists.js';
import { Replays } from './replays.js';

/** Whether an item stays though a list leaves it out. One that `isNested` is a subagent's. */
export type Spared = (item: Item, isNested: boolean) => boolean;

/** Lists seldom keep thinking, nor why a reply stopped. */
export const isSeldomListed = (item: Item): boolean =>
  item.kind === 'thinking' || (item.kind === 'notice' && item.topic !== 'context');

export const IDS = 'ids';

/**
 * What a reader writes to. It alone scopes ids, tells a replay, follows a replaced list and ends turns, and it saves what
 * the reader keeps between events. A list is the whole truth: its order, its edits and its removals. Items that came
 * another way, from the app or from another format, are left alone.
 */
export class Conversation extends TranscriptWriter {
  /** @internal */
  readonly ids: Ids;
  /** @internal */
  readonly replays: Replays;
  readonly #memory: Memory;
  readonly #tidiers: (() => void)[] = [];
  readonly #format: string;
  readonly #kept: {
    /** The ids of the items that a list has told of, and of the calls whose result it has. */
    listed: Set<string>;
    answered: Set<string>;
    asides: Set<string>;
    companions: Set<string>;
    /** The last array that was pushed was a list with a prompt, and not a batch of events. */
    isList: boolean;
  };
  /** By item id: what a list last said of it, and of a call's result. They only spare work, and are not saved. */
  readonly #told = new Map<string, Entry>();
  readonly #results = new Map<string, Entry>();
  /** The items that a stream has made. */
  readonly #streamed = new WeakSet<Item>();
  /** The last list, with the item of each entry, while nothing else has been written. */
  #last: { entry: Entry; readonly id: string }[] = [];

  /** @internal */
  constructor(model: Model, memory: Memory, format: string) {
    super(model);
    this.#memory = memory;
    this.#format = format;
    this.ids = new Ids(this.store, memory, `${format} ${IDS}`);
    this.replays = new Replays(memory, `${format} replays`);
    this.#kept = this.remember(`lists of ${IDS}`, {
      listed: new Set<string>(),
      answered: new Set<string>(),
      asides: new Set<string>(),
      companions: new Set<string>(),
      isList: false,
    });
  }

  /** @internal What the reader keeps under this name. It is changed in place, and saved with the run. */
  remember<State extends object>(name: string, initial: State): State {
    return this.#memory.remember(`${this.#format} ${name}`, initial);
  }

  /** @internal Has `tidy` called when no more is coming, so that a run is saved alike however often it was told. */
  atEnd(tidy: () => void): void {
    this.#tidiers.push(tidy);
  }

  /** @internal */
  tidy(): void {
    this.replays.end();
    for (const tidy of this.#tidiers) tidy();
  }

  /** @internal The call that a request for approval is about. */
  callAsking(requestId: unknown): Call | undefined {
    const call = this.calls.get(this.ledger.approvals.asking.get(requestId) ?? '');
    return call?.approval?.requestId === requestId ? call : undefined;
  }

  /** @internal Writes a model's text without its marks, after the thinking that it opens with in a tag. */
  writeAnswer(fields: Omit<Parameters<TranscriptWriter['writeMessage']>[0], 'from'>): void {
    for (const entry of withThinkingApart({ ...fields, kind: 'message', from: 'assistant', key: fields.id })) {
      if (entry.kind === 'thinking') this.writeThinking({ ...entry, id: entry.key });
      else if (entry.kind === 'message') this.writeMessage({ ...entry, id: entry.key });
    }
  }

  /** @internal What is written meanwhile loads the past, if `isHistory`. */
  asHistory(isHistory: boolean, write: () => void): void {
    this.store.asHistory(isHistory, write);
  }

  /** @internal A call that needs no leave is held back with the requests that have `waitsForAll`. */
  holdBack(call: Call): void {
    if (call.status === 'running') this.store.update(call, { status: 'queued' });
  }

  /** @internal */
  isWithdrawn(id: string): boolean {
    return this.store.withdrawn.has(id);
  }

  /** @internal The main agent's own calls that have no outcome yet. */
  get unfinishedCalls(): Call[] {
    return [...this.store.unfinished].filter((item): item is Call => item.kind === 'call' && !this.store.ownerOf(item));
  }

  /** @internal The source asks anew, perhaps under an id that was answered before. It is for the reader to tell a replay. */
  requestAgain(callId: string, request: ApprovalRequest): void {
    const call = this.calls.get(callId);
    if (call) this.ledger.approvals.ask(call, request);
  }

  /** @internal The source has gone on with a later prompt, and left the requests before it that were to be answered together. */
  passOverRequests(): void {
    const left = this.unfinishedCalls.filter(({ approval }) => approval?.waitsForAll);
    const lastPrompt = left.length ? this.items.findLastIndex(isPrompt) : -1;
    for (const call of left.filter((each) => this.items.lastIndexOf(each) < lastPrompt)) {
      if (call.status === 'running') this.leaveUnanswered(call.id);
      else this.cutOff(call);
    }
  }

  /** @internal */
  addUsage(record: UsageRecord): void {
    this.turns.add(record);
  }

  /** @internal Where the turns stand. */
  get progress(): Pick<Model['turns'], 'knows' | 'isAt' | 'isUnderWay' | 'hasEnded' | 'lastEnd'> {
    return this.turns;
  }

  /** @internal Ends the open turn after its last request. If that is only `paused`, more work takes the end back. */
  closeTurn(tentative?: 'paused'): boolean {
    const wasOpen = this.turns.close(tentative);
    if (wasOpen) this.store.run.endTurn();
    return wasOpen;
  }

  /** @internal The id under which an entry is written. For a result, that is its call's. */
  idOf(entry: Entry): string {
    if (entry.kind === 'call') return this.ids.openCall(entry);
    return entry.kind === 'result' ? this.ids.callId(entry.sourceId, entry, entry.key) : this.ids.take(entry.key);
  }

  /** @internal The id of the source's prompt under `key`, if the app has shown the same words with `addPrompt`. */
  shownPromptId(key: string, isSame: (text: string) => boolean): string | undefined {
    const known = this.ids.get(key);
    if (known !== undefined || this.item(key)) return known;
    const isFree = ({ id }: Item): boolean => id.startsWith('prompt:') && !this.ids.has(id);
    const since = this.items.slice(this.items.findLastIndex((item) => isPrompt(item) && !isFree(item)) + 1);
    const shown = since.find((item) => item.kind === 'message' && isFree(item) && isSame(item.text));
    return shown && this.ids.set(key, shown.id);
  }

  /** @internal Whether a streamed entry's key is that of other words, which a saved transcript or a list has brought. */
  wouldOverwrite(entry: Entry): boolean {
    const item = this.item(entry.key);
    return (
      item !== undefined &&
      !this.#streamed.has(item) &&
      'text' in item &&
      'text' in entry &&
      !startAlike(item.text, entry.text)
    );
  }

  /** @internal Takes what a stream says. Returns the id of the item that it is about, which a reader may have `opened`. */
  write(line: Line, opened?: string): string | undefined {
    this.#last = [];
    if (!isEntry(line)) return this.#apply(line, this.#callMeantBy(line));
    const id = opened ?? this.idOf(line);
    const isNewText = 'text' in line && !this.item(id);
    if (line.isAside) this.#kept.asides.add(id);
    writeEntry(this, id, line);
    const item = isNewText && this.item(id);
    if (item) this.#streamed.add(item);
    return id;
  }

  /** @internal Names an item that no list will hold, such as a notice. It keeps its place in its turn, and goes with it. */
  accompany(id: string): string {
    this.#kept.companions.add(id);
    return id;
  }

  /** @internal The source has taken an item out of the conversation. Its id may be given to another. */
  drop(id: string): void {
    this.ids.free(id);
    this.remove(id);
    this.remove(`result:${id}`);
    const { listed, answered, asides, companions } = this.#kept;
    for (const known of [listed, answered, asides, companions, this.#told, this.#results]) known.delete(id);
    this.#last = [];
  }

  /** @internal Takes out all that this format has written, with the other items and the records of usage that `isOwn` names. */
  startOver(isOwn: (id: string) => boolean): void {
    const records = this.turns.records.filter(({ id }) => !isOwn(id));
    for (const id of this.ids.all.reverse()) this.drop(id);
    for (const { id } of this.items.toReversed()) if (isOwn(id)) this.remove(id);
    this.turns.reset(records);
  }

  /** @internal Rewinds the main agent's item `firstId`, and all after it. */
  rewindFrom(id: string, firstId: string): void {
    const ids = this.items.map((item) => item.id);
    const first = ids.indexOf(firstId);
    if (first >= 0) this.rewind(id, ids.slice(first));
  }

  /** @internal Takes up a rewound branch again. It moves behind the other versions of its turn, as the latest. */
  resumeBranch(branch: Item): void {
    const { items } = this;
    const start = items.indexOf(branch);
    let end = start + 1;
    while (isRewound(items[end])) end++;
    const order = [...items.slice(0, start), ...items.slice(start + 1, end), branch, ...items.slice(end)];
    this.store.arrange(order);
    this.unrewind(branch.id);
  }

  /** @internal If item `id` was rewound, its branch is taken up again. What stood in its place, up to `nextId`, is rewound. */
  returnTo(id: string, nextId: string): void {
    const item = this.item(id);
    const branches: Item[] = [];
    for (let at = item && this.store.ownerOf(item); isRewound(at); at = this.store.ownerOf(at)) branches.unshift(at);
    for (const branch of branches) {
      const after = this.items.slice(
        this.items.indexOf(branch),
        this.items.findLastIndex((each) => each.id === nextId),
      );
      const left = after.filter((each) => !isRewound(each)).map((each) => each.id);
      this.rewind(`rewound:${left[0]}`, left);
      this.resumeBranch(branch);
    }
  }

  /** @internal Puts some of the main agent's items before another, if that is shown. */
  moveBefore(nextId: string, ids: ReadonlySet<string>): void {
    if (this.item(nextId))
      this.arrange(this.items.flatMap(({ id }) => (id === nextId ? [...ids, id] : ids.has(id) ? [] : id)));
  }

  /** @internal The name of the source that the event at hand is from, if it has one. */
  get sourceName(): string | undefined {
    return this.store.source;
  }

  /** @internal Takes some of the messages: they are added or corrected, and nothing is removed. Returns their ids. */
  add(lines: readonly Line[]): string[] {
    const { items } = this;
    const entries = lines.filter(isEntry).filter(({ isAside }) => !isAside);
    if (entries.some((entry) => this.#isNew(entry)))
      this.#rename(entries, items.slice(items.findLastIndex(({ id }) => this.#kept.listed.has(id)) + 1));
    this.#last = [];
    return lines.flatMap((line) => {
      if (!isEntry(line)) return this.#apply(line, this.#callMeantBy(line)) ?? [];
      const id = this.idOf(line);
      const item = this.item(id);
      if (!item && isPrompt(line) && !line.isAside && !authorKey(line)) this.closeTurn();
      const order = item && !canBecome(item, this.#told.get(id), line) ? items.map((each) => each.id) : undefined;
      this.#tell(id, line);
      if (order) this.arrange(order);
      return line.kind === 'result' ? [] : id;
    });
  }

  /** @internal Whether a list is the whole conversation, and not only its next part: it has a prompt, and repeats something. */
  isWhole(lines: readonly Line[]): boolean {
    const entries = lines.filter(isEntry);
    return (this.#kept.isList = entries.some(isPrompt)) && overlaps(entries, this);
  }

  /** @internal The last array was the app's list of messages, though it could only be added. */
  noteList(): void {
    this.#kept.isList = true;
  }

  /** @internal An empty array clears a list of messages. After a batch of events it is only a batch with nothing in it. */
  noteBatch(isEmpty: boolean): void {
    if (!isEmpty) this.#kept.isList = false;
    else if (this.#kept.isList) this.replace([]);
  }

  /**
   * @internal Takes all the messages. An item that they leave out is removed, unless it is `spared`.
   * `renames`: the source may give a message another id in each list. Without it, only a streamed item's id may change.
   */
  replace(
    given: readonly Line[],
    { renames = false, spared = () => false }: { renames?: boolean; spared?: Spared } = {},
  ): void {
    this.#kept.isList = true;
    if (this.#followed(given, spared)) return this.store.afterList?.();
    const lines = withOwnKeys(given);
    const entries = lines.filter(isEntry);
    this.ids.keepApart(entries.flatMap(({ kind, key }) => (kind === 'result' ? [] : key)));
    const shown = [...this.items];
    const held = this.ids.all.flatMap((id) => this.item(id) ?? []);
    for (const entry of entries) {
      const item = entry.kind === 'result' ? undefined : this.item(this.ids.get(entry.key) ?? '');
      if (item && sortOf(item) !== sortOf(entry)) this.drop(item.id);
    }
    const candidates = [...new Set([...shown, ...held])];
    this.#rename(entries, renames ? candidates : candidates.filter(({ id }) => !this.#kept.listed.has(id)));
    this.#removeUnlisted(entries, shown, spared);
    const named = lines.map((line) => ({ line, id: isEntry(line) ? this.#listedId(line) : this.#callMeantBy(line) }));
    const last = named.flatMap(({ line: entry, id }) => (isEntry(entry) ? { entry, id } : []));
    const answered = new Set(last.flatMap(({ entry, id }) => (entry.kind === 'result' ? id : [])));
    // A call cannot lose its result, so it is written afresh.
    for (const { id } of last) if (!answered.has(id) && this.#kept.answered.delete(id)) this.#erase(id);
    // What stands before all that is shown is older history, and a list that shares nothing is another conversation.
    const firstShown = named.findIndex(({ id }) => this.item(id));
    const pastCount = firstShown < 0 && entries.some(isPrompt) ? named.length : firstShown;
    named.forEach(({ line, id }, index) =>
      this.store.asHistory(index < pastCount, () =>
        isEntry(line) ? this.#tell(id, line, spared) : this.#apply(line, id),
      ),
    );
    const listed = new Set(last.flatMap(({ id }) => this.item(id) ?? this.item(`result:${id}`) ?? []));
    this.arrange(orderWith([...listed], shown, (item) => this.#isOwn(item)));
    this.#last = last.length === given.length ? last : [];
    this.store.afterList?.();
    for (const { id } of orphansIn(shown, this.store)) this.remove(id);
  }

  /** A list that comes with every token has the same entries as the last one. True if writing their changes was enough. */
  #followed(lines: readonly Line[], spared: Spared): boolean {
    const last = this.#last;
    if (last.length === 0 || lines.length !== last.length) return false;
    return last.every((known, index) => {
      const entry = lines[index];
      if (entry === known.entry) return true;
      if (!entry || !isEntry(entry) || entry.key !== known.entry.key || sortOf(entry) !== sortOf(known.entry))
        return false;
      const item = this.item(known.id);
      this.#tell(known.id, (known.entry = entry), spared);
      return item === this.item(known.id);
    });
  }

  /** @internal The app has removed an item. It comes back if the source tells of it again. */
  noteRemoved(item: Item): void {
    this.#last = [];
    this.replays.forget(this.ids.firstKeyOf(item.id));
  }

  #callMeantBy(line: Exclude<Line, Entry>): string {
    return line.kind === 'verdict' ? this.ids.callId(line.sourceId, line) : '';
  }

  /** Returns the id of the turn's end, if the line has just ended one. */
  #apply(line: Exclude<Line, Entry>, callId: string): string | undefined {
    if (line.kind === 'verdict') return void this.decide(callId, line);
    const { replyId: id, usage, model, startedAt, endedAt, agentId, parentId } = line;
    this.addUsage({ id, covers: 'request', ...usage, model, startedAt, endedAt, agentId, parentId });
    return line.endsTurn && this.turns.isAt(id) && this.closeTurn() ? this.turns.lastEnd?.id : undefined;
  }

  /** In a list, a result belongs to the nearest call before it, whichever it belonged to in the last list. */
  #listedId(entry: Entry): string {
    return entry.kind === 'result' ? this.ids.set(entry.key, this.ids.callId(entry.sourceId, entry)) : this.idOf(entry);
  }

  #isNew(entry: Entry): boolean {
    return entry.kind !== 'result' && this.ids.get(entry.key) === undefined;
  }

  #isOwn({ id, kind }: Item): boolean {
    return kind === 'turn-end' || this.ids.has(id) || this.#kept.companions.has(id);
  }

  /** A prompt that the app drew at once is a candidate too. */
  #rename(entries: readonly Entry[], items: readonly Item[]): void {
    const named = new Set(entries.map(({ kind, key }) => kind !== 'result' && (this.ids.get(key) ?? key)));
    const free = items.filter((item) => !named.has(item.id) && (this.ids.has(item.id) || isPrompt(item)));
    const fresh = entries.filter((entry) => this.#isNew(entry) && !this.item(entry.key));
    for (const [{ key }, { id }] of findRenamed(fresh, free)) this.ids.set(key, id);
  }

  #removeUnlisted(entries: readonly Entry[], shown: readonly Item[], spared: Spared): void {
    const called = new Set(entries.flatMap((entry) => (entry.kind === 'call' ? entry.sourceId : [])));
    // Some sources list a result without its call.
    const idIn = (entry: Entry): string | undefined =>
      entry.kind !== 'result'
        ? this.ids.get(entry.key)
        : called.has(entry.sourceId)
          ? undefined
          : this.#listedId(entry);
    const listed = new Set(entries.flatMap((entry) => idIn(entry) ?? []));
    const topLevel = new Set(shown);
    const isSpared = (item: Item | undefined): boolean =>
      item !== undefined && entries.length > 0 && (this.#kept.asides.has(item.id) || spared(item, !topLevel.has(item)));
    const gone = new Set(this.ids.all.filter((id) => !listed.has(id) && !isSpared(this.item(id))));
    const lost = entries.length === 0 ? shown : gone.size ? inLostTurns(shown, gone, listed) : [];
    for (const item of lost) if (!listed.has(item.id) && this.#isOwn(item)) gone.add(item.id);
    for (const id of [...gone].reverse()) this.drop(id);
  }

  /** Removes an item that is to be written anew under the same id. */
  #erase(id: string): void {
    this.remove(id);
    for (const known of [this.#told, this.#results]) known.delete(id);
  }

  #tell(id: string, entry: Entry, spared?: Spared): void {
    const isResult = entry.kind === 'result';
    const known = isResult ? this.#results : this.#told;
    const item = this.item(id);
    const earlier = known.get(id);
    if (item && isSameValue(earlier, entry)) return;
    if (item && !canBecome(item, earlier, entry)) this.#erase(id);
    else if (item && 'streaming' in item && 'text' in entry && !entry.text.startsWith(item.text)) {
      const isAheadOfList = item.streaming && item.text.startsWith(entry.text) && spared?.(item, false);
      if (!isAheadOfList) this.replaceText(id, entry.text);
    }
    if (entry.kind === 'call' && !this.item(id)) this.#results.delete(id);
    known.set(id, entry);
    const { listed, answered, asides } = this.#kept;
    (isResult ? answered : listed).add(id);
    if (entry.isAside) asides.add(id);
    else if (!isResult) asides.delete(id);
    writeEntry(this, id, entry);
  }
}

/** A reader, or a part of one. It has its writer before its fields are made, so that they can `remember` their state. */
export abstract class ReaderPart {
  protected readonly writer: Conversation;

  constructor(writer: Conversation) {
    this.writer = writer;
  }
}

/** The writer never changes a notice's text, empties a message, or takes back an attachment, a whole input or a decision. */
function canBecome(item: Item, earlier: Entry | undefined, entry: Entry): boolean {
  if (item.kind === 'notice') return entry.kind === 'notice' && entry.text === item.text;
  if (entry.kind === 'call' && earlier?.kind === 'call')
    return (
      !(earlier.verdict && earlier.verdict.decision !== entry.verdict?.decision) &&
      !(entry.streaming && !earlier.streaming)
    );
  if (entry.kind !== 'message' || earlier?.kind !== 'message') return true;
  const keepsAll = (earlier.attachments ?? []).every((each, index) => isSameValue(each, entry.attachments?.[index]));
  return keepsAll && Boolean(entry.text.trim() || entry.attachments?.length);
}
