import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { reveal } from '../../text/invisible.js';
import { shownText } from '../../text/json-text.js';
import { LIVE_LINES, OutputBox } from '../../content/text-box/output-box.js';
import { payloadStyles } from '../../styles/payload.styles.js';
import { ChildContent } from '../../controllers/child-content.js';
import { styles } from './tool-terminal.styles.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { Place } from '../../context/place.js';
import { makeBoxesSearchable } from '../../search/drawn-matches.js';
import { property } from 'lit/decorators.js';
import { baseStyles } from '../../styles/base.styles.js';

const DEFAULT_MAX_LINES = 20;

/**
 * A command and its output, or any plain text, of any size. ANSI colours follow the theme, lines that were
 * written over show their last version, and other escapes are dropped.
 *
 * @tagname tool-terminal
 * @slot - The output as text, when `content` is not set.
 * @fires {OpenPathEvent} tb-open-path - The reader pressed a path, under a root with `path-links`.
 * @csspart payload - The box.
 * @cssprop --tb-payload-background - The ground of the box.
 * @cssprop --tb-payload-height - The height of the box when very long output scrolls inside it.
 */
export class ToolTerminal extends LitElement {
  static override styles = [baseStyles, payloadStyles, styles];

  /** Shown first, after a `$`. */
  @property() command?: string;

  /** The output. It wins over the children. */
  @property() content?: string;

  /** What Copy gives for the output, when that differs from what is drawn. */
  @property({ attribute: false }) source?: string;

  /** Error output, shown apart under a label. */
  @property() stderr?: string;

  /** The command is still running: only the last five lines show. */
  @property({ type: Boolean }) streaming = false;

  /** How many lines of finished output show until the reader opens the rest. 0 shows them all. */
  @property({ type: Number, attribute: 'max-lines' }) maxLines = DEFAULT_MAX_LINES;

  readonly #place = new Place(this);
  readonly #language = new NearestLanguage(this);
  readonly #children = new ChildContent(this);
  readonly #commandBox = new OutputBox(this, 'boxCommand', 'copyCommand', () => shownText(this.command));
  readonly #outputBox = new OutputBox(this, 'boxOutput', 'copyOutput', () => this.source);
  readonly #stderrBox = new OutputBox(this, 'boxStderr', 'copyStderr');

  constructor() {
    super();
    makeBoxesSearchable(this.#place, this.#commandBox, this.#outputBox, this.#stderrBox);
  }

  protected override render(): TemplateResult {
    const { words } = this.#language;
    const { streaming } = this;
    const { pathLinks } = this.#place.view;
    const maxLines = this.maxLines ?? DEFAULT_MAX_LINES;
    const lines = streaming ? LIVE_LINES : maxLines;
    // A command is not output: a carriage return in it must not hide what came before.
    const command = this.#commandBox.render(reveal(shownText(this.command)), maxLines, false, words);
    const output = this.#outputBox.render(
      shownText(this.content ?? this.#children.text),
      lines,
      streaming,
      words,
      pathLinks,
    );
    const stderr = this.#stderrBox.render(shownText(this.stderr), lines, streaming, words, pathLinks);
    const isSilent = !output && !stderr;
    return html`<div class="payload" part="payload" ?hidden=${isSilent && streaming && !command}>
      ${command ? html`<div class="command"><span class="gutter">$ </span>${command}</div>` : nothing}
      ${output ? html`<div>${output}</div>` : nothing}
      ${
        stderr
          ? html`<div class="stderr">
              <div class="gutter" aria-hidden="true">${words.say('boxStderr')}</div>
              ${stderr}
            </div>`
          : nothing
      }
      ${isSilent && !streaming ? html`<div class="empty">${words.say('noOutput')}</div>` : nothing}
    </div>`;
  }
}
