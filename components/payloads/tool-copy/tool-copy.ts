import { html, LitElement, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import check from 'lucide/dist/esm/icons/check.mjs';
import copy from 'lucide/dist/esm/icons/copy.mjs';
import cross from 'lucide/dist/esm/icons/x.mjs';
import { copyText } from '../../content/clipboard.js';
import { icon } from '../../content/icon.js';
import { shownText } from '../../text/shown-text.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import { styles } from './tool-copy.styles.js';

const CONFIRM_MILLISECONDS = 2000;

/**
 * A button that copies text, and then says whether it did.
 *
 * @internal
 * @tagname tool-copy
 */
export class ToolCopy extends LitElement {
  static override styles = [baseStyles, styles];

  /** What to copy, or a function that gives it when the button is pressed. */
  @property() text?: string | (() => string);

  /** The button's name. By default, "Copy". */
  @property() label?: string;

  @state() private outcome?: 'copied' | 'copyFailed';

  readonly #lang = new NearestLanguage(this);
  #timer?: ReturnType<typeof setTimeout>;

  async #copy({ currentTarget }: Event): Promise<void> {
    const text = shownText(typeof this.text === 'function' ? this.text() : this.text);
    this.outcome = (await copyText(text, currentTarget as HTMLElement)) ? 'copied' : 'copyFailed';
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.outcome = undefined), CONFIRM_MILLISECONDS);
  }

  protected override render(): TemplateResult {
    const { words } = this.#lang;
    const { outcome } = this;
    const label = this.label || words.say('copy');
    return html`<span role="status">${outcome ? words.say(outcome) : ''}</span>
      <button class=${outcome ?? ''} aria-label=${label} title=${label} @click=${this.#copy}>
        ${icon(outcome ? { copied: check, copyFailed: cross }[outcome] : copy)}
      </button>`;
  }
}
