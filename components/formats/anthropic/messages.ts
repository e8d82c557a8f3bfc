import { asFields, asList, asNumber, asText, type Fields } from '../../text/narrow.js';
import type { Author } from '../../model/nesting.js';
import type { TranscriptWriter } from '../../model/writer.js';
import { fingerprint } from '../../text/fingerprint.js';
import { isCallBlock, serverActionOf, writeBlock } from './blocks.js';
import { cite, isFiller, MessageProse, proseKindOf, proseOf, writePart, type Part, type ProseKind } from './prose.js';

interface StreamedBlock {
  readonly start: Fields;
  readonly kind?: ProseKind;
  readonly citations: unknown[];
  text: string;
  part?: Part;
  itemId?: string;
}

/** One pass over a streamed message. A replay starts another. */
interface Stream {
  readonly prose: MessageProse;
  readonly blocks: Map<number, StreamedBlock>;
  readonly counts: Record<ProseKind, number>;
}

const RECENT_PARTS = 16;

const keyOf = ({ parentId, agentId }: Author): string => parentId ?? agentId ?? '';

/** Assistant messages of the Messages API, whole or streamed. Each author has a stream of their own. */
export class AssistantMessages {
  readonly #writer: TranscriptWriter;
  readonly #joinsAllText: boolean;
  readonly #messages = new Map<string, MessageProse>();
  readonly #streams = new Map<string, Stream>();
  readonly #recent = new Map<string, Part[]>();

  constructor(writer: TranscriptWriter, { joinsAllText }: { joinsAllText: boolean }) {
    this.#writer = writer;
    this.#joinsAllText = joinsAllText;
  }

  itemIdsOf(messageId: string): string[] {
    return this.#messages.get(messageId)?.itemIds ?? [];
  }

  /** Writes some or all of a message's blocks, and returns the ids of their items. */
  writeWhole(messageId: string, blocks: readonly Fields[], author: Author, recordId = ''): string[] {
    const ids = blocks.map((block, index) => {
      const kind = proseKindOf(block);
      if (!kind) {
        this.#messages.get(messageId)?.break();
        return this.#writeOther(messageId, block, author);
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
        return this.#writer.writeCall({
          ...author,
          id: block.id,
          name: asText(block.name) ?? '',
          input: block.input,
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
    this.#recent.delete(keyOf(author));
  }

  start(messageId: string, author: Author): void {
    const prose = this.#proseOf(messageId);
    prose.break();
    this.#streams.set(keyOf(author), { prose, blocks: new Map(), counts: { text: 0, thinking: 0 } });
  }

  streamingId(author: Author): string | undefined {
    return this.#streams.get(keyOf(author))?.prose.id;
  }

  /** Takes any stream event after `message_start`. */
  stream(event: Fields, author: Author): void {
    const stream = this.#streams.get(keyOf(author));
    if (!stream) return;
    const index = asNumber(event.index) ?? 0;
    if (event.type === 'content_block_start')
      return this.#startBlock(stream, index, asFields(event.content_block), author);
    if (event.type === 'content_block_delta') return this.#addDelta(stream, index, asFields(event.delta), author);
    const block = stream.blocks.get(index);
    if (event.type === 'content_block_stop' && block) this.#stopBlock(stream, block, author);
    if (event.type === 'message_stop') for (const each of stream.blocks.values()) this.#stopBlock(stream, each, author);
  }

  /** The ids of the items that the author's stream made from this block on. */
  streamedFrom(index: number, author: Author): string[] {
    const blocks = [...(this.#streams.get(keyOf(author))?.blocks ?? [])];
    return blocks.flatMap(([at, block]) => (at >= index && (block.part?.itemId ?? block.itemId)) || []);
  }

  #startBlock(stream: Stream, index: number, start: Fields, author: Author): void {
    const kind = proseKindOf(start);
    const block: StreamedBlock = { start, kind, citations: [...asList(start.citations)], text: proseOf(start) };
    stream.blocks.set(index, block);
    if (kind) return this.#showProse(stream, block, author, true);
    stream.prose.break();
    if (isCallBlock(start) && Object.keys(asFields(start.input)).length === 0) {
      this.#writer.writeCall({
        ...author,
        id: start.id,
        name: asText(start.name) ?? '',
        action: serverActionOf(start),
        streaming: true,
      });
      block.itemId = start.id;
    } else if (start.type !== 'compaction') block.itemId = this.#writeOther(stream.prose.id, start, author);
  }

  #addDelta(stream: Stream, index: number, delta: Fields, author: Author): void {
    // Whoever joins in the middle of a block has missed its start.
    if (!stream.blocks.has(index) && (delta.type === 'text_delta' || delta.type === 'thinking_delta')) {
      this.#startBlock(stream, index, { type: delta.type === 'text_delta' ? 'text' : 'thinking' }, author);
    }
    const block = stream.blocks.get(index);
    if (!block) return;
    if (isCallBlock(block.start)) return this.#writer.appendInput(block.start.id, asText(delta.partial_json) ?? '');
    if (delta.citation) block.citations.push(delta.citation);
    block.text += asText(delta.text ?? delta.thinking ?? delta.content) ?? '';
    this.#showProse(stream, block, author, true);
  }

  #stopBlock(stream: Stream, block: StreamedBlock, author: Author): void {
    if (isCallBlock(block.start)) this.#writer.endInput(block.start.id);
    else if (block.start.type !== 'compaction') this.#showProse(stream, block, author, false);
    else
      block.itemId = this.#writeOther(
        stream.prose.id,
        { type: 'compaction', content: block.text || block.start.content },
        author,
      );
  }

  #showProse(stream: Stream, block: StreamedBlock, author: Author, streaming: boolean): void {
    const { kind, text, citations } = block;
    if (!kind) return;
    const isCited = citations.length > 0;
    if (!block.part && kind === 'text' && (!text || (isFiller(text) && !stream.prose.continuesText(isCited)))) return;
    const part = (block.part ??= stream.prose.streamed(kind, stream.counts[kind]++, isCited));
    if (part.isWhole) return;
    cite(part, citations.splice(0));
    if (text.length > part.text.length) part.text = text;
    writePart(this.#writer, part, author, streaming);
  }

  #writeOther(messageId: string, block: Fields, author: Author): string | undefined {
    const name =
      isCallBlock(block) || block.tool_use_id
        ? asText(block.tool_use_id)
        : fingerprint(JSON.stringify(block.type === 'compaction' ? block.type : block));
    return writeBlock(this.#writer, block, author, `${messageId}:${name}`);
  }

  #proseOf(messageId: string): MessageProse {
    let prose = this.#messages.get(messageId);
    if (!prose) this.#messages.set(messageId, (prose = new MessageProse(messageId, this.#writer, this.#joinsAllText)));
    return prose;
  }

  #recentOf(author: Author): Part[] {
    let recent = this.#recent.get(keyOf(author));
    if (!recent) this.#recent.set(keyOf(author), (recent = []));
    return recent;
  }
}
