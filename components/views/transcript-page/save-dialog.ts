/** Saves the open run as a file, after showing what would be masked in it. */
import { adoptStyles, html, nothing, render } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { live } from 'lit/directives/live.js';
import { moveFocus } from '../../dom/focus.js';
import '../../export/preload.js';
import { foundInExport } from '../../export/shown-run.js';
import { toMarkdown } from '../../export/to-markdown.js';
import { toPage, type PageOptions } from '../../html/to-page.js';
import '../../language/en/review.js';
import type { Words } from '../../language/words.js';
import { leaveOut, type LeaveOutOptions } from '../../queries/redaction/leave-out.js';
import { maskRun } from '../../queries/redaction/redact.js';
import { Secrets, type ReviewedSecret } from '../../queries/redaction/secrets.js';
import { baseStyles } from '../../styles/base.styles.js';
import type { Transcript } from '../../transcript/transcript.js';
import { saveDialogStyles } from './save-dialog.styles.js';

export type PageAssets = Pick<PageOptions, 'script' | 'styles'>;

interface SaveRequest {
  readonly transcript: Transcript;
  /** The file's name, without its extension. */
  readonly name: string;
  readonly words: Words;
  /** Without it, only Markdown is offered. */
  readonly loadAssets: (() => Promise<PageAssets>) | undefined;
}

const LEFT_OUT = [
  ['omitThinking', 'saveOmitThinking'],
  ['omitImages', 'saveOmitImages'],
  ['shortenHome', 'saveShortenHome'],
] as const;
const LISTED_AT_ONCE = 500;
/** Enough of a match to judge it by. */
const LONGEST_SHOWN = 60;
/** What leads up to a match is cut to this length. */
const LONGEST_LEAD = 24;
/** Each review reads the whole run, so it waits for a pause in typing. */
const TYPING_PAUSE_MS = 250;

function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers start to read it only later.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const isPattern = (text: string): boolean => {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
};

const isTicked = ({ target }: Event): boolean => (target as HTMLInputElement).checked;

class SaveDialog {
  readonly #dialog = document.createElement('dialog');
  readonly #transcript: Transcript;
  readonly #name: string;
  readonly #words: Words;
  readonly #loadAssets: SaveRequest['loadAssets'];
  /** The unticked matches, by their text, since another pattern or option may give them other marks. */
  readonly #kept = new Set<string>();
  #leftOut: LeaveOutOptions = {};
  #patterns: readonly string[] = [];
  #masks = true;
  #matches: readonly ReviewedSecret[] = [];
  #listed = LISTED_AT_ONCE;
  /** The list is one stop for Tab, at this match. */
  #current = 0;
  #pause?: ReturnType<typeof setTimeout>;
  #failure = '';
  #isSaving = false;

  constructor({ transcript, name, words, loadAssets }: SaveRequest) {
    this.#words = words;
    this.#loadAssets = loadAssets;
    this.#transcript = transcript;
    this.#name = name;
  }

  open(parent: ParentNode): void {
    const host = parent.appendChild(document.createElement('div'));
    const root = host.attachShadow({ mode: 'open' });
    adoptStyles(root, [baseStyles, saveDialogStyles]);
    const dialog = root.appendChild(this.#dialog);
    dialog.setAttribute('aria-labelledby', 'save-title');
    dialog.addEventListener('close', () => {
      clearTimeout(this.#pause);
      host.remove();
    });
    this.#review();
    dialog.showModal();
  }

  get #brokenPattern(): string | undefined {
    return this.#masks ? this.#patterns.find((pattern) => !isPattern(pattern)) : undefined;
  }

  #fail(error: unknown): void {
    this.#failure = this.#words.say('saveFailed', { reason: error instanceof Error ? error.message : String(error) });
  }

  #review(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#failure = '';
    try {
      const secrets = new Secrets(this.#patterns.filter(isPattern));
      const masked = maskRun(this.#transcript, secrets, this.#leftOut);
      this.#matches = foundInExport(secrets.reviewed, masked);
      this.#current = 0;
    } catch (error) {
      this.#fail(error);
    }
    this.#draw();
  }

  /** The run and the name of its file, as they are to be saved. */
  #chosen(): [Transcript, string] {
    if (!this.#masks) return [leaveOut(this.#transcript, this.#leftOut), this.#name];
    if (this.#pause) this.#review();
    const keep = this.#matches.filter(({ text }) => this.#kept.has(text)).map(({ mark }) => mark);
    const secrets = new Secrets(this.#patterns, keep);
    return [maskRun(this.#transcript, secrets, this.#leftOut), secrets.mask(this.#name)];
  }

  async #save(form: 'html' | 'md'): Promise<void> {
    // A page takes a moment to make, in which the second click of a double click arrives.
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      const [run, name] = this.#chosen();
      const { lang } = this.#words;
      const assets = form === 'html' ? await this.#loadAssets?.() : undefined;
      const text = assets ? await toPage(run, { ...assets, lang }) : toMarkdown(run, { redact: false, lang });
      // The reader may have cancelled meanwhile.
      if (!this.#dialog.open) return;
      download(`${name}.${form}`, assets ? 'text/html' : 'text/markdown', text);
      this.#dialog.close();
    } catch (error) {
      this.#isSaving = false;
      this.#fail(error);
      this.#draw();
    }
  }

  #setPatterns({ target }: Event): void {
    this.#patterns = (target as HTMLTextAreaElement).value.split('\n').filter((line) => line.trim());
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#review(), TYPING_PAUSE_MS);
    this.#draw();
  }

  #listMore(): void {
    const first = this.#listed;
    this.#listed += LISTED_AT_ONCE;
    this.#draw();
    this.#dialog.querySelectorAll<HTMLElement>('.found input')[first]?.focus();
  }

  #verdict(): string {
    const all = this.#matches.length;
    const kept = this.#masks ? this.#matches.filter(({ text }) => this.#kept.has(text)).length : all;
    if (all === 0) return this.#words.say('saveNoSecrets');
    if (kept === all) return this.#words.say('saveNoneMasked', { count: all });
    return this.#words.say(kept ? 'saveSomeMasked' : 'saveAllMasked', { count: all - kept, kept });
  }

  #renderMatch({ text, before, count }: ReviewedSecret, index: number): unknown {
    const choose = (event: Event): void => {
      this.#kept[isTicked(event) ? 'delete' : 'add'](text);
      this.#draw();
    };
    const enter = (): void => {
      this.#current = index;
      this.#draw();
    };
    const shown = text.trim().slice(0, LONGEST_SHOWN) + (text.trim().length > LONGEST_SHOWN ? '…' : '');
    return html`<label>
      <input
        type="checkbox"
        tabindex=${index === this.#current ? 0 : -1}
        .checked=${live(this.#masks && !this.#kept.has(text))}
        @change=${choose}
        @focus=${enter}
      />
      <code dir="ltr">${before.length < LONGEST_LEAD ? '' : '…'}${before}<mark>${shown}</mark></code>
      <span>${count > 1 ? this.#words.say('savePlaces', { count }) : nothing}</span>
    </label>`;
  }

  #renderMatches(): unknown {
    if (this.#matches.length === 0) return nothing;
    const more = Math.min(this.#matches.length - this.#listed, LISTED_AT_ONCE);
    return html`<div
      class="found"
      role="group"
      aria-label=${this.#words.say('saveMatches')}
      tabindex=${ifDefined(this.#masks ? undefined : 0)}
      @keydown=${(event: KeyboardEvent) => this.#masks && moveFocus(event, 'input')}
    >
      ${this.#matches.slice(0, this.#listed).map((match, index) => this.#renderMatch(match, index))}
      ${more > 0 ? html`<button class="control quiet" @click=${() => this.#listMore()}>${this.#words.say('saveShowMore', { count: more })}</button>` : nothing}
    </div>`;
  }

  #draw(): void {
    const broken = this.#brokenPattern;
    const setMasks = (event: Event): void => {
      this.#masks = isTicked(event);
      this.#draw();
    };
    const renderOption = ([option, label]: (typeof LEFT_OUT)[number]): unknown => {
      const choose = (event: Event): void => {
        this.#leftOut = { ...this.#leftOut, [option]: isTicked(event) };
        this.#review();
      };
      return html`<label><input type="checkbox" @change=${choose} />${this.#words.say(label)}</label>`;
    };
    render(
      html`<h2 id="save-title">${this.#words.say('saveTitle')}</h2>
        <label><input type="checkbox" checked @change=${setMasks} />${this.#words.say('saveMask')}</label>
        <p class="verdict ${!this.#masks && this.#matches.length ? 'failure' : ''}" role="status">${this.#verdict()}</p>
        <fieldset ?disabled=${!this.#masks} aria-label=${this.#words.say('saveMasking')}>
          ${this.#renderMatches()}
          <label for="patterns">${this.#words.say('savePatterns')}</label>
          <textarea
            id="patterns"
            class="control"
            rows="2"
            spellcheck="false"
            aria-invalid=${broken !== undefined}
            @input=${(event: Event) => this.#setPatterns(event)}
          ></textarea>
        </fieldset>
        ${LEFT_OUT.map(renderOption)}
        <p class="note">${this.#words.say('saveCaution')}</p>
        <p class="failure" role="alert">
          ${broken ? this.#words.say('saveBadPattern', { pattern: broken }) : this.#failure}
        </p>
        <div class="controls">
          <button class="control quiet" @click=${() => this.#dialog.close()}>${this.#words.say('saveCancel')}</button>
          <button class="control" ?disabled=${Boolean(broken)} @click=${() => this.#save('md')}>
            ${this.#words.say('saveMarkdown')}
          </button>
          <button
            class="control primary"
            ?hidden=${!this.#loadAssets}
            ?disabled=${Boolean(broken)}
            @click=${() => this.#save('html')}
          >
            ${this.#words.say('saveHtml')}
          </button>
        </div>`,
      this.#dialog,
    );
  }
}

export const openSaveDialog = (parent: ParentNode, request: SaveRequest): void => new SaveDialog(request).open(parent);
