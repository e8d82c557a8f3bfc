import type { ReactiveControllerHost } from 'lit';
import type { Links } from 'marked';
import type { SourceBlock } from '../../model/items.js';
import { withoutEscapes } from '../../text/ansi.js';
import { shownText } from '../../text/json-text.js';
import { ExtensionWatch } from '../extensions.js';
import { beginsWith, SketchedElement, sketch, type Sketch } from '../sketch.js';
import { withCitations } from '../../queries/markdown/citations.js';
import { cjkEmphasis, MAY_BE_CJK } from '../../queries/markdown/lex.js';
import type { FileSettings } from '../../queries/markdown/file-links.js';
import { isSameValue } from '../../text/same-value.js';
import { withWrittenEnds } from './line-ends.js';
import { entityDecoder, REFERENCE } from '../../queries/markdown/entities.js';
import { MarkdownReader } from './markdown-reader.js';
import { typedSketches } from './leaf-sketches.js';

/** A long text is drawn over several tasks. Reading stops early, because laying out what was read costs more. */
const MILLISECONDS_AT_ONCE = 6;
/** An ordinary answer is always drawn in one go. */
const SHORT_TEXT = 16_000;
const WRAPPED_AT_ONCE = 8;
/** What is fetched only for a text that holds its sign. */
const ON_DEMAND = [
  [cjkEmphasis, MAY_BE_CJK],
  [entityDecoder, REFERENCE],
] as const;
/** A sign may be split between two pieces of a stream. */
const LONGEST_SIGN = 34;

function wrap(parts: readonly Sketch[], className: string, streaming: boolean): Sketch[] {
  const drawn = parts.slice(0, WRAPPED_AT_ONCE);
  for (let start = WRAPPED_AT_ONCE; start < parts.length; start += WRAPPED_AT_ONCE) {
    const end = start + WRAPPED_AT_ONCE;
    drawn.push(
      sketch('div', parts.slice(start, end), streaming && end < parts.length ? `${className} passed` : className),
    );
  }
  return drawn;
}

/** The browser visits every sibling of a block that grows, so all but the first blocks are wrapped, and wrapped again. */
const wrapInGroups = (blocks: readonly Sketch[], streaming: boolean): Sketch[] =>
  wrap(wrap(blocks, 'stretch', streaming), 'stretch long', streaming);

export interface MarkdownOptions extends FileSettings {
  /** Draws the text as it was typed, with only its code and links marked up. */
  readonly plain?: boolean;
  /** The message's sources. Each gets its place in this list, from 1, as a mark wherever it is cited. */
  readonly sources?: readonly SourceBlock[];
}

type CodeBox = HTMLElement & { content?: string; source?: string | (() => string) };

const isSameSource = (a: SourceBlock, b?: SourceBlock): boolean =>
  a.url === b?.url && a.title === b?.title && a.text === b?.text;

/** Draws Markdown for a host that has `markdownStyles`. Nothing is ever parsed as HTML. */
export class MarkdownView {
  readonly #host: ReactiveControllerHost;
  readonly #extensions: ExtensionWatch;
  #sketched?: SketchedElement;
  #reader?: MarkdownReader;
  #sources: readonly SourceBlock[] = [];
  #files: FileSettings = {};
  #content = '';
  /** The content as it is read: with its citations, and without escapes. */
  #text = '';
  #streaming = false;
  #hasUnreadText = false;
  /** The text is being read a second time. What is drawn stays until that is done. */
  #rereading = false;
  /** What the text needs and was read without, because it had not arrived. */
  readonly #awaited = new Set<unknown>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#extensions = new ExtensionWatch(host);
  }

  /** Returns the same node each time, for the host's template. */
  render(given: string, streaming: boolean, options: MarkdownOptions = {}): unknown {
    const content = shownText(given);
    const element = this.#draw(content, streaming, options);
    this.#content = content;
    if (content.includes('\r')) this.#copyAsWritten(element);
    return element;
  }

  #copyAsWritten(element: HTMLElement): void {
    const boxesIn = (): CodeBox[] => [...element.querySelectorAll<CodeBox>('tool-code')];
    for (const box of boxesIn()) {
      box.source ??= () => {
        const boxes = boxesIn();
        const codes = boxes.map(({ content = '' }) => content);
        return withWrittenEnds(codes, this.#content)[boxes.indexOf(box)] ?? '';
      };
    }
  }

  #draw(
    content: string,
    streaming: boolean,
    { plain, sources = [], cwd, pathLinks, isWebPage }: MarkdownOptions,
  ): HTMLElement {
    const files = { cwd, pathLinks, isWebPage };
    const sketched = (this.#sketched ??= new SketchedElement('markdown'));
    const hasNewSource = this.#sources.some((source, index) => !isSameSource(source, sources[index]));
    if (this.#extensions.takeChange() || hasNewSource || plain || !isSameValue(files, this.#files))
      this.#forgetReading();
    this.#files = files;
    if (plain) {
      sketched.draw(typedSketches(withoutEscapes(content)));
      return sketched.element;
    }
    this.#sources = sources;
    const text = withoutEscapes(withCitations(content, sources));
    this.#fetchNeeded(text, streaming);
    if (text === this.#text && streaming === this.#streaming && !this.#hasUnreadText) return sketched.element;
    this.#feed(text, streaming, content);
    this.#read(text, streaming);
    if (!(this.#rereading &&= this.#hasUnreadText))
      sketched.draw(wrapInGroups(this.#reader?.sketches ?? [], streaming));
    if (this.#hasUnreadText) setTimeout(() => this.#host.requestUpdate());
    this.#text = text;
    this.#streaming = streaming;
    return sketched.element;
  }

  #fetchNeeded(text: string, streaming: boolean): void {
    for (const [needed, sign] of ON_DEMAND) {
      if (needed.module) {
        if (this.#awaited.delete(needed)) this.#forgetReading();
        continue;
      }
      const seen = streaming && beginsWith(text, this.#text) ? Math.max(0, this.#text.length - LONGEST_SIGN) : 0;
      if (text.slice(seen).search(sign) >= 0) this.#awaited.add(needed);
      if (this.#awaited.has(needed)) needed.moduleFor(this.#host);
    }
  }

  #forgetReading(): void {
    this.#reader = undefined;
    this.#hasUnreadText = true;
  }

  #feed(text: string, streaming: boolean, content: string): void {
    // Text that was finished has been read to its end, so even an addition to it starts afresh.
    const goesOn = this.#streaming ? beginsWith(text, this.#text) : !streaming && text === this.#text;
    if (this.#reader && goesOn) this.#reader.append(text.slice(this.#text.length));
    else this.#restart(text, this.#content !== '' && beginsWith(content, this.#content));
  }

  #restart(text: string, keepsDrawing: boolean, links = Object.create(null) as Links): void {
    this.#rereading = keepsDrawing;
    this.#reader = new MarkdownReader({ links, sources: [], files: this.#files });
    this.#reader.append(text.replace(/^\ufeff/, ''));
  }

  #read(text: string, streaming: boolean): void {
    const deadline = text.length <= SHORT_TEXT ? Infinity : performance.now() + MILLISECONDS_AT_ONCE;
    do {
      const reader = this.#reader!;
      reader.references.sources = this.#sources;
      this.#hasUnreadText = reader.step(streaming);
      if (!this.#hasUnreadText && !streaming && reader.references.missed) {
        this.#restart(text, this.#text !== '', reader.references.links);
        this.#hasUnreadText = true;
      }
    } while (this.#hasUnreadText && performance.now() < deadline);
  }
}
