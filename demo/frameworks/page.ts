/** The page around each framework's example. The address holds the theme and language that the reader chose in the demo. */
import dark from 'tool-blocks/themes/dark.css?inline';
import highContrast from 'tool-blocks/themes/high-contrast.css?inline';
import light from 'tool-blocks/themes/light.css?inline';
import shadcn from 'tool-blocks/themes/shadcn.css?inline';
import terminal from 'tool-blocks/themes/terminal.css?inline';
import { language, t } from './words.js';

const THEMES = new Map(Object.entries({ dark, 'high-contrast': highContrast, light, shadcn, terminal }));
const PAGES = {
  '': 'tool-blocks',
  'react/': 'React chat',
  'react/inspector/': 'React inspector',
  'vue/': 'Vue',
  'svelte/': 'Svelte',
};

const theme = new URLSearchParams(location.search).get('theme') ?? '';
const sheet = new CSSStyleSheet();
sheet.replaceSync(THEMES.get(theme) ?? '');
document.adoptedStyleSheets.push(sheet);
document.documentElement.dataset.tbTheme = theme;
document.documentElement.lang = language;

const nav = document.querySelector('nav')!;
for (const [path, title] of Object.entries(PAGES)) {
  const link = Object.assign(document.createElement('a'), {
    href: nav.dataset.home + path + location.search,
    text: t(title),
  });
  if (link.pathname === location.pathname.replace(/index\.html$/, '')) {
    link.ariaCurrent = 'page';
    document.title = `${link.text} · tool-blocks`;
  }
  nav.append(link);
}
// On a phone the links scroll sideways.
nav.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
