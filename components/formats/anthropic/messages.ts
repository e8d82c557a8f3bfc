import type { Call } from '../../model/items.js';
import { keepLast } from '../../model/memory.js';
import { authorKey, type Author } from '../../model/nesting.js';
import { extended } from '../../text/model-words.js';
import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import { isSameValue } from '../../text/same-value.js';
import { ReaderPart, type Conversation } from '../conversation/conversation.js';
import type { Entry } from '../conversation/entries.js';
import { callEntry, isCallBlock, isResultBlock, otherEntry, resultEntry, statedAction } from './blocks.js';
import {
  cite,
  continuesText,
  entriesOfPart,
  isFiller,
  newProse,
  proseKindOf,
  proseOf,
  streamedPart,
  wholePart,
  type Origin,
  type Part,
  type Prose,
  type ProseKind,
} from './prose.js';

interface StreamedBlock {
  readonly start: Fields;
  readonly kind?: ProseKind;
  readonly citations: unknown[];
  text: string;
  part?: Part;
  itemId?: string;
  isStopped?: boolean;
}

/** One pass over a streamed message. A replay starts another. */
interface Stream {
  readonly prose: Prose;
  readonly origin: Origin;
  readonly blocks: Map<number, StreamedBlock>;
  readonly counts: Record<ProseKind, number>;
}

const RECENT = 16;
/** More subagents than this do not stream at once. */
const MOST_STREAMS = 256;
/** Anthropic never gives one of its own ids to two calls. */
const UNIQUE_ID = /^(?:srv|mcp)?toolu_\w{20}/;

/** The entries for some or all of a message's blocks. A stored message may hold all the steps of a turn. */
export function entriesOf(
  prose: Prose,
  blocks: readonly Fields[],
  origin: Origin,
  partOf = (block: Fields, index: number) => wholePart(prose, block, String(index)),
): Entry[] {
  const uses = blocks.length > 1 ? new Map<unknown, number>() : undefined;
  const entries: Entry[] = [];
  blocks.forEach((block, index) => {
    if (proseKindOf(block)) {
      const part = partOf(block, index);
      const own = part ? entriesOfPart(part, origin, false) : [];
      while (own.some(({ key }) => key === entries.at(-1)?.key)) entries.pop();
      return entries.push(...own);
    }
    prose.last = undefined;
    const isCall = isCallBlock(block);
    if (isCall) uses?.set(block.id, (uses.get(block.id) ?? -1) + 1);
    const use = uses?.get(block.tool_use_id ?? block.id);
    const scope = use ? `${prose.id}:${use}` : prose.id;
    const entry = isCall
      ? callEntry(block, scope, origin)
      : isResultBlock(block)
        ? resultEntry(block, scope, origin)
        : otherEntry(block, prose.id, origin);
    return entry && entries.push(entry);
  });
  return entries;
}

/** Assistant messages of the Messages API that come in pieces: as a stream, or block by block. Each author has their own. */
export class AssistantMessages extends ReaderPart {
  /** Claude Code gives a message block by block, and tells of one call in several records. The API itself does neither. */
  readonly #isClaudeCode: boolean;
  readonly #kept = this.writer.remember('messages', {
    messages: new Map<string, Prose>(),
    streams: new Map<string, Stream>(),
    /** By author: their latest parts, which a snapshot with no message id may have begun or may repeat. */
    recent: new Map<string, Part[]>(),
    /** The calls that only a record with no message id has told of. */
    announced: new Set<string>(),
  });
  /** The item of the block that a response paused in. The response that goes on sends that block again. */
  readonly #paused: { itemId?: string } = this.writer.remember('paused block', {});

  constructor(writer: Conversation, { isClaudeCode }: { isClaudeCode: boolean }) {
    super(writer);
    this.#isClaudeCode = isClaudeCode;
    // A stream keeps its own message, since it may yet go on.
    writer.atEnd(() => {
      this.#kept.messages.clear();
      this.#kept.recent.clear();
      for (const { prose } of this.#kept.streams.values()) delete prose.last;
    });
  }

  itemIdsOf(messageId: string): string[] {
    const streamed = [...this.#kept.streams.values()].find(({ prose }) => prose.id === messageId);
    return (this.#kept.messages.get(messageId) ?? streamed?.prose)?.parts.map(({ key }) => key) ?? [];
  }

  /** Writes some or all of a message's blocks, and returns the ids of their items. */
  writeWhole(messageId: string, blocks: readonly Fields[], origin: Origin, recordId = ''): string[] {
    const prose = this.#proseOf(messageId, origin);
    const partOf = (block: Fields, index: number): Part | undefined => {
      const recent = this.#recentOf(origin);
      const part = wholePart(prose, block, `${recordId}:${index}`, recent, this.writer);
      if (part && !recent.includes(part) && recent.push(part) > RECENT) recent.shift();
      return part;
    };
    return entriesOf(prose, blocks, origin, partOf)
      .map((entry) => this.#write(entry))
      .filter((id) => id !== undefined);
  }

  /** The id for a call that a record tells of without naming its message: the latest, if that can still be the same. */
  announce(block: Fields & { id: string }, scope: string, author: Author): string {
    const { announced } = this.#kept;
    const repeats = (call: Call, isOwn: boolean): boolean =>
      isSameValue(call.input, block.input) || this.#goesOn(call, block.id, isOwn);
    const id = this.writer.ids.openCall(callEntry(block, scope, author), repeats);
    if (!this.writer.calls.has(id)) announced.add(id);
    return id;
  }

  /** All the blocks so far of a message whose id is not known yet. */
  writeSnapshot(snapshotId: string, blocks: readonly Fields[], author: Author): void {
    const recent = this.#recentOf(author);
    const unclaimed = new Set(recent);
    blocks.forEach((block, index) => {
      const streaming = index === blocks.length - 1;
      if (isCallBlock(block)) {
        const id = this.announce(block, snapshotId, author);
        return this.writer.writeCall({
          ...callEntry(block, snapshotId, author),
          id,
          streaming: streaming || block.input == null,
        });
      }
      const kind = proseKindOf(block);
      const text = proseOf(block);
      if (!kind || (kind === 'text' && isFiller(text))) return;
      const fits = (part: Part): boolean =>
        part.kind === kind && (part.text.startsWith(text) || (!part.isWhole && text.startsWith(part.text)));
      let part = [...unclaimed].findLast((other) => fits(other) && (other.text === text || !other.isWhole));
      if (!part)
        recent.push(
          (part = {
            kind,
            key: `${snapshotId}:${index}`,
            prefix: '',
            sources: [],
            isCited: false,
            text,
            isWhole: false,
          }),
        );
      unclaimed.delete(part);
      if (!part.isWhole && text.length >= part.text.length)
        for (const entry of entriesOfPart(Object.assign(part, { text }), author, streaming)) this.writer.write(entry);
    });
  }

  /** Whatever the author writes next is part of another message. */
  closeSnapshots(author: Author): void {
    this.#kept.recent.delete(authorKey(author));
  }

  start(messageId: string, origin: Origin): void {
    const prose = this.#proseOf(messageId, origin);
    prose.last = undefined;
    // A message that the app has removed is written anew.
    for (const part of prose.parts) part.isWhole &&= this.writer.item(part.key) !== undefined;
    const stream = { prose, origin, blocks: new Map(), counts: { text: 0, thinking: 0 } };
    keepLast(this.#kept.streams, authorKey(origin), stream, MOST_STREAMS);
  }

  streamingId(author: Author): string | undefined {
    return this.#kept.streams.get(authorKey(author))?.prose.id;
  }

  /** Takes any stream event after `message_start`. */
  stream(event: Fields, author: Author): void {
    const stream = this.#kept.streams.get(authorKey(author));
    if (!stream) return;
    const index = asNumber(event.index) ?? 0;
    const block = stream.blocks.get(index);
    if (event.incomplete === true) this.#paused.itemId = block?.part?.prefix ? undefined : block?.itemId;
    if (event.replayed === true && this.#paused.itemId !== undefined) {
      if (this.#paused.itemId !== block?.itemId) this.writer.withdraw(this.#paused.itemId);
      delete this.#paused.itemId;
    }
    if (event.type === 'content_block_start') this.#startBlock(stream, index, asFields(event.content_block));
    else if (event.type === 'content_block_delta') this.#addDelta(stream, index, asFields(event.delta));
    else if (event.type === 'content_block_stop' && block) this.#stopBlock(stream, block, event.incomplete === true);
    else if (event.type === 'message_stop') for (const each of stream.blocks.values()) this.#stopBlock(stream, each);
  }

  /** The ids of the items that the author's stream made from this block on. */
  streamedFrom(index: number, author: Author): string[] {
    const blocks = [...(this.#kept.streams.get(authorKey(author))?.blocks ?? [])];
    return blocks.flatMap(([at, block]) => (at >= index && block.itemId) || []);
  }

  #startBlock(stream: Stream, index: number, start: Fields): void {
    const { prose, origin } = stream;
    const kind = proseKindOf(start);
    const block: StreamedBlock = { start, kind, citations: [...asList(start.citations)], text: proseOf(start) };
    stream.blocks.set(index, block);
    if (kind) return this.#showProse(stream, block, true);
    const [entry] = entriesOf(prose, [start], origin);
    const isArriving = entry?.kind === 'call' && Object.keys(asFields(start.input)).length === 0;
    if (entry && start.type !== 'compaction')
      block.itemId = this.#write(isArriving ? { ...entry, input: undefined, streaming: true } : entry);
  }

  #addDelta(stream: Stream, index: number, delta: Fields): void {
    // Whoever joins in the middle of a block has missed its start.
    if (!stream.blocks.has(index) && (delta.type === 'text_delta' || delta.type === 'thinking_delta')) {
      this.#startBlock(stream, index, { type: delta.type === 'text_delta' ? 'text' : 'thinking' });
    }
    const block = stream.blocks.get(index);
    if (!block) return;
    if (isCallBlock(block.start)) return this.writer.appendInput(block.itemId ?? '', asText(delta.partial_json) ?? '');
    if (delta.citation) block.citations.push(delta.citation);
    block.text = extended(block.text, asText(delta.content) ?? proseOf(delta));
    this.#showProse(stream, block, true);
  }

  #stopBlock(stream: Stream, block: StreamedBlock, isCutOff = false): void {
    if (block.isStopped) return;
    block.isStopped = true;
    if (isCallBlock(block.start)) {
      const call = this.writer.calls.get(block.itemId ?? '');
      if (call && isCutOff) this.writer.cutOff(call);
      else if (call) this.writer.endInput(call.id);
      // The block's start had no input to take a position or a text from.
      const action = call && statedAction({ ...block.start, input: call.input });
      if (call && action?.kind === 'computer') this.writer.setAction(call.id, action);
    } else if (block.start.type === 'compaction') {
      const entry = otherEntry(
        { type: 'compaction', content: block.text || block.start.content },
        stream.prose.id,
        stream.origin,
      );
      block.itemId = entry && this.#write(entry);
    } else this.#showProse(stream, block, false);
  }

  #showProse(stream: Stream, block: StreamedBlock, streaming: boolean): void {
    const { kind, text, citations } = block;
    if (!kind) return;
    const isCited = citations.length > 0;
    if (!block.part && kind === 'text' && (!text || (isFiller(text) && !continuesText(stream.prose, isCited)))) return;
    const part = (block.part ??= streamedPart(stream.prose, kind, stream.counts[kind]++, isCited));
    block.itemId ??= part.key;
    if (part.isWhole) return;
    if (text.length > part.text.length) part.text = text;
    if (!streaming) cite(part, citations);
    for (const entry of entriesOfPart(part, stream.origin, streaming)) block.itemId = this.writer.write(entry);
  }

  /** Returns the id of the entry's item. A result is no item of its own. */
  #write(entry: Entry): string | undefined {
    if (entry.kind === 'call' && this.#isClaudeCode) {
      const isAnnounced = (call: Call): boolean =>
        this.#kept.announced.has(call.id) && isSameValue(call.input, entry.input);
      const id = this.writer.ids.openCall(
        entry,
        (call, isOwn) => isAnnounced(call) || this.#goesOn(call, entry.sourceId, isOwn),
      );
      this.#kept.announced.delete(id);
      return this.writer.write(entry, id);
    }
    const id = this.writer.write(entry);
    return entry.kind === 'result' ? undefined : id;
  }

  /** Other providers behind this API number their calls `call_0` anew in each message, and so does each subagent. */
  #goesOn(call: Call, sourceId: string, isOwn: boolean): boolean {
    if (UNIQUE_ID.test(sourceId)) return true;
    if (this.#kept.announced.has(call.id)) return !call.result;
    return isOwn && !call.result && call.status !== 'interrupted' && call.status !== 'unanswered';
  }

  #proseOf(id: string, author: Author): Prose {
    const { messages, streams } = this.#kept;
    const known = messages.get(id) ?? streams.get(authorKey(author))?.prose;
    return keepLast(messages, id, known?.id === id ? known : newProse(id, !this.#isClaudeCode), RECENT);
  }

  #recentOf(author: Author): Part[] {
    return keepLast(this.#kept.recent, authorKey(author), this.#kept.recent.get(authorKey(author)) ?? [], RECENT);
  }
}
