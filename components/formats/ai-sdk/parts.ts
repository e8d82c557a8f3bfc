/** What the AI SDK's stream chunks and message parts have in common. */
import { mediaAt, textOf, toContent } from '../../model/content-blocks.js';
import type { ContentBlock } from '../../model/items.js';
import { asFields, asText, withoutGaps, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';

export function attachmentOf(part: Fields): ContentBlock | undefined {
  if (part.type === 'file') return mediaAt(asText(part.url), asText(part.mediaType), asText(part.filename));
  if (part.type !== 'source-url' && part.type !== 'source-document') return undefined;
  return withoutGaps({ type: 'source', url: asText(part.url), title: asText(part.title ?? part.filename) });
}

export function writeOutput(writer: TranscriptWriter, callId: string, { output, preliminary }: Fields): void {
  // An MCP tool's output wraps its blocks, and reports a failure there.
  const { content, isError } = asFields(output);
  const isMcp =
    Array.isArray(content) && content.length > 0 && content.every((block) => typeof asFields(block).type === 'string');
  const value = isMcp ? content : output;
  if (preliminary === true) writer.setProgress(callId, { output: textOf(toContent(value)) });
  else writer.addResult(callId, { content: value, error: isMcp && isError === true });
}

export function writeDenial(writer: TranscriptWriter, callId: string, reason?: string): void {
  writer.addResult(callId, {
    content: reason ?? writer.calls.get(callId)?.approval?.reason,
    error: true,
    status: 'denied',
  });
}

/** Names a message's parts by their kind and order, which are the same in the stream and in the message made from it. */
export class PartNames {
  readonly messageId: string;
  readonly #counts: Map<string, number>;
  #attachments?: { readonly id: string; readonly blocks: ContentBlock[] };

  constructor(messageId: string, counts?: ReadonlyMap<string, number>) {
    this.messageId = messageId;
    this.#counts = new Map(counts);
  }

  get isUnused(): boolean {
    return this.#counts.size === 0;
  }

  copy(): PartNames {
    return new PartNames(this.messageId, this.#counts);
  }

  next(kind: string): string {
    const count = this.#counts.get(kind) ?? 0;
    this.#counts.set(kind, count + 1);
    this.#attachments = undefined;
    return `${this.messageId}:${kind}:${count}`;
  }

  /** Sources and files in a row are one item. Returns its id. */
  attach(writer: TranscriptWriter, block: ContentBlock): string {
    const attachments = this.#attachments ?? { id: this.next('attachments'), blocks: [] };
    this.#attachments = attachments;
    attachments.blocks.push(block);
    writer.writeMessage({ id: attachments.id, text: '', attachments: attachments.blocks });
    return attachments.id;
  }

  forData({ type, id }: Fields): string {
    return typeof id === 'string' ? `${this.messageId}:${asText(type)}:${id}` : this.next('data');
  }
}
