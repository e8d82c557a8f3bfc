/** Frameworks hand over `null`, numbers and worse where text is expected. */
export function textFrom(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  try {
    return JSON.stringify(value) ?? '';
  } catch {
    return '';
  }
}

/** Reflects a text property. Its default writes no attribute, and returns when the attribute is removed. */
export const reflectedText = {
  reflect: true,
  useDefault: true,
  converter: { toAttribute: (value: unknown): string | null => textFrom(value) || null },
};
