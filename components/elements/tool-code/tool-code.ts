import { property } from 'lit/decorators.js';
import { baseStyles } from '../../styles/base.styles.js';
import { DetailedElement } from '../detailed-element.js';
import type { CodeView } from './code-view.js';

/**
 * Highlighted code of any size, with a copy button. A grammar is fetched when it is first needed.
 *
 * @tagname tool-code
 * @slot - The code as text, when `content` is not set.
 * @csspart payload - The box.
 * @cssprop --tb-payload-background - The ground of the box.
 * @cssprop --tb-payload-height - The height of the box when very long code scrolls inside it.
 */
export class ToolCode extends DetailedElement {
  static override styles = baseStyles;

  /** The code. It wins over the children. */
  @property() content?: string;

  /** A language's name or usual extension. An unknown one gives plain text. */
  @property() language?: string;

  /** The file's path, whose extension gives the language when `language` is not set. */
  @property() path?: string;

  /** The number of the first line. Setting it shows a gutter, which is not copied. */
  @property({ type: Number, attribute: 'start-line' }) startLine?: number;

  /** Shows only this many lines until the reader opens the rest: the first ones, or the last while streaming. */
  @property({ type: Number, attribute: 'max-lines' }) maxLines?: number;

  /** More code is coming. */
  @property({ type: Boolean }) streaming = false;

  /** Wraps long lines, instead of scrolling sideways. */
  @property({ type: Boolean }) wrap = false;

  #view?: CodeView;

  protected override render(): unknown {
    return this.withDetails(
      ({ CodeView }) => (this.#view ??= new CodeView(this)).render(),
      this.content ?? this.textContent,
    );
  }
}
