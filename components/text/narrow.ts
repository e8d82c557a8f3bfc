/** Narrows wire data, which may be of any shape. */
import { LONG_NUMBER, noteDigits } from './digits.js';

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asFields = (value: unknown): Fields => (isFields(value) ? value : {});

export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** A number counts as the text that spells it. */
export const asText = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : Number.isFinite(value) ? String(value) : undefined;

/** For what a party said or a tool gave, where `false` is a word too, and does not mean that there is none. */
export const asWords = (value: unknown): string | undefined =>
  typeof value === 'boolean' || typeof value === 'bigint' ? String(value) : asText(value);

/** Words for the reader, or none. */
export const wordsIn = (value: unknown): string => asWords(value) ?? '';

export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) ? value : undefined;

/** Epoch milliseconds, which may be given as a date in text. */
export const asTime = (value: unknown): number | undefined =>
  typeof value === 'string' ? Date.parse(value) || undefined : asNumber(value);

/** The text under the first of several spellings of one field. */
export function textUnder(value: unknown, keys: readonly string[]): string | undefined {
  const fields = asFields(value);
  return asText(fields[keys.find((key) => asText(fields[key]) !== undefined) ?? '']);
}

/** The value that JSON text stands for, or `undefined` when it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (LONG_NUMBER.test(text)) noteDigits(text, value);
    return value;
  } catch {
    return undefined;
  }
}

/** The same fields without the undefined ones, so that an object equals its saved copy. */
export function withoutGaps<const T extends object>(fields: T): T {
  const kept: Partial<T> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept as T;
}
