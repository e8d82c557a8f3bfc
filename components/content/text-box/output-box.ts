import type { ReactiveElement } from 'lit';
import type { Strings } from '../../language/languages.js';
import type { Words } from '../../language/words.js';
import { ansiRuns } from '../ansi-runs.js';
import { copiedOutput, ESCAPE, settleOutput, stripAnsi } from '../../text/ansi.js';
import { countIn, type Seekable } from '../text-ranges.js';
import type { Painter } from './pieces.js';
import { splitLines, withFileLinks } from './runs.js';
import { TextBox } from './text-box.js';

/** So many lines show of output that is still coming. */
export const LIVE_LINES = 5;
/** Only this much of the end of live output is read, however long it has grown. */
const LIVE_CHARACTERS = 32_000;

const painter: Painter = {
  paint: ({ text, start }, pieces) => splitLines(ansiRuns(text, pieces.text.slice(0, start))).map((runs) => ({ runs })),
  read: ({ text }) => text.replace(ESCAPE, ''),
};

const linkingPainter: Painter = {
  ...painter,
  paint: (piece, pieces) => painter.paint(piece, pieces).map(({ runs }) => ({ runs: withFileLinks(runs) })),
};

/** Drops the blank lines and the colour resets that output often ends with, so that they do not count as lines. */
export function withoutBlankEnd(text: string): string {
  const from = Math.max(0, text.length - 2000);
  const lines = text.slice(from).split('\n');
  while (lines.length > Number(from > 0) && !lines.at(-1)?.replace(ESCAPE, '').trim()) lines.pop();
  return text.slice(0, from + lines.join('\n').length);
}

/** A text box for what a program wrote to a terminal. */
export class OutputBox implements Seekable {
  readonly #host: ReactiveElement;
  readonly #label: keyof Strings;
  readonly #copyLabel: keyof Strings;
  /** The text for Copy, where it is not the output. */
  readonly #copied?: () => string | undefined;
  #box?: TextBox;
  #output = '';
  /** The part of the output that the box was last given, before and after settling. */
  #source = '';
  #settled = '';

  constructor(
    host: ReactiveElement,
    label: keyof Strings,
    copyLabel: keyof Strings,
    copied?: () => string | undefined,
  ) {
    this.#copied = copied;
    this.#host = host;
    this.#label = label;
    this.#copyLabel = copyLabel;
  }

  /** Gives nothing if there is nothing to see. */
  render(output: string, maxLines: number, streaming: boolean, words: Words, pathLinks = false): unknown {
    this.#output = output;
    if (!output && !this.#box) return undefined;
    const box = (this.#box ??= new TextBox(this.#host));
    const source = streaming && !box.opened ? output.slice(-LIVE_CHARACTERS) : output;
    if (source !== this.#source) this.#settled = withoutBlankEnd(settleOutput((this.#source = source)));
    const text = this.#settled;
    const labels = { label: words.say(this.#label), copyLabel: words.say(this.#copyLabel) };
    const drawn = box.render(
      {
        text,
        painter: pathLinks ? linkingPainter : painter,
        maxLines,
        streaming,
        wrap: true,
        copy: this.#copy,
        ...labels,
      },
      words,
    );
    return text ? drawn : undefined;
  }

  countMatches(pattern: RegExp, limit = Infinity): number {
    if (this.#source !== this.#output) return countIn(stripAnsi(this.#output), pattern, limit);
    return this.#box?.countMatches(pattern, limit) ?? 0;
  }

  async showMatch(pattern: RegExp, index: number): Promise<Range | undefined> {
    if (this.#source !== this.#output) await this.#box?.open();
    return this.#box?.showMatch(pattern, index);
  }

  readonly #copy = (): string => this.#copied?.() ?? copiedOutput(this.#output);
}
