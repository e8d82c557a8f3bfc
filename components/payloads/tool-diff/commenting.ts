/** Lets the reader choose lines of a diff, and shows the comments under them. Loaded only under a root with `comments`. */
import { html, render, type ReactiveElement } from 'lit';
import plus from 'lucide/dist/esm/icons/message-square-plus.mjs';
import type { DiffRows } from '../../content/diff-rows.js';
import { icon } from '../../content/icon.js';
import type { TextBox } from '../../content/text-box/text-box.js';
import type { Comments, DiffOrigin } from '../../context/comments.js';
import { placeOf } from '../../context/place.js';
import { linesMovedBy } from '../../dom/line-keys.js';
import '../../language/en/review.js';
import type { Words } from '../../language/words.js';
import { linesName } from '../../queries/comments.js';
import { fileKey } from '../../text/paths.js';
import { CommentCard } from './comment-card.js';
import { CommentLines, type Span } from './comment-lines.js';
import { commentingStyles } from './comments.styles.js';

interface Subject extends DiffOrigin {
  readonly comments: Comments;
  readonly rows: DiffRows;
  readonly path: string;
  readonly words: Words;
}

const PAGE_LINES = 20;

/** Ids sort by age. `randomUUID` is missing on plain HTTP. */
const newId = (): string => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36)}`;

const create = (tag: string, className: string): HTMLElement =>
  Object.assign(document.createElement(tag), { className });

/** Of a net change's edits, the last that added or removed one of these lines, or else the last of all. */
function callBehind(edits: NonNullable<DiffOrigin['edits']>, { side, lines }: Span): string | undefined {
  const texts = new Set(lines.map(({ text }) => text));
  const holds = (line: string): boolean => texts.has(line.replace(/\r$/, ''));
  const sign = side === 'old' ? '-' : '+';
  const makers = edits.filter(({ edit }) =>
    edit.diffs.some((diff) =>
      'hunks' in diff
        ? diff.hunks.some((hunk) => hunk.lines.some((line) => line[0] === sign && holds(line.slice(1))))
        : (side === 'old' ? diff.before : diff.after).split('\n').some(holds),
    ),
  );
  return (makers.at(-1) ?? edits.at(-1))?.callId;
}

export class Commenting {
  /** For the foot of the diff: the keys, what is spoken, and comments whose lines are not in it. */
  readonly footer = document.createElement('div');
  readonly #keys = Object.assign(create('p', 'comment-keys'), { id: 'comment-keys' });
  readonly #spoken = Object.assign(create('span', 'spoken'), { ariaLive: 'polite' });
  readonly #button = Object.assign(create('button', 'add-comment'), { tabIndex: -1, hidden: true });
  readonly #host: ReactiveElement;
  readonly #box: TextBox;
  readonly #listening = new AbortController();
  readonly #cards = new Map<string, { readonly card: CommentCard; span?: Span | undefined }>();
  #subject!: Subject;
  #lines!: CommentLines;
  #rowsByElement = new Map<Element, number>();
  /** The rows at which a choice of lines began, and where it is now. */
  #from = -1;
  #to = -1;
  #buttonRow = -1;
  #isDragging = false;
  /** The new comment whose lines Shift and a click, or a second tap, extend. */
  #draftId = '';

  constructor(host: ReactiveElement, box: TextBox) {
    this.#host = host;
    this.#box = box;
    const root = host.shadowRoot!;
    const sheet = commentingStyles.styleSheet!;
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    render(html`${icon(plus)}`, this.#button);
    this.footer.append(this.#keys, this.#spoken);
    const options = { signal: this.#listening.signal, capture: true };
    root.addEventListener('pointerdown', (event) => this.#onPress(event as PointerEvent), options);
    root.addEventListener('pointermove', (event) => this.#onMove(event as PointerEvent), options);
    root.addEventListener('click', (event) => this.#onClick(event as MouseEvent), options);
    root.addEventListener('keydown', (event) => this.#onKey(event as KeyboardEvent), options);
    root.addEventListener('focusin', ({ target }) => target === this.#text && this.#onFocus(), options);
    root.addEventListener('focusout', () => this.#mark(false), options);
    host.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'touch' || this.#offer(-1), {
      signal: options.signal,
    });
    box.onDraw = () => this.#seat();
  }

  get #text(): HTMLElement | null {
    return this.#host.renderRoot.querySelector('.text');
  }

  get #chosen(): Span | undefined {
    return this.#lines.between(this.#from, this.#to);
  }

  /** Called before the diff is drawn. */
  update(subject: Subject): void {
    if (subject.rows !== this.#subject?.rows) {
      this.#lines = new CommentLines(subject.rows);
      this.#from = this.#to = -1;
      this.#button.hidden = true;
    }
    if (subject.comments !== this.#subject?.comments) this.#dropCards(() => true);
    this.#subject = subject;
    this.#keys.textContent = subject.words.say('commentKeys');
  }

  stop(): void {
    this.#listening.abort();
    this.#box.onDraw = undefined;
    this.#dropCards(() => true);
    this.#mark(false);
    this.#button.remove();
    this.#text?.removeAttribute('aria-describedby');
  }

  /** Shows the comments as they are now. */
  refresh(): void {
    const { comments, edits, callId, path, hasSiblings, words } = this.#subject;
    const place = comments.root && placeOf(comments.root);
    const cwd = place?.view.cwd ?? place?.scope.shown.transcript?.cwd;
    const paths = new Set([path, ...(edits ?? []).map(({ edit }) => edit.path)].map((each) => fileKey(each, cwd)));
    const shown = new Set<string>();
    for (const comment of new Map([...comments.list, ...comments.drafts.values()].map((c) => [c.id, c])).values()) {
      const isOwn = Boolean(edits) || comment.callId === callId;
      if (!(isOwn || !comment.callId || !callId) || !paths.has(fileKey(comment.path, cwd))) continue;
      const isOnlyPlace = isOwn && !hasSiblings;
      const span = this.#lines.find(comment, isOnlyPlace);
      if (!span && !(isOnlyPlace && (edits || callId))) continue;
      const card = this.#cards.get(comment.id)?.card ?? new CommentCard(comments, () => this.#leave(comment.id));
      this.#cards.set(comment.id, { card, span });
      card.draw(comment, span && { ...comment, ...this.#lines.placeOf(span) }, words);
      shown.add(comment.id);
    }
    const hasCards = this.#cards.size > 0;
    this.#dropCards((id) => !shown.has(id));
    // Comments stand among lines of code, and would inherit their typeface.
    if (shown.size && !this.#host.style.getPropertyValue('--prose-font'))
      this.#host.style.setProperty('--prose-font', getComputedStyle(this.#host).fontFamily);
    this.#text?.setAttribute('aria-describedby', this.#keys.id);
    // Every diff is told of each key that is typed in any of them.
    if (hasCards || this.#rowsByElement.size === 0) this.#seat();
  }

  #dropCards(isGone: (id: string) => boolean): void {
    for (const [id, { card }] of this.#cards) {
      if (!isGone(id)) continue;
      card.element.remove();
      this.#cards.delete(id);
    }
  }

  /** Puts each card under its last line, if that is drawn. One that is in its place is not moved, and so keeps the focus. */
  #seat(): void {
    const elements = this.#box.drawnLines();
    this.#rowsByElement = new Map([...elements].map(([row, element]) => [element, row]));
    const lastAfter = new Map<Element, Element>();
    for (const { card, span } of this.#cards.values()) {
      const row = span?.lines.at(-1)!.row;
      const line = row === undefined ? this.#spoken : elements.get(this.#lines.rows.isSplit ? row | 1 : row);
      const previous = line && (lastAfter.get(line) ?? line);
      if (!previous) card.element.remove();
      else if (previous.nextElementSibling !== card.element) {
        const { hasFocus } = card;
        previous.after(card.element);
        if (hasFocus) card.focus();
      }
      if (line) lastAfter.set(line, card.element);
    }
    this.#mark();
  }

  #mark(showsChoice = this.#isDragging || this.#text?.matches(':focus-visible')): void {
    const rowsOf = (span: Span | undefined): number[] => span?.lines.map(({ row }) => row) ?? [];
    const cards = [...this.#cards];
    const commented = new Set(cards.flatMap(([, { span }]) => rowsOf(span)));
    const drafted = cards.flatMap(([id, { span }]) => (this.#subject.comments.drafts.has(id) ? rowsOf(span) : []));
    const chosen = new Set([...drafted, ...rowsOf(showsChoice ? this.#chosen : undefined)]);
    for (const [element, row] of this.#rowsByElement) {
      element.toggleAttribute('data-commented', commented.has(row));
      element.toggleAttribute('data-chosen', chosen.has(row));
      element.toggleAttribute('data-current', row === this.#to);
    }
  }

  #leave(id: string): void {
    const row = this.#cards.get(id)?.span?.lines.at(-1)?.row;
    if (row !== undefined) this.#from = this.#to = row;
    this.#text?.focus({ preventScroll: true });
  }

  /** Opens the field for the chosen lines. With `extend`, it is the open one that moves to them. */
  #begin(extend = false): void {
    const span = this.#chosen;
    if (!span) return;
    const { comments, path, edits } = this.#subject;
    const open = extend ? comments.drafts.get(this.#draftId) : undefined;
    for (const { id, text } of comments.drafts.values()) if (!text.trim()) comments.drafts.delete(id);
    const callId = edits ? callBehind(edits, span) : this.#subject.callId;
    const id = (this.#draftId = open?.id ?? newId());
    comments.drafts.set(id, {
      id,
      path,
      ...this.#lines.placeOf(span),
      text: open?.text ?? '',
      ...(callId && { callId }),
    });
    placeOf(this.#host)?.scope.following?.pause();
    comments.notify();
    this.#offer(-1);
    const card = this.#cards.get(id)?.card;
    card?.focus();
    card?.element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  }

  #rowAt(target: EventTarget | null): number {
    if (!(target instanceof Element)) return -1;
    if (this.#button.contains(target)) return this.#buttonRow;
    const row = this.#rowsByElement.get(target.closest('.line') ?? target) ?? -1;
    return this.#lines.sideOf(row) ? row : -1;
  }

  /** Shows the button by a row's number, or hides it. */
  #offer(row: number): void {
    const [button, text] = [this.#button, this.#text];
    if (row === this.#buttonRow && !button.hidden) return;
    const gutter = this.#box.drawnLines().get(row)?.querySelector('.gutter');
    const span = this.#lines.between(row, row);
    this.#buttonRow = row;
    button.hidden = !gutter || !span;
    if (!gutter || !span || !text) return;
    const [box, { top, right, height }] = [text.getBoundingClientRect(), gutter.getBoundingClientRect()];
    button.style.top = `${top - box.top + text.scrollTop + height / 2 - 12}px`;
    button.style.left = `${right - box.left}px`;
    button.ariaLabel = button.title = this.#subject.words.say('commentOn', { lines: this.#nameOf(span) });
    if (button.parentNode !== text) text.append(button);
  }

  #nameOf(span: Span): string {
    return linesName({ path: this.#subject.path, ...this.#lines.placeOf(span) }, this.#subject.words);
  }

  #onPress(event: PointerEvent): void {
    const row = this.#rowAt(event.target);
    if (row < 0 || event.button !== 0) return;
    const isOnHandle = (event.target as Element).closest('.gutter, .add-comment');
    const isTouch = event.pointerType === 'touch';
    const hasDraft = this.#subject.comments.drafts.has(this.#draftId);
    const extend = this.#from >= 0 && (event.shiftKey || (isTouch && hasDraft));
    if (!isOnHandle) {
      if (!hasDraft) this.#from = this.#to = row;
      return;
    }
    // Neither text is selected nor the focus moved.
    event.preventDefault();
    [this.#from, this.#to, this.#isDragging] = [extend ? this.#from : row, row, true];
    const ended = new AbortController();
    const end = ({ type }: Event): void => {
      ended.abort();
      this.#isDragging = false;
      if (type === 'pointerup') this.#begin(extend);
      else this.#mark();
    };
    for (const type of ['pointerup', 'pointercancel']) window.addEventListener(type, end, { signal: ended.signal });
    this.#mark();
  }

  #onMove({ target, clientX, clientY, buttons }: PointerEvent): void {
    if (!this.#isDragging) return buttons ? undefined : this.#offer(this.#rowAt(target));
    // A touch keeps its first target.
    const row = this.#rowAt(this.#host.shadowRoot!.elementFromPoint(clientX, clientY));
    if (row < 0 || row === this.#to) return;
    this.#to = row;
    this.#mark();
  }

  /** A tap on a line offers the button. Assistive software presses that with no pointer. */
  #onClick({ target, detail }: MouseEvent): void {
    const row = this.#rowAt(target);
    if (row < 0) return;
    const isOnHandle = (target as Element).closest('.gutter, .add-comment');
    if (!isOnHandle) return this.#offer(row);
    if (detail > 0) return;
    this.#from = this.#to = row;
    this.#begin();
  }

  #onFocus(): void {
    if (this.#to < 0) {
      const firstChange = this.#lines.rows.lines.findIndex((line) => /^[+-]/.test(line));
      this.#from = this.#to = firstChange;
    }
    this.#mark();
  }

  /** The row so many lines on, or the last one that way. Side by side, it keeps to its side. */
  #rowAfter(count: number): number {
    const { lines, isSplit } = this.#lines.rows;
    const step = Math.sign(count) * (isSplit ? 2 : 1);
    let found = this.#to;
    for (let row = found + step, left = Math.abs(count); left > 0 && row >= 0 && row < lines.length; row += step) {
      if (this.#lines.sideOf(row)) [found, left] = [row, left - 1];
    }
    return found;
  }

  /** The nearest line on the other side. */
  #rowOpposite(): number {
    const { length } = this.#lines.rows.lines;
    for (let away = 0, row = this.#to ^ 1; away < length; away += 2)
      for (const near of [row - away, row + away]) if (this.#lines.sideOf(near)) return near;
    return this.#to;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.target !== this.#text || event.altKey || event.ctrlKey || event.metaKey) return;
    const { key, shiftKey } = event;
    const count = linesMovedBy(key, PAGE_LINES);
    const crosses = this.#lines.rows.isSplit && key === (this.#to % 2 ? 'ArrowLeft' : 'ArrowRight');
    if (!count && !crosses && key !== 'Enter') return;
    event.preventDefault();
    event.stopPropagation();
    this.#onFocus();
    if (key !== 'Enter') {
      this.#to = count ? this.#rowAfter(count) : this.#rowOpposite();
      if (!shiftKey || crosses) this.#from = this.#to;
    }
    void this.#box.showLine(this.#to).then(() => (key === 'Enter' ? this.#begin() : this.#announce()));
  }

  #announce(): void {
    const span = this.#chosen;
    this.#mark(true);
    this.#spoken.textContent = span
      ? `${this.#nameOf(span)}: ${this.#lines.rows.lines[this.#to]?.replace(/^=/, '')}`
      : '';
  }
}
