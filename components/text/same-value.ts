import { MAX_VALUE_DEPTH } from './value-depth.js';

/** Whether two values hold the same data. What they share is not looked into, and values nested past the limit differ. */
export function isSameValue(a: unknown, b: unknown, depth = 0): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || depth > MAX_VALUE_DEPTH) return false;
  if (a instanceof Date || b instanceof Date) return a.valueOf() === b.valueOf();
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => key in b && isSameValue(Reflect.get(a, key), Reflect.get(b, key), depth + 1))
  );
}
