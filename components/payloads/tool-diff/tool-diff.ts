import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { asHunks, DiffPainter, DiffRows, unifiedDiff } from '../../content/diff-painter.js';
import { hunksOf, type Hunk } from '../../text/hunks.js';
import { languageOf } from '../../content/highlight/grammars.js';
import { readyLanguage } from '../../content/highlight/highlighter.js';
import { shownText } from '../../text/shown-text.js';
import { TextBox } from '../../content/text-box/text-box.js';
import { payloadStyles, syntaxStyles } from '../../styles/payload.styles.js';
import { styles } from './tool-diff.styles.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { Place } from '../../context/place.js';
import { offerBoxes } from '../../controllers/search/drawn-matches.js';
import { property } from 'lit/decorators.js';
import { baseStyles } from '../../styles/base.styles.js';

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

  /** A ready-made diff with the file's real line numbers. It wins over `oldText` and `newText`. */
  @property({ attribute: false }) hunks?: readonly Hunk[];

  /** The file's path, whose extension gives the language. */
  @property() path?: string;

  /** Shows only this many lines until the reader opens the rest. */
  @property({ type: Number, attribute: 'max-lines' }) maxLines?: number;

  readonly #language = new NearestLanguage(this);
  readonly #box = new TextBox(this);
  #hunks: readonly Hunk[] = [];
  #rows = new DiffRows([]);
  #painter = new DiffPainter(this.#rows);

  constructor() {
    super();
    offerBoxes(new Place(this), this.#box);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('hunks') || changed.has('oldText') || changed.has('newText')) {
      const given = asHunks(this.hunks);
      this.#hunks = given.length > 0 ? given : hunksOf(shownText(this.oldText), shownText(this.newText));
      this.#rows = new DiffRows(this.#hunks);
    }
    const language = readyLanguage(languageOf(undefined, this.path), this);
    if (this.#rows !== this.#painter.rows || language !== this.#painter.language) {
      this.#painter = new DiffPainter(this.#rows, language);
    }
  }

  protected override render(): TemplateResult {
    const { words } = this.#language;
    const { text, digits } = this.#painter.rows;
    const box = this.#box.render(
      {
        text,
        painter: this.#painter,
        maxLines: this.maxLines,
        wrap: true,
        gutterWidth: () => digits + 2,
        label: words.say('boxDiff'),
        copyLabel: words.say('copyDiff'),
        copy: () => unifiedDiff(this.#hunks),
      },
      words,
    );
    return html`<div class="payload" part="payload">
      ${box}${text ? nothing : html`<div class="empty">${words.say('noChanges')}</div>`}
    </div>`;
  }
}
