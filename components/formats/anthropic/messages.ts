import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { fingerprint } from '../../text/fingerprint.js';
import { callOf, isCallBlock, isResultBlock, resultOf, writeOtherBlock } from './blocks.js';
import {
  cite,
  isFiller,
  MessageProse,
  proseKindOf,
  proseOf,
  writePart,
  type Origin,
  type Part,
  type ProseKind,
} from './prose.js';
import { authorKey, earlierUses, ScopedCalls } from './scoped-calls.js';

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
  readonly prose: MessageProse;
  readonly origin: Origin;
  readonly blocks: Map<number, StreamedBlock>;
  readonly counts: Record<ProseKind, number>;
}

const RECENT_PARTS = 16;

/** Assistant messages of the Messages API, whole or streamed. Each author has a stream of their own. */
export class AssistantMessages {
  readonly calls: ScopedCalls;
  readonly #writer: TranscriptWriter;
  readonly #joinsAllText: boolean;
  readonly #messages = new Map<string, MessageProse>();
  readonly #streams = new Map<string, Stream>();
  readonly #recent = new Map<string, Part[]>();

  constructor(writer: TranscriptWriter, { joinsAllText }: { joinsAllText: boolean }) {
    this.#writer = writer;
    this.#joinsAllText = joinsAllText;
    this.calls = new ScopedCalls(writer);
  }

  itemIdsOf(messageId: string): string[] {
    return this.#messages.get(messageId)?.itemIds ?? [];
  }

  /** The message's items were removed, and it may be written again. */
  forget(messageId: string): void {
    this.#messages.delete(messageId);
    this.calls.forget(messageId);
  }

  /** Writes some or all of a message's blocks, and returns the ids of their items. */
  writeWhole(messageId: string, blocks: readonly Fields[], author: Origin, recordId = ''): string[] {
    const uses = earlierUses(blocks);
    const ids = blocks.map((block, index) => {
      const kind = proseKindOf(block);
      if (!kind) {
        this.#messages.get(messageId)?.break();
        return this.#writeOther(messageId, block, author, uses[index]);
      }
      const recent = this.#recentOf(author);
      const part = this.#proseOf(messageId).whole(block, kind, `${recordId}:${index}`, recent);
      if (!part) return undefined;
      if (!recent.includes(part) && recent.push(part) > RECENT_PARTS) recent.shift();
      writePart(this.#writer, part, author, false);
      return part.itemId;
    });
    return ids.filter((id) => id !== undefined);
  }

  /** All the blocks so far of a message whose id is not known yet. */
  writeSnapshot(snapshotId: string, blocks: readonly Fields[], author: Author): void {
    const recent = this.#recentOf(author);
    const unclaimed = new Set(recent);
    blocks.forEach((block, index) => {
      const streaming = index === blocks.length - 1;
      if (isCallBlock(block)) {
        const call = callOf(block, this.calls.open(block, undefined, author), author);
        return this.#writer.writeCall({ ...call, streaming: streaming || block.input == null });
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
            itemId: `${snapshotId}:${index}`,
            prefix: '',
            sources: [],
            isCited: false,
            text,
            isWhole: false,
          }),
        );
      unclaimed.delete(part);
      if (!part.isWhole && text.length >= part.text.length)
        writePart(this.#writer, Object.assign(part, { text }), author, streaming);
    });
  }

  /** Whatever the author writes next is part of another message. */
  closeSnapshots(author: Author): void {
    this.#recent.delete(authorKey(author));
  }

  start(messageId: string, origin: Origin): void {
    const prose = this.#proseOf(messageId);
    prose.break();
    this.#streams.set(authorKey(origin), { prose, origin, blocks: new Map(), counts: { text: 0, thinking: 0 } });
  }

  streamingId(author: Author): string | undefined {
    return this.#streams.get(authorKey(author))?.prose.id;
  }

  /** Takes any stream event after `message_start`, and returns the id of the item that it is about. */
  stream(event: Fields, author: Author): string | undefined {
    const stream = this.#streams.get(authorKey(author));
    if (!stream) return undefined;
    const index = asNumber(event.index) ?? 0;
    if (event.type === 'content_block_start') this.#startBlock(stream, index, asFields(event.content_block));
    else if (event.type === 'content_block_delta') this.#addDelta(stream, index, asFields(event.delta));
    else if (event.type === 'message_stop') for (const each of stream.blocks.values()) this.#stopBlock(stream, each);
    const block = stream.blocks.get(index);
    if (event.type === 'content_block_stop' && block) this.#stopBlock(stream, block, event.incomplete === true);
    return block?.part?.itemId ?? block?.itemId;
  }

  /** The ids of the items that the author's stream made from this block on. */
  streamedFrom(index: number, author: Author): string[] {
    const blocks = [...(this.#streams.get(authorKey(author))?.blocks ?? [])];
    return blocks.flatMap(([at, block]) => (at >= index && (block.part?.itemId ?? block.itemId)) || []);
  }

  #startBlock(stream: Stream, index: number, start: Fields): void {
    const { prose, origin } = stream;
    const kind = proseKindOf(start);
    const block: StreamedBlock = { start, kind, citations: [...asList(start.citations)], text: proseOf(start) };
    stream.blocks.set(index, block);
    if (kind) return this.#showProse(stream, block, true);
    prose.break();
    if (isCallBlock(start) && Object.keys(asFields(start.input)).length === 0) {
      block.itemId = this.calls.open(start, prose.id, origin);
      this.#writer.writeCall({ ...callOf(start, block.itemId, origin), input: undefined, streaming: true });
    } else if (start.type !== 'compaction') block.itemId = this.#writeOther(prose.id, start, origin);
  }

  #addDelta(stream: Stream, index: number, delta: Fields): void {
    // Whoever joins in the middle of a block has missed its start.
    if (!stream.blocks.has(index) && (delta.type === 'text_delta' || delta.type === 'thinking_delta')) {
      this.#startBlock(stream, index, { type: delta.type === 'text_delta' ? 'text' : 'thinking' });
    }
    const block = stream.blocks.get(index);
    if (!block) return;
    if (isCallBlock(block.start)) return this.#writer.appendInput(block.itemId ?? '', asText(delta.partial_json) ?? '');
    if (delta.citation) block.citations.push(delta.citation);
    block.text += asText(delta.content) ?? proseOf(delta);
    this.#showProse(stream, block, true);
  }

  #stopBlock(stream: Stream, block: StreamedBlock, isCutOff = false): void {
    if (block.isStopped) return;
    block.isStopped = true;
    if (isCallBlock(block.start)) {
      const call = this.#writer.calls.get(block.itemId ?? '');
      if (call && isCutOff) this.#writer.cutOff(call);
      else if (call) this.#writer.endInput(call.id);
    } else if (block.start.type === 'compaction') {
      const whole = { type: 'compaction', content: block.text || block.start.content };
      block.itemId = this.#writeOther(stream.prose.id, whole, stream.origin);
    } else this.#showProse(stream, block, false);
  }

  #showProse(stream: Stream, block: StreamedBlock, streaming: boolean): void {
    const { kind, text, citations } = block;
    if (!kind) return;
    const isCited = citations.length > 0;
    if (!block.part && kind === 'text' && (!text || (isFiller(text) && !stream.prose.continuesText(isCited)))) return;
    const part = (block.part ??= stream.prose.streamed(kind, stream.counts[kind]++, isCited));
    if (part.isWhole) return;
    if (text.length > part.text.length) part.text = text;
    if (!streaming) cite(part, citations);
    writePart(this.#writer, part, stream.origin, streaming);
  }

  /** Returns the id of the block's item. A result is no item of its own. */
  #writeOther(messageId: string, block: Fields, origin: Origin, use = 0): string | undefined {
    if (isResultBlock(block)) {
      return void this.#writer.addResult(this.calls.find(block.tool_use_id, origin), { ...origin, ...resultOf(block) });
    }
    if (isCallBlock(block)) {
      const id = this.calls.open(block, messageId, origin, use);
      this.#writer.writeCall(callOf(block, id, origin));
      return id;
    }
    const id = `${messageId}:${fingerprint(JSON.stringify(block.type === 'compaction' ? block.type : block))}`;
    writeOtherBlock(this.#writer, block, origin, id);
    return id;
  }

  #proseOf(messageId: string): MessageProse {
    let prose = this.#messages.get(messageId);
    if (!prose) this.#messages.set(messageId, (prose = new MessageProse(messageId, this.#writer, this.#joinsAllText)));
    return prose;
  }

  #recentOf(author: Author): Part[] {
    let recent = this.#recent.get(authorKey(author));
    if (!recent) this.#recent.set(authorKey(author), (recent = []));
    return recent;
  }
}
