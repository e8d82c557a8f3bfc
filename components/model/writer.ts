import { problemOf, type Wording } from '../language/wording.js';
import { asWords, withoutGaps } from '../text/narrow.js';
import { isSameValue } from '../text/same-value.js';
import type { Action } from './action.js';
import type { Verdict } from './approvals.js';
import { toOwnBlocks } from './attachments.js';
import type { CallFields, CallLedger, ResultFields } from './call-ledger.js';
import { toAbout } from './saving.js';
import type { About, Approval, Call, Circumstances, Item, Message, NoticeTopic, Owner, TurnEnd } from './items.js';
import type { History } from './history.js';
import type { Model } from './model.js';
import type { Author, Nesting } from './nesting.js';
import type { Prose, TextFields } from './prose.js';
import { isRewound, isUnfinished, type Store } from './store.js';
import type { Turns } from './turns.js';
import { walk } from './walk.js';

export type { TextFields };

export interface PromptOptions extends Circumstances {
  /** An echo or a replay that carries the same one is the same prompt. */
  readonly nonce?: string | undefined;
  /** Each a `File` or `Blob`, an address, an AI SDK file part or a content block. They are trusted to load. */
  readonly attachments?: Iterable<unknown> | undefined;
}

/**
 * The format-neutral way into a transcript, for the formats and for apps with a protocol of their own. Every item is
 * named by an id, and writing the same thing under the same id again changes nothing.
 */
export class TranscriptWriter {
  /** @internal */
  protected readonly store: Store;
  /** @internal */
  protected readonly ledger: CallLedger;
  /** @internal */
  protected readonly turns: Turns;
  readonly #nesting: Nesting;
  readonly #history: History;
  readonly #prose: Prose;

  /** @internal */
  constructor({ store, ledger, nesting, history, prose, turns }: Model) {
    this.turns = turns;
    this.#prose = prose;
    this.#history = history;
    this.store = store;
    this.ledger = ledger;
    this.#nesting = nesting;
  }

  /** The main agent's items, in order. A subagent's are in the `items` of its call. */
  get items(): readonly Item[] {
    return this.store.items;
  }

  /** Every call by its id, subagents' too. */
  get calls(): ReadonlyMap<string, Call> {
    return this.store.calls;
  }

  /** The working folder. Paths under it are shown relative. */
  get cwd(): string | undefined {
    return this.store.cwd;
  }

  set cwd(cwd: string | undefined) {
    if (cwd === this.store.cwd) return;
    this.store.cwd = cwd;
    this.store.notify({ type: 'state' });
  }

  get about(): About {
    return this.store.about;
  }

  /** @internal Adds to what is known of the run. */
  describe(fields: { readonly [Name in keyof About]?: unknown }): void {
    // Most formats repeat these in every record.
    const known: typeof fields = this.store.about;
    let name: keyof About;
    let hasNews = false;
    for (name in fields) hasNews ||= fields[name] !== undefined && fields[name] !== known[name];
    if (!hasNews) return;
    const about = { ...this.store.about, ...toAbout(fields) };
    if (isSameValue(about, this.store.about)) return;
    this.store.about = about;
    this.store.notify({ type: 'state' });
  }

  item(id: string): Item | undefined {
    return this.store.blocks.get(id) ?? this.store.calls.get(id);
  }

  /** The user's words, as the app itself gives them. A prompt with neither text nor attachments makes no item. */
  addPrompt(text: string, { nonce, attachments = [], ...circumstances }: PromptOptions = {}): Message | undefined {
    let id = `prompt:${nonce ?? this.store.blocks.size}`;
    while (nonce === undefined && this.item(id)) id += '+';
    if (!this.item(id)) this.turns.tentative = undefined;
    this.writeMessage({ ...circumstances, id, from: 'user', text, attachments: toOwnBlocks(attachments) });
    const item = this.item(id);
    return item?.kind === 'message' ? item : undefined;
  }

  writeMessage(fields: TextFields & { from?: Message['from']; attachments?: readonly unknown[] }): void {
    this.#prose.writeMessage(fields);
  }

  /** A phase that ends with no text is shown as withheld. */
  writeThinking(fields: TextFields & { durationMs?: number }): void {
    this.#prose.writeThinking(fields);
  }

  /** Writing a call again with another input corrects it. */
  writeCall(fields: CallFields): void {
    this.#history.makeRoomForCall(fields);
    this.ledger.write(fields);
  }

  /** @internal Says what a call means, once the source has told more than it did with the call. */
  setAction(callId: string, action: Action): void {
    this.ledger.setAction(callId, action);
  }

  /** Someone else is to run the call. If the source ends without its result, it is `unanswered` and not `interrupted`. */
  handOver(callId: string): void {
    if (this.calls.has(callId)) this.ledger.handedOver.add(callId);
  }

  /** The source has gone on without saying how an unfinished call went. A late result still settles it. */
  leaveUnanswered(callId: string): void {
    const call = this.calls.get(callId);
    if (call && isUnfinished(call)) this.store.update(call, { status: 'unanswered' });
  }

  /** The source has gone on without running a call that has no result. A late result still settles it. */
  skip(callId: string): void {
    const call = this.calls.get(callId);
    if (!call || call.result || !(isUnfinished(call) || call.status === 'unanswered')) return;
    this.ledger.showInput(callId);
    this.store.update(call, { status: 'skipped', ...this.ledger.approvals.closedBy(call, 'skipped') });
  }

  /** A later request to the model has failed. That does not cut off the calls that it had given the app to run. */
  leaveHandedOver(): void {
    for (const item of [...this.store.unfinished]) {
      const isRunning = item.kind === 'call' && item.status === 'running';
      if (isRunning && this.ledger.handedOver.has(item.id)) this.leaveUnanswered(item.id);
    }
  }

  /** The next piece of a streaming call's input, as JSON text. */
  appendInput(callId: string, piece: string): void {
    this.ledger.appendInput(callId, piece);
  }

  /** No more input is coming. If it was cut off, the call is interrupted. */
  endInput(callId: string): void {
    this.ledger.endInput(callId);
  }

  appendOutput(callId: string, text: string): void {
    this.ledger.progress(callId, ({ output = '' }) => ({ output: output + text }));
  }

  /** Replaces a running call's live output, or the time that it has taken so far. */
  setProgress(callId: string, { output, durationMs }: Pick<Call, 'output' | 'durationMs'>): void {
    this.ledger.progress(callId, () => withoutGaps({ output, durationMs }));
  }

  /** It may come before its call. */
  addResult(callId: string, fields: ResultFields): void {
    if (this.ledger.addResult(callId, fields) && this.calls.get(callId)?.items.length) this.stop({ parentId: callId });
  }

  /** The call waits for the reader. Write the call first. */
  requestApproval(callId: string, request: Omit<Approval, keyof Verdict>): void {
    this.ledger.approvals.request(callId, request);
  }

  /** Records the source's answer. Its first one stands, and replaces one that was given on this page. */
  decide(callId: string, verdict: Verdict): void {
    this.ledger.approvals.decide(callId, verdict);
  }

  /** True if the notice is new. */
  addNotice(
    fields: Author &
      Circumstances & { id: string; topic: NoticeTopic; text?: string; wording?: Wording; sender?: string },
  ): boolean {
    const { id, topic, wording, sender } = fields;
    const text = asWords(fields.text) ?? '';
    const known = this.store.blocks.get(id);
    if (known?.kind === 'notice' && !known.text) this.store.update(known, withoutGaps({ text, wording }));
    return this.#nesting.add(withoutGaps({ kind: 'notice', id, topic, text, wording, sender }), fields);
  }

  /** A block of a kind that has no view of its own. Its value is shown as JSON. */
  writeData(fields: Author & Circumstances & { id: string; label: string; value: unknown }): void {
    const { id, label } = fields;
    const value = this.store.bounded(fields.value) ?? null;
    const known = this.store.blocks.get(id);
    if (known?.kind !== 'data') this.#nesting.add({ kind: 'data', id, label, value }, fields);
    else if (!isSameValue(known.value, value)) this.store.update(known, { value });
  }

  /** The main agent is at work until `endTurn` or `stop`. An `id` that was given before is a replay. */
  startTurn(id?: string): void {
    this.store.inOneStep(() => this.store.run.startTurn(id));
  }

  /** @internal Whether the source has said that more follows the main agent's last words. */
  expectMore(isExpected: boolean): void {
    this.store.inOneStep(() => this.store.run.expectMore(isExpected));
  }

  /** Closes a turn with its figures, or adds the figures that it lacked. True if the turn was open. */
  endTurn(fields: Omit<TurnEnd, 'kind'>): boolean {
    return this.store.inOneStep(() => {
      this.store.run.endTurn();
      return this.turns.end(fields);
    });
  }

  /** Names the call that started a subagent. Until then its work is shown apart, under `title`. */
  linkAgent(agentId: string, { callId, title }: { callId?: string; title?: string }): void {
    if (this.#nesting.link(agentId, callId, title)) this.turns.relink(agentId);
  }

  /** @internal The call of each subagent that has been linked to one. */
  agentLinks(): Iterable<[agentId: string, callId: string]> {
    return this.#nesting.links();
  }

  /** An agent has stopped: what it still had running is interrupted. Background work goes on, as do the `spared` calls. */
  stop(author: Author = {}, spared: (call: Call) => boolean = () => false): void {
    const top = this.#nesting.find(author);
    if (!top && (author.parentId ?? author.agentId) !== undefined) return;
    const goesOn = (item: Item | Owner): boolean =>
      item.kind === 'activity' || (item.kind === 'call' && (item.status === 'background' || spared(item)));
    this.store.inOneStep(() => {
      for (const item of top ? [...walk(top.items)].filter(isUnfinished) : [...this.store.unfinished]) {
        const path = [item, ...this.store.ownersOf(item)];
        if (!path.slice(0, top && path.indexOf(top)).some(goesOn)) this.cutOff(item);
      }
      if (!top) this.store.run.stop();
    });
  }

  /** Tells the reader of something that could not be read. */
  report(message: string | Wording): void {
    this.store.report(typeof message === 'object' ? problemOf(message) : { message });
  }

  /** Takes back an item of a failed attempt, for good. */
  withdraw(id: string): void {
    this.store.withdrawn.add(id);
    this.remove(id);
  }

  /** Removes an item, which may be written again. */
  remove(id: string): void {
    const item = this.item(id);
    if (!item) return;
    for (const gone of walk([item])) {
      if (gone.kind === 'call') this.ledger.forget(gone.id);
      else this.turns.forget(gone);
    }
    this.store.remove(item);
  }

  /** Gives a message or a phase of thinking other text, also shorter: a snapshot says that it was edited. */
  replaceText(id: string, text: string): void {
    const item = this.store.blocks.get(id);
    if (item?.kind === 'message' || item?.kind === 'thinking') this.store.update(item, { text });
  }

  /** Puts the main agent's items with these ids in this order. Any other stays behind the named item that it followed. */
  arrange(ids: readonly string[]): void {
    this.store.arrange(ids.flatMap((id) => this.item(id) ?? []));
  }

  /** The user went back to before these items of the main agent. They are kept, apart and folded, under `id`. */
  rewind(id: string, itemIds: readonly string[]): void {
    const items = itemIds.flatMap((each) => this.item(each) ?? []).filter((item) => !this.store.ownerOf(item));
    if (items.length === 0 || this.item(id)) return;
    // What was rewound earlier from among them goes with them, since it follows on from them.
    const named = new Set(items);
    let isAmong = false;
    for (const item of this.items) {
      if (!isRewound(item)) isAmong = named.has(item) || (isAmong && item.kind === 'turn-end');
      else if (isAmong) named.add(item);
    }
    this.store.enclose([...named], { kind: 'activity', id, rewound: true, items: [] });
  }

  /** Takes a rewind back: its items return to where they were. */
  unrewind(id: string): void {
    const activity = this.store.blocks.get(id);
    if (activity?.kind === 'activity' && activity.rewound) this.store.dissolve(activity);
  }

  /** @internal */
  cutOff(item: Item): void {
    if (item.kind === 'call') this.ledger.interrupt(item);
    else if (item.kind === 'thinking') this.writeThinking({ id: item.id, text: item.text });
    else if (item.kind === 'message') this.writeMessage({ id: item.id, text: item.text });
  }
}
