export const MAX_LINE_LENGTH = 64 * 2 ** 20;
/** A saved transcript is a single line. Engines hold no string much longer than this. */
export const MAX_SAVED_LENGTH = 500 * 2 ** 20;
export const MAX_SUBAGENT_DEPTH = 64;
export const MAX_VALUE_DEPTH = 256;
export const MAX_PROBLEMS = 1000;

/** Such a value, or one that holds itself, would overflow the stack of whatever saves or draws it. */
export function isTooDeep(value: unknown, room = MAX_VALUE_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (room === 0) return true;
  if (Array.isArray(value)) return value.some((inner) => isTooDeep(inner, room - 1));
  for (const key in value) if (isTooDeep((value as Record<string, unknown>)[key], room - 1)) return true;
  return false;
}
