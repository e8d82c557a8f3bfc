import {
  html,
  LitElement,
  nothing,
  type PropertyValues,
  type ReactiveController,
  type ReactiveElement,
  type TemplateResult,
} from 'lit';
import { property } from 'lit/decorators.js';
import { DiffPainter } from '../../content/diff-painter.js';
import { asHunks, DiffRows, SPLIT_WIDTH, unifiedDiff } from '../../content/diff-rows.js';
import { Highlighting } from '../../content/highlight/highlighting.js';
import { TextBox } from '../../content/text-box/text-box.js';
import type { Comments, DiffOrigin } from '../../context/comments.js';
import { Place } from '../../context/place.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { OnDemand } from '../../language/on-demand.js';
import { makeBoxesSearchable } from '../../search/drawn-matches.js';
import { baseStyles } from '../../styles/base.styles.js';
import { payloadStyles, syntaxStyles } from '../../styles/payload.styles.js';
import { hunksOf, type Hunk } from '../../text/hunks.js';
import { shownText } from '../../text/json-text.js';
import { asFields, asText } from '../../text/narrow.js';
import type { Commenting } from './commenting.js';
import { styles } from './tool-diff.styles.js';

const commenting = new OnDemand(() => import('./commenting.js'));

const unmeasured: (() => void)[] = [];

/** Still before the paint, but after the hosts beside it have drawn, so that one layout serves them all. */
function measureSoon(measure: () => void): void {
  if (unmeasured.push(measure) === 1) queueMicrotask(() => unmeasured.splice(0).forEach((each) => each()));
}

/** Tells whether its host is at least so wide, and updates it when that changes. It measures only while `isNeeded` is true. */
class WidthWatch implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #width: number;
  readonly #isNeeded: () => boolean;
  #observer?: ResizeObserver;
  #isWide = false;

  constructor(host: ReactiveElement, width: number, isNeeded: () => boolean) {
    this.#host = host;
    this.#width = width;
    this.#isNeeded = isNeeded;
    host.addController(this);
  }

  isWide(): boolean {
    if (!this.#isNeeded()) {
      this.hostDisconnected();
      return false;
    }
    if (!this.#observer && this.#host.isConnected) {
      measureSoon(this.#measure);
      // A change of height inside the observer's own callback would be reported as a loop.
      this.#observer = new ResizeObserver(() => requestAnimationFrame(this.#measure));
      this.#observer.observe(this.#host);
    }
    return this.#isWide;
  }

  hostConnected(): void {
    if (this.#isNeeded()) this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  readonly #measure = (): void => {
    const { clientWidth } = this.#host;
    if (clientWidth === 0 || clientWidth >= this.#width === this.#isWide) return;
    this.#isWide = !this.#isWide;
    this.#host.requestUpdate();
  };
}

/** A selection keeps to the side on which it starts. */
function chooseSide({ target, currentTarget }: Event): void {
  (currentTarget as HTMLElement).dataset.side = (target as Element).closest('.old') ? 'old' : 'new';
}

/**
 * The changes to one file, highlighted, with the changed words marked.
 *
 * @tagname tool-diff
 * @csspart payload - The box.
 * @cssprop --tb-diff-added-background - The ground of added lines.
 * @cssprop --tb-diff-removed-background - The ground of removed lines.
 * @cssprop --tb-diff-added-word-background - The ground of the words that changed in an added line.
 * @cssprop --tb-diff-removed-word-background - The ground of the words that changed in a removed line.
 */
export class ToolDiff extends LitElement {
  static override styles = [baseStyles, payloadStyles, syntaxStyles, styles];

  /** The old text. */
  @property({ attribute: 'old-text' }) oldText?: string;

  /** The new text. */
  @property({ attribute: 'new-text' }) newText?: string;

  /** The line of the file at which both texts start. Without it their place is not known, and they get no numbers. */
  @property({ type: Number, attribute: 'start-line' }) startLine?: number;

  /** A ready-made diff with the file's real line numbers. It wins over `oldText` and `newText`. */
  @property({ attribute: false }) hunks?: readonly Hunk[];

  /** The file's path, whose extension gives the language. */
  @property() path?: string;

  /** Shows only this many lines until the reader opens the rest. */
  @property({ type: Number, attribute: 'max-lines' }) maxLines?: number;

  /** `split` puts old and new side by side, and `auto` does so when there is room. */
  @property() layout: 'unified' | 'split' | 'auto' = 'unified';

  /** @internal */
  @property({ attribute: false }) origin?: DiffOrigin;

  readonly #place = new Place(this);
  readonly #language = new NearestLanguage(this);
  readonly #box = new TextBox(this);
  readonly #highlighting = new Highlighting(this);
  readonly #widthWatch = new WidthWatch(this, SPLIT_WIDTH, () => this.layout === 'auto');
  #hunks: readonly Hunk[] = [];
  #isNumbered = false;
  #rows = new DiffRows([]);
  #painter = new DiffPainter(this.#rows);
  #comments?: Comments | undefined;
  #commenting?: Commenting | undefined;

  constructor() {
    super();
    makeBoxesSearchable(this.#place, this.#box);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#comments?.listeners.delete(this.#noteComments);
  }

  readonly #noteComments = (): void => {
    if (Boolean(this.#comments?.root) !== Boolean(this.#commenting)) this.requestUpdate();
    else this.#commenting?.refresh();
  };

  #updateCommenting(): void {
    this.#comments?.listeners.delete(this.#noteComments);
    const comments = (this.#comments = this.origin?.comments ?? this.#place.scope.comments);
    if (this.isConnected) comments.listeners.add(this.#noteComments);
    const module = comments.root && commenting.moduleFor(this);
    if (!module) {
      this.#commenting?.stop();
      this.#commenting = undefined;
      return;
    }
    const call = this.#place.ancestors.map(({ host }) => asFields(host)).find(({ key, callId }) => key || callId);
    const callId = asText(call?.key || call?.callId);
    const { words } = this.#language;
    this.#commenting ??= new module.Commenting(this, this.#box);
    this.#commenting.update({ callId, ...this.origin, comments, words, rows: this.#rows, path: this.path ?? '' });
  }

  protected override updated(): void {
    this.#commenting?.refresh();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const isNew = (['hunks', 'oldText', 'newText', 'startLine'] as const).some((name) => changed.has(name));
    if (isNew) {
      const given = asHunks(this.hunks);
      const startLine = Number.isSafeInteger(this.startLine) ? this.startLine : undefined;
      this.#isNumbered = given.length > 0 || startLine !== undefined;
      this.#hunks = given.length > 0 ? given : hunksOf(shownText(this.oldText), shownText(this.newText), startLine);
    }
    const isSplit = this.#widthWatch.isWide() || this.layout === 'split';
    if (isNew || isSplit !== this.#rows.isSplit) this.#rows = new DiffRows(this.#hunks, isSplit, this.#isNumbered);
    const highlight = this.#highlighting.choose(undefined, this.path);
    if (this.#rows !== this.#painter.rows || highlight !== this.#painter.highlight) {
      this.#painter = new DiffPainter(this.#rows, highlight);
    }
    this.#updateCommenting();
  }

  protected override render(): TemplateResult {
    const { words } = this.#language;
    const { text, digits, isSplit } = this.#painter.rows;
    const box = this.#box.render(
      {
        text,
        painter: this.#painter,
        maxLines: this.maxLines,
        linesPerRow: isSplit ? 2 : 1,
        wrap: true,
        takesKeys: Boolean(this.#commenting),
        gutterWidth: () => (digits ? digits + 2 : 1),
        label: words.say('boxDiff'),
        copyLabel: words.say('copyDiff'),
        copy: () => unifiedDiff(this.#hunks, this.#isNumbered),
      },
      words,
    );
    return html`<div
      class="payload ${isSplit ? 'split' : ''} ${this.#commenting ? 'commentable' : ''}"
      part="payload"
      @pointerdown=${chooseSide}
    >
      ${box}${text ? nothing : html`<div class="empty">${words.say('noChanges')}</div>`}${this.#commenting?.footer}
    </div>`;
  }
}
