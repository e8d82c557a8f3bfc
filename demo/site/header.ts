import { html, render } from 'lit';
import 'tool-blocks';

const PAGES = {
  './': 'Player',
  'open.html': 'Open a log',
  'gallery.html': 'Gallery',
  'tokens.html': 'Tokens',
  'react/': 'React',
  'vue/': 'Vue',
};
const THEMES = {
  '': 'System',
  light: 'Light',
  dark: 'Dark',
  'high-contrast': 'High contrast',
  terminal: 'Terminal',
  shadcn: 'shadcn/ui',
};
const LANGUAGES = { en: 'English', 'zh-CN': '简体中文' };

const themeFiles = import.meta.glob<string>('../../themes/*.css', { query: '?inline', import: 'default', eager: true });
const themeSheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(themeSheet);

/** The address holds the choices, so that they follow the reader from page to page and can be linked to. */
const address = new URL(location.href);
const chosen = (name: string): string => address.searchParams.get(name) ?? '';

function choose(name: string, value: string): void {
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, '', address.search + location.hash || location.pathname);
  apply();
}

const picker = (name: string, label: string, options: Record<string, string>) =>
  html`<select aria-label=${label} @change=${(event: Event) => choose(name, (event.target as HTMLSelectElement).value)}>
    ${Object.entries(options).map(([value, text]) => html`<option value=${value} ?selected=${value === chosen(name)}>${text}</option>`)}
  </select>`;

export const language = (): string => chosen('lang') || 'en';

function apply(): void {
  themeSheet.replaceSync(themeFiles[`../../themes/${chosen('theme')}.css`] ?? '');
  document.documentElement.dataset.tbTheme = chosen('theme');
  for (const root of document.querySelectorAll('tool-transcript')) root.lang = language();
  const here = location.pathname.replace(/.*\/(index\.html)?/, '') || './';
  render(
    html`<strong>tool-blocks</strong>
      <nav aria-label="Pages">
        ${Object.entries(PAGES).map(([path, title]) =>
          path === here
            ? html`<a href=${path + address.search} aria-current="page">${title}</a>`
            : html`<a href=${path + address.search}>${title}</a>`,
        )}
      </nav>
      <div class="controls">${picker('theme', 'Theme', THEMES)} ${picker('lang', 'Language', LANGUAGES)}</div>`,
    document.querySelector('header')!,
  );
  document.dispatchEvent(new Event('site-change'));
}

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

apply();
