import { markDirectionControls } from '../text/invisible.js';
import { findPhrase, requireLanguage, type Strings } from './languages.js';
import { PLACEHOLDER, toWording, type WordingValue } from './wording.js';

const numberFormats = new Map<string, Intl.NumberFormat>();
const timeFormats = new Map<string, Intl.DateTimeFormat>();
const pluralRules = new Map<string, Intl.PluralRules>();

/** These write a count with Latin digits, and a comma before each three. */
const GROUPS_BY_COMMAS = /^(?:en(?:-US|-GB)?|zh(?:-CN)?)$/;

/** `Intl` objects are slow to make, so each is made once, when first needed. */
function cached<Value>(cache: Map<string, Value>, key: string, create: () => Value): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = create()));
  return value;
}

function pluralOf(count: number, lang: string): Intl.LDMLPluralRule {
  return cached(pluralRules, lang, () => new Intl.PluralRules(lang)).select(count);
}

/** Nothing, for text that is no language's tag. */
function canonicalTag(lang: string): string | undefined {
  try {
    return Intl.getCanonicalLocales(lang.replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

/** Interface text, numbers and durations in one language. */
export class Words {
  readonly lang: string;

  constructor(lang: string) {
    this.lang = canonicalTag(lang) ?? 'en';
  }

  /** Numbers among `values` are formatted, and `count` picks the plural form. No text among them can reorder the sentence. */
  say(name: keyof Strings, values?: Readonly<Record<string, WordingValue>>): string {
    const [phrase, lang] = findPhrase(this.lang, name);
    const text = typeof phrase === 'string' ? phrase : (phrase[pluralOf(Number(values?.count), lang)] ?? phrase.other);
    if (!values) return text;
    return text.replace(PLACEHOLDER, (placeholder, key: string) => {
      const value = values[key] ?? placeholder;
      return typeof value === 'string' ? markDirectionControls(value) : this.#sayValue(value);
    });
  }

  /** @internal A text of the model's in this language, if it came with its wording. Otherwise it stays as it is. */
  translate(text: string, wording: unknown): string {
    return this.#sayValue(toWording(wording, text) ?? text);
  }

  #sayValue(value: WordingValue): string {
    if (typeof value !== 'object') return typeof value === 'number' ? this.number(value) : value;
    const text = this.say(value.phrase, value.values);
    return value.parts?.map((part) => this.#sayValue(part)).join(text) ?? text;
  }

  number(value: number, options?: Intl.NumberFormatOptions): string {
    // A page's first `Intl.NumberFormat` loads data for some 20 ms, and most screens show only counts.
    if (!options && Number.isSafeInteger(value) && value >= 0 && GROUPS_BY_COMMAS.test(this.lang))
      return String(value).replace(/\B(?=(?:\d{3})+$)/g, ',');
    const key = options ? this.lang + JSON.stringify(options) : this.lang;
    return cached(numberFormats, key, () => new Intl.NumberFormat(this.lang, options)).format(value);
  }

  /** "80ms", "2.5s", "3m 20s" or "1h 5m". */
  duration(ms: number): string {
    // The narrow Chinese for a millisecond is the Latin "ms", which would stand beside "秒".
    const unitDisplay = this.lang.startsWith('zh') ? 'short' : 'narrow';
    const part = (value: number, unit: string, maximumFractionDigits = 0): string =>
      this.number(value, { style: 'unit', unit, unitDisplay, maximumFractionDigits });
    const seconds = Math.round(ms / 1000);
    if (Math.round(ms) < 1000) return part(ms, 'millisecond');
    if (seconds < 60) return part(ms / 1000, 'second', seconds < 10 ? 1 : 0);
    const minutes = Math.floor(seconds / 60);
    return minutes < 60
      ? `${part(minutes, 'minute')} ${part(seconds % 60, 'second')}`
      : `${part(Math.floor(minutes / 60), 'hour')} ${part(minutes % 60, 'minute')}`;
  }

  /** "$0.42", or "<$0.01" for less than a cent. */
  dollars(amount: number): string {
    const isTiny = amount > 0 && amount < 0.01;
    return (isTiny ? '<' : '') + this.number(isTiny ? 0.01 : amount, { style: 'currency', currency: 'USD' });
  }

  /** A moment in the reader's time zone: by default, the time of day. Empty, if it is no date. */
  time(epochMs: number, options: Intl.DateTimeFormatOptions = { timeStyle: 'short' }): string {
    if (Number.isNaN(new Date(epochMs).getTime())) return '';
    // The page says "en", and the reader's browser knows whether that is 14:05 or 2:05 PM.
    const locale = navigator.languages.find((own) => own.startsWith(`${this.lang}-`)) ?? this.lang;
    return cached(timeFormats, locale + JSON.stringify(options), () => new Intl.DateTimeFormat(locale, options)).format(
      epochMs,
    );
  }

  list(items: readonly string[]): string {
    return items.join(this.say('listSeparator'));
  }
}

/** The words of an export. An element falls back to English until its strings come, but an export is written only once. */
export function wordsFor(lang?: string): Words {
  const tag = lang ? canonicalTag(lang) : 'en';
  if (!tag) throw new RangeError(`"${lang}" is not the tag of a language, such as en or zh-CN.`);
  requireLanguage(tag);
  return new Words(tag);
}
