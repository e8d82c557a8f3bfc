/** A request for values, or for a visit to an address, whichever protocol brought it. */
import { asFields, asList, asNumber, asText, isFields, withoutGaps, type Fields } from '../text/narrow.js';

export type FormValue = string | number | boolean | string[];

/** By field name. A field that was left empty is absent. */
export type FormValues = Readonly<Record<string, FormValue>>;

export interface FormChoice {
  readonly value: string | number;
  /** Without it, the value is shown. */
  readonly label?: string;
  readonly description?: string;
}

export interface FormField {
  /** The key of its value. */
  readonly name: string;
  /** `choice` takes one of `choices`, and `choices` several. No control can fill in one that is `unsupported`. */
  readonly type: 'text' | 'number' | 'integer' | 'boolean' | 'choice' | 'choices' | 'unsupported';
  /** Without it, the name is shown. */
  readonly label?: string;
  readonly description?: string;
  readonly required?: boolean;
  readonly default?: FormValue;
  readonly format?: 'email' | 'uri' | 'date' | 'date-time';
  /** A regular expression that must match somewhere in a text. */
  readonly pattern?: string;
  /** The least that it takes: of a number, of a text's characters, or of the choices made. */
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly FormChoice[];
}

export interface Form {
  /** Of its stored shape. The fields of a later version are `unsupported`. */
  readonly version?: number;
  /** Who asks. */
  readonly server?: string;
  /** The address that the reader is asked to open, unchecked. */
  readonly url?: string;
  readonly fields: readonly FormField[];
}

const VERSION = 1;
const TYPES = ['text', 'number', 'integer', 'boolean', 'choice', 'choices'] as const;
const FORMATS = ['email', 'uri', 'date', 'date-time'] as const;

const isScalar = (value: unknown): value is string | number => asText(value) !== undefined;

function toValue(value: unknown): FormValue | undefined {
  if (Array.isArray(value)) return value.flatMap((each) => asText(each) ?? []);
  return typeof value === 'boolean' || isScalar(value) ? value : undefined;
}

function toChoice(given: unknown): FormChoice | [] {
  const { value, label, description }: Fields = isFields(given) ? given : { value: given };
  return isScalar(value) ? withoutGaps({ value, label: asText(label), description: asText(description) }) : [];
}

function toField(given: Fields): FormField {
  const type = TYPES.find((each) => each === (given.type ?? 'text'));
  const choices = type === 'choice' || type === 'choices' ? asList(given.choices).flatMap(toChoice) : undefined;
  const name = asText(given.name);
  return withoutGaps({
    name: name ?? '',
    type: type && name !== undefined && choices?.length !== 0 ? type : 'unsupported',
    label: asText(given.label) || undefined,
    description: asText(given.description) || undefined,
    required: given.required === true || undefined,
    default: toValue(given.default),
    format: FORMATS.find((each) => each === given.format),
    pattern: asText(given.pattern),
    min: asNumber(given.min),
    max: asNumber(given.max),
    choices,
  });
}

/** Narrows a form that was saved, written by hand or read from a schema. */
export function toForm({ version, server, url, fields }: Fields): Form {
  const isLater = (asNumber(version) ?? VERSION) > VERSION;
  return withoutGaps({
    version: VERSION,
    server: asText(server) || undefined,
    url: asText(url),
    fields: asList(fields).map((each) => toField(isLater ? { ...asFields(each), type: '' } : asFields(each))),
  });
}

/** The address as a browser reads it, if it is one of a web page. */
export function pageAt(url: string): URL | undefined {
  const page = URL.canParse(url) ? new URL(url) : undefined;
  return page && /^https?:$/.test(page.protocol) ? page : undefined;
}

/** False if any acceptance would be wrong: a required field has no control, or the address cannot be opened. */
export const canBeAccepted = ({ url, fields }: Form): boolean =>
  (url === undefined || pageAt(url) !== undefined) &&
  !fields.some(({ type, required }) => required && type === 'unsupported');

export const fieldLabel = ({ label, name }: FormField): string => label ?? name;

export const choiceLabel = ({ label, value }: FormChoice): string => label || String(value);

/** A field may be named `constructor`. */
export const valueUnder = (values: unknown, key: string): unknown =>
  isFields(values) && Object.hasOwn(values, key) ? values[key] : undefined;

/** The fields by the words that `wordsFor` gives them. Where those repeat, the name is added. */
export function fieldsByWords({ fields }: Form, wordsFor: (field: FormField) => string): Map<string, FormField> {
  const byWords = new Map<string, FormField>();
  for (const field of fields) {
    const words = wordsFor(field);
    byWords.set(byWords.has(words) ? `${words} (${field.name})` : words, field);
  }
  return byWords;
}

/** The fields by their keys in `answers`. */
export const fieldsByQuestion = (form: Form): Map<string, FormField> =>
  fieldsByWords(form, ({ label, description, name }) => [label, description].filter(Boolean).join(': ') || name);

/** A value with each choice in it given by its label. */
export function labelledValue(field: FormField, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((each) => labelledValue(field, each));
  const choice = field.choices?.find((each) => each.value === value);
  return choice ? choiceLabel(choice) : value;
}
