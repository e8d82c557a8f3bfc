import type { labels } from './en.js';
import { english } from './english.js';
import type { Phrase, SentenceKey } from './wording.js';

/** Every interface string, by name. */
export type Strings = Record<SentenceKey | keyof typeof labels, Phrase>;

const languages = new Map<string, Partial<Strings>>([['en', {}]]);

export const languageListeners = new Set<() => void>();

/** Adds a language, or overrides some strings of one. What is left out falls back to the base language, then English. */
export function registerLanguage(lang: string, strings: Partial<Strings>): void {
  const key = lang.toLowerCase();
  languages.set(key, { ...languages.get(key), ...strings });
  for (const listener of languageListeners) listener();
}

export const isChinese = (lang: string): boolean => /^zh(?![a-z])/i.test(lang);

let hasChinese = false;

/** Adds our Chinese strings, beneath any that the page has registered already. */
export function addChinese(strings: Strings): void {
  languages.set('zh', { ...strings, ...languages.get('zh') });
  hasChinese = true;
}

/** `pt-br`, and then `pt`. */
function* tagsOf(lang: string): Generator<string> {
  for (let tag = lang.toLowerCase(); tag; tag = tag.replace(/-?[^-]*$/, '')) yield tag;
}

/** Throws if there are no strings for a language. */
export function requireLanguage(lang: string): void {
  if (isChinese(lang) && !hasChinese)
    throw new RangeError(
      "Chinese is not loaded. Import toHTML and toMarkdown from 'tool-blocks/html', which holds it.",
    );
  if ([...tagsOf(lang)].some((tag) => languages.has(tag))) return;
  const known = [...new Set(['en', 'zh', ...languages.keys()])].join(', ');
  throw new RangeError(`Unknown language "${lang}". Use ${known}.`);
}

/** The nearest phrase, else the English one, with the language whose plural rules it follows. */
export function findPhrase(lang: string, name: keyof Strings): [phrase: Phrase, lang: string] {
  for (const tag of tagsOf(lang)) {
    const phrase = languages.get(tag)?.[name];
    if (phrase !== undefined) return [phrase, lang];
  }
  return [languages.get('en')?.[name] ?? english[name] ?? name, 'en'];
}
