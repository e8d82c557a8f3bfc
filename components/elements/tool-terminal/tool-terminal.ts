import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Seekable } from '../../content/seek.js';
import { shownText } from '../../content/shown-text.js';
import { OutputBox } from '../../content/text/output-box.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import { payloadStyles } from '../../styles/payload.styles.js';
import { ChildContent } from '../child-content.js';
import { styles } from './tool-terminal.styles.js';

const DEFAULT_MAX_LINES = 20;
const LIVE_LINES = 5;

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
export class ToolTerminal extends LitElement implements Seekable {
  static override styles = [baseStyles, payloadStyles, styles];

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

  readonly #children = new ChildContent(this);
  readonly #lang = new NearestLanguage(this);
  readonly #boxes = [
    new OutputBox(this, 'boxCommand', 'copyCommand'),
    new OutputBox(this, 'boxOutput', 'copyOutput'),
    new OutputBox(this, 'boxStderr', 'copyStderr'),
  ] as const;

  /** @internal */
  countMatches(pattern: RegExp): number {
    return this.#boxes.reduce((sum, box) => sum + box.countMatches(pattern), 0);
  }

  /** @internal */
  async showMatch(pattern: RegExp, index: number): Promise<Range | undefined> {
    let left = index;
    for (const box of this.#boxes) {
      const count = box.countMatches(pattern);
      if (left < count) return box.showMatch(pattern, left);
      left -= count;
    }
    return undefined;
  }

  protected override render(): TemplateResult {
    const { words } = this.#lang;
    const { streaming } = this;
    const maxLines = this.maxLines ?? DEFAULT_MAX_LINES;
    const lines = streaming ? LIVE_LINES : maxLines;
    const command = this.#boxes[0].render(shownText(this.command), maxLines, false, words);
    const output = this.#boxes[1].render(shownText(this.content ?? this.#children.text), lines, streaming, words);
    const stderr = this.#boxes[2].render(shownText(this.stderr), lines, streaming, words);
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
