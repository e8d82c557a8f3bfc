import type { Links, MarkedToken, Token } from 'marked';
import { sketch, type ElementSketch, type Sketch } from '../sketch.js';
import { lex, type Block } from './lex.js';
import { rejoin, splitBlock } from './long-blocks.js';
import { OpenFence } from './open-fence.js';
import { blockSketches, codeSketch } from './token-sketches.js';
import { withoutUndecidedEnd } from './unfinished.js';

/** How much source is lexed at once, and how far that grows for a block that cannot be divided. */
const WINDOW = 4000;
const MAX_WINDOW = 32_000;
/** A streaming block is divided once it is this long. */
const LONG_BLOCK = 1500;
/** Past either limit the remainder is plain text. Fenced code does not count. */
const MAX_CHARACTERS = 500_000;
const MAX_NODES = 40_000;

const nodesIn = (drawn: Sketch): number =>
  typeof drawn === 'string' ? 1 : (drawn.children ?? []).reduce((sum: number, part) => sum + nodesIn(part), 1);

function endsInFence(token: MarkedToken | undefined): boolean {
  if (token?.type === 'code') return !token.codeBlockStyle && !/\n\s*(?:```|~~~)[`~]*\n+$/.test(token.raw.slice(-200));
  const inside = token?.type === 'list' ? token.items.at(-1)?.tokens : token?.type === 'blockquote' ? token.tokens : [];
  const last = inside?.findLast(({ type }) => type !== 'space');
  return last !== undefined && endsInFence(last as MarkedToken);
}

/** Reads Markdown as it arrives. Finished blocks are set aside, so the work for each addition is bounded. */
export class MarkdownReader {
  /** The link definitions met so far. */
  readonly links: Links;
  /** A definition came after blocks that may have needed it. */
  missedLinks = false;
  readonly #finished: ElementSketch[] = [];
  /** The finished start of the block that `#rest` goes on with. */
  #started?: ElementSketch;
  #fence?: OpenFence;
  #tail: ElementSketch[] = [];
  #rest = '';
  #afterReturn = false;
  #characters = 0;
  #nodes = 0;

  constructor(links: Links = Object.create(null) as Links) {
    this.links = links;
  }

  get sketches(): ElementSketch[] {
    const [next, ...others] = this.#tail;
    return this.#finished.concat(this.#started ? [...rejoin(this.#started, next), ...others] : this.#tail);
  }

  append(text: string): void {
    if (!text) return;
    const added = this.#afterReturn && text[0] === '\n' ? text.slice(1) : text;
    this.#afterReturn = text.endsWith('\r');
    this.#rest += added.includes('\r') ? added.replace(/\r\n?/g, '\n') : added;
  }

  /** Does a bounded amount of work, and says whether there is more to do. */
  step(streaming: boolean): boolean {
    this.#tail = [];
    if (this.#characters > MAX_CHARACTERS || this.#nodes > MAX_NODES) {
      this.#tail = [codeSketch(this.#rest, '', streaming, true)];
      return false;
    }
    if (this.#fence ?? this.#openFence()) return this.#readFence(streaming);
    for (let size = WINDOW; ; size *= 2) {
      const whole = this.#rest.length <= size;
      const source = this.#rest.slice(0, size);
      const shown = whole && streaming ? withoutUndecidedEnd(source, false) : source;
      const blocks = lex(shown, this.links, whole && streaming);
      if (whole && !streaming) {
        this.#finish(blocks, '');
        return false;
      }
      if (this.#finishBeforeLast(blocks, shown) || this.#divide(blocks, source)) return true;
      if (whole) {
        const inFence = endsInFence(blocks.at(-1)?.token as MarkedToken | undefined);
        const tail = inFence ? lex(withoutUndecidedEnd(source, true), this.links) : blocks;
        this.#tail = blockSketches(
          tail.map(({ token }) => token),
          true,
        );
        return false;
      }
      if (size >= MAX_WINDOW) return this.#cut(source);
    }
  }

  #openFence(): OpenFence | undefined {
    this.#fence = OpenFence.at(this.#rest);
    if (this.#fence) this.#rest = this.#rest.slice(this.#fence.openerLength);
    return this.#fence;
  }

  #readFence(streaming: boolean): boolean {
    const fence = this.#fence!;
    const { rest, closed } = fence.take(this.#rest, streaming);
    this.#rest = rest;
    if (closed) {
      this.#add([fence.sketch(false)]);
      this.#fence = undefined;
      this.#nodes += 20;
    } else this.#tail = [fence.sketch(true)];
    return closed;
  }

  /** A block is finished once the first line of the next one is complete. */
  #finishBeforeLast(blocks: Block[], source: string): boolean {
    const lastBreak = source.lastIndexOf('\n');
    const next = blocks.findLastIndex(({ start }) => start < lastBreak || source.length - start > 200);
    const start = blocks[next]?.start ?? (source.trim() ? 0 : lastBreak);
    if (start <= 0) return false;
    this.#finish(blocks.slice(0, Math.max(next, 0)), this.#rest.slice(start));
    return true;
  }

  #divide(blocks: Block[], source: string): boolean {
    if (source.length < LONG_BLOCK || blocks.length !== 1) return false;
    const [block, another] = lex(source, this.links);
    const split = block && !another ? splitBlock(block.token, source) : undefined;
    if (!split || split.rest.length >= source.length) return false;
    this.#finish([{ token: split.finished, start: 0 }], split.rest + this.#rest.slice(source.length));
    this.#started = this.#finished.pop();
    return true;
  }

  /** Ends a block that is too long to read whole and has no place to divide it. */
  #cut(source: string): boolean {
    const end = source.lastIndexOf('\n') + 1;
    if (end > 0) this.#finish(lex(source.slice(0, end), this.links), this.#rest.slice(end));
    else {
      this.#add([sketch('p', [source])]);
      this.#finish([], this.#rest.slice(source.length));
    }
    return true;
  }

  #finish(blocks: Block[], rest: string): void {
    const tokens: Token[] = blocks.map(({ token }) => token);
    for (const token of tokens as MarkedToken[]) {
      if (token.type !== 'def') continue;
      this.links[token.tag] = token;
      this.missedLinks ||= this.#characters > 0;
    }
    this.#characters += this.#rest.length - rest.length;
    this.#rest = rest;
    this.#add(blockSketches(tokens));
  }

  #add(sketches: ElementSketch[]): void {
    for (const added of sketches) this.#nodes += nodesIn(added);
    if (this.#started) this.#finished.push(...rejoin(this.#started, sketches.shift()));
    this.#finished.push(...sketches);
    this.#started = undefined;
  }
}
