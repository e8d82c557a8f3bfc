import { property } from 'lit/decorators.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Hunk } from '../../transcript/items.js';
import { DetailedElement } from '../detailed-element.js';
import type { DiffView } from './diff-view.js';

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
export class ToolDiff extends DetailedElement {
  static override styles = baseStyles;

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

  #view?: DiffView;

  protected override render(): unknown {
    return this.withDetails(
      ({ DiffView }) => (this.#view ??= new DiffView(this)).render(),
      this.hunks,
      this.oldText,
      this.newText,
    );
  }
}
