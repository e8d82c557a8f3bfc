import type { ElementSketch } from '../sketch.js';
import { codeSketch } from './leaf-sketches.js';

const OPENER = /^( {0,3})(`{3,}(?=[^`\n]*\n)|~{3,})(.*)\n/;
const ESCAPED = /\\([\p{P}\p{S}])/gu;

/** A code block at the top level. It may be of any size, so its lines are only searched for the closing fence. */
export class OpenFence {
  readonly openerLength: number;
  readonly #language: string;
  readonly #indent?: RegExp;
  readonly #closer: RegExp;
  #code = '';
  /** The unfinished last line is already known to be code. */
  #midLine = false;

  static at(source: string): OpenFence | undefined {
    const opener = OPENER.exec(source.slice(0, 1000));
    return opener ? new OpenFence(opener) : undefined;
  }

  private constructor([line, indent, fence = '', language = '']: RegExpExecArray) {
    this.openerLength = line.length;
    this.#language = language.trim().replace(ESCAPED, '$1');
    if (indent) this.#indent = new RegExp(`\n {1,${indent.length}}`, 'g');
    this.#closer = new RegExp(`\n {0,3}${fence}${fence[0]}*[ \t]*\n`);
  }

  /** Takes the code from the front of `source`, and returns what is left. */
  take(source: string, streaming: boolean): { rest: string; closed: boolean } {
    const lines = (this.#midLine ? '.' : '\n') + source;
    const closer = this.#closer.exec(streaming ? lines : `${lines}\n`);
    // A last line that could still become the closing fence waits.
    const waiting = streaming ? /\n *[`~]*[ \t]*$/.exec(lines.slice(-200)) : null;
    const end = closer ? closer.index + 1 : lines.length - (waiting ? waiting[0].length - 1 : 0);
    const code = lines.slice(0, end);
    this.#code += (this.#indent ? code.replace(this.#indent, '\n') : code).slice(1);
    this.#midLine = !waiting;
    return { rest: lines.slice(closer ? closer.index + closer[0].length : end), closed: Boolean(closer) || !streaming };
  }

  sketch(streaming: boolean): ElementSketch {
    const code = this.#code;
    return codeSketch(!streaming && code.endsWith('\n') ? code.slice(0, -1) : code, this.#language, streaming);
  }
}
