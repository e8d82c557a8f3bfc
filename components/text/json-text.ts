/** Any value as JSON text. A property may be given what JSON cannot hold: a cycle, a BigInt. */
export function jsonOf(value: unknown): string {
  try {
    const text = JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part), 2);
    return text ?? '';
  } catch (error) {
    return String(error);
  }
}
