import { html, nothing, type ReactiveElement } from 'lit';
import { dataFrom } from '../../dom/converters.js';
import { OnDemand } from '../../language/on-demand.js';
import type { Words } from '../../language/words.js';
import { toForm, type Form } from '../../model/form.js';
import { isSameValue } from '../../text/same-value.js';
import type { FormView } from './form-view.js';
import { withAlertSign } from './proposal.js';

const viewCode = new OnDemand(() => import('./form-view.js'));

interface FormProperties {
  readonly fields?: unknown;
  readonly server?: unknown;
  readonly url?: unknown;
}

type Host = ReactiveElement & FormProperties;

/** The form that an approval's properties describe. */
export function formFrom({ fields, server, url }: FormProperties): Form | undefined {
  const listed = fields ? dataFrom(fields) : [];
  // Fields that cannot be read must not pass for a form that has none.
  const read = Array.isArray(listed) ? listed : [{ name: 'fields', type: 'unsupported', required: true }];
  // Beside fields, an empty address is only a framework's way to set none.
  const address = read.length && !url ? undefined : url;
  return fields || url ? toForm({ fields: read, server, url: address }) : undefined;
}

/** An approval's form, and its view once the code for that has come. */
export class FormSlot {
  readonly #host: Host;
  #given: readonly unknown[] = [];
  #form?: Form;
  #view?: FormView;
  #hasWaited = false;

  constructor(host: Host) {
    this.#host = host;
  }

  get form(): Form | undefined {
    const given = [this.#host.fields, this.#host.server, this.#host.url];
    if (given.every((each, index) => each === this.#given[index])) return this.#form;
    this.#given = given;
    const form = formFrom(this.#host);
    if (!isSameValue(form?.fields, this.#form?.fields)) this.clear();
    return (this.#form = form);
  }

  /** Absent until the form has been drawn. */
  get view(): FormView | undefined {
    return this.#view;
  }

  clear(): void {
    this.#view = undefined;
  }

  render(isReadOnly: boolean, words: Words): unknown {
    const { form } = this;
    if (!form) return nothing;
    if (viewCode.module)
      return (this.#view ??= new viewCode.module.FormView(this.#host)).render(form, isReadOnly, words);
    if (this.#hasWaited)
      return html`<p class="note failed" role="alert">${withAlertSign(words.say('formNotLoaded'))}</p>`;
    void viewCode.fetch().then(() => {
      this.#hasWaited = true;
      this.#host.requestUpdate();
    });
    return nothing;
  }
}
