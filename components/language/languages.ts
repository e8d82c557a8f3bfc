import type { Phrase } from './phrase.js';
import * as approval from './strings/approval.js';
import * as content from './strings/content.js';
import * as elements from './strings/elements.js';
import * as search from './strings/search.js';
import * as tools from './strings/tools.js';

const english = { ...elements.en, ...content.en, ...tools.en, ...approval.en, ...search.en };
const chinese = { ...elements.zh, ...content.zh, ...tools.zh, ...approval.zh, ...search.zh };

/** Every interface string, by name. */
export type Strings = Record<keyof typeof english, Phrase>;

const languages = new Map<string, Partial<Strings>>([
  ['en', english],
  ['zh', chinese],
]);

export const languageListeners = new Set<() => void>();

/** Adds a language, or overrides some strings of one. What is left out falls back to the base language, then English. */
export function registerLanguage(lang: string, strings: Partial<Strings>): void {
  const key = lang.toLowerCase();
  languages.set(key, { ...languages.get(key), ...strings });
  for (const listener of languageListeners) listener();
}

/** The phrase for `pt-br`, else `pt`, else English, with the language whose plural rules it follows. */
export function findPhrase(lang: string, name: keyof Strings): [phrase: Phrase, lang: string] {
  for (let tag = lang.toLowerCase(); tag; tag = tag.replace(/-?[^-]*$/, '')) {
    const phrase = languages.get(tag)?.[name];
    if (phrase !== undefined) return [phrase, lang];
  }
  return [languages.get('en')?.[name] ?? english[name], 'en'];
}
