import { parseJson } from '../../text/narrow.js';
import { limitFor, tooLong, type Line } from './lines.js';

export type Found = { readonly line: number } & ({ readonly value: unknown } | { readonly fault: string });

/** Blank lines, comments, and the fields of server-sent events that carry no data. */
const SAYS_NOTHING = /^(?:$|[#:]|\/\/|(?:event|id|retry):|\[DONE\]$)/;
const STRUCTURE = /["{}[\]]/g;

export const CUT_OFF = 'It is cut off before its end.';
const NOT_JSON = 'It is not valid JSON.';

interface Open {
  readonly line: number;
  readonly indent: number;
  readonly pieces: string[];
  limit?: number;
  length: number;
  depth: number;
}

/** The index after the quote that closes a string, or -1. */
function stringEnd(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (text[quote - slashes - 1] === '\\') slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
  return -1;
}

/**
 * Finds the JSON objects in lines: one to a line, after `data:`, spread over many, or as the elements of an array.
 * A broken one costs only itself.
 */
export class Values {
  #open?: Open;

  *push(line: Line): Generator<Found, void, void> {
    if ('fault' in line) return yield { line: line.number, fault: line.fault };
    const bare = line.text.replace(/^\uFEFF?(?:data: ?)?/, '');
    const text = bare.trim();
    if (SAYS_NOTHING.test(text) && !(this.#open && text.startsWith(':') && bare !== text)) return;
    const indent = bare.search(/\S/);
    const open = this.#open;
    if (open && text.startsWith('{') && indent <= open.indent) {
      const awaitsValue = /[,:[]$/.test(open.pieces.at(-1) ?? '');
      if (!awaitsValue || open.pieces.length === 1) yield* this.end();
    }
    const value = this.#open || !text.endsWith('}') ? undefined : parseJson(text);
    if (value !== undefined) yield { line: line.number, value };
    else yield* this.#scan(text, line.number, indent);
  }

  *end(): Generator<Found, void, void> {
    if (this.#open) yield { line: this.#open.line, fault: CUT_OFF };
    this.#open = undefined;
  }

  *#scan(text: string, line: number, indent: number): Generator<Found, void, void> {
    const between = /[\s,[\]]*/y;
    for (let at = 0; at < text.length;) {
      if (!this.#open) {
        between.lastIndex = at;
        at += between.exec(text)?.[0].length ?? 0;
        if (at === text.length) return;
        if (text[at] !== '{') return yield { line, fault: NOT_JSON };
        this.#open = { line, indent, pieces: [], length: 0, depth: 0 };
      }
      const open = this.#open;
      const end = this.#advance(open, text, at);
      open.length += end - at;
      open.pieces.push(text.slice(at, end));
      if (open.pieces.length === 2) open.limit ??= limitFor(open.pieces.join(''));
      const isTooLong = open.length > (open.limit ?? Infinity);
      if (isTooLong) open.pieces.length = 0;
      at = end;
      if (open.depth > 0) return;
      this.#open = undefined;
      const value = parseJson(open.pieces.join('\n'));
      if (value !== undefined) yield { line: open.line, value };
      else yield { line: open.line, fault: isTooLong ? tooLong(open.limit ?? 0) : NOT_JSON };
    }
  }

  /** Follows the brackets to the end of the value, or of the line. */
  #advance(open: Open, text: string, from: number): number {
    STRUCTURE.lastIndex = from;
    for (let match; (match = STRUCTURE.exec(text));) {
      if (match[0] === '"') {
        const end = stringEnd(text, match.index + 1);
        if (end < 0) break;
        STRUCTURE.lastIndex = end;
      } else if ((open.depth += '{['.includes(match[0]) ? 1 : -1) === 0) return match.index + 1;
    }
    return text.length;
  }
}
