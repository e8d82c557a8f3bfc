/** A form's controls and what the reader has put in them. It is fetched when the first form is shown. */
import { html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { live } from 'lit/directives/live.js';
import '../../language/en/forms.js';
import type { Words } from '../../language/words.js';
import type { Verdict } from '../../model/approvals.js';
import { choiceLabel, fieldLabel, pageAt, type Form, type FormField, type FormValue } from '../../model/form.js';
import { answersOf, faultIn, type Fault } from '../../model/form-values.js';
import { reveal } from '../../text/invisible.js';
import { withAlertSign } from './proposal.js';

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

const isNumeric = (type: FormField['type']): type is 'number' | 'integer' => type === 'number' || type === 'integer';

/** "From 1 to 9", "At least 3 characters" or "Choose at most 2". */
function boundsOf({ type, min, max }: FormField, words: Words): string {
  const measure = isNumeric(type) ? 'Number' : type === 'text' ? 'Length' : type === 'choices' ? 'Count' : undefined;
  const least = measure === 'Number' ? min : min || undefined;
  if (!measure || (least ?? max) === undefined) return '';
  const side = least === undefined ? 'Max' : max === undefined ? 'Min' : 'Range';
  return words.say(`form${measure}${side}`, { min: String(least), max: String(max), count: max ?? least ?? 0 });
}

function faultText(field: FormField, fault: Fault, words: Words): string {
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
function defaultOf(field: FormField): FormValue | undefined {
  const { type, default: given, required, choices = [] } = field;
  if (type === 'choices') {
    const listed = Array.isArray(given) ? choices.filter(({ value }) => given.includes(String(value))) : [];
    return listed.length || required ? (listed.map(({ value }) => value) as string[]) : undefined;
  }
  if (given !== '' && faultIn({ ...field, pattern: undefined }, given) !== 'type' && given !== undefined) return given;
  return type === 'boolean' && required ? false : undefined;
}

function valueOfText({ type, format }: FormField, text: string): FormValue | undefined {
  if (!text.trim()) return undefined;
  if (isNumeric(type)) return Number(text);
  if (format === 'date-time') return new Date(text).toJSON()?.replace('.000Z', 'Z') ?? text;
  // A URI holds only ASCII.
  return format === 'uri' && /[^ -~]/.test(text) && URL.canParse(text) ? new URL(text).href : text;
}

/** The host comes first, as the browser reads it: in punycode, and without a user name that could pass for it. */
function renderAddress(url: string, isReadOnly: boolean, words: Words): TemplateResult {
  const page = pageAt(url);
  const cautions = !page
    ? (['formAddressRefused'] as const)
    : [
        ...(page.username || page.password ? (['formAddressUser'] as const) : []),
        ...(/(?:^|\.)xn--/.test(page.hostname) ? (['formAddressLookalike'] as const) : []),
        ...(page.protocol === 'http:' ? (['formAddressPlain'] as const) : []),
      ];
  return html`<div part="address" class="address">
      ${page ? html`<strong dir="ltr">${page.host}</strong>` : nothing}
      <code>${page?.href ?? reveal(url)}</code>
      ${
        page && !isReadOnly
          ? html`<a href=${page.href} target="_blank" rel="noopener noreferrer">${words.say('formOpen')}</a>`
          : nothing
      }
    </div>
    ${cautions.map((key) => html`<p class="note caution">${withAlertSign(words.say(key))}</p>`)}`;
}

interface Entry {
  readonly value: FormValue | undefined;
  /** As it was typed. */
  readonly text?: string;
}

/** One field, as it is drawn. */
interface Drawing {
  readonly field: FormField;
  readonly id: string;
  readonly isInvalid: boolean;
  readonly words: Words;
}

export class FormView {
  readonly #host: ReactiveElement;
  /** By field name, so that what was entered outlives a new copy of the same form. */
  readonly #entries = new Map<string, Entry>();
  /** By field name. Found on Submit, and again when a field that has one changes. */
  readonly #faults = new Map<string, Fault | undefined>();

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  /** What to send. If a field is at fault there is nothing: each fault is shown, and the first gets the focus. */
  submit(form: Form, words: Words): Pick<Verdict, 'values' | 'answers'> | undefined {
    form.fields.forEach((field, index) => this.#check(field, `field-${index}`, words));
    const first = form.fields.findIndex(({ name }) => this.#faults.get(name));
    this.#host.requestUpdate();
    if (first >= 0) {
      void this.#host.updateComplete.then(() => this.#control(`field-${first}`)?.focus());
      return undefined;
    }
    if (form.fields.length === 0) return {};
    const values = Object.fromEntries(
      form.fields.flatMap((field) => {
        const { value } = this.#entryOf(field);
        return value === undefined ? [] : [[field.name, value] as const];
      }),
    );
    return { values, answers: answersOf(form, values) ?? {} };
  }

  render({ url, fields }: Form, isReadOnly: boolean, words: Words): unknown {
    // `novalidate`, because faults are shown by their fields, in the page's language, and not in the browser's bubble.
    return html`${url === undefined ? nothing : renderAddress(url, isReadOnly, words)}
    ${
      fields.length
        ? html`<form novalidate @submit=${(event: Event) => event.preventDefault()}>
            <fieldset class="fields" role="none" ?disabled=${isReadOnly}>
              ${fields.map((field, index) => this.#renderField(field, `field-${index}`, words))}
            </fieldset>
          </form>`
        : nothing
    }`;
  }

  #control(id: string): HTMLInputElement | HTMLSelectElement | null {
    return this.#host.renderRoot.querySelector(`#${id}-box :is(input, select)`);
  }

  #entryOf(field: FormField): Entry {
    return this.#entries.get(field.name) ?? { value: defaultOf(field) };
  }

  #check(field: FormField, id: string, words: Words): void {
    const control = this.#control(id);
    // Half a date or "1e" has no value, and must not pass for an empty field.
    const fault = control?.validity.badInput ? 'type' : faultIn(field, this.#entryOf(field).value);
    this.#faults.set(field.name, fault);
    control?.setCustomValidity(fault ? faultText(field, fault, words) : '');
  }

  #enter({ field, id, words }: Drawing, entry: Entry): void {
    this.#entries.set(field.name, entry);
    if (this.#faults.get(field.name)) this.#check(field, id, words);
    this.#host.requestUpdate();
  }

  #renderField(field: FormField, id: string, words: Words): TemplateResult {
    const { type, required, description, choices = [] } = field;
    const name = reveal(fieldLabel(field));
    if (type === 'unsupported') {
      const text = words.say(required ? 'formCannotRequired' : 'formCannotOptional', { field: name });
      return html`<p part="field" class="note caution">${withAlertSign(text)}</p>`;
    }
    const fault = this.#faults.get(field.name);
    const drawing = { field, id, isInvalid: fault !== undefined, words };
    const mark =
      required && type !== 'boolean' ? html`<span class="mark">${words.say('formRequired')}</span>` : nothing;
    const title = html`<bdi>${name}</bdi> ${mark}`;
    const bounds = fault === 'bounds' ? '' : boundsOf(field, words);
    const notes = html`<div id="${id}-notes" class="notes">
      ${[reveal(description ?? ''), bounds].map((text) => (text ? html`<p class="note" dir="auto">${text}</p>` : nothing))}
      ${fault ? html`<p part="field-error" class="note failed">${withAlertSign(faultText(field, fault, words))}</p>` : nothing}
    </div>`;
    const isMenu = type === 'choice' && choices.length > MOST_RADIOS && !choices.some((each) => each.description);
    if (field.choices && !isMenu)
      return html`<fieldset part="field" id="${id}-box" class="field" aria-describedby="${id}-notes">
        <legend>${title}</legend>
        <div class="options">${this.#renderOptions(drawing)}</div>
        ${notes}
      </fieldset>`;
    const control =
      type === 'boolean'
        ? html`<label class="tick">${this.#renderCheckbox(drawing)}<span>${title}</span></label>`
        : html`<label class="title" for=${id}>${title}</label>
            ${isMenu ? this.#renderMenu(drawing) : this.#renderInput(drawing)}`;
    return html`<div part="field" id="${id}-box" class="field">${control}${notes}</div>`;
  }

  /** It has no `maxlength`, which would cut pasted text short and say nothing. */
  #renderInput(drawing: Drawing): TemplateResult {
    const { field, id, isInvalid } = drawing;
    const { type, format, min, max } = field;
    const { value = '', text = format === 'date-time' ? localTime(String(value)) : String(value) } =
      this.#entryOf(field);
    const onInput = (event: Event): void => {
      const typed = (event.target as HTMLInputElement).value;
      this.#enter(drawing, { text: typed, value: valueOfText(field, typed) });
    };
    return html`<input
      id=${id}
      name=${field.name}
      class="entry"
      type=${isNumeric(type) ? 'number' : format ? INPUT_TYPES[format] : 'text'}
      dir=${type === 'text' && !format ? 'auto' : 'ltr'}
      autocomplete="off"
      min=${ifDefined(isNumeric(type) ? min : undefined)}
      max=${ifDefined(isNumeric(type) ? max : undefined)}
      step=${ifDefined(type === 'number' ? ('any' as unknown as number) : undefined)}
      minlength=${ifDefined(type === 'text' ? min : undefined)}
      ?required=${field.required}
      aria-invalid=${isInvalid}
      aria-describedby="${id}-notes"
      .value=${live(text)}
      @input=${onInput}
    />`;
  }

  #renderCheckbox(drawing: Drawing): TemplateResult {
    const { field, id } = drawing;
    return html`<input
      type="checkbox"
      name=${field.name}
      aria-describedby="${id}-notes"
      .checked=${live(this.#entryOf(field).value === true)}
      @change=${(event: Event) => this.#enter(drawing, { value: (event.target as HTMLInputElement).checked })}
    />`;
  }

  #renderMenu(drawing: Drawing): TemplateResult {
    const { field, id, isInvalid, words } = drawing;
    const { choices = [], required } = field;
    const { value } = this.#entryOf(field);
    const onChange = (event: Event): void =>
      this.#enter(drawing, { value: choices[(event.target as HTMLSelectElement).selectedIndex - 1]?.value });
    return html`<select
      id=${id}
      name=${field.name}
      class="entry"
      ?required=${required}
      aria-invalid=${isInvalid}
      aria-describedby="${id}-notes"
      @change=${onChange}
    >
      <option value="">${words.say(required ? 'formChoose' : 'formNoAnswer')}</option>
      ${choices.map(
        (choice) =>
          html`<option value=${choice.value} ?selected=${choice.value === value}>
            ${reveal(choiceLabel(choice))}
          </option>`,
      )}
    </select>`;
  }

  #renderOptions(drawing: Drawing): unknown {
    const { field, id, isInvalid, words } = drawing;
    const { choices = [], required } = field;
    const isMultiple = field.type === 'choices';
    const isChosen = (value: unknown): boolean => [this.#entryOf(field).value].flat().some((each) => each === value);
    const choose = (value: string | number | undefined, isOn: boolean): void => {
      const all = choices.map((each) => each.value).filter((each) => (each === value ? isOn : isChosen(each)));
      const several = all.length || required ? ([...new Set(all)] as string[]) : undefined;
      this.#enter(drawing, { value: isMultiple ? several : value });
    };
    const renderOption = (value: string | number | undefined, label: string, description = ''): TemplateResult =>
      html`<label>
        <input
          type=${isMultiple ? 'checkbox' : 'radio'}
          name=${id}
          value=${value ?? ''}
          ?required=${required && !isMultiple}
          aria-invalid=${isInvalid}
          .checked=${live(isChosen(value))}
          @change=${(event: Event) => choose(value, (event.target as HTMLInputElement).checked)}
        />
        <span dir="auto">${reveal(label)} <span class="note">${reveal(description)}</span></span>
      </label>`;
    // A radio button cannot be unticked.
    return html`${choices.map((choice) => renderOption(choice.value, choiceLabel(choice), choice.description))}
    ${isMultiple || required ? nothing : renderOption(undefined, words.say('formNoAnswer'))}`;
  }
}
