/**
 * Keeps the digits of the numbers that `JSON.parse` changes, such as an id past 2^53. They are kept beside the value, so
 * that a program still finds a plain number in it.
 */

const digitsByHolder = new WeakMap<object, Map<string, string>>();

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

/** Such a number may have been rounded. */
export const LONG_NUMBER = /\d{16}/;

/** Only digits that spell the number under this key are taken. */
function noteAt(holder: object, key: string, digits: unknown): void {
  if (typeof digits !== 'string' || !NUMBER.test(digits) || Number(digits) !== Reflect.get(holder, key)) return;
  digitsByHolder.set(holder, (digitsByHolder.get(holder) ?? new Map<string, string>()).set(key, digits));
}

/** Notes the digits of each number in `value` that would not be written as it was in `json`, the text that it came from. */
export function noteDigits(json: string, value: unknown): void {
  let hasAny = false;
  const quoted = json.replace(STRING_OR_NUMBER, (token) => {
    if (token.startsWith('"') || (String(Number(token)) === token && !LONG_NUMBER.test(token))) return token;
    hasAny = true;
    return `"${token}"`;
  });
  const pairs: [unknown, unknown][] = hasAny ? [[value, JSON.parse(quoted)]] : [];
  for (let pair; (pair = pairs.pop());) {
    const [holder, twin] = pair as [Record<string, unknown> | null, Record<string, unknown>];
    if (typeof holder !== 'object' || holder === null) continue;
    for (const key of Object.keys(holder)) {
      const [inner, digits] = [holder[key], twin[key]];
      if (typeof inner === 'object') pairs.push([inner, digits]);
      else noteAt(holder, key, digits);
    }
  }
}

/** How the number under this key was written, if that has been noted. */
export const digitsAt = (holder: object, key: string): string | undefined => digitsByHolder.get(holder)?.get(key);

const isPastExact = (value: unknown): boolean => Number.isInteger(value) && !Number.isSafeInteger(value);

/** The number under this key, for a reader. A whole one whose last digits were lost on the way says so. */
export function drawnNumberAt(holder: object, key: string): string {
  const value: unknown = Reflect.get(holder, key);
  return digitsAt(holder, key) ?? (isPastExact(value) ? '≈' : '') + String(value);
}

/** Gives a copy of an object or a list the digits of the numbers that it still has. */
export function withDigitsOf<Copy extends object>(original: object, copy: Copy): Copy {
  for (const [key, digits] of digitsByHolder.get(original) ?? []) noteAt(copy, key, digits);
  return copy;
}

/** The keys that lead to a number, and then its digits. */
export type ListedDigits = readonly string[];

/** The digits in a value that `JSON.stringify` would lose. */
export function listDigits(value: unknown, path: string[] = [], listed: ListedDigits[] = []): ListedDigits[] {
  if (typeof value !== 'object' || value === null) return listed;
  for (const [key, inner] of Object.entries(value)) {
    const digits = digitsAt(value, key);
    path.push(key);
    if (!digits) listDigits(inner, path, listed);
    else if (LONG_NUMBER.test(digits) && (digits !== String(inner) || isPastExact(inner)))
      listed.push([...path, digits]);
    path.pop();
  }
  return listed;
}

/** Notes again what `listDigits` gave for the same value. */
export function restoreDigits(value: unknown, listed: ListedDigits): void {
  const holder = listed.slice(0, -2).reduce((outer, key) => Reflect.get(Object(outer), key), value);
  if (typeof holder === 'object' && holder !== null) noteAt(holder, listed.at(-2) ?? '', listed.at(-1));
}
