import { property } from 'lit/decorators.js';
import { baseStyles } from '../../styles/base.styles.js';
import { DetailedElement } from '../detailed-element.js';
import type { TerminalView } from './terminal-view.js';

export const DEFAULT_MAX_LINES = 20;

/**
 * A command and its output, or any plain text, of any size. ANSI colours follow the theme, progress lines collapse
 * to their last version, and other escapes are dropped.
 *
 * @tagname tool-terminal
 * @slot - The output as text, when `content` is not set.
 * @csspart payload - The box.
 * @cssprop --tb-payload-background - The ground of the box.
 * @cssprop --tb-payload-height - The height of the box when very long output scrolls inside it.
 */
export class ToolTerminal extends DetailedElement {
  static override styles = baseStyles;

  /** Shown first, after a `$`. */
  @property() command?: string;

  /** The output. It wins over the children. */
  @property() content?: string;

  /** Error output, shown apart under a label. */
  @property() stderr?: string;

  /** The command is still running: only the last five lines show. */
  @property({ type: Boolean }) streaming = false;

  /** How many lines of finished output show until the reader opens the rest. 0 shows them all. */
  @property({ type: Number, attribute: 'max-lines' }) maxLines = DEFAULT_MAX_LINES;

  #view?: TerminalView;

  protected override render(): unknown {
    return this.withDetails(
      ({ TerminalView }) => (this.#view ??= new TerminalView(this)).render(),
      this.command,
      this.content ?? this.textContent,
      this.stderr,
    );
  }
}
