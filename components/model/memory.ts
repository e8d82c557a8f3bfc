import { parse, stringify } from 'devalue';
import { asFields, asText } from '../text/narrow.js';

const VERSION = 1;

export interface SavedMemory {
  readonly version: number;
  readonly state: string;
}

const sortOf = (value: unknown): string => Object.prototype.toString.call(value);

/** Saved state is untrusted, so it is taken only where it looks like what a reader starts with. */
const isLike = (found: unknown, initial: object): boolean =>
  sortOf(found) === sortOf(initial) &&
  Object.entries(initial).every(
    ([key, value]) => value === undefined || sortOf(asFields(found)[key]) === sortOf(value),
  );

/** A library's events may be instances of its classes. Their fields are all that a reader looks at. */
const REDUCERS = {
  Function: (value: unknown) => typeof value === 'function' && [],
  Instance: (value: unknown) =>
    sortOf(value) === sortOf({}) &&
    ![Object.prototype, null].includes(Object.getPrototypeOf(value) as null) && { ...asFields(value) },
};
const REVIVERS = { Function: () => undefined, Instance: (fields: unknown) => fields };

/** What the readers of one transcript keep between events. It is saved with the run, so that they go on where they were. */
export class Memory {
  readonly #kept: Map<unknown, unknown>;

  /** State that is damaged, or of another version, is left out. Readers then start afresh, and the items are whole. */
  constructor(saved?: unknown) {
    const { version, state } = asFields(saved);
    let kept: unknown;
    try {
      kept = version === VERSION ? parse(asText(state) ?? '', REVIVERS) : undefined;
    } catch {
      kept = undefined;
    }
    this.#kept = kept instanceof Map ? kept : new Map();
  }

  /** The state under this name, to be changed in place. It may hold plain objects, arrays, maps and sets. */
  remember<State extends object>(name: string, initial: State): State {
    const found = this.#kept.get(name);
    if (isLike(found, initial)) return found as State;
    this.#kept.set(name, initial);
    return initial;
  }

  forgetAllBut(isKept: (name: string) => boolean): void {
    for (const name of this.#kept.keys()) if (!isKept(asText(name) ?? '')) this.#kept.delete(name);
  }

  save(): SavedMemory | undefined {
    try {
      return { version: VERSION, state: stringify(this.#kept, REDUCERS) };
    } catch {
      // An event held what cannot be written, such as a key named `__proto__`.
      return undefined;
    }
  }
}

/** Puts an entry last, and drops the oldest past `most`. For state that matters only while its subject is recent. */
export function keepLast<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, most: number): Value {
  map.delete(key);
  map.set(key, value);
  while (map.size > most) map.delete(map.keys().next().value as Key);
  return value;
}
