import { html, nothing, render, svg } from 'lit';
import { live } from 'lit/directives/live.js';
import { choose, linkTo } from './address.js';
import { language, t, type Wording } from './language.js';
import { applyTheme, theme, THEMES } from './theme.js';

const PAGES: Record<string, Wording> = {
  './': ['Player', '播放器'],
  'open.html': ['Open a log', '打开日志'],
  'gallery.html': ['Gallery', '组件一览'],
  'tokens.html': ['Tokens', '设计变量'],
  'hand-written.html': ['Hand-written', '手写标签'],
  'mcp-apps.html': ['MCP Apps', 'MCP 应用'],
  'react/': ['React', 'React'],
  'vue/': ['Vue', 'Vue'],
  'svelte/': ['Svelte', 'Svelte'],
};
const LANGUAGES: Record<string, Wording> = { en: ['English', 'English'], 'zh-CN': ['简体中文', '简体中文'] };
const MARK = svg`<rect width="20" height="20" rx="5.5" /><path d="M5.5 6.5h9M8.5 10h6M8.5 13.5h3.5M5.5 10v3.5" />`;

/** Draws the header, and calls `drawPage` now and whenever the reader picks another theme or language, or goes back to one. */
export function startPage(path: string, drawPage: () => void): void {
  const header = document.querySelector<HTMLElement>('header.site')!;

  function picker(name: string, label: string, options: Record<string, Wording>, current: string) {
    const pick = (event: Event): void => {
      choose(name, (event.target as HTMLSelectElement).value);
      draw();
    };
    return html`<select class="control quiet" aria-label=${label} @change=${pick}>
      ${Object.entries(options).map(([value, text]) => html`<option value=${value} .selected=${live(value === current)}>${t(...text)}</option>`)}
    </select>`;
  }

  let drawnChoices = '';
  const choices = (): string => `${theme()} ${language()}`;

  function draw(): void {
    drawnChoices = choices();
    applyTheme();
    document.documentElement.lang = language();
    document.title = `${t(...PAGES[path])} · tool-blocks`;
    render(
      html`<a class="brand" href=${linkTo('./')}
          ><svg viewBox="0 0 20 20" aria-hidden="true">${MARK}</svg>tool-blocks</a
        >
        <nav aria-label=${t('Pages', '页面')}>
          ${Object.entries(PAGES).map(([to, title]) => html`<a href=${linkTo(to)} aria-current=${to === path ? 'page' : nothing}>${t(...title)}</a>`)}
        </nav>
        <div class="pickers">
          ${picker('theme', t('Theme', '主题'), THEMES, theme())}
          ${picker('lang', t('Language', '语言'), LANGUAGES, language())}
        </div>`,
      header,
    );
    drawPage();
  }

  draw();
  // Each step of the history has an address of its own, and so its own choices.
  addEventListener('popstate', () => choices() !== drawnChoices && draw());
  // On a phone the links scroll sideways.
  header.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
}
