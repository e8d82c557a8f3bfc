import { digitsAt, noteDigits } from './digits.js';

/** Any value as JSON text. A property may be given what JSON cannot hold: a cycle, a BigInt. */
export function jsonOf(value: unknown): string {
  try {
    const text = JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part), 2);
    return text ?? '';
  } catch (error) {
    return String(error);
  }
}

/** No text of a transcript starts with it. */
const NUMBER_MARK = `number-${Math.random().toString(36).slice(2)}:`;
const MARKED_NUMBER = new RegExp(`"${NUMBER_MARK}([^"]*)"`, 'g');

/** As `jsonOf`, with each number in the digits that it came with, and the content of what JSON would write as `{}`. */
export function exactJson(value: unknown, indent = 2): string {
  function marked(this: object, key: string, part: unknown): unknown {
    const digits = typeof part === 'bigint' ? String(part) : typeof part === 'number' && digitsAt(this, key);
    if (part instanceof Map || part instanceof Set) return [...part];
    if (part instanceof Error || part instanceof RegExp) return String(part);
    return digits ? NUMBER_MARK + digits : part;
  }
  try {
    return (JSON.stringify(value, marked, indent) ?? '').replace(MARKED_NUMBER, '$1');
  } catch (error) {
    return String(error);
  }
}

const RECENT_COUNT = 4;
/** A row, its body and search each ask about the same text. */
const recent: { readonly text: string; readonly data: WeakRef<object> }[] = [];

/** The object or list that a text spells, with its numbers' digits. Nothing, for any other text. */
export function dataIn(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const known = recent.find((each) => each.text === text)?.data.deref();
  if (known) return known;
  let data: object;
  try {
    data = JSON.parse(text) as object;
  } catch {
    return undefined;
  }
  noteDigits(text, data);
  recent.unshift({ text, data: new WeakRef(data) });
  recent.splice(RECENT_COUNT);
  return data;
}

/** The text for a property that may have been given anything: other values show as JSON. */
export function shownText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value == null) return '';
  try {
    return JSON.stringify(value, null, 2) ?? '';
  } catch {
    return '';
  }
}
