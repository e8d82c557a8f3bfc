import type { Call, Item } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { Conversation } from '../snapshot/conversation.js';
import { isPrompt, type Entry } from '../snapshot/entries.js';
import { TurnTally } from '../turn-tally.js';
import { gistOf, overlaps, withOwnKeys } from './lists.js';
import { isEntry, type Line, type ReplyEnd } from './lines.js';

/** What the main agent's thread and its subagents' have in common. */
interface Run {
  readonly writer: TranscriptWriter;
  readonly conversation: Conversation;
  readonly turns: TurnTally;
  /** The id of each call, by its entry's key. */
  readonly callIds: Map<string, string>;
  /** The items that the main agent's lists do not speak for. */
  readonly inner: Set<string>;
}

/** The keys of one agent's calls: the latest with each source id, and those that may lack an outcome. */
interface CallKeys {
  readonly latest: Map<string, string>;
  readonly open: Set<string>;
}

const isOpen = (call: Call | undefined): boolean => call !== undefined && !call.result && call.status !== 'denied';

/** One agent's messages. A call's id means something only within its thread, and only until it is used again. */
export class Thread {
  readonly #run: Run;
  readonly #author?: Author;
  readonly #keys: CallKeys;
  #isInner = false;
  #isListed = false;

  static main(writer: TranscriptWriter, options: { renames: boolean }): Thread {
    const conversation = new Conversation(writer, options);
    return new Thread({ writer, conversation, turns: new TurnTally(writer), callIds: new Map(), inner: new Set() });
  }

  private constructor(run: Run, author?: Author, keys: CallKeys = { latest: new Map(), open: new Set() }) {
    this.#keys = keys;
    this.#run = run;
    this.#author = author;
  }

  get writer(): TranscriptWriter {
    return this.#run.writer;
  }

  /** The calls since the last prompt that have no outcome yet. */
  get openCalls(): Call[] {
    for (const key of this.#keys.open) if (!isOpen(this.#callOf(key))) this.#keys.open.delete(key);
    return [...this.#keys.open].flatMap((key) => this.#callOf(key) ?? []);
  }

  subagent(author: Author): Thread {
    const thread = new Thread(this.#run, author);
    thread.#isInner = true;
    return thread;
  }

  /** The same agent, for work that its lists may never hold, and that they therefore do not remove. */
  aside(): Thread {
    const thread = new Thread(this.#run, this.#author, this.#keys);
    thread.#isInner = true;
    return thread;
  }

  /** A live source shows that the model is at work on this reply. */
  startReply(replyId: string): void {
    if (!this.#author) this.writer.startTurn(replyId);
  }

  /** The call that the source means by an id at this point. */
  call(sourceId: unknown): Call | undefined {
    return typeof sourceId === 'string' ? this.#callOf(this.#keys.latest.get(sourceId)) : undefined;
  }

  /** Writes what a stream says, and returns the item. */
  write(line: Line): Item | undefined {
    if (!isEntry(line)) return void this.#apply(line);
    const entry = this.#follow(line);
    const { conversation, writer } = this.#run;
    const called = entry.kind === 'result' ? this.#keys.latest.get(entry.sourceId) : undefined;
    // Another thread may have used the same id since.
    if (called !== undefined && entry.kind === 'result') conversation.idFor(called, entry.sourceId);
    return writer.item(this.#keep(entry, conversation.write(entry)));
  }

  /** Takes whole messages, which may repeat streamed ones without their ids, or correct earlier ones. Returns their ids. */
  add(lines: readonly Line[]): string[] {
    const ids: string[] = [];
    const said: Entry[] = [];
    const flush = (): void => {
      const entries = said.splice(0).map((entry) => this.#follow(entry));
      // Naming them first keeps a subagent's items from being taken for the main agent's.
      if (this.#isInner) for (const entry of entries) this.#idOf(entry);
      this.#run.conversation.add(entries);
      for (const entry of entries) ids.push(this.#keep(entry, this.#idOf(entry)));
    };
    for (const line of lines) {
      const isSaid = isEntry(line) && line.kind !== 'result';
      if (!isSaid || isPrompt(line)) flush();
      if (isSaid && isPrompt(line) && !this.#isInner && !this.writer.item(line.key)) this.end();
      if (isSaid) said.push(line);
      else this.write(line);
    }
    flush();
    return ids;
  }

  /** Takes a list that may be the whole conversation, or only its next part. */
  take(lines: readonly Line[]): void {
    const entries = lines.filter(isEntry);
    const hasPrompt = entries.some(isPrompt);
    if (lines.length === 0 ? this.#isListed : hasPrompt && overlaps(entries, this.writer)) this.replace(lines);
    else this.add(lines);
    this.#isListed = hasPrompt;
  }

  /** Takes the whole conversation. */
  replace(given: readonly Line[]): void {
    const { conversation, inner } = this.#run;
    const lines = withOwnKeys(given);
    this.#adopt(lines);
    const entries = lines.filter(isEntry).map((entry) => this.#follow(entry));
    // Lists seldom keep thinking, nor why a reply stopped.
    const isKept = (item: Item): boolean =>
      inner.has(item.id) || item.kind === 'thinking' || (item.kind === 'notice' && item.topic !== 'context');
    conversation.replace(entries, isKept);
    this.#isListed = true;
    this.#applyListed(lines);
  }

  remove(key: string): void {
    const { conversation } = this.#run;
    conversation.remove(conversation.idFor(key));
  }

  /** The agent has failed. */
  fail(key: string, text: string): void {
    const id = this.#run.conversation.accompany(key);
    if (this.writer.addNotice({ ...this.#author, id, topic: 'error', text })) this.writer.stop(this.#author);
  }

  /** One request to the model has failed, while the tools are the app's to run. */
  failRequest(key: string, text: string): void {
    if (!this.writer.item(key)) this.writer.leaveHandedOver();
    this.fail(key, text);
  }

  /** No reply will end the open turn, but what it used was still spent. */
  end(): void {
    this.#run.turns.end();
  }

  #callOf(key: string | undefined): Call | undefined {
    return this.writer.calls.get(this.#run.callIds.get(key ?? '') ?? '');
  }

  #idOf(entry: Entry): string {
    return this.#run.conversation.idFor(entry.key, entry.kind === 'call' ? entry.sourceId : undefined);
  }

  #keep(entry: Entry, id: string): string {
    if (entry.kind === 'call') this.#run.callIds.set(entry.key, id);
    if (this.#isInner) this.#run.inner.add(id);
    return id;
  }

  /** Notes where the thread stands, and completes the entry. What answers a denied call is its refusal, whatever it says. */
  #follow(entry: Entry): Entry {
    if (isPrompt(entry)) this.#keys.open.clear();
    if (entry.kind === 'call') this.#keys.open.add(entry.key);
    if (entry.kind === 'call') this.#keys.latest.set(entry.sourceId, entry.key);
    if (entry.kind !== 'result' || this.call(entry.sourceId)?.status !== 'denied') return { ...entry, ...this.#author };
    return { ...entry, ...this.#author, status: 'denied', error: true };
  }

  #apply(line: Exclude<Line, Entry>): string | undefined {
    if (line.kind === 'reply-end') return this.#count(line);
    const call = this.call(line.sourceId);
    if (call) this.writer.decide(call.id, line);
    return undefined;
  }

  /** Returns the id of the turn's end, if this reply has just ended one. */
  #count({ replyId: id, endsTurn, usage, model, startedAt, endedAt }: ReplyEnd): string | undefined {
    const { turns, conversation } = this.#run;
    const given = usage?.outputTokens === undefined ? undefined : usage;
    turns.count({ id, usage: given, model, startedAt, endedAt });
    if (!this.#author) conversation.accompany(`turn:${id}`);
    if (!endsTurn || this.#author || !turns.isAt(id)) return undefined;
    turns.end();
    return `turn:${id}`;
  }

  /** Applies the lines of a list that are no entries, and puts each new turn's end behind the item that ended it. */
  #applyListed(lines: readonly Line[]): void {
    const ends = new Map<string, string>();
    let last = '';
    for (const line of lines) {
      if (!isEntry(line)) {
        const id = this.#apply(line);
        if (id !== undefined) ends.set(last, id);
      } else if (line.kind !== 'result') {
        last = this.#keep(this.#follow(line), this.#idOf(line));
        this.#run.inner.delete(last);
      }
    }
    if (ends.size === 0) return;
    const placed = new Set(ends.values());
    const ids = this.writer.items.map(({ id }) => id).filter((id) => !placed.has(id));
    this.writer.arrange(ids.flatMap((id) => [id, ends.get(id) ?? []].flat()));
  }

  /** A file's first messages may be too plain to tell its format, so another reader may have written them. */
  #adopt(lines: readonly Line[]): void {
    const listed = new Set(lines.flatMap((line) => ('text' in line ? gistOf(line) : [])));
    for (const item of this.writer.items)
      if ('text' in item && !isPrompt(item) && listed.has(gistOf(item))) this.#run.conversation.idFor(item.id);
  }
}
