import { html, type TemplateResult } from 'lit';
import { CodePainter } from '../../content/highlight/code-painter.js';
import { languageOf } from '../../content/highlight/grammars.js';
import { readyLanguage } from '../../content/highlight/highlighter.js';
import { seekables, type Seekable } from '../../content/seek.js';
import { shownText } from '../../content/shown-text.js';
import { TextBox } from '../../content/text/text-box.js';
import { addStyles } from '../../styles/add-styles.js';
import { payloadStyles, syntaxStyles } from '../../styles/payload.styles.js';
import { ChildContent } from '../child-content.js';
import type { ToolCode } from './tool-code.js';

/** What a `tool-code` draws. */
export class CodeView implements Seekable {
  readonly #host: ToolCode;
  readonly #children: ChildContent;
  readonly #box: TextBox;
  #painter = new CodePainter();

  constructor(host: ToolCode) {
    this.#host = host;
    this.#children = new ChildContent(host);
    this.#box = new TextBox(host);
    addStyles(host.renderRoot, payloadStyles, syntaxStyles);
    seekables.set(host, this);
  }

  countMatches(pattern: RegExp): number {
    return this.#box.countMatches(pattern);
  }

  showMatch(pattern: RegExp, index: number): Promise<Range | undefined> {
    return this.#box.showMatch(pattern, index);
  }

  readonly #text = (): string => shownText(this.#host.content ?? this.#children.text);

  render(): TemplateResult {
    const { words } = this.#host.nearestLanguage;
    const language = readyLanguage(languageOf(this.#host.language, this.#host.path), this.#host);
    const startLine = Number.isSafeInteger(this.#host.startLine) ? this.#host.startLine : undefined;
    if (language !== this.#painter.language || startLine !== this.#painter.startLine) {
      this.#painter = new CodePainter(language, startLine);
    }
    const box = this.#box.render(
      {
        // An empty box keeps the height of one line.
        text: this.#text() || '\n',
        painter: this.#painter,
        maxLines: this.#host.maxLines,
        streaming: this.#host.streaming,
        wrap: this.#host.wrap,
        gutterWidth: startLine === undefined ? undefined : (lines) => String(startLine + lines - 1).length,
        label: words.say('boxCode'),
        copyLabel: words.say('copyCode'),
        copy: this.#text,
      },
      words,
    );
    return html`<div class="payload" part="payload">${box}</div>`;
  }
}
