import { html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import unfold from 'lucide/dist/esm/icons/chevrons-up-down.mjs';
import type { Words } from '../../language/words.js';
import { callsByPlace } from '../../context/enclosing-call.js';
import { placeOf } from '../../context/place.js';
import { restKeyOf } from '../../context/plain-choices.js';
import { icon } from '../icon.js';
import type { Sketch } from '../sketch.js';
import { countIn, rangesIn, type Seekable } from '../text-ranges.js';
import { PieceList } from './piece-list.js';
import { CHARACTERS_PER_LINE, clampedStart, MAX_WHOLE_PIECES, Pieces, type Painter } from './pieces.js';
import { lineSketches, sliceRuns, textOf, type Line } from './runs.js';

/** The part of a text that shows while it is clamped. */
interface Clamp {
  /** A range of pieces. */
  readonly first: number;
  readonly end: number;
  /** A range of lines. */
  readonly fromLine: number;
  readonly toLine: number;
  /** The offset in the text at which it stops, even inside a line. */
  readonly stop: number;
}

/** The first `maxLines` lines, or nothing if that is all of the text. */
function clampToStart(pieces: Pieces, maxLines: number): Clamp | undefined {
  const { lineCount, stop } = clampedStart(pieces.text, maxLines);
  if (stop >= pieces.text.length) return undefined;
  let end = 1;
  while (pieces.at(end).start < stop) end++;
  return { first: 0, end, fromLine: 0, toLine: lineCount, stop };
}

/** The last `maxLines` lines, or nothing if that is all of the text. */
function clampToEnd(pieces: Pieces, maxLines: number): Clamp | undefined {
  const fromLine = Math.max(0, pieces.lineCount - maxLines);
  const earliest = pieces.text.length - maxLines * CHARACTERS_PER_LINE;
  let first = Math.max(0, pieces.count - 1);
  for (let piece; first > 0 && (piece = pieces.at(first)).start > earliest; first--) {
    if (piece.line <= fromLine && !piece.continues) break;
  }
  if (first === 0 && fromLine === 0) return undefined;
  return { first, end: pieces.count, fromLine, toLine: Infinity, stop: Infinity };
}

/** Those of a piece's lines that the clamp lets through. */
function clampLines(lines: Line[], { line, start }: { line: number; start: number }, clamp: Clamp): Line[] {
  let room = clamp.stop - start;
  return lines.slice(Math.max(0, clamp.fromLine - line), clamp.toLine - line).map((shown) => {
    const runs = sliceRuns(shown.runs, 0, room);
    room -= textOf(shown.runs).length;
    return { ...shown, runs };
  });
}

/** Drawing stops for this task once it has made about so many nodes. */
const NODES_AT_ONCE = 1200;
/** How far into the next piece a match may reach, where a line was cut. */
const MATCH_REACH = 500;

interface TextBoxContent {
  readonly text: string;
  readonly painter: Painter;
  /** Clamps the text, if it is a positive number. */
  readonly maxLines?: unknown;
  /** The text is growing: a clamp keeps its end. */
  readonly streaming?: boolean;
  /** So many lines of the text stand side by side, and count as one. */
  readonly linesPerRow?: number;
  readonly wrap?: boolean;
  /** It is a Tab stop even if it does not scroll. */
  readonly takesKeys?: boolean;
  /** The width of the gutter in characters, for a text of so many lines. */
  readonly gutterWidth?: (lines: number) => number;
  readonly label: string;
  readonly copyLabel: string;
  /** Gives the text for the box's own copy button, if it is to have one. */
  readonly copy?: () => string;
}

function wasOpenedAsPlainForm(host: Element): boolean {
  const place = placeOf(host);
  const call = place?.ancestors.map((around) => callsByPlace.get(around)).find(Boolean);
  return Boolean(place && call && place.scope.choices.get(restKeyOf(call.key), place.view));
}

/** One text of any size inside a payload box: clamped until opened, drawn in pieces, searchable and copyable. */
export class TextBox implements ReactiveController, Seekable {
  /** The reader has asked for all of the text. */
  opened = false;
  /** Called when pieces have been drawn, before they are measured. */
  onDraw?: (() => void) | undefined;
  readonly #host: ReactiveElement;
  #pieces = new Pieces();
  readonly #sketches = new Map<number, { readonly key: string; readonly sketches: Sketch[] }>();
  #list?: PieceList;
  #content?: TextBoxContent;
  #clamp?: Clamp;
  #stale = false;
  #drawnNodes = 0;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  get #range(): { first: number; end: number } {
    return this.#clamp ?? { first: 0, end: this.#pieces.count };
  }

  get #scrolls(): boolean {
    return !this.#clamp && this.#pieces.count > MAX_WHOLE_PIECES;
  }

  /** Gives nothing for empty text. */
  render(content: TextBoxContent, words: Words): TemplateResult | typeof nothing {
    const { linesPerRow = 1 } = content;
    if (!this.#content) this.opened ||= wasOpenedAsPlainForm(this.#host);
    if (linesPerRow !== this.#pieces.linesPerRow) this.#pieces = new Pieces(linesPerRow);
    const pieces = this.#pieces;
    const kept = pieces.update(content.text);
    const valid = content.painter === this.#content?.painter ? kept : 0;
    for (const index of this.#sketches.keys()) if (index >= valid) this.#sketches.delete(index);
    this.#content = content;
    this.#stale = true;
    if (!content.text) return nothing;

    const maxLines = Math.min(Math.floor(Number(content.maxLines)), 2000) * linesPerRow;
    const clamp =
      maxLines > 0 && content.maxLines !== Infinity
        ? (content.streaming ? clampToEnd : clampToStart)(pieces, maxLines)
        : undefined;
    this.#clamp = this.opened ? undefined : clamp;
    const isTail = Boolean(content.streaming && maxLines > 0 && !this.opened);
    const wraps = content.wrap || pieces.hasCutLine;
    const hidden = Math.floor((pieces.lineCount - (clamp?.toLine ?? 0)) / linesPerRow);
    this.#list ??= new PieceList(
      (index) => this.#sketch(index),
      () => this.onDraw?.(),
    );
    const gutter = content.gutterWidth?.(pieces.lineCount);
    if (gutter) this.#list.element.style.setProperty('--gutter', `${gutter}ch`);
    return html`<div class="text-box">
      <div
        class="text ${wraps ? 'wraps' : ''} ${this.#scrolls ? 'scrolls' : isTail ? 'tail' : ''}"
        role="group"
        aria-label=${content.label}
        tabindex=${ifDefined(!wraps || content.takesKeys || this.#scrolls || isTail ? 0 : undefined)}
        @scroll=${this.#onScroll}
        @keydown=${this.#onKey}
      >
        ${this.#list.element}
      </div>
      <div class="corner">
        ${
          clamp && isTail
            ? html`<button aria-label=${words.say('showAllText')} aria-expanded="false" @click=${this.#toggle}>
                ${icon(unfold)}
              </button>`
            : nothing
        }
        ${content.copy ? html`<tool-copy .text=${content.copy} .label=${content.copyLabel}></tool-copy>` : nothing}
      </div>
      ${
        clamp && !isTail
          ? html`<button class="more" aria-expanded=${this.opened} @click=${this.#toggle}>
              ${this.opened ? words.say('showLessText') : hidden > 0 ? words.say('moreLines', { count: hidden }) : words.say('showAllText')}
            </button>`
          : nothing
      }
    </div>`;
  }

  hostUpdated(): void {
    if (this.#stale) this.#draw();
  }

  hostConnected(): void {
    // A box that was moved has lost its scroll position.
    if (this.#scrolls) requestAnimationFrame(this.#onScroll);
  }

  countMatches(pattern: RegExp, limit = Infinity): number {
    let count = 0;
    for (let index = 0; index < this.#pieces.count && count < limit; index++) count += this.#countIn(index, pattern);
    return Math.min(count, limit);
  }

  async showMatch(pattern: RegExp, match: number): Promise<Range | undefined> {
    let left = match;
    let index = 0;
    for (let count; index < this.#pieces.count && left >= (count = this.#countIn(index, pattern)); index++)
      left -= count;
    if (index === this.#pieces.count) return undefined;
    const find = (): Range | undefined => {
      const piece = this.#list?.pieceElement(index);
      if (!piece) return undefined;
      // A match may end in the next piece.
      const range = rangesIn([piece, piece.nextSibling ?? new Text()], pattern, left + 1)[left];
      return range && piece.contains(range.startContainer) ? range : undefined;
    };
    if (this.#clamp && (this.#clamp.fromLine > 0 || !find())) await this.open();
    if (this.#scrolls) this.#list?.jumpTo(index);
    else if (!this.#clamp) this.#draw(index + 2);
    const range = find();
    const scroller = this.#list?.element.parentElement;
    if (range && scroller) centre(scroller, range);
    this.#onScroll();
    return range;
  }

  /** The element of each drawn line that has a gutter, by its index in the text. Of a line that was cut, its last part. */
  drawnLines(): Map<number, Element> {
    const lines = new Map<number, Element>();
    for (const index of this.#list?.drawnIndexes.sort((a, b) => a - b) ?? []) {
      const first = Math.max(this.#pieces.at(index).line, this.#clamp?.fromLine ?? 0);
      const elements = this.#list?.pieceElement(index)?.querySelectorAll(':scope > .line');
      elements?.forEach((element, at) => lines.set(first + at, element));
    }
    return lines;
  }

  /** Draws a line that has a gutter, and scrolls to it. */
  async showLine(line: number): Promise<void> {
    if (this.#clamp && !this.drawnLines().has(line)) await this.open();
    if (!this.drawnLines().has(line)) {
      let index = 0;
      while (index + 1 < this.#pieces.count && this.#pieces.at(index + 1).line <= line) index++;
      if (this.#scrolls) this.#list?.jumpTo(index);
      else this.#draw(index + 1);
    }
    this.drawnLines().get(line)?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  }

  async open(): Promise<void> {
    this.opened = true;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
  }

  #countIn(index: number, pattern: RegExp): number {
    const read = (at: number): string => {
      const piece = this.#pieces.at(at);
      return this.#content?.painter.read?.(piece) ?? piece.text;
    };
    const text = read(index);
    const reach = text.endsWith('\n') ? '' : read(index + 1).slice(0, MATCH_REACH);
    return countIn(text + reach, pattern, Infinity, text.length);
  }

  #sketch(index: number): Sketch[] {
    const clamp = this.#clamp;
    const atEdge = clamp && (index === clamp.first || index === clamp.end - 1);
    const key = atEdge ? `${clamp.fromLine} ${clamp.stop}` : '';
    const known = this.#sketches.get(index);
    if (known?.key === key) return known.sketches;
    const piece = this.#pieces.at(index);
    const lines = this.#content!.painter.paint(piece, this.#pieces);
    const sketches = lineSketches(atEdge ? clampLines(lines, piece, clamp) : lines);
    this.#drawnNodes += lines.reduce((sum, { runs, gutter }) => sum + runs.length + (gutter ? 2 : 0), 0);
    if (this.#sketches.size > 2 * MAX_WHOLE_PIECES) this.#sketches.clear();
    this.#sketches.set(index, { key, sketches });
    return sketches;
  }

  /** Draws as much as one task should, and at least the pieces before `needed`. The rest follows. */
  #draw(needed = 0): void {
    this.#stale = false;
    const list = this.#list;
    const scroller = list?.element.parentElement;
    if (!list || !scroller) return;
    if (this.#scrolls) return list.drawScrolled(scroller, this.#pieces.count, Boolean(this.#content?.streaming));
    const { first, end } = this.#range;
    this.#drawnNodes = 0;
    let ready = first;
    while (ready < end && (ready < needed || this.#drawnNodes < NODES_AT_ONCE)) this.#sketch(ready++);
    list.drawRange(first, ready, end);
    if (ready < end) setTimeout(() => this.#draw());
  }

  readonly #onScroll = (): void => this.#list?.onScroll();

  /** A smooth scroll to either end would chase an estimate that keeps changing. */
  readonly #onKey = (event: KeyboardEvent): void => {
    if (!this.#scrolls || (event.key !== 'Home' && event.key !== 'End')) return;
    event.preventDefault();
    if (event.key === 'Home') this.#list?.jumpTo(0);
    else this.#list?.jumpToEnd();
  };

  readonly #toggle = async (): Promise<void> => {
    const box = this.#list?.element.closest('.text-box');
    this.opened = !this.opened;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    // The button that was pressed may have been replaced, or have moved far up the page.
    const button = box?.querySelector<HTMLElement>('button[aria-expanded]');
    button?.focus({ preventScroll: true });
    if (!this.opened) button?.scrollIntoView({ block: 'nearest' });
  };
}

function centre(scroller: Element, range: Range): void {
  const view = scroller.getBoundingClientRect();
  const { top, left, right } = range.getBoundingClientRect();
  scroller.scrollTop += top - view.top - view.height / 2;
  if (left < view.left || right > view.right) scroller.scrollLeft += left - view.left - view.width / 2;
}
