export const MAX_VALUE_DEPTH = 256;

/** Such a value, or one that holds itself, would overflow the stack of whatever saves or draws it. */
export function isTooDeep(value: unknown, room = MAX_VALUE_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (room === 0) return true;
  if (Array.isArray(value)) return value.some((inner) => isTooDeep(inner, room - 1));
  for (const key in value) if (isTooDeep((value as Record<string, unknown>)[key], room - 1)) return true;
  return false;
}
