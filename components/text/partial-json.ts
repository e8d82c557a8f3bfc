import { MAX_VALUE_DEPTH } from './value-depth.js';
import { parseJson } from './narrow.js';

interface Open {
  readonly container: unknown[] | Map<string, unknown>;
  key?: string;
}

const WHOLE_ESCAPES = /(?:[^"\\]+|\\u[\da-fA-F]{4}|\\[^u]){0,1000}/y;
const LITERAL = /[^\s,:\]}[{"]+/y;

const valueOf = ({ container }: Open): unknown =>
  container instanceof Map ? Object.fromEntries(container) : container;

/** Reads JSON as its pieces arrive. Each piece is looked at once; the libraries for this parse the whole again. */
export class PartialJson {
  readonly #open: Open[] = [];
  #string?: string;
  /** The start of an escape or a literal that the next piece completes. */
  #rest = '';
  #whole: unknown;
  #broken = false;
  #entries = 0;

  /** How many keys and elements have arrived, which bounds the cost of `value`. */
  get entries(): number {
    return this.#entries;
  }

  /** The text can still become JSON, but is not yet. */
  get isCutOff(): boolean {
    return !this.#broken && (this.#open.length > 0 || this.#string !== undefined);
  }

  /** A new value with all that has arrived. */
  get value(): unknown {
    let inner: unknown = this.#string;
    for (const { container, key } of this.#open.toReversed()) {
      if (Array.isArray(container)) inner = inner === undefined ? [...container] : [...container, inner];
      else
        inner = Object.fromEntries(key === undefined || inner === undefined ? container : [...container, [key, inner]]);
    }
    return inner ?? this.#whole;
  }

  push(piece: string): void {
    const text = this.#rest + piece;
    this.#rest = '';
    for (let at = 0; at < text.length && !this.#broken;) {
      at = this.#string === undefined ? this.#readToken(text, at) : this.#readString(text, at);
    }
  }

  #readString(text: string, at: number): number {
    WHOLE_ESCAPES.lastIndex = at;
    const run = WHOLE_ESCAPES.exec(text)?.[0] ?? '';
    const decoded = run.includes('\\') ? parseJson(`"${run}"`) : run;
    if (typeof decoded === 'string') this.#string += decoded;
    else this.#broken = true;
    if (run) return at + run.length;
    if (text[at] !== '"') {
      this.#rest = text.slice(at);
      this.#broken = this.#rest.length > 5;
      return text.length;
    }
    const string = this.#string;
    const open = this.#open.at(-1);
    this.#string = undefined;
    if (open?.container instanceof Map && open.key === undefined) open.key = string;
    else this.#add(string);
    return at + 1;
  }

  #readToken(text: string, at: number): number {
    const character = text.charAt(at);
    if (character === '"') this.#string = '';
    else if (character === '{' || character === '[') {
      this.#broken = this.#open.push({ container: character === '[' ? [] : new Map() }) > MAX_VALUE_DEPTH;
    } else if (character === '}' || character === ']') {
      const closed = this.#open.pop();
      this.#add(closed && valueOf(closed));
    } else {
      LITERAL.lastIndex = at;
      const literal = LITERAL.exec(text)?.[0];
      if (!literal) return at + 1;
      if (at + literal.length < text.length || literal.length > 400) this.#add(parseJson(literal));
      else this.#rest = literal;
      return at + literal.length;
    }
    return at + 1;
  }

  #add(value: unknown): void {
    const open = this.#open.at(-1);
    this.#entries++;
    if (value === undefined) this.#broken = true;
    else if (!open) this.#whole = value;
    else if (Array.isArray(open.container)) open.container.push(value);
    else if (open.key === undefined) this.#broken = true;
    else {
      open.container.set(open.key, value);
      open.key = undefined;
    }
  }
}
