import { html, nothing, render } from 'lit';
import { live } from 'lit/directives/live.js';
import { Transcript } from 'tool-blocks';
import { wholeTurnEvents } from '../player/whole-turn.js';
import { startPage } from '../site/header.js';
import { language, t, type Wording } from '../site/language.js';
import { meaningOf, tokens, type Described } from '../site/manifest.js';
import { recall, remember } from '../site/storage.js';
import { themeValues } from '../site/theme.js';
import { faultOf } from './validity.js';

const KEY = 'tool-blocks-demo-tokens';
const ROLES: [heading: Wording, names: RegExp][] = [
  [['Colour', '颜色'], /^--tb-color-/],
  [['Type', '字体'], /^--tb-font(-mono|-size)?$/],
  [['Shape and motion', '形状与动效'], /^--tb-(space|radius|root-padding|content-width|duration)$/],
];
/** What the preview would otherwise take from this site, and lack in an empty page. */
const PAGE: [property: string, value: string][] = [
  ['color-scheme', 'var(--tb-color-scheme, light dark)'],
  ['background', 'var(--tb-color-background, Canvas)'],
  ['font-family', 'Inter, system-ui, sans-serif'],
  ['--tb-root-padding', '1.25rem'],
];

const main = document.querySelector('main')!;
const preview = Object.assign(document.createElement('div'), { className: 'preview frame' });
const probe = Object.assign(document.createElement('i'), { hidden: true });
const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
/** As they were typed, the invalid ones included. */
let edits = recall(KEY);

/** The recording is in English, so a Chinese reader gets its story as it is written out. */
function fillPreview(): void {
  if (preview.lang === language()) return;
  preview.lang = language();
  preview.innerHTML = `<tool-transcript read-only>
    <transcript-toolbar></transcript-toolbar>
    <transcript-feed></transcript-feed>
  </tool-transcript>`;
  preview.append(probe);
  const feed = preview.querySelector('transcript-feed')!;
  if (language() === 'en') feed.src = 'recordings/fix-cart.stream.jsonl';
  else (feed.transcript = new Transcript()).push([...wholeTurnEvents()]);
}

/** The one list of declarations that both styles the preview and is given out. */
function judgeEdits(): { declarations: Map<string, string>; faults: Map<string, string> } {
  const declarations = new Map([...PAGE, ...themeValues()]);
  const faults = new Map<string, string>();
  const edited = tokens.map(({ name }) => name).filter((name) => edits[name]?.trim());
  const defined = new Set([...declarations.keys(), ...edited]);
  for (const name of edited) {
    const value = edits[name].trim();
    const fault = faultOf(name, value, defined);
    if (fault) faults.set(name, fault);
    else declarations.set(name, value);
  }
  return { declarations, faults };
}

/** A colour input takes only six hex digits. */
function hexOf(token: Described): string {
  probe.style.color = `var(${token.name}, ${token.default})`;
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = getComputedStyle(probe).color;
  canvas.fillRect(0, 0, 1, 1);
  return `#${[...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

function keep(values: Record<string, string>): void {
  remember(KEY, (edits = values));
  draw();
}

function renderField(token: Described, value: string | undefined, fault: string | undefined) {
  const { name } = token;
  const onInput = (event: Event) => keep({ ...edits, [name]: (event.target as HTMLInputElement).value });
  const hex = /^--tb-color-(?!scheme)/.test(name) ? hexOf(token) : undefined;
  return html`<div class="token">
    <label for=${name} title=${meaningOf(token)}><code>${name}</code></label>
    ${hex ? html`<input type="color" aria-label=${t(`Pick ${name}`, `选取 ${name}`)} .value=${live(hex)} @input=${onInput} />` : nothing}
    <input
      id=${name}
      class="control"
      type="text"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      placeholder=${hex ?? value ?? token.default ?? ''}
      aria-invalid=${Boolean(fault)}
      aria-describedby="fault${name}"
      .value=${live(edits[name] ?? '')}
      @input=${onInput}
    />
    <p id="fault${name}" class="fault" aria-live="polite">
      ${fault ? `${t('Not applied.', '未应用。')} ${fault}` : nothing}
    </p>
  </div>`;
}

function draw(): void {
  const { declarations, faults } = judgeEdits();
  const lines = [...declarations].map(([name, value]) => `  ${name}: ${value};\n`).join('');
  const field = (token: Described) => renderField(token, declarations.get(token.name), faults.get(token.name));
  const others = tokens.filter(({ name }) => !ROLES.some(([, names]) => names.test(name)));
  preview.style.cssText = lines;
  // Colours are measured in the preview, so it must be in the page before the fields are drawn.
  if (!preview.isConnected) main.append(preview);
  render(
    html`<div class="heading">
        <h1>${t('Make it yours', '调成你的风格')}</h1>
        <p>
          ${t('A few roles decide everything else. Change them here, then copy the CSS.', '少数几个基础变量决定其余一切。在这里调整，然后复制 CSS。')}
        </p>
      </div>
      <div id="tokens">
        ${ROLES.map(
          ([heading, names]) =>
            html`<h2>${t(...heading)}</h2>
              ${tokens.filter(({ name }) => names.test(name)).map(field)}`,
        )}
        <details>
          <summary>
            ${t(`${others.length} values that follow from them`, `由它们推导出的 ${others.length} 个值`)}
          </summary>
          ${others.map(field)}
        </details>
        <div class="controls">
          <h2>${t('Your CSS', '你的 CSS')}</h2>
          <button class="control" @click=${() => keep({})}>${t('Reset', '重置')}</button>
        </div>
        <tool-code id="css" language="css" wrap .content=${`:root {\n${lines}}`}></tool-code>
      </div>`,
    main,
    { renderBefore: preview },
  );
}

matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
startPage('tokens.html', () => {
  fillPreview();
  draw();
});
