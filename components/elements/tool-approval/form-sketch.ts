/** How a form's address and fields look, live and in the plain form. */
import { sketch, type ElementSketch, type Sketch } from '../../content/sketch.js';
import '../../language/en/forms.js';
import type { Words } from '../../language/words.js';
import { choiceLabel, fieldLabel, pageAt, type Form, type FormField, type FormValue } from '../../model/form.js';
import { faultIn, type Fault } from '../../model/form-values.js';
import { reveal } from '../../text/invisible.js';
import { alertSketch } from './proposal.js';

/** More choices than this are a menu, unless they have descriptions to show. */
const MOST_RADIOS = 5;

const INPUT_TYPES = { email: 'email', uri: 'url', date: 'date', 'date-time': 'datetime-local' } as const;
const TYPE_FAULTS = {
  email: 'formNeedsEmail',
  uri: 'formNeedsAddress',
  date: 'formNeedsDate',
  'date-time': 'formNeedsTime',
  number: 'formNeedsNumber',
  integer: 'formNeedsInteger',
} as const;

export const isNumeric = (type: FormField['type']): type is 'number' | 'integer' =>
  type === 'number' || type === 'integer';

/** "From 1 to 9", "At least 3 characters" or "Choose at most 2". */
function boundsOf({ type, min, max }: FormField, words: Words): string {
  const measure = isNumeric(type) ? 'Number' : type === 'text' ? 'Length' : type === 'choices' ? 'Count' : undefined;
  const least = measure === 'Number' ? min : min || undefined;
  if (!measure || (least ?? max) === undefined) return '';
  const side = least === undefined ? 'Max' : max === undefined ? 'Min' : 'Range';
  return words.say(`form${measure}${side}`, { min: String(least), max: String(max), count: max ?? least ?? 0 });
}

export function faultText(field: FormField, fault: Fault, words: Words): string {
  const { type, format, pattern = '' } = field;
  if (fault === 'bounds') return boundsOf(field, words);
  if (fault === 'pattern') return words.say('formNeedsPattern', { pattern });
  const kind = isNumeric(type) ? type : format;
  if (fault === 'type' && kind) return words.say(TYPE_FAULTS[kind]);
  return words.say(field.choices ? 'formNeedsChoice' : 'formNeedsValue');
}

/** A control has no time zone, so it holds the time on the reader's clock. */
function localTime(text: string): string {
  const time = new Date(text);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? '' : local.toISOString().replace(/(?::00)?\.\d+Z$/, '');
}

/** A default that its control could not show is not sent unseen. */
export function defaultOf(field: FormField): FormValue | undefined {
  const { type, default: given, required, choices = [] } = field;
  if (type === 'choices') {
    const listed = Array.isArray(given) ? choices.filter(({ value }) => given.includes(String(value))) : [];
    return listed.length || required ? (listed.map(({ value }) => value) as string[]) : undefined;
  }
  if (given !== '' && faultIn({ ...field, pattern: undefined }, given) !== 'type' && given !== undefined) return given;
  return type === 'boolean' && required ? false : undefined;
}

const element = (tag: string, attributes: ElementSketch['attributes'], ...children: Sketch[]): ElementSketch => ({
  tag,
  attributes,
  children,
});

const flag = (isOn: boolean | undefined): string | undefined => (isOn ? '' : undefined);

/** The host comes first, as the browser reads it: in punycode, and without a user name that could pass for it. */
function addressSketches(url: string, isReadOnly: boolean, words: Words): Sketch[] {
  const page = pageAt(url);
  const cautions = !page
    ? (['formAddressRefused'] as const)
    : [
        ...(page.username || page.password ? (['formAddressUser'] as const) : []),
        ...(/(?:^|\.)xn--/.test(page.hostname) ? (['formAddressLookalike'] as const) : []),
        ...(page.protocol === 'http:' ? (['formAddressPlain'] as const) : []),
      ];
  const link = { href: page?.href, target: '_blank', rel: 'noopener noreferrer' };
  const address = element(
    'div',
    { part: 'address', class: 'address' },
    page ? element('strong', { dir: 'ltr' }, page.host) : '',
    ' ',
    sketch('code', [page?.href ?? reveal(url)]),
    ' ',
    page && !isReadOnly ? element('a', link, words.say('formOpen')) : '',
  );
  return [address, ...cautions.map((key) => alertSketch(words.say(key)))];
}

export const idOfField = (index: number): string => `field-${index}`;

/** One field, as it is drawn. Its controls state their defaults, and keep what the reader enters themselves. */
interface Drawing {
  readonly field: FormField;
  /** Absent in a plain form, whose ids and names would meet those of the page. */
  readonly id: string | undefined;
  readonly fault: Fault | undefined;
  readonly words: Words;
}

const controlAttributes = ({ field, id, fault }: Drawing): ElementSketch['attributes'] =>
  id
    ? { id, name: field.name, 'aria-invalid': String(fault !== undefined), 'aria-describedby': `${id}-notes` }
    : { 'aria-label': reveal(fieldLabel(field)) };

/** It has no `maxlength`, which would cut pasted text short and say nothing. */
function inputSketch(drawing: Drawing): Sketch {
  const { field, id } = drawing;
  const { type, format, min, max } = field;
  const given = String(defaultOf(field) ?? '');
  // A server does not know the reader's time zone.
  const value = format === 'date-time' ? id && localTime(given) : given;
  return element('input', {
    ...controlAttributes(drawing),
    ...(isNumeric(type) && { min: min?.toString(), max: max?.toString() }),
    class: 'entry',
    type: isNumeric(type) ? 'number' : format ? INPUT_TYPES[format] : 'text',
    dir: type === 'text' && !format ? 'auto' : 'ltr',
    autocomplete: 'off',
    step: type === 'number' ? 'any' : undefined,
    minlength: type === 'text' ? min?.toString() : undefined,
    required: flag(field.required),
    value: value || undefined,
  });
}

function menuSketch(drawing: Drawing): Sketch {
  const { field, words } = drawing;
  const { choices = [], required } = field;
  const given = defaultOf(field);
  return element(
    'select',
    { ...controlAttributes(drawing), class: 'entry', required: flag(required) },
    element('option', { value: '' }, words.say(required ? 'formChoose' : 'formNoAnswer')),
    ...choices.map((choice) => {
      const attributes = { value: String(choice.value), selected: flag(choice.value === given) };
      return element('option', attributes, reveal(choiceLabel(choice)));
    }),
  );
}

function optionSketches({ field, id, fault, words }: Drawing): Sketch[] {
  const { choices = [], required } = field;
  const isMultiple = field.type === 'choices';
  const given: unknown[] = [defaultOf(field)].flat();
  const option = (value: string | number | undefined, label: string, description = ''): Sketch =>
    sketch('label', [
      element('input', {
        type: isMultiple ? 'checkbox' : 'radio',
        name: id,
        value: String(value ?? ''),
        required: flag(required && !isMultiple),
        'aria-invalid': String(fault !== undefined),
        checked: flag(given.includes(value)),
      }),
      element('span', { dir: 'auto' }, reveal(label), ' ', sketch('span', [reveal(description)], 'note')),
    ]);
  return [
    ...choices.map((choice) => option(choice.value, choiceLabel(choice), choice.description)),
    // A radio button cannot be unticked.
    isMultiple || required ? '' : option(undefined, words.say('formNoAnswer')),
  ];
}

function notesSketch({ field, id, fault, words }: Drawing): Sketch {
  const texts = [reveal(field.description ?? ''), fault === 'bounds' ? '' : boundsOf(field, words)];
  return element(
    'div',
    { id: id && `${id}-notes`, class: 'notes' },
    ...texts.map((text) => text && element('p', { class: 'note', dir: 'auto' }, text)),
    fault ? alertSketch(faultText(field, fault, words), { part: 'field-error', class: 'note failed' }) : '',
  );
}

function fieldSketch(drawing: Drawing): Sketch {
  const { field, id, words } = drawing;
  const { type, required, choices = [] } = field;
  const name = reveal(fieldLabel(field));
  if (type === 'unsupported')
    return alertSketch(words.say(required ? 'formCannotRequired' : 'formCannotOptional', { field: name }), {
      part: 'field',
    });
  const mark = required && type !== 'boolean' ? sketch('span', [words.say('formRequired')], 'mark') : '';
  const title = [sketch('bdi', [name]), ' ', mark];
  const box = { part: 'field', id: id && `${id}-box`, class: 'field' };
  const notes = notesSketch(drawing);
  if (type === 'boolean') {
    const tick = { ...controlAttributes(drawing), type: 'checkbox', checked: flag(defaultOf(field) === true) };
    return element('div', box, sketch('label', [element('input', tick), sketch('span', title)], 'tick'), notes);
  }
  const isMenu = type === 'choice' && choices.length > MOST_RADIOS && !choices.some((each) => each.description);
  if (field.choices && !isMenu) {
    const options = sketch('div', optionSketches(drawing), 'options');
    return element(
      'fieldset',
      { ...box, 'aria-describedby': id && `${id}-notes` },
      sketch('legend', title),
      options,
      notes,
    );
  }
  const label = element('label', { class: 'title', for: id }, ...title);
  return element('div', box, label, isMenu ? menuSketch(drawing) : inputSketch(drawing), notes);
}

interface FormSetting {
  readonly words: Words;
  readonly isReadOnly: boolean;
  /** By field name. A form without them is plain: it has no script, so it cannot be filled in. */
  readonly faults?: ReadonlyMap<string, Fault | undefined>;
}

export function formSketches({ url, fields }: Form, { words, isReadOnly, faults }: FormSetting): Sketch[] {
  const controls = element(
    'fieldset',
    { class: 'fields', role: 'none', disabled: flag(isReadOnly || !faults) },
    ...fields.map((field, index) =>
      fieldSketch({ field, id: faults && idOfField(index), fault: faults?.get(field.name), words }),
    ),
  );
  // `novalidate`, because faults are shown by their fields, in the page's language, and not in the browser's bubble.
  const filled = faults ? element('form', { novalidate: '' }, controls) : controls;
  return [...(url === undefined ? [] : addressSketches(url, isReadOnly, words)), fields.length ? filled : ''];
}
