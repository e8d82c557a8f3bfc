import { html, nothing, type TemplateResult } from 'lit';
import { asHunks, DiffPainter, DiffRows, unifiedDiff } from '../../content/diff-painter.js';
import { hunksOf } from '../../content/hunks.js';
import { languageOf } from '../../content/highlight/grammars.js';
import { readyLanguage } from '../../content/highlight/highlighter.js';
import { seekables, type Seekable } from '../../content/seek.js';
import { shownText } from '../../content/shown-text.js';
import { TextBox } from '../../content/text/text-box.js';
import { addStyles } from '../../styles/add-styles.js';
import { payloadStyles, syntaxStyles } from '../../styles/payload.styles.js';
import type { Hunk } from '../../transcript/items.js';
import type { ToolDiff } from './tool-diff.js';
import { styles } from './tool-diff.styles.js';

/** What a `tool-diff` draws. */
export class DiffView implements Seekable {
  readonly #host: ToolDiff;
  readonly #box: TextBox;
  /** What the hunks were worked out from. */
  #sources: readonly unknown[] = [];
  #hunks: readonly Hunk[] = [];
  #painter = new DiffPainter(new DiffRows([]));

  constructor(host: ToolDiff) {
    this.#host = host;
    this.#box = new TextBox(host);
    addStyles(host.renderRoot, payloadStyles, syntaxStyles, styles);
    seekables.set(host, this);
  }

  countMatches(pattern: RegExp): number {
    return this.#box.countMatches(pattern);
  }

  showMatch(pattern: RegExp, index: number): Promise<Range | undefined> {
    return this.#box.showMatch(pattern, index);
  }

  #refresh(): void {
    const { oldText, newText, hunks } = this.#host;
    const sources = [oldText, newText, hunks];
    let { rows } = this.#painter;
    if (sources.some((source, index) => source !== this.#sources[index])) {
      this.#sources = sources;
      const given = asHunks(hunks);
      this.#hunks = given.length > 0 ? given : hunksOf(shownText(oldText), shownText(newText));
      rows = new DiffRows(this.#hunks);
    }
    const language = readyLanguage(languageOf(undefined, this.#host.path), this.#host);
    if (rows !== this.#painter.rows || language !== this.#painter.language) {
      this.#painter = new DiffPainter(rows, language);
    }
  }

  render(): TemplateResult {
    this.#refresh();
    const { words } = this.#host.nearestLanguage;
    const { text, digits } = this.#painter.rows;
    const box = this.#box.render(
      {
        text,
        painter: this.#painter,
        maxLines: this.#host.maxLines,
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
