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

/** Like `startsWith`, which engines run letter by letter: comparing whole strings is many times faster. */
export const beginsWith = (text: string, start: string): boolean => text.slice(0, start.length) === start;
