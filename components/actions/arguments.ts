import { asFields, asText, isFields, type Fields } from '../text/narrow.js';

export const PATH_KEYS = ['file_path', 'filePath', 'path', 'notebook_path', 'target_file', 'absolute_path', 'filename'];

/** A call's input, which remembers what an action has taken from it. Whatever is left must still be shown. */
export class Arguments {
  readonly input: unknown;
  readonly fields: Fields;
  readonly #taken: string[] = [];
  readonly #leftInLists: [string, unknown][] = [];
  #isAllTaken = false;

  constructor(input: unknown) {
    this.input = input;
    this.fields = asFields(input);
  }

  /** What no action holds. An input that is not an object is left whole. */
  get rest(): unknown {
    if (this.#isAllTaken) return undefined;
    if (!isFields(this.input)) return this.input;
    const left = Object.entries(this.fields).filter(([key]) => !this.#taken.includes(key));
    return Object.fromEntries([...left, ...this.#leftInLists]);
  }

  /** Takes the first of several spellings of one argument whose value `narrow` accepts. */
  take<Value>(keys: readonly string[], narrow: (value: unknown) => Value | undefined): Value | undefined {
    for (const key of keys) {
      const value = narrow(this.fields[key]);
      if (value === undefined) continue;
      this.#taken.push(key);
      return value;
    }
    return undefined;
  }

  text(...keys: string[]): string | undefined {
    return this.take(keys, asText);
  }

  /** Takes a list if `read` understands every entry. What it leaves of an entry stays, as in `edits.2.replace_all`. */
  list<Entry>(key: string, read: (entry: Arguments) => Entry | undefined): Entry[] | undefined {
    const list = this.fields[key];
    if (!Array.isArray(list)) return undefined;
    const entries = list.map((entry) => new Arguments(entry));
    const understood = entries.map(read).filter((entry) => entry !== undefined);
    if (understood.length < entries.length) return understood;
    this.#taken.push(key);
    entries.forEach(({ rest }, index) => {
      for (const [name, value] of Object.entries(asFields(rest)))
        this.#leftInLists.push([`${key}.${index + 1}.${name}`, value]);
    });
    return understood;
  }

  /** Takes an input that is one piece of text. */
  takeAll(): string | undefined {
    this.#isAllTaken = typeof this.input === 'string';
    return asText(this.input);
  }
}
