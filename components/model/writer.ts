import type { Action } from './action.js';
import { addCircumstances, circumstancesIn } from './circumstances.js';
import { CallLedger, type CallFields, type DeriveAction, type ResultFields, type Verdict } from './call-ledger.js';
import { toBlocks } from './content-blocks.js';
import type { Approval, Call, Circumstances, Item, Message, NoticeTopic, Owner, Thinking, TurnEnd } from './items.js';
import { withoutGaps } from '../text/narrow.js';
import { Nesting, type Author } from './nesting.js';
import { Store } from './store.js';

export interface TextFields extends Author, Circumstances {
  readonly id: string;
  /** All the text so far. */
  readonly text: string;
  /** More is coming. */
  readonly streaming?: boolean;
}

/** Text that is only the start of what an item holds is a replay. */
function isStale(item: Message | Thinking, text: string, streaming: boolean): boolean {
  return streaming ? text.length <= item.text.length : text.length < item.text.length && item.text.startsWith(text);
}

/**
 * The format-neutral way into a transcript, for the formats and for apps with a protocol of their own. Every item is
 * named by an id, and writing the same thing under the same id again changes nothing.
 */
export class TranscriptWriter {
  /** @internal */
  protected readonly store = new Store();
  readonly #nesting = new Nesting(this.store);
  /** @internal */
  protected readonly ledger: CallLedger;

  /** @internal */
  constructor(deriveAction: DeriveAction) {
    this.ledger = new CallLedger(this.store, this.#nesting, deriveAction);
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

  item(id: string): Item | undefined {
    return this.store.blocks.get(id) ?? this.store.calls.get(id);
  }

  /** The user's words. An echo or a replay that carries the same `nonce` is the same prompt. */
  addPrompt(text: string, { nonce, attachments }: { nonce?: string; attachments?: readonly unknown[] } = {}): void {
    let id = `prompt:${nonce ?? this.store.blocks.size}`;
    while (nonce === undefined && this.item(id)) id += '+';
    this.writeMessage({ id, from: 'user', text, attachments });
  }

  writeMessage(fields: TextFields & { from?: Message['from']; attachments?: readonly unknown[] }): void {
    const { id, text, from = 'assistant', streaming = false } = fields;
    const known = this.store.blocks.get(id);
    const held = known?.kind === 'message' ? (known.attachments?.length ?? 0) : 0;
    const attachments =
      (fields.attachments?.length ?? 0) > held ? toBlocks(this.store.bounded(fields.attachments)) : undefined;
    if (known?.kind === 'message') {
      addCircumstances(known, fields, this.store);
      if (attachments) this.store.update(known, { attachments });
      if (isStale(known, text, streaming)) return;
      this.store.update(known, { text, streaming }, streaming && known.streaming ? 'delta' : 'update');
    } else if (attachments || text.trim())
      this.#add({ kind: 'message', id, from, text, streaming, attachments }, fields);
  }

  /** A phase that ends with no text is shown as withheld. */
  writeThinking(fields: TextFields & { durationMs?: number }): void {
    const { id, text, streaming = false, durationMs } = fields;
    const known = this.store.blocks.get(id);
    const withheld = (!streaming && !text.trim()) || undefined;
    if (known?.kind === 'thinking') addCircumstances(known, fields, this.store);
    if (known?.kind !== 'thinking') this.#add({ kind: 'thinking', id, text, streaming, withheld, durationMs }, fields);
    else if (!isStale(known, text, streaming)) {
      const fresh = { text, streaming, withheld, durationMs: durationMs ?? known.durationMs };
      this.store.update(known, fresh, streaming && known.streaming ? 'delta' : 'update');
    }
  }

  writeCall(fields: CallFields): void {
    this.ledger.write(fields);
  }

  /** Says what a call means, once the source has told more than it did with the call. */
  setAction(callId: string, action: Action): void {
    this.ledger.setAction(callId, action);
  }

  /** Someone else is to run the call. If the source ends without its result, it is `unanswered` and not `interrupted`. */
  handOver(callId: string): void {
    if (this.calls.has(callId)) this.ledger.handedOver.add(callId);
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
    this.ledger.requestApproval(callId, request);
  }

  /** Records an answer. The first one stands. */
  decide(callId: string, verdict: Verdict): void {
    this.ledger.decide(callId, verdict);
  }

  /** True if the notice is new. */
  addNotice(
    fields: Author & Circumstances & { id: string; topic: NoticeTopic; text?: string; sender?: string },
  ): boolean {
    const { id, topic, text = '', sender } = fields;
    const known = this.store.blocks.get(id);
    if (known?.kind === 'notice' && !known.text) this.store.update(known, { text });
    return this.#add(withoutGaps({ kind: 'notice', id, topic, text, sender }), fields);
  }

  /** A block of a kind that has no view of its own. Its value is shown as JSON. */
  writeData(fields: Author & Circumstances & { id: string; label: string; value: unknown }): void {
    const { id, label } = fields;
    const value = this.store.bounded(fields.value) ?? null;
    const known = this.store.blocks.get(id);
    if (known?.kind !== 'data') this.#add({ kind: 'data', id, label, value }, fields);
    else if (JSON.stringify(known.value) !== JSON.stringify(value)) this.store.update(known, { value });
  }

  /** Closes a turn with its figures, or adds the figures that it lacked. True if the turn was open. */
  endTurn(fields: Omit<TurnEnd, 'kind'>): boolean {
    const known = this.store.blocks.get(fields.id);
    const { id, durationMs, inputTokens, outputTokens, cachedTokens, costUsd, byModel } = fields;
    const turn = withoutGaps({
      kind: 'turn-end',
      id,
      durationMs,
      inputTokens,
      outputTokens,
      cachedTokens,
      costUsd,
      byModel,
      ...circumstancesIn(fields, this.store),
    });
    if (known?.kind === 'turn-end') this.store.update(known, { ...turn, ...withoutGaps(known) });
    return this.#add(turn, {});
  }

  /** Names the call that started a subagent. Until then its work is shown apart, under `title`. */
  linkAgent(agentId: string, { callId, title }: { callId?: string; title?: string }): void {
    this.#nesting.link(agentId, callId, title);
  }

  /** An agent has stopped: what it still had running is interrupted. Background work goes on, as do the `spared` calls. */
  stop(author: Author = {}, spared: (call: Call) => boolean = () => false): void {
    const top = this.#nesting.find(author);
    if (!top && (author.parentId ?? author.agentId) !== undefined) return;
    const goesOn = (item: Item | Owner): boolean =>
      item.kind === 'activity' || (item.kind === 'call' && (item.status === 'background' || spared(item)));
    for (const item of [...this.store.unfinished]) {
      const path = [item, ...this.store.ownersOf(item)];
      const depth = top ? path.indexOf(top) : path.length;
      if (depth > 0 && !path.slice(0, depth).some(goesOn)) this.cutOff(item);
    }
  }

  /** Takes back an item of a failed attempt, for good. */
  withdraw(id: string): void {
    this.store.withdrawn.add(id);
    this.remove(id);
  }

  /** Removes an item, which may be written again. */
  remove(id: string): void {
    const item = this.item(id);
    if (item) this.store.remove(item);
    for (const marked of [this.ledger.arriving, this.ledger.stated, this.ledger.handedOver]) marked.delete(id);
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
    this.store.enclose(items, { kind: 'activity', id, rewound: true, items: [] });
  }

  /** @internal */
  cutOff(item: Item): void {
    if (item.kind === 'call') this.ledger.interrupt(item);
    else if (item.kind === 'thinking') this.writeThinking({ id: item.id, text: item.text });
    else if (item.kind === 'message') this.writeMessage({ id: item.id, text: item.text });
  }

  #add(item: Item, fields: Author & Circumstances): boolean {
    if (this.store.blocks.has(item.id) || this.store.withdrawn.has(item.id)) return false;
    this.#nesting.append(Object.assign(item, circumstancesIn(fields, this.store)), fields);
    return true;
  }
}
