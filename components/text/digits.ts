/**
 * Keeps the digits of the numbers that `JSON.parse` changes, such as an id past 2^53. They are kept beside the value, so
 * that a program still finds a plain number in it.
 */

const digitsByHolder = new WeakMap<object, Map<string, string>>();

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Such a number may have been rounded. */
export const LONG_NUMBER = /\d{16}/;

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
      else if (typeof inner === 'number' && typeof digits === 'string')
        digitsByHolder.set(holder, (digitsByHolder.get(holder) ?? new Map<string, string>()).set(key, digits));
    }
  }
}

/** How the number under this key was written, if that has been noted. */
export const digitsAt = (holder: object, key: string): string | undefined => digitsByHolder.get(holder)?.get(key);
