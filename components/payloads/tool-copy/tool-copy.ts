import { html, LitElement, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import check from 'lucide/dist/esm/icons/check.mjs';
import copy from 'lucide/dist/esm/icons/copy.mjs';
import cross from 'lucide/dist/esm/icons/x.mjs';
import { icon } from '../../content/icon.js';
import { NearestLanguage } from '../../language/nearest-language.js';
import { baseStyles } from '../../styles/base.styles.js';
import { shownText } from '../../text/json-text.js';
import { styles } from './tool-copy.styles.js';

/** The way to copy where there is no Clipboard API, as on a plain-HTTP page. Safari needs something to be selected. */
function copyBySelection(text: string, parent: ParentNode): boolean {
  const field = Object.assign(document.createElement('textarea'), { value: ' ', readOnly: true });
  field.style.cssText = 'position:fixed;top:0;opacity:0';
  // The field's own value would lose its carriage returns.
  field.addEventListener('copy', (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  });
  parent.append(field);
  field.focus({ preventScroll: true });
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  return isCopied;
}

/** Copies in answer to a press of `button`, which keeps the focus. Says whether it could. */
async function copyText(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const isCopied = copyBySelection(text, button.parentNode ?? document.body);
    button.focus({ preventScroll: true });
    return isCopied;
  }
}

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

  /** A word beside the icon, where two such buttons stand together. */
  @property() word?: string;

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
      <button
        class="${outcome ?? ''} ${this.word ? 'worded' : ''}"
        aria-label=${label}
        title=${label}
        @click=${this.#copy}
      >
        ${icon(outcome ? { copied: check, copyFailed: cross }[outcome] : copy)}${this.word}
      </button>`;
  }
}
