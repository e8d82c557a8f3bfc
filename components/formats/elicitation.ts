/** MCP's elicitation, which several agents pass on: its request as a form, and the reader's verdict as its result. */
import type { Action } from '../model/action.js';
import type { Verdict } from '../model/approvals.js';
import { fieldLabel, pageAt, toForm, type Form, type FormValues } from '../model/form.js';
import { acceptedValues, answersOf } from '../model/form-values.js';
import { asFields, asList, asNumber, asText, isFields, type Fields } from '../text/narrow.js';

/** A type and not an interface, so that it fits the SDKs' types, which take any further key. */
export type ElicitationResult = { action: 'accept' | 'decline' | 'cancel'; content?: FormValues };

/** Generators write an optional field as "this, or null". */
function withoutNull(schema: Fields): Fields {
  const types = asList(schema.type).filter((type) => type !== 'null');
  if (types.length === 1) return { ...schema, type: types[0] };
  const { anyOf, ...rest } = schema;
  const [only, ...others] = asList(anyOf).filter((each) => asFields(each).type !== 'null');
  return isFields(only) && others.length === 0 && !('const' in only) ? { ...only, ...rest } : schema;
}

/** In any of the spellings: `enum`, with or without `enumNames`, and `oneOf` or `anyOf` with titles. */
function choicesIn(schema: Fields): Fields[] | undefined {
  const titled = schema.oneOf ?? schema.anyOf;
  if (Array.isArray(titled))
    return titled.map(asFields).map(({ const: value, title: label, description }) => ({ value, label, description }));
  const labels = asList(schema.enumNames);
  return Array.isArray(schema.enum)
    ? asList(schema.enum).map((value, index) => ({ value, label: labels[index] }))
    : undefined;
}

/** A whole number's bounds are whole, or a control would count its steps from a fraction. */
function wholeBounds({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Fields): Fields {
  const min = [Math.ceil(asNumber(minimum) ?? -Infinity), Math.floor(asNumber(exclusiveMinimum) ?? -Infinity) + 1];
  const max = [Math.floor(asNumber(maximum) ?? Infinity), Math.ceil(asNumber(exclusiveMaximum) ?? Infinity) - 1];
  return { min: Math.max(...min), max: Math.min(...max) };
}

function rulesIn(schema: Fields): Fields {
  const { type, format, pattern } = schema;
  if (type === 'boolean') return { type };
  if (type === 'array')
    return { type: 'choices', choices: choicesIn(asFields(schema.items)), min: schema.minItems, max: schema.maxItems };
  const choices = choicesIn(schema);
  if (choices) return { type: 'choice', choices };
  if (type === 'string') return { type: 'text', format, pattern, min: schema.minLength, max: schema.maxLength };
  if (type === 'integer') return { type, ...wholeBounds(schema) };
  return type === 'number' ? { type, min: schema.minimum, max: schema.maximum } : { type: 'unsupported' };
}

function fieldsIn(schema: Fields, order: readonly unknown[]): Fields[] {
  const properties = new Map<unknown, unknown>(Object.entries(asFields(schema.properties)));
  const required = new Set(asList(schema.required));
  // A name that is required but not described still gets a field, which says that it cannot be filled in.
  const names = new Set([...order.filter((name) => properties.has(name)), ...properties.keys(), ...required]);
  return [...names].map((name) => {
    const property = withoutNull(asFields(properties.get(name)));
    const { title: label, description } = property;
    return { name, label, description, required: required.has(name), default: property.default, ...rulesIn(property) };
  });
}

/** The form that an elicitation asks for, from MCP's `params` or the request of the Agent SDK's `onElicitation`. */
export function toElicitationForm(request: object): Form {
  const { serverName: server, mode, url, requestedSchema: schema, propertyOrder } = asFields(request);
  if (mode === 'url' || (mode == null && url != null && !schema)) return toForm({ server, url: asText(url) ?? '' });
  const isKnown = mode == null || mode === 'form' || isFields(asFields(schema).properties);
  const unknown = { name: mode, type: 'unsupported', required: true };
  return toForm({ server, fields: isKnown ? fieldsIn(asFields(schema), asList(propertyOrder)) : [unknown] });
}

/** The action of a call that is nothing but this request. */
export function askingFor({ url, fields }: Form, message: string | undefined): Action {
  const text = message || pageAt(url ?? '')?.host || fields.map(fieldLabel).join(', ');
  return { kind: 'ask', questions: [{ text, choices: [] }] };
}

/** Turns the reader's decision into MCP's result. It may have come over the network, so what the form refuses cancels. */
export function toElicitationResult(verdict: Verdict, form: Form): ElicitationResult {
  const { decision } = asFields(verdict);
  if (decision === 'deny') return { action: 'decline' };
  const content = decision === 'allow' || decision === 'always' ? acceptedValues(form, verdict) : undefined;
  if (!content) return { action: 'cancel' };
  return form.url === undefined ? { action: 'accept', content } : { action: 'accept' };
}

/** What a result decided. */
export function verdictInResult({ action, content }: Fields, form: Form): Verdict {
  if (action !== 'accept') return { decision: action === 'decline' ? 'deny' : 'cancelled' };
  const values = isFields(content) ? (content as FormValues) : undefined;
  return { decision: 'allow', values, answers: answersOf(form, values) };
}
