/** Saves the open run as a file, after showing what would be masked in it. */
import { html, nothing, render } from 'lit';
import { redact, toMarkdown, type Redaction, type Transcript } from 'tool-blocks';
import { toPage } from '../../components/export/to-page.js';
import staticCss from '../../themes/static.css?raw';
import { counted, language, t, type Wording } from '../site/language.js';
import { themeCss } from '../site/theme.js';

const OPTIONS: Record<string, Wording> = {
  shortenHome: ['Shorten home folders to ~', '把主目录缩写为 ~'],
  omitImages: ['Leave out images', '不含图片'],
  omitThinking: ['Leave out thinking', '不含思考'],
};
const MOST_LISTED = 100;
/** How many characters before a mark show where it stands. */
const LEAD = 48;

function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers start to read it only later.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function pageOf(transcript: Transcript, title: string): Promise<string> {
  const response = await fetch('dist/tool-blocks.js');
  if (!response.ok) throw new Error(`dist/tool-blocks.js: ${response.status}`);
  return toPage(transcript, {
    script: await response.text(),
    styles: [staticCss, themeCss()],
    title,
    lang: language(),
  });
}

/** The texts come from the masked run, so the list gives no secret away. */
function renderFound({ transcript, found }: Redaction): unknown {
  if (found.length === 0) return nothing;
  const saved = JSON.stringify(transcript);
  const leadOf = (mark: string): string => {
    const at = saved.indexOf(mark);
    const before = saved.slice(Math.max(0, at - LEAD), at).split(/\\n|":"/);
    return (before.length > 1 ? '' : '…') + before.at(-1)!.replaceAll('\\"', '"');
  };
  return html`<ul class="found" tabindex="0" aria-label=${t('What would be masked', '将被遮盖的内容')}>
    ${found.slice(0, MOST_LISTED).map(
      ({ mark, count }) =>
        html`<li>
          <code>${leadOf(mark)}<mark>${mark}</mark></code
          ><span>${counted(count, 'place', '处')}</span>
        </li>`,
    )}
    ${found.length > MOST_LISTED ? html`<li>${t(`and ${found.length - MOST_LISTED} more`, `另有 ${found.length - MOST_LISTED} 个`)}</li>` : nothing}
  </ul>`;
}

const isPattern = (text: string): boolean => {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
};

export function openSaveDialog(transcript: Transcript, name: string): void {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  const options: Record<string, boolean> = {};
  let patterns: string[] = [];
  let masks = true;
  let redaction = redact(transcript);
  let failure = '';

  function update(): void {
    if (masks && patterns.every(isPattern)) redaction = redact(transcript, { ...options, patterns });
    draw();
  }

  async function save(form: 'html' | 'md'): Promise<void> {
    const run = masks ? redaction.transcript : transcript;
    try {
      if (form === 'md') download(`${name}.md`, 'text/markdown', toMarkdown(run));
      else download(`${name}.html`, 'text/html', await pageOf(run, name));
      dialog.close();
    } catch (error) {
      failure = `${t('It could not be saved.', '无法保存。')} ${(error as Error).message}`;
      draw();
    }
  }

  const checkbox = (label: Wording, checked: boolean, set: (checked: boolean) => void) =>
    html`<label
      ><input
        type="checkbox"
        .checked=${checked}
        @change=${(event: Event) => (set((event.target as HTMLInputElement).checked), update())}
      />${t(...label)}</label
    >`;

  function setPatterns({ target }: Event): void {
    patterns = (target as HTMLTextAreaElement).value.split('\n').filter((line) => line.trim());
    update();
  }

  function verdict(): string {
    const secrets = counted(redaction.found.length, 'secret', '个疑似机密');
    if (redaction.found.length === 0) return t('Nothing looks secret.', '没有发现疑似机密。');
    return masks
      ? t(`${secrets} will be masked.`, `将遮盖 ${secrets}。`)
      : t(`${secrets} will be saved unmasked.`, `${secrets}将原样保存。`);
  }

  function draw(): void {
    const invalid = masks ? patterns.find((pattern) => !isPattern(pattern)) : undefined;
    render(
      html`<h2 id="save-title">${t('Save this run', '保存本次运行')}</h2>
        <p class="verdict" role="status">${verdict()}</p>
        ${renderFound(redaction)}
        <p class="note">
          ${t('Masking is a net, not a proof: read the file before you share it. It is made in your browser.', '遮盖无法保证万无一失，分享前请通读文件。文件在你的浏览器中生成。')}
        </p>
        ${checkbox(['Mask what looks secret', '遮盖疑似机密'], masks, (checked) => (masks = checked))}
        <fieldset ?disabled=${!masks} aria-label=${t('Masking', '遮盖选项')}>
          ${Object.entries(OPTIONS).map(([option, label]) => checkbox(label, false, (checked) => (options[option] = checked)))}
          <label for="patterns"
            >${t('Also mask these regular expressions, one a line', '同时遮盖这些正则表达式，每行一个')}</label
          >
          <textarea
            id="patterns"
            class="control"
            rows="2"
            spellcheck="false"
            aria-invalid=${Boolean(invalid)}
            @input=${setPatterns}
          ></textarea>
        </fieldset>
        <p class="failure" role="alert">
          ${invalid ? t(`${invalid} is not a regular expression.`, `${invalid} 不是有效的正则表达式。`) : failure}
        </p>
        <div class="controls">
          <button class="control quiet" @click=${() => dialog.close()}>${t('Cancel', '取消')}</button>
          <button class="control" ?disabled=${Boolean(invalid)} @click=${() => save('md')}>
            ${t('Save as Markdown', '保存为 Markdown')}
          </button>
          <button class="control primary" ?disabled=${Boolean(invalid)} @click=${() => save('html')}>
            ${t('Save as HTML', '保存为 HTML')}
          </button>
        </div>`,
      dialog,
    );
  }

  dialog.setAttribute('aria-labelledby', 'save-title');
  dialog.addEventListener('close', () => dialog.remove());
  draw();
  dialog.showModal();
}
