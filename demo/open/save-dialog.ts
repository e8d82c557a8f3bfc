/** Saves the open run as a file, after showing what would be masked in it. */
import { html, nothing, render } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Transcript } from 'tool-blocks';
import { toMarkdown } from 'tool-blocks/html';
import { foundInExport } from '../../components/export/shown-run.js';
import { toPage } from '../../components/export/to-page.js';
import { leaveOut, type LeaveOutOptions } from '../../components/queries/redaction/leave-out.js';
import { maskRun } from '../../components/queries/redaction/redact.js';
import { Secrets, type ReviewedSecret } from '../../components/queries/redaction/secrets.js';
import { moveFocus } from '../../components/dom/focus.js';
import staticCss from '../../themes/static.css?raw';
import { counted, language, t, type Wording } from '../site/language.js';
import { themeCss } from '../site/theme.js';

const LEFT_OUT: readonly [keyof LeaveOutOptions, Wording][] = [
  ['omitThinking', ['Leave out thinking', '不含思考']],
  ['omitImages', ['Leave out images', '不含图片']],
  ['shortenHome', ['Shorten home folders to ~', '把主目录缩写为 ~']],
];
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

async function pageOf(transcript: Transcript): Promise<string> {
  const response = await fetch('dist/tool-blocks.js');
  if (!response.ok) throw new Error(`dist/tool-blocks.js: ${response.status}`);
  return toPage(transcript, {
    script: await response.text(),
    styles: [staticCss, themeCss()],
    lang: language(),
  });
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

  constructor(transcript: Transcript, name: string) {
    this.#transcript = transcript;
    this.#name = name;
  }

  open(): void {
    const dialog = document.body.appendChild(this.#dialog);
    dialog.setAttribute('aria-labelledby', 'save-title');
    dialog.addEventListener('close', () => {
      clearTimeout(this.#pause);
      dialog.remove();
    });
    this.#review();
    dialog.showModal();
  }

  get #brokenPattern(): string | undefined {
    return this.#masks ? this.#patterns.find((pattern) => !isPattern(pattern)) : undefined;
  }

  #fail(error: unknown): void {
    this.#failure = `${t('It could not be saved.', '无法保存。')} ${(error as Error).message}`;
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
      if (form === 'md') download(`${name}.md`, 'text/markdown', toMarkdown(run, { redact: false, lang: language() }));
      else download(`${name}.html`, 'text/html', await pageOf(run));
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
    const secrets = (count: number): string => counted(count, 'secret', '个疑似机密');
    if (all === 0) return t('Nothing looks secret.', '没有发现疑似机密。');
    if (kept === all) return t(`${secrets(all)} will be saved unmasked.`, `${secrets(all)}将原样保存。`);
    const masked = secrets(all - kept);
    return kept
      ? t(`${masked} will be masked, and ${kept} saved unmasked.`, `将遮盖 ${masked}，另有 ${kept} 个原样保存。`)
      : t(`${masked} will be masked. Untick any that is no secret.`, `将遮盖 ${masked}。误判的可以取消勾选。`);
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
      <span>${count > 1 ? counted(count, 'place', '处') : nothing}</span>
    </label>`;
  }

  #renderMatches(): unknown {
    if (this.#matches.length === 0) return nothing;
    const more = Math.min(this.#matches.length - this.#listed, LISTED_AT_ONCE);
    return html`<div
      class="found"
      role="group"
      aria-label=${t('What to mask. Arrow keys move through the list.', '要遮盖的内容，可用方向键在列表中移动。')}
      tabindex=${this.#masks ? nothing : 0}
      @keydown=${(event: KeyboardEvent) => this.#masks && moveFocus(event, 'input')}
    >
      ${this.#matches.slice(0, this.#listed).map((match, index) => this.#renderMatch(match, index))}
      ${more > 0 ? html`<button class="control quiet" @click=${() => this.#listMore()}>${t(`Show ${more} more`, `再显示 ${more} 个`)}</button>` : nothing}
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
      return html`<label><input type="checkbox" @change=${choose} />${t(...label)}</label>`;
    };
    render(
      html`<h2 id="save-title">${t('Save this run', '保存本次运行')}</h2>
        <label
          ><input type="checkbox" checked @change=${setMasks} />${t('Mask what looks secret', '遮盖疑似机密')}</label
        >
        <p class="verdict ${!this.#masks && this.#matches.length ? 'failure' : ''}" role="status">${this.#verdict()}</p>
        <fieldset ?disabled=${!this.#masks} aria-label=${t('Masking', '遮盖选项')}>
          ${this.#renderMatches()}
          <label for="patterns"
            >${t('Also mask these regular expressions, one a line', '同时遮盖这些正则表达式，每行一个')}</label
          >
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
        <p class="note">
          ${t('Masking is a net, not a proof: read the file before you share it. It is made in your browser.', '遮盖无法保证万无一失，分享前请通读文件。文件在你的浏览器中生成。')}
        </p>
        <p class="failure" role="alert">
          ${broken ? t(`${broken} is not a regular expression.`, `${broken} 不是有效的正则表达式。`) : this.#failure}
        </p>
        <div class="controls">
          <button class="control quiet" @click=${() => this.#dialog.close()}>${t('Cancel', '取消')}</button>
          <button class="control" ?disabled=${Boolean(broken)} @click=${() => this.#save('md')}>
            ${t('Save as Markdown', '保存为 Markdown')}
          </button>
          <button class="control primary" ?disabled=${Boolean(broken)} @click=${() => this.#save('html')}>
            ${t('Save as HTML', '保存为 HTML')}
          </button>
        </div>`,
      this.#dialog,
    );
  }
}

export const openSaveDialog = (transcript: Transcript, name: string): void => new SaveDialog(transcript, name).open();
