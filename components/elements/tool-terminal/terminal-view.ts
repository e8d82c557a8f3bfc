import { html, nothing, type TemplateResult } from 'lit';
import { seekables, type Seekable } from '../../content/seek.js';
import { shownText } from '../../content/shown-text.js';
import { OutputBox } from '../../content/text/output-box.js';
import { addStyles } from '../../styles/add-styles.js';
import { payloadStyles } from '../../styles/payload.styles.js';
import { ChildContent } from '../child-content.js';
import { DEFAULT_MAX_LINES, type ToolTerminal } from './tool-terminal.js';
import { styles } from './tool-terminal.styles.js';

const LIVE_LINES = 5;

/** What a `tool-terminal` draws. */
export class TerminalView implements Seekable {
  readonly #host: ToolTerminal;
  readonly #children: ChildContent;
  readonly #boxes: readonly [command: OutputBox, output: OutputBox, stderr: OutputBox];

  constructor(host: ToolTerminal) {
    this.#host = host;
    this.#children = new ChildContent(host);
    this.#boxes = [
      new OutputBox(host, 'boxCommand', 'copyCommand'),
      new OutputBox(host, 'boxOutput', 'copyOutput'),
      new OutputBox(host, 'boxStderr', 'copyStderr'),
    ];
    addStyles(host.renderRoot, payloadStyles, styles);
    seekables.set(host, this);
  }

  countMatches(pattern: RegExp): number {
    return this.#boxes.reduce((sum, box) => sum + box.countMatches(pattern), 0);
  }

  async showMatch(pattern: RegExp, index: number): Promise<Range | undefined> {
    let left = index;
    for (const box of this.#boxes) {
      const count = box.countMatches(pattern);
      if (left < count) return box.showMatch(pattern, left);
      left -= count;
    }
    return undefined;
  }

  render(): TemplateResult {
    const { words } = this.#host.nearestLanguage;
    const { streaming } = this.#host;
    const maxLines = this.#host.maxLines ?? DEFAULT_MAX_LINES;
    const lines = streaming ? LIVE_LINES : maxLines;
    const command = this.#boxes[0].render(shownText(this.#host.command), maxLines, false, words);
    const output = this.#boxes[1].render(shownText(this.#host.content ?? this.#children.text), lines, streaming, words);
    const stderr = this.#boxes[2].render(shownText(this.#host.stderr), lines, streaming, words);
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
