/** What a form's fields take. The page asks before it sends, and a reply asks again of what came over the network. */
import { asFields, asText, isFields } from '../text/narrow.js';
import { chosenIn } from './answers.js';
import type { Verdict } from './approvals.js';
import {
  canBeAccepted,
  choiceLabel,
  fieldsByQuestion,
  labelledValue,
  valueUnder,
  type Form,
  type FormField,
  type FormValue,
  type FormValues,
} from './form.js';
import type { Answers } from './items.js';

/** Which of its field's rules a value breaks. */
export type Fault = 'required' | 'type' | 'bounds' | 'pattern';

const EMAIL =
  /^[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@[a-z\d]+(?:-+[a-z\d]+)*(?:\.[a-z\d]+(?:-+[a-z\d]+)*)+$/i;
const TIME = /^T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/i;

/** `Date` takes 30 February for a day in March, so the day is read back. */
const isDate = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);

const FORMATS: Record<NonNullable<FormField['format']>, (text: string) => boolean> = {
  email: (text) => EMAIL.test(text),
  uri: (text) => !/\s/.test(text) && URL.canParse(text),
  date: isDate,
  'date-time': (text) => isDate(text.slice(0, 10)) && TIME.test(text.slice(10)),
};

function hasType({ type, format, choices = [] }: FormField, value: unknown): value is FormValue {
  const isListed = (given: unknown): boolean => choices.some((choice) => choice.value === given);
  switch (type) {
    case 'text':
      return typeof value === 'string' && (!format || FORMATS[format](value));
    case 'number':
      return Number.isFinite(value);
    case 'integer':
      return Number.isSafeInteger(value);
    case 'boolean':
      return typeof value === 'boolean';
    case 'choice':
      return isListed(value);
    case 'choices':
      return Array.isArray(value) && value.every(isListed) && new Set(value).size === value.length;
    case 'unsupported':
      return false;
  }
}

/** A pattern in another language's dialect is left for the server to check. */
function matches(pattern: string, text: string): boolean {
  for (const flags of ['u', '']) {
    try {
      return new RegExp(pattern, flags).test(text);
    } catch {
      // Without `u`, more escapes are taken.
    }
  }
  return true;
}

export function faultIn(field: FormField, value: unknown): Fault | undefined {
  const { type, required, pattern, min = -Infinity, max = Infinity } = field;
  if (value === undefined) return required ? 'required' : undefined;
  if (!hasType(field, value)) return 'type';
  if (type === 'choice' || typeof value === 'boolean') return undefined;
  // JSON Schema counts code points.
  const size = typeof value === 'number' ? value : [...value].length;
  if (size < min || size > max) return 'bounds';
  return pattern && typeof value === 'string' && !matches(pattern, value) ? 'pattern' : undefined;
}

/** The values as text, by question. */
export function answersOf(form: Form, values: unknown): Answers | undefined {
  const entries = [...fieldsByQuestion(form)].flatMap(([text, field]) => {
    const value = valueUnder(values, field.name);
    if (value == null) return [];
    const parts = [labelledValue(field, value)].flat().map((each) => asText(each) ?? JSON.stringify(each));
    return [[text, parts.join(', ')] as const];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function valueInAnswers(verdict: Verdict, text: string, { type, choices = [] }: FormField): unknown {
  const listed = choices.map((choice) => ({ label: choiceLabel(choice), value: choice.value }));
  const chosen = chosenIn(verdict, { text, multiple: type === 'choices', choices: listed });
  const picked = chosen.map((label) => listed.find((choice) => choice.label === label)?.value ?? label);
  const [answer] = chosen;
  if (type === 'choices' && valueUnder(verdict.answers, text) !== undefined) return picked;
  if (!answer?.trim()) return undefined;
  if (type === 'boolean' && /^(?:true|false)$/.test(answer)) return answer === 'true';
  return type === 'number' || type === 'integer' ? Number(answer) : picked[0];
}

/** A verdict's `values`, or else what its `answers` spell. Nothing, unless the form takes them all. */
export function acceptedValues(form: Form, given: Verdict): FormValues | undefined {
  const verdict = asFields(given) as unknown as Verdict;
  const filled = [...fieldsByQuestion(form)].map(([text, field]) => ({
    field,
    value: isFields(verdict.values) ? valueUnder(verdict.values, field.name) : valueInAnswers(verdict, text, field),
  }));
  if (!canBeAccepted(form) || filled.some(({ field, value }) => faultIn(field, value))) return undefined;
  return Object.fromEntries(
    filled.flatMap(({ field, value }) => (value === undefined ? [] : [[field.name, value as FormValue]])),
  );
}
