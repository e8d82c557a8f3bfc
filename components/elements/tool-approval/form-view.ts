/** What the reader has put in a form's controls. It is fetched when the first form is shown. */
import type { ReactiveElement } from 'lit';
import { SketchedElement } from '../../content/sketch.js';
import type { Words } from '../../language/words.js';
import type { Verdict } from '../../model/approvals.js';
import type { Form, FormField, FormValue } from '../../model/form.js';
import { answersOf, faultIn, type Fault } from '../../model/form-values.js';
import { defaultOf, faultText, formSketches, idOfField, isNumeric } from './form-sketch.js';

type Control = HTMLInputElement | HTMLSelectElement;

function valueOfText({ type, format }: FormField, text: string): FormValue | undefined {
  if (!text.trim()) return undefined;
  if (isNumeric(type)) return Number(text);
  if (format === 'date-time') return new Date(text).toJSON()?.replace('.000Z', 'Z') ?? text;
  // A URI holds only ASCII.
  return format === 'uri' && /[^ -~]/.test(text) && URL.canParse(text) ? new URL(text).href : text;
}

function valueIn(controls: readonly Control[], field: FormField): FormValue | undefined {
  const { type, choices = [], required } = field;
  const [first] = controls;
  if (!(first instanceof HTMLInputElement)) return first && choices[first.selectedIndex - 1]?.value;
  if (type === 'boolean') return first.checked;
  if (!field.choices) return valueOfText(field, first.value);
  const chosen = choices.filter((_, index) => controls[index]?.matches(':checked')).map(({ value }) => value);
  if (type === 'choice') return chosen[0];
  return chosen.length || required ? ([...new Set(chosen)] as string[]) : undefined;
}

export class FormView {
  readonly #host: ReactiveElement;
  /** The view keeps its controls, so what was entered outlives a new copy of the same form. */
  readonly #drawn = new SketchedElement('form');
  /** The names of the fields that the reader has changed. The others have their default, exactly as it was given. */
  readonly #changed = new Set<string>();
  /** By field name. Found on Submit, and again when a field that has one changes. */
  readonly #faults = new Map<string, Fault | undefined>();
  #shown?: { readonly form: Form; readonly words: Words };

  constructor(host: ReactiveElement) {
    this.#host = host;
    const { element } = this.#drawn;
    element.addEventListener('submit', (event) => event.preventDefault());
    for (const type of ['input', 'change'])
      element.addEventListener(type, ({ target }) => this.#noteChange(target), true);
  }

  /** What to send. If a field is at fault there is nothing: each fault is shown, and the first gets the focus. */
  submit(form: Form, words: Words): Pick<Verdict, 'values' | 'answers'> | undefined {
    form.fields.forEach((field, index) => this.#check(field, index, words));
    const first = form.fields.findIndex(({ name }) => this.#faults.get(name));
    this.#host.requestUpdate();
    if (first >= 0) {
      void this.#host.updateComplete.then(() => this.#controls(first)[0]?.focus());
      return undefined;
    }
    if (form.fields.length === 0) return {};
    const values = Object.fromEntries(
      form.fields.flatMap((field, index) => {
        const value = this.#valueOf(field, index);
        return value === undefined ? [] : [[field.name, value] as const];
      }),
    );
    return { values, answers: answersOf(form, values) ?? {} };
  }

  render(form: Form, isReadOnly: boolean, words: Words): Node {
    this.#shown = { form, words };
    this.#drawn.draw(formSketches(form, { words, isReadOnly, faults: this.#faults }));
    return this.#drawn.element;
  }

  #controls(index: number): Control[] {
    return [...this.#drawn.element.querySelectorAll<Control>(`#${idOfField(index)}-box :is(input, select)`)];
  }

  #valueOf(field: FormField, index: number): FormValue | undefined {
    return this.#changed.has(field.name) ? valueIn(this.#controls(index), field) : defaultOf(field);
  }

  #check(field: FormField, index: number, words: Words): void {
    const [control] = this.#controls(index);
    // Half a date or "1e" has no value, and must not pass for an empty field.
    const fault = control?.validity.badInput ? 'type' : faultIn(field, this.#valueOf(field, index));
    this.#faults.set(field.name, fault);
    control?.setCustomValidity(fault ? faultText(field, fault, words) : '');
  }

  #noteChange(target: EventTarget | null): void {
    if (!this.#shown) return;
    const { form, words } = this.#shown;
    const index = form.fields.findIndex((_, each) => this.#controls(each).some((control) => control === target));
    const field = form.fields[index];
    if (!field) return;
    this.#changed.add(field.name);
    if (!this.#faults.get(field.name)) return;
    this.#check(field, index, words);
    this.#host.requestUpdate();
  }
}
