import { chosen } from './address.js';
import type { Wording } from './language.js';
import shadcnApp from './shadcn-app.css?raw';

export const THEMES: Record<string, Wording> = {
  '': ['System', '跟随系统'],
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  'high-contrast': ['High contrast', '高对比度'],
  terminal: ['Terminal', '终端'],
  shadcn: ['shadcn/ui', 'shadcn/ui'],
};

const files = import.meta.glob<string>('../../themes/*.css', { query: '?raw', import: 'default', eager: true });
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(sheet);

export const theme = (): string => (Object.hasOwn(THEMES, chosen('theme')) ? chosen('theme') : '');

/** All that an empty page needs for the chosen theme. */
export const themeCss = (): string =>
  (theme() === 'shadcn' ? shadcnApp : '') + (files[`../../themes/${theme()}.css`] ?? '');

export function applyTheme(): void {
  sheet.replaceSync(themeCss());
  document.documentElement.dataset.tbTheme = theme();
}

/** The custom properties that the applied theme gives the page's root. */
export const themeValues = (): [name: string, value: string][] =>
  [...sheet.cssRules]
    .filter((rule): rule is CSSStyleRule => rule instanceof CSSStyleRule && rule.selectorText.includes(':root'))
    .flatMap(({ style }) => [...style].map((name): [string, string] => [name, style.getPropertyValue(name)]))
    .filter(([, value]) => value !== 'initial');
