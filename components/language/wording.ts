/** What the model words itself, as a key with values, so that any language can say it. */
import { asFields, asList } from '../text/narrow.js';
import { sentences } from './en/sentences.js';

/** Text with `{name}` placeholders, or one such text for each plural category of `{count}`. */
export type Phrase = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

export type SentenceKey = keyof typeof sentences;

/** Text is a source's own words, and is never translated. */
export type WordingValue = string | number | Wording;

export interface Wording {
  /** The key of the phrase in `Strings`. */
  readonly phrase: SentenceKey;
  /** What fills its placeholders. */
  readonly values?: Readonly<Record<string, WordingValue>>;
  /** A list. The phrase is then what stands between its parts. */
  readonly parts?: readonly WordingValue[];
}

export const PLACEHOLDER = /\{(\w+)\}/g;
/** More than twice what any sentence needs. */
const MAX_DEPTH = 12;

export const worded = (phrase: SentenceKey, values?: Wording['values']): Wording =>
  values ? { phrase, values } : { phrase };

export const listed = (separator: SentenceKey, parts: readonly WordingValue[]): Wording => ({
  phrase: separator,
  parts,
});

function englishOf(key: SentenceKey, count: unknown): string {
  const phrase = sentences[key];
  return typeof phrase === 'string' ? phrase : count === 1 ? phrase.one : phrase.other;
}

/** The text for the model's own fields. It is the same whatever a page has registered. */
export function inEnglish(value: WordingValue): string {
  if (typeof value !== 'object') return String(value);
  const { phrase, values = {}, parts } = value;
  const text = englishOf(phrase, values.count);
  return (
    parts?.map(inEnglish).join(text) ?? text.replace(PLACEHOLDER, (_, name: string) => inEnglish(values[name] ?? ''))
  );
}

/** The fields of a problem. */
export function problemOf(wording: Wording): { message: string; wording: Wording } {
  return { message: inEnglish(wording), wording };
}

/** The fields of a notice that is in the product's own words. */
export const inOurWords = (wording: Wording): { text: string; wording: Wording } => ({
  text: inEnglish(wording),
  wording,
});

/** An error whose message a reader of the page may come to see. */
export class WordedError extends Error {
  readonly wording: Wording;

  constructor(wording: Wording, options?: ErrorOptions) {
    super(inEnglish(wording), options);
    this.wording = wording;
  }
}

/** Keeps only the values that the phrase shows. What is no wording becomes empty text. */
function narrowed(value: unknown, depth: number): WordingValue {
  if (typeof value === 'string' || typeof value === 'number') return value;
  const { phrase, values, parts } = asFields(value);
  if (depth > MAX_DEPTH || typeof phrase !== 'string' || !Object.hasOwn(sentences, phrase)) return '';
  const key = phrase as SentenceKey;
  const inner = (each: unknown): WordingValue => narrowed(each, depth + 1);
  if (parts) return listed(key, asList(parts).map(inner));
  const names = Array.from(englishOf(key, undefined).matchAll(PLACEHOLDER), ([, name = '']) => name);
  const entries = names.map((name) => [name, inner(asFields(values)[name])] as const);
  return worded(key, entries.length ? Object.fromEntries(entries) : undefined);
}

/**
 * Narrows the wording that came with an English text. It counts only if it gives exactly that text. So it cannot grant
 * something other than a rule says, nor keep what was masked in the text.
 */
export function toWording(value: unknown, text: unknown): Wording | undefined {
  const wording = narrowed(value, 0);
  return typeof wording === 'object' && inEnglish(wording) === text ? wording : undefined;
}
