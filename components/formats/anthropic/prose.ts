import type { Circumstances, SourceBlock } from '../../model/items.js';
import type { Author } from '../../model/nesting.js';
import { asFields, asList, asText, withoutGaps, type Fields } from '../../text/narrow.js';
import type { TranscriptWriter } from '../../model/writer.js';

/** Who wrote a block, when, and with which model. */
export type Origin = Author & Circumstances;

export type ProseKind = 'text' | 'thinking';

/** One block of text or thinking. Blocks that citations split apart share an item, each after its `prefix`. */
export interface Part {
  readonly kind: ProseKind;
  readonly itemId: string;
  readonly prefix: string;
  readonly sources: SourceBlock[];
  readonly isCited: boolean;
  text: string;
  /** The block has come whole, and not only as deltas. */
  isWhole: boolean;
}

export const proseKindOf = ({ type }: Fields): ProseKind | undefined =>
  type === 'text' ? type : type === 'thinking' || type === 'redacted_thinking' ? 'thinking' : undefined;

export function proseOf(block: Fields): string {
  const text = block.thinking ?? block.text;
  return typeof text === 'number' ? String(text) : (asText(text) ?? '');
}

export const isFiller = (text: string): boolean => !text.trim() || text === '(no content)';

const startsAlike = (a: string, b: string): boolean => a.startsWith(b.slice(0, 16)) || b.startsWith(a.slice(0, 16));

export function writePart(writer: TranscriptWriter, part: Part, origin: Origin, streaming: boolean): void {
  const fields = { id: part.itemId, text: part.prefix + part.text, streaming, ...origin };
  if (part.kind === 'thinking') writer.writeThinking(fields);
  else writer.writeMessage({ attachments: streaming ? undefined : part.sources, ...fields });
}

function withQuotation(known: string | undefined, quoted = ''): string | undefined {
  const line = quoted.replace(/\s+/g, ' ').trim();
  return known?.includes(line) ? known : [known, line].filter(Boolean).join(' … ') || undefined;
}

/**
 * Lists the sources of a part whose text is complete. A page is listed once, with all that is quoted from it, and a
 * document once for each quotation.
 */
export function cite({ sources, prefix, text: passage }: Part, citations: unknown): void {
  const end = prefix.length + passage.trimEnd().length;
  for (const citation of asList(citations).map(asFields)) {
    const url = asText(citation.url ?? citation.source);
    const title = asText(citation.title ?? citation.document_title);
    const text = asText(citation.cited_text);
    if (!(url ?? title ?? text)) continue;
    const index = sources.findIndex((each) => (url ? each.url === url : each.text === text && each.title === title));
    const known = sources[index];
    sources[known ? index : sources.length] = withoutGaps({
      type: 'source',
      url,
      title: known?.title ?? title,
      text: url ? withQuotation(known?.text, text) : text,
      citedAt: [...new Set(known?.citedAt).add(end)],
    });
  }
}

/** The prose of one message, which may come as deltas, then whole, and then all over again. */
export class MessageProse {
  readonly id: string;
  readonly #writer: TranscriptWriter;
  readonly #joinsAllText: boolean;
  readonly #parts: Part[] = [];
  readonly #counts = { text: 0, thinking: 0 };
  readonly #byPrint = new Map<string, Part>();
  /** A short name for each text that has come whole. */
  readonly #textNumbers = new Map<string, number>();
  #last?: Part;

  constructor(id: string, writer: TranscriptWriter, joinsAllText: boolean) {
    this.id = id;
    this.#writer = writer;
    this.#joinsAllText = joinsAllText;
  }

  get itemIds(): string[] {
    return this.#parts.map(({ itemId }) => itemId);
  }

  /** A block of another kind stands between this text and the next. */
  break(): void {
    this.#last = undefined;
  }

  continuesText(isCited: boolean): boolean {
    return this.#last?.kind === 'text' && (this.#joinsAllText || isCited || this.#last.isCited);
  }

  /** The block of this kind with this number, counted from 0. */
  streamed(kind: ProseKind, ordinal: number, isCited: boolean): Part {
    const known = ordinal < this.#counts[kind] ? this.#parts.filter((part) => part.kind === kind)[ordinal] : undefined;
    return (this.#last = known ?? this.#create(kind, isCited));
  }

  /** `place` tells equal blocks apart where they may be meant to be two. `drafts` came with no message id. */
  whole(block: Fields, kind: ProseKind, place: string, drafts: readonly Part[]): Part | undefined {
    const text = proseOf(block);
    const isCited = asList(block.citations).length > 0;
    const joins = kind === 'text' && this.continuesText(isCited);
    if (kind === 'text' && isFiller(text) && !(joins && text && !text.trim())) return undefined;
    const mayRecur = this.#joinsAllText || joins || isCited || !text;
    if (!this.#textNumbers.has(text)) this.#textNumbers.set(text, this.#textNumbers.size);
    const print = `${kind}${this.#textNumbers.get(text)}`;
    const placed = `${print} ${text ? place : asText(block.signature ?? block.data) || place}`;
    const isOpen = (part: Part): boolean => !part.isWhole && part.kind === kind;
    const isDraft = (part: Part): boolean => isOpen(part) && startsAlike(part.text, text);
    const part =
      this.#byPrint.get(placed) ??
      (mayRecur ? undefined : this.#byPrint.get(print)) ??
      this.#parts.slice(-64).find(isDraft) ??
      drafts.find(isDraft) ??
      (this.#last && isOpen(this.#last) ? this.#last : this.#create(kind, isCited, text));
    this.#byPrint.set(placed, part).set(print, part);
    cite(Object.assign(part, { text, isWhole: true }), block.citations);
    return (this.#last = part);
  }

  #create(kind: ProseKind, isCited: boolean, wholeText?: string): Part {
    const before = kind === 'text' && this.continuesText(isCited) ? this.#last : undefined;
    let itemId: string;
    do itemId = `${this.id}:${kind}:${this.#counts[kind]++}`;
    while (!before && wholeText && this.#holdsOtherText(itemId, wholeText));
    const part = {
      kind,
      itemId: before?.itemId ?? itemId,
      prefix: before ? before.prefix + before.text : '',
      sources: before?.sources ?? [],
      isCited,
      text: '',
      isWhole: false,
    };
    this.#parts.push(part);
    return part;
  }

  /** A transcript that was saved in the middle of a message holds blocks that this reader never saw. */
  #holdsOtherText(itemId: string, text: string): boolean {
    const item = this.#writer.item(itemId);
    return item !== undefined && 'text' in item && !(item.text.startsWith(text) || text.startsWith(item.text));
  }
}
